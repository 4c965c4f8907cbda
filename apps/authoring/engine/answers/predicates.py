"""What follows the verb of a result: "kept records accurate", "let managers plan ahead"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from apps.authoring.engine.answers.adverbials import ADVERBIAL, LINKS
from apps.authoring.engine.answers.amounts import NUMBER
from apps.authoring.engine.answers.phrases import (
    DESCRIBING,
    PRESENT,
    base_of_gerund,
    base_of_past,
    head_of,
    is_plural,
    verb_of,
)
from apps.authoring.engine.answers.pronouns import complement, things, with_pronouns
from apps.authoring.engine.answers.syntax import GIVING, clause
from apps.authoring.engine.answers.word_classes import words_of
from apps.authoring.engine.grammar import may_be_verb
from apps.authoring.engine.words import answer_words
from apps.language import verbs
from apps.language.function_words import PREPOSITIONS

STATES, IN_PRESENT = answer_words("states"), PRESENT | answer_words("present_in_results")
CACHED_PHRASES = 2_048  # each way to cut a phrase asks about the same parts
UNLISTED = ("come", "do", "get", "go", "have", "see", "sit", "stay")
PARTICIPLES = {
    "chosen": "choose", "done": "do", "driven": "drive", "given": "give", "grown": "grow", "run": "run",
    "seen": "see", "shown": "show", "stolen": "steal", "taken": "take", "thrown": "throw", "written": "write",
    "remade": "remake", "upheld": "uphold",
}  # fmt: skip
PARTICLE = re.compile(r"(back|out(?! of)|up(?! to)|off|down) (.+)")
CAUSING = frozenset(["get", "have", "keep", "leave", "make"])
BEFORE_BARE_VERB = frozenset(["help", "let"])
BEFORE_GERUND = frozenset(["avoid", "begin", "finish", "keep", "quit", "start", "stop"])
BEFORE_INFINITIVE = answer_words("before_infinitive")
BEING = frozenset(["be", "become", "get", "remain", "stay"])
TWO_OBJECTS = GIVING | {"bring", "earn", "get", "save", "send", "win"}
ASKING = re.compile(r"((?:where|when|what|how|which \w+) to) (\w+)(?: (.+))?")


def participle_of(word: str) -> str:
    return PARTICIPLES.get(word) or ("" if word in ("went", "came", "took", "fell") else verb_of(word))


def _joined(*parts: str | None) -> str | None:
    return None if None in parts else " ".join(filter(None, parts))


def _gerund_of(word: str) -> str | None:
    return base_of_gerund(word) or next((verb for verb in UNLISTED if verbs.gerund(verb) == word), None)


def _cuts(text: str) -> Iterator[tuple[str, str, str]]:
    """Each word, with what stands before and after it."""
    words = text.split(" ")
    return ((" ".join(words[:at]), word, " ".join(words[at + 1 :])) for at, word in enumerate(words))


def _object(verb: str, text: str) -> str | None:
    """The verb decides the article: "won a prize", "passed the audit"."""
    past = verbs.past(verb)
    if not text or not base_of_past(past) or " and " in text:
        return complement(text)
    said = with_pronouns(clause, f"{past} {text}")
    return said and said.partition(" ")[2]


def _with_adverbials(verb: str, text: str) -> str | None:
    first, *rest = ADVERBIAL.split(text)
    if not rest:
        particle = PARTICLE.fullmatch(text)
        return _object(verb, text) if not particle else _joined(particle[1], things(particle[2]))
    between = (part.strip() for part in rest[1::2])
    later = [part if part in ("", "and") else None if things(part) else complement(part) for part in between]
    said = (part for pair in zip(rest[::2], later, strict=True) for part in pair)
    return _joined(_object(verb, first), *said) or _object(verb, text)


def _is_linked(text: str) -> bool:
    """It opens with an adverb or a preposition, and so is no object."""
    return not text or words_of(text)[0].kind in "pt" or bool(ADVERBIAL.match(text))


def _state(text: str) -> str | None:
    """ "Clean and comfortable", "paid on time", "coming back"."""
    degree, word, rest = re.findall(r"^((?:(?:fully|more|well|all|still) )?)(\S*) ?(.*)", text)[0]
    if word in STATES or participle_of(word):
        said = (
            _joined("and", _state(rest[4:]))
            if rest.startswith("and ")
            else after_verb("", rest)
            if _is_linked(rest)
            else None
        )
    else:
        said = after_verb(doing, rest) if (doing := _gerund_of(word)) else None
    return _joined(degree + word, said)


def _doing(word: str, rest: str) -> str | None:
    is_verb = may_be_verb(word) or base_of_past(verbs.past(word)) or word in UNLISTED
    return _joined(word, after_verb(word, rest)) if is_verb and word not in PREPOSITIONS else None


def whom(text: str) -> str | None:
    """A noun phrase, which may be some of a group: "3 of them", "all", "one student"."""
    some = re.fullmatch(
        rf"((?:all |only |every )?(?:{NUMBER}(?: (?:out )?of (?:the )?{NUMBER})?|one|some|all|both|most|none"
        r"|each|every(?:one|body|thing)|nobody|no one|nothing))(?: ((?:of|in|on|at|from) .+))?",
        text,
    )
    return _joined(some[1], complement(some[2] or "")) if some else things(text)


def _with_verb(verb: str, text: str) -> str | None:
    """ "Managers plan ahead", "staff to work remotely", "chasing invoices", "where to cut"."""
    if asked := ASKING.fullmatch(text):
        return _joined(asked[1], _doing(asked[2], asked[3] or ""))
    for before, word, rest in _cuts(text):
        if not before:
            doing = _gerund_of(word) if verb in BEFORE_GERUND else None
            said = _joined(word, after_verb(doing, rest)) if doing else None
        elif verb in BEFORE_BARE_VERB and not before.endswith((" to", " the")):
            said = _joined(whom(before), _doing(word, rest)) if rest else None
        elif (
            verb in BEFORE_INFINITIVE
            and f" {before}".endswith(" to")
            and (rest or before.endswith("time to"))
        ):
            said = _joined(after_verb(verb, before[:-3]), "to", _doing(word, rest))
        else:
            said = None
        if said:
            return said
    return None


def _with_state(verb: str, text: str) -> str | None:
    if verb in BEING and (state := _state(text)):
        return state
    for before, word, rest in _cuts(text) if verb in CAUSING else ():
        if before and (said := _joined(whom(before), _state(f"{word} {rest}".strip()))):
            return said
    return None


def _with_two_objects(verb: str, text: str) -> str | None:
    """ "Clients bigger refunds", "each teacher 3 hours"."""
    for before, word, rest in _cuts(text) if verb in TWO_OBJECTS else ():
        is_second = (
            re.match(rf"{NUMBER}|(?:an?|more|\w+er) ", f"{word} ")
            and head_of(before) == before.split(" ")[-1]
        )
        if is_second and (said := _joined(things(before), _with_adverbials("win", f"{word} {rest}".strip()))):
            return said
    return None


def _with_statement(verb: str, text: str) -> str | None:
    """ "Bugs before customers saw them", "sure everyone got paid"."""
    if verb in ("make", "ensure") and (sure := re.fullmatch(r"((?:sure )?(?:that )?)(.+)", text)):
        inner = statement(sure[2]) if sure[1] or verb == "ensure" else None
        return inner and sure[1] + inner.text
    for before, word, rest in _cuts(text):
        if word in ("before", "after") and (inner := statement(rest)):
            return _joined(after_verb(verb, before), word, inner.text)
        if word == "that" and before and (inner := statement(rest) or statement(f"they {rest}")):
            return _joined(
                after_verb(verb, before), word, inner.text.removeprefix("they " * ("they" not in rest))
            )
    return None


@lru_cache(CACHED_PHRASES)
def after_verb(verb: str, text: str) -> str | None:
    """With its articles, or None if it does not parse. `verb` is a base form."""
    if not text:
        return ""
    ways = (_with_verb, _with_state, _with_statement, _with_adverbials, _with_two_objects)
    if said := next(filter(None, (way(verb, text) for way in ways)), None):
        return said
    first, joint, second = text.partition(" and ")
    return _joined(after_verb(verb, first), "and", predicate(second) or _state(second)) if joint else None


def predicate(done: str) -> str | None:
    """A verb in the past tense, and what follows it."""
    word, _, rest = done.partition(" ")
    return _joined(word, after_verb(verb, rest)) if (verb := verb_of(word)) else None


ADVERB = (
    r"(?:(?:all|both|now|still|ever|finally|never|always|later|also|no longer|usually|consistently|rarely) )"
)
VERB_GROUP = re.compile(
    rf"{ADVERB}*(?:(?P<modal>can|could|(?:did|do|does) not) |(?P<have>ha(?:ve|s|d)(?: not)? (?!to ))"
    rf"|(?P<be>(?:was|were|is|are|got|gets?|ha(?:d|s|ve) to be)(?: not)? ))?"
    rf"{ADVERB}*(?P<word>[a-z-]+)(?: (?P<rest>.+))?"
)


class Statement(NamedTuple):
    subject: str
    said: str  # from the verb on
    verb: str  # its base form
    voice: Literal["active", "passive", "bare"]  # a bare one may lack its "was": "44 people housed"

    @property
    def text(self) -> str:
        return f"{self.subject} {self.said}"


def _present(subject: str, word: str) -> str:
    """The base of a verb that agrees with its subject. Most could be nouns, and so they are listed."""
    head = head_of(subject)
    may_be_many = (
        is_plural(head) or head in ("they", "all", "most", "both", "half") or re.match(NUMBER, subject)
    )
    third = next((base for base in IN_PRESENT if verbs.third_person(base) == word), "")
    return word if word in IN_PRESENT and may_be_many else "" if is_plural(head) else third


def _with_main_verb(subject: str, text: str) -> Statement | None:
    group = VERB_GROUP.fullmatch(text)
    if not group:
        return None
    word, rest, lead = group["word"], group["rest"] or "", text[: group.start("word")]
    if group["be"]:
        state = participle_of(word) and _state(f"{word} {rest}".strip())
        return Statement(subject, lead + state, participle_of(word), "passive") if state else None
    if group["modal"]:
        verb = word if _doing(word, "") else ""
    else:
        verb = (
            verb_of(word)
            or participle_of(word)
            or (rest and not group["have"] and _present(subject, word))
            or ""
        )
    if not verb or not (said := _joined(word, after_verb(verb, rest))):
        return None
    may_be_passive = participle_of(word) not in ("", "have") and not (group["modal"] or group["have"])
    return Statement(subject, lead + said, verb, "bare" if may_be_passive and _is_linked(rest) else "active")


def _with_be(subject: str, text: str) -> Statement | None:
    if not (being := re.fullmatch(rf"({ADVERB}*(?:was|were|is|are) {ADVERB}*)(.+)", text)):
        return None
    is_plain = re.match(rf"{NUMBER}|(?:{LINKS}|back) ", being[2]) or being[1].endswith("now ")
    state = _state(being[2]) or (after_verb("", being[2]) if is_plain else None)
    return Statement(subject, being[1] + state, "be", "active") if state else None


def _with_have(subject: str, text: str) -> Statement | None:
    if not (owning := re.fullmatch(rf"({ADVERB}*(got|gets?|had|has|have) )(.+)", text)):
        return None
    verb = "have" if owning[2].startswith("ha") else "get"
    got = after_verb(verb, owning[3])
    return Statement(subject, owning[1] + got, verb, "active") if got else None


@lru_cache(CACHED_PHRASES)
def statement(text: str) -> Statement | None:
    """A subject with its verb: "every precinct opened on time"."""
    first = text.split(" ")[0]
    for before, word, rest in () if verb_of(first) and first not in DESCRIBING else _cuts(text):
        subject = before if before in ("it", "they") else whom(before) if before else None
        for way in (_with_main_verb, _with_be, _with_have):
            if subject and (found := way(subject, f"{word} {rest}".strip())):
                return found
    return None
