"""Finds the strip of white space that parts two columns, and tells it from the ones that do not."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from apps.evidence.engine.extract.layout.fragments import Fragment

EDGES_TRIED = 40
NARROWEST_COLUMN_POINTS = 35
CLEARANCE_POINTS = 1.5
LEVEL_EM = 0.22  # baselines this close were set as one row
CLOSE_EM = 0.7  # lines this close belong to one paragraph
DATED_SHARE = 0.28  # a date, a place and an employer, stacked
LABEL_SHARE = 0.7
LEVEL_SHARE = 0.7
SIDEBAR_ROWS = 6
NAME_SCALE = 1.5

# Columns are read one after the other, each with its own sections. Neighbours are too, but stay in the
# section around them: a list set in three columns, or contact details beside the name.
Kind = Literal["columns", "neighbours"]


@dataclass(frozen=True, slots=True)
class Gutter:
    x: float
    left: list[Fragment]
    right: list[Fragment]
    kind: Kind

    @property
    def top(self) -> float:
        return min(self.left[0].top, self.right[0].top)

    @property
    def merit(self) -> float:
        """Taller is better; then wider, and with headings just right of it."""
        height = max(self.left[-1].bottom, self.right[-1].bottom) - self.top
        width = min(one.left for one in self.right) - max(one.right for one in self.left)
        headed = any(one.heading and one.left - self.x < 3 * one.size for one in self.right)
        return (height + min(width, 40) / 2) * (1.3 if headed else 1) * (3 if self.kind == "columns" else 1)


def best_gutter(fragments: list[Fragment]) -> Gutter | None:
    """Among fragments sorted from the top down."""
    margin = min(fragment.left for fragment in fragments) + NARROWEST_COLUMN_POINTS
    edges = Counter(int(fragment.left) for fragment in fragments if fragment.left > margin)
    gutters = []
    tried = set()
    for edge, _ in edges.most_common(EDGES_TRIED):
        x = edge - CLEARANCE_POINTS
        for band in uncrossed(fragments, x):
            left, right = sides(band, x)
            key = (band[0], len(left), len(right))
            if not left or len(right) < 2 or key in tried:
                continue
            tried.add(key)
            if kind := _judge(left, right):
                if kind == "neighbours":
                    left = _beside(left, right)
                gutters.append(Gutter(x, left, right, kind))
    return max(gutters, key=lambda gutter: gutter.merit, default=None)


def sides(band: list[Fragment], x: float) -> tuple[list[Fragment], list[Fragment]]:
    return [one for one in band if one.left < x], [one for one in band if one.left >= x]


def uncrossed(fragments: list[Fragment], x: float) -> Iterator[list[Fragment]]:
    """The stretches of the page over which no text crosses `x`."""
    band: list[Fragment] = []
    floor = float("-inf")
    for index, fragment in enumerate(fragments):
        if fragment.left < x < fragment.right and not _overflows(fragments, index, x):
            while band and band[-1].baseline > fragment.top:
                band.pop()
            if len(band) > 2:
                yield _trimmed(band, x, fragment.top, floor)
            band, floor = [], fragment.bottom
        elif fragment.baseline > floor:
            band.append(fragment)
    if len(band) > 2:
        yield _trimmed(band, x, None, floor)


def _overflows(fragments: list[Fragment], index: int, x: float) -> bool:
    """A long address that pokes out of its column does not end the column."""
    fragment = fragments[index]
    if fragment.right - x > min(3 * fragment.size, (x - fragment.left) / 4):
        return False
    near = fragments[max(0, index - 6) : index + 7]
    if any(one.left < x < one.right for one in near if one is not fragment):
        return False
    beside = [one.top for one in near if 0 <= one.left - x < 2 * one.size]
    return len(beside) > 2 and min(beside) < fragment.top < max(beside)


def _trimmed(band: list[Fragment], x: float, next_top: float | None, floor: float) -> list[Fragment]:
    """Without the short lines that belong to the full-width text above and below."""
    left, right = sides(band, x)
    if not left or len(right) < 2:
        return band
    start = 0
    while band[start].baseline < right[0].top and band[start].top - floor < CLOSE_EM * band[start].size:
        floor = band[start].bottom
        start += 1
    first = next((one for one in right if one.heading), None)
    if first is not None:
        above = [one for one in right if one.baseline < first.top]
        partner = next((one for one in left if one.heading and abs(one.top - first.top) < first.size), None)
        if (
            partner
            and (not above or _is_date_gutter(above, left))
            and any(one.heading for one in left[: left.index(partner)])
        ):
            start = max(start, min(band.index(first), band.index(partner))) if above or floor > 0 else start
    end = len(band)
    if next_top is not None:
        closing = [one for one in left if one.heading and one.top > right[-1].baseline]
        if closing:
            end = band.index(closing[-1])
    return band[start:end] or band


def _level_share(side: list[Fragment], other: list[Fragment]) -> float:
    """The share of a side's paragraphs that start on a line of the other side."""
    baselines = sorted(one.baseline for one in other)
    tops = sorted(one.top for one in other)
    starts = [
        one
        for before, one in zip([None, *side], side, strict=False)
        if before is None or one.top - before.bottom > CLOSE_EM * one.size
    ]
    level = sum(_near(baselines, one.baseline, one.size) or _near(tops, one.top, one.size) for one in starts)
    return level / len(starts)


