"""What each row of a section could be: part of an entry's head, or of its body."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from apps.evidence.engine.structure.heads import degree_parts
from apps.evidence.engine.structure.heads.clean_cuts import is_in_remark, is_inside
from apps.evidence.engine.structure.text import name_cues
from apps.evidence.engine.structure.text.line_roles import (
    MAX_HEAD_WORDS,
    NAME_LABELS,
    at_edge,
    is_detail,
    is_prose,
    is_remark,
    is_sublabel,
)
from apps.evidence.engine.structure.text.paragraphs import NOTE, Paragraph, Row
from apps.evidence.engine.structure.text.span import Span
from apps.language import dates, lexicon
from apps.language.folding import key

MAX_PAIR_WORDS = 12
OPENING_WORDS = 3

# Whether text names what was done (a title, a degree), and whether it names where (an employer, a school).
Marks = Callable[[str], tuple[bool, bool]]


@dataclass(frozen=True, slots=True)
class Item:
    head: list[Paragraph]
    body: list[Paragraph]
    row: Row
    aside: bool  # its head stands beside running text, as a date in the margin does
    date: float  # how much it looks like an entry's date, 0 to 1
    what: bool
    where: bool
    named: bool  # it holds something other than a date or a place
    label: str | None  # as in a form: "Employer:"

    @property
    def heads(self) -> bool:
        return bool(self.head) and not self.aside


def items_of(rows: Sequence[Row], marks: Marks, exclusive: bool) -> list[Item]:
    items = [
        _item(row, marks, row.bullet and _bullet_heads(row, rows[0], below, marks, exclusive))
        for row, below in zip(rows, [*rows[1:], None], strict=True)
    ]
    if items and items[0].head and any(paragraph.bullet for paragraph in items[0].body):
        # The bullets begin beside the first row, so whole heads stand in the margin, and not only dates.
        items = [replace(item, aside=False) for item in items]
    items[1:] = [_with_run_in_title(item, above, marks) for above, item in pairwise(items)]
    return _with_dates_in_pattern(items)


def _with_dates_in_pattern(items: list[Item]) -> list[Item]:
    """Where dates stand apart from the names, one at the end of other words seldom dates an entry."""
    first = next((item for item in items if item.date), None)
    if not (first and any(is_detail(each.text) and dates.periods(each.text) for each in first.head)):
        return items
    weighed = items[:1]
    for above, item in pairwise(items):
        in_same_head = above.date == 1 and not above.body and not above.where  # as "Studio 2020" may be
        weighed.append(
            replace(item, date=item.date / 4) if item.date < 1 and (in_same_head or not item.where) else item
        )
    return weighed


def _with_run_in_title(item: Item, above: Item, marks: Marks) -> Item:
    """Under a dated employer, the title may open the description in bold."""
    if item.row.bullet or len(item.row.paragraphs) > 1 or above.what or not (above.date and above.named):
        return item
    paragraph = item.row.paragraphs[0]
    span = paragraph.span
    end = next((at for at, word in enumerate(span.owners) if not word.bold), 0)
    title, rest = span[:end].strip().without_full_stop(), span[end:].strip()
    if not (
        title and rest and marks(title.text)[0] and name_cues.has_title(title.text) and is_prose(rest.text)
    ):
        return item
    return replace(item, head=[paragraph.cut(title)], body=[paragraph.cut(rest)], what=True, named=True)


def _item(row: Row, marks: Marks, bullet_heads: bool) -> Item:
    head: list[Paragraph] = []
    body: list[Paragraph] = []
    label = row.paragraphs[0].text
    # "Honors:", then its value in the next cell
    value = row.paragraphs[-1].text
    unknown = label.endswith(":") and is_prose(label) and (is_remark(label) or not _opens_entry(value))
    noted = is_sublabel(label) or unknown
    dated = len(row.paragraphs) > 1 and is_detail(label) and bool(dates.periods(label))
    for paragraph in row.paragraphs:
        for part, heads in _parts(paragraph, marks, bullet_heads):
            heads = heads or (dated and len(head) == 1 and not body and _heads_beside_date(part, marks))
            heads = heads or part.label in NAME_LABELS
            heads = heads and part.label != NOTE and (is_detail(part.text) or not noted)
            (head if heads else body).append(part)
    beside = row.beside is not None and (row.beside.bullet or is_prose(row.beside.text))
    names = [
        paragraph.text for paragraph in head if not (is_detail(paragraph.text) or is_remark(paragraph.text))
    ]
    marked = [marks(name) for name in names]
    return Item(
        head,
        body,
        row,
        aside=(beside or any(paragraph.bullet for paragraph in body)) and not any(map(any, marked)),
        date=max(map(_date_weight, head), default=0.0),
        what=any(what for what, _ in marked),
        where=any(where for _, where in marked),
        named=bool(names),
        label=_field_of(row),
    )


def _opens_entry(text: str) -> bool:
    return degree_parts.opens(text) or (name_cues.has_school(text) and not is_prose(text))


def _heads_beside_date(paragraph: Paragraph, marks: Marks) -> bool:
    """There, text heads its entry if it opens with a title or a degree, or is a pair: "Acme: Runner"."""
    text, words = paragraph.text, paragraph.text.split()
    label, _, value = text.partition(": ")
    if paragraph.bullet or is_sublabel(label) or is_remark(text) or name_cues.opens_with_verb(text):
        return False
    if marks(" ".join(words[:OPENING_WORDS]))[0]:
        return len(words) <= MAX_HEAD_WORDS
    return bool(value) and len(words) < MAX_PAIR_WORDS and not text.endswith(".")


def _field_of(row: Row) -> str | None:
    """The field that a row's own label names, in its first cell or before a colon."""
    if len(row.paragraphs) == 1 and row.paragraphs[0].label:
        return row.paragraphs[0].label
    first = row.paragraphs[0].text
    if known := name_cues.labelled(first):
        return known[0]
    return lexicon.labels().get(key(first)) if len(row.paragraphs) > 1 else None


