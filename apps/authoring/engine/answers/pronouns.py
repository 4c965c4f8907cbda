"""Noun phrases that may hold "it", "him" or "her". `antecedents` checks what each stands for."""

import re
from collections.abc import Callable

from apps.authoring.engine.answers import syntax

OWNING = r"its|his|her(?= (?!(?:an?|the|more|at|in|on|to|with|for|out|back|\w+ (?:at|in|home))\b)[a-z])"
PRONOUN = re.compile(rf"\b(?:((?:{OWNING}|their)(?: own)?)|it|him|her|them)\b")


def with_pronouns(parse: Callable[[str], str | None], text: str) -> str | None:
    """Each parses as "them" or "their" does."""
    typed = (each[0] for each in PRONOUN.finditer(text))
    said = parse(PRONOUN.sub(lambda each: "their" if each[1] else "them", text))
    return said and re.sub(r"\b(?:them|their)\b", lambda each: next(typed, each[0]), said)


def complement(text: str) -> str | None:
    return with_pronouns(syntax.complement, text)


def things(text: str) -> str | None:
    return with_pronouns(syntax.things, text)
