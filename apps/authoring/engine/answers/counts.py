"""A count or a size, put beside the noun that it belongs to."""

import re

from apps.authoring.engine.answers.openings import CARED_FOR, FIELDS
from apps.authoring.engine.answers.phrases import (
    COMPOUND_HEADS,
    CONJUNCT,
    DEPENDENT,
    PEOPLE,
    content,
    figures,
    is_past,
    is_plural,
    noun,
    verb_of,
    with_article,
)
from apps.authoring.engine.answers.word_classes import FREQUENCY, OFTEN
from apps.authoring.engine.words import answer_words
from apps.language import spelling
from apps.language.function_words import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS
from apps.language.stems import singular
from apps.language.verbs import form_of

VAGUE = frozenset(["the", "all", "various", "multiple", "several", "many", "numerous", "some"])
NOT_COUNTED = answer_words("not_counted")


def _same_noun(one: str, other: str) -> bool:
    return noun(one) == noun(other) or (
        is_plural(one) and is_plural(other) and content(one) == content(other)
    )


def _noun_phrase(action: str, head: str) -> tuple[int, int] | None:
    """Where the words that end in this noun stand in the action, unless they are counted already."""
    words = action.split(" ")
    for end, word in enumerate(words):
        is_particle = word == "after" and (
            words[end - 1].lower().startswith("look") or words[end + 1 : end + 2] == ["school"]
        )
        if (DEPENDENT.fullmatch(word) and not is_particle) or word in ("what", "whether"):
            break  # "told staff which rooms were free"
        following = words[end + 1] if words[end + 1 :] and not word.endswith(",") else "and"
        if (
            end
            and _same_noun(word.rstrip(","), head)
            and (
                following in FUNCTION_WORDS
                or following.endswith("ly")
                or following == "according"
                or (following[0].isupper() and noun(word) in PEOPLE)  # "taught interns SQL"
                or (end == 1 and verb_of(action) == "help")
            )
        ):
            start = end
            while start > 1 and not _ends_phrase(words, start - 1):
                start -= 1
            if words[start - 1] in ("and", "or") and start < end and not is_plural(words[start - 2]):
                return None  # "sales and marketing teams"
            while start > 1 and words[start - 1] in DETERMINERS:
                start -= 1
            is_share = words[start - 2 : start] in (["most", "of"], ["some", "of"], ["half", "of"])
            return None if is_share or figures(" ".join(words[start:end])) else (start, end + 1)
    return None


def names(action: str, head: str) -> bool:
    return any(_same_noun(word.rstrip(","), head) for word in action.split(" "))


def _awaits_verb(before: list[str]) -> bool:
    """Whether a verb in its base form may follow these words, in a clause of the past tense."""
    text = " ".join(before).lower()
    return bool(
        re.search(r"\bhelp|(?<!responded)(?<!replied)(?<!attended)(?<!went)(?<!contributed) to\b", text)
    )


def _is_compound(words: list[str], index: int) -> bool:
    """ "For marketing campaigns", but "by running campaigns"."""
    is_named = (
        words[index] in FIELDS and noun("".join(words[index + 1 : index + 2]).rstrip(",")) in COMPOUND_HEADS
    )
    return is_named and words[index - 1] != "by"


def _ends_phrase(words: list[str], index: int) -> bool:
    word, before = words[index], words[index - 1].lower()
    form = form_of(word)
    follows_joint = before in ("and", "to", "helped", "help", "helping") or before.endswith(",")
    if form and form.tense == "base" and verb_of(words[0]) and not _awaits_verb(words[:index]):
        return False  # "responded to service calls", "drafted petitions and support letters"
    if _is_compound(words, index):
        return False
    is_verb = (bool(form) or is_past(word)) and (
        follows_joint or bool(form and form.tense == "gerund" and before in PREPOSITIONS)
    )
    return word in FUNCTION_WORDS or word.endswith((",", "'")) or is_verb


