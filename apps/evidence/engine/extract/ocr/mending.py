"""Checks a first reading against the lines that a network sees: drops artwork, and reads what was lost."""

from collections.abc import Iterable

from apps.evidence.engine.extract.ocr.read_strips import LEGIBLE, SURE, Lines, Speller, legibility, usual_rise
from apps.evidence.engine.extract.ocr.spacing import Spelt
from apps.evidence.engine.extract.ocr.strips import Cut
from apps.evidence.engine.extract.ocr.text_lines import cut_again, is_covered, take_over, text_lines

FEWEST_LARGE_LETTERS = 4
MOST_LINES = 40  # cut again on a page


def mended(cut: Cut, lines: Lines, speller: Speller, language: str, page_pixels: float) -> Lines:
    """Changes `cut` to match."""
    usual = usual_rise(lines)
    sure = [
        one
        for one, words in lines.items()
        if legibility([words]) >= SURE and (one.rise < 2 * usual or len(one.marks) >= FEWEST_LARGE_LETTERS)
    ]
    seen = text_lines(cut, sure, page_pixels, speller.deadline)
    held = {line: [strip for strip in lines if line.holds(strip)] for line in seen}
    artwork = set(lines).difference(sure, *held.values())
    lines = speller.look_again(cut, {one: words for one, words in lines.items() if one not in artwork})
    poor = [
        line
        for line, strips in held.items()
        if not is_covered(line, strips, cut) or legibility([lines[one] for one in strips]) < SURE
    ][:MOST_LINES]
    if poor:
        other, found = cut_again(cut, poor, page_pixels)
        again = speller.look_again(other, speller.spell(other, other.strips, language))
        for line, strips in zip(poor, found, strict=True):
            old = [one for one in held[line] if one in lines]
            if _worth(again[one] for one in strips) > max(0, _worth(lines[one] for one in old)) + 0.5:
                take_over(cut, other, line)
                lines = {one: words for one, words in lines.items() if one not in old}
                lines |= {one: again[one] for one in strips}
    # What stands on a line may be text too blurred for the network, and counts against the page.
    cut.strips = [*lines, *(one for one in cut.strips if one in artwork and one.is_regular())]
    return lines


def _worth(lines: Iterable[list[Spelt]]) -> float:
    """About how many letters are surely read, less those that are guessed."""
    return sum(
        sum(sign.isalnum() or sign in "&@" for sign in word.text)
        * min(1, (word.confidence - LEGIBLE) / (0.9 - LEGIBLE))
        for words in lines
        for word in words
    )
