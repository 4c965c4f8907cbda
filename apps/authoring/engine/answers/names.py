"""The names in an answer, with their capitals."""

import re

from apps.authoring.engine.answers.phrases import is_compound, is_past
from apps.language import spelling
from apps.language.frequency import is_common, is_english
from apps.language.function_words import FUNCTION_WORDS
from apps.language.skills.terms import Concept, skill_terms

LONGEST_INITIALS = 3
SHORTEST_MENDED = 6
BEFORE_TOOL = re.compile(r"\b(?:using|used|in|into|(?:moved|switched|migrated) (?:\w+ )?to) $")
BEFORE_NAME = frozenset(["mainly", "mostly", "plus", "use", "using", "usually", "via"])


def _as_known(typed: str, concept: Concept) -> str | None:
    """The name as the packs spell it, if they have it with a capital."""
    names = (concept.label, concept.label.partition(" ")[2], *skill_terms().aliases(concept.id))
    name = next((name for name in names if name.lower() == typed and not name.islower()), None)
    is_plain = name == typed.capitalize() and " " in typed and all(map(is_english, typed.split()))
    return None if concept.everyday or is_plain else name


def _as_name(word: str) -> str:
    """A word that English does not have, where a tool is asked for, is the name of one."""
    if (
        spelling.is_word(word)
        or is_common(word)
        or is_compound(word)
        or (skill_terms().lookup(word) and word in skill_terms().aliases(word))
        or is_past(word)
        or spelling.correction(word)
        or word.endswith(("ing", "s"))
    ):
        return word
    return word.upper() if len(word) <= LONGEST_INITIALS else word.capitalize()


def _as_name_in_place(word: re.Match[str]) -> str:
    """After a plain noun it is a part of a trade's term, and no product: "dye penetrant"."""
    before = word.string[: word.start()].split(" ")[-2:-1]
    is_in_term = any(
        re.fullmatch("[a-z]+", each) and each not in FUNCTION_WORDS | BEFORE_NAME and not is_past(each)
        for each in before
    )
    return word[0] if is_in_term and len(word[0]) > LONGEST_INITIALS else _as_name(word[0])


def named_properly(text: str, line: str, *, names_tools: bool) -> str:
    """Tools get their capitals, and so do the names in the line. Slips are mended, but not among tools."""
    for mention in (*skill_terms().find(text.title()), *skill_terms().find(text.upper())):
        typed, before = text[mention.start : mention.end], text[: mention.start]
        is_listed = names_tools and re.search(r"(?:^|, | and )$", before)
        name = _as_known(typed, mention.concept) or typed
        is_tool = is_listed or BEFORE_TOOL.search(before) or re.search("[a-z][A-Z]", name)
        is_unknown = not (is_english(typed) or before.endswith("how to "))
        if not before[-1:].strip() and (is_tool or is_unknown):  # "3 teams" are not Teams
            text = before + name + text[mention.end :]
    place = "" if names_tools else r"(?:(?<= in )|(?<=using )|(?<=used )|(?<= into ))"
    text = re.sub(rf"{place}(?<![\w'-])[a-z]{{2,}}(?![\w'-])", _as_name_in_place, text)
    text = re.sub(r"(?<![\w'/-])[b-df-hj-np-tv-xz]{3}(?<!s)(?![\w'/-])", lambda word: _as_name(word[0]), text)
    text = re.sub(r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)days?\b", lambda day: day[0].title(), text)
    names = {word.lower(): word for word in re.findall(r"(?<= )[A-Z]\w+", line)}
    text = re.sub(r"\b[a-z]\w+", lambda word: names.get(word[0], word[0]), text)
    for slip, likely in () if names_tools else spelling.slips(text, frozenset(line.lower().split())):
        if len(slip) >= SHORTEST_MENDED and likely.replace("ae", "e") != slip:  # not "calcs" to "calls"
            text = text.replace(slip, likely)
    return text
