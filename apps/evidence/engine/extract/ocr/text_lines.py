"""Where a network sees lines of text. It tells artwork from letters, and finds letters that the ink lost."""

from collections.abc import Iterator
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from apps.evidence.engine.document import Box
from apps.evidence.engine.extract.ocr.blots import HEIGHT, LEFT, SMALLEST_LETTER, TOP, WIDTH
from apps.evidence.engine.extract.ocr.ink import components
from apps.evidence.engine.extract.ocr.paddle import text_chances
from apps.evidence.engine.extract.ocr.provider import Pixels
from apps.evidence.engine.extract.ocr.strips import Cut, Strip, add_strips
from apps.evidence.engine.extract.raw_page import holds_centre, padded

PAGE_PIXELS = 800  # across a page, as the network sees it
FRINGE = 2  # such pixels around ink
ROOM = 36
NOISE_MULTIPLE = 3
LIKELY = 0.3
LIKELY_LINE = 0.6
SHRUNK = 1.5  # the network marks a line less a margin of so many times its area over its outline
UNREAD = 0.3  # of a line's height
WIDEST_SPACE = 0.7
ICON_HEIGHT = 1.4
INKED = 0.45  # of the darkest ink nearby
FAINTEST = 14  # of 255


class TextLine(NamedTuple):
    core: Box
    box: Box

    @property
    def height(self) -> float:
        return self.box.bottom - self.box.top

    def holds(self, strip: Strip) -> bool:
        left, right = max(strip.left, self.core.left), min(strip.right, self.core.right)
        middle = strip.baseline_at((left + right) / 2) - strip.rise / 2
        return (
            left < right + strip.rise / 4
            and abs(middle - (self.box.top + self.box.bottom) / 2) < 0.4 * self.height
        )


def text_lines(cut: Cut, sure: list[Strip], page_pixels: float, deadline: float) -> list[TextLine]:
    """Only at heights where the picture shows more than the strips that were surely read."""
    scale = PAGE_PIXELS / page_pixels
    size = [max(1, round(side * scale)) for side in cut.grey.shape[::-1]]
    small = cast(Pixels, cv2.resize(cut.grey, size, interpolation=cv2.INTER_AREA))
    lines = []
    for top, bottom in _unexplained(small, cut, sure, scale):
        for core, margin in _cores(text_chances(small[top:bottom], deadline)):
            if (top and core.top < margin) or (bottom < len(small) and core.bottom > bottom - top - margin):
                continue  # cut through by the edge of what the network was shown
            edges = np.add(core, (0, top, 0, top)) / scale
            box = np.clip(padded(Box(*edges), margin / scale), 0, cut.grey.shape[::-1] * 2)
            lines.append(TextLine(Box(*edges.tolist()), Box(*box.tolist())))
    return lines


def _unexplained(small: Pixels, cut: Cut, sure: list[Strip], scale: float) -> list[list[int]]:
    """The first and last row of each such part, with some room around."""
    steps = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges = (steps > max(FAINTEST, NOISE_MULTIPLE * float(np.median(steps[::3, ::3])))).view(np.uint8)
    thin = [rule for rule in cut.rules if (rule.bottom - rule.top) * scale < 2 * FRINGE]
    for box in (*map(_box_of, sure), *cut.dots, *thin):
        left, top, right, bottom = (
            (np.multiply(box, scale) + np.multiply((-1, -1, 1, 1), FRINGE)).clip(0).astype(int)
        )
        edges[top : bottom + 1, left : right + 1] = 0
    marks = components(edges)[1][1:]
    spans = [(top, top + height) for top, height in marks[:, [TOP, HEIGHT]].tolist() if height > 2 * FRINGE]
    spans += [
        (box.top * scale, box.bottom * scale)
        for box in (_box_of(one) for one in cut.strips if one not in sure)
    ]
    parts: list[list[int]] = []
    for top, bottom in sorted(spans):
        if not parts or top - ROOM > parts[-1][1] + ROOM:
            parts.append([max(0, int(top) - ROOM), 0])
        parts[-1][1] = min(len(small), max(parts[-1][1], int(bottom) + ROOM))
    return [part for part in parts if part[0] < part[1]]


def _box_of(strip: Strip) -> Box:
    """With its accents, tails and last stop."""
    rise = strip.rise
    return Box(
        strip.left, strip.baseline - 1.25 * rise, strip.right + 0.4 * rise, strip.baseline + 0.3 * rise
    )


def _cores(chances: NDArray[np.float32]) -> Iterator[tuple[Box, float]]:
    """The middle of each line, and how far its letters reach beyond."""
    labels, stats = components((chances > LIKELY).view(np.uint8))
    sums = np.bincount(labels.ravel(), chances.ravel())
    for (left, top, width, height, area), total in zip(stats[1:].tolist(), sums[1:], strict=True):
        if total > LIKELY_LINE * area and min(width, height) > 2 and height < 2 * width:
            thickness = area / width  # less than its box's height, if it slopes
            yield Box(left, top, left + width, top + height), SHRUNK * area / (2 * (width + thickness))


