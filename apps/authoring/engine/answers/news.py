"""Whether a statement is good news, and news of the candidate's work."""

import re

from apps.authoring.engine.answers.changes import UNWANTED, is_setback
from apps.authoring.engine.answers.phrases import (
    PEOPLE,
    PLACES,
    base_of_gerund,
    figures,
    head_of,
    is_plural,
    noun,
)
from apps.authoring.engine.answers.predicates import Statement
from apps.authoring.engine.words import answer_words

SETBACKS = answer_words("setbacks") | answer_words("mishaps")
OPINIONS, OWN_SUCCESS = answer_words("opinions"), answer_words("own_success")
SERVED = answer_words("cared_for") | answer_words("learners")
OTHERS = (PEOPLE - SERVED) | answer_words("organisations")
DENIED = re.compile(
    r"^(?:no|nobody|none|nothing|zero|only|fewer|less|under)\b|\b(?:never|not|no longer|rarely|only) "
)
MISHAP = re.compile(
    r"\b(?:closed down|shut|r[au]n(?:ning)? out|late|worse|slower|wrong|behind|over budget|missing)\b"
)
RETURNED = re.compile(r"\b(?:came|sent|went) back\b|\breturned\b")
WELCOME = re.compile(
    r"\b(?:us|com|buy|order|pay|show|attend|visit|book|work)ing(?: up)?(?: it| them| back)?$"
)
REMEDIES = frozenset(["avoid", "catch", "clear", "close", "find", "fix", "prevent", "resolve", "stop"])
TELLING = (answer_words("done_by_subject") | answer_words("done_to_subject") | {"be"}) - {"get", "use"}


def _is_bad(told: Statement) -> bool:
    """As it would be with no "no" in it."""
    words = told.said.split(" ")
    named = {noun(head_of(told.subject)), *map(noun, words[1:])}
    has_trouble = not UNWANTED.isdisjoint(named) and told.verb not in REMEDIES
    is_eased = re.search(r"\b(?:fewer|less|no|zero|without|smaller|shorter|lower)\b", told.said)
    has_closed = (
        told.verb == "close" and noun(head_of(told.subject)) in PLACES | OTHERS and told.voice == "bare"
    )
    went_wrong = told.verb in SETBACKS and not re.match(r"left (?:on|with|early) ?", told.said)
    return went_wrong or has_closed or bool((has_trouble or MISHAP.search(told.said)) and not is_eased)


def is_good_news(told: Statement) -> bool:
    if told.verb in OPINIONS or "happ" in told.said:
        return False
    if (setback := is_setback(told.text)) is not None:
        return not setback
    if told.verb in ("stop", "quit") and base_of_gerund(told.said.partition(" ")[2].split(" ")[0]):
        return not WELCOME.search(told.said)
    if DENIED.search(told.text):
        is_spared = re.search(r"\b(?:need|needed|ha(?:d|ve) to|request|requested|wait)\b", told.said)
        return _is_bad(told) or bool(is_spared or RETURNED.search(told.said))
    is_bare = " " not in re.sub(r"^(?:was|were|got|is|are) ", "", told.said)  # "the event ran"
    return not _is_bad(told) and (not is_bare or bool(figures(told.subject)) or told.verb in TELLING)


def is_anothers(told: Statement) -> bool:
    """ "The partners won the case" says nothing of the candidate, and nor does "Priya won it"."""
    head = head_of(told.subject)
    is_named = told.subject.istitle() and not is_plural(head)
    is_other = head == "they" or is_named or (noun(head) in OTHERS and not figures(told.subject))
    is_helped = (
        re.search(r"\b(?:it|them|back|fewer|more|less|faster|sooner|earlier|on time|ahead)\b", told.said)
        and not is_named
    )
    is_success = told.verb in OWN_SUCCESS and told.voice != "passive"
    return bool(
        re.search(r"\b(?:another|other) (?:rep|team)", told.subject)
        or (is_other and is_success and not is_helped)
    )
