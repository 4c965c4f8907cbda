"""Has one engine spell a page's strips, and another those where it matters."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from apps.evidence.engine.extract.ocr import paddle
from apps.evidence.engine.extract.ocr.agreement import reconciled
from apps.evidence.engine.extract.ocr.crops import Crop, crop_of, marks_of, plain_crop_of
from apps.evidence.engine.extract.ocr.provider import Provider, RecognisedWord
from apps.evidence.engine.extract.ocr.spacing import Spelt, fitted
from apps.evidence.engine.extract.ocr.strips import Cut, Strip
from apps.language.detect import language_of
from apps.language.languages import CODES

Lines = dict[Strip, list[Spelt]]

PROBE_STRIPS = 5
LEGIBLE = 0.6  # the mean confidence of a line that was read the right way up
SURE = 0.8
PROSE_WORDS = 10  # a longer line is no name, title or date
NAME_WORDS = 5
NAME_SCALE = 1.25
SURE_NAME = 0.93
SECOND_MARKS = 1500  # on a page, which bounds the time


@dataclass(slots=True)
class Speller:
    provider: Provider
    deadline: float  # on the monotonic clock

    def spell(self, cut: Cut, strips: Sequence[Strip], language: str) -> Lines:
        crops = [crop_of(cut, one) for one in strips]
        lines = self.provider.read_lines(
            [crop.pixels for crop in crops], language, self.deadline - time.monotonic()
        )
        return {
            strip: fitted(_placed(tokens, crop), marks_of(cut, strip), strip.rise)
            for strip, crop, tokens in zip(strips, crops, lines, strict=True)
        }

    def probe(self, cut: Cut, language: str) -> Lines:
        """The longest lines, which are prose."""
        return self.spell(cut, sorted(cut.strips, key=lambda one: -len(one.marks))[:PROBE_STRIPS], language)

    def look_again(self, cut: Cut, lines: Lines) -> Lines:
        """With the second engine. The short lines, where names, titles and dates are, come first."""
        usual = usual_rise(lines)
        wanted = [
            one
            for one, words in lines.items()
            if _is_doubtful(words) or (one.rise > NAME_SCALE * usual and len(words) <= NAME_WORDS)
        ]
        result, budget = dict(lines), SECOND_MARKS
        for strip in sorted(wanted, key=lambda one: len(one.marks)):
            if (budget := budget - max(len(strip.marks), PROSE_WORDS)) < 0:
                break
            crop = plain_crop_of(cut, strip)
            second = _placed(paddle.read_line(crop.pixels, self.deadline), crop)
            words = reconciled(lines[strip], second, strip.rise, strip.letter_spacing())
            if [word.text for word in words] == [word.text for word in lines[strip]]:
                result[strip] = [
                    old._replace(confidence=new.confidence, rival=new.rival)
                    for old, new in zip(lines[strip], words, strict=True)
                ]
            else:
                result[strip] = fitted(words, marks_of(cut, strip), strip.rise)
        return result


def usual_rise(lines: Lines) -> float:
    return median([one.rise for one in lines] or [0])


def _placed(tokens: list[RecognisedWord], crop: Crop) -> list[Spelt]:
    return [
        Spelt(text, crop.left + left / crop.scale, crop.left + right / crop.scale, sure)
        for text, left, right, sure in tokens
    ]


def _is_doubtful(words: list[Spelt]) -> bool:
    """In prose a doubtful word is mostly a rare one. No dictionary vouches for a number or an address."""
    prose = len(words) > PROSE_WORDS
    for word in words:
        common = word.text.islower() and word.text.isalpha() and (prose or word is not words[0])
        stop = word.text.endswith(".") and word is not words[-1]  # or a comma
        figures = sum(map(str.isdigit, word.text))
        if "@" in word.text or word.text.startswith("+") or (not prose and (figures > 1 or stop)):
            return True
        if any(map(str.isalnum, word.text)) and word.confidence < (
            LEGIBLE if common else SURE if prose else SURE_NAME
        ):
            return True
    return not words


def legibility(lines: Sequence[Sequence[Spelt]]) -> float:
    """The mean confidence of the letters."""
    words = [word for line in lines for word in line if any(map(str.isalnum, word.text))]
    return fmean([word.confidence for word in words], [len(word.text) for word in words]) if words else 0.0


def model_language(text: str) -> str:
    """The language to recognise such text in: English for one that we have no model of."""
    return code if (code := language_of(text)) in CODES else "en"
