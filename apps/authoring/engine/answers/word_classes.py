"""The class of each word of an answer, as one letter, so that a phrase's shape can be matched."""

import re
from functools import lru_cache
from typing import NamedTuple

from apps.authoring.engine.answers.amounts import BOUND, NUMBER
from apps.authoring.engine.answers.phrases import ALWAYS_ONE, UNPRINTABLE, is_compound, is_past, is_plural
from apps.authoring.engine.answers.shorthand import PERIOD
from apps.authoring.engine.grammar import ONLY_VERBS
from apps.authoring.engine.words import CACHED_WORDS, answer_words
from apps.language import dictionary, spelling
from apps.language.frequency import possible_plurals
from apps.language.function_words import FUNCTION_WORDS, PREPOSITIONS
from apps.language.skills.terms import skill_terms

ADJECTIVES, NEVER_NOUNS = answer_words("adjectives"), answer_words("never_nouns")
MASS = answer_words("mass") | answer_words("concrete") | answer_words("fields")
TRADE_WORDS = answer_words("trade_words") | MASS | ALWAYS_ONE
SHORT_WORDS, SHORTHAND_LETTERS = answer_words("short_words"), 3
DETERMINERS = answer_words("determiners")
UNKNOWN_NOUN = re.compile(r"(?=.*[aeiou].*[aeiouy])[a-z]{4,}(?<!ly)(?<!ed)")
LONGEST_CLIPPED_PLURAL = 6  # "combis"
OFTEN = r"daily|nightly|(?:bi-?)?weekly|fortnightly|monthly|quarterly|annually|yearly"
WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
FREQUENCY = re.compile(
    rf"{BOUND}(?:once|twice|{NUMBER} (?:times|days|mornings|evenings|nights|shifts)) (?:an?|per) {PERIOD}"
    rf"|(?:(?:once|twice) )?(?:{OFTEN})|(?:every|each) (?:other |{NUMBER} )?(?:{PERIOD}|{WEEKDAY}|sprint)s?"
)
# These say when or how, and take no article.
SET_PHRASE = (
    rf"(?:{FREQUENCY.pattern}|(?<!in )(?<!er )(?<!or )(?<!by )(?:an?|per) {PERIOD}|(?:last|that) {PERIOD}"
    rf"|{NUMBER} {PERIOD}s? (?:early|running|in a row)|(?:the )?(?:first time|first try|same day)|(?<=s )each"
    r"|on (?:time|schedule|budget|site|average|board|foot|call|duty)"
    r"|by (?:hand|phone|email|text|app|chat|radio|post|mail|bike|bus|car|van|truck)"
    r"|(?:on|off|around|across) campus|at (?:home|sea)|(?<=% )(?:of|to) (?:quota|target|goal|plan)"
    r"|in (?:person|stock|total|half|peak season|summer|winter)|at (?:a time|night|peak|once)|under budget"
    r"|ahead of schedule|from scratch|up to date|end to end|one-to-one|early|online|overnight|twice"
    r"|year over year|the (?:day|night|week) before)"
)
ADJECTIVE_ENDING = re.compile(
    r"(?:al|ar|ble|(?<!m)[ae]nt|(?<!ov)(?<!wat)er|est|ful|ic|ive|less|ous|[^acgt]y(?<!ery)(?<!try)|[^i]ty"
    r"|[^aeiou]n|te)$"
)
ENDS_PHRASE = rf"(?=$|,| (?:and|{SET_PHRASE}|{'|'.join(sorted(PREPOSITIONS))})\b)"
TOKEN = re.compile(rf"(?P<t>{SET_PHRASE}){ENDS_PHRASE}|(?P<q>{NUMBER}|one|zero)(?=$|[ ,])|,|[^ ,]+")


class Word(NamedTuple):
    """`kind` is d(eterminer), q(uantity), p(reposition), c (and, or, a comma), t (a set phrase), a(djective),
    n(oun), s (plural noun), m (name), g (-ing form), v (past form), o ("them"), or x, which no shape has.
    """

    text: str
    kind: str


def _is_known(word: str) -> bool:
    """Not shorthand, a slip, or a name that lacks its capitals. "Gritter" is known by its root."""
    if len(word.removesuffix("s")) <= SHORTHAND_LETTERS and not word.endswith("ss"):
        return word in SHORT_WORDS or word.removesuffix("s") in SHORT_WORDS or word in TRADE_WORDS
    root = re.sub(r"(?<=\w{3})(?:(\w)\1(?:ers?|ing)|ers?|ing|s)$", r"\1", word)
    if any(
        spelling.is_word(each) or each in TRADE_WORDS
        for each in (word, word.removesuffix("s"), word.replace("ll", "l"), root)
    ):
        return True
    return is_compound(word)


def _is_adjective(word: str) -> bool:
    has_plural = not dictionary.known().isdisjoint(possible_plurals(word))
    return not has_plural and word not in TRADE_WORDS and bool(ADJECTIVE_ENDING.search(word))


@lru_cache(CACHED_WORDS)
def kind_of(word: str) -> str:
    if word in (",", "and", "or"):
        return "c"
    if word in DETERMINERS:
        return "d"
    if word == "them":
        return "o"
    if UNPRINTABLE.search(word) or not re.fullmatch(r"[\w'&/+#.-]+", word):
        return "x"
    if word == "everyone":
        return "m"
    if word in PREPOSITIONS or word in ("worth", "instead"):
        return "p"
    if not word.islower():
        return "s" if is_plural(word) and word[:-1].isupper() else "m"
    if (
        word in ADJECTIVES
        or word in ONLY_VERBS
        or re.fullmatch(r"\d+(?:st|nd|rd|th|-[a-z]+)|[a-z]+(?:'s|s')", word)
    ):
        return "a"
    if word in FUNCTION_WORDS or word in NEVER_NOUNS:
        return "x"
    last = word.rpartition("-")[2]
    if is_past(word):
        return "v"
    if not (
        last in ("ins", "in", "off", "offs")
        or _is_known(last)
        or _is_known(word)
        or (len(word) > SHORTHAND_LETTERS and skill_terms().lookup(word))
    ):
        return "x"
    if is_plural(word) or word in ("men", "women"):
        return "s"
    if last.endswith("ing"):
        return "g"
    if last != word or not _is_adjective(word):
        return "n"
    return "x" if word.endswith("ly") else "a"


def _in_place(word: Word, before: list[Word]) -> Word:
    """A word that we do not know is a noun after an article, or as a long plural: "the opex model"."""
    text, has_article = word.text, re.search("d[anm]*$", shape_of(before))
    if text in ("bid", "forecast", "safe") and has_article:
        return Word(text, "n")
    if word.kind != "x" or not UNKNOWN_NOUN.fullmatch(text) or text in FUNCTION_WORDS | NEVER_NOUNS:
        return word
    is_placed = has_article or (is_plural(text) and len(text) > LONGEST_CLIPPED_PLURAL)
    if not is_placed or UNPRINTABLE.search(text) or (len(text) > 4 and spelling.correction(text)):
        return word
    return Word(text, "s" if is_plural(text) else "n")


def words_of(text: str) -> list[Word]:
    words: list[Word] = []
    for found in TOKEN.finditer(text):
        words.append(_in_place(Word(found[0], found.lastgroup or kind_of(found[0])), words))
    return words


def text_of(words: list[Word]) -> str:
    return " ".join(word.text for word in words).replace(" ,", ",")


def shape_of(words: list[Word]) -> str:
    return "".join(word.kind for word in words)
