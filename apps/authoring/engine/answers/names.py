"""The names in an answer, with their capitals."""

import re

from apps.authoring.engine.answers.phrases import (
    ONE_THING,
    PEOPLE,
    is_compound,
    is_past,
    is_plural,
    lowered,
    noun,
)
from apps.authoring.engine.words import answer_words
from apps.language import spelling
from apps.language.dictionary import with_capitals
from apps.language.frequency import is_common, is_countable, is_english
from apps.language.function_words import FUNCTION_WORDS
from apps.language.skills.terms import Concept, skill_terms
from apps.language.verbs import form_of

LONGEST_INITIALS = 3
LONGEST_NAME_WORDS = 3
SHORTEST_MENDED = 6
TOOLS = answer_words("tools").union(ONE_THING, answer_words("uncounted_tools"))
BRANDS = {name.replace("_", " ").lower(): name.replace("_", " ") for name in answer_words("brands")}
MAKERS, NO_IMPLEMENTS = (
    answer_words("makers"),
    answer_words("mass") | answer_words("no_tools") | answer_words("adjectives"),
)
TRADE_WORDS = answer_words("trade_words")
EDITIONS = frozenset(["cloud", "desktop", "online", "plus", "pro", "studio"])
BEFORE_TOOL = re.compile(r"\b(?:using|used|in|into|(?:moved|switched|migrated) (?:\w+ )?to) $")
BEFORE_NAME = frozenset(["mainly", "mostly", "plus", "use", "using", "usually", "via"])
LISTED = re.compile(
    r"(^(?:(?:[Ii] |we )?used? |using |mostly |in |through |via )?(?:the |an? )?|, | and | with | / )"
    r"([^,/]+?)(?=,| and | with | /|$)"
)


def is_implement(word: str) -> bool:
    """Named after what it does: "shaker", "degreaser"."""
    root = re.sub(r"(?<=\w{3})(?:(\w)\1)?[eo]r$", r"\1", word)
    is_named = root != word and any(spelling.is_word(f"{stem}ing") for stem in (root, word[:-2]))
    return is_named and word.islower() and word not in PEOPLE | NO_IMPLEMENTS


def _as_known(typed: str, concept: Concept) -> str | None:
    """The name as the packs spell it, if they have it with a capital."""
    names = (concept.label, concept.label.partition(" ")[2], *skill_terms().aliases(concept.id))
    name = next((name for name in names if name.lower() == typed and not name.islower()), None)
    is_plain = name == typed.capitalize() and " " in typed and all(map(is_english, typed.split()))
    return None if concept.everyday or is_plain else name


def known_name(typed: str) -> str | None:
    """A product, as its maker spells it."""
    concept = skill_terms().lookup(typed)
    return BRANDS.get(typed.lower()) or (concept and _as_known(typed.lower(), concept))


def _with_product(item: re.Match[str]) -> str:
    """In a list of tools, a product may open each item: "zebra scanner", "arcgis pro"."""
    words = item[2].split(" ")
    named: list[str] = []
    while words:
        sizes = range(min(len(words), LONGEST_NAME_WORDS), 0, -1)
        name = next(filter(None, (known_name(" ".join(words[:size])) for size in sizes)), None)
        is_makers = named and named[0] in MAKERS and noun(words[-1]) not in TOOLS and is_english(words[0])
        name = name or (words[0].title() if is_makers or (named and words[0] in EDITIONS) else None)
        is_describing = (
            name
            and not named
            and words[1:]
            and words[1].islower()
            and spelling.is_word(name.lower())
            and " " not in name
        )
        if not name or (is_describing and name.lower() not in BRANDS):  # "spring clamps"
            break
        named.append(name)
        words = words[name.count(" ") + 1 :]
    return item[1] + " ".join(named + words)


def _as_name(word: str) -> str:
    """A word that English does not have, where a tool is asked for, is the name of one."""
    concept = skill_terms().lookup(word)
    if (
        spelling.is_word(word)
        or is_common(word)
        or word in TOOLS
        or word in TRADE_WORDS
        or is_implement(word)
        or is_compound(word)
        or (concept and (concept.label == word or word in skill_terms().aliases(word)))
        or is_past(word)
        or spelling.correction(word)
        or word.endswith(("ing", "s"))
    ):
        return word
    return known_name(word) or (word.upper() if len(word) <= LONGEST_INITIALS else word.capitalize())


def _as_name_in_place(word: re.Match[str]) -> str:
    """After a plain noun it is a part of a trade's term, and no product: "dye penetrant"."""
    before = word.string[: word.start()].split(" ")[-2:-1]
    is_in_term = any(
        re.fullmatch("[a-z]+", each) and each not in FUNCTION_WORDS | BEFORE_NAME and not is_past(each)
        for each in before
    )
    return word[0] if is_in_term and len(word[0]) > LONGEST_INITIALS else _as_name(word[0])


def _opens_with_name(text: str) -> bool:
    """A phone gives any first word a capital. It is meant where the word alone could be no tool."""
    item = re.split(r",| and ", text)[0]
    word = item.lower()
    is_plain = word in FUNCTION_WORDS or noun(word) in TOOLS or is_plural(word) or word.endswith("ing")
    if re.fullmatch(r"[A-Z]\w+ \d+[A-Z]\w*", item):
        return True  # a make and its model
    return " " not in item and not (is_plain or is_common(word) or is_countable(word) or form_of(word))


def named_properly(text: str, line: str, *, names_tools: bool) -> str:
    """Tools get their capitals, and so do the names in the line. Slips are mended, but not among tools."""
    text = text if names_tools and _opens_with_name(text) else lowered(text)
    if names_tools:
        text = LISTED.sub(_with_product, text)
        text = re.sub(
            r"\b[a-z]{3,}(?=/)|(?<=/)[a-z]{3,}\b", lambda word: known_name(word[0]) or word[0], text
        )
    for mention in (*skill_terms().find(text.title()), *skill_terms().find(text.upper())):
        typed, before = text[mention.start : mention.end], text[: mention.start]
        name = _as_known(typed, mention.concept) or typed
        is_tool = (BEFORE_TOOL.search(before) and typed != "spring") or re.search("[a-z][A-Z]", name)
        is_unknown = not (is_english(typed) or before.endswith("how to "))
        if not before[-1:].strip() and (is_tool or is_unknown):  # "3 teams" are not Teams
            text = before + name + text[mention.end :]
    place = "" if names_tools else r"(?:(?<= in )|(?<=using )|(?<=used )|(?<= into ))"
    text = re.sub(rf"{place}(?<![\w'.-])[a-z]{{2,}}(?![\w'-]|\.\w)", _as_name_in_place, text)
    text = re.sub(r"(?<![\w'/-])[b-df-hj-np-tv-xz]{3}(?<!s)(?![\w'/-])", lambda word: _as_name(word[0]), text)
    text = re.sub(r"(?<![\w.@/])[a-z]+\b(?![.@/]\w)", lambda word: with_capitals(word[0]), text)
    names = {word.lower(): word for word in re.findall(r"(?<= )[A-Z]\w+", line)}
    text = re.sub(r"\b[a-z]\w+", lambda word: names.get(word[0], word[0]), text)
    for slip, likely in () if names_tools else spelling.slips(text, frozenset(line.lower().split())):
        if len(slip) >= SHORTEST_MENDED and likely.replace("ae", "e") != slip:  # not "calcs" to "calls"
            text = text.replace(slip, likely)
    return text
