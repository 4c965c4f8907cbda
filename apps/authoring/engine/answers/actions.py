"""The line, restated with what the candidate says that they did themselves."""

import re

from apps.authoring.engine.answers.articles import UNDERTAKINGS
from apps.authoring.engine.answers.objects import (
    COUNTS_THE_WORK,
    DONE_TO_PEOPLE,
    LEADING,
    MAKING,
    VAGUE_WORK,
    only_verbs,
    with_object,
)
from apps.authoring.engine.answers.openings import (
    AIMS,
    CARED_FOR,
    PRODUCTS,
    as_done,
    as_support,
    helped_in,
    is_activity,
    is_duty,
    is_share,
    is_support,
    opens_well,
    with_full_verbs,
    work_of,
)
from apps.authoring.engine.answers.phrases import (
    COMPOUND_HEADS,
    EVENTS,
    PEOPLE,
    base_of_gerund,
    content,
    figures,
    head_of,
    inflected,
    is_plural,
    noun,
    verb_of,
)
from apps.authoring.engine.answers.syntax import (
    GIVING,
    as_named,
    clause,
    things,
    verb_phrases,
)
from apps.authoring.engine.grammar import NOUN_LIKE
from apps.authoring.engine.words import answer_words
from apps.language.function_words import PREPOSITIONS
from apps.language.verbs import form_of
from apps.scoring.engine.writing.bullets import analyse

LIGHT = LEADING | {"conduct", "give", "perform", "provide", "take", "undertake"}
DONE_FOR = MAKING | answer_words("readying")
NO_DEED = answer_words("no_deed")
WORKPLACE = re.compile(
    r"(?:worked|served|helped(?: out)?) (?P<link>at|in(?= the | an? )|as"
    r"|on(?= (?:the|a) (?:\w+ )?(?:line|floor|ward|desk|farm|site|boat|ship|rig|counter)$)) (?P<place>.+)"
    r"|(?:was )?(?P<role>(?:part|a member) of) (?P<team>.+)",
    re.IGNORECASE,
)
HELPED_SOMEONE = re.compile(r"helped (?!with|in|out|to)(?:\S+ ){2}")  # "helped guests find their rooms"
ONLOOKING = re.compile(r"sat |(?:showed|turned) up\b|hung |watched (?!over )(?:\w+ ){1,2}(?:do|work)\b")
PASSIVE = re.compile(r"\w+ by (?:an?|the|[A-Z]\w+)\b")  # "checked by an engineer"
MEETINGS = re.compile(r"(?:meeting|standup|session|review|round|call|workshop)s$")


def deed(action: str) -> str | None:
    """The clause, if it parses and says what was done."""
    said = clause(with_full_verbs(action))
    if not said or only_verbs(said) or (analyse(said).weak_opening and not HELPED_SOMEONE.match(said)):
        return None
    if re.search(r"\bhandled (?:nights|days|weekends|mornings|evenings|shifts|overtime)\b(?! \w+s)", said):
        return None  # "did nights" says when
    if ONLOOKING.match(said) or any(PASSIVE.match(each) for each in verb_phrases(said)):
        return None
    return said if NO_DEED.isdisjoint(map(verb_of, verb_phrases(said)[::2])) else None


def _people_in(text: str) -> bool:
    return any(
        noun(word) in PEOPLE and (is_plural(word) or word in ("team", "crew")) for word in text.split(" ")
    )


def link_to_people(action: str) -> str:
    """Nothing where the action already says whom it was for."""
    if (
        " for " in action
        or _people_in(action)
        or noun(action.split(" ")[-1]) in PEOPLE | CARED_FOR | {"pet", "public"}
    ):
        return ""
    last = verb_of(verb_phrases(action)[-1])
    is_done_to_them = last in DONE_TO_PEOPLE - {"teach", "serve"} and action.endswith("s")
    if is_done_to_them or re.search(
        r" to |^\w+ (?:at|in|through) |\d [a-z]+(?:er|or)s$", verb_phrases(action)[-1]
    ):
        return ""
    if action.endswith(("interviews", "meetings", "tests")) or last.endswith("negotiate"):
        return "" if " with " in action else "with"
    return "to" if last in GIVING else "for"


def _topic_of(line: str) -> str:
    opening = analyse(line).weak_opening
    done = as_done(line)
    return (
        done.partition(" ")[2]
        if done
        else work_of(line) or line[len(opening or line.split(" ")[0]) :].strip()
    )


