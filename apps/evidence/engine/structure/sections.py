"""Headings are found by their words and by the style that the document gives them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby

from apps.evidence.engine.document import Block, Document, Line, Word
from apps.evidence.engine.languages import load_all
from apps.evidence.engine.structure import dates, lexicon
from apps.evidence.engine.structure.paragraphs import Row, Style, rows_of, style_of
from apps.evidence.engine.structure.span import Span, join, key, tokens

HEADER = "header"
MAX_HEADING_WORDS = 6
MAX_HEADING_CHARACTERS = 64
MAIN_KINDS = ("experience", "education")
LIST_KINDS = ("skills", "languages", "interests", "contact", "profiles")
_CONTINUED = re.compile(
    r"\s*[-–(,]?\s*\b(?:continued|cont|contd|fortsetzung|suite|continuaci.n|continua..o)\b\W*$", re.I
)


@dataclass(slots=True, eq=False)
class Section:
    kind: str
    title: Span | None
    rows: list[Row] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Candidate:
    """Words at the start of a line that might be a heading."""

    place: tuple[int, int]  # block and line
    span: Span
    kind: str | None
    listed: bool  # the whole phrase is in a language file
    style: Style
    capitals: bool
    line: Line
    rest: Line | None  # what follows it on its line
    inline: bool = False  # only a colon parts it from the rest

    def looks_like(self, other: "Candidate") -> bool:
        return (
            self.capitals == other.capitals and self.style.like(other.style) and self.inline == other.inline
        )


@cache
def _headings() -> dict[str, str]:
    """Keyed without spaces, so that letter-spacing does no harm."""
    return {
        "".join(tokens(heading)): kind
        for language in reversed(load_all())
        for kind, headings in language.headings.items()
        for heading in headings
    }


@cache
def _heading_words() -> dict[str, frozenset[str]]:
    return {
        kind: frozenset(key(word) for language in load_all() for word in language.heading_words.get(kind, ()))
        for kind in load_all()[0].heading_words
    }


def kind_of(text: str, ocr: bool = False) -> tuple[str | None, bool]:
    """The section that a heading names, and whether the whole phrase is a known one."""
    parts = [part for part in tokens(_CONTINUED.sub("", text.replace("&", " and "))) if not part.isdigit()]
    if kind := _headings().get("".join(parts)):
        return kind, True
    if ocr and len(parts) > 1 and len(parts[0]) <= 2 and (kind := _headings().get("".join(parts[1:]))):
        return kind, True  # an icon, read as letters
    halves = re.split(r" (?:and|und|et|y|e) |[/,+|]", text.lower().replace("&", "and"))
    kinds = [_headings().get("".join(tokens(half))) for half in halves]
    named = [kind for kind in kinds if kind]
    if len(halves) > 1 and len(named) == len(halves):
        return next(
            (kind for kind in named if kind in MAIN_KINDS), next((k for k in named if k != "other"), "other")
        ), True
    for kind, words in _heading_words().items():
        if not words.isdisjoint(parts):
            return kind, False
    if ocr and len(joined := "".join(parts)) >= 6:
        from rapidfuzz import fuzz, process

        if near := process.extractOne(joined, list(_headings()), scorer=fuzz.ratio, score_cutoff=84):
            return _headings()[near[0]], True
    return (named[0] if named else None), False


def find_sections(document: Document) -> list[Section]:
    blocks = [_with_whole_headings(block) for block in document.blocks if block.lines and not block.furniture]
    candidates = [candidate for index, block in enumerate(blocks) for candidate in _candidates(index, block)]
    headings = {
        heading.place: heading for heading in _choose(candidates, _body_style(document.words), blocks)
    }
    header = Section(HEADER, None)
    sections = [header]
    open_in: list[Section] = []
    bands = _bands(blocks)
    for index, block in enumerate(blocks):
        section = _carried_over(blocks, bands, open_in) or header
        margin = _margin(block, document)
        lines: list[Line] = []
        for number, line in enumerate(block.lines):
            heading = headings.get((index, number))
            if heading is None:
                lines.append(line)
                continue
            _extend(section, block, lines, margin)
            section = _same_section(sections, heading) or Section(
                heading.kind or "other", heading.span.strip(" :")
            )
            if section not in sections:
                sections.append(section)
            lines = [heading.rest] if heading.rest else []
        _extend(section, block, lines, margin)
        open_in.append(section)
    return sections


def _extend(section: Section, block: Block, lines: list[Line], margin: float) -> None:
    if lines:
        section.rows += rows_of(block, lines, margin, listing=section.kind in LIST_KINDS)
        section.blocks.append(block)


def _same_section(sections: list[Section], heading: Candidate) -> Section | None:
    """A heading that is repeated on a later page goes on with its section."""
    name = key(_CONTINUED.sub("", heading.span.text))
    return next((section for section in sections if section.title and key(section.title.text) == name), None)


def _margin(block: Block, document: Document) -> float:
    if block.columns > 1:
        return block.box.right
    page_width = document.pages[block.page].width
    return max(block.box.right, min(page_width - block.box.left, 0.8 * page_width))


def _bands(blocks: Sequence[Block]) -> list[int]:
    """For each block, the index of the first block of its band."""
    firsts: list[int] = []
    for index, block in enumerate(blocks):
        before = blocks[index - 1]
        goes_on = block.column > before.column or (block.column == before.column and block.page > before.page)
        firsts.append(firsts[-1] if index and block.columns == before.columns and goes_on else index)
    return firsts


def _carried_over(
    blocks: Sequence[Block], bands: Sequence[int], open_in: Sequence[Section]
) -> Section | None:
    """The section that runs on into the next block: the one open above it, or on the page before."""
    index = len(open_in)
    block, first = blocks[index], bands[index]
    if first < index and blocks[index - 1].column == block.column:
        return open_in[-1]

    def shared_width(other: int) -> tuple[int, int]:
        box = blocks[other].box
        return round(min(box.right, block.box.right) - max(box.left, block.box.left)), other

    ends = {blocks[other].column: other for other in range(bands[first - 1], first)} if first else {}
    section = open_in[max(ends.values(), key=shared_width)] if ends else None
    snakes = first < index and open_in[-1].kind in MAIN_KINDS and any(line.bullet for line in block.lines[:3])
    return open_in[-1] if snakes and (section is None or section.kind not in MAIN_KINDS) else section


def _body_style(words: Sequence[Word]) -> Style:
    styles = Counter(Style.of(word) for word in words[::3])
    return styles.most_common(1)[0][0] if styles else Style(10, False, False, 0, "", False)


def _with_whole_headings(block: Block) -> Block:
    """Join headings that wrap in a narrow column: "WORK" over "EXPERIENCE"."""
    lines = list(block.lines)
    for index in range(len(lines) - 2, -1, -1):
        upper, lower = lines[index : index + 2]
        first, second = upper.cells[0], lower.cells[0]
        if len(first) + len(second) > 5 or lower.bullet or not Style.of(first[0]).like(Style.of(second[0])):
            continue
        close = (
            second[0].box.top - first[0].box.bottom < first[0].size
            and second[0].box.left < first[-1].box.right
        )
        top, bottom = Span.of(first).text, Span.of(second).text
        if not close or top.isupper() != bottom.isupper():
            continue
        linked = top.lower().endswith(("&", " and", " et", " y", " und", " e")) or bottom.startswith("&")
        kind, listed = kind_of(f"{top} {bottom}")
        if listed or (kind and linked):
            lines[index] = replace(
                upper, cells=(first + second, *upper.cells[1:]), ruled=upper.ruled or lower.ruled
            )
            lines[index + 1 : index + 2] = [_without(lower, lower.cells[1:])] if lower.cells[1:] else []
    return replace(block, lines=tuple(lines))


def _without(line: Line, cells: tuple[tuple[Word, ...], ...]) -> Line:
    """What is left of a line when its heading is taken away."""
    gone = len(line.cells) - len(cells)
    marked = tuple(cell - gone for cell in line.marked_cells if cell >= max(gone, 1))
    box = line.box._replace(left=cells[0][0].box.left)
    return replace(
        line, cells=cells, box=box, ruled=False, wrapped=False, bullet=0 in marked, marked_cells=marked
    )


def _candidates(index: int, block: Block) -> Iterator[Candidate]:
    for number, line in enumerate(block.lines):
        cells = line.cells
        if len(cells) > 1 and len(cells[0]) == 1 and len(cells[0][0].text) <= 2:
            cells = cells[1:]  # a number or an icon
        words = cells[0]
        cut = _run_in_end(words)
        if cut > MAX_HEADING_WORDS + 2 and not all(len(word.text) <= 2 for word in words):
            continue
        span = Span.of(words[:cut]).strip(" :#*=_-–—|/[]")
        if not 2 <= len(span) <= MAX_HEADING_CHARACTERS or "@" in span.text:
            continue
        kind, listed = kind_of(span.text, words[0].ocr)
        inline = cut < len(words)
        if (inline or line.bullet or line.wrapped) and not listed:
            continue
        if not listed and (dates.periods(span.text) or span.text[-1] in ".,"):
            continue
        rest_cells = tuple(
            cell for cell in (words[cut:], *cells[1:]) if any(w.text.strip("_-–—=") for w in cell)
        )
        rest = _without(line, rest_cells) if rest_cells else None
        yield Candidate(
            (index, number), span, kind, listed, style_of(span), span.text.isupper(), line, rest, inline
        )


def _run_in_end(words: Sequence[Word]) -> int:
    """Where a run-in heading stops: at a colon, or where bold capitals end."""
    for count, word in enumerate(words[:4], 1):
        if word.text.endswith(":"):
            return count
    count = len(
        list(next(groupby(words, lambda word: (word.bold, word.text.isupper() or word.text == "&")))[1])
    )
    if count < len(words) and words[0].text.isupper() and words[0].bold != words[count].bold:
        return count if kind_of(Span.of(words[:count]).text)[1] else len(words)
    return len(words)


def _prominence(candidate: Candidate, body: Style) -> float:
    style = candidate.style
    growth = style.size / max(body.size, 1) - 1
    return (
        max(-1.0, min(growth * (4 if style.ocr else 8), 4.0))
        + (style.bold and not body.bold)
        + candidate.capitals
        + candidate.line.ruled
        + 0.5 * (style.colour != body.colour)
        + 0.5 * candidate.line.style.lower().startswith("heading")
        - 1.0 * candidate.inline
        - 1.0 * candidate.line.bullet
    )


def _choose(candidates: list[Candidate], body: Style, blocks: Sequence[Block]) -> list[Candidate]:
    listed = [candidate for candidate in candidates if candidate.listed]
    if not listed:
        return _by_style_alone(candidates, body)

    def support(candidate: Candidate) -> float:
        kinds = {other.kind for other in listed[:200] if other.looks_like(candidate)}
        return len(kinds) + sum(kind in kinds for kind in MAIN_KINDS) + _prominence(candidate, body)

    model = max(listed[:200], key=support)
    level = _prominence(model, body)
    peers = [candidate for candidate in candidates if candidate.looks_like(model)]
    known_peers = [peer for peer in peers if peer.listed]
    ruled = all(peer.line.ruled for peer in known_peers)
    alone = all(peer.rest is None for peer in known_peers)
    fitting = [peer for peer in peers if (peer.line.ruled or not ruled) and not (alone and peer.rest)]
    distinctive = level >= 1 and 2 * sum(peer.kind is not None for peer in fitting) >= len(fitting)
    first = min(peer.place for peer in known_peers)
    model_columns = {blocks[peer.place[0]].column for peer in known_peers}
    styled_kinds = {peer.kind for peer in known_peers}

    def is_heading(candidate: Candidate) -> bool:
        fits = candidate.looks_like(model) and not (alone and candidate.rest)
        prominence = _prominence(candidate, body)
        if candidate.listed:
            if fits:
                return level >= 1 or not _is_label(candidate)
            if blocks[candidate.place[0]].column not in model_columns and not candidate.inline:
                return prominence >= 1 and (prominence >= level - 2 or candidate.kind not in styled_kinds)
            missing = candidate.kind in MAIN_KINDS and candidate.kind not in styled_kinds
            if missing and not candidate.inline and not candidate.line.bullet:
                return candidate.rest is None or prominence >= 1
            return prominence >= level - (0.75 if candidate.rest is None else 0) and not _is_label(candidate)
        if candidate.kind and not lexicon.has_title(candidate.span.text.split()[-1]):
            if fits and (level >= 1 or _stands_apart(candidate, blocks)):
                return (candidate.line.ruled or not ruled or distinctive) and len(candidate.span.tokens) <= 5
            if candidate.rest is None and prominence >= max(level, 1.5) and candidate.place > first:
                return True
        if not (fits and distinctive and (candidate.line.ruled or not ruled)):
            return False
        return candidate.place > first and not _names_an_entry(candidate, level)

    return _without_empty([candidate for candidate in candidates if is_heading(candidate)])


def _is_label(candidate: Candidate) -> bool:
    """ "Achievements:" or "Tools: Git" inside an entry."""
    minor = candidate.kind in ("other", "skills", "projects", "languages", "contact")
    return candidate.line.bullet or (minor and candidate.inline and not candidate.capitals)


def _names_an_entry(candidate: Candidate, level: float) -> bool:
    text = candidate.span.text
    weak_style = level < 3 or candidate.style.ocr
    if weak_style and (lexicon.has_title(text) or lexicon.has_employer(text) or "," in text):
        return True
    return len(text) < 4 or any(map(str.isdigit, text)) or (candidate.style.ocr and level < 2)


def _stands_apart(candidate: Candidate, blocks: Sequence[Block]) -> bool:
    block, number = candidate.place
    gap = candidate.line.box.top - blocks[block].lines[number - 1].box.bottom
    return number == 0 or gap > 0.7 * candidate.style.size


def _without_empty(headings: list[Candidate]) -> list[Candidate]:
    """An unknown heading straight under a known one is that section's first line."""
    return [
        heading
        for before, heading in zip([None, *headings], headings, strict=False)
        if heading.kind
        or before is None
        or before.rest
        or heading.place != (before.place[0], before.place[1] + 1)
    ]


def _by_style_alone(candidates: list[Candidate], body: Style) -> list[Candidate]:
    """In a language that we do not know: the most prominent style that is used several times."""
    plain = [each for each in candidates[:200] if each.rest is None and _prominence(each, body) >= 1.5]
    for model in sorted(plain, key=lambda each: -_prominence(each, body)):
        peers = [each for each in plain if each.looks_like(model) and each.line.ruled == model.line.ruled]
        if len(peers) >= 2 and peers[-1].place > (peers[0].place[0], peers[0].place[1] + 2):
            return peers
    return []


def text_of(rows: Sequence[Row]) -> Span:
    return join((row.span for row in rows), "\n")
