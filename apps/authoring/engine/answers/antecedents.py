"""A result's "it", "her" or "4 of them" needs one thing in the line that it can stand for."""

import re
from dataclasses import replace

from apps.authoring.engine.answers.changes import CHANGES
from apps.authoring.engine.answers.objects import MAKING
from apps.authoring.engine.answers.phrases import (
    PEOPLE,
    base_of_gerund,
    content,
    head_of,
    is_plural,
    noun,
    verb_of,
)
from apps.authoring.engine.answers.plain_english import INTRODUCING
from apps.authoring.engine.answers.predicates import statement
from apps.authoring.engine.answers.story import Outcome, Story
from apps.authoring.engine.answers.subjects import SOME
from apps.authoring.engine.answers.syntax import verb_phrases
from apps.authoring.engine.answers.word_classes import kind_of

# Not the "it" of "made it easier", which stands for nothing.
PRONOUN = re.compile(r"\b(?:it(?! (?:\w+er|easy|possible) (?:to|for))|its|they|them|their|him|his|her)\b")
SUCCESS = re.compile(
    r"(?:one of )?the (?!team |work )(?P<who>[\w -]+?) (?:won|made|earned|grossed|sold|landed) "
)
GROUPS = frozenset(["team", "crew", "leadership", "management"])


def _nouns(text: str) -> list[str]:
    """The last word of each noun phrase."""
    words = re.sub("[(),]", " ,", text).split()
    kinds = [*map(kind_of, words), "p"]
    return [w for at, w in enumerate(words) if at and kinds[at] in "nsm" and kinds[at + 1] not in "nsm"]


def _made(story: Story) -> str:
    """What the last deed brought about, if anything."""
    verb, _, rest = verb_phrases(story.step or story.action)[-1].partition(" ")
    is_making = verb_of(verb) in MAKING | INTRODUCING | {"put", "redo", "revise", "update"}
    is_making = is_making or (
        verb_of(verb) in ("host", "organise", "organize", "plan", "run") and rest.startswith(("a ", "an "))
    )
    return (
        head_of(re.sub("^(?:up|together) ", "", rest))
        if is_making and not re.search(r" to (?:the )?\w+ \w+$", rest)
        else ""
    )


def _has_antecedent(story: Story, pronoun: str, before: str) -> bool:
    told, own = _nouns(f"{story.action}{story.scope} , {story.step}"), _nouns(f"so {before}")
    if pronoun in ("him", "his", "her"):
        return len({word for word in told if word.lower() in PEOPLE and not is_plural(word)}) == 1
    if pronoun in ("it", "its"):
        made = _made(story)
        if verb_of(before) in CHANGES and before.count(" ") == 1:  # "to reduce churn, cutting it"
            return bool(re.search(r"\b(?:to \w+|\w+ing)(?: \w+){1,3}$", story.action))
        is_own = any(not is_plural(word) and word not in PEOPLE | GROUPS for word in own)
        last = before.split()[-1] if before else ""
        is_next = last in ("before", "after") or bool(verb_of(last) and " and " in before)
        return (is_own and (pronoun == "its" or is_next)) or bool(made and not is_plural(made))
    many = {noun(word) for word in told if is_plural(word) or word in GROUPS}
    if pronoun == "they":
        return any(map(is_plural, own)) if before else len(many) == 1
    return bool(many) or any(is_plural(word) or word in GROUPS for word in own)


def _counts_nothing(story: Story, outcome: Outcome) -> bool:
    """ "With 4 graduating" needs the people whom it counts, and "4 were funded" the things."""
    some = SOME.match(outcome.text) if outcome.shape in ("state", "sentence") else None
    verb = outcome.text[some.end() :].split(" ")[1:2] if some else []
    told = statement(outcome.text) if outcome.shape == "sentence" else None
    is_count = told and SOME.fullmatch(told.subject)
    if (
        not verb
        or re.match("no|every", outcome.text)
        or not (is_count or base_of_gerund(verb[0]) or verb_of(verb[0]))
    ):
        return False
    words = re.sub("[(),]", "", f"{story.action}{story.scope} {story.step}").split(" ")
    plurals = [word for word in words if is_plural(word) or word == "team"]
    if story.unfitted.keys() & {"scope", "method"} and base_of_gerund(verb[0]):
        return True
    if verb != ["passing"] and base_of_gerund(verb[0]):
        return PEOPLE.isdisjoint(map(noun, plurals))
    return not plurals


def lacks_antecedent(story: Story) -> bool:
    told = " and ".join(outcome.text for outcome in story.outcomes).replace("time it ", "")
    return any(_counts_nothing(story, outcome) for outcome in story.outcomes) or not all(
        _has_antecedent(story, each[0], told[: each.start()]) for each in PRONOUN.finditer(told)
    )


def is_anothers_success(story: Story) -> bool:
    """ "The film made $9 million", of something that the line does not name."""
    work = content(f"{story.action}{story.scope} {story.step}")
    wins = (SUCCESS.match(outcome.text) for outcome in story.outcomes if outcome.shape == "sentence")
    return any(win and content(win["who"]).isdisjoint(work) for win in wins)


def with_work_named(story: Story, outcome: Outcome) -> Outcome:
    """ "The work was adopted" as "the checklist was adopted", where that is what they made."""
    made, said = _made(story), re.match(r"the work (\w+) ", outcome.text)
    if not (made and said and not made.istitle() and kind_of(made) in "nsm"):
        return outcome
    verb = {"was": "were", "is": "are"}.get(said[1], said[1]) if is_plural(made) else said[1]
    return replace(outcome, text=f"the {made} {verb} {outcome.text[said.end() :]}")
