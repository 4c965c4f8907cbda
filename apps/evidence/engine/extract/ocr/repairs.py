"""Corrects the mistakes that OCR is known for, where the picture or the word's form settles them."""

import re
from collections.abc import Iterable

import numpy as np

from apps.evidence.engine.document import AGREED
from apps.evidence.engine.extract.ocr.blots import HEIGHT, LEFT, TOP, WIDTH, Marks
from apps.evidence.engine.extract.ocr.spacing import CONFIRMED, Spelt, is_number, with_middle_dots
from apps.evidence.engine.extract.ocr.strips import Strip
from apps.evidence.engine.extract.raw_page import BULLET, ICON

DOUBTFUL = 0.5
BROKEN_SHARE = 0.05  # of a page's words
JUNK = 0.75  # a stray sign read with less confidence is a bullet or an icon
# Multiples of the letters' height
RISE_GAP = 0.3  # less is no space
ICON_GAP = 0.62  # more is no mere space
SMALL_RISE = 0.72
ICON_HEIGHT = 1.18
STEM_WIDTH = 0.52  # with its serifs

_MARKER = re.compile(r"[•·*«»°©®¢■▪●○◦♦◆◇¤§.]{1,2}|[eoO0]")
_GLUED_MARKER = re.compile(r"[•·«»°©¢*][A-ZÀ-Þ][a-zß-ÿ]")
_SEPARATORS = ("|", "-", "–", "—", "/", ",", ":", BULLET)
_LONE_WORDS = re.compile(r"I[,.]|[AaIRCYyEeOoÀàé\d$€£%+]|[^\W_]{2}.?|\(?\d+\)?|C[#+]+|\d[+%$€£]|[$€£#]\d")
_SPELT_SIGN = re.compile(r"&|\+\d")
_INITIALS = re.compile(r"[A-ZÀ-Þ][A-Z.,]")
_ADDRESS = re.compile(r"[a-z0-9][\w.+-]*@[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}[,;.]?", re.IGNORECASE)
_AT_SIGN = re.compile(r"(?<=[a-z\d])[(©®€Q]{1,2}(?=[a-z]{3,}\.[a-z]{1,3}$)|[(©®]@|@[©®)]|^Q(?=[^u]\w+\.com$)")
_LETTER_FOR_AT = re.compile(r"(?!www)([a-z]+[._\d][a-z._\d]*)[GOD&]{1,2}([a-z]{3,}(?:\.[a-z]{2,3})+)")
_PHONE = re.compile(r"[+(\d][\d()OIlSB.-]{8,}\d")
_RATING = re.compile(r"(?=.*(.)\1)[ceo0O@©®●•]{4,}|eee")
_GLUED_ENDING = re.compile(r"(@[a-z0-9-]{3,}?)[,:_]?(com|org|net|edu)$")
_YEAR = re.compile(r"(?<![A-Za-z])(2[0OQo][012OIlZ][\dOIlSB]|[1Il]9[6-9][\dOIlSB])(?![A-Za-z\d])")
_DIGITS = str.maketrans("OQoIlZSB", "00011258")
_SMALL_CAPITALS = re.compile(r"[A-ZÀ-Þ][A-ZÀ-Þ]*[cosuvwxz][A-ZÀ-Þ]{3,}|[A-ZÀ-Þ]{3,}[cosuvwxz][A-ZÀ-Þ]+")
_TILDE_AS_FI = re.compile(r"^[A-Z][a-z]*[aeiu]fi[aeo]")  # the English model reads "ñ" so
_ROMAN = re.compile(r"(?:^|(?<=^[XV]))[Il|!]{2,3}(?=[,.]?$)")
_STEMS = re.compile(r"[Il|!1\]\[]{1,3}([,.]?)")
_CAPITAL_I = re.compile(
    r"(?<=[A-Z]{2})l(?=[A-Z]|s?\W*$)|(?<![A-Za-z])l(?=[A-Z]{2}|nc\b|n[dfgstv][a-z])|(?<=^[ABCFU])l(?=\W*$|/)"
    r"|^/(?=n[^\W\d]{4}|[A-Z]{2}[a-z]?$)"  # in italics
)


def is_countable(lines: Iterable[list[Spelt]]) -> bool:
    """Hairlines break in a scan, and leave words with more blots than letters."""
    words = [word for line in lines for word in line if len(word.text) > 4 and word.text.isalpha()]
    return sum(word.blots > len(word.text) for word in words) <= BROKEN_SHARE * len(words)


