"""Work and volunteering: a title, an employer, a place, a period, and what was done."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from apps.evidence.engine.structure import dates, lexicon, places
from apps.evidence.engine.structure.entries import Entry, is_prose, is_sublabel, split_entries
from apps.evidence.engine.structure.labelling import Labels, Role, label_jointly, location
from apps.evidence.engine.structure.paragraphs import Paragraph, Row
from apps.evidence.engine.structure.periods import write_period
from apps.evidence.engine.structure.pieces import Joint, Piece, head_of, spanning
from apps.evidence.engine.structure.sheet import SURE, UNSURE, Sheet
from apps.evidence.engine.structure.span import Span, join, key, tokens

LATE_ROW_COST = 0.6
LONG_NAME_WORDS = 7


@dataclass(frozen=True, slots=True)
class Names:
    """What resume_v1 calls the fields of a section."""

    section: str
    employer: str
    ongoing: str
    prose: str


WORK = Names("experience", "company", "currentlyWorkHere", "roleDescription")
VOLUNTEERING = Names("volunteering", "organization", "currentlyVolunteerHere", "summary")


@dataclass(slots=True)
class Job:
    entry: Entry
    labels: Labels
    employer: Span | None
    place: Span | None
    employer_margin: float
    rest: list[Piece]


def marks(text: str) -> tuple[bool, bool]:
    return lexicon.has_title(text), lexicon.has_employer(text)


def confidence(margin: float) -> float:
    """The chance that a label is right, from its lead over the next best reading."""
    return min(SURE, 1 / (1 + math.exp(-(0.4 + 1.8 * margin))))


def position_cost(piece: Piece) -> float:
    """Names stand early in a head, are short, and start with a capital."""
    words = piece.text.split()
    return (
        LATE_ROW_COST * max(0, piece.row - 1)
        + 0.1 * piece.row
        + 0.4 * max(0, len(words) - LONG_NAME_WORDS)
        + 1.0 * (words[0].islower() and len(words) > 1)
        + 1.0 * (piece.joint is Joint.BRACKET)
        + 3.0 * (sum(map(str.isalpha, piece.text)) < 2 and not piece.text[0].isdigit())
        + 3.0 * (not any(map(str.isalpha, piece.text)))
        + 3.0 * (piece.label in ("score", "address", "dates"))
    )


def _title_evidence(text: str) -> float:
    parts = tokens(text)
    titles = [index for index, token in enumerate(parts) if lexicon.is_title_word(token)]
    titles = [
        index
        for index in titles
        if index == len(parts) - 1 or parts[index] not in lexicon.words("weak_titles")
    ]
    employers = [index for index, token in enumerate(parts) if lexicon.is_employer_word(token)]
    if lexicon.has_legal_form(text) and not (titles and titles[-1] == len(parts) - 1):
        return -3.0
    if not titles:
        return -1.5 if employers else 0.75 * (not lexicon.words("title_hints").isdisjoint(parts))
    if titles[-1] == len(parts) - 1:
        return 1.0 if parts[-1] in lexicon.words("weak_titles") else 3.0
    if employers and employers[-1] == len(parts) - 1 and lexicon.words("common").isdisjoint(parts):
        return 0.0  # "Pilot Logistics"
    return 2.5


def _as_title(piece: Piece) -> float:
    named = 5.0 * (piece.label == "position") - 5.0 * (piece.label == "company")
    return (
        1.5
        + _title_evidence(piece.text)
        + named
        - position_cost(piece)
        - 1.5 * (piece.joint in (Joint.AT, Joint.IN))
    )


def _as_employer(piece: Piece) -> float:
    if key(piece.text) in lexicon.phrases("self_employed"):
        return 2.0
    named = 5.0 * (piece.label == "company") - 5.0 * (piece.label == "position")
    evidence = _title_evidence(piece.text)
    after_comma = 0.5 * (piece.joint is Joint.COMMA)
    return 2.0 - (evidence if evidence > 0 else evidence * 0.6) + named - position_cost(piece) - after_comma


def _title_goes_on(before: Piece, piece: Piece) -> float:
    by_joint = {
        Joint.COMMA: 0.9,
        Joint.DASH: 0.7,
        Joint.BRACKET: 1.8,
        Joint.IN: 1.2,
        Joint.AT: -0.2,
        Joint.WRAP: 1.0,
        Joint.BAR: -0.8,
    }
    evidence = _title_evidence(piece.text)
    return by_joint.get(piece.joint, -2.5) + (min(evidence, 1.5) if evidence > 0 else evidence * 0.4)


def _employer_goes_on(before: Piece, piece: Piece) -> float:
    by_joint = {Joint.COMMA: -0.9, Joint.DASH: -0.9, Joint.BRACKET: 1.2, Joint.IN: 0.8, Joint.WRAP: 1.0}
    by_joint[Joint.AT] = 0.8 if lexicon.has_employer(before.text) else -1.5
    evidence = _title_evidence(piece.text)
    listed = piece.joint is Joint.COMMA and (" & " in piece.text or " and " in piece.text)
    listed = listed and len(before.text.split()) == 1  # "Hale, Ng & Ortiz"
    return by_joint.get(piece.joint, -2.5) - (evidence if evidence > 0 else evidence * 0.8) + 2.0 * listed


TITLE = Role(_as_title, _title_goes_on)
EMPLOYER = Role(_as_employer, _employer_goes_on)


def read_jobs(sheet: Sheet, rows: Sequence[Row], names: Names) -> None:
    entries = split_entries(rows, marks)
    labelled = label_jointly([head_of(entry) for entry in entries], TITLE, EMPLOYER)
    jobs = _under_their_employers(
        [_job(entry, labels) for entry, labels in zip(entries, labelled, strict=True)]
    )
    dated = sum(bool(job.labels.head.periods) for job in jobs)
    for job in jobs:
        if job.labels.what or job.employer:
            _write(sheet, job, names, expect_dates=dated > 0)
        else:
            _doubt_section(sheet, names, job.entry.body[0].span if job.entry.body else None)
        for paragraph in job.entry.body:
            if _looks_like_a_head(paragraph):
                _doubt_section(sheet, names, paragraph.span)


def _job(entry: Entry, labels: Labels) -> Job:
    place = location(labels.rest, labels)
    rest = [piece for piece in labels.rest if piece not in place]
    return Job(
        entry,
        labels,
        labels.span(labels.where),
        spanning(place) if place else None,
        labels.where_margin,
        rest,
    )


def _under_their_employers(jobs: list[Job]) -> list[Job]:
    """Roles that are listed under one employer's name each get that name."""
    kept: list[Job] = []
    banner: Job | None = None
    for job, following in zip(jobs, [*jobs[1:], None], strict=False):
        labels = job.labels
        if banner and labels.what and _is_role_under(job, banner):
            if job.employer:  # what we took for an employer is the end of the title
                both = range(labels.what.start, labels.where.stop)
                job.labels = Labels(labels.head, both, range(0), labels.what_margin, labels.where_margin)
            job.employer, job.place = banner.employer, job.place or banner.place
            job.employer_margin = banner.employer_margin if banner.labels.what_margin else 0.0
            job.entry.body[:0] = (
                []
                if banner in kept or (kept[-1:] and kept[-1].employer is banner.employer)
                else banner.entry.body
            )
        elif (
            job.employer
            and not labels.what
            and following
            and following.labels.what
            and _is_role_under(following, job)
        ):
            banner = job
            continue
        else:
            pieces = labels.head.pieces
            above = (
                job.employer
                and labels.what
                and pieces[labels.where.start].row < pieces[labels.what.start].row
            )
            banner = job if above else None
        kept.append(job)
    return kept


