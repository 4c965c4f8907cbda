"""A line taken apart into what the grounding check compares: facts, figures, negations and actions."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from apps.authoring.engine.quantities import CHANGES, MULTIPLIERS, quantities
from apps.authoring.engine.words import ACTION_NOUNS, NEGATIONS, carries_fact, meaning, tidy, tokens
from apps.scoring.engine.writing.verbs import form_of

CLAUSE_OPENERS = frozenset([",", ";", ":", "and", "by", "that", "which", "who", "while", "i", "we", "for"])
BOUND_WORDS = frozenset(["more", "many", "much", "nearly", "almost", "approximately", "roughly", "least"])
OTHER_PEOPLE = frozenset(
    ["team", "group", "department", "company", "committee", "crew", "firm", "lab", "startup"]
)
PHRASE_TOKENS = 15


@dataclass(frozen=True, slots=True)
class Action:
    verb: str
    opener: str  # the word before it; "who" wherever someone else does it
    first_object: frozenset[str]
    clause: frozenset[str]  # the meanings of its words, up to the next action
    names: tuple[str, ...]


class Sentence:
    def __init__(self, text: str) -> None:
        text = re.sub(r"\b(?:led|leading|leads) to\b", "resulting in", tidy(text))  # which is no leadership
        self.text = re.sub(r"n['’]t\b", " not", text)
        self.tokens = tokens(self.text)
        self.quantities = quantities(self.text, self.tokens)
        self.meanings = {meaning(token.text) for token in self.tokens if token.is_word}
        in_figures = {index for quantity in self.quantities for index in quantity.span}
        near_bounds = {q.span.start - back for q in self.quantities if q.bound for back in (1, 2)}
        self.facts = [
            token
            for index, token in enumerate(self.tokens)
            if carries_fact(token)
            and index not in in_figures
            and token.lower not in NEGATIONS
            and not (index in near_bounds and token.lower in BOUND_WORDS)
        ]

    def _word(self, index: int) -> str:
        return self.tokens[index].lower if 0 <= index < len(self.tokens) else ""

    def _phrase_at(self, start: int) -> frozenset[str]:
        """The meanings in the first run of fact words from a token on."""
        found: set[str] = set()
        for token in self.tokens[start : start + PHRASE_TOKENS]:
            if carries_fact(token) and token.lower not in MULTIPLIERS:
                found.add(meaning(token.text))
            elif found and token.text != "-":
                break
        return frozenset(found)

    def negated(self) -> list[tuple[str, frozenset[str]]]:
        """Each negation, with the words that it denies."""
        return [(t.text, self._phrase_at(i + 1)) for i, t in enumerate(self.tokens) if t.lower in NEGATIONS]

    def _is_passive(self, index: int) -> bool:
        """As in "trained by chefs", but not "cut by half" or "saved by switching"."""
        form = form_of(self._word(index))
        if form is None or form.tense != "past" or self._word(index + 1) != "by":
            return False
        return meaning(form.base) not in CHANGES and not self._word(index + 2).endswith("ing")

    def after_word(self, word: str) -> set[frozenset[str]]:
        """The phrases that follow a word such as "from"."""
        return {self._phrase_at(i + 1) for i, t in enumerate(self.tokens) if t.lower == word} - {frozenset()}

    def does(self, verb: str) -> bool:
        """Whether a word with this meaning is something done here, and not a person or a thing."""
        for index, token in enumerate(self.tokens):
            if meaning(token.text) != verb or "under" in (self._word(index - 1), self._word(index - 2)):
                continue
            if self._is_passive(index):
                continue
            form = form_of(token.text)
            if token.lower in ACTION_NOUNS or token.lower in ("fell", "rose", "involved"):
                return True
            if form and (
                form.tense not in ("base", "third") or self._word(index - 1) in ("helped", "and", ",")
            ):
                return True
        return False

    @cached_property
    def actions(self) -> list[Action]:
        starts = [index for index in range(len(self.tokens)) if self._opens_clause(index)]
        facts = set(self.facts)
        found: list[Action] = []
        for start, end in reversed(list(pairwise([*starts, len(self.tokens)]))):
            verb, opener, own = self.tokens[start].text, self._word(start - 1), self.tokens[start + 1 : end]
            if opener in ("that", "which") and self._word(start - 2) in OTHER_PEOPLE:
                opener = "who"
            if found and all(token.lower in (",", "and", "or") for token in own):  # "designed and built"
                found.append(replace(found[-1], verb=verb, opener=opener))
                continue
            clause = frozenset(meaning(token.text) for token in own if token.is_word)
            names = tuple(token.text for token in own if token in facts and token.text[0].isupper())
            found.append(Action(verb, opener, self._phrase_at(start + 1) & clause, clause, names))
        return found[::-1]

    def _opens_clause(self, index: int) -> bool:
        form = form_of(self.tokens[index].text)
        if form is None or not carries_fact(self.tokens[index]):
            return False
        if self._is_passive(index):
            return False
        before = self._word(index - 1)
        return before in ("", "to") or (
            before in CLAUSE_OPENERS and form.tense in ("past", "gerund", "either")
        )