def is_covered(line: TextLine, strips: list[Strip], cut: Cut) -> bool:
    """Its strips, bullets and icons reach from end to end."""
    beside = [
        box
        for box in (*cut.dots, *cut.icons)
        if box.top < line.core.bottom
        and box.bottom > line.core.top
        and box.bottom - box.top < ICON_HEIGHT * line.height
    ]
    spans = [(one.left, one.right) for one in strips] + [(box.left, box.right) for box in beside]
    spans = sorted(span for span in spans if span[1] > line.box.left and span[0] < line.box.right)
    if not strips or spans[0][0] > line.core.left:
        return False
    if any(
        0 <= box.left - one.right < 0.8 * one.rise
        for one in strips
        for box in beside
        if box.right < line.core.right
    ):
        return False  # no more than a space stands before it, so it may be a letter or an ampersand
    ends = np.maximum.accumulate([end for _, end in spans])
    gaps = [start - end for (start, _), end in zip(spans[1:], ends, strict=False)]
    return bool(
        ends[-1] > line.core.right - UNREAD * line.height
        and max(gaps, default=0) < WIDEST_SPACE * line.height
    )


def cut_again(cut: Cut, lines: list[TextLine], page_pixels: float) -> tuple[Cut, list[list[Strip]]]:
    """Each line by its own ground and ink, apart from whatever touches it."""
    other = Cut(np.zeros_like(cut.ink), np.zeros_like(cut.labels), cut.grey)
    smallest, last_label = SMALLEST_LETTER * page_pixels, int(cut.labels.max())
    found = []
    for line in lines:
        window = _window(line)
        other.ink[window] = ink = _ink(cut.grey[window])
        labels, stats = components(_mask(ink))
        other.labels[window] = np.where(labels > 0, labels + last_label, 0)
        marks = np.column_stack([stats, np.arange(len(stats), dtype=np.int32) + last_label])[1:]
        marks[:, [LEFT, TOP]] += window[1].start, window[0].start
        last_label += len(stats)
        inner = (marks[:, TOP] < line.core.bottom) & (marks[:, TOP] + marks[:, HEIGHT] > line.core.top)
        small = marks[:, HEIGHT] < smallest
        dash = small & (marks[:, WIDTH] >= np.maximum(smallest, 2 * marks[:, HEIGHT]))
        letters = marks[inner & (dash | ~small)]
        clear = (marks[:, TOP] > window[0].start) & (marks[:, TOP] + marks[:, HEIGHT] < window[0].stop)
        other.specks = np.concatenate([other.specks, marks[clear & (small | ~inner)]])
        known = len(other.strips)
        add_strips(other, letters[np.argsort(letters[:, LEFT])], smallest, whole=True)
        found.append(other.strips[known:])
    return other, found


def take_over(cut: Cut, other: Cut, line: TextLine) -> None:
    """Gives the page this line's ink, specks, bullets and icons as they were cut again."""
    window = _window(line)
    cut.ink[window], cut.labels[window] = other.ink[window], other.labels[window]

    def within(one: Cut) -> NDArray[np.bool]:
        places = one.specks[:, [LEFT, TOP]]
        return np.asarray(((places >= line.box[:2]) & (places < line.box[2:])).all(axis=1))

    cut.specks = np.concatenate([cut.specks[~within(cut)], other.specks[within(other)]])
    for old, new in ((cut.dots, other.dots), (cut.icons, other.icons)):
        old[:] = [box for box in old if not holds_centre(line.box, box)]
        old += [box for box in new if holds_centre(line.box, box)]


def _window(line: TextLine) -> tuple[slice, slice]:
    left, top, right, bottom = map(round, line.box)
    return slice(top, bottom), slice(left, right)


def _ink(grey: Pixels) -> Pixels:
    """Whichever is thinner, the dark or the light, is the text. Rules along the line are left out."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    side = len(grey) // 2 | 1
    ground = cv2.medianBlur(smooth, min(2 * side + 1, 99))
    light = cv2.subtract(smooth, ground).mean() > cv2.subtract(ground, smooth).mean()
    ink = cv2.morphologyEx(
        smooth, cv2.MORPH_TOPHAT if light else cv2.MORPH_BLACKHAT, np.ones((side, side), np.uint8)
    )
    ink = cv2.subtract(ink, cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, 6 * side + 1), np.uint8)))
    return cast(Pixels, ink)


def _mask(ink: Pixels) -> Pixels:
    darkest = cv2.dilate(ink.max(axis=0, keepdims=True), np.ones((1, len(ink) // 2 | 1), np.uint8))
    least = np.maximum(INKED * darkest, max(FAINTEST, 0.2 * float(ink.max())))
    return cast(Pixels, (ink > least).view(np.uint8))