def _is_role_under(job: Job, banner: Job) -> bool:
    labels = job.labels
    if not job.employer:
        return True
    first = labels.head.pieces[labels.where.start]
    runs_on = labels.where.start == labels.what.stop and first.joint in (Joint.COMMA, Joint.DASH)
    return runs_on and not lexicon.has_legal_form(first.text) and not places.is_place(first.text)


def _write(sheet: Sheet, job: Job, names: Names, *, expect_dates: bool) -> None:
    entry = sheet.next_in(f"/{names.section}/items")
    labels = job.labels
    title = labels.span(labels.what)
    shown = title or job.employer
    sheet.text(f"{entry}/{names.employer}", job.employer, _checked(job.employer, job.employer_margin))
    sheet.text(f"{entry}/position", title, _checked(title, labels.what_margin))
    write_period(sheet, entry, labels.head, names.ongoing)
    sheet.place(entry, job.place)
    prose, points = describe(job.entry.body, job.rest)
    sheet.text(f"{entry}/{names.prose}", prose)
    sheet.texts(f"{entry}/description", points)
    if names is not WORK:
        return
    sheet.link(f"{entry}/companyUrl", job.employer)
    if labels.head.address:
        sheet.text(f"{entry}/companyUrl/href", labels.head.address)
        sheet.text(f"{entry}/companyUrl/label", labels.head.address)
    if remote := next((piece for piece in labels.head.pieces if places.is_remote(piece.text)), None):
        sheet.value(f"{entry}/isRemote", True, remote.span)
    if not title:
        sheet.doubt(f"{entry}/position", "We found no job title here. What was it?", shown)
    if not job.employer:
        sheet.doubt(f"{entry}/company", "We found no employer here. Who was it?", shown)
    if not labels.head.periods and (expect_dates or not (title and job.employer)):
        sheet.doubt(entry, "We found no dates here. Is this a job, and when did you hold it?", shown)


def _checked(span: Span | None, margin: float) -> float:
    """A name that is too long or holds a sentence was probably not cut where it ends."""
    if span and (len(span.text.split()) > LONG_NAME_WORDS + 3 or lexicon.opens_with_verb(span.text)):
        return UNSURE
    return confidence(margin)


def describe(body: Sequence[Paragraph], rest: Sequence[Piece] = ()) -> tuple[Span, list[Span]]:
    """An entry's prose and its bullets. Several short paragraphs with no markers are a list all the same."""
    unread: dict[int, list[Piece]] = {}
    for piece in rest:
        if not places.is_arrangement(piece.text):
            unread.setdefault(id(piece.source), []).append(piece)
    plain = [spanning(pieces) for pieces in unread.values()]
    plain += [paragraph.span for paragraph in body if not paragraph.bullet and not _announces(paragraph.text)]
    points = [paragraph.span for paragraph in body if paragraph.bullet]
    if not points and len(plain) > 1 and all(". " not in span.text or len(span) < 160 for span in plain):
        return Span(), plain
    return join(plain, "\n"), points


def _announces(text: str) -> bool:
    return is_sublabel(text) or (text.endswith(":") and len(text.split()) < 5)


def _looks_like_a_head(paragraph: Paragraph) -> bool:
    text = paragraph.text
    ranged = any(period.is_range for period in dates.periods(text))
    return (
        ranged and not lexicon.opens_with_verb(text) and (not is_prose(text) or lexicon.has_title(text[:60]))
    )


def _doubt_section(sheet: Sheet, names: Names, source: Span | None) -> None:
    if names is WORK:
        sheet.doubt("/experience", "We may have missed a job here. Are all your jobs listed?", source)
