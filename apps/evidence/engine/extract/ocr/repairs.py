"""Corrects the mistakes that OCR is known for, where the picture or the word's form settles them."""

import re

from apps.evidence.engine.extract.ocr.spelling import Spelt
from apps.evidence.engine.extract.ocr.strips import HEIGHT, LEFT, TOP, WIDTH, Marks, Strip
from apps.evidence.engine.extract.sheet import BULLET, ICON

DOUBTFUL = 0.5
JUNK = 0.75  # a stray sign read with less confidence is a bullet or an icon
RISE_GAP = 0.3  # of the letters' height: less is no space

_MARKER = re.compile(r"[•·*«»°©®¢+=>■▪●○◦♦◆◇¤§e.o]{1,2}|[O0]")
_LONE_WORDS = re.compile(r"[AaIRCYyEeOoÀàé&/|(\-–—\d$€£%#+:]|[^\W_]{2}.?|\(?\d+\)?|C[#+]+")
_ADDRESS = re.compile(r"[a-z0-9][\w.+-]*@[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}[,;.]?", re.IGNORECASE)
_AT_SIGN = re.compile(r"(?<=\w)[(©®€Q]{1,2}(?=[a-z]{3,}\.(com|org|net|edu|de|es|fr|pt|br)\b)|[(©®]@|@[©®)]")
_GLUED_ENDING = re.compile(r"(@[a-z0-9-]{3,}?)[,:_]?(com|org|net|edu)$")
_YEAR = re.compile(r"(?<![A-Za-z])(2[0OQo][012OIlZ][\dOIlSB]|[1Il]9[6-9][\dOIlSB])(?![A-Za-z\d])")
_DIGITS = str.maketrans("OQoIlZSB", "00011258")
_ROMAN = re.compile(r"[Il|!]{2,3}(?=[,.]?$)")
_CAPITAL_I = re.compile(
    r"(?<=[A-Z]{2})l(?=[A-Z]|s?\W*$)|(?<![A-Za-z])l(?=[A-Z]{2}|nc\b|n[dfgstv][a-z])|(?<=^[ABCU])l(?=\W*$|/)"
)


def repaired(words: list[Spelt], strip: Strip, specks: Marks) -> list[Spelt]:
    stops = _stops(strip, specks)
    words = _whole_addresses(
        [word._replace(text=_AT_SIGN.sub("@", word.text)) for word in words], stops, strip.rise
    )
    words = [_address(word, stops) if "@" in word.text[1:] else _word(word) for word in words]
    if not words:
        return words
    first = words[0]
    if (
        len(words) > 1
        and _MARKER.fullmatch(first.text)
        and _is_small(first, strip)
        and not words[1].text[0].islower()
    ):
        words[0] = first._replace(text=BULLET)
    return [
        word._replace(text=ICON) if _is_junk(word, index == 0) else word for index, word in enumerate(words)
    ]


def _word(word: Spelt) -> Spelt:
    text = _YEAR.sub(lambda year: year[0].translate(_DIGITS), word.text)
    if text != "||" and _ROMAN.match(text):
        text = _ROMAN.sub(lambda numeral: "I" * len(numeral[0]), text)
    return word._replace(text=_CAPITAL_I.sub("I", text))


def _stops(strip: Strip, specks: Marks) -> list[float]:
    """Where full stops sit on the baseline."""
    stops = []
    for mark in (*specks, *strip.marks):
        x = float(mark[LEFT] + mark[WIDTH] / 2)
        low = abs(mark[TOP] + mark[HEIGHT] - strip.baseline_at(x)) < 0.14 * strip.rise
        if low and max(mark[WIDTH], mark[HEIGHT]) < 0.33 * strip.rise:
            stops.append(x)
    return stops


def _whole_addresses(words: list[Spelt], stops: list[float], rise: float) -> list[Spelt]:
    """Joins an e-mail address that was read with a space, often in place of a dot."""
    words = list(words)
    index = 0
    while index < len(words) - 1:
        one, other = words[index : index + 2]
        dotted = any(one.right - rise / 4 <= stop <= other.left + rise / 4 for stop in stops)
        unfinished = (
            "@" in one.text[1:] and not _ADDRESS.fullmatch(one.text) and re.match(r"[a-z.]", other.text)
        )
        begun = (
            "@" in other.text
            and re.fullmatch(r"[a-z0-9][\w.-]*", one.text)
            and (dotted or other.text[0] == "@" or other.left - one.right < RISE_GAP * rise)
        )
        if (unfinished or begun) and other.left - one.right < rise:
            glue = "." if dotted and not one.text.endswith(".") and not other.text.startswith(".") else ""
            words[index : index + 2] = [
                Spelt(
                    one.text + glue + other.text, one.left, other.right, min(one.confidence, other.confidence)
                )
            ]
            index = max(0, index - 1)
        else:
            index += 1
    return words


def _address(word: Spelt, stops: list[float]) -> Spelt:
    """An address is in doubt unless it is well formed and has as many dots as the picture."""
    text = _GLUED_ENDING.sub(r"\1.\2", re.sub(r"(?<=\w),(?=\w)", ".", word.text))
    seen = sum(word.left <= stop <= word.right for stop in stops)
    sound = _ADDRESS.search(text) and seen <= text.count(".") + text.count(":")
    return word._replace(text=text, confidence=word.confidence if sound else min(word.confidence, DOUBTFUL))


def _is_small(word: Spelt, strip: Strip) -> bool:
    return word.text not in "O0" or strip.marks[0, HEIGHT] < 0.75 * strip.rise


def _is_junk(word: Spelt, first: bool) -> bool:
    if word.text == BULLET or len(word.text) > 2:
        return False
    if word.text in ("@", "©", "®", "¥", "™", "\\", "_", "“", "‘", "”", "'", "~"):
        return first or word.text != "@"
    return word.confidence < (
        JUNK if not _LONE_WORDS.fullmatch(word.text) else DOUBTFUL * first * (not word.text.isdigit())
    )
