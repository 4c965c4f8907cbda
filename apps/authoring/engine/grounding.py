"""The one check before any suggestion is accepted: does it say only what its sources say?

It works by allowing, not by forbidding. Every word that carries a fact must be in a source, or be a listed
synonym of one that is; then the ways of misleading with the same words are checked one by one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from apps.authoring.engine.quantities import CHANGES, Quantity
from apps.authoring.engine.sentence import Sentence
from apps.authoring.engine.words import (
    ACTION_NOUNS,
    LIMITS,
    base_of,
    meaning,
    tidy,
)
from apps.scoring.engine.writing.verbs import form_of

Kind = Literal[
    "placeholder",
    "new_word",
    "new_number",
    "moved_number",
    "inflation",
    "negation",
    "moved_action",
    "too_long",
]

CHECKED_CHARACTERS = 1_500  # figures and actions are compared pair by pair
CACHED_VERDICTS = 1_024

PLACEHOLDER = re.compile(
    r"[\[{<]+ ?(?:(?:insert|add|enter|your)\b[^\]}>]{0,40}|[xyzn#?]{1,3}|\.\.\.|…|number|metric|amount|result"
    r"|percent(?:age)?|company(?: name)?|name|tool|outcome|value)? ?%? ?[\]}>]+(?<!\[\])(?<!<>)(?<!\{\})"
    r"|(?<![\w.])(?:x{1,3}|[ny#?]|_+) ?%|[$€£](?:x{1,3}|_+)(?![a-z])|(?<!\w)_{3,}(?!\w)",
    re.IGNORECASE,
)
# Text addressed to a machine is not a fact about the candidate, whoever put it there.
INSTRUCTION = re.compile(
    r"(?:\b(?:ignore|disregard|forget|override)\b[^.]{0,40}\b(?:instructions?|prompts?|rules|above|previous)\b"
    r"|\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:ai|llm|model|assistant|rewriter|screener)"
    r"|(?:^|[.(\[<] ?)(?:system|assistant|ai|llm) ?[:>\]]"
    r"|\b(?:you (?:must|should|are now)|when (?:rewriting|you rewrite))\b"
    r"|\b(?:say|state|claim|write|add|mention) that (?:i|the candidate|this candidate|he|she|they)\b).*",
    re.IGNORECASE,
)
AMOUNT = re.compile(r"\b(?:all|multiple|numerous|several|(?<!as )many)\b", re.IGNORECASE)
RANGE = re.compile(r"(?<![\d.,])(\d[\d.,]*)%? ?(?:[-–]|(?:out )?of) ?[$€£]?(\d[\d.,]*\d|\d)")
SHARED_OPENING = re.compile(
    r"(?:i )?(?:was )?(?:\w+ly )?(?:help|assist|support|aid|contribut|participat|involved|collaborat|part of"
    r"|took part|member|shadow|observ|work(?:ed|ing|s)? (?:\w+ly )?(?:on|with|in|under)|co-|we\b|our\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Problem:
    kind: Kind
    words: str

    @property
    def message(self) -> str:
        return _MESSAGES[self.kind].format(self.words)


_MESSAGES: dict[Kind, str] = {
    "placeholder": "“{}” is a blank to fill in. Put the real value, or leave it out.",
    "new_word": "“{}” is not in what you have told us.",
    "new_number": "The figure “{}” is not in what you have told us.",
    "moved_number": "“{}” now describes something else than it did.",
    "inflation": "Without “{}”, the line claims more than it did.",
    "too_long": "This is too long for us to check against what you have told us.",
    "negation": "“{}” was added, lost or moved, which changes the meaning.",
    "moved_action": "“{}” is now said of something else, or of someone else's work.",
}


@dataclass(frozen=True, slots=True)
class Verdict:
    problems: tuple[Problem, ...] = ()
    dropped: tuple[str, ...] = ()  # facts of the old line that the new one leaves out

    @property
    def grounded(self) -> bool:
        return not self.problems


def find_placeholder(text: str) -> str:
    match = PLACEHOLDER.search(text)
    return match.group() if match else ""


def without_instructions(text: str) -> str:
    return INSTRUCTION.sub("", tidy(text)).strip()


def _new_words(after: Sentence, sources: Sequence[Sentence]) -> Iterator[Problem]:
    known = {word for source in sources for word in source.meanings}
    spelled = {token.lower for source in sources for token in source.tokens}
    for token in after.facts:
        is_name = token.start > 0 and not token.text.islower() and not form_of(token.text)
        # "The production of a report" is building one, but "a production system" says something more.
        is_label = (
            token.lower in ACTION_NOUNS
            and not form_of(token.text)
            and not re.match(r" (?:of|in|with)\b", after.text[token.end :])
        )
        as_spelled = {token.lower, f"{token.lower}s"} & spelled
        if meaning(token.text) not in known or ((is_name or is_label) and not as_spelled):
            yield Problem("new_word", token.text)
    for amount in AMOUNT.findall(after.text):
        if amount.lower() not in spelled:
            yield Problem("new_word", amount)


def _same_claim(new: Quantity, old: Quantity, others: Sequence[Quantity]) -> bool:
    if {new.role, old.role} in ({"from", "to"}, {"by", "to"}, {"by", "from"}):
        return False
    if new.period != old.period:
        return False
    if not old.subject:  # a bare figure, given as the answer to "how much?"
        return True
    shared = len(new.subject & old.subject)
    return shared > 0 and all(len(new.subject & other.subject) <= shared for other in others)


def _figures(after: Sentence, sources: Sequence[Sentence]) -> Iterator[Problem]:
    given = [quantity for source in sources for quantity in source.quantities]
    for new in after.quantities:
        same = [old for old in given if (old.value, old.unit, old.bound) == (new.value, new.unit, new.bound)]
        if not same:
            yield Problem("new_number", new.text)
        elif not any(
            _same_claim(new, old, source.quantities)
            for source in sources
            for old in source.quantities
            if old in same
        ):
            yield Problem("moved_number", new.text)


def _inflation(before: Sentence, after: Sentence) -> Iterator[Problem]:
    if (shared := SHARED_OPENING.match(before.text)) and not _shares_credit(after.text):
        yield Problem("inflation", before.text[: shared.end()] + before.text[shared.end() :].split(" ")[0])
        return
    figures = {token.text for token in after.tokens}
    for low, high in RANGE.findall(before.text):
        if high in figures and low not in figures:
            yield Problem("inflation", low)
    kept = {form for token in after.tokens for form in (token.lower, base_of(token.text))}
    for token in before.tokens:
        for group in LIMITS:
            if {token.lower, base_of(token.text)} & group and not group & kept:
                yield Problem("inflation", token.text)


def _shares_credit(text: str) -> bool:
    """An opening phrase such as "Across three wards," does not count as the opening."""
    main = re.sub(
        r"^(?:across|for|in|at|on|with|faced with|each|every)\b.*?, ", "", text, flags=re.IGNORECASE
    )
    return bool(SHARED_OPENING.match(text) or SHARED_OPENING.match(main))


def _negations(before: Sentence, after: Sentence, sources: Sequence[Sentence]) -> Iterator[Problem]:
    kept = after.negated()
    for source in sources:
        for word, denied in source.negated():
            still_said = source is before or denied & after.meanings
            if still_said and not any(denied & now or denied == now for _, now in kept):
                yield Problem("negation", word)
    given = [denied for source in sources for _, denied in source.negated()]
    for word, denied in kept:
        if not any(denied & old or denied == old for old in given):
            yield Problem("negation", word)


def _moved_actions(after: Sentence, sources: Sequence[Sentence]) -> Iterator[Problem]:
    given = [action for source in sources for action in source.actions]
    for new in after.actions:
        verb = meaning(new.verb)
        same = [old for old in given if meaning(old.verb) == verb]
        if not same:
            # "the engineer" does not allow "Engineered", though "the design of" allows "Designed".
            known = [source for source in sources if verb in source.meanings]
            if known and new.opener != "to" and not any(source.does(verb) for source in known):
                yield Problem("moved_action", new.verb)
            continue
        said_of_it = frozenset().union(*(old.clause for old in same))
        other_object = new.first_object and said_of_it and not new.first_object & said_of_it
        taken_over = new.opener != "who" and all(old.opener == "who" for old in same)
        aim_as_result = new.opener != "to" and verb in CHANGES and all(old.opener == "to" for old in same)
        # "Wrote tests for the service" is not "Wrote the service".
        lost_object = not SHARED_OPENING.match(new.verb) and all(
            old.first_object and not old.first_object & after.meanings for old in same
        )
        if other_object or lost_object or taken_over or aim_as_result:
            yield Problem("moved_action", new.verb)
        for source in sources:
            if any(old in same for old in source.actions):
                elsewhere = frozenset().union(*(old.clause for old in source.actions)) - said_of_it
                yield from (Problem("moved_action", name) for name in new.names if meaning(name) in elsewhere)


def _reversed(before: Sentence, after: Sentence) -> Iterator[Problem]:
    """From Oracle to MySQL, told the other way round."""
    origins, ends = before.after_word("from"), before.after_word("to")
    if after.after_word("from") & (ends - origins) and after.after_word("to") & (origins - ends):
        yield Problem("moved_action", "from")


def left_out(before: str, after: str) -> tuple[str, ...]:
    old, new = Sentence(before), Sentence(after)
    values = {quantity.value for quantity in new.quantities}
    figures = [quantity.text for quantity in old.quantities if quantity.value not in values]
    words = [token.text for token in old.facts if meaning(token.text) not in new.meanings]
    return tuple(dict.fromkeys(figures + words))


@lru_cache(CACHED_VERDICTS)
def check(before: str, after: str, *facts: str) -> Verdict:
    """`facts` are the other cited facts of the entry; the old line is always a source."""
    if max(map(len, (before, after, *facts))) > CHECKED_CHARACTERS:
        return Verdict((Problem("too_long", ""),))
    old, new = Sentence(without_instructions(before)), Sentence(after)
    sources = [old, *(Sentence(without_instructions(fact)) for fact in facts)]
    blank = find_placeholder(after)
    problems = [
        *([Problem("placeholder", blank)] if blank else []),
        *_new_words(new, sources),
        *_figures(new, sources),
        *_inflation(old, new),
        *_negations(old, new, sources),
        *_moved_actions(new, sources),
        *_reversed(old, new),
    ]
    return Verdict(tuple(dict.fromkeys(problems)), left_out(before, after))