def repaired(words: list[Spelt], strip: Strip, specks: Marks, *, countable: bool) -> list[Spelt]:
    """`countable`: the page's letters are whole, so that its blots can be counted against a spelling."""
    stops = _stops(strip, specks)
    if len(words) > 1 and words[0].text == "|" and _numeral(words[0], strip) is words[0]:
        words = words[1:]  # a border
    words = [_with_comma(word, strip, specks) for word in with_middle_dots(words, specks, strip)]
    words = _whole_addresses(
        [word._replace(text=_AT_SIGN.sub("@", word.text)) for word in words], stops, strip.rise
    )
    words = [_counted(word, strip) if countable and is_number(word.text) else word for word in words]
    words = [_numeral(word, strip) if index else word for index, word in enumerate(words)]
    words = [_address(word, stops, countable) if "@" in word.text[1:] else _word(word) for word in words]
    if words and _GLUED_MARKER.match(words[0].text) and words[0].blots >= len(words[0].text) - 1:
        first = words[0]
        end = first.left + strip.rise / 3
        words[:1] = [
            first._replace(text=BULLET, right=end),
            first._replace(text=first.text[1:], left=end + 1),
        ]
    words = [word._replace(text=_symbol(words, index, strip)) for index, word in enumerate(words)]
    for index in range(1, len(words) - 1):
        if words[index].text == BULLET and all(_YEAR.search(words[index + step].text) for step in (-1, 1)):
            words[index] = words[index]._replace(text="-")  # a small dash blurs into a dot
    return words


def _marks_of(word: Spelt, strip: Strip) -> Marks:
    return strip.marks[(strip.marks[:, LEFT] >= word.left - 1) & (strip.marks[:, LEFT] < word.right)]


def _counted(word: Spelt, strip: Strip) -> Spelt:
    """Engines read a doubled figure once, as "1/2021" for "11/2021"."""
    seen = np.count_nonzero(_marks_of(word, strip)[:, HEIGHT] > 0.7 * strip.rise)
    lost = word.blots > len(word.text) and seen > len(re.sub(r"[-–—.,]", "", word.text))
    return (
        word._replace(confidence=min(word.confidence, DOUBTFUL))
        if lost and word.confidence < AGREED
        else word
    )


def _numeral(word: Spelt, strip: Strip) -> Spelt:
    """As many of I as there are stems that stand on the line. A bar between fields reaches below it."""
    if not (match := _STEMS.fullmatch(word.text)):
        return word
    marks = _marks_of(word, strip)
    stems = marks[marks[:, HEIGHT] > 0.8 * strip.rise]
    feet = stems[:, TOP] + stems[:, HEIGHT] - strip.baseline_at(word.left)
    upright = (stems[:, WIDTH] < STEM_WIDTH * stems[:, HEIGHT]) & (abs(feet) < 0.1 * strip.rise)
    if not (0 < len(stems) <= 3 and upright.all() and stems[:, HEIGHT].max() < 1.1 * strip.rise):
        return word
    if "1" in word.text and (stems[:, WIDTH] > 0.27 * stems[:, HEIGHT]).any():
        return word
    return word._replace(text="I" * len(stems) + match[1], confidence=max(word.confidence, CONFIRMED))


def _symbol(words: list[Spelt], index: int, strip: Strip) -> str:
    """The word's text, or BULLET or ICON if the engine spelt a picture."""
    word = words[index]
    if _RATING.fullmatch(word.text) and not word.text.isdigit():
        return ICON
    if index == 0 < len(words) - 1 and len(word.text) == 3 and word.blots == 1 and not word.text.isalnum():
        return ICON
    if len(word.text) > 2 or word.text in (*_SEPARATORS, "II") or len(words) == 1:
        return word.text
    if word.confidence >= CONFIRMED and _SPELT_SIGN.fullmatch(word.text):
        return word.text
    if _INITIALS.fullmatch(word.text) and word.blots > 1 and word.confidence > DOUBTFUL:
        return word.text
    marks = _marks_of(word, strip)
    small = not len(marks) or marks[:, HEIGHT].max() < SMALL_RISE * strip.rise
    if small and (_MARKER.fullmatch(word.text) or (index == 0 and not word.text.isalpha())):
        letter = word.text in "eo" and (index or words[1].text[:1].islower()) and word.confidence > JUNK
        return word.text if letter else BULLET
    if index and word.left - words[index - 1].right < ICON_GAP * strip.rise:
        junk = word.confidence < DOUBTFUL and word.text != "&" and not _LONE_WORDS.fullmatch(word.text)
        return ICON if junk else word.text
    if index == 0 and len(marks) and _is_no_letter(word, marks, strip):
        return ICON
    return word.text if _LONE_WORDS.fullmatch(word.text) and _opens_a_phrase(words, index, strip) else ICON


