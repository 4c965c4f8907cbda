"""Cut a section into entries: the division under which they best repeat the first one's pattern."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from apps.evidence.engine.structure import lexicon, tables
from apps.evidence.engine.structure.items import Item, Marks, items_of
from apps.evidence.engine.structure.paragraphs import Paragraph, Row
from apps.evidence.engine.structure.span import key
from apps.evidence.engine.structure.wording import is_detail, is_sublabel

MAX_HEAD_ROWS = 9
MAX_DATE_ROW = 4  # a date further down belongs to another entry
MAX_ENTRY_HEADS = 20  # rows of one entry that could each have started another
WIDE_GAP_EM = 0.25  # beyond the section's usual gap
ENTRY_COST = 3.0


@dataclass(slots=True)
class Entry:
    head: list[list[Paragraph]] = field(default_factory=list)  # by row
    body: list[Paragraph] = field(default_factory=list)


def split_entries(
    rows: Sequence[Row], marks: Marks, *, exclusive: bool = False, dated: bool = True
) -> list[Entry]:
    """`exclusive`: a second marked row, such as a second degree, always starts another entry.

    `dated`: where the first entry has a date, the others are expected to have one.
    """
    rows = [row for row in rows if key(row.text) not in lexicon.phrases("subheadings")]
    if not rows:
        return []
    items = items_of(tables.one_below_another(tables.under_column_titles(rows)), marks, exclusive)
    first_date = next((n for n, item in enumerate(items[: MAX_DATE_ROW + 1]) if item.date and dated), None)
    starts = _best_starts(items, first_date, exclusive)
    return [_entry(items[start:end]) for start, end in pairwise((*starts, len(items)))]


def _best_starts(items: Sequence[Item], first_date: int | None, exclusive: bool) -> list[int]:
    openings = _opening_scores(items)
    possible = [0, *(index for index, item in enumerate(items) if index and item.heads), len(items)]
    best: dict[int, tuple[float, int]] = {0: (0.0, 0)}
    for count, end in enumerate(possible[1:], 1):
        best[end] = max(
            (best[start][0] + openings[start] + _content(items[start:end], first_date, exclusive), start)
            for start in possible[max(0, count - MAX_ENTRY_HEADS) : count]
        )
    starts = [best[len(items)][1]]
    while starts[-1]:
        starts.append(best[starts[-1]][1])
    return starts[::-1]


def _opening_scores(items: Sequence[Item]) -> list[float]:
    """How much each row looks like the first of an entry."""
    gaps = sorted(item.row.gap for item in items[1:] if item.row.gap is not None)
    usual = gaps[len(gaps) // 3] if gaps else 0.0
    spaced = bool(gaps) and gaps[-1] > usual + 2 * WIDE_GAP_EM
    lead = next((item for item in items if item.heads), items[0])
    styled = any(not lead.row.style.like(item.row.style) for item in items) and not lead.row.style.ocr
    lead_capitals = lead.row.paragraphs[0].text.isupper()
    scores = []
    for before, item in zip([None, *items], items, strict=False):
        row = item.row
        score = -ENTRY_COST
        if before is None or not item.head:
            scores.append(score)
            continue
        if row.gap is not None:
            extra = row.gap - usual
            score += min(1.5, extra * 2.5) if extra > WIDE_GAP_EM else -0.75 * spaced
        if styled:
            score += 1.25 if row.style.like(lead.row.style) else -0.75
        if len(row.paragraphs) == len(lead.row.paragraphs) > 2:
            score += 1.0
        if lead.row.bullet:
            score += 1.0 if row.bullet else -1.0
        if lead_capitals and not lead.date:
            score += 0.5 if row.paragraphs[0].text.isupper() else -0.5
        score += 1.0 * (bool(before.body) or before.aside)
        score += 0.5 if bool(item.date) == bool(lead.date) else -0.25
        if item.named and (item.what, item.where) == (lead.what, lead.where) and (lead.what or lead.where):
            score += 0.5
        if not item.named and not item.date:
            score -= 1.5
        scores.append(score)
    return scores


def _content(items: Sequence[Item], first_date: int | None, exclusive: bool) -> float:
    head = items[: _head_length(items)]
    dated = [n for n, item in enumerate(head) if item.date]
    named = [item for item in head if item.named]
    whats, wheres = sum(item.what for item in head), sum(item.where and not item.what for item in head)
    score = 0.0 if named else -5.0
    if dated:
        score += 4.0 * head[dated[0]].date * (1 if dated[0] <= MAX_DATE_ROW else 0.3) + 0.75 * (
            dated[0] == first_date
        )
        score -= sum(3.0 * head[n].date ** 2 for n in dated[1:])
    elif first_date is None:
        score += 1.0 * bool(whats or wheres)
    score += 0.75 * bool(whats) + 0.5 * any(item.where for item in head)
    if len(named) > 1 or (named and named[0].what and named[0].where):
        score += 0.5
    if not dated and first_date is not None:
        score -= 0.75 if whats or wheres else 1.5
    score -= (2.5 if exclusive else 0.4) * max(0, whats - 1) + (0.75 if exclusive else 0.2) * max(
        0, wheres - 1
    )
    later = [item for item in items[len(head) :] if item.heads]
    score -= sum(2.0 * (item.date == 1) for item in later) - 1.5 * (
        not dated and any(i.date == 1 for i in later)
    )
    return score - exclusive * sum(item.what and bool(whats) for item in later)


def _head_length(items: Sequence[Item]) -> int:
    """A line about the company may stand between the rows of a head."""
    length = 0
    skipped = False
    dated = False
    for count, item in enumerate(items[:MAX_HEAD_ROWS], 1):
        if item.heads or (item.aside and item.date and not dated and count <= MAX_DATE_ROW):
            if skipped and dated and not _completes(items[:length], item):
                break
            length = count
            dated = dated or bool(item.date)
        elif item.row.bullet or skipped or is_sublabel(item.row.text):
            break
        elif not (": " in item.row.text[:24] and len(item.row.text) < 50):  # "Hours per week: 40"
            skipped = True
    return length


def _completes(head: Sequence[Item], item: Item) -> bool:
    """After a line about the company, the title is still to come."""
    if any(each.what for each in head):
        return False
    alone = sum(each.named for each in head) == 1 and not item.date
    return item.what or (alone and item.row.style.bold and not item.row.text.endswith(":"))


def _entry(items: Sequence[Item]) -> Entry:
    length = _head_length(items)
    entry = Entry([item.head for item in items[:length] if item.head])
    dated = any(item.date for item in items[:length])
    for count, item in enumerate(items):
        if count >= length:
            stray = item.aside or (not dated and item.date == 1)
            details = [paragraph for paragraph in item.head if stray and is_detail(paragraph.text)]
            entry.head += [details] if details else []
            entry.body += [paragraph for paragraph in item.head if paragraph not in details]
        entry.body += item.body
    return entry
