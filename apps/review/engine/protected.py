"""Protected features: refused in a rubric, and removed from a resume before it is scored."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from apps.resumes.engine.model import Entry, Fact, Resume, Section
from apps.resumes.engine.tree import visible

CONTEXT_CHARACTERS = 40
CLAUSE = re.compile(r"(?:[^.;!?\n]|\.(?=\S))+")
PERSONAL_SECTIONS = ("interests", "profiles")
LINKS = ("url.", "companyUrl.")
STUDY_DATES = ("start", "end")  # they tell a person's age


@dataclass(frozen=True, slots=True)
class Mention:
    feature: str
    words: str


@dataclass(frozen=True, slots=True)
class _Patterns:
    features: dict[str, re.Pattern[str]]
    disclaimer: re.Pattern[str]
    served_before: re.Pattern[str]
    served_after: re.Pattern[str]
    asking: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

    def any_of(options: Iterable[str], form: str = r"\b(?:%s)\b") -> re.Pattern[str]:
        return re.compile(form % "|".join(options), re.IGNORECASE)

    return _Patterns(
        {feature: any_of(options) for feature, options in data["features"].items()},
        any_of(data["disclaimers"]),
        any_of(data["served_before"], r"\b(?:%s) $"),
        any_of(data["served_after"], r"(?:['’]s)?[ -](?:%s)\b"),
        any_of(data["asking"], r"\b(?:%s) $"),
    )


def asked_for(rubric_text: str) -> list[Mention]:
    """A word list, so it stops plain requests and no more. A person still reviews each rubric."""
    patterns = _patterns()
    found = []
    for line in CLAUSE.findall(unicodedata.normalize("NFKC", rubric_text)):
        clause = patterns.disclaimer.split(" ".join(line.split()))[0]
        for feature, pattern in patterns.features.items():
            for match in pattern.finditer(clause):
                before = clause[max(0, match.start() - CONTEXT_CHARACTERS) : match.start()]
                served = patterns.served_before.search(before) and not patterns.asking.search(before)
                if not served and not patterns.served_after.match(clause, match.end()):
                    found.append(Mention(feature, match[0]))
    return list(dict.fromkeys(found))


def blind(resume: Resume) -> Resume:
    """Without contact details, personal sections, links, study dates, or words for a protected feature.

    Only the word goes, not its line: leading a women's coding society must still count as leading.
    """
    shown = visible(resume)
    names = [shown.basics.text(name) for name in ("fname", "lname")]
    own_name = re.compile(rf"\b{re.escape(' '.join(names))}\b" if all(names) else "(?!)", re.IGNORECASE)

    def fact(original: Fact) -> Fact:
        if not isinstance(original.value, str):
            return original
        text = own_name.sub("…", original.value)
        for pattern in _patterns().features.values():
            text = pattern.sub(_unless_served, text)
        return replace(original, value=text)

    def entry(section: Section, original: Entry) -> Entry:
        dropped = LINKS + STUDY_DATES if section.kind == "education" else LINKS
        fields = {name: fact(each) for name, each in original.fields.items() if not name.startswith(dropped)}
        return Entry(original.id, fields, tuple(map(fact, original.bullets)))

    sections = tuple(
        replace(section, entries=tuple(entry(section, each) for each in section.entries))
        for section in shown.sections
        if section.kind not in PERSONAL_SECTIONS
    )
    return Resume(Entry(shown.basics.id), sections, shown.language)


def _unless_served(match: re.Match[str]) -> str:
    return match[0] if _patterns().served_after.match(match.string, match.end()) else "…"