def _bullet_heads(row: Row, first: Row, below: Row | None, marks: Marks, exclusive: bool) -> bool:
    """Entries may themselves be bullets, or hang on the dots of a timeline."""
    text = row.text
    if name_cues.told_job(text) and dates.periods(text):
        return True
    if name_cues.opens_with_verb(text) or (is_prose(text) and not dates.periods(text)):
        return False
    dated = [period for period in dates.periods(text) if at_edge(period, text)]
    level = abs(row.paragraphs[0].left - first.paragraphs[0].left) < 4
    if first.bullet and level and first.style.like(row.style):
        return bool(dated) or any(marks(text)) or (below is not None and not below.bullet)
    if (
        exclusive
        and not is_remark(text)
        and marks(" ".join(text.split()[:2]))[0]
        and (dated or marks(text)[1])
    ):
        return True
    if below and not below.bullet and dates.periods(below.text) and is_detail(below.text):
        return any(marks(text)) and len(text.split()) < 9 and text[-1] != "." and not is_detail(first.text)
    told = name_cues.opens_with_verb(text.partition(": ")[2])
    return (
        any(period.is_range for period in dated)
        and marks(text[:60])[0]
        and len(text.split()) < 18
        and not told
    )


def _parts(paragraph: Paragraph, marks: Marks, bullet_heads: bool) -> Iterator[tuple[Paragraph, bool]]:
    """The paragraph, and whether it may head an entry. One that runs on from head to prose is cut in two."""
    if (paragraph.bullet and not bullet_heads) or is_sublabel(paragraph.text):
        yield paragraph, False
    elif cut := _end_of_run_in_head(paragraph.span, marks):
        yield paragraph.cut(paragraph.span[:cut].strip()), True
        yield replace(paragraph.cut(paragraph.span[cut:].strip(" .:–—-")), bullet=False), False
    else:
        yield paragraph, not is_prose(paragraph.text) or _is_long_head(paragraph, marks)


def _is_long_head(paragraph: Paragraph, marks: Marks) -> bool:
    """Titles and subjects are often in lower case, or end with a stop."""
    text = paragraph.text
    if len(text.split()) > MAX_HEAD_WORDS - 6 or name_cues.opens_with_verb(text) or text.endswith(":"):
        return False
    if ":" in text[:40]:
        return all(word.bold for word in paragraph.span.owners) and not is_remark(text)
    dated = any(at_edge(period, text) for period in dates.periods(text))
    return (paragraph.span.owners[0].bold and text[-1] != ".") or (dated and any(marks(text)))


def _end_of_run_in_head(span: Span, marks: Marks) -> int | None:
    text = span.text
    if len(text) < 70 or not (found := dates.periods(text[:140])) or not found[0].is_range:
        return None
    stop = re.compile(r"(?<![A-Z])(?<!Inc)(?<!Ltd)\. (?=[A-Z])|\)[.:]? (?=[A-Z])").search(
        text, found[0].end, 170
    )
    if stop and any(marks(text[: stop.start()])) and is_prose(text[stop.end() :]):
        return stop.start() + (text[stop.start()] == ")")
    return None


def _date_weight(paragraph: Paragraph) -> float:
    text = paragraph.text
    if is_remark(text):
        return 0.0
    weights = [
        0.4
        if period.expected and not period.is_range and period.start > 20
        else 1.0
        if period.is_range or period.end - period.start > len(text) - 3
        else 0.8
        if at_edge(period, text)
        else 0.5
        for period in dates.periods(text)
        if not (is_in_remark(period, text) or (period.start < period.first.start and is_inside(period, text)))
    ]
    return max(weights, default=0.0)
