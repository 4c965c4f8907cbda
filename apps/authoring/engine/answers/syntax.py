"""The small grammar that every part of a draft must parse under. A phrase comes back with its articles."""

import re
from itertools import groupby, pairwise

from apps.authoring.engine.answers.articles import (
    COUNTED,
    needs_article,
    with_its_article,
    with_place_article,
)
from apps.authoring.engine.answers.phrases import (
    DESCRIBING,
    LONGEST_PHRASE_WORDS,
    NO_ARTICLE,
    PEOPLE,
    RELATIVE,
    base_of_gerund,
    base_of_past,
    head_of,
    is_plural,
    noun,
)
from apps.authoring.engine.answers.plain_english import (
    HAS_ARTICLE,
    INTRODUCING,
    PARTICLES,
    PLURAL_MODIFIERS,
    is_plain_english,
)
from apps.authoring.engine.answers.word_classes import MASS, Word, shape_of, text_of, words_of
from apps.authoring.engine.grammar import ONLY_VERBS, may_be_verb
from apps.authoring.engine.words import answer_words
from apps.language import spelling
from apps.language.frequency import has_plural, is_countable

GIVING = answer_words("giving")
UNCOUNTED = MASS.union(*map(answer_words, ("uncounted_measures", "wanted", "unwanted")))
IDIOM = re.compile(r"(?:tended bar|stood (?:watch|guard)|kept (?:house|score)|taught school)(?: (.+))?", re.I)
NOUN_PHRASE = re.compile(r"d{0,2}a?q?(?:a?v)?[anmg]{0,4}[nsmg]|d?q|mq|o")
TITLE = re.compile(r"\w+ of the (?:month|quarter|year)")
DEPENDENT = re.compile(
    r"(?P<noun>.+?) (?:(?:who|that|(?:before|after|when|until) (?P<who>.+?))"
    r" (?P<verb>\w+(?:ed|t|d))(?: out| up)?"
    r"|(?:spent|needed|lost|wasted|taken)(?: \w+ing)?|it (?:takes|took)(?: to \w+)?)(?P<rest>(?: .+)?)"
)
NUMBERED = frozenset(["day", "grade", "grades", "level", "month", "phase", "tier", "week", "year"])
SOME_OF = re.compile(r"\b(most|all|both|many) of (?=the )")
SHORT_OPENING_WORDS = 4
LONE_MODIFIER = re.compile(r"d?q?[av]")  # "hot" in "hot and cold meals"
LISTS_AND_LINKS = re.compile(r"(?:N(?:c{1,2}N)*)?(?:p{1,2}N(?:c{1,2}N)*|t)*")


def _is_noun_phrase(words: list[Word]) -> bool:
    kinds = ["n" if word.text in PLURAL_MODIFIERS else word.kind for word in words[:-1]]
    kinds = ["a" if word.text == "top" else kind for word, kind in zip(words, kinds, strict=False)]
    kinds = ["m"] if len(words) == 2 and words[0].text in NUMBERED else kinds
    return bool(NOUN_PHRASE.fullmatch("".join(kinds) + words[-1].kind))


def complement(text: str, article: str = "the") -> str | None:
    """What may follow a verb: a list of noun phrases, then any that a preposition links."""
    if some := SOME_OF.match(text):
        rest = complement(text[some.end() :], article)
        return rest and some[0] + rest
    words = words_of(text)
    runs = [list(run) for _, run in groupby(words, lambda word: word.kind if word.kind in "pct" else "")]
    said: list[str] = []
    shape = ""
    for index, run in enumerate(runs):
        if run[0].kind in "pct":
            said.append(text_of(run))
            shape += shape_of(run)
            continue
        following = runs[index + 2] if runs[index + 2 :] and runs[index + 1][0].kind == "c" else []
        is_modifier = len(following) > 1 and len(run) == 1 and following[0].kind != "d"
        if not (_is_noun_phrase(run) or (len(following) > 1 and LONE_MODIFIER.fullmatch(shape_of(run)))):
            return None
        shares_article = shape.endswith("c") and said[1:] and words_of(said[-2])[0].kind == "d"
        is_meant = "p" in shape and HAS_ARTICLE.search(text)  # one who types articles has left this one out
        is_bare = article and not (is_modifier or shares_article or is_meant or TITLE.match(text))
        after = text_of([word for later in runs[index + 1 :] for word in later])
        link = runs[index - 1][-1].text if index else ""
        if (needs_one := is_bare and needs_article(run, link, after)) is None:
            return None
        if is_bare and re.fullmatch("[an]+g", shape_of(run)) and after.startswith("of the "):
            said.append(f"the {text_of(run)}")  # "the daily running of the shop"
        elif needs_one:
            is_new = run[0].kind == "q" or (said and said[-1] in ("into", "with", "using", "as"))
            is_new = is_new or bool(re.match(r"of \d", after))  # "a backlog of 900 files"
            said.append(with_its_article(run, "a" if is_new else "the" if "p" in shape else article))
        else:
            said.append(text_of(run))
        shape += "N"
    is_open_list = re.search(r", (?!.*\b(?:and|or) )", text)
    has_verb = any(one.text == "to" and other.text in ONLY_VERBS for one, other in pairwise(words))
    is_idiom = re.search(r"\b(\w+) (?:to|by|on) \1\b|\bin [A-Z]\w+day", text)  # "house to house"
    if (
        len(words) > LONGEST_PHRASE_WORDS
        or has_verb
        or is_open_list
        or is_idiom
        or not LISTS_AND_LINKS.fullmatch(shape)
    ):
        return None
    return " ".join(said).replace(" ,", ",")


