"""Saying the same in fewer words: "Responsible for managing" becomes "Managed"."""

import re

from apps.authoring.engine.assertions import claims_of
from apps.authoring.engine.grammar import (
    INFLECT,
    ONLY_VERBS,
    Form,
    from_finite,
    from_gerund,
    from_noun,
    opens_with_verb,
    verb_for,
)
from apps.authoring.engine.light_verbs import CARRIED, without_light_verbs
from apps.authoring.engine.sentence import Sentence
from apps.authoring.engine.words import CHANGES, base_of, capitalised, meaning, word_set
from apps.language.folding import tidy
from apps.language.function_words import DETERMINERS
from apps.language.skills.terms import skill_terms

# "Tasked with" is absent on purpose: being told to build something is not the same as building it.
DUTY = re.compile(
    r"(?:i )?(?:was |am )?(?:(?:responsible|accountable) for|in charge of):? "
    r"|(?:my )?(?:main |key |daily |job )?(?:duties|responsibilities|tasks) (?:includ(?:ed?|es)|were|are):? ",
    re.IGNORECASE,
)
DUTY_TO = re.compile(
    r"(?:i )?(?:was |am )?(?:responsible to|able to) |my (?:main )?(?:role|job) (?:was|is) to ", re.IGNORECASE
)
HELP = re.compile(
    r"(?:i )?(?:(?:help|assist)(?:ed)? (?:with|in)|(?:was )?involved in|participated in|took part in) ",
    re.IGNORECASE,
)
PASSIVE = re.compile(r"([^,;]+?) (?:was|were) (\w+ed(?: out| up)?) by me\b(?! and)(.*)")
AIMS = word_set("aims")
FILLERS = (
    (re.compile(r"^(?:Successfully|Effectively|Actively|Efficiently) (?=\w+ed |led |built |ran )"), ""),
    (re.compile(r"(?<!\bto) (?:successfully|effectively|actively) (?=\w+(?:ed|ing) )"), " "),
    (
        re.compile(r"^(\w+ed(?: on| with)?) (?:various|a (?:wide )?(?:variety|range) of) (?=[\w -]+s\b)"),
        r"\1 ",
    ),
    (
        re.compile(r"^([^,]+?),? and (?:other|related) (?:tasks|duties) as (?:assigned|needed|required)"),
        r"\1",
    ),
    (re.compile(r"^Dealt with\b(?!.* (?:about|regarding|over) |.*(?:families|patients|people)$)"), "Handled"),
    (re.compile(r"\bin order to\b"), "to"),
    (re.compile(r"^Utili[sz]ed\b"), "Used"),
    (re.compile(r"\butili[sz]ing\b"), "using"),
    (re.compile(r"\bon an? (daily|weekly|monthly|quarterly) basis\b"), r"\1"),
)


def _claims_an_aim(text: str) -> bool:
    """With a figure, "responsible for raising sales" reports a result. Without one it may be only the job."""
    verbs = [claim.verb.text for claim in claims_of(Sentence(text)) if claim.verb]
    changes = any(meaning(verb) in CHANGES for verb in verbs) and not re.search(r"\d", text)
    return changes or any(base_of(verb) in AIMS for verb in verbs) or text.startswith(("had ", "have "))


def _duty(text: str, form: Form) -> str | None:
    if match := DUTY.match(text):
        rest = text[match.end() :]
        done = from_gerund(rest, form) or from_noun(rest, form)
        if done is None and (verb := verb_for(rest)):
            listed = not re.search(r"for|of", match.group())  # a duty is no authority over it
            done = f"{INFLECT[form]('handle' if listed else verb)} {rest}"
        return None if done is None or _claims_an_aim(done) else done
    if (match := DUTY_TO.match(text)) and opens_with_verb(text[match.end() :], "base", "either"):
        return from_finite(text[match.end() :], form)
    return None


def _help(text: str, form: Form) -> str | None:
    if not (match := HELP.match(text)):
        return None
    rest = text[match.end() :]
    if re.match(r"\w+ (?:meeting|session|review|call|event|exercise)s\b", rest) and "ed in" in match.group():
        return None  # "participated in planning meetings" may mean only being there
    action = from_gerund(rest, "base") or from_noun(rest, "base")
    present = form == "base" and not re.search(r"ed |took |was ", match.group().lower())
    return f"{'help' if present else 'helped'} {action}" if action else None


def _pronoun(text: str) -> str | None:
    rest = re.sub(r"^I(?:(?: have|['’]ve)(?= \w+ed ))? (?:also )?", "", text)
    plain_verb = opens_with_verb(rest, "past", "base", "either") and not rest.startswith(
        ("have ", "had ", "do ")
    )
    return rest if rest != text and plain_verb and not re.search(r"\b(?:I|my|me)\b", rest) else None


def _passive(text: str) -> str | None:
    """Only where the line itself says who did it."""
    if not (match := PASSIVE.fullmatch(text)) or not opens_with_verb(match[2], "past"):
        return None
    first = match[1].split(" ")[0]
    if first.lower() not in DETERMINERS and not (
        first.istitle() and first.endswith(("s", "ly")) and not skill_terms().lookup(first)
    ):
        return None
    return f"{match[2]} {match[1][0].lower()}{match[1][1:]}{match[3]}"


def _own_verb(text: str) -> str | None:
    """For the opening only, and not where a list might have hung on the verb that goes."""
    carried = CARRIED.match(text)
    if not carried or carried["period"] or re.search(r",| and | or ", text):
        return None
    return without_light_verbs(carried.group()) + text[carried.end() :]


def _ended(text: str) -> str | None:
    """The past tense, where the first word can only be a verb."""
    words = text.split(" ")
    if len(words) < 3 or not (
        words[1] in DETERMINERS or words[1].isdigit() or base_of(words[0].rstrip(",")) in ONLY_VERBS
    ):
        return None
    phrase = text[0].lower() + text[1:]
    if opens_with_verb(phrase, "gerund"):
        return from_gerund(phrase, "past")
    return from_finite(phrase, "past") if opens_with_verb(phrase, "base", "third") else None


def tighten(text: str, form: Form = "past", *, ended: bool = False) -> str:
    """The line as it was, unless a shorter wording is sure to be grammatical and to mean the same."""
    text = tidy(text)
    shorter = _duty(text, form) or _help(text, form) or _pronoun(text) or _passive(text) or text
    shorter = (ended and _ended(shorter)) or shorter
    shorter = _own_verb(shorter) or shorter
    for pattern, replacement in FILLERS:
        shorter = pattern.sub(replacement, shorter)
    return text if shorter == text else capitalised(shorter)
