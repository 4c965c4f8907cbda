"""What a weak line says that the work was, and whose."""

import re

from apps.authoring.engine.answers.articles import UNDERTAKINGS
from apps.authoring.engine.answers.phrases import (
    EVENTS,
    PEOPLE,
    PLACES,
    as_past,
    base_of_gerund,
    head_of,
    is_plural,
    lowered,
    noun,
    verb_of,
)
from apps.authoring.engine.answers.syntax import things
from apps.authoring.engine.grammar import (
    ACTIVITIES,
    ONLY_VERBS,
    from_gerund,
    from_noun,
    may_be_verb,
    opens_with_plain_verb,
    opens_with_verb,
)
from apps.authoring.engine.words import ACTION_NOUNS, answer_words, word_set
from apps.language import verbs
from apps.scoring.engine.writing.bullets import analyse

OUTCOMES, CONCRETE, FIELDS = answer_words("outcomes"), answer_words("concrete"), answer_words("fields")
CONDUCTED, CREATED, CARED_FOR = answer_words("conducted"), answer_words("created"), answer_words("cared_for")
AIMS = OUTCOMES | word_set("aims")
PRODUCTS, COMPLETED = answer_words("products"), answer_words("completed")
# The work itself follows these. After "assisted" or "worked with" come the colleagues.
BEFORE_WORK = re.compile(
    r"(?:i )?(?:was |am )?(?:\w+ly )?(?:(?P<duty>(?:responsible|accountable) for|in charge of|tasked with"
    r"|(?:my |main |key |daily |job )?(?:duties|responsibilities|tasks) (?:includ\w+|were|are))"
    r"|(?P<done>dealt with|did|doing|handled|(?:took|taking) care of|look(?:ed|ing) after|made(?! sure))"
    r"|(?:help|assist)\w*(?: out)? (?:with|in)|work\w* on|involved (?:in|with)|participated in|took part in"
    r"|contributed to):? (?P<work>.+)",
    re.IGNORECASE,
)
BEFORE_PEOPLE = re.compile(
    r"(?:worked with|dealt with|attend(?:ed|ing) to|helped|assisted|supported) "
    r"(.+?)(?: (?:with|in|on) (.+))?",
    re.I,
)
LIGHT_VERB = re.compile(r"(?:^|(?<=, )|(?<=and ))(did|made) (?:all (?!of))?(?!not|what|sure|it\b|them\b)")


def is_heading(line: str) -> bool:
    """A line with no verb of its own: "Diary management", "Processing claims"."""
    text, first = lowered(line), line.split(" ")[0].lower()
    has_verb = (
        verb_of(text) or first in ONLY_VERBS or opens_with_plain_verb(text) or analyse(line).weak_opening
    )
    return not has_verb and not BEFORE_WORK.fullmatch(line) and bool(things(text, ""))


def work_of(line: str) -> str:
    """What a weak line says that the work was, where a verb could stand before it."""
    if match := BEFORE_WORK.fullmatch(line):
        return match["work"]
    return lowered(line) if is_heading(line) else ""


def is_duty(line: str) -> bool:
    return bool((match := BEFORE_WORK.fullmatch(line)) and match["duty"])


def is_share(line: str) -> bool:
    """Whether the line claims only a part of its work."""
    return bool((match := BEFORE_WORK.fullmatch(line)) and not (match["duty"] or match["done"]))


def opens_well(action: str) -> bool:
    """With a verb, and not a weak one, unless it says whom they helped or to do what."""
    opening = analyse(action).weak_opening.lower()
    is_help = opening in ("helped", "assisted", "helped to", "help", "assist") and action.count(" ") > 1
    if re.match(r"(?:help(?:ed)? out|had|got|went|was|.* (?:stuff|things))\b", action, re.IGNORECASE):
        return False
    has_verb = verb_of(action) or opens_with_verb(action, "base", "third", "either")
    return bool(has_verb and not is_heading(action) and not is_duty(action) and (is_help or not opening))


def is_support(action: str) -> bool:
    """A second deed is then told as the way that they helped."""
    return bool(re.match("help|assist|support|contribut", action, re.IGNORECASE))


def helped_in(line: str) -> tuple[str, str]:
    """Whom the line says that they helped, and with what."""
    match = BEFORE_PEOPLE.fullmatch(line)
    whom = things(match[1]) if match and not as_done(line) else None
    return (whom, match[2] or "") if match and whom and noun(whom.split(" ")[-1]) in PEOPLE else ("", "")


