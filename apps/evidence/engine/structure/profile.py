"""The headline, the summary, and sections that resume_v1 has no name for."""

import re
from collections.abc import Sequence

from apps.evidence.engine.structure import contacts, lexicon, places
from apps.evidence.engine.structure.paragraphs import Row
from apps.evidence.engine.structure.sections import Section
from apps.evidence.engine.structure.sheet import Sheet
from apps.evidence.engine.structure.span import Span, join, key
from apps.evidence.engine.structure.wording import is_prose

MAX_HEADLINE_WORDS = 14
MIN_SUMMARY_WORDS = 12


def read_headline(sheet: Sheet, header: Section, name: Span | None, used: set[int]) -> None:
    """What stands beside the name, and prose before the first heading."""
    paragraphs = [paragraph.span for row in header.rows for paragraph in row.paragraphs]
    named = set(name.ids) if name else set()
    for span in paragraphs:
        for field, value in contacts.labelled_values(span):
            if field == "target":
                sheet.text("/basics/targetJobTitle", value)
    at = next((index for index, span in enumerate(paragraphs) if named & set(span.ids)), 0)
    taken = (
        named
        | used
        | {
            word
            for part in ("prefix", "suffix")
            if (f := sheet.fields.get(f"/basics/{part}"))
            for word in f.words
        }
    )
    near = [*paragraphs[at : at + 6], *paragraphs[max(0, at - 1) : at]]
    spare = [_without(span, taken) for span in near]
    possible = [span for span in spare if _could_be_headline(span)]
    first = next((span for span in spare if span), None)
    titled = next((span for span in possible if lexicon.has_title(span.text)), None)
    headline = titled or (
        first
        if first in possible
        and first
        and not re.search(r"\d|,.*,|\.$", first.text)
        and not lexicon.has_employer(first.text)
        else None
    )
    sheet.text("/basics/targetJobTitle", headline)


def _without(span: Span, taken: set[int]) -> Span:
    kept = [at for at, word in enumerate(span.owners) if word.id not in taken]
    return span[kept[0] :].tidy() if kept and span.owners[-1].id not in taken else Span()


def _could_be_headline(span: Span) -> bool:
    text = span.text
    if (
        not len(text) > 3
        or len(text.split()) > MAX_HEADLINE_WORDS
        or contacts.is_contact(text)
        or ":" in text
    ):
        return False
    sentence = text.endswith(".") and len(text.split()) > 5
    linked = bool(span.owners[0].link)
    return not (
        sentence
        or linked
        or places.is_place(text)
        or key(text) in lexicon.phrases("document")
        or re.search(r"\d{4}", text)
    )


def read_summary(sheet: Sheet, rows: Sequence[Row]) -> None:
    spans = [
        (row.bullet, row.span) for row in rows if not (len(row.text) < 60 and contacts.is_contact(row.text))
    ]
    text = ""
    for before, (bullet, span) in zip([False, *(bullet for bullet, _ in spans)], spans, strict=False):
        gap = "" if not text else "\n" if bullet and before else "\n\n"
        text += f"{gap}{'- ' * bullet}{span.text}"
    if text:
        sheet.value("/personalSummary/text", text, join(span for _, span in spans))


def untitled_summary(header: Section) -> list[Row]:
    return [
        row
        for row in header.rows
        if len(row.text.split()) >= MIN_SUMMARY_WORDS
        and is_prose(row.text)
        and "@" not in row.text
        and " | " not in row.text
    ]


def read_custom(sheet: Sheet, section: Section) -> None:
    pointer = sheet.next_in("/customSections")
    sheet.text(f"{pointer}/sectionTitle", section.title)
    prose = [row for row in section.rows if not row.bullet and row.text.endswith(".") and is_prose(row.text)]
    if len(prose) != sum(not row.bullet for row in section.rows):
        prose = []  # sentences under entries stay in order with them
    sheet.text(f"{pointer}/summary", join((row.span for row in prose), "\n\n"))
    sheet.texts(f"{pointer}/description", (row.span for row in section.rows if row.bullet or not prose))
