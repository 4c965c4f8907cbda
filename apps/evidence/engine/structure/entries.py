"""Cut a section into entries: the division under which they best repeat the first one's pattern."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from apps.evidence.engine.structure import dates, lexicon, places
from apps.evidence.engine.structure.memo import per_resume
from apps.evidence.engine.structure.paragraphs import Paragraph, Row
from apps.evidence.engine.structure.span import Span, key, tokens

MAX_HEAD_ROWS = 6
MAX_DATE_ROW = 4  # a date further down belongs to another entry
MAX_ENTRY_ROWS = 60
MAX_HEAD_WORDS = 26
WIDE_GAP_EM = 0.25  # beyond the section's usual gap
ENTRY_COST = 3.0
HEAD_LABELS = frozenset(("position", "company", "school", "degree", "area", "dates", "address", "score"))

# Whether text names what was done (a title, a degree), and whether it names where (an employer, a school).
Marks = Callable[[str], tuple[bool, bool]]


@dataclass(slots=True)
class Entry:
    head: list[list[Paragraph]] = field(default_factory=list)  # by row
    body: list[Paragraph] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Item:
    head: list[Paragraph]
    body: list[Paragraph]
    row: Row
    aside: bool  # its head stands beside running text, as a date in the margin does
    date: float  # how much it looks like an entry's date, 0 to 1
    what: bool
    where: bool
    named: bool  # it holds something other than a date or a place


def split_entries(rows: Sequence[Row], marks: Marks, *, exclusive: bool = False) -> list[Entry]:
    """`exclusive`: a second marked row, such as a second degree, always starts another entry."""
    if not rows:
        return []
    rows = _under_column_titles(rows)
    items = [
        _item(row, marks, row.bullet and _bullet_heads(row, rows[0], below, marks))
        for row, below in zip(rows, [*rows[1:], None], strict=True)
    ]
    starts = _best_starts(items, exclusive)
    return [_entry(items[start:end]) for start, end in zip(starts, [*starts[1:], len(items)], strict=True)]


def _under_column_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The first row of a table names the field that each column holds."""
    titles = rows[0].paragraphs
    fields = [
        next(filter(None, map(lexicon.labels().get, (key(each.text), *each.span.tokens))), None)
        for each in titles
    ]
    if (
        len(rows) < 2
        or len(titles) < 3
        or 3 * sum(map(bool, fields)) < 2 * len(titles)
        or dates.periods(rows[0].text)
    ):
        return rows
    named = [field if field not in fields[:index] else None for index, field in enumerate(fields)]
    for row in rows[1:]:
        for paragraph in row.paragraphs:
            middle = paragraph.left + paragraph.right
            nearest = min(titles, key=lambda title: abs(title.left + title.right - middle))
            paragraph.label = named[titles.index(nearest)]
    return rows[1:]


@per_resume
def is_prose(text: str) -> bool:
    if any(
        period.is_range and (_at_edge(period, text) or lexicon.told_job(text))
        for period in dates.periods(text)
    ):
        return len(text.split()) > MAX_HEAD_WORDS
    if label := re.match(r"([^:,|]{2,40}):(?: |$)", text):
        known = lexicon.labelled(text)
        if known and known[0] in HEAD_LABELS:
            return False
        if not (lexicon.has_title(text) and len(text.split()) < 9) or label.end() == len(text):
            return True
    words = [word for word in text.split() if word[0].isalpha()]
    plain = sum(word[0].islower() and len(word) > 3 for word in words)
    if len(words) > MAX_HEAD_WORDS or lexicon.opens_with_verb(text):
        return True
    if text[-1] in ".!;" and not lexicon.has_legal_form(text):
        return (
            plain >= 2
            or len(words) > 12
            or (len(words) > 5 and "," not in text and not lexicon.has_title(text) and plain > 0)
        )
    separated = bool(re.search(r" [|·•–—-] ", text))
    return plain >= (8 if separated else 5 if lexicon.has_title(text[:24]) or lexicon.has_school(text) else 4)


def _at_edge(period: dates.Period, text: str) -> bool:
    before, after = text[: period.start].rstrip(), text[period.end :].lstrip()
    return len(before) < 2 or len(after) < 3 or before[-1] in "|(·•" or after[0] in "|·•"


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
        if _at_edge(period, text)
        else 0.5
        for period in dates.periods(text)
    ]
    return max(weights, default=0.0)


@per_resume
def is_detail(text: str) -> bool:
    """Only a date, a length of time or a place."""
    for period in reversed(dates.periods(text)):
        text = text[: period.start] + text[period.end :]
    text = dates.duration().sub("", text).strip(" |·•,–—-():")
    return len(text) < 2 or places.is_place(text) or places.is_arrangement(text)


