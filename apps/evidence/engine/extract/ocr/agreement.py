"""One line from two engines' readings. The second spells better, and the first is better at spaces."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from apps.evidence.engine.document import AGREED
from apps.evidence.engine.extract.ocr.paddle import ALIKE
from apps.evidence.engine.extract.ocr.spacing import CONFIRMED, Spelt
from apps.evidence.engine.extract.raw_page import ICON
from apps.language.folding import fold

DISPUTED = 0.55
SURE_FIRST = 0.88
SURE_SECOND = 0.9
LIKELY_SECOND = 0.6
LIKELY = 0.8
CERTAIN = 0.98
WHOLE_WORD = 0.95
GUESSED = 0.2
DOUBTED = 0.75  # a critical value with such a word is asked about
# Of the letters' height, beyond the gap between two
SPACE = 0.17
SPACE_BY_ADDRESS = 0.33  # a dot that was lost leaves less


def reconciled(first: list[Spelt], second: list[Spelt], rise: float, spacing: float) -> list[Spelt]:
    """`rise` is the height of the letters, and `spacing` the usual gap between two."""
    second = _spaced_like(second, first, rise, spacing)
    return [word for one, other in _matched(first, second) for word in _settled(one, other)]


def _settled(first: list[Spelt], second: list[Spelt]) -> list[Spelt]:
    """Where both are sure and differ, the loser stays as a rival, and the candidate is asked."""
    ours, theirs = _joined(first), _joined(second)
    of_first, of_second = (min((word.confidence for word in side), default=0.0) for side in (first, second))
    if not theirs:  # it passes over icons, and now and then over a lone letter
        drawn = of_first < LIKELY_SECOND and len(ours) <= 2 and _letters(ours)
        return [word._replace(text=ICON) for word in first] if drawn else first
    if not _letters(theirs) and ours != theirs:
        return second if of_second > (LIKELY if _letters(ours) else min(of_first, LIKELY_SECOND)) else first
    if _letters(ours) == _letters(theirs) or ours.replace("l", "I") == theirs:
        kept = of_second <= min(of_first, LIKELY_SECOND) or _is_better_formed(first, second, of_first)
        return _with(first if kept else second, AGREED)
    if fold(_letters(ours)) == fold(_letters(theirs)):  # each lacks some accents, and seldom invents one
        if ours.isascii() or of_second > (CERTAIN if theirs.isascii() else LIKELY):
            return _with(second, CONFIRMED if of_second > LIKELY_SECOND else DOUBTED)
        return _with(first, CONFIRMED if of_first >= min(of_second, CONFIRMED) else DOUBTED)
    if of_second < min(of_first, LIKELY_SECOND):
        return _with(first, min(of_first, LIKELY))
    if of_first >= SURE_FIRST and of_second < SURE_SECOND:
        return _with(first, of_first, theirs if of_second > LIKELY else "")
    confidence = AGREED if of_second > CERTAIN and of_first < LIKELY else min(of_second, DOUBTED)
    return _with(second, confidence, ours if of_first >= SURE_FIRST else "")


def _is_better_formed(first: list[Spelt], second: list[Spelt], sureness: float) -> bool:
    """The second engine may break a word, or take capitals for small letters."""
    ours, theirs = _joined(first), _joined(second)
    if len(first) == 1 < len(second) and ours.isalpha() and sureness > WHOLE_WORD:
        return True
    more_capitals = sum(map(str.isupper, ours)) > sum(map(str.isupper, theirs))
    return more_capitals and ours.lower() == theirs.lower() and sureness >= SURE_FIRST


def _with(words: list[Spelt], confidence: float, rival: str = "") -> list[Spelt]:
    return [word._replace(confidence=confidence, rival=rival) for word in words]


def _joined(words: list[Spelt]) -> str:
    return "".join(word.text for word in words)


def _letters(text: str) -> str:
    """With the dots of an address."""
    return re.sub(r"[^\w@.-]" if "@" in text[1:] else r"[\W_]", "", text).strip(".-").lower()


def _ends(words: list[Spelt]) -> list[int]:
    return list(accumulate(len(word.text) for word in words))


def _shared_places(first: list[Spelt], second: list[Spelt]) -> dict[int, list[int]]:
    """For each place between the first reading's letters, the second's places beside the same letter."""
    ours, theirs = (_joined(side).translate(ALIKE) for side in (first, second))
    places: dict[int, list[int]] = {}
    for block in Levenshtein.opcodes(list(map(fold, ours)), list(map(fold, theirs))):
        if block.tag == "equal":
            for step in range(block.src_end - block.src_start + 1):
                places.setdefault(block.src_start + step, []).append(block.dest_start + step)
    return places


def _matched(first: list[Spelt], second: list[Spelt]) -> Iterator[tuple[list[Spelt], list[Spelt]]]:
    """The two readings, cut wherever both have a space."""
    places = _shared_places(first, second)
    theirs = {end: count for count, end in enumerate([0, *_ends(second)])}
    cuts = [
        (count, theirs[place])
        for count, end in enumerate([0, *_ends(first)])
        for place in places.get(end, ())
        if place in theirs
    ]
    for (start, begin), (end, stop) in pairwise(dict.fromkeys([(0, 0), *cuts, (len(first), len(second))])):
        yield first[start:end], second[begin:stop]


def _spaced_like(words: list[Spelt], model: list[Spelt], rise: float, spacing: float) -> list[Spelt]:
    """With the model's spaces too, where the ink has a gap or both of the words are sure."""
    places = _shared_places(model, words)
    gaps = {
        places[end][-1]: _gap(one, other, rise, spacing)
        for end, (one, other) in zip(_ends(model), pairwise(model), strict=False)
        if end in places
    }
    result = []
    for word, end in zip(words, _ends(words), strict=True):
        length = len(word.text)
        own = {} if any(word.text == other.text for other in model) else gaps
        cuts = [at for at in range(1, length) if _parts(word.text, at, own.get(end - length + at))]
        width = (word.right - word.left) / length
        result += [
            word._replace(
                text=word.text[start:stop], left=word.left + start * width, right=word.left + stop * width
            )
            for start, stop in pairwise([0, *cuts, length])
        ]
    return result


def _gap(one: Spelt, other: Spelt, rise: float, spacing: float) -> float:
    sureness = min(one.confidence, other.confidence)
    broken = one.text[-1].isalpha() and _letters(other.text).isalpha() and other.text.islower()
    if sureness < (LIKELY_SECOND if broken else GUESSED) and "@" not in one.text + other.text:
        return 0
    return max((other.left - one.right - spacing) / rise, SPACE * (sureness >= SURE_FIRST))


def _parts(text: str, at: int, gap: float | None) -> bool:
    """`gap` is that of the other engine's space at this place, if it has one."""
    if not {text[at - 1], text[at]}.isdisjoint("|·•"):
        return True
    if gap is None or text[at] in ",.@" or text[at - 1] in "'‘’":
        return False
    if "@" in text:
        return gap >= SPACE_BY_ADDRESS and text[at - 1] not in ".@"
    return gap >= SPACE or (text[at - 1].islower() and text[at].isupper())
