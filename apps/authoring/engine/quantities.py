"""Numbers in a line, each with its unit and the thing that it counts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from apps.authoring.engine.words import DETERMINERS, Token, carries_fact, meaning
from apps.scoring.engine.writing.verbs import form_of

_SPELLED = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(_SPELLED.split(), 1)} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
MULTIPLIERS = {"k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}  # powers of ten
CURRENCIES = frozenset("$€£¥₹")
PERIODS = frozenset(
    map(meaning, ("second", "minute", "hour", "shift", "day", "week", "month", "quarter", "year"))
)
UNITS = PERIODS | {"ms", "kg", "km", "gb", "tb", "mb", "x", "point"}
CHANGES = frozenset(map(meaning, ("reduce", "increase", "improve", "save", "gain")))
BOUNDS = (
    (
        "most",
        re.compile(r"(?:up to|as (?:many|much) as|at most|under|(?:less|fewer) than|nearly|almost|<) ?$"),
    ),
    ("least", re.compile(r"(?:over|more than|at least|above|>) ?$")),
    ("about", re.compile(r"(?:about|around|roughly|approximately|approx\.?|some|~) ?$")),
)
LOOK_BACK_CHARACTERS = 20
LOOK_AROUND_TOKENS = 12


@dataclass(frozen=True, slots=True)
class Quantity:
    text: str
    value: str
    unit: str  # a currency, "%", a unit of measure, or empty
    bound: str  # "up to 18" is not "18"
    role: str  # "from" or "to" in a change, "by" for its size
    period: str  # "a week", "monthly"
    subject: frozenset[str]  # the meanings of the words that name what is counted
    span: range  # of tokens


def _value(token: Token) -> Decimal | None:
    if token.lower in NUMBER_WORDS:
        return Decimal(NUMBER_WORDS[token.lower])
    if re.fullmatch(r"(?:\d{1,20}|\d{1,3}(?:,\d{3}){1,6})(?:\.\d{1,9})?", token.text):
        return Decimal(token.text.replace(",", ""))
    return None


def _is_number(token: Token) -> bool:
    return token.text[0].isdigit() or token.lower in NUMBER_WORDS


def _names_thing(token: Token) -> bool:
    return carries_fact(token) and not _is_number(token) and meaning(token.text) not in CHANGES | UNITS


def _subject_after(following: Sequence[Token]) -> set[str]:
    """ "12 new nurses", "a 45% reduction in infections", "6 hours of manual work"."""
    found: set[str] = set()
    for token in following:
        form = form_of(token.text)
        if found and form and form.tense in ("gerund", "past"):
            break
        if _names_thing(token):
            found.add(meaning(token.text))
        elif token.text != "-" and (
            found or not (token.lower in ("of", "the") or meaning(token.text) in CHANGES)
        ):
            opens_phrase = token.lower == "in" and meaning(following[0].text) in CHANGES
            if found or not opens_phrase:
                break
    return found


def _subject_before(preceding: Sequence[Token]) -> set[str]:
    """ "cut food cost from 34% to 29%", "a team of five"."""
    found: set[str] = set()
    for token in reversed(preceding):
        if _names_thing(token):
            found.add(meaning(token.text))
        elif found and token.text != "-":
            break
    return found


def _period(following: Sequence[Token]) -> str:
    for index, token in enumerate(following):
        if _is_number(token) or token.lower in (",", ";", "and", "by", ".", "with", "using"):
            break
        introduced = index > 0 and following[index - 1].lower in ("a", "an", "per", "each", "every", "/")
        if meaning(token.text) in PERIODS and (introduced or token.lower.endswith(("ly", "annual"))):
            return meaning(token.text)
    return ""


def _read(text: str, line: Sequence[Token], index: int) -> Quantity:
    def at(position: int) -> str:
        return line[position].lower if 0 <= position < len(line) else ""

    first, end, unit, bound = index, index + 1, "", ""
    value = _value(line[index])
    if at(first - 1) in CURRENCIES:
        first, unit = first - 1, at(first - 1)
    if value is not None and at(end) in MULTIPLIERS:
        value, end = value.scaleb(MULTIPLIERS[at(end)]), end + 1
    if at(end) == "+":
        bound, end = "least", end + 1
    if at(end) in ("%", "percent", *CURRENCIES):
        unit, end = at(end).replace("percent", "%"), end + 1
    elif at(end) and meaning(at(end)) in UNITS and not at(end).endswith("ly"):
        unit, end = unit + meaning(at(end)), end + 1
    lead = text[max(0, line[first].start - LOOK_BACK_CHARACTERS) : line[first].start].lower()
    bound = next((name for name, pattern in BOUNDS if pattern.search(lead)), bound)
    role = re.search(r"\b(from|(?<!up )to|by) (?:(?:about|over|nearly|up to|more than) )?$", lead)
    following = line[end : end + LOOK_AROUND_TOKENS]
    subject = set() if at(end) in DETERMINERS else _subject_after(following)
    is_time = unit in PERIODS or re.fullmatch(r"(?:19|20)\d\d", at(index))
    if not subject and is_time and at(first - 1) in ("for", "in", "since", "during"):
        subject = {"when"}  # it dates the whole line, wherever it stands
    return Quantity(
        text=text[line[first].start : line[end - 1].end],
        value=line[index].text if value is None else f"{value.normalize():f}",
        unit=unit,
        bound=bound,
        role=role[1] if role else "",
        period=_period(following),
        subject=frozenset(subject or _subject_before(line[max(0, first - LOOK_AROUND_TOKENS) : first])),
        span=range(first, end),
    )


def quantities(text: str, line: Sequence[Token]) -> list[Quantity]:
    return [_read(text, line, index) for index, token in enumerate(line) if _is_number(token)]