def _opens_a_phrase(words: list[Spelt], index: int, strip: Strip) -> bool:
    """One or two characters after a gap, where an icon could as well stand: "A team", "5 years"."""
    word = words[index]
    following = words[index + 1] if index + 1 < len(words) else None
    opening = following.text[:1] if following and "@" not in following.text else ""
    if index and word.text.isalpha() and word.confidence > JUNK and opening.islower():
        return True
    if index and word.text.islower() and word.confidence > CONFIRMED and opening.isalpha():
        return True
    if len(word.text) == 2:
        return word.blots == 2 or word.confidence > 0.9
    close = following is None or following.left - word.right < ICON_GAP * strip.rise
    stray_digit = word.text.isdigit() and not (opening.islower() or opening.isdigit())
    return close and word.confidence > (0.93 if stray_digit else JUNK)


def _is_no_letter(word: Spelt, marks: Marks, strip: Strip) -> bool:
    """Taller than every letter after it, or too wide for the letter that was read."""
    others = strip.marks[strip.marks[:, LEFT] > word.right, HEIGHT]
    tall = len(others) > 4 and marks[:, HEIGHT].max() > ICON_HEIGHT * others.max()
    return bool(tall or (word.text in "Il1" and word.right - word.left > SMALL_RISE * strip.rise))


def _word(word: Spelt) -> Spelt:
    if address := _LETTER_FOR_AT.fullmatch(word.text):
        return word._replace(text="@".join(address.groups()), confidence=min(word.confidence, DOUBTFUL))
    if _PHONE.fullmatch(word.text) and sum(map(str.isalpha, word.text)) == 1:
        return word._replace(text=word.text.translate(_DIGITS), confidence=min(word.confidence, DOUBTFUL))
    text = _YEAR.sub(lambda year: year[0].translate(_DIGITS), word.text)
    if text != "||" and _ROMAN.search(text):
        text = _ROMAN.sub(lambda numeral: "I" * len(numeral[0]), text)
    if len(text) > 3 and _SMALL_CAPITALS.fullmatch(text):
        text = text.upper()
    if _TILDE_AS_FI.search(text) and word.confidence < AGREED:
        word = word._replace(confidence=min(word.confidence, DOUBTFUL))
    return word._replace(text="-" if text == "~" else _CAPITAL_I.sub("I", text))


def _stops(strip: Strip, specks: Marks) -> list[float]:
    """Where full stops sit on the baseline."""
    marks = np.concatenate([specks, strip.marks])
    small = marks[np.maximum(marks[:, WIDTH], marks[:, HEIGHT]) < 0.33 * strip.rise]
    feet = [(left + width / 2, top + height) for left, top, width, height in small[:, :4].tolist()]
    return [x for x, y in feet if abs(y - strip.baseline_at(x)) < 0.14 * strip.rise and _is_clear(x, strip)]


def _is_clear(x: float, strip: Strip) -> bool:
    """Of the letters, as a serif that broke off is not."""
    letters = strip.marks[strip.marks[:, HEIGHT] > 0.5 * strip.rise]
    return not ((letters[:, LEFT] + 1 < x) & (x < letters[:, LEFT] + letters[:, WIDTH] - 1)).any()


def _with_comma(word: Spelt, strip: Strip, specks: Marks) -> Spelt:
    """A comma that was read as a stop shows by its tail."""
    if word.text.endswith("."):
        for left, top, width, height in np.concatenate([specks, strip.marks])[:, :4].tolist():
            tail = top + height - strip.baseline_at(left)
            if (
                left + width == word.right
                and tail > 0.11 * strip.rise
                and 1.3 * width < height < strip.rise / 2
            ):
                return word._replace(text=word.text[:-1] + ",")
    return word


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


def _address(word: Spelt, stops: list[float], countable: bool) -> Spelt:
    """An address is in doubt unless it is well formed and has as many letters and dots as the picture."""
    text = _GLUED_ENDING.sub(r"\1.\2", re.sub(r"(?<=\w),(?=\w)", ".", word.text)).lstrip("@©®")
    text = re.sub(r"\|(?=\.)|(?<=[a-z.])\|(?=[a-z]*@)", "l", text)
    seen = sum(word.left <= stop <= word.right for stop in stops)
    whole = word.blots <= len(text) and seen <= text.count(".") + text.count(":")
    sound = _ADDRESS.search(text) and (whole or word.confidence >= (AGREED if countable else CONFIRMED))
    return word._replace(text=text, confidence=word.confidence if sound else min(word.confidence, DOUBTFUL))
