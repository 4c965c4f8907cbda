"""Fitting the reader's confidence, and the credit for each strength of evidence, to people's labels."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, linear_regression

BANDS = 10
LABEL_CREDIT = {"met": 1.0, "adjacent": 0.5, "not_met": 0.0}
PRIOR_LABELS = 20  # the current weight counts as this many labels, so that a few cannot swing it
STRONGEST_FIRST = ("used", "described", "listed", "adjacent")

Outcome = tuple[float, bool]  # a stated confidence, and whether the value was right


@dataclass(frozen=True, slots=True)
class Band:
    """A point of a reliability plot."""

    values: int
    stated: float
    fitted: float
    right: float


def fit_confidence(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    """An offset and a slope. A line, because scoring keeps only the mean confidence of a file."""
    stated, right = zip(*outcomes, strict=True)
    if len(set(stated)) > 1 and (line := linear_regression(stated, right)).slope > 0:
        return round(line.intercept, 3), round(line.slope, 3)
    return round(fmean(right) - fmean(stated), 3), 1.0


def reliability(outcomes: Iterable[Outcome], line: tuple[float, float]) -> list[Band]:
    bands: dict[int, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        bands[min(int(outcome[0] * BANDS), BANDS - 1)].append(outcome)
    points = []
    for _, band in sorted(bands.items()):
        stated, right = map(fmean, zip(*band, strict=True))
        points.append(Band(len(band), stated, min(1.0, max(0.0, line[0] + line[1] * stated)), right))
    return points


def fit_strengths(labelled: Iterable[tuple[str, str]], current: Mapping[str, float]) -> dict[str, float]:
    """From (the strength that the scorer found, the labelled state)."""
    credits = {name: [value] * PRIOR_LABELS for name, value in current.items()}
    for strength, state in labelled:
        if state in LABEL_CREDIT:
            credits[strength].append(LABEL_CREDIT[state])
    fitted = {name: round(fmean(values), 2) for name, values in credits.items()}
    ceiling = 1.0
    for name in STRONGEST_FIRST:  # or showing a skill at work could lower a score
        ceiling = fitted[name] = min(ceiling, fitted[name])
    return fitted
