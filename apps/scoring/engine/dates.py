"""Dates of entries as month numbers, with "present" resolved against the analysis's date."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from apps.resumes.engine.model import Entry

ONGOING_FIELDS = ("currentlyWorkHere", "currentlyStudyHere", "currentlyVolunteerHere", "inProgress")
DATE_FIELDS = ("startYear", "startMonth", "endYear", "endMonth", *ONGOING_FIELDS)
MID_YEAR = 6  # the month assumed where only a year is given, which errs by half a year at most


class Span(NamedTuple):
    first: int
    last: int  # inclusive


def month_number(year: int, month: int) -> int:
    return year * 12 + month - 1


def number_in(entry: Entry, name: str) -> int | None:
    text = entry.text(name)
    return int(text) if text.isdecimal() else None


def is_ongoing(entry: Entry) -> bool:
    return any(entry.fields[name].value is True for name in ONGOING_FIELDS if name in entry.fields)


def span_of(entry: Entry, as_of: date) -> Span | None:
    """The months that have passed in an entry; one date alone is one month. None if there are none."""
    today = month_number(as_of.year, as_of.month)
    start, end = (
        month_number(year, number_in(entry, f"{side}Month") or MID_YEAR)
        if (year := number_in(entry, f"{side}Year"))
        else None
        for side in ("start", "end")
    )
    first = start or end
    if first is None:
        return None
    if first // 12 == as_of.year and "startMonth" not in entry.fields:
        first = min(first, today)
    last = today if is_ongoing(entry) else min(end or first, today)
    return Span(first, last) if first <= last else None


def months_covered(spans: Iterable[Span]) -> int:
    """The size of the union, so that overlapping roles count once."""
    total, reached = 0, -1
    for first, last in sorted(spans):
        total += max(0, last - max(first - 1, reached))
        reached = max(reached, last)
    return total
