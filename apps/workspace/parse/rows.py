"""The resume as read, as the rows that Parse View lists and lights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from apps.evidence.engine.document import Document
from apps.resumes.engine.fields import DATES, KINDS, EntryKind, heading, headline, shown
from apps.resumes.engine.model import Entry, Fact, Resume
from apps.resumes.engine.periods import period_of
from apps.workspace.parse.marks import Mark, marks_of

PARTS_OF_LOCATION = ("city", "state", "country")


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    label: str
    text: str
    uncertain: bool
    corrected: bool
    marks: list[Mark]


@dataclass(frozen=True, slots=True)
class ListedEntry:
    id: str
    name: str
    fields: list[Row]
    bullets: list[Row]


@dataclass(frozen=True, slots=True)
class ListedSection:
    kind: EntryKind
    heading: str
    entries: list[ListedEntry]

    @property
    def rows(self) -> list[Row]:
        return [row for entry in self.entries for row in (*entry.fields, *entry.bullets)]


def listing(resume: Resume, document: Document, doubted: set[str]) -> list[ListedSection]:
    def row(label: str, text: str, facts: Sequence[Fact]) -> Row:
        return Row(
            facts[0].id,
            label,
            text,
            uncertain=any(fact.id in doubted for fact in facts),
            corrected=any(fact.source.kind != "upload" for fact in facts),
            marks=marks_of(document, (word for fact in facts for word in fact.source.words)),
        )

    def listed(kind: EntryKind, entry: Entry) -> ListedEntry:
        fields = [row(*parts) for parts in _fields(kind, entry)]
        bullets = [row("", fact.text, [fact]) for fact in entry.bullets]
        return ListedEntry(entry.id, headline(kind, entry), fields, bullets)

    return [
        ListedSection("basics", KINDS["basics"].label, [listed("basics", resume.basics)]),
        *(
            ListedSection(section.kind, heading(section), [listed(section.kind, e) for e in section.entries])
            for section in resume.sections
        ),
    ]


def _fields(kind: EntryKind, entry: Entry) -> Iterator[tuple[str, str, list[Fact]]]:
    """The date fields make one row, and a location's parts and unset flags none."""
    dates = [entry.fields[n] for n in (*(s.name for s in DATES), KINDS[kind].ongoing) if n in entry.fields]
    period = period_of(entry)
    for spec in KINDS[kind].fields:
        fact = entry.fields.get(spec.name)
        if spec == DATES[0] and period:
            yield _("Dates"), str(period), dates
        if fact is None or fact in dates or fact.value is False:
            continue
        if not (spec.name in PARTS_OF_LOCATION and "location" in entry.fields):
            yield spec.label, shown(fact.value), [fact]
