"""Finds the edges of spelt words in the ink. An engine's own word boxes are often a letter or more off."""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from apps.evidence.engine.extract.ocr.blots import LEFT, WIDTH, Marks
from apps.evidence.engine.extract.ocr.strips import Strip

DRIFT_COST = 0.22  # a gap this much narrower for each pixel nearer to where the engine put the space
MISCOUNT_COST = 0.12  # and this much of the letters' height for each blot too many or too few
MOST_BLOTS = 400  # in a line of text
CONFIRMED = 0.9  # the confidence of a word that is hardly ever wrong
SPACE_RISE = 0.28  # of the letters' height

_DOT_SPELLINGS = "-–—·•*+«».:°"
_FIGURES = re.compile(r"\+?\d{5,}")


class Spelt(NamedTuple):
    text: str
    left: float  # pixels of the page
    right: float
    confidence: float
    rival: str = ""  # what a second look read instead
    blots: int = 0  # separate upright pieces of ink


def is_number(text: str) -> bool:
    return sum(map(str.isdigit, text)) > 2 and "@" not in text


def fitted(words: list[Spelt], marks: Marks, rise: float) -> list[Spelt]:
    """Each space goes to a wide gap near where the engine saw it, and each word gets a blot to a letter."""
    blots = _blots(marks)
    if not 0 < len(words) <= len(blots) <= MOST_BLOTS:
        return words
    lefts, rights = np.array(blots).T
    middles, widths = (lefts[1:] + rights[:-1]) / 2, lefts[1:] - rights[:-1]
    places = np.arange(len(blots) + 1)
    spans = places[None, :] - places[:, None]  # from one place to another
    best = np.where(places == 0, 0, -np.inf)
    origins = []
    for word, after in zip(words, [*words[1:], None], strict=True):
        miscount = np.where(spans > 0, MISCOUNT_COST * rise * np.abs(spans - len(word.text)), np.inf)
        totals = best[:, None] - miscount
        origins.append(totals.argmax(axis=0))
        if after:
            drift = np.abs(lefts[1:] - after.left) + np.maximum(0, word.left - middles)
            merit = np.minimum(widths, rise) - DRIFT_COST * drift
            best = totals.max(axis=0) + np.pad(merit, 1, constant_values=-np.inf)
    cuts = [len(blots)]
    for origin in reversed(origins):
        cuts.insert(0, int(origin[cuts[0]]))
    result = []
    for word, (start, end) in zip(words, pairwise(cuts), strict=True):
        result += _in_groups(word, blots[start:end], rise)
    return result


def with_middle_dots(words: list[Spelt], specks: Marks, strip: Strip) -> list[Spelt]:
    """Engines skip the dot between two fields, or spell it as a dash or as part of a word."""
    rise, starts = strip.rise, strip.marks[:, LEFT]
    ends = starts + strip.marks[:, WIDTH]
    for left, top, width, height in specks[:, :4].tolist():
        x, thinnest = left + width / 2, min(width, height)
        raised = 0.25 < (strip.baseline_at(x) - top - height / 2) / rise < 0.65
        if not (raised and thinnest > 0.09 * rise and max(width, height) < 1.5 * thinnest):
            continue
        end, start = float(ends[starts < x].max(initial=0)), float(starts[starts >= x].min(initial=10**6))
        before = [word for word in words if word.left < end]
        after = [word for word in words if word.right > start]
        alone = min(left - end, start - left - width) > 0.22 * rise and start - end < 3 * rise
        if not (alone and before and after and before[-1] is not after[0]):
            continue
        last, first = before.pop(), after.pop(0)
        if last.right > left:
            last = last._replace(text=last.text.rstrip(_DOT_SPELLINGS) or last.text, right=end)
        if first.left < x:
            first = first._replace(text=first.text.lstrip(_DOT_SPELLINGS) or first.text, left=start)
        words = [*before, last, Spelt("·", left, left + width, CONFIRMED, blots=1), first, *after]
    return words


def _blots(marks: Marks) -> list[tuple[int, int]]:
    blots: list[tuple[int, int]] = []
    for left, width in sorted(marks[:, [LEFT, WIDTH]].tolist()):
        if blots and left + width / 2 < blots[-1][1]:
            blots[-1] = blots[-1][0], max(blots[-1][1], left + width)
        else:
            blots.append((left, left + width))
    return blots


def _in_groups(word: Spelt, blots: list[tuple[int, int]], rise: float) -> list[Spelt]:
    """Engines drop the spaces in phone numbers."""
    cuts = []
    if _FIGURES.fullmatch(word.text) and len(blots) == len(word.text):
        # Figures are equally wide, so their middles tell more than the gaps beside a narrow 1.
        steps = np.diff(np.mean(blots, axis=1))
        cuts = (np.flatnonzero(steps > np.median(steps) + 0.7 * SPACE_RISE * rise) + 1).tolist()
    return [
        Spelt(
            word.text[start : end if cuts else None],
            blots[start][0],
            blots[end - 1][1],
            word.confidence,
            word.rival,
            blots=end - start,
        )
        for start, end in pairwise([0, *cuts, len(blots)])
    ]
