"""What a weak line says of where the work was done, kept after the deed that takes its place."""

import re

from apps.authoring.engine.answers.articles import UNDERTAKINGS
from apps.authoring.engine.answers.objects import VAGUE_WORK
from apps.authoring.engine.answers.openings import is_activity, is_heading, work_of
from apps.authoring.engine.answers.phrases import (
    DEPENDENT,
    EVENTS,
    PEOPLE,
    base_of_gerund,
    content,
    head_of,
    lowered,
    noun,
    with_article,
)
from apps.authoring.engine.answers.syntax import as_named, things
from apps.authoring.engine.words import answer_words

ROLES = PEOPLE | answer_words("offices")
ROLE = re.compile(r"(?P<role>(?:\w+ )?[\w-]+) (?P<link>of|for|at|in|on) (?P<body>.+)")
TOOK_PART = re.compile(r"(?:participated|took part|involved) in ", re.IGNORECASE)
WORKED = re.compile(r"worked (on|with) (.+)", re.IGNORECASE)
NO_WHOLE = frozenset(["fixing", "handling", "support", "work"])
LONGEST_ACTION_WORDS = 9
EMPTY = content("work support stuff things issues activities projects responsibilities")


def _as_role(line: str) -> str:
    said = ROLE.fullmatch(lowered(line)) if is_heading(line) else None
    role = said["role"].split(" ")[-1] if said else ""
    if not (said and role.lower() in ROLES and (body := things(said["body"]))):
        return ""
    return f"as {with_article(said['role']) if role in PEOPLE else said['role']} {said['link']} {body}"


def _as_whole(line: str, work: str) -> str:
    head = noun(head_of(work))
    if TOOK_PART.match(line) and work.startswith(("a ", "an ", "the ")):
        return f"as part of {work}"
    if head in EVENTS - {"program", "programme", "project", "review", "study"} and not is_activity(work):
        return f"for {work}"
    if worked := WORKED.fullmatch(line):
        return "" if head in PEOPLE else f"while working {worked[1]} {work}"
    is_whole = head in EVENTS | UNDERTAKINGS or (is_activity(work) and head not in NO_WHOLE)
    is_a_deed = base_of_gerund(work.split(" ")[0]) or " and " in work or " of " in work
    return f"as part of {work}" if is_whole and not is_a_deed else ""


def setting_of(line: str, action: str) -> str:
    """Nothing where the action names the line's topic, or the line has none."""
    if content(line) <= content(action) or re.search(" (?:as|while) ", action):
        return ""
    if role := _as_role(line):
        return role
    if DEPENDENT.search(action) or action.count(" ") >= LONGEST_ACTION_WORDS:
        return ""  # it would seem to hang on the last clause, or pad a line that says enough
    worked = WORKED.fullmatch(line)
    work = as_named(worked[2] if worked else work_of(line))
    topic = content(work or "") - EMPTY
    if not (work and topic) or VAGUE_WORK.search(work) or not topic.isdisjoint(content(action)):
        return ""
    setting = _as_whole(line, work)
    return "" if setting.startswith("for ") and " for " in action else setting
