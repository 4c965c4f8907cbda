"""Write an entry's period into its month and year fields."""

from collections.abc import Sequence
from dataclasses import replace

from apps.evidence.engine.document import AGREED
from apps.evidence.engine.structure.draft import SURE, UNSURE, Draft
from apps.evidence.engine.structure.heads.pieces import Head, Piece
from apps.evidence.engine.structure.text.span import Span, join
from apps.language import dates, lexicon
from apps.language.dates import Date, Period
from apps.language.folding import tokens

DATE_CELL_CHARACTERS = 40


def write_period(
    draft: Draft, entry: str, head: Head, ongoing: str, *, lone: str = "start", unread: Sequence[Piece] = ()
) -> None:
    """`ongoing` names the entry's flag for "present". `lone` is the end that one date alone stands for."""
    if not head.periods:
        return
    period, source = max(head.periods, key=lambda found: (found[0].is_range, bool(found[0].first.month)))
    others = [other for other, _ in head.periods if other is not period]
    if head.present and not period.is_range:
        period = replace(period, ongoing=True, dangling=False)
    if head.half_read:
        draft.text(f"{entry}/datesAsWritten", head.half_read)
        lone = "end" if period.start else "start"
    _write_wording(draft, entry, head)
    hope = next((found for found in head.periods if found[0].expected and found[0] in others), None)
    if hope and period.is_range:  # studies that ran on: "2015 – 2020, expected Dec 2025"
        _write_date(draft, f"{entry}/end", hope[0].last or hope[0].first, hope[1], UNSURE)
        period = replace(period, expected=True)
    wording = draft.fields.get(f"{entry}/datesAsWritten")
    # All of them stand together, and are printed so: "Summer 2024", or "2015 – 2016, 2018 – 2019".
    as_written = wording is not None and not head.half_read and str(wording.value) in source.text
    if len(others) == 1 and not (period.is_range or period.dangling):
        _write_two_dates(draft, entry, head, as_written=as_written)
        return
    shown = source[period.start : period.end]
    contested = any(other.years[1] != period.years[1] for other in others) or any(
        other.is_range and other.years != period.years for other in others
    )
    doubtful = (
        period.backwards
        or (contested and not as_written)
        or head.half_read
        or _half_read(period, source, unread)
    )
    first_word, last_word = shown.owners[0], shown.owners[-1]
    if period.backwards and period.last and last_word.box.top > first_word.box.bottom:
        period = replace(period, first=period.last, last=period.first)  # a timeline that runs upwards
    if period.last and period.last.season == "winter" and period.last.year == period.first.year:
        period = replace(period, last=replace(period.last, season=""))  # a stored winter opens its year
    ends = (
        {"start": period.first, "end": period.last}
        if period.is_range or period.dangling
        else {lone: period.first}
    )
    for end, date in ends.items():
        if date:
            _write_date(draft, f"{entry}/{end}", date, source, UNSURE if doubtful or date.guessed else SURE)
    whole = join((shown, head.present or Span()))
    draft.value(f"{entry}/{ongoing}", period.ongoing or period.expected or period.dangling, whole, SURE)
    if doubtful:
        for name in ("startMonth", "startYear", "endMonth", "endYear"):
            draft.doubt(f"{entry}/{name}", "Are these dates right?", shown)
    elif period.dangling or (
        not period.is_range and lone == "start" and not (as_written and period.first.year)
    ):
        for name in ("endMonth", "endYear")[not period.first.month :]:
            draft.doubt(f"{entry}/{name}", "We found only one date. When did this end?", shown)


def _write_date(draft: Draft, stem: str, date: Date, source: Span, confidence: float) -> None:
    words = source[date.start : date.end]
    draft.value(f"{stem}Month", date.month, words, confidence)
    draft.value(f"{stem}Season", date.season or None, words, confidence)
    draft.value(f"{stem}Year", date.year, words, confidence)


def _write_wording(draft: Draft, entry: str, head: Head) -> None:
    """A template may restyle a period that the fields say in full, and no other."""
    shown = [source[period.start : period.end].strip(" ,") for period, source in head.periods]
    two_ends = len(shown) == 2 and not any(period.is_range for period, _ in head.periods)
    (first, source), (last, last_source) = head.periods[0], head.periods[-1]
    between = source.text[first.end : last.start] if source is last_source else ""
    is_one_period = len(shown) == 1 or (two_ends and not between.strip(" -–—"))
    if is_one_period and all(dates.is_said_in_full(period, source.text) for period, source in head.periods):
        return
    if source is last_source and len(between) < DATE_CELL_CHARACTERS and _only_joins(between):
        shown = [source[first.start : last.end].strip(" ,")]
    wording = join(shown, " – " if two_ends and len(tokens(between)) < 2 else ", ")
    if head.present and not last.is_range:
        wording = join((wording, head.present), " – ")
    if wording.text.count("(") != wording.text.count(")"):
        wording = wording.strip("() ")
    draft.text(f"{entry}/datesAsWritten", wording)


def _half_read(period: Period, source: Span, unread: Sequence[Piece]) -> bool:
    """Part of the period may be misspelt, misread, or in a language that we do not know."""
    uneven = period.last is not None and bool(period.first.month) != bool(period.last.month)
    unconfirmed = any(
        word.ocr and word.confidence < AGREED for word in source.owners if word.text[-1].isalnum()
    )
    if uneven and (unread or unconfirmed or period.end - period.start < len(source) - 1):
        return True
    before, after = source.text[: period.start].rstrip(), source.text[period.end :].lstrip()
    if source.text[: period.start].endswith("/") or (before[-1:].isdigit() and len(before) < 8):
        return True
    beside = set(source.ids)
    stray = any(piece.span.ids[0] in beside for piece in unread) or (
        not period.is_range and after[:1] in ("-", "–") and len(after) < 14
    )
    return len(source) < DATE_CELL_CHARACTERS and stray


def _write_two_dates(draft: Draft, entry: str, head: Head, *, as_written: bool) -> None:
    """Start and end that stand apart, as on two lines of a gutter."""
    ordered = sorted(head.periods, key=lambda found: (found[0].first.year or 0, found[0].first.month or 0))
    alone = all(period.end - period.start > len(source) - 3 for period, source in ordered)
    confidence = SURE if as_written or (alone and ordered == head.periods) else UNSURE
    for end, (period, source) in zip(("start", "end"), ordered, strict=True):
        whole = replace(period.first, start=period.start, end=period.end)
        _write_date(draft, f"{entry}/{end}", whole, source, confidence)


def _only_joins(text: str) -> bool:
    return all(dates.is_date_word(word) or word in lexicon.words("common") for word in tokens(text))
