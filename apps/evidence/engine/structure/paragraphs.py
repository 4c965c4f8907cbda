"""Lines become rows of paragraphs: what wrapped is joined again, cell by cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from apps.evidence.engine.document import Block, Line, Word
from apps.evidence.engine.structure import dates, lexicon, places
from apps.evidence.engine.structure.span import Span, join, tokens

SIZE_TOLERANCE = 0.04
OCR_SIZE_TOLERANCE = 0.22
ALIGNED_EM = 0.6
JUMP_EM = 1.5
LONG_LINE_CHARACTERS = 35
NARROW_CELL_EM = 8
STAGGER_EM = 0.25  # lines that overlap by more are cells of one row
CELL_PADDING_EM = 3.0  # text wraps about this far before the cell beside it
WRAP_GAP_EM = 0.9  # the most white space between two lines of one paragraph
WRAP_GAP_SLACK_EM = 0.25  # beyond the block's tightest leading
_EMAIL = re.compile(r"\w@\w")
_OPEN_END = re.compile(
    r"(?:[,&/@]| \+|\w-|\b(?:of|and|in|for|the|de|del|en|em|et|und|für|y|e|da|do|at|with|to))$"
)


class Style(NamedTuple):
    size: float
    bold: bool
    italic: bool
    colour: int
    font: str
    ocr: bool

    @classmethod
    def of(cls, word: Word) -> "Style":
        return cls(word.size, word.bold, word.italic, word.colour, word.font, word.ocr)

    def like(self, other: "Style") -> bool:
        if self.ocr or other.ocr:  # sizes are estimates, and nothing else is known
            return abs(self.size - other.size) <= OCR_SIZE_TOLERANCE * self.size
        return self[1:4] == other[1:4] and abs(self.size - other.size) <= SIZE_TOLERANCE * self.size


def style_of(span: Span) -> Style:
    """That of its first real word."""
    first = next((word for word in span.owners[:12] if word.text[-1:].isalnum()), span.owners[0])
    return Style.of(first)


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[Span]
    bullet: bool
    left: float
    right: float  # of its last line
    bottom: float
    limit: float  # where its last line had to wrap
    neighbour: Style | None = None  # of the next cell on its first line
    label: str | None = None  # the field that its column of a table holds
    _span: Span | None = None

    @property
    def span(self) -> Span:
        if self._span is None:
            self._span = _unwrap(self.lines)
        return self._span

    @property
    def text(self) -> str:
        return self.span.text

    def cut(self, span: Span) -> "Paragraph":
        return Paragraph(
            [span],
            self.bullet,
            span.owners[0].box.left,
            self.right,
            self.bottom,
            self.limit,
            label=self.label,
        )


@dataclass(slots=True, eq=False)
class Row:
    """The paragraphs that start on one line, from left to right."""

    line: Line
    block: Block
    gap: float | None  # white space above, in ems; None at the top of a block
    paragraphs: list[Paragraph] = field(default_factory=list)
    beside: Paragraph | None = None  # one from an earlier row that runs on through this line

    @property
    def span(self) -> Span:
        return join((paragraph.span for paragraph in self.paragraphs), " | ")

    @property
    def text(self) -> str:
        return " | ".join(paragraph.text for paragraph in self.paragraphs)

    @property
    def bullet(self) -> bool:
        return self.paragraphs[0].bullet

    @property
    def style(self) -> Style:
        return style_of(self.paragraphs[0].lines[0])


def _unwrap(lines: Sequence[Span]) -> Span:
    if len(lines) == 1:
        return lines[0]
    pieces = []
    for line, following in zip(lines, lines[1:], strict=False):
        if line.text[-1] == "\u00ad" or _is_hyphenated(line.text, following.text):
            pieces.append(line[:-1])
        elif re.search(r"[^\W\d][-‐/]$", line.text[-2:]) or _is_broken_address(line.text, following.text):
            pieces.append(line)
        else:
            pieces.append(Span(line.text + " ", line.owners + line.owners[-1:]))
    return join((*pieces, lines[-1]), "")


def _is_broken_address(before: str, after: str) -> bool:
    """An e-mail or web address that a narrow column cut in two."""
    start, end = before.rpartition(" ")[2], after.partition(" ")[0]
    if start.isalpha() and "@" not in end:
        return False
    if "@" in start:
        unfinished = start[-1] in "@.-" or "." not in start.partition("@")[2]
        alone = end == after and len(end) <= 4
        return (
            (unfinished or alone)
            and bool(re.fullmatch(r"[a-z.][a-z0-9.-]*", end))
            and not end.startswith("www")
        )
    if "@" in end:
        return start == before and start.islower() and (start[-1] in "._-" or (end[0] == "@" and "." in end))
    return (
        bool(re.search(r"\.\w{2,3}/", start))
        and start[-1] in "/-"
        and end == after
        and "." not in end
        and end.islower()
    )


def _is_hyphenated(before: str, after: str) -> bool:
    """A typesetter's hyphen inside a word, not the hyphen of a compound such as "large-scale"."""
    if before[-1] not in "-‐" or not (before[-2:-1].isalpha() and after[0].islower()):
        return False
    if _is_broken_address(before, after) or "/" in before.rpartition(" ")[2]:
        return False
    head, tail = tokens(before[-30:])[-1], tokens(after[:30])[0]
    compound = lexicon.words("compound_parts")
    return head not in compound and tail not in compound and "-" not in before.rsplit(" ", 1)[-1][:-1]