def _bullet_heads(row: Row, first: Row, below: Row | None, marks: Marks) -> bool:
    """Entries may themselves be bullets, or hang on the dots of a timeline."""
    text = row.text
    if lexicon.told_job(text) and dates.periods(text):
        return True
    if lexicon.opens_with_verb(text) or (is_prose(text) and not dates.periods(text)):
        return False
    dated = [period for period in dates.periods(text) if _at_edge(period, text)]
    level = abs(row.paragraphs[0].left - first.paragraphs[0].left) < 4
    if first.bullet and level and first.style.like(row.style):
        return bool(dated) or any(marks(text)) or (below is not None and not below.bullet)
    if below and not below.bullet and dates.periods(below.text) and is_detail(below.text):
        return any(marks(text)) and len(text.split()) < 9 and text[-1] != "." and not is_detail(first.text)
    return any(period.is_range for period in dated) and marks(text[:60])[0] and len(text.split()) < 18


@per_resume
def is_remark(text: str) -> bool:
    """It opens as a note about studies does: "Dean's List 2019", "Minor in French"."""
    parts = tokens(text)
    return any(" ".join(parts[:count]) in lexicon.phrases("remarks") for count in (1, 2, 3))


def is_sublabel(text: str) -> bool:
    """A word such as "Responsibilities" that only announces what follows."""
    return len(text) < 50 and key(text) in lexicon.phrases("sublabels")


def _item(row: Row, marks: Marks, bullet_heads: bool) -> _Item:
    head: list[Paragraph] = []
    body: list[Paragraph] = []
    for paragraph in row.paragraphs:
        for part, heads in _parts(paragraph, marks, bullet_heads):
            (head if heads else body).append(part)
    beside = row.beside is not None and (row.beside.bullet or is_prose(row.beside.text))
    names = [
        paragraph.text for paragraph in head if not (is_detail(paragraph.text) or is_remark(paragraph.text))
    ]
    marked = [marks(name) for name in names]
    return _Item(
        head,
        body,
        row,
        aside=(beside or any(paragraph.bullet for paragraph in body)) and not any(map(any, marked)),
        date=max(map(_date_weight, head), default=0.0),
        what=any(what for what, _ in marked),
        where=any(where for _, where in marked),
        named=bool(names),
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
    if len(text.split()) > MAX_HEAD_WORDS - 6 or lexicon.opens_with_verb(text) or ":" in text[:40]:
        return False
    dated = any(_at_edge(period, text) for period in dates.periods(text))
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


def _heads(item: _Item) -> bool:
    return bool(item.head) and not item.aside


def _best_starts(items: Sequence[_Item], exclusive: bool) -> list[int]:
    openings = _opening_scores(items)
    first_date = next((n for n, item in enumerate(items[: MAX_DATE_ROW + 1]) if item.date), None)
    possible = [0, *(index for index, item in enumerate(items) if index and _heads(item)), len(items)]
    best: dict[int, tuple[float, int]] = {0: (0.0, 0)}
    for count, end in enumerate(possible[1:], 1):
        best[end] = max(
            (best[start][0] + openings[start] + _content(items[start:end], first_date, exclusive), start)
            for start in possible[max(0, count - MAX_ENTRY_ROWS // 3) : count]
        )
    starts = [best[len(items)][1]]
    while starts[-1]:
        starts.append(best[starts[-1]][1])
    return starts[::-1]


def _opening_scores(items: Sequence[_Item]) -> list[float]:
    """How much each row looks like the first of an entry."""
    gaps = sorted(item.row.gap for item in items[1:] if item.row.gap is not None)
    usual = median(gaps[: len(gaps) * 2 // 3 + 1]) if gaps else 0.0
    spaced = bool(gaps) and gaps[-1] > usual + 2 * WIDE_GAP_EM
    lead = next((item for item in items if _heads(item)), items[0])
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


def _content(items: Sequence[_Item], first_date: int | None, exclusive: bool) -> float:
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
    later = [item for item in items[len(head) :] if _heads(item)]
    score -= sum(2.0 * (item.date == 1) for item in later) - 1.5 * (
        not dated and any(i.date == 1 for i in later)
    )
    return score - exclusive * sum(item.what and bool(whats) for item in later)


def _head_length(items: Sequence[_Item]) -> int:
    """A line about the company may stand between the rows of a head."""
    length = 0
    skipped = False
    dated = False
    for count, item in enumerate(items[:MAX_HEAD_ROWS], 1):
        if _heads(item) or (item.aside and item.date and not dated and count <= MAX_DATE_ROW):
            if skipped and dated and not (item.what and not any(each.what for each in items[:length])):
                break
            length = count
            dated = dated or bool(item.date)
        elif item.row.bullet or skipped or is_sublabel(item.row.text):
            break
        else:
            skipped = True
    return length


def _entry(items: Sequence[_Item]) -> Entry:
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