def countable(action: str, *, or_first: bool = False) -> str:
    """The one thing in the action that a bare number could count. A rate counts the first of several."""
    words = action.split(" ")
    if re.match(r"worked (?!on |with )", action, re.IGNORECASE):
        return ""  # "worked the polls"
    plurals = [word.rstrip(",") for word in words[1:] if is_plural(word.rstrip(",")) and not word.istitle()]
    plurals = [word for word in plurals if _noun_phrase(action, word)]
    clauses = [part for part in CONJUNCT.split(action)[::2] if verb_of(part) and " " in part]
    if len(clauses) > 2 and words[-2] == "for" and noun(words[-1]) in CARED_FOR:
        return words[-1]  # a list of tasks is counted by those it was for
    if len(clauses) > 1 and plurals and plurals[0] not in clauses[0]:
        return ""  # "counted the safe and did bank runs"
    served = PEOPLE if verb_of(action) in ("coach", "mentor", "teach", "train", "tutor") else CARED_FOR
    if plurals[:1] == words[1:2] and plurals and noun(plurals[0]) in served:
        return plurals[0]  # "assisted patients with meals"
    if len(plurals) > 1:  # "on the tills" and "weekly workshops" have their measure
        plurals = [word for word in plurals if not re.search(rf" (?:on the|{OFTEN}) {word}\b", action)]
    if or_first and plurals and " and " not in action and f"the {plurals[0]}" not in action:
        plurals = plurals[:1]  # but "did the flowers for weddings" counts no flowers
    return plurals[0] if len(plurals) == 1 and noun(plurals[0]) not in NOT_COUNTED else ""


def _is_in_list(words: list[str], start: int, end: int) -> bool:
    """A count would seem to be of both halves, or to slight one: "32 focus groups and surveys"."""
    if words[start - 1] in ("and", "or") or words[start - 1].endswith(","):
        return True
    rest = " ".join(words[end - 1 :])
    following = re.match(r"\S+?(?:,? (?:and|or)|,) (\S+)", rest)
    return bool(
        following
        and not (is_past(following[1]) or (form_of(following[1]) and " " in rest[following.start(1) :]))
    )


def with_count(action: str, count: str, thing: str, rate: str = "") -> str | None:
    """ "Answered tenant calls" with "60", "calls" and " a day"."""
    head = thing.split(" ")[-1]
    span = _noun_phrase(action, head)
    words = action.split(" ")
    if not span or words[span[0] - 2 : span[0]] in (["variety", "of"], ["range", "of"], ["number", "of"]):
        return None
    if (
        words[span[0]].endswith("ing")
        and words[span[0] - 1] in PREPOSITIONS
        and not _is_compound(words, span[0])
    ):
        return None
    if count and (_is_in_list(words, *span) or re.search(r" (?:and|or) \d", thing)):
        return None
    if not is_plural(words[span[1] - 1].rstrip(",")):
        return None
    old = [word for word in words[span[0] : span[1]] if word not in VAGUE]
    if rate and FREQUENCY.fullmatch(old[0]):
        return None
    if (
        any(map(is_past, thing.split(" ")[:-1]))
        and not content(thing) <= content(action)
        and noun(head) not in PEOPLE
    ):
        return None  # "14 exited services"
    added = [word for word in thing.split(" ")[:-1] if not content(word) <= content(" ".join(old))]
    if added and " and " in thing:  # "individual and business returns" stays whole
        if old[:-1]:
            return None
        added = thing.split(" ")[:-1]
    if added and count and {"new", "old"} & set(old) - set(thing.split(" ")):
        return None  # the active vendors are not the new ones
    if count in ("1", "one"):
        many = old[-1].rstrip(",")
        one = next(filter(spelling.is_word, (singular(many), many[:-2])), many)
        old[-1] = old[-1].replace(many, one)
    if rate and re.fullmatch(r"for [a-z]+[^s]|of(?: [a-z]+){1,2}", after := " ".join(words[span[1] :])):
        return " ".join([*words[: span[0]], count, *added, *old, after + rate])  # "calls for service a shift"
    counted = " ".join([count, *added, *old])
    counted = f"{counted[:-1]}{rate}," if counted.endswith(",") else counted + rate
    return " ".join([*words[: span[0]], counted, *words[span[1] :]])


def with_size(action: str, head: str, before: str, after: str = "") -> str | None:
    """ "Managed the budget" as "managed a $2M budget"."""
    span, words = _noun_phrase(action, head), action.split(" ")
    if (
        not span
        or words[span[1] : span[1] + 1] == ["of"]
        or (is_plural(words[span[1] - 1]) and head != "staff")
    ):
        return None
    name = " ".join(word for word in words[span[0] : span[1]] if word not in DETERMINERS)
    comma = "," if name.endswith(",") else ""
    return " ".join(
        [*words[: span[0]], with_article(f"{before}{name.rstrip(',')}") + after + comma, *words[span[1] :]]
    )
