"""The ways that people type how big the work was: "I had 18 families", "the unit has 32 beds"."""

import re
from typing import NamedTuple

from apps.authoring.engine.answers.amounts import BOUND, NUMBER, RATE, UNIT
from apps.authoring.engine.answers.phrases import base_of_past, is_plural, noun
from apps.authoring.engine.answers.shorthand import PERIOD
from apps.authoring.engine.answers.syntax import complement, things
from apps.authoring.engine.answers.word_classes import WEEKDAY, kind_of
from apps.authoring.engine.words import answer_words

COUNT = re.compile(
    rf"(?P<count>{NUMBER}|hundreds of|dozens of|thousands of)(?P<thing>(?: (?!(?:a|an|per|each"
    r"|every)\b)[\w'/-]+)*?)"
    rf"(?P<rate>{RATE}| (?:an?|per) (?:class|flight|game|route|run|session|sprint|trip|visit)| at a time"
    rf"| at once| (?:last|each|every) \w+| that {PERIOD})?"
    r"(?P<rest> (?:across|in|at|during|for|on|over|from|with|worth|totall?ing|aged|of) .+| each)?"
)
MONEY = rf"{BOUND}[$€£]\S+(?: million)?"
DURATION = re.compile(
    rf"(?:for )?((?:{NUMBER}|{BOUND}(?:an?|one)) (?:week|month|year|summer|season|semester|term)s?)"
)
HOURS = re.compile(rf"{NUMBER} hours{RATE}(?: each)?")
# These say no more than that the work had that size.
HAD = re.compile(
    r"^(?:(?:there (?:were|was)|we had|(?:it|that) (?:was|is)|all)"
    r"|(?:i )?(?:have )?(?:had|did|done|saw|cover(?:ed)?|(?:handle|manage|serve)d?|worked with)"
    rf"|i (?:have|do|see|work with)) (?=(?:an? |the )?(?:[a-z]+ of )?{NUMBER})",
    re.IGNORECASE,
)
# These give the size of the place, and the work may have touched only a part of it.
HAS = re.compile(r"(?:we have|there (?:are|is)|the (?P<place>\w+) ha[sd]) (?P<size>.+)")
MEASURES, UNITS = answer_words("measures_a_place"), "|".join(sorted(answer_words("units")))


class Count(NamedTuple):
    number: str
    thing: str  # empty for a bare number
    rate: str  # each of these two begins with its space
    rest: str


class Scoped(NamedTuple):
    action: str  # perhaps with a number in it now
    tail: str = ""  # what follows it, from its space on


def _hyphenated(size: re.Match[str]) -> str:
    """ "400 lawyer firm", but not "8 client installs"."""
    unit, head = size[2], size[3].split(" ")[-1]
    is_one = not is_plural(unit) and not is_plural(head) and kind_of(unit) == "n" and kind_of(head) in "nmg"
    return f"{size[1]}-{unit} {size[3]}" if is_one and size[1] != "1" else size[0]


def plain_size(piece: str) -> tuple[str, bool]:
    """Without the sentence around it, and whether it is the size of the whole place."""
    if has := HAS.fullmatch(piece):
        count = re.fullmatch(r"(\d+) (\w+)", has["size"])
        is_measure = has["place"] and count and noun(count[2]) in MEASURES
        piece = f"{count[1]}-{noun(count[2])} {has['place']}" if count and is_measure else has["size"]
    piece = re.sub(r"^(?:mostly|usually|typically|average(?: of)?) (?=\d)", "about ", HAD.sub("", piece))
    piece = re.sub(r"^between (\d+) and (\d+)", r"\1-\2", re.sub(r"^(\d+) or more\b", r"\1+", piece))
    piece = re.sub(r"^couple (?:of )?", "a couple of ", piece)
    piece = re.sub(r"(?<=[a-z]{2}) (?:(?:in )?total|so far|overall)$| on average$", "", piece)
    return re.sub(r"(?<![\w$€£.,-])(\d[\d,]*) ([a-z]+) (\w+)$", _hyphenated, piece), bool(has)


def _rest_of(rest: str) -> str | None:
    if not rest or re.fullmatch(
        rf" each| aged \d+(?:-| to )\d+| at peak| (?:worth|totall?ing) {MONEY}", rest
    ):
        return rest
    link, after = re.findall(r"^( \w+)(.*)", rest)[0]
    if re.fullmatch(r" in (?:the )?(?:spring|summer|autumn|fall|winter)| (?:in|during) \w+ season", rest):
        return rest
    said = None if re.match(rf" in {WEEKDAY}", rest) else complement(f"of{after}")
    return said and link + said[2:]


def count_in(piece: str) -> Count | None:
    count = COUNT.fullmatch(piece)
    if not count or re.search(r"[%$€£]|\dx", count["count"]):
        return None
    thing, rest = count["thing"].strip(), _rest_of(count["rest"] or "")
    is_counted = not thing or bool(
        things(thing, "")
        and (is_plural(thing.split(" ")[-1]) or thing.endswith("men"))
        and not re.match(rf"{NUMBER}|(?:{UNIT}|{PERIOD}s|times)$", thing)
    )
    return (
        Count(count["count"], thing, count["rate"] or "", rest) if is_counted and rest is not None else None
    )


def is_size(piece: str) -> bool:
    """A figure that names its own unit: "12 desks a night", "$2m turnover", "a 220-cow herd"."""
    if count := count_in(piece):
        return bool(count.thing)
    if re.fullmatch(
        rf"{NUMBER} (?:sq ft|square \w+|{UNITS})(?: of \w+)?{RATE}?|{MONEY} (?:in )?total", piece
    ):
        return True
    if money := re.fullmatch(rf"{MONEY}{RATE}? ((?:of|in|across) .+|[A-Za-z]+(?: [a-z]+)??){RATE}?", piece):
        return complement(money[1], "") is not None and not base_of_past(money[1].split(" ")[-1])
    is_one = re.fullmatch(rf"(?:an? )?(?:\d[\d,]*-[a-z]+ \w+|[a-z]+ of {NUMBER}(?: \w+)?)", piece)
    return bool(is_one and things(piece, ""))