def _in_place_of_line(line: str, action: str) -> str | None:
    """The answer names all that the line did, if need be by a shorter name: "the applications"."""
    topic = _topic_of(line)
    if not (analyse(line).weak_opening or work_of(line) or verb_of(line) == verb_of(action)):
        return action if content(line) <= content(action) else None
    if content(VAGUE_WORK.sub("", topic)) <= content(action):
        return action
    head = head_of(topic)
    named = re.search(
        rf"(\w+) (?:(?:all )?the )?{re.escape(head)}(?=$|,| (?:and|{'|'.join(PREPOSITIONS)}) )", action
    )
    if named and (verb_of(named[1]) or named[1] in PREPOSITIONS) and topic.endswith(head) and things(topic):
        return clause(f"{action[: named.end(1)]} {topic}{action[named.end() :]}")
    return None


def _at_workplace(line: str, action: str) -> str | None:
    if (at := WORKPLACE.fullmatch(line)) and (
        place := as_named(at["place"] or at["team"], "a" if at["link"] == "as" else "the")
    ):
        return f"{action} {at['link'] or 'as ' + at['role'].lower()} {place}"
    if tool := re.fullmatch(r"(?:Used|Utili[sz]ed) ([A-Z]\w*(?: [A-Z]\w*)*)", line):
        return f"{action} using {tool[1]}"
    there = re.fullmatch(r"(?:attended|participated in|took part in) (.+)", line, re.IGNORECASE)
    if (
        there
        and verb_of(action) not in MAKING
        and (MEETINGS.search(line) or line.lower().startswith("attended"))
        and things(there[1])
    ):
        return f"{action} at {things(there[1])}"
    return None


def _for_people(line: str, action: str) -> str | None:
    whom, topic = helped_in(line)
    is_served = noun(head_of(whom)) in CARED_FOR | {"buyer", "user"} or not line.lower().startswith("worked")
    link = link_to_people(action) if is_plural(head_of(whom)) or whom.endswith("team") else ""
    has_topic = topic and not VAGUE_WORK.search(topic)
    return f"{action} {link} {whom}" if (is_served or link == "with") and link and not has_topic else None


def _whole_of(line: str) -> str | None:
    """What the line claims a share in. One who helped in planning events did their part for the events."""
    work = work_of(line) if is_share(line) else ""
    planned = re.fullmatch(r"(?:planning|organi[sz]ing|running|coordinating|hosting) (.+)", work)
    if planned and noun(head_of(planned[1])) in EVENTS:
        return things(planned[1])
    return None if re.match(r"\w+ing ", work) and as_done(line) else things(work)


def _with_point_kept(line: str, action: str) -> str | None:
    """Deeds that would otherwise take the place of the people, event or product that they were for."""
    whom, topic = helped_in(line)
    if whom and not topic and line.lower().startswith("worked with") and MEETINGS.search(action):
        return None if " with " in action or _people_in(action) else f"{action} with {whom}"
    whole = _whole_of(line)
    if not whole or VAGUE_WORK.search(whole) or not content(whole).isdisjoint(content(action)):
        return None
    is_named = not (EVENTS | PRODUCTS | UNDERTAKINGS).isdisjoint(map(noun, whole.split(" ")))
    is_plain = PREPOSITIONS.isdisjoint(f"{action} {whole}".split(" ")) and not figures(action)
    return f"{action} for {whole}" if is_named and is_plain else None


def _for_the_whole(line: str, action: str) -> str | None:
    """What was made or readied, or done for one event or product."""
    whole = things(work_of(line)) if is_share(line) and not as_done(line) else None
    if not whole or VAGUE_WORK.search(whole) or not content(head_of(whole)).isdisjoint(content(action)):
        return None
    head, last = noun(head_of(whole)), verb_of(verb_phrases(action)[-1])
    if (
        len(verb_phrases(action)) > 1
        or head in PEOPLE
        or " for " in whole
        or not PREPOSITIONS.isdisjoint(action.split(" ")[2:])
    ):
        return None
    is_one = head in EVENTS | PRODUCTS and whole.startswith(("the ", "a "))
    return f"{action} for {whole}" if (last in DONE_FOR and not is_activity(whole)) or is_one else None


def as_deed(line: str, short: str) -> str | None:
    """The line as a deed of its own, which another can follow."""
    first = short[0].lower() + short[1:]
    if first.startswith("helped ") and as_done(first) and not work_of(first):
        # In "pricing pages" and "planning applications", the -ing word may be a noun.
        return first if not work_of(line) or _is_verb(work_of(line)) else None
    if (done := as_done(line)) and analyse(first).weak_opening:
        is_effort = line.lower().startswith("work") or (is_duty(line) and verb_of(done) in AIMS)
        verb = "worked to" if is_effort else "" if is_duty(line) else "helped"
        return f"{verb} {inflected(done, 'base')}" if verb and _is_verb(work_of(line)) else None
    first = as_support(line) or re.sub(r"^worked (?:closely )?(?=with .* (?:to|on) )", "collaborated ", first)
    return first if opens_well(first) and not VAGUE_WORK.search(first) else None


