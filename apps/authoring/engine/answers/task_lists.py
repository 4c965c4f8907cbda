"""An answer that lists tasks, with no verb."""

import re

from apps.authoring.engine.answers.actions import as_deed
from apps.authoring.engine.answers.names import TOOLS
from apps.authoring.engine.answers.openings import CARED_FOR, helped_in, is_support, opens_well
from apps.authoring.engine.answers.phrases import PEOPLE, PLACES, content, head_of, is_plural, listed, noun
from apps.authoring.engine.answers.settings import setting_of
from apps.authoring.engine.answers.syntax import complement, things, verb_phrases
from apps.authoring.engine.answers.word_classes import shape_of, words_of
from apps.authoring.engine.grammar import ONLY_VERBS, may_be_verb
from apps.authoring.engine.words import answer_words

TASKS = answer_words("tasks") | answer_words("fields")
LINKED = re.compile(" (?:at|for|in|on|to) ")  # the list would seem to be of the last noun


def as_handled(line: str, short: str, answer: str) -> tuple[str, str] | None:
    """A list of tasks with no verb, as their share of the work: "the venue, catering and speakers"."""
    whom, topic = helped_in(line)
    if whom and not topic and answer.startswith("with ") and complement(answer) == answer:
        return f"helped {whom} {answer}", ""
    first, tasks = as_deed(line, short) if line and short else None, re.split(",? and |, ", answer)
    said = things(listed(tasks)) if tasks[1:] and all(map(_is_task, tasks)) else None
    if not said or not content(said).isdisjoint(content(line)):
        return None
    if not first:
        return (f"handled {said}", "") if setting_of(line, f"handled {said}") else None
    is_for_them = noun(first.split(" ")[-1]) in PEOPLE | CARED_FOR
    return (first, f"handled {said}") if is_support(first) or is_for_them else None


def _is_task(name: str) -> bool:
    """A kind of work, and not a verb with its object: "order packing"."""
    head = head_of(name)
    is_verb = name.split(" ")[0] in ONLY_VERBS or (
        " " in name and not is_plural(head) and may_be_verb(name.split(" ")[0])
    )
    is_work = head in TASKS or noun(head) in TASKS or (is_plural(head) and _may_be_work(noun(head)))
    return is_work and not is_verb and bool(re.fullmatch("[nmg]{0,2}[nsg]", shape_of(words_of(name))))


def _may_be_work(name: str) -> bool:
    is_act = name.endswith(("ing", "tion", "ment", "-up", "-in", "job", "ray")) or may_be_verb(name)
    return is_act and name not in PEOPLE | CARED_FOR | PLACES | TOOLS


def as_examples(action: str, answer: str) -> str | None:
    """Kinds of the work that the action ends with: "repaired bikes, including brakes and tune-ups"."""
    tasks, last = re.split(",? and |, ", answer), action.split(" ")[-1]
    is_work = opens_well(action) and not verb_phrases(action)[1:] and noun(last) not in PEOPLE | CARED_FOR
    are_kinds = all(_is_task(task) or re.fullmatch("[nm]?s", shape_of(words_of(task))) for task in tasks)
    names_no_work = any(noun(head_of(task)) in PEOPLE | TOOLS for task in tasks)
    if not (is_work and are_kinds and tasks[1:]) or names_no_work or LINKED.search(action):
        return None
    said = things(listed(tasks), "")
    return f"{action}, including {said}" if said and content(said).isdisjoint(content(action)) else None
