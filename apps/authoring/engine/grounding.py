"""The one check before any suggestion is accepted: does it say only what its sources say?

It works by allowing, not by forbidding. Every word that carries a fact must be in a source, or be a listed
synonym of one that is; then the ways of misleading with the same words are checked one by one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from apps.authoring.engine.quantities import CHANGES, Quantity, quantities
from apps.authoring.engine.words import (
    LIMITS,
    NEGATIONS,
    Token,
    base_of,
    carries_fact,
    meaning,
    tidy,
    tokens,
)
from apps.scoring.engine.writing.verbs import form_of

Kind = Literal[
    "placeholder", "new_word", "new_number", "moved_number", "inflation", "negation", "moved_action"
]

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
SHARED_OPENING = re.compile(
    r"(?:i )?(?:was )?(?:\w+ly )?(?:help|assist|support|aid|contribut|participat|involved|collaborat|part of"
    r"|took part|member|shadow|observ|work(?:ed|ing|s)? (?:\w+ly )?(?:on|with|in|under)|co-|we\b|our\b)",
    re.IGNORECASE,
)
CLAUSE_OPENERS = frozenset(
    {",", ";", ":", "and", "by", "that", "which", "who", "while", "to", "i", "we", "for"}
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


class _Text:
    """A sentence, taken apart once."""

    def __init__(self, text: str) -> None:
        self.text = re.sub(r"\b(?:led|leading|leads) to\b", "resulting in", tidy(text))
        self.text = re.sub(r"n['’]t\b", " not", self.text)
        self.tokens = tokens(self.text)
        self.quantities = quantities(self.text, self.tokens)
        in_figures = {index for quantity in self.quantities for index in quantity.span}
        self.facts = [
            token
            for index, token in enumerate(self.tokens)
            if index not in in_figures and carries_fact(token) and not self._is_marker(index)
        ]
        self.meanings = {meaning(token.text) for token in self.tokens if token.is_word}

    def _is_marker(self, index: int) -> bool:
        """Negations and a figure's "nearly" are compared by their own checks."""
        word = self.tokens[index].lower
        if word in NEGATIONS:
            return True
        return word in ("more", "nearly", "almost", "approximately", "roughly", "least") and any(
            quantity.bound and 0 < quantity.span.start - index <= 2 for quantity in self.quantities
        )

    def negated(self) -> list[tuple[str, set[str]]]:
        """Each negation, with the words that it denies."""
        found = []
        for index, token in enumerate(self.tokens):
            if token.lower in NEGATIONS:
                found.append((token.text, self.phrase_at(index + 1)))
        return found

    def phrase_at(self, start: int) -> set[str]:
        """The meanings in the first run of fact words from a token on."""
        found: set[str] = set()
        for token in self.tokens[start:]:
            if carries_fact(token):
                found.add(meaning(token.text))
            elif found and token.text != "-":
                break
        return found

    def actions(self) -> Iterator[tuple[Token, str, set[str], set[str]]]:
        """Each verb that opens a clause: the word before it, its first object, and its whole clause."""
        starts = [index for index in range(len(self.tokens)) if self._opens_clause(index)]
        first: set[str] = set()
        clause: set[str] = set()
        for start, end in reversed(list(pairwise([*starts, len(self.tokens)]))):
            own = self.tokens[start + 1 : end]
            if end == len(self.tokens) or any(token.lower not in (",", "and", "or") for token in own):
                # Otherwise it shares the next verb's object: "designed and built".
                clause = {meaning(token.text) for token in own if token.is_word}
                first = self.phrase_at(start + 1) & clause
            yield self.tokens[start], self.tokens[start - 1].lower if start else "", first, clause

    def _opens_clause(self, index: int) -> bool:
        form = form_of(self.tokens[index].text)
        if form is None or not carries_fact(self.tokens[index]):
            return False
        before = self.tokens[index - 1].lower if index else ""
        if not before or before == "to":
            return True
        return before in CLAUSE_OPENERS and form.tense in ("past", "gerund", "either")


