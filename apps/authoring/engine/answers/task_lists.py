"""An answer that lists tasks, with no verb."""

import re

from apps.authoring.engine.answers.actions import as_deed
from apps.authoring.engine.answers.openings import helped_in, is_support, opens_well
from apps.authoring.engine.answers.phrases import PEOPLE, content, head_of, listed, noun
from apps.authoring.engine.answers.syntax import complement, things, verb_phrases
from apps.authoring.engine.answers.word_classes import shape_of, words_of
from apps.authoring.engine.grammar import may_be_verb
from apps.authoring.engine.words import answer_words

TASKS = answer_words("tasks") | answer_words("fields")
LINKED = re.compile(" (?:at|for|in|on|to) ")  # the list would seem to be of the last noun


def as_handled(line: str, short: str, answer: str) -> tuple[str, str] | None:
    """A list of tasks with no verb, as their share of the work: "the venue, catering and speakers"."""
    whom, topic = helped_in(line)
    if whom and not topic and answer.startswith("with ") and complement(answer) == answer:
        return f"helped {whom} {answer}", ""
    first, tasks = as_deed(line, short) if line and short else None, re.split(",? and |, ", answer)
    if not (first and is_support(first) and tasks[1:] and all(map(_is_task, tasks))):
        return None
    said = things(listed(tasks))
    return (first, f"handled {said}") if said and content(said).isdisjoint(content(first)) else None


def _is_task(name: str) -> bool:
    """A listed kind of work, and not a verb with its object: "order packing"."""
    is_verb = " " in name and may_be_verb(name.split(" ")[0])
    return not is_verb and not TASKS.isdisjoint((head_of(name), noun(head_of(name))))


def as_examples(action: str, answer: str) -> str | None:
    """Kinds of the work that the action ends with: "repaired bikes, including brakes and tune-ups"."""
    tasks, last = re.split(",? and |, ", answer), action.split(" ")[-1]
    is_work = opens_well(action) and not verb_phrases(action)[1:] and noun(last) not in PEOPLE
    are_kinds = all(_is_task(task) or (re.fullmatch("[nm]?s", shape_of(words_of(task)))) for task in tasks)
    are_people = any(noun(head_of(task)) in PEOPLE for task in tasks)
    if not (is_work and are_kinds and tasks[1:]) or are_people or LINKED.search(action):
        return None
    said = things(listed(tasks), "")
    return f"{action}, including {said}" if said and content(said).isdisjoint(content(action)) else None
