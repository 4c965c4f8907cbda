"""Write an entry's period into its month and year fields."""

from apps.evidence.engine.structure import dates
from apps.evidence.engine.structure.pieces import Head
from apps.evidence.engine.structure.sheet import SURE, UNSURE, Sheet


def write_period(sheet: Sheet, entry: str, head: Head, ongoing: str, *, lone: str = "start") -> None:
    """`ongoing` names the entry's flag for "present". `lone` is the end that one date alone stands for."""
    if not head.periods:
        return None
    period, source = max(head.periods, key=lambda found: (found[0].is_range, bool(found[0].first.month)))
    shown = source[period.start : period.end]
    open_ended = period.is_range or period.dangling
    ends = {"start": period.first, "end": period.last} if open_ended else {lone: period.first}
    others = [other for other, _ in head.periods if other is not period]
    if not period.is_range and len(others) == 1 and not others[0].is_range:
        return _write_two_dates(sheet, entry, head)
    contested = any(other.is_range and _years(other) != _years(period) for other in others)
    doubtful = period.backwards or contested or period.dangling or _unread_beside(period, source.text)
    for end, date in ends.items():
        if date:
            words = source[date.start : date.end]
            confidence = UNSURE if doubtful or date.guessed else SURE
            sheet.value(f"{entry}/{end}Month", date.month, words, confidence)
            sheet.value(f"{entry}/{end}Year", date.year, words, confidence)
    sheet.value(f"{entry}/{ongoing}", period.ongoing or period.expected or period.dangling, shown, SURE)
    if doubtful:
        for name in ("startMonth", "startYear", "endMonth", "endYear"):
            sheet.doubt(f"{entry}/{name}", "Are these dates right?", shown)
    return None


def _years(period: dates.Period) -> tuple[int | None, int | None]:
    return period.first.year, period.last.year if period.last else None


def _unread_beside(period: dates.Period, text: str) -> bool:
    """Half of a range may have been misread: a dash or digits touch the one date that we found."""
    before, after = text[: period.start].rstrip(), text[period.end :].lstrip()
    if period.is_range:
        return before[-1:].isdigit() or before[-1:] == "/"
    return (
        len(text) < 32
        and (before[-1:] in ("-", "–", "/") or after[:1] in ("-", "–"))
        and any(map(str.isdigit, before + after))
    )


def _write_two_dates(sheet: Sheet, entry: str, head: Head) -> None:
    """Start and end that stand apart, as on two lines of a gutter."""
    ordered = sorted(head.periods, key=lambda found: (found[0].first.year or 0, found[0].first.month or 0))
    alone = all(period.end - period.start > len(source) - 3 for period, source in ordered)
    for end, (period, source) in zip(("start", "end"), ordered, strict=True):
        words = source[period.start : period.end]
        sheet.value(f"{entry}/{end}Month", period.first.month, words, SURE if alone else UNSURE)
        sheet.value(f"{entry}/{end}Year", period.first.year, words, SURE if alone else UNSURE)