def find_placeholder(text: str) -> str:
    match = PLACEHOLDER.search(text)
    return match.group() if match else ""


def without_instructions(text: str) -> str:
    return INSTRUCTION.sub("", tidy(text)).strip()


def _new_words(after: _Text, sources: Sequence[_Text]) -> Iterator[Problem]:
    known = {word for source in sources for word in source.meanings}
    spelled = {token.lower for source in sources for token in source.tokens}
    for token in after.facts:
        is_name = token.start > 0 and not token.text.islower() and not form_of(token.text)
        if meaning(token.text) not in known or (is_name and not {token.lower, f"{token.lower}s"} & spelled):
            yield Problem("new_word", token.text)


def _same_claim(new: Quantity, old: Quantity, others: Sequence[Quantity]) -> bool:
    if {new.role, old.role} in ({"from", "to"}, {"by", "to"}, {"by", "from"}):
        return False
    if new.period != old.period:
        return False
    if not old.subject:  # a bare figure, given as the answer to "how much?"
        return True
    shared = len(new.subject & old.subject)
    return shared > 0 and all(len(new.subject & other.subject) <= shared for other in others)


def _figures(after: _Text, sources: Sequence[_Text]) -> Iterator[Problem]:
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


def _inflation(before: _Text, after: _Text) -> Iterator[Problem]:
    if (shared := SHARED_OPENING.match(before.text)) and not SHARED_OPENING.search(_main_clause(after.text)):
        yield Problem("inflation", before.text[: shared.end()] + before.text[shared.end() :].split(" ")[0])
        return
    kept = {form for token in after.tokens for form in (token.lower, base_of(token.text))}
    for token in before.tokens:
        for group in LIMITS:
            if {token.lower, base_of(token.text)} & group and not group & kept:
                yield Problem("inflation", token.text)


def _main_clause(text: str) -> str:
    """The first words after an opening phrase such as "Across three wards,"."""
    opened = re.sub(
        r"^(?:across|for|in|at|on|with|faced with|each|every)\b.*?, ", "", text, flags=re.IGNORECASE
    )
    return " ".join(opened.split(" ")[:3]) if SHARED_OPENING.match(opened) else ""


def _negations(before: _Text, after: _Text, sources: Sequence[_Text]) -> Iterator[Problem]:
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


def _moved_actions(after: _Text, sources: Sequence[_Text]) -> Iterator[Problem]:
    given = [action for source in sources for action in source.actions()]
    for verb, before, first_object, _ in after.actions():
        same = [action for action in given if meaning(action[0].text) == meaning(verb.text)]
        if not same:
            continue
        # "Cut 6 hours" has no object to compare, and a change's size is checked with the figures.
        object_fits = not first_object or any(first_object & clause or not clause for *_, clause in same)
        taken_over = not before and all(opener == "who" for _, opener, *_ in same)
        aim_as_result = (
            before != "to" and meaning(verb.text) in CHANGES and all(opener == "to" for _, opener, *_ in same)
        )
        if not object_fits or taken_over or aim_as_result:
            yield Problem("moved_action", verb.text)


def left_out(before: str, after: str) -> tuple[str, ...]:
    old, new = _Text(before), _Text(after)
    values = {quantity.value for quantity in new.quantities}
    figures = [quantity.text for quantity in old.quantities if quantity.value not in values]
    words = [token.text for token in old.facts if meaning(token.text) not in new.meanings]
    return tuple(dict.fromkeys(figures + words))


def check(before: str, after: str, facts: Sequence[str] = ()) -> Verdict:
    """`facts` are the other cited facts of the entry; the old line is always a source."""
    old, new = _Text(without_instructions(before)), _Text(after)
    sources = [old, *(_Text(without_instructions(fact)) for fact in facts)]
    blank = find_placeholder(after)
    problems = [
        *([Problem("placeholder", blank)] if blank else []),
        *_new_words(new, sources),
        *_figures(new, sources),
        *_inflation(old, new),
        *_negations(old, new, sources),
        *_moved_actions(new, sources),
    ]
    return Verdict(tuple(dict.fromkeys(problems)), left_out(before, after))
