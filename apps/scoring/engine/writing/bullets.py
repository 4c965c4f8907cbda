"""What one line of a resume says and leaves out."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from apps.language import quantities
from apps.language.skills.terms import skill_terms
from apps.language.verbs import Tense, form_of
from apps.language.words import PROSE_WORD

DUTY_LIST_COMMAS = 3
# It shares the credit, and still names the writer's own action.
HELPED_BY_DOING = re.compile(r"(?:help|assist)(?:ed)? .{1,200}? by (?!being|doing|helping)[\w-]+ing \w", re.I)
LISTED_TOOLS = 2
NAMES_SHARE = 0.7  # of the words in a list of tools
LABEL_WORDS = 5
CACHED_LINES = 4_096


@dataclass(frozen=True, slots=True)
class Bullet:
    words: int
    opening: str  # the first word, in lower case
    weak_opening: str  # such as "Responsible for", as written
    tense: Tense | None  # of the opening, where it is a verb
    has_result: bool
    has_number: bool
    has_method: bool
    duty_list: bool
    pronoun: str
    cliches: tuple[str, ...]
    is_label: bool  # a project's name or its list of tools, which is not meant as a sentence

    @property
    def weak(self) -> bool:
        return bool(self.weak_opening) or not (self.has_result or self.has_number or self.is_label)


@cache
def _phrases() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((Path(__file__).parent / "phrases.toml").read_text("utf-8"))


def covers(language: str, kind: str) -> bool:
    return kind in _phrases().get(language, {})


@cache
def phrase_pattern(language: str, kind: str) -> re.Pattern[str]:
    options = "|".join(_phrases().get(language, {}).get(kind, ["(?!)"]))
    return re.compile(rf"(?<![\w-])(?:{options})(?![\w-])", re.IGNORECASE)


def _is_label(text: str) -> bool:
    words = PROSE_WORD.findall(text)
    names = [word for word in words if not word.islower()]
    tools = (
        sum(not mention.concept.label.islower() for mention in skill_terms().find(text)) if "," in text else 0
    )
    if tools >= LISTED_TOOLS:
        return len(names) >= NAMES_SHARE * len(words)
    return "," not in text and len(names) == len(words) <= LABEL_WORDS and not skill_terms().lookup(text)


@lru_cache(CACHED_LINES)
def analyse(text: str, language: str = "en") -> Bullet:
    def says(kind: str) -> bool:
        return phrase_pattern(language, kind).search(text) is not None

    text = " ".join(text.split())
    words = PROSE_WORD.findall(text)
    opening = words[0].lower() if words else ""
    verb = form_of(opening) if language == "en" else None
    weak = phrase_pattern(language, "weak_openings").match(text)
    weak = None if HELPED_BY_DOING.match(text) else weak
    pronoun = phrase_pattern(language, "pronouns").search(text)
    amounts = quantities.amounts(text, language)
    has_result = any(amount.is_measure for amount in amounts) or says("results")
    strong_verb = verb and not weak
    long_list = language == "en" and text.count(",") >= DUTY_LIST_COMMAS
    enumerates = not strong_verb and (says("vague") or long_list or bool(weak and "," in text))
    is_sentence = weak or (verb and verb.tense in ("past", "gerund"))
    return Bullet(
        words=len(words),
        opening=opening,
        weak_opening=weak.group() if weak else "",
        tense=verb.tense if verb else None,
        has_result=has_result,
        has_number=bool(amounts),
        has_method=says("methods"),
        duty_list=enumerates and not has_result and not amounts,
        pronoun=pronoun.group() if pronoun else "",
        cliches=tuple(phrase_pattern(language, "cliches").findall(text)),
        is_label=language == "en" and not is_sentence and _is_label(text),
    )
