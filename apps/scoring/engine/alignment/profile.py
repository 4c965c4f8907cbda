"""The only view of a candidate that Job Alignment gets.

It is built from a list of allowed fields, and has no place for a name, contact detail, photo, birth date,
gender, nationality, employer or school.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal
from unicodedata import normalize

from apps.jobs.engine.language import language_of
from apps.resumes.engine.model import Entry, Fact, Resume, SectionKind
from apps.scoring.engine.alignment.copied import Original, without_copies
from apps.scoring.engine.dates import DATE_FIELDS, Span, is_unfinished, span_of
from apps.scoring.engine.result import Strength

Place = Literal["title", "work", "list", "summary", "degree", "credential", "language"]

# For each kind of section: the fields that name an entry, their place, and the fields of prose.
ALLOWED: dict[SectionKind, tuple[tuple[str, ...], Place, tuple[str, ...]]] = {
    "experience": (("position",), "title", ("roleDescription",)),
    "volunteering": (("position",), "title", ("summary",)),
    "projects": (("name",), "work", ()),
    "publications": (("name",), "work", ("summary",)),
    "awards": (("title",), "summary", ("summary",)),
    "education": (("studyType", "area"), "degree", ()),
    "certifications": (("name",), "credential", ()),
    "languages": (("name", "level"), "language", ()),
    "skills": (("category",), "list", ()),
    "personalSummary": ((), "summary", ("text",)),
    "custom": ((), "summary", ("summary",)),
}
WORK_SECTIONS = ("experience", "volunteering", "projects")
PERSONAL_SECTION = re.compile(
    r"pers[oö]n\w+ (?:details|data|info|particulars|daten|angaben)|(?:datos|dados|informa\w+) pe[rs]s\w+"
    r"|contact|kontakt|contato|r[eé]f[eé]ren|état civil",
    re.IGNORECASE,
)
PERSONAL_DETAIL = re.compile(
    r"\b(?:nationality|citizenship|date of birth|place of birth|born|age|gender|sex"
    r"|pronouns|marital status|religion"
    r"|staatsangehörigkeit|nationalität|geburts\w+|familienstand|nacionalidade?"
    r"|nationalité|estado civil)\s*:[^\n;|]*",
    re.IGNORECASE,
)
# Ruby and Julia are also people. This goes by the wording, so the candidate's own name still changes nothing.
_NAME = r"[A-Z][a-z]+(?: [A-Z][a-z]+){0,2}"
PERSON = re.compile(
    rf"(?:^|(?<=[.!] )){_NAME}"
    r"(?= is an? (?!core|key|daily|main)| has (?!been my)| brings | holds | works | speciali[sz]es )"
    rf"|\b(?:[Mm]y name is|Dr\.?|Prof\.?|Professor|Mrs?\.?|Ms\.) {_NAME}"
    rf"|\bI(?: am|['’]m) {_NAME}(?=,| and I\b)"
)
DISCLAIMED = re.compile(
    r"\b(?:no (?:\w+ )?(?:experience|knowledge|exposure)|never (?:used|worked)|not (?:yet )?(?:familiar|used)"
    r"|(?:willing|eager|keen|want|hoping|looking|plan(?:ning)?) to learn"
    r"|would like to learn)\b.*?(?=[.;]\s|\bbut\b|$)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Passage:
    fact_id: str
    entry_id: str
    text: str
    place: Place
    strength: Strength
    uncertain: bool = False
    unfinished: bool = False  # a degree that is still being studied for


@dataclass(frozen=True, slots=True)
class Stint:
    """A role, project or voluntary post."""

    entry_id: str
    span: Span | None
    employment: bool
    uncertain: bool = False  # its dates are in doubt


@dataclass(frozen=True, slots=True)
class Profile:
    language: str
    passages: tuple[Passage, ...]
    stints: tuple[Stint, ...]
    copied: tuple[str, ...] = ()  # facts that repeat the posting

    def certain(self) -> "Profile":
        return replace(
            self,
            passages=tuple(passage for passage in self.passages if not passage.uncertain),
            stints=tuple(stint for stint in self.stints if not stint.uncertain),
        )


def _names(kind: SectionKind, entry: Entry, strength: Strength, as_of: date) -> Iterator[Passage]:
    names, place, _ = ALLOWED[kind]
    if facts := [entry.fields[name] for name in names if name in entry.fields]:
        yield Passage(
            facts[0].id,
            entry.id,
            normalize("NFC", ", ".join(fact.text for fact in facts)),
            place,
            "held" if place in ("credential", "language") else strength,
            any(fact.state == "uncertain" for fact in facts),
            place == "degree" and is_unfinished(entry, as_of),
        )


def _entries(resume: Resume, kind: SectionKind) -> Iterator[Entry]:
    for section in resume.sections:
        personal = kind == "custom" and section.title and PERSONAL_SECTION.search(section.title.text)
        if section.kind == kind and not personal:
            yield from section.entries


def _prose(kind: SectionKind, entry: Entry) -> list[Fact]:
    return [*(entry.fields[name] for name in ALLOWED[kind][2] if name in entry.fields), *entry.bullets]


def profile_of(resume: Resume, as_of: date, posting: Original) -> Profile:
    passages: list[Passage] = []
    stints, copied = [], []
    if letters := resume.basics.fields.get("suffix"):  # "RN" or "CPA" after a name
        passages.append(
            Passage(
                letters.id, resume.basics.id, letters.text, "credential", "held", letters.state == "uncertain"
            )
        )
    for kind in ALLOWED:
        for entry in _entries(resume, kind):
            strength: Strength = "described" if kind in ("education", "publications") else "listed"
            if kind in WORK_SECTIONS:
                span = span_of(entry, as_of)
                doubted = any(
                    entry.fields[name].state == "uncertain" for name in DATE_FIELDS if name in entry.fields
                )
                stints.append(Stint(entry.id, span, kind != "projects", doubted))
                strength = "used" if span else "described"
            passages += _names(kind, entry, strength, as_of)
            place: Place = "list" if kind == "skills" else "summary" if strength == "listed" else "work"
            facts = _prose(kind, entry)
            written = [normalize("NFC", fact.text) for fact in facts]
            own_words = without_copies(written, posting, is_list=kind == "skills")
            for fact, whole, text in zip(facts, written, own_words, strict=True):
                if text != whole:
                    copied.append(fact.id)
                claim = DISCLAIMED.sub("", PERSONAL_DETAIL.sub("", text))
                claim = claim if place == "list" else PERSON.sub("", claim)
                passages.append(Passage(fact.id, entry.id, claim, place, strength, fact.state == "uncertain"))
    language = resume.language
    if copied:  # a pasted posting must not decide what language the resume is in
        language = language_of("\n".join(passage.text for passage in passages))
    return Profile(language, tuple(passages), tuple(stints), tuple(copied))