def _is_verb(work: str) -> bool:
    """Not "housing policy", nor "pricing pages"."""
    form = form_of(work.split(" ")[0])
    is_plain = (
        form
        and form.base not in NOUN_LIKE
        and (form.base in AIMS or noun(head_of(work)) not in COMPOUND_HEADS)
    )
    return bool(is_plain or not work.split(" ")[0].endswith("ing") or re.match(r"\w+ (?:the|an?|new) ", work))


def _says_more(line: str, action: str) -> bool:
    """The answer says more than a line that only names a topic, whose words are then shown as left out."""
    is_weak = (
        not opens_well(line) or work_of(line) or VAGUE_WORK.search(line) or verb_of(line) == verb_of(action)
    )
    return bool(is_weak) and len(content(action)) > 1 and not figures(line)


def _with_names(line: str, answer: str) -> str:
    """ "Them" and "their" as the people whom the line names, where the answer names nobody before."""
    whom = helped_in(line)[0] or _topic_of(line)
    pronoun = re.match(r"(\w+) (them|their) ", answer)
    if not (
        pronoun
        and (whom.endswith("s") or pronoun[2] == "them")
        and is_plural(head_of(whom))
        and noun(whom.split(" ")[-1]) in PEOPLE
        and things(whom)
    ):
        return answer
    named = whom if pronoun[2] == "them" else f"{whom}'"
    return f"{pronoun[1]} {named} {answer[pronoun.end() :]}"


def _supported_verb(first: str) -> str | None:
    """Of "helped train" and "supported milking"."""
    work = first.split(" ")[1:2] if is_support(first) else []
    return base_of_gerund(work[0]) or work[0] if work else None


def _after(first: str, action: str) -> str:
    """With "them" for what the first deed ends with."""
    last = first.split(" ")[-1]
    again = re.search(rf"(?:^\w+| (?:to|with|for|from)) ({re.escape(last)})(?=$|,| and )", action)
    before = action[: again.start(1)] if again else ""
    is_clear = not _people_in(before) if _people_in(last) else before.count(" ") == 1
    return f"{before}them{action[again.end() :]}" if again and is_plural(last) and is_clear else action


def restated(line: str, short: str, answer: str) -> tuple[str, str] | None:
    """The action and any second deed, if one of a few joins is certain. `short` is the line tightened."""
    if " and " not in answer and verb_of(answer.rpartition(", ")[2]):
        answer = re.sub(r", (?=[^,]+$)", " and ", answer)
    if not ONLOOKING.match(answer) and (whole := with_object(line, answer)):
        return with_full_verbs(whole), ""
    if not (action := deed(_with_names(line, answer))) or COUNTS_THE_WORK.fullmatch(action):
        return None
    first = as_deed(line, short)
    if first and is_plural(last := first.split(" ")[-1]) and first.count(" and ") == 0:
        again = re.match(rf"(\w+) (?:the )?{re.escape(last)}(?= and \w+ed )", action)
        if again and verb_of(again[1]) != verb_of(first) and not analyse(line).weak_opening:
            return first, f"{again[1]} them{action[again.end() :]}"
    deeds = [verb_of(each) for each in verb_phrases(action)[::2]]
    if first and (verb_of(first) in deeds or _supported_verb(first) == deeds[0]):
        first = None
    second = _after(first, action) if first else action
    is_repeat = first and any(is_plural(word) and word in first.split(" ") for word in action.split(" "))
    before, *pronoun = re.split(r" (?:them|their)\b", action, maxsplit=1)
    if pronoun and _people_in(short) and not _people_in(before):  # it stands for them, and so they come first
        return (first, action) if first else None
    if pronoun and not any(is_plural(word) or word in PEOPLE for word in before.split(" ")):
        return None
    joins = (_in_place_of_line, _at_workplace, _for_people, _for_the_whole)
    if whole := next(filter(None, (join(line, action) for join in joins)), None):
        return whole, ""
    if is_repeat and content(_topic_of(line)) <= content(action) and verb_of(line) in LIGHT:
        return action, ""  # "Gave tours" and "led walking tours"
    if first and not is_repeat:
        return first, action
    if whole := _with_point_kept(line, action):
        return whole, ""
    return (action, "") if _says_more(line, action) else (first, second) if first else None
