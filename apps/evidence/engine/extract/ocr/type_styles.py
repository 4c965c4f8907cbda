"""Size, weight and slant of recognised words, measured from their ink. Headings and titles depend on them."""

import re
import unicodedata
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from apps.evidence.engine.extract.ocr.blots import HEIGHT, LEFT, TOP, WIDTH
from apps.evidence.engine.extract.ocr.spacing import Spelt
from apps.evidence.engine.extract.ocr.strips import Cut, Strip

TALL_EM = 0.72
SHORT_EM = 0.52
SAME_SIZE = 1.07
OTHER_SIZE = 1.22  # within one strip
BOLD_STROKE = 1.18  # times the body text's
BEARING = 0.05  # of the letters' height: the white that a font keeps beside a word
LETTER_SPACED = 0.3  # of the same
SLANT = 0.1
MEASURABLE_LETTERS = 3

_SHORT = re.compile(r"[acegmnopqrsuvwxyz]")
_OVERSIZED = re.compile(r"[()/|\[\]]")
_NAME = re.compile(r"[^\W\d]+(?:['’-][^\W\d]+)*")
_TALL = re.compile(r"[A-Zbdfhkl\dÀ-Þß]")


@dataclass(slots=True)
class Measured:
    spelt: Spelt
    left: float
    right: float
    baseline: float
    size: float  # pixels to the em
    stroke: float  # pixels
    slant: float
    bold: bool = False
    italic: bool = False


def measure(cut: Cut, lines: dict[Strip, list[Spelt]]) -> list[Measured]:
    rows = [[_measured(cut, strip, word) for word in words] for strip, words in lines.items() if words]
    for row in rows:
        _share_size(row)
    _size_by_short_letters(rows, [_x_height(strip, words) for strip, words in lines.items() if words])
    words = [word for row in rows for word in row]
    _round_sizes(words)
    prose = [word for word in words if _measurable(word)]
    if prose:
        size = median(word.size for word in prose)
        stroke = float(
            np.percentile([word.stroke for word in prose if word.size == size] or [prose[0].stroke], 35)
        )
        for row in rows:
            # Blur thickens every stroke alike, so a larger size is allowed less than its share.
            weights = [word.stroke / (stroke * (word.size / size) ** 0.8) / BOLD_STROKE for word in row]
            for word, bold, italic in zip(
                row, _runs(row, weights), _runs(row, [one.slant / SLANT for one in row]), strict=True
            ):
                word.bold, word.italic = bold, italic
    return words


def _measurable(word: Measured) -> bool:
    return sum(map(str.isalnum, word.spelt.text)) >= MEASURABLE_LETTERS


def _measured(cut: Cut, strip: Strip, word: Spelt) -> Measured:
    middles = strip.marks[:, LEFT] + strip.marks[:, WIDTH] / 2
    marks = strip.marks[(middles >= word.left) & (middles <= word.right)]
    baseline = strip.baseline_at((word.left + word.right) / 2)
    if not len(marks):
        return Measured(word, word.left, word.right, baseline, 0, 0, 0)
    left, right = int(marks[:, LEFT].min()), int((marks[:, LEFT] + marks[:, WIDTH]).max())
    rises = np.sort(baseline - marks[:, TOP])
    tall = len(_TALL.findall(word.text))
    # In small capitals, only the initial shows the size.
    tallest = rises[-1] if word.text.isupper() and _NAME.fullmatch(word.text) else np.median(rises[-tall:])
    size = float(tallest) / TALL_EM if tall > 2 * len(_OVERSIZED.findall(word.text)) else 0
    top, bottom = int(marks[:, TOP].min()), int((marks[:, TOP] + marks[:, HEIGHT]).max())
    ink = cut.ink[max(0, top - 2) : bottom + 2, max(0, left - 2) : right + 2].astype(np.float32)
    across, down = cv2.Sobel(ink, -1, 1, 0, scale=1 / 8), cv2.Sobel(ink, -1, 0, 1, scale=1 / 8)
    # Area over half the outline is a stroke's width, however pale the ink.
    stroke = 2 * float(ink.sum()) / max(float(np.hypot(across, down).sum()), 1)
    stems = np.abs(across) > 1.6 * np.abs(down)
    slant = float((across * down)[stems].sum()) / max(float((across * across)[stems].sum()), 1)
    bearing = BEARING * strip.rise
    # Letter-spacing follows the last letter too. Left out, it would part a heading's words like a tab.
    spacing = float(np.median(np.diff(marks[:, LEFT]) - marks[:-1, WIDTH])) if len(marks) > 3 else 0
    return Measured(
        word,
        word.left - bearing,
        word.right + bearing + (spacing if spacing > LETTER_SPACED * strip.rise else 0),
        baseline,
        max(size, 0) or -strip.rise / TALL_EM,
        stroke,
        slant,
    )


