"""The articles that hurried typing leaves out."""

import re

from apps.authoring.engine.answers.phrases import ALWAYS_ONE, NO_ARTICLE, PLACES, with_article
from apps.authoring.engine.answers.word_classes import MASS, Word, shape_of, text_of, words_of
from apps.authoring.engine.words import answer_words
from apps.language.frequency import is_countable

UNDERTAKINGS = answer_words("undertakings")
ONE_PLACE = (PLACES | {"bank", "station"}) - {"campus", "daycare", "home", "school", "site", "state", "town"}
DEFINITE = answer_words("definite")
COUNTED = (ALWAYS_ONE - MASS) | DEFINITE | answer_words("counted")
PLACING = re.compile(r"(?:first|second|third|\d+(?:st|nd|rd|th)) (?:place|prize)")
AT_A_PLACE = re.compile(r"(?:(?<= at )|(?<= in ))[a-z]+(?: [a-z]+){0,2}$")


def needs_article(words: list[Word], link: str, after: str) -> bool | None:
    """None where we cannot tell. `link` is the word before, if any. A missing article beats a wrong one."""
    head, counts = words[-1], [word.text for word in words if word.kind == "q"]
    if head.kind not in "ng" or "d" in shape_of(words) or "'" in text_of(words):
        return False
    if counts and counts[0][0] not in "$€£":
        return None if counts[0].isdigit() and counts[0] != "1" and head.text not in MASS else False
    if (
        link in ("by", "per")
        or (link in ("before", "after") and not words[1:])
        or (link == "of" and head.text == "house")
        or PLACING.fullmatch(text_of(words))
    ):
        return False
    if link == "to" and text_of(words) in ("close", "report", "score"):  # "9 days to close"
        return False
    if head.text in UNDERTAKINGS | {"redesign", "rewrite", "overhaul"} and re.match(
        "of the |to [A-Z]", after
    ):
        return True
    is_one = head.text in UNDERTAKINGS or (words[0].text in ("first", "last") and head.text == "day")
    if head.text in COUNTED or (is_one and len(words) > 1):
        return True
    if head.text in MASS or head.kind == "g" or NO_ARTICLE.search(head.text):
        return False
    if not is_countable(head.text) or link in ("and", "or", ","):
        return False
    return True if len(words) > 1 and link not in ("to", "up", "of") else None


def with_its_article(words: list[Word], article: str) -> str:
    text = text_of(words)
    is_any = article == "a" and words[-1].text not in DEFINITE
    return with_article(text) if is_any or words[0].text == "new" else f"the {text}"


def with_place_article(line: str) -> str:
    """ "Drove a forklift in warehouse"."""
    place = AT_A_PLACE.search(line)
    words = words_of(place[0]) if place else []
    is_one = re.fullmatch("[an]*n", shape_of(words)) and words[-1].text in ONE_PLACE
    return line[: place.start()] + with_article(place[0]) if place and is_one else line