def things(text: str, article: str = "the") -> str | None:
    """A complement that opens with a noun phrase. With no `article`, none is added."""
    return complement(text, article) if text and words_of(text)[0].kind not in "pct" else None


def as_named(text: str, article: str = "the") -> str | None:
    """Of words from the line. With an article of their own they need not parse."""
    return things(text, article) or (text if re.fullmatch(r"(?:the|an?)(?: [\w&-]+){1,4}", text) else None)


def _is_plain_verb(word: str) -> bool:
    return may_be_verb(word) or bool(base_of_past(word.removesuffix("e") + "ed"))


def _with_purpose(text: str, article: str, *, is_help: bool) -> str | None:
    """ "Scripts to clean the data", "students with writing their essays", "guests find their rooms"."""
    if taught := re.fullmatch(r"(.+?) (how to (\w+)(?: and (\w+))?)((?: .+)?)", text):
        whom, what = things(taught[1], article), complement(taught[5].strip(), "")
        if whom and what is not None and all(map(_is_plain_verb, filter(None, taught.group(3, 4)))):
            return f"{whom} {taught[2]} {what}".strip()
    for link in re.finditer(
        r"(?:^| )(?:((?:how )?to) |(?:by|for|with|on|in|before|after) (?=\w+ing )|(?<=s )|(?<=them ))(\w+) ",
        text,
    ):
        before, after = text[: link.start()], text[link.end() :]
        if link[0].strip() == link[2]:
            is_verb = is_help and may_be_verb(link[2])
        elif link[1]:
            is_verb = may_be_verb(link[2]) and (not complement(text) or words_of(link[2])[0].kind == "x")
        else:
            is_verb = bool(base_of_gerund(link[2])) and words_of(after)[0].kind in "dq"
        first, second = complement(before, article), complement(after, "")
        second = (is_help and complement(after)) or second
        if is_verb and first is not None and second:
            return f"{first}{link[0]}{second}".strip()
    return None


def _with_dependent(text: str, article: str) -> str | None:
    """ "Clients who cancelled", "errors before they went out", "time spent on reports"."""
    if not (match := DEPENDENT.fullmatch(text)) or (match["verb"] and not base_of_past(match["verb"])):
        return None
    has_subject = match["who"] in (None, "it", "they") or things(match["who"]) == match["who"]
    first, rest = things(match["noun"], article), complement(match["rest"].strip())
    said = text[match.end("noun") : match.start("rest")]
    return f"{first}{said} {rest}".strip() if has_subject and first and rest is not None else None


def measurable(text: str) -> str | None:
    """What can rise or fall. It often has no article: "margin", "time spent on reports"."""
    name, where = re.findall(r"^(.*?)(?: ((?:in|on|at|during|for) .+))?$", text)[0]
    head = head_of(name)
    is_one = head in COUNTED or (
        shape_of(words_of(head)) == "n"
        and not (head in UNCOUNTED or NO_ARTICLE.search(head) or re.search(" (?:to|per) ", name))
        and (is_countable(head) or has_plural(head))
    )
    is_unknown = head.islower() and not (spelling.is_word(head) or is_plural(head) or head in UNCOUNTED)
    if (is_one or is_unknown) and name == head and head not in COUNTED:
        return None  # it may be a name: "lighthouse"
    first, rest = things(name, "the" if is_one else ""), complement(where)
    return f"{first} {rest}".strip() if first and rest is not None else _with_dependent(text, "the")


