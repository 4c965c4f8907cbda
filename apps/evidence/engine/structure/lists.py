"""Sections that are lists of short items: skills, languages and interests."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from apps.evidence.engine.structure import lexicon
from apps.evidence.engine.structure.paragraphs import Paragraph, Row, Style, style_of
from apps.evidence.engine.structure.sheet import Sheet
from apps.evidence.engine.structure.span import Span, join, key, tokens

DEFAULT_CATEGORY = "Skills"
MAX_SKILL_WORDS = 7
CHIP_GAP_EM = 0.5
_ITEMS = re.compile(r"\s*(?:[,;](?!\d)|[|•·∙●▪■◆♦⋅])\s*")
_SLASHES = re.compile(r" / ")
_LANGUAGES = re.compile(rf"{_ITEMS.pattern}| / (?=[^/]{{3,12}}[(:])| (?:and|und|et|y|&) (?=[A-Z])")
_LABEL = re.compile(r"([^:,;]{2,50}?) ?:(?: |$)")
_LEAD_IN = re.compile(
    r"(?i)(?:and|und|et|&|(?:proficient|experienced?|skilled|familiar|fluent|knowledge) (?:in|with|of)) "
)
_LEVEL_CODE = re.compile(r"[ABC][12]\b")


def items(span: Span) -> Iterator[Span]:
    separator = _SLASHES if span.text.count(" / ") > 2 else _ITEMS
    for part in span.split(separator) if separator.search(span.text) else _chips(span):
        lead = _LEAD_IN.match(part.text)
        item = part[lead.end() if lead else 0 :].strip()
        if item.text.endswith(".") and item.text.count(".") == 1:
            item = item[:-1]
        if rating := re.match(r"\((\w+)\) ", item.text):  # "(Beginner) Python"
            item = item[rating.end() :]
        if any(map(str.isalpha, item.text)):
            yield item


def _chips(span: Span) -> Iterator[Span]:
    """Items in little boxes are parted only by a gap that is wider than a space."""
    start = 0
    for space in re.finditer(" ", span.text):
        before, after = span.owners[space.start()], span.owners[space.end()]
        letter = (before.box.right - before.box.left) / len(before.text)
        if after.box.left - before.box.right > max(CHIP_GAP_EM * before.size, 1.1 * letter):
            yield span[start : space.start()]
            start = space.end()
    yield span[start:]


def _groups(rows: Sequence[Row]) -> Iterator[tuple[Span | None, Span]]:
    """Each stretch of items, with the label that opens a new group."""
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        paragraphs = row.paragraphs
        label = None
        if len(paragraphs) > 1 and below and _heads_columns(row, below):
            continue
        if len(paragraphs) > 1 and _labels_next(paragraphs[0], paragraphs[1]):
            label, paragraphs = paragraphs[0].span.strip(), paragraphs[1:]
        elif len(paragraphs) == 1 and below and _heads_next(row, below):
            yield paragraphs[0].span.strip(), Span()
            continue
        for paragraph in paragraphs:
            span = paragraph.span
            if end := _label_end(span):
                label, span = span[:end].strip(), span[end:].strip()
            yield label, span
            label = None


def _labels_next(first: Paragraph, second: Paragraph) -> bool:
    if first.text.endswith(":"):
        return True
    stands_out = not style_of(first.span).like(style_of(second.span))
    return not _ITEMS.search(first.text) and ":" not in first.text and (stands_out or "," in second.text)


def _heads_columns(row: Row, below: Row) -> bool:
    return all(style_of(paragraph.span).bold for paragraph in row.paragraphs) and not below.style.bold


def _heads_next(row: Row, below: Row) -> bool:
    text = row.text
    if len(text.split()) > 5 or ":" in text[:-1] or (row.bullet and not text.endswith(":")):
        return False
    above, under = row.style, below.style
    stronger = (above.bold and not under.bold) or (above.size > under.size and not above.like(under))
    capitals = (
        text.isupper() and len(text) > 6 and not below.text.isupper() and (above.ocr or not above.like(under))
    )
    return text.endswith(":") or ("," not in text and (stronger or capitals or below.bullet))


def _label_end(span: Span) -> int | None:
    if label := _LABEL.match(span.text):
        return label.end()
    first = span.owners[0]
    if first.bold and not span.owners[-1].bold:
        return next(at for at, word in enumerate(span.owners) if not Style.of(first).like(Style.of(word)))
    dash = re.match(r"[^,]{2,30} [-–—] (?=.*,)", span.text)
    return dash.end() if dash else None


def read_skills(sheet: Sheet, rows: Sequence[Row], seen: set[str]) -> None:
    """`seen` holds the skills of earlier sections, as each is listed once."""
    category: Span | None = None
    group: str | None = None
    for label, span in _groups(rows):
        if label and len(label.text.split()) == 1 and _language_at(label):
            _write_languages(sheet, join((label, span), ": "))
            continue
        if label:
            category, group = label, None
        found = list(items(span))
        if found and 2 * sum(_language_at(item) is not None for item in found) > len(found):
            _write_languages(sheet, span)
            continue
        for skill in found:
            name = skill.text.casefold()
            if name in seen or len(name.split()) > MAX_SKILL_WORDS or key(name) in lexicon.phrases("levels"):
                continue
            seen.add(name)
            if group is None:
                group = sheet.next_in("/skills/items")
                sheet.value(
                    f"{group}/category", category.text if category else DEFAULT_CATEGORY, category or skill
                )
            sheet.text(sheet.next_in(f"{group}/skills"), skill)


def _language_at(span: Span) -> re.Match[str] | None:
    words = re.finditer(r"[^\W\d_]+", span.text)
    return next((word for word in words if key(word[0]) in lexicon.words("languages")), None)


def read_languages(sheet: Sheet, rows: Sequence[Row]) -> None:
    known = any(_language_at(row.span) for row in rows)
    above: list[str] = []
    for row in rows:
        span = row.span
        if above and not _language_at(span) and _is_level(span.text):
            for entry, paragraph in zip(above, row.paragraphs, strict=False):
                sheet.text(f"{entry}/level", paragraph.span.tidy())
        elif not known or _language_at(span) or _could_be_language(span.text):
            above = _write_languages(sheet, span)


def _could_be_language(text: str) -> bool:
    """One that is not in our lists shows itself by its level."""
    return (len(text.split()) <= 5 and _is_level(text) and not _is_level(text.split()[0])) or (
        text.istitle() and " " not in text
    )


def _is_level(text: str) -> bool:
    levels = lexicon.phrases("levels")
    return key(text) in levels or not levels.isdisjoint(tokens(text)) or bool(_LEVEL_CODE.search(text))


def _write_languages(sheet: Sheet, span: Span) -> list[str]:
    entries: list[str] = []
    for part in _one_language_each(span):
        word = _language_at(part)
        if entries and not word and _is_level(part.text) and not re.match(r"\w+ ?[(:]", part.text):
            sheet.text(f"{entries[-1]}/level", part.tidy())
            continue
        cut = re.search(r"\s*[:(]|\s[-–—]\s", part.text)
        start, end = 0, cut.start() if cut else len(part)
        if word and (word.start() > end or _is_level(part.text[:end]) or len(part.text[:end].split()) > 3):
            start, end = word.span()
        if not any(map(str.isalpha, part.text[start:end])):
            continue
        entry = sheet.next_in("/languages/items")
        entries.append(entry)
        sheet.text(f"{entry}/name", part[start:end].tidy())
        before = part[:start].tidy()
        before = before[:-3] if before.text.endswith(" in") else before
        level = part[end:].tidy() or (before if _is_level(before.text) else None)
        if level and any(map(str.isalnum, level.text)):
            sheet.text(f"{entry}/level", level)
    return entries


def _one_language_each(span: Span) -> Iterator[Span]:
    for part in span.split(_LANGUAGES):
        starts = [
            word.start()
            for word in re.finditer(r"(?<![(\w])[^\W\d_]+", part.text)
            if key(word[0]) in lexicon.words("languages") and key(word[0]) != "chinese"
        ]
        cuts = [0, *starts[1:], len(part)]
        for start, end in pairwise(cuts):
            piece = part[start:end].strip(" .")
            joined = re.search(r" (?:and|und|et|y|e|&)$", piece.text)
            if piece:
                yield piece[: joined.start()] if joined else piece


def read_interests(sheet: Sheet, rows: Sequence[Row]) -> None:
    for label, span in _groups(rows):
        for item in list(items(span)) or ([label] if label else []):
            sheet.text(f"{sheet.next_in('/interests/items')}/name", item)
