"""A cohort's report, built from counts to which each student adds a few marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from apps.review.engine.suppression import SMALLEST_GROUP, suppress

Mark = tuple[str, str]  # a chart and one of its rows

LABEL_CHARACTERS = 120
COMMONEST = 10  # rows
PROGRESS = {
    "none": "Nothing submitted",
    "waiting": "Waiting for review",
    "changes_requested": "Changes requested",
    "approved": "Approved",
}
TURNAROUND_DAYS = {"Within a day": 1, "1 to 3 days": 3, "3 to 7 days": 7}
SLOWEST = "Over a week"
SCORE_BANDS = {"0 to 39": 40, "40 to 59": 60, "60 to 79": 80}  # each band's upper limit
TOP_BAND = "80 to 100"
NO_SCORE = "No score"
SCORE_CHARTS = {
    "ats_first": "ATS Compatibility, first submission",
    "ats_latest": "ATS Compatibility, latest submission",
    "alignment_first": "Job Alignment, first submission",
    "alignment_latest": "Job Alignment, latest submission",
}
CLOSED_CHARTS = ("progress", "turnaround", *SCORE_CHARTS)  # their rows are fixed
OPEN_ENDED = {"findings": "Commonest findings", "unmet": "Commonest unmet requirements"}


@dataclass(frozen=True, slots=True)
class Attempt:
    state: str
    turnaround: timedelta | None
    ats: float | None
    alignment: float | None
    findings: tuple[str, ...]
    unmet: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    students: int | None  # None: suppressed


@dataclass(frozen=True, slots=True)
class Chart:
    key: str
    title: str
    bars: tuple[Bar, ...]  # none if too few students are behind it


def marks_of(attempts: Sequence[Attempt]) -> set[Mark]:
    """One student's marks, from their submissions in order. Nobody counts twice in a row of a chart."""
    if not attempts:
        return set()
    first, latest = attempts[0], attempts[-1]
    marks = {
        ("progress", latest.state),
        ("ats_first", _band(first.ats)),
        ("ats_latest", _band(latest.ats)),
        ("alignment_first", _band(first.alignment)),
        ("alignment_latest", _band(latest.alignment)),
        *(("findings", title[:LABEL_CHARACTERS]) for title in latest.findings),
        *(("unmet", label[:LABEL_CHARACTERS]) for label in latest.unmet),
    }
    if waits := [attempt.turnaround for attempt in attempts if attempt.turnaround is not None]:
        days = sum(waits, timedelta()) / len(waits) / timedelta(days=1)
        marks.add(("turnaround", next((k for k, limit in TURNAROUND_DAYS.items() if days <= limit), SLOWEST)))
    return marks


def _band(score: float | None) -> str:
    if score is None:
        return NO_SCORE
    return next((label for label, limit in SCORE_BANDS.items() if round(score) < limit), TOP_BAND)


def charts(students: int, counts: Mapping[Mark, int]) -> list[Chart]:
    progress = {label: counts.get(("progress", state), 0) for state, label in PROGRESS.items()}
    progress[PROGRESS["none"]] = students - sum(progress.values())

    def spread(key: str, title: str, labels: Sequence[str]) -> Chart:
        return _distribution(key, title, {label: counts.get((key, label), 0) for label in labels})

    return [
        _distribution("progress", "Progress", progress),
        spread("turnaround", "Turnaround: each student’s average wait", [*TURNAROUND_DAYS, SLOWEST]),
        *(spread(key, title, [*SCORE_BANDS, TOP_BAND, NO_SCORE]) for key, title in SCORE_CHARTS.items()),
        *(_commonest(key, title, counts) for key, title in OPEN_ENDED.items()),
    ]


def _distribution(key: str, title: str, counts: Mapping[str, int]) -> Chart:
    if sum(counts.values()) < SMALLEST_GROUP:
        return Chart(key, title, ())
    return Chart(key, title, tuple(Bar(label, count) for label, count in suppress(counts).items()))


def _commonest(key: str, title: str, counts: Mapping[Mark, int]) -> Chart:
    """A rare row is left out altogether, as its label alone could point at someone."""
    rows = sorted((-count, label) for (chart, label), count in counts.items() if chart == key)
    bars = [Bar(label, -count) for count, label in rows if -count >= SMALLEST_GROUP]
    return Chart(key, title, tuple(bars[:COMMONEST]))
