"""A count of people: those whom the work served, or who made up its group."""

import re

from apps.authoring.engine.answers.actions import link_to_people
from apps.authoring.engine.answers.objects import DONE_TO_PEOPLE, LEADING, MAKING
from apps.authoring.engine.answers.openings import CARED_FOR
from apps.authoring.engine.answers.phrases import (
    EVENTS,
    PEOPLE,
    PLACES,
    figures,
    head_of,
    is_plural,
    noun,
    verb_of,
    with_article,
)
from apps.authoring.engine.answers.sizes import Scoped, count_in
from apps.authoring.engine.answers.syntax import GIVING, things, verb_phrases
from apps.authoring.engine.words import answer_words

ROOMY = PLACES | answer_words("roomy")
PRINCIPALS, MADE_OF_PEOPLE = answer_words("principals"), answer_words("made_of_people")
SERVED, PAPERWORK = (
    (CARED_FOR & PEOPLE) | PRINCIPALS | answer_words("served"),
    tuple(answer_words("paperwork")),
)
PUBLIC = (SERVED - PRINCIPALS) | answer_words("public")
ANYONE = frozenset(["employee", "hire", "people", "person", "staff", "worker"])
ORGANISING = answer_words("organising")
WITH_A_GROUP = LEADING | DONE_TO_PEOPLE | {"build", "conduct", "join", "support"}
LARGEST_CREW = 20  # fewer may be those who did the work, and not those whom it served


def last_noun(action: str) -> str:
    return noun(action.split(" ")[-1])


def as_members(action: str, piece: str) -> Scoped | None:
    """ "Led the choir" with "45 students"."""
    count, group = count_in(piece), action.split(" ")[-1]
    if not count or group not in MADE_OF_PEOPLE or count.rate not in ("", " at a time", " at once"):
        return None
    head = noun(head_of(count.thing))
    members = PEOPLE - (CARED_FOR if group in ("team", "crew") else frozenset()) | {"case"}
    own = re.fullmatch(r"(\w+) (?:an?|the) ((?:\w+ ){0,2}\w+)", action)
    if not own or verb_of(action) not in WITH_A_GROUP or count.rest or (head and head not in members):
        return None
    return Scoped(f"{own[1]} {with_article(own[2])} of {piece}")


def _is_served(action: str, piece: str, head: str) -> bool:
    """People in general, or staff, may be those who did the work."""
    if noun(head) in SERVED - {"people"} or head.endswith("-olds"):
        return True
    if noun(head) in ("supplier", "vendor", "volunteer") and not any(map(action.count, PAPERWORK)):
        return False
    words = set(map(noun, action.split(" ")))
    is_many = any(int(number.replace(",", "")) >= LARGEST_CREW for number in re.findall(r"\d[\d,]*", piece))
    is_service = (
        is_many and verb_of(action) in ORGANISING and words.isdisjoint(ROOMY | {"operation", "shift"})
    )
    is_theirs = any(map(action.count, PAPERWORK)) or (head == "people" and not words.isdisjoint(EVENTS))
    is_given = verb_of(action) in ("present", "teach") or (is_many and verb_of(action) in GIVING | MAKING)
    return noun(head) in PEOPLE and (is_service or is_theirs or is_given)


def _link_to(action: str, head: str) -> str:
    link, last = link_to_people(action), last_noun(action)
    if link == "with" and (verb_phrases(action)[1:] or noun(action.split(" ")[-2]) in PEOPLE):
        return "for"  # "led parent meetings" for the pupils
    if re.fullmatch(r"(?:helped|assisted) (?:\w+ )?\w+s", action, re.IGNORECASE):
        return ""  # whatever the noun, it says whom they helped
    if verb_phrases(action)[1:] and figures(verb_phrases(action)[-1]):
        return ""  # they would seem to be those of the counted things alone
    if link:
        return "with" if link == "for" and head == "participants" else link
    is_for_owner = noun(head) in PRINCIPALS and last in CARED_FOR  # "roomed patients for 3 doctors"
    is_for_owner = is_for_owner or (noun(head) in ("client", "family") and last in CARED_FOR - PEOPLE)
    return "for" if is_for_owner and " for " not in action else ""


def for_people(action: str, piece: str) -> Scoped | None:
    """Those whom it served, counted or not: "4 executives", "diabetic patients", "the finance team"."""
    head = head_of(piece.partition(" aged ")[0])
    is_named = piece.startswith("groups of ") or not figures(piece)
    whom, link = piece if count_in(piece) else is_named and things(piece), _link_to(action, head)
    if head in action.split(" ") or not (whom and link and _is_served(action, piece, head)):
        return None
    if last_noun(action) in ("floor", "project", "shift") and noun(head) not in CARED_FOR:
        return None
    if noun(head) == "manager" and action.split(" ")[-1] in ROOMY:
        return None  # they may have been the candidate's own
    is_whole = is_plural(head) or re.fullmatch(r"the (?:[A-Z]+|\w+ \w+)", whom)
    return Scoped(action, f" {link} {whom}") if is_whole else None


def for_leaders(action: str, piece: str) -> Scoped | None:
    """ "CEO, CFO and 2 VPs"."""
    named = re.fullmatch(r"(?:the )?(C[A-Z]O(?:, C[A-Z]O)* and (?:C[A-Z]O|(.+)))", piece)
    if not named or link_to_people(action) != "for" or (named[2] and not for_people(action, named[2])):
        return None
    return Scoped(action, f" for the {named[1]}")


def are_alike(one: str, other: str) -> bool:
    """Whether a count of some people can stand for the others: "parents (18 families)"."""
    both = {one, other}
    return both <= PUBLIC or both <= PRINCIPALS or (both.isdisjoint(PUBLIC) and not both.isdisjoint(ANYONE))