def _doing(work: str) -> str | None:
    """ "Mopping floors" as "mopped floors"."""
    return from_gerund(work, "past") or (
        as_past(work, is_verb=True) if base_of_gerund(work.split(" ")[0]) else None
    )


def takes_a_verb(work: str) -> bool:
    """Not where it has its own, as "planning trips" does."""
    return bool(work) and not opens_with_verb(work, "past") and not _doing(work)


def is_activity(work: str) -> bool:
    head = head_of(work)
    is_named = (noun(head) in ACTION_NOUNS or head in ACTIVITIES | FIELDS) and not is_plural(head)
    return head not in CONCRETE and (is_named or head.endswith(("ing", "tion", "ment", "ance", "upkeep")))


def as_done(line: str) -> str | None:
    """ "Helped with planning trips" as "planned trips". Only for one who has said that they did it."""
    if work := work_of(line):
        return _doing(work) or from_noun(work, "past")
    match = re.fullmatch(r"(?:i )?help(?:ed)? (?:to )?([a-z]+) (.+)", line, re.IGNORECASE)
    is_verb = match and may_be_verb(match[1]) and noun(match[1]) not in PEOPLE | {"out"}
    is_verb = is_verb and match and not (match[2] in PEOPLE and not is_plural(match[2]))  # "lead teacher"
    return f"{verbs.past(match[1])} {match[2]}" if match and is_verb and " and " not in match[2] else None


def with_full_verbs(action: str) -> str:
    """ "Did payroll" as "handled payroll", and "did interviews" as "conducted interviews"."""

    def fuller(light: re.Match[str]) -> str:
        head = noun(head_of(action[light.end() :]))
        if light[1] == "did":
            if head in CONDUCTED:
                return "conducted "
            return "made " if head == "call" else "completed " if head in COMPLETED else "handled "
        return "created " if light[1] == "made" and head in CREATED else light[0]

    return LIGHT_VERB.sub(fuller, action)


def as_support(line: str) -> str | None:
    """A share of the work, with a verb that claims no more: "Helped with payroll" as "supported payroll"."""
    whom, topic = helped_in(line)
    if whom and line.lower().startswith(("help", "assist", "support")):
        if not topic:
            return f"supported {whom}"
        return f"supported {whom} {line.removesuffix(topic).split()[-1]} {topic}" if things(topic) else None
    whole = things(work_of(line)) if is_share(line) and takes_a_verb(work_of(line)) else None
    if not whole or noun(head_of(whole)) in PEOPLE:
        return None
    if re.match("participated|took part", line, re.IGNORECASE) and whole.startswith(("a ", "an ")):
        return None  # one who ran in a race did not support it
    if noun(head_of(whole)) in EVENTS | PRODUCTS | UNDERTAKINGS:
        return f"contributed to {whole}"
    is_craft = line.lower().startswith("work") and head_of(whole) not in FIELDS
    return None if is_craft else f"supported {whole}"  # a plumber does not support plumbing


def with_plain_opening(line: str) -> str:
    """A duty as something done, in the past tense. It claims no more than the duty did."""
    match = BEFORE_WORK.fullmatch(line)
    if is_heading(line):
        past = _doing(lowered(line)) or ""
        is_sure = not re.search(" and | (?:jobs|duties|tasks)$", past) and (
            is_plural(head_of(past)) or re.match(r"\w+ (?:the|an?) ", past)
        )
        return past if is_sure else line
    if not match or re.match(r"tasked", line, re.IGNORECASE):
        return line
    work, opening = match["work"], (match["done"] or "").lower()
    if opening == "made" or (opening == "did" and head_of(work) not in ("hair", "nails", "makeup")):
        return with_full_verbs(f"{opening} {work}")
    if opening.endswith(("after", "care of")) and noun(head_of(work)) in CARED_FOR - {
        "client",
        "customer",
        "guest",
    }:
        return f"cared for {work}"
    if not match["duty"]:
        return line
    if done := _doing(work):
        return line if verb_of(done) in AIMS else done  # it may be only the aim
    named, head = things(work), noun(head_of(work))
    if not named or (base_of_gerund(work.split(" ")[0]) and " " in work.partition(" and ")[0]):
        return line
    if head in CARED_FOR:
        return f"looked after {named}"
    if head in PEOPLE | PLACES | {"performance", "quality", "safety"} and head != "business":
        return f"oversaw {named}"
    return f"{'provided' if head in ('advice', 'care', 'support') else 'handled'} {named}"