def _with_two_objects(text: str) -> str | None:
    """ "Interns SQL", after "taught"."""
    match = re.fullmatch(r"((?:\w+ ){0,2}?(\w+s|staff|them|company|team|client)) (.+)", text)
    if not (match and noun(match[2]) in PEOPLE | {"them"} and things(match[1])):
        return None
    return (what := things(match[3])) and f"{match[1]} {what}"


def _with_own_verb(text: str) -> str | None:
    """ "Plan the fair", after "helped"."""
    match = re.fullmatch(r"((?:to )?(\w+)) (.+)", text)
    is_verb = match and may_be_verb(match[2]) and PEOPLE.isdisjoint((noun(match[2]), match[3]))
    return f"{match[1]} {done}" if match and is_verb and (done := complement(match[3])) else None


def _verb_phrase(text: str) -> str | None:
    verb, _, rest = text.partition(" ")
    base = base_of_past(verb[:1].lower() + verb[1:]) or ""
    if verb.isupper():
        return None  # "SAT math"
    if idiom := IDIOM.fullmatch(text):
        return text if complement(idiom[1] or "") == (idiom[1] or "") and not things(idiom[1] or "") else None
    particle, _, after = rest.partition(" ")
    if particle in PARTICLES and (particle != "in" or base in ("bring", "check", "come", "fill", "sign")):
        verb, rest = f"{verb} {particle}", after
    article = "a" if base in INTRODUCING else "the"
    said = (
        (base == "help" and _with_own_verb(rest))
        or (base in GIVING | {"save"} and _with_two_objects(rest))
        or _with_purpose(rest, article, is_help=base == "help")
        or _with_dependent(rest, article)
        or complement(rest, article)
    )
    if said is None and is_plain_english(rest, base):
        said = rest
    return f"{verb} {said}".strip() if base and said is not None else None


def verb_phrases(text: str) -> list[str]:
    """Cut before each verb of a list. The joints are the odd items."""
    parts = re.split(r"(,? and |, )", text)
    found = parts[:1]
    for joint, part in zip(parts[1::2], parts[2::2], strict=True):
        first, _, rest = part.partition(" ")
        describes = first in DESCRIBING and " " in found[-1] and not re.match(r"(?:the|an?|all) |\d", rest)
        ends_list = found[-2:-1] == [", "] and " and " not in found[-1]
        if base_of_past(first) and (ends_list or not describes):
            found += [joint, part]
        else:
            found[-1] += joint + part
    return found


def with_object_article(line: str) -> str:
    """The candidate's own line gains an article only before a person, a place or a listed object."""
    line = with_place_article(line)
    words = words_of(line)
    if words and len(words) <= SHORT_OPENING_WORDS and words[-1].text in PEOPLE:
        return clause(line) or line
    end = next((at for at, word in enumerate(words) if at > 1 and word.kind in "pt"), len(words))
    opening = text_of(words[:end])
    is_sure = end <= SHORT_OPENING_WORDS and words and words[end - 1].text in COUNTED
    if not (is_sure and line.startswith(opening)) or re.search("[pc]", shape_of(words[1:end])):
        return line
    return (clause(opening) or opening) + line[len(opening) :]


def clause(text: str) -> str | None:
    """Verbs in the past tense, the last with a complement: "washed and folded sheets for the wards"."""
    parts = verb_phrases(text)
    said = [part if index % 2 else _verb_phrase(part) for index, part in enumerate(parts)]
    is_whole = None not in said and " " in parts[-1] and parts[-2:-1] != [", "]
    # Which object does a lone verb share? Is the verb after "who" theirs or ours?
    shape = "".join(part[0] if at % 2 else "vo"[" " in part] for at, part in enumerate(parts))
    is_mixed = re.search("o.v,|^v,o.*o", shape) or any(
        RELATIVE.search(one) and not may_be_verb(other.split(" ")[0]) for one, other in pairwise(parts[::2])
    )
    return "".join(filter(None, said)) if is_whole and not is_mixed and _has_antecedent(text) else None


def _has_antecedent(text: str) -> bool:
    if (they := re.search(r"\bthey\b", text)) and not re.search(
        "[so]", shape_of(words_of(text[: they.start()]))
    ):
        return False
    before, *after = re.split(r"\b(?<!time )it\b(?! takes| took)", text, maxsplit=1)
    return not after or bool(re.search("[nmg]", shape_of(words_of(before)[1:])))
