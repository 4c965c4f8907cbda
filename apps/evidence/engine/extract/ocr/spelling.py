"""Has the engine spell a page's strips: finds the way up and the language, then looks twice where it matters."""

import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from apps.evidence.engine import languages
from apps.evidence.engine.extract.ocr.crops import crop_of
from apps.evidence.engine.extract.ocr.provider import Provider, Token
from apps.evidence.engine.extract.ocr.strips import Cut, Strip

PROBE_STRIPS = 6
LEGIBLE = 0.6  # the mean confidence of a line that was read the right way up
SURE = 0.8
SECOND_LOOKS = 24
SECOND_LOOK_SHARE = 0.3  # of the page's text
SECOND_STRETCH = 1.2
CONFIRMED = 0.85  # a word that two looks spell alike
DISPUTED = 0.55
ACCENTED = "es"  # its model knows the accents that English lacks


class Spelt(NamedTuple):
    text: str
    left: float  # on the page
    right: float
    confidence: float
    rival: str = ""


@dataclass(slots=True)
class Speller:
    provider: Provider
    deadline: float  # on the monotonic clock

    def spell(
        self, cut: Cut, strips: Sequence[Strip], language: str, *, again: bool = False
    ) -> dict[Strip, list[Spelt]]:
        crops = [crop_of(cut, one, stretch=SECOND_STRETCH if again else 1, soften=again) for one in strips]
        lines = self.provider.read_lines(
            [crop.pixels for crop in crops], language, self.deadline - time.monotonic()
        )
        return {
            strip: [
                Spelt(
                    token.text,
                    crop.left + token.left / crop.scale,
                    crop.left + token.right / crop.scale,
                    token.confidence,
                )
                for token in tokens
            ]
            for strip, crop, tokens in zip(strips, crops, lines, strict=True)
        }

    def probe(self, cut: Cut, language: str) -> dict[Strip, list[Spelt]]:
        """The longest lines, which are prose."""
        return self.spell(cut, sorted(cut.strips, key=lambda one: -len(one.marks))[:PROBE_STRIPS], language)

    def finish(self, cut: Cut, known: dict[Strip, list[Spelt]], language: str) -> dict[Strip, list[Spelt]]:
        lines = known | self.spell(cut, [one for one in cut.strips if one not in known], language)
        if legibility(list(lines.values())) < LEGIBLE / 2:
            return lines
        doubtful = _doubtful(lines)
        second = self.spell(cut, doubtful, language, again=True)
        return lines | {strip: _reconciled(lines[strip], second[strip]) for strip in doubtful}


def legibility(lines: Sequence[Sequence[Spelt | Token]]) -> float:
    """The mean confidence of the letters."""
    words = [word for line in lines for word in line if any(map(str.isalnum, word.text))]
    return fmean([word.confidence for word in words], [len(word.text) for word in words]) if words else 0.0


def language_of(text: str) -> str:
    """By its small words; English if in doubt."""
    counts = Counter(re.findall(r"[^\W\d_]+", text.lower()))
    votes = {one.code: sum(counts[word] for word in one.words["common"]) for one in languages.load_all()}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] >= 2 else "en"


def _doubtful(lines: dict[Strip, list[Spelt]]) -> list[Strip]:
    """Addresses first, then the short lines, where names, titles and dates are."""

    def urgency(strip: Strip) -> tuple[bool, int]:
        return not any("@" in word.text for word in lines[strip]), len(strip.marks)

    wanted = [
        strip
        for strip, words in lines.items()
        if any(
            "@" in word.text or (word.confidence < SURE and sum(map(str.isalnum, word.text)) > 1)
            for word in words
        )
    ]
    wanted = sorted(wanted, key=urgency)[:SECOND_LOOKS]
    budget = max(200, SECOND_LOOK_SHARE * sum(len(strip.marks) for strip in lines))
    return wanted[: int(np.searchsorted(np.cumsum([len(strip.marks) for strip in wanted]), budget)) + 1]


def _reconciled(first: list[Spelt], second: list[Spelt]) -> list[Spelt]:
    """Word by word, the surer reading."""
    result: list[Spelt] = []
    for one, other in _matched(first, second):
        texts = [" ".join(word.text for word in side) for side in (one, other)]
        if texts[0] == texts[1]:
            sure = max(word.confidence for word in one + other)
            result += [
                word._replace(confidence=max(sure, CONFIRMED) if sure > DISPUTED else sure) for word in one
            ]
            continue
        sureness = [min((word.confidence for word in side), default=DISPUTED) for side in (one, other)]
        winner = int(sureness[1] > sureness[0])
        close = abs(sureness[0] - sureness[1]) < 1 - SURE and _letters(texts[0]) != _letters(texts[1])
        rival = texts[1 - winner] if close else ""
        result += [word._replace(rival=rival) for word in (one, other)[winner]]
    return result


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).lower()


def _matched(first: list[Spelt], second: list[Spelt]) -> list[tuple[list[Spelt], list[Spelt]]]:
    """The two readings, cut wherever both have a space."""
    groups: list[tuple[list[Spelt], list[Spelt]]] = []
    end = float("-inf")
    for word, side in sorted(
        [(word, 0) for word in first] + [(word, 1) for word in second], key=lambda pair: pair[0].left
    ):
        if word.left + 0.15 * (word.right - word.left) > end:
            groups.append(([], []))
        groups[-1][side].append(word)
        end = max(end, word.right)
    return groups
