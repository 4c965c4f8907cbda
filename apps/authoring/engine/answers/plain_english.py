"""Wording that our grammar has no shape for, but that shows no sign of haste, and so is kept as typed."""

import re
from itertools import pairwise

from apps.authoring.engine.answers.phrases import (
    DEPENDENT,
    LONGEST_PHRASE_WORDS,
    PEOPLE,
    RELATIVE,
    UNPRINTABLE,
    noun,
)
from apps.authoring.engine.answers.word_classes import MASS, Word, shape_of, words_of
from apps.authoring.engine.words import answer_words
from apps.language import spelling
from apps.language.frequency import is_countable
from apps.language.function_words import AUXILIARIES

PLAIN_WORDS, TWO_OBJECTS = answer_words("plain_words"), answer_words("two_objects")
PLURAL_MODIFIERS, INTRODUCING = answer_words("plural_modifiers"), answer_words("introducing")
PHRASAL = answer_words("phrasal")
PARTICLES = frozenset(["up", "out", "down", "off", "in", "back", "together", "away"])
HAS_ARTICLE = re.compile(r"\b(?:the|an?) (?!(?:hour|shift|night|day|week|month|year)\b)")
MANNER_ADVERB = re.compile(r"(?!most|main|usual|real|actual|basical|probab|general|on)[a-z]{3,}ly")
BARE_NOUN = re.compile(r"(?:^|(?<=p))[avnm]*n(?=[pctx]|$)")


def _is_plain(word: Word) -> bool:
    is_adverb = MANNER_ADVERB.fullmatch(word.text) and spelling.is_word(word.text)
    return word.kind != "x" or word.text in PLAIN_WORDS or bool(is_adverb)


def _runs_on(words: list[Word], verb: str) -> bool:
    """A comma or an apostrophe is missing: "rails ramps and hoists", "the surgeons cards"."""
    for one, other in pairwise(words):
        if DEPENDENT.fullmatch(other.text) or RELATIVE.fullmatch(other.text):
            break
        is_receiver = verb in TWO_OBJECTS and noun(one.text) in PEOPLE and not one.text.endswith("ing")
        is_joined = is_receiver or one.text in PLURAL_MODIFIERS or verb == "keep"
        if other.text in AUXILIARIES - {"it", "them"} and one.text != "to":
            return True
        if not is_joined and re.fullmatch("s[nsmvd]|[nm]d|[nm]v|qq|cc|vv", one.kind + other.kind):
            return True
    return False


def _lacks_article(words: list[Word], verb: str) -> bool:
    """A lone object may be a material, as in "pulled wire", unless it is what they made."""
    bare = BARE_NOUN.finditer(shape_of(words))
    heads = (words[found.end() - 1].text for found in bare if found.end() > 1 or verb in INTRODUCING)
    return any(head not in MASS and is_countable(head) for head in heads)


def is_plain_english(text: str, verb: str) -> bool:
    """Of what follows a verb. `verb` is its base."""
    words = words_of(text)
    if not 0 < len(words) <= LONGEST_PHRASE_WORDS or UNPRINTABLE.search(f"{verb} {text}"):
        return False
    is_cut_short = shape_of(words) == "v" or (words[-1].kind in "pcd" and words[-1].text not in PARTICLES)
    is_cut_short = is_cut_short or (words[-1].text == "in" and verb not in PHRASAL)
    is_open_list = re.search(r", (?!including )(?!.*\b(?:and|or) )", text)
    if is_cut_short or is_open_list or words[-1].text in AUXILIARIES - {"it", "them"}:
        return False
    is_terse = not HAS_ARTICLE.search(text) and _lacks_article(words, verb)
    return all(map(_is_plain, words)) and not (is_terse or _runs_on(words, verb))
