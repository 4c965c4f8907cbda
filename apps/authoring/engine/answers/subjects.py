"""A result that has a subject of its own, or has lost one: "every site opened", "adopted by 6 teams"."""

import re

from apps.authoring.engine.answers.amounts import BOUND, NUMBER, RATE
from apps.authoring.engine.answers.news import is_anothers, is_good_news
from apps.authoring.engine.answers.phrases import PEOPLE, head_of, is_plural, noun, verb_of
from apps.authoring.engine.answers.predicates import (
    PARTICIPLES,
    Statement,
    after_verb,
    participle_of,
    statement,
)
from apps.authoring.engine.answers.pronouns import things
from apps.authoring.engine.answers.story import Outcome
from apps.authoring.engine.words import answer_words
from apps.language import verbs

INTRANSITIVE, DONE_TO_SUBJECT = answer_words("intransitive"), answer_words("done_to_subject")
HONOURED, TAKEN_UP = answer_words("honoured"), answer_words("taken_up")
SOME = re.compile(
    rf"(?:all |only )?(?:{NUMBER}|one|some|all|both|most|everyone|nobody|no one|none)"
    r"(?: (?:out )?of (?:\d+|them))?"
)
COUNTED = re.compile(rf"(?:(?:all )?{NUMBER}|more|fewer) ")
WE = re.compile(r"^we (?=(?:could|\w+ed|went|came|quit) )(?!used to)")
STATE = re.compile(r"(?:(?<=s)|(?<=people)|(?<=all)|(?<=both)) (?=\w+ing |still |back |ready |in good )")
ELLIPSIS = re.compile(r"(?:(i|it) )?(?:(is now|is still|is|was|got) )?(\w+) ?(.*)")
AFTER_PASSIVE = re.compile(r"(?:by|in|on|as|to|back|up by|out (?:\w+ly|on|to|across)|off by|\w+[ -]wide)\b")
# Things have these done to them, though people do them: "96% shipped on time".
EITHER_WAY = frozenset(["book", "close", "enrol", "enroll", "open", "pay", "sell", "settle", "ship"])


def _may_be_no_statement(told: Statement) -> bool:
    """ "450 logged dives", "500 a day on a straight run", "grades went 52% to 63%"."""
    word, _, rest = told.said.partition(" ")
    is_noun_phrase = SOME.fullmatch(told.subject) and re.match(r"\w+ed [a-z]", told.said) and things(rest)
    is_short = re.search(rf"{RATE}|,(?!\d)", told.subject) or re.match(
        r"went \S*\d\S* to |used to |did$", told.said
    )
    is_short = is_short or re.match(rf"it (?:was|is) {NUMBER}", told.text)
    lacks_have = word in ("seen", "run", "grown", "shown", "driven")
    return bool(is_short or lacks_have or (is_noun_phrase and told.verb not in INTRANSITIVE))


def _as_phrase(told: Statement) -> str | None:
    """To follow "with", where it is plain who acted: "3 promoted", "all 4 passing"."""
    is_counted = SOME.fullmatch(told.subject) or COUNTED.match(told.subject)
    said = re.sub(r"^(?:was|were|got) (?:later )?", "", told.said) if told.voice == "passive" else told.said
    word, _, rest = said.partition(" ")
    if told.voice == "passive":
        return f"{told.subject} {said}" if is_counted and participle_of(word) else None
    head = head_of(told.subject)
    is_named = head.isalpha() and not SOME.fullmatch(head) and noun(head) not in PEOPLE
    is_thing = is_named or re.match(rf"{BOUND}[$€£]", told.subject)
    is_done_to = (
        word in PARTICIPLES
        or told.verb in (DONE_TO_SUBJECT | TAKEN_UP) - INTRANSITIVE
        or (told.verb == "sign" and is_thing)
        or (is_counted and (told.verb in EITHER_WAY or (is_thing and told.verb not in INTRANSITIVE)))
    )
    if told.voice == "bare" and is_done_to and not (told.verb in EITHER_WAY and noun(head) in PEOPLE):
        return told.text
    is_doer = told.verb in INTRANSITIVE - EITHER_WAY or told.voice == "active"
    is_plain = (verb_of(word) or word in ("went", "got")) and told.verb not in ("die", "have", "quit", "stop")
    if is_counted and is_doer and is_plain and " and " not in rest and not told.subject.startswith("only"):
        return f"{told.subject} {verbs.gerund(told.verb)} {rest}".strip()
    return None


def with_subject(piece: str) -> Outcome | None:
    """Any that cannot be a phrase stays a sentence, in the candidate's words."""
    told = statement(WE.sub("the team ", piece).removeprefix("now "))
    if not told or _may_be_no_statement(told) or not is_good_news(told):
        return None
    if is_anothers(told) and not WE.match(piece):
        return None
    if told.subject == "they" and told.voice != "passive" and told.verb != "be":
        return None  # "they moved the deadline" is of whoever was in charge
    if re.match(rf"an? {NUMBER}", told.subject) and re.match(NUMBER, piece):  # "$900 duty refunded"
        told = told._replace(subject=told.subject.partition(" ")[2])
    if phrase := _as_phrase(told):
        return Outcome(phrase, "state")
    text = re.sub(r"^(?=(?:next|same|largest|biggest) )", "the ", told.text)
    if told.voice == "passive":
        text = text.replace(" got ", " were " if is_plural(head_of(told.subject)) else " was ", 1)
    return Outcome(text, "sentence")


def without_its_verb(piece: str) -> Outcome | None:
    """ "More clients finishing the course", "all in good standing"."""
    for start in STATE.finditer(piece):
        subject, state = piece[: start.start()], piece[start.end() :]
        told = statement(f"{subject} were {state}")
        if told and told.subject == subject and (SOME.fullmatch(subject) or COUNTED.match(subject)):
            is_news = is_good_news(told) and not re.match(r"\w+ing$", state)
            return Outcome(told.text.replace(" were ", " ", 1), "state") if is_news else None
    return None


def without_its_subject(piece: str) -> Outcome | None:
    """ "Named in 9 reviews" is of the candidate, and "adopted by 6 teams" of the work."""
    if not (told := ELLIPSIS.fullmatch(piece)):
        return None
    who, being, done, rest = told.groups()
    if not who and done == "became" and noun(head_of(rest)) not in PEOPLE:
        return Outcome(f"the work became {said}", "sentence") if (said := things(rest)) else None
    verb = participle_of(done)
    if done == "used" and not being and rest.startswith("to "):
        return None  # "used to take a week"
    if being == "is still" and done == "used" and not rest:
        return Outcome("the work is still in use", "sentence")
    if not (being or AFTER_PASSIVE.match(rest)) or not (said := after_verb(verb, rest)):
        return None
    if verb in HONOURED and (who == "i" or not (who or re.match("(?:up )?by ", said))):
        return Outcome(f"was {done} {said}", "honour")
    being = "was" if being in (None, "got") else being
    return Outcome(f"the work {being} {done} {said}", "sentence") if verb in TAKEN_UP and who != "i" else None
