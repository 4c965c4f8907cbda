"""A verb that was typed alone, or with "it" or "them", put before the object that the line names."""

import re

from apps.authoring.engine.answers.openings import (
    CARED_FOR,
    CONCRETE,
    OUTCOMES,
    as_done,
    helped_in,
    is_activity,
    is_heading,
    takes_a_verb,
    work_of,
)
from apps.authoring.engine.answers.phrases import (
    ALWAYS_ONE,
    CONJUNCT,
    EVENTS,
    PEOPLE,
    PLACES,
    base_of_gerund,
    head_of,
    is_plural,
    noun,
    verb_of,
)
from apps.authoring.engine.answers.plain_english import PARTICLES
from apps.authoring.engine.answers.syntax import clause, things
from apps.authoring.engine.grammar import ACTIVITIES, NOUN_LIKE
from apps.authoring.engine.words import answer_pairs, answer_words, meaning
from apps.language import verbs

LEADING, NO_OBJECT, MAKING = answer_words("leading"), answer_words("no_object"), answer_words("making")
DONE_TO_PEOPLE, ONLY_DONE_TO_PEOPLE = answer_words("done_to_people"), answer_words("only_done_to_people")
TOPIC_LINKS = answer_pairs("topic_links")
PUT_ON = frozenset(["automate", "complete", "conduct", "create", "deliver", "design", "perform"])
VAGUE_WORK = re.compile(r"\b(?:various|all aspects|general|other|different|tasks|duties|daily)\b")
STANDS_FOR_WORK = re.compile(r" (?:all of (?:it|them)|(?:it|them)(?: all)?)\b")
COUNTS_THE_WORK = re.compile(
    r"(\w+ (?:about |over )?\d[\d,]*\+?(?: new)?)(?: ones| of them)?( (?:to|an?|per|in|for|using|with) .+)?"
)


def only_verbs(action: str) -> list[str]:
    parts = [part.split(" ") for part in CONJUNCT.split(action)[::2]]
    is_bare = all(verb_of(part[0]) and PARTICLES.issuperset(part[1:]) for part in parts)
    return [verb_of(part[0]) for part in parts] if is_bare else []


def can_take(verb: str, work: str, *, pointed_at: bool = False) -> bool:
    """Whether the work can be this verb's object. `pointed_at`: the candidate said "wrote them"."""
    head = noun(head_of(work))
    if not things(work) or VAGUE_WORK.search(work) or verb in NO_OBJECT:
        return False
    if head in PEOPLE:
        return pointed_at or verb in DONE_TO_PEOPLE or verb in LEADING - {"run", "plan", "own"}
    if (
        verb == f"re{head}"
        or (verb, head) == ("sell", "sale")
        or (meaning(verb) == meaning(head) and not (pointed_at or head.endswith("ing")))
    ):
        return False
    if verb in ("complete", "conduct", "deliver", "perform", "provide") and is_activity(work):
        return True
    if verb in LEADING or (verb in PUT_ON and head in EVENTS | {"training", "testing"}):
        return True
    if (
        is_activity(work) and head not in ACTIVITIES and verb != "automate" and not pointed_at
    ) or verb in ONLY_DONE_TO_PEOPLE:
        return False
    is_one = head not in PLACES and (head in ALWAYS_ONE or verb in MAKING or work.startswith(("the ", "a ")))
    is_thing = is_plural(head_of(work)) or head in CONCRETE or (is_one and not is_activity(work))
    is_event = head in EVENTS and verb not in MAKING - {"prepare"}
    return pointed_at or (is_thing and not is_event)


def _on_people(line: str, own: list[str], *, pointed_at: bool) -> str | None:
    """ "Helped students with math" and "tutored". The secretary whom one helped is never the object."""
    whom, topic = helped_in(line)
    is_served = is_plural(head := head_of(whom)) and (pointed_at or noun(head) in CARED_FOR)
    if is_served and not topic and (pointed_at or DONE_TO_PEOPLE.issuperset(own)):
        return whom
    if is_plural(head) and things(topic) and line.endswith(f" with {topic}") and own[-1] in TOPIC_LINKS:
        return f"{whom} {TOPIC_LINKS[own[-1]]} {topic}"
    first, _, rest = topic.partition(" ")
    if rest and (doing := base_of_gerund(first)):  # "scheduling meetings"
        topic = rest if doing in LEADING else ""
    is_theirs = noun(head) not in CARED_FOR and is_plural(head_of(topic)) and takes_a_verb(topic)
    fits = is_theirs and all(verb not in DONE_TO_PEOPLE and can_take(verb, topic) for verb in own)
    return f"{topic} for {whom}" if fits and " for " not in topic else None


def _object_for(line: str, own: list[str], *, pointed_at: bool) -> str | None:
    if helped_in(line)[0]:
        return _on_people(line, own, pointed_at=pointed_at)
    work = work_of(line)
    if pointed_at and (owned := re.fullmatch(r"(?:the )?[a-z]+ of ([a-z ]+s)", work)) and is_activity(work):
        return things(owned[1])  # of "the maintenance of vehicles"
    first, _, rest = work.partition(" ")
    if first in map(verbs.gerund, own):  # "loaded", of "loading trucks"
        return rest
    if base_of_gerund(first) in LEADING and LEADING.issuperset(own) and is_plural(head_of(rest)):
        return things(rest)  # of "scheduling meetings"
    if pointed_at and base_of_gerund(first) in DONE_TO_PEOPLE and noun(head_of(rest)) in PEOPLE:
        return things(rest)  # of "hiring engineers"
    if done := as_done(line) or (not work and verb_of(line) not in NO_OBJECT and clause(line)):
        verb, _, work = done.partition(" ")
        if meaning(verb_of(verb)) in map(meaning, own):
            return things(work)
        # A line's own deed is not dropped.
        if (
            as_done(line)
            and verb_of(verb) in NOUN_LIKE
            and first.endswith("ing")
            and rest == work
            and not pointed_at
        ):
            return None  # "shipping labels"
        is_replaced = as_done(line) or (verb_of(verb) in LEADING and LEADING.issuperset(own))
        if " and " in work or verb_of(verb) in OUTCOMES or not is_replaced:
            return None
    return things(work) if all(can_take(verb, work, pointed_at=pointed_at) for verb in own) else None


def with_object(line: str, action: str) -> str | None:
    """For an answer with no object of its own: "wrote", "checked and filed them every day", "wrote 12"."""
    work = work_of(line)
    if (counted := COUNTS_THE_WORK.fullmatch(action)) and is_plural(head_of(work)) and takes_a_verb(work):
        return clause(f"{counted[1]} {work.removeprefix('the ')}{counted[2] or ''}")
    before, *after = STANDS_FOR_WORK.split(action, maxsplit=1)
    rest = "".join(after)
    if particle := re.match(r" (?:up|out|down|off|back)\b(?! to date)| in$", rest):
        before, rest = before + particle[0], rest[particle.end() :]
    if before == "did" and (
        done := as_done(line) or ((after or is_heading(line)) and work and f"did {work}")
    ):
        return clause(done + rest)
    if after and re.search(r"\bthem\b", action) and re.match("an? ", work):
        return None  # "them" cannot be one survey
    own = only_verbs(before.removesuffix(" to"))
    thing = _object_for(line, own, pointed_at=bool(after)) if own else None
    if not thing and before in ("replied to", "responded to") and is_plural(head_of(work)):
        thing = things(work)
    return clause(f"{before} {thing}{rest}") if thing and not things(rest.strip()) else None