def _share_size(row: list[Measured]) -> None:
    """Words without a tall letter, marked by a size below zero, take their line's."""
    known = [word.size for word in row if word.size > 0]
    usual = median(known) if known else max(max(-word.size for word in row), 1)
    if (
        known
        and all(word.spelt.text.isupper() for word in row if word.spelt.text)
        and max(known) < 1.6 * min(known)
    ):
        usual = max(known)
        for word in row:
            word.size = usual
    if not known and all(re.fullmatch("[acegimnopqrsuvwxyz.,]*", _unaccented(word)) for word in row):
        usual *= TALL_EM / SHORT_EM
    for word in row:
        if word.size <= 0 or not _measurable(word) or 1 / OTHER_SIZE < word.size / usual < OTHER_SIZE:
            word.size = usual


def _unaccented(word: Measured) -> str:
    return unicodedata.normalize("NFD", word.spelt.text).encode("ascii", "ignore").decode()


def _x_height(strip: Strip, words: list[Spelt]) -> float:
    """Zero if the line has too few short letters to tell."""
    marks = strip.marks
    rises = strip.baseline + strip.slope * (marks[:, LEFT] - (strip.left + strip.right) / 2) - marks[:, TOP]
    short = np.sort(rises[rises > 0.45 * strip.rise])[: sum(len(_SHORT.findall(word.text)) for word in words)]
    if len(short) < MEASURABLE_LETTERS or len(marks) < 0.7 * sum(len(word.text) for word in words):
        return 0
    return float(short[len(short) // 4 : len(short) - len(short) // 4].mean())


def _size_by_short_letters(rows: list[list[Measured]], heights: list[float]) -> None:
    """Capitals, figures and ascenders differ in height; a line's short letters are many and alike."""
    known = [
        (row, median(word.size for word in row), height)
        for row, height in zip(rows, heights, strict=True)
        if height
    ]
    ratio = median(size / height for _, size, height in known) if known else 0
    for row, size, height in known:
        for word in row:
            if word.size == size and 1 / OTHER_SIZE < height * ratio / size < OTHER_SIZE:
                word.size = height * ratio


def _round_sizes(words: list[Measured]) -> None:
    """A page uses few sizes: each gathers the measurements near it, the commonest first."""
    left = words
    while left:
        sizes = np.array([word.size for word in left])
        distinct = np.unique(sizes)
        near = np.abs(np.log(distinct[:, None] / sizes[None, :])) <= np.log(SAME_SIZE) * 0.75
        size = float(np.median(sizes[near[near.sum(axis=1).argmax()]]))
        taken = np.abs(np.log(sizes / size)) <= np.log(SAME_SIZE)
        for word, take in zip(left, taken, strict=True):
            word.size = size if take else word.size
        left = [word for word, take in zip(left, taken, strict=True) if not take]


def _runs(row: list[Measured], scores: list[float]) -> list[bool]:
    """Whether each word scores above 1, given that a style seldom changes within a line."""
    change = 0.5
    best: dict[bool, tuple[float, list[bool]]] = {False: (0, []), True: (0, [])}
    for word, score in zip(row, scores, strict=True):
        evidence = min(sum(map(str.isalnum, word.spelt.text)), 8) * max(-0.3, min(score - 1, 0.3))
        best = {
            state: max(
                (total + (evidence if state else 0) - change * (state != before), [*path, state])
                for before, (total, path) in best.items()
            )
            for state in (False, True)
        }
    return max(best.values(), key=lambda option: (option[0], not any(option[1])))[1]
