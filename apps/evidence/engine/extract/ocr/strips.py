"""Cuts a straight page into strips of text, setting rules, bullets and icons aside. Lengths are pixels."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from apps.evidence.engine.document import Box
from apps.evidence.engine.extract.ocr.blots import (
    AREA,
    HEIGHT,
    LEFT,
    SMALLEST_LETTER,
    TOP,
    WIDTH,
    Marks,
    box_of,
)
from apps.evidence.engine.extract.ocr.ink import components, mask_of
from apps.evidence.engine.extract.ocr.pictograms import kinds_of
from apps.evidence.engine.extract.ocr.provider import Pixels
from apps.evidence.engine.extract.ocr.rules import clear_shapes

LARGEST_LETTER = 0.12  # of the page's width
REACH = 0.95  # of a letter's height
ICON_ROOM = 1.0  # of the same
MOST_MARKS = 30_000
MOST_STRIPS = 600
PATCHES = 12  # along each side
SPECKLED = 200  # loose specks on a page


@dataclass(slots=True, eq=False)
class Strip:
    marks: Marks  # from the left
    baseline: float  # at its middle
    slope: float
    rise: float  # of its tall letters above the baseline
    left: int
    right: int

    def baseline_at(self, x: float) -> float:
        return self.baseline + self.slope * (x - (self.left + self.right) / 2)

    def letter_spacing(self) -> float:
        gaps = np.diff(self.marks[:, LEFT]) - self.marks[:-1, WIDTH]
        return max(0.0, float(np.percentile(gaps, 40))) if len(gaps) > 2 else 0.0

    def is_regular(self) -> bool:
        """Letters stand on one line."""
        left, top, width, height = self.marks[:, :4].T
        feet = np.abs(top + height - [self.baseline_at(x) for x in left + width / 2])
        return bool(np.mean(feet < 0.12 * self.rise) > 0.6)


@dataclass(slots=True)
class Cut:
    ink: Pixels
    labels: NDArray[np.int32]
    grey: Pixels  # the page as it was seen
    strips: list[Strip] = field(default_factory=list)
    specks: Marks = field(default_factory=lambda: np.zeros((0, 6), np.int32))  # accents, stops and dirt
    dirt: float = 0  # the area below which a speck is noise
    dots: list[Box] = field(default_factory=list)
    icons: list[Box] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)


def cut_up(grey: Pixels, ink: Pixels, page_pixels: float, *, fine: bool = False) -> Cut:
    """Changes `ink`: rules are rubbed out of it, and white text on a filled band becomes ink."""
    mask = mask_of(ink, page_pixels, fine=fine)
    labels, stats = components(mask)
    rules = clear_shapes(ink, mask, labels, stats, page_pixels)
    if rules is not None:
        del labels
        labels, stats = components(mask)
    marks = np.column_stack([stats, np.arange(len(stats), dtype=np.int32)])[1:]
    marks = marks[np.argsort(-marks[:, AREA])[:MOST_MARKS]]
    width, height = marks[:, WIDTH], marks[:, HEIGHT]
    smallest = SMALLEST_LETTER * page_pixels
    dash = (width >= 2 * height) & (width >= smallest) & (height < smallest)
    letter = (height >= smallest) & (height < LARGEST_LETTER * page_pixels) & (width < page_pixels / 3)
    cut = Cut(ink, labels, grey, specks=marks[height < smallest], rules=rules or [])
    usual = float(np.median(height[letter])) if letter.any() else smallest

    for group in _chains(marks[letter], marks[dash], usual, mask.shape):
        add_strips(cut, group, smallest)
    cut.strips = sorted(cut.strips, key=lambda strip: -len(strip.marks))[:MOST_STRIPS]
    cut.strips = sorted(_without_accents(cut), key=lambda strip: (strip.baseline, strip.left))
    _sort_loose_specks(cut, usual)
    return cut


def _sort_loose_specks(cut: Cut, usual: float) -> None:
    """Away from the text, many specks show what dirt is like here; the larger round ones may be bullets."""
    xs, ys = cut.specks[:, LEFT], cut.specks[:, TOP]
    loose = np.ones(len(xs), bool)
    for one in cut.strips:
        loose &= ~(
            (xs > one.left - 2)
            & (xs < one.right + one.rise)
            & (abs(ys - one.baseline + one.rise / 2) < one.rise)
        )
    specks = cut.specks[loose]
    # Dotted rules and spelling squiggles keep to a few rows; dirt is everywhere.
    patches = np.unique(specks[:, [LEFT, TOP]] * PATCHES // np.array(cut.ink.shape[::-1]), axis=0)
    if len(specks) > SPECKLED and len(patches) > PATCHES**2 / 2:
        cut.dirt = min(float(np.percentile(specks[:, AREA], 75)) + 1, (0.2 * usual) ** 2)
    width, height = specks[:, WIDTH], specks[:, HEIGHT]
    rounded = (height >= 0.22 * usual) & (width < 1.5 * height) & (height < 1.5 * width)
    cut.dots += map(box_of, specks[rounded & (specks[:, AREA] > 1.5 * cut.dirt)])


def _chains(letters: Marks, dashes: Marks, usual: float, shape: tuple[int, ...]) -> list[Marks]:
    """Letters whose middles, drawn out sideways, touch."""
    canvas = np.zeros((shape[0] // 2 + 1, shape[1] // 4 + 1), np.uint8)
    marks = np.concatenate([letters, dashes])
    if not len(letters):
        return []
    height = marks[:, HEIGHT].astype(float)
    reach = REACH * np.clip(height, 0.8 * usual, 4 * usual)
    middle = marks[:, TOP] + height / 2
    half = np.where(np.arange(len(marks)) < len(letters), 0.17 * np.minimum(height, 4 * usual), 0.1 * usual)
    edges = [
        (marks[:, LEFT] - reach) / 4,
        (middle - half) / 2,
        (marks[:, LEFT] + marks[:, WIDTH] + reach) / 4,
        (middle + half) / 2,
    ]
    for left, top, right, bottom in np.maximum(np.column_stack(edges), 0).astype(int).tolist():
        canvas[top : bottom + 1, left : right + 1] = 1
    _, chains = cv2.connectedComponents(canvas, connectivity=4)
    owner = chains[(middle / 2).astype(int), (marks[:, LEFT] + marks[:, WIDTH] // 2) // 4]
    order = np.lexsort((marks[:, LEFT], owner))
    return np.split(marks[order], np.flatnonzero(np.diff(owner[order])) + 1)


def add_strips(cut: Cut, marks: Marks, smallest: float, *, whole: bool = False) -> None:
    """If they are one `whole` line, only a mark with much room before it may be a pictogram."""
    tall = marks[marks[:, HEIGHT] >= smallest]
    if not len(tall):
        return
    usual = float(np.median(tall[:, HEIGHT]))
    kinds = kinds_of(cut.labels, marks, usual)
    if whole:
        room = np.append(np.inf, marks[1:, LEFT] - (marks[:-1, LEFT] + marks[:-1, WIDTH]))
        kinds = [kind if before > ICON_ROOM * usual else "" for kind, before in zip(kinds, room, strict=True)]
    for mark, kind in zip(marks, kinds, strict=True):
        if kind:
            {"dot": cut.dots, "icon": cut.icons, "bar": cut.rules}[kind].append(box_of(mark))
    keep = np.array([not kind for kind in kinds])
    for icon in marks[~keep]:
        keep &= ~(
            (marks[:, LEFT] >= icon[LEFT]) & (marks[:, LEFT] + marks[:, WIDTH] <= icon[LEFT] + icon[WIDTH])
        )
    for row in _rows(marks[keep], usual):
        cuts = np.searchsorted(
            row[:, LEFT], [mark[LEFT] for mark, kind in zip(marks, kinds, strict=True) if kind]
        )
        for part in np.split(row, cuts):
            letters = part[part[:, HEIGHT] >= smallest]
            if len(letters):
                cut.strips.append(_strip(part, letters))


def _rows(marks: Marks, usual: float) -> list[Marks]:
    """Parts two lines that a tall mark has chained together."""
    if len(marks) < 4:
        return [marks] if len(marks) else []
    middles = marks[:, TOP] + marks[:, HEIGHT] / 2
    ordinary = np.sort(middles[(marks[:, HEIGHT] > 0.6 * usual) & (marks[:, HEIGHT] < 1.8 * usual)])
    jumps = np.flatnonzero(np.diff(ordinary) > 0.9 * usual)
    row = np.searchsorted((ordinary[jumps] + ordinary[jumps + 1]) / 2, middles)
    return [marks[row == number] for number in range(len(jumps) + 1)]


def _strip(marks: Marks, letters: Marks) -> Strip:
    left, right = int(marks[:, LEFT].min()), int((marks[:, LEFT] + marks[:, WIDTH]).max())
    usual = float(np.median(letters[:, HEIGHT]))
    letters = letters[letters[:, HEIGHT] >= 0.6 * usual]
    xs = letters[:, LEFT] + letters[:, WIDTH] / 2 - (left + right) / 2
    feet = (letters[:, TOP] + letters[:, HEIGHT]).astype(float)
    slope = 0.0
    if len(letters) >= 10:
        half = len(letters) // 2
        slope = float(
            np.median((feet[half : 2 * half] - feet[:half]) / np.maximum(xs[half : 2 * half] - xs[:half], 1))
        )
    baseline = float(np.percentile(feet - slope * xs, 40))
    rise = float(np.percentile(baseline + slope * xs - letters[:, TOP], 97 if len(letters) < 20 else 92))
    return Strip(marks, baseline, slope, max(rise, 0.7 * usual), left, right)


def _without_accents(cut: Cut) -> list[Strip]:
    """The accents and dots of large letters are as big as small letters, but belong to their line."""
    spans = np.array([(one.left, one.right, one.baseline, one.rise) for one in cut.strips]).reshape(-1, 4)
    left, right, baseline, rise = spans.T
    kept, accents = [], [cut.specks]
    for strip in cut.strips:
        middle = strip.baseline - strip.rise / 2
        within = (left - rise / 2 <= strip.left) & (strip.right <= right + rise / 2) & (rise > 2 * strip.rise)
        if (
            len(strip.marks) <= 4
            and (within & (baseline - 1.35 * rise < middle) & (middle < baseline + 0.3 * rise)).any()
        ):
            accents.append(strip.marks)
        else:
            kept.append(strip)
    for dot in list(cut.dots):
        middle = (dot.top + dot.bottom) / 2
        if (
            (left <= dot.left)
            & (dot.left <= right + rise / 4)
            & (baseline - 1.35 * rise < middle)
            & (middle < baseline)
        ).any():
            cut.dots.remove(dot)
            label = cut.labels[int(middle), int((dot.left + dot.right) / 2)]
            accents.append(
                np.array(
                    [[dot.left, dot.top, dot.right - dot.left, dot.bottom - dot.top, 0, label]], np.int32
                )
            )
    cut.specks = np.concatenate(accents)
    return kept