def rows_of(block: Block, lines: Sequence[Line], margin: float, *, listing: bool) -> list[Row]:
    """`margin` is where full lines of the block end. In a `listing`, most lines are items of their own."""
    rows: list[Row] = []
    recent: list[Paragraph] = []
    gaps = [b.box.top - a.box.bottom for a, b in zip(lines, lines[1:], strict=False)]
    leading = sorted(gaps)[len(gaps) // 5] if gaps else 0.0
    for index, line in enumerate(lines):
        size = line.cells[0][0].size or 10.0
        gap = gaps[index - 1] / size if index else None
        if gap is not None and gap < -JUMP_EM:  # the next of several parts that stand side by side
            gap, recent = None, []
        row = Row(line, block, gap)
        current: list[Paragraph] = []
        for cell in _cells(line, _margin_beside(line, lines[max(0, index - 1) : index + 2], margin)):
            above = next((p for p in reversed(recent) if _continues(p, cell, line, leading)), None)
            if above and not (listing and _is_next_item(above, cell, line)):
                above.lines += cell.lines
                above.right, above.bottom = cell.right, cell.bottom
                above.limit = cell.limit if above.bullet else min(above.limit, cell.limit)
                recent.remove(above)
                if row.beside is None or above.bullet:
                    row.beside = above
            else:
                row.paragraphs.append(cell)
                above = cell
            current.append(above)
        # A side cell, such as a date, may wrap out of step with the text beside it.
        recent = [p for p in recent[-2:] if not any(_overlap(p, other) for other in current)] + current
        if rows and row.gap is not None and row.gap < -STAGGER_EM and _stand_apart(rows[-1], row):
            rows[-1].paragraphs = sorted((*rows[-1].paragraphs, *row.paragraphs), key=lambda each: each.left)
        elif row.paragraphs:
            rows.append(row)
    return rows


def _margin_beside(line: Line, neighbours: Sequence[Line], margin: float) -> float:
    """Where cells are centred vertically, the one to the right sits half a line higher or lower."""
    em = line.cells[0][0].size
    lefts = [
        cell[0].box.left - CELL_PADDING_EM * em
        for other in neighbours
        if other is not line
        and min(other.box.bottom, line.box.bottom) - max(other.box.top, line.box.top) > STAGGER_EM * em
        for cell in other.cells
        if cell[0].box.left > line.box.right
    ]
    return min(lefts, default=margin)


def _stand_apart(row: Row, other: Row) -> bool:
    return not any(_overlap(one, two) for one in row.paragraphs for two in other.paragraphs)


def _cells(line: Line, margin: float) -> Iterator[Paragraph]:
    marked = line.marked_cells or ((0,) if line.bullet else ())
    for index, words in enumerate(line.cells):
        span = Span.of(words)
        if not any(map(str.isalnum, span.text)):
            continue
        following = line.cells[index + 1][0] if index + 1 < len(line.cells) else None
        limit = following.box.left - CELL_PADDING_EM * following.size if following else margin
        bullet = index in marked and not dates.is_fragment(span.text)
        box, neighbour = words[-1].box, Style.of(following) if following else None
        yield Paragraph([span], bullet, words[0].box.left, box.right, box.bottom, limit, neighbour)


def _is_next_item(above: Paragraph, cell: Paragraph, line: Line) -> bool:
    before = above.lines[-1].text
    if _is_broken_address(before, cell.lines[0].text):
        return False
    runs_on = "," in before or cell.lines[0].text[0].islower() or _OPEN_END.search(before[-8:])
    return not (runs_on or above.bullet or line.wrapped or before.count("(") > before.count(")"))


def _overlap(one: Paragraph, other: Paragraph) -> bool:
    return one.left < other.right and other.left < one.right


def _continues(above: Paragraph, cell: Paragraph, line: Line, leading: float) -> bool:
    before, after = above.lines[-1], cell.lines[0]
    last, first = before.owners[-1], after.owners[0]
    em = first.size or 10.0
    gap = first.box.top - above.bottom
    if cell.bullet or gap < -em / 2 or gap > 2 * WRAP_GAP_EM * em:
        return False
    twins = (
        above.neighbour is not None and cell.neighbour is not None and above.neighbour.like(cell.neighbour)
    )
    if not above.bullet and _completes_period(before.text, after.text, twins):
        return _overlap(above, cell) or len(line.cells) == 1
    if line.wrapped is not False and gap < em and _is_broken_address(before.text, after.text):
        return _overlap(above, cell)
    if line.wrapped is not None and len(line.cells) == 1:
        return line.wrapped and cell.left < above.right
    if line.wrapped is False or gap > max(min(leading + WRAP_GAP_SLACK_EM * em, WRAP_GAP_EM * em), 0.45 * em):
        loose = line.wrapped is None and gap < 1.2 * em and after.text[0].islower()
        if not (loose and before.text[-1] not in ".:"):
            return False
    shift = cell.left - above.left
    centred = abs((cell.left + cell.right) - (before.owners[0].box.left + above.right)) < em
    aligned = abs(shift) <= ALIGNED_EM * em
    flush_right = abs(cell.right - above.right) < em / 2
    if not (aligned or abs(shift) < 3.5 * em or ((centred or flush_right) and not above.bullet)):
        return _hangs_under_label(above, cell, em)
    full = above.right + (first.box.right - first.box.left) + em > above.limit
    same_style = Style.of(last).like(Style.of(first))
    if above.bullet and before.owners[0].bold and last.bold and not first.bold and after.text[0].isupper():
        return False  # a title on the dot of a timeline
    if above.bullet:
        return _continues_bullet(before.text, after.text, aligned or shift > 0, full, same_style, line)
    return _continues_text(above, after.text, full, same_style)


def _hangs_under_label(above: Paragraph, cell: Paragraph, em: float) -> bool:
    """A list that wraps under its own first item, to the right of "Label:"."""
    first = above.lines[0]
    colon = first.text.find(": ")
    return 0 < colon < len(first) - 2 and abs(first.owners[colon + 2].box.left - cell.left) < ALIGNED_EM * em


def _completes_period(before: str, after: str, twins: bool) -> bool:
    """`twins`: what stands beside the two lines looks alike, as when each is an entry."""
    if not dates.is_fragment(after.split(maxsplit=1)[0]) and after[0] not in "-–—":
        return False
    tail = before[-40:]
    if any(period.is_range for period in dates.periods(after)) and any(map(str.isdigit, tail)):
        return False
    whole = [period for period in dates.periods(tail) if period.end == len(tail) and not period.dangling]
    if whole and after[0] not in "-–—":
        stacked = dates.is_fragment(before) and dates.is_fragment(after) and not twins
        if not (stacked or after.split()[0].lower() in lexicon.phrases("until")) or whole[0].is_range:
            return False
    joined = dates.periods(f"{tail} {after}")
    opens = dates.is_fragment(before)  # perhaps only "since"
    return any(
        (period.start if opens else period.first.start) < len(tail) - 1 < period.end - 2
        and not period.backwards
        for period in joined
    )


def _continues_bullet(
    before: str, after: str, hanging: bool, full: bool, same_style: bool, line: Line
) -> bool:
    if (after[0].islower() or _OPEN_END.search(before[-8:])) and (full or hanging):
        return True
    if any(period.is_range and period.end >= len(after) - 1 for period in dates.periods(after)):
        return False
    if hanging:
        unfinished = same_style and len(before) > LONG_LINE_CHARACTERS and before[-1] not in ".!"
        return full or (unfinished and len(line.cells) == 1 and not _could_open_entry(after))
    return (
        full and same_style and len(line.cells) == 1 and before[-1] not in ".!" and not dates.periods(after)
    )


def _could_open_entry(text: str) -> bool:
    return (
        ": " in text[:30]
        or lexicon.has_title(text)
        or lexicon.has_employer(text)
        or bool(dates.periods(text))
    )


def _continues_text(above: Paragraph, after: str, full: bool, same_style: bool) -> bool:
    before = above.lines[-1].text
    if before.count("(") > before.count(")") and after.count(")") > after.count("("):
        return True
    if _EMAIL.search(after) or _EMAIL.search(before) or dates.is_fragment(before):
        return False
    if not same_style:
        if full and before[-1] in ",|–—-" and not dates.is_fragment(after):
            return True
        return full and after[0].islower() and len(before) > 30 and not dates.periods(after)
    if _OPEN_END.search(before[-8:]) and (full or before[-1] != "," or places.is_place(after)):
        return not dates.is_fragment(after)
    full = full or (after[0].islower() and len(before) > LONG_LINE_CHARACTERS and before[-1] != ".")
    if not full or re.match(r"[^:]{2,30}: ", after):
        return False
    if after[0].islower():
        return not (dates.is_fragment(after) or re.match(r"\S+\.\w{2,}(?:/|$)", after))
    ends_in_date = any(period.end >= len(before) - 1 for period in dates.periods(before))
    if ends_in_date or any(period.start <= 1 or period.is_range for period in dates.periods(after)):
        return False
    tail = re.split(r", | [|·•–—-] ", before)[-1]
    if places.is_place(tail) and (tail == before or places.is_area(tail) or len(tail) > 3):
        return places.is_place(f"{tail} {after}")
    if places.is_place(after):
        return tail != before and places.is_place(f"{tail} {after}")
    # A short line is full only by chance, unless it is a cell of a table or half of a name.
    em = above.lines[0].owners[0].size
    in_cell = above.neighbour is not None or above.limit - above.left < NARROW_CELL_EM * em
    half = (len(after.split()) == 1 and lexicon.has_employer(after)) or lexicon.is_school_word(tail.lower())
    return len(before.split()) > 2 or len(above.lines) > 1 or in_cell or half
