"""The canonical resume: sections of entries of facts, independent of any template.

Section kinds and field names are resume_v1's. A nested key is joined with a dot ("url.href").
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

Value = str | int | bool
SourceKind = Literal["upload", "statement", "import", "derivation"]
State = Literal["uncertain", "unconfirmed", "confirmed"]
SectionKind = Literal[
    "personalSummary", "experience", "education", "projects", "skills", "certifications", "awards",
    "volunteering", "publications", "languages", "interests", "profiles", "custom",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Source:
    kind: SourceKind
    words: tuple[int, ...] = ()  # upload: the cited words
    inputs: tuple[str, ...] = ()  # derivation: the facts that it was made from
    note: str = ""  # upload: the pointer in the reading; import: the format; derivation: the rule


@dataclass(frozen=True, slots=True)
class Fact:
    id: str  # stable across versions
    value: Value
    source: Source
    state: State = "unconfirmed"
    hidden: bool = False

    @property
    def text(self) -> str:
        return str(self.value)


@dataclass(frozen=True, slots=True)
class Entry:
    """One role, degree, project or skill group. A summary or custom section has a single entry.

    Neighbouring roles with the same company are roles under one employer.
    """

    id: str
    fields: Mapping[str, Fact] = field(default_factory=dict)
    bullets: tuple[Fact, ...] = ()  # resume_v1's "description", or "skills" in a skill group
    notes: tuple[Fact, ...] = ()  # what the candidate told us about it; never printed or scored
    hidden: bool = False

    def text(self, name: str) -> str:
        fact = self.fields.get(name)
        return fact.text if fact else ""

    def facts(self) -> Iterator[Fact]:
        yield from self.fields.values()
        yield from self.bullets
        yield from self.notes


@dataclass(frozen=True, slots=True)
class Section:
    id: str
    kind: SectionKind
    title: Fact | None = None
    entries: tuple[Entry, ...] = ()
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Resume:
    basics: Entry
    sections: tuple[Section, ...] = ()
    language: str = "en"

    def entries(self, kind: SectionKind) -> Iterator[Entry]:
        for section in self.sections:
            if section.kind == kind:
                yield from section.entries

    def facts(self) -> Iterator[Fact]:
        yield from self.basics.facts()
        for section in self.sections:
            if section.title:
                yield section.title
            for entry in section.entries:
                yield from entry.facts()