def _near(values: list[float], value: float, size: float) -> bool:
    place = bisect_left(values, value - LEVEL_EM * size)
    return place < len(values) and values[place] <= value + LEVEL_EM * size


def _length(side: list[Fragment]) -> int:
    return sum(len(one.text) for one in side)


def _is_date_gutter(side: list[Fragment], other: list[Fragment]) -> bool:
    dated = sum(one.dated for one in side)
    rows = sum(not one.heading for one in side)
    return dated > 0 and dated >= DATED_SHARE * rows and dated > sum(one.dated for one in other)


def _judge(left: list[Fragment], right: list[Fragment]) -> Kind | None:
    if _share_paragraph(left, right):
        return None
    minor, major = (left, right) if _length(left) <= _length(right) else (right, left)
    left_headings, right_headings = sum(one.heading for one in left), sum(one.heading for one in right)
    labels = sum(one.heading or one.dated for one in minor)
    if left_headings and right_headings:
        headings = sum(one.heading for one in minor)
        if len(minor) > 2 and labels >= LABEL_SHARE * len(minor):
            return None
        if (
            _is_date_gutter(minor, major)
            and _level_share(minor, major) > 0.85
            and headings < sum(one.heading for one in major) / 2
        ):
            return None
        return "columns" if len(minor) > 1 else None
    if _are_lists(left, right):
        return "neighbours"
    if _is_date_gutter(minor, major) or labels >= LABEL_SHARE * len(minor):
        return None
    if _is_letterhead(left, right):
        return "neighbours"
    if min(_longest_container(left), _longest_container(right)) >= SIDEBAR_ROWS:
        return "columns"
    if minor is left and left_headings:
        return None if _level_share(left, right) >= 0.5 or len(left) < 3 * left_headings + 2 else "columns"
    if (
        len(minor) >= SIDEBAR_ROWS
        and _level_share(minor, major) < LEVEL_SHARE
        and not _is_mostly_dates(minor, major)
    ):
        return "columns"
    if sum(one.heading for one in major) > 1 and sum("@" in one.text for one in minor) and len(minor) > 2:
        return "columns"
    return None


def _is_mostly_dates(side: list[Fragment], other: list[Fragment]) -> bool:
    """The entries' dates are on this side, whatever else is."""
    return sum(one.dated for one in side) > 2 * sum(one.dated for one in other) + 1


def _are_lists(left: list[Fragment], right: list[Fragment]) -> bool:
    first = right[0]
    level = any(one.marked and abs(one.baseline - first.baseline) < first.size / 2 for one in left)
    return first.marked and level and sum(one.marked for one in right) > 1


def _beside(left: list[Fragment], right: list[Fragment]) -> list[Fragment]:
    """The left side as far as the next section."""
    return list(takewhile(lambda one: not one.heading or one.top < right[0].bottom, left)) or left


def _share_paragraph(left: list[Fragment], right: list[Fragment]) -> bool:
    paragraphs = {one.origin.paragraph for one in left if one.origin}
    return any(one.origin and one.origin.paragraph in paragraphs for one in right)


def _longest_container(side: list[Fragment]) -> int:
    """How many lines the fullest table cell or text box has, wrapping aside."""
    counts = Counter(one.origin.container for one in side if one.origin and not one.origin.wrapped)
    return max(counts.values(), default=0)


def _is_letterhead(left: list[Fragment], right: list[Fragment]) -> bool:
    """A large name with small details beside it."""
    small, large = sorted((max(one.size for one in left), max(one.size for one in right)))
    if large < NAME_SCALE * small or any(one.heading or one.dated for one in (*left, *right)):
        return False
    return min(one.left for one in right) - max(one.right for one in left) > 2 * small
