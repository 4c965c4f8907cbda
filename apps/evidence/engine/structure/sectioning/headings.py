"""The words of headings, and the lines that might be one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from apps.evidence.engine.document import Block, Line, Word
from apps.evidence.engine.structure.text.line_roles import is_sublabel
from apps.evidence.engine.structure.text.paragraphs import Style, style_of
from apps.evidence.engine.structure.text.span import Span
from apps.language import dates, lexicon
from apps.language.folding import key, tokens
from apps.language.languages import load_all

MAX_HEADING_WORDS = 6
MAX_HEADING_CHARACTERS = 64
MIN_MISSPELT_LETTERS = 6
LOST_LETTERS = 3
MIN_COMPOUND_LETTERS = 15  # the singular of a shorter heading is a common word: "Project"
MISSPELT_LIKENESS = 0.89
MAIN_KINDS = ("experience", "education")
_WORDED = re.compile(r"[^\W_](?:.*[^\W_])?[).,]?")
_CONTINUED = re.compile(r"(?i)[ (](?:cont(?:inued|'?d|inuaci.n|inua..o)?|fortsetzung|suite)\W*$")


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
def _without_first_letters() -> dict[str, str]:
    """A scan may lose those that are in another colour, or stand on a drawing."""
    return {
        heading[lost:]: kind
        for heading, kind in _headings().items()
        for lost in range(1, LOST_LETTERS + 1)
        if kind in MAIN_KINDS
        and len(heading) - lost >= MIN_MISSPELT_LETTERS
        and heading[lost:] not in _vocabulary()
    }


@cache
def _heading_words() -> dict[str, frozenset[str]]:
    return {
        kind: frozenset(key(word) for language in load_all() for word in language.heading_words.get(kind, ()))
        for kind in load_all()[0].heading_words
    }


@cache
def _vocabulary() -> frozenset[str]:
    """A text with none of these words is no heading that we know."""
    listed = (text for language in load_all() for texts in language.headings.values() for text in texts)
    return frozenset(tokens(" ".join(listed))).union(*_heading_words().values()) - lexicon.words("common")


def _in_other_number(joined: str) -> str | None:
    """The kind of a heading that we list in the singular where this is plural, or the reverse."""
    forms = (f"{joined}s", joined.removesuffix("s"), joined.removesuffix("en"))
    return next(filter(None, map(_headings().get, forms)), None)


@cache
def _letters_of_headings() -> list[tuple[str, frozenset[str]]]:
    return [(heading, frozenset(heading)) for heading in _headings()]


def _misspelt(joined: str) -> str | None:
    """The heading that these letters nearly spell. difflib is slow, so it sees only those that could pass."""
    from difflib import get_close_matches

    own, slack = frozenset(joined), 1 - MISSPELT_LIKENESS
    possible = [
        heading
        for heading, letters in _letters_of_headings()
        if abs(len(heading) - len(joined)) <= (unmatched := slack * (len(heading) + len(joined)) + 0.01)
        and len(own ^ letters) <= unmatched
    ]
    return next(iter(get_close_matches(joined, possible, n=1, cutoff=MISSPELT_LIKENESS)), None)


def without_continued(text: str) -> str:
    return text[: found.start()] if (found := _CONTINUED.search(text)) else text


def kind_of(text: str, forgiving: bool = False) -> tuple[str | None, bool]:
    """The section that a heading names, and whether the whole phrase is a known one."""
    parts = [part for part in tokens(without_continued(text).replace("&", " and ")) if not part.isdigit()]
    joined = "".join(parts)
    compound = len(parts) > 1 or len(joined) >= MIN_COMPOUND_LETTERS
    if kind := _headings().get(joined) or (compound and _in_other_number(joined)):
        return kind, True
    if forgiving and len(parts) > 1 and len(parts[0]) <= 2 and (kind := _headings().get("".join(parts[1:]))):
        return kind, True  # an icon, read as letters
    if forgiving and (kind := _without_first_letters().get(joined)):
        return kind, True
    if not forgiving and _vocabulary().isdisjoint(parts):
        return None, False
    halves = re.split(r" (?:and|und|et|y|e) |[/,+|]", text.lower().replace("&", "and"))
    kinds = [_headings().get("".join(tokens(half))) for half in halves]
    named = [kind for kind in kinds if kind]
    if len(halves) > 1 and len(named) == len(halves):
        return next(
            (kind for kind in named if kind in MAIN_KINDS), next((k for k in named if k != "other"), "other")
        ), True
    if not lexicon.words("pastimes").isdisjoint(parts) and lexicon.words("paid").isdisjoint(parts):
        return "other", False  # "Leadership Experience and Activities"
    for kind, words in _heading_words().items():
        if not words.isdisjoint(parts):
            return kind, False
    if len(parts) > 2 and (kind := _headings().get("".join(parts[-2:]))):
        return kind, False  # "Additional Work History"
    if forgiving and len(joined) >= MIN_MISSPELT_LETTERS and (near := _misspelt(joined)):
        return _headings()[near], True
    return (named[0] if named else None), False


def casual_kind(text: str) -> str | None:
    """As "School" and "Computer" name a section, but only where something else shows a heading."""
    kinds = ("education", "skills")
    return next((kind for kind in kinds if key(text) in lexicon.phrases(f"casual_{kind}")), None)


def with_whole_headings(block: Block) -> Block:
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
        if not close or top.isupper() != bottom.isupper() or any(map(str.isdigit, top + bottom)):
            continue
        linked = top.lower().endswith(("&", " and", " et", " y", " und", " e")) or bottom.startswith("&")
        kind, listed = kind_of(f"{top} {bottom}")
        qualified = kind_of(bottom)[1] and not kind_of(top)[1] and _vocabulary().issuperset(tokens(top))
        if listed or (kind and (linked or qualified)):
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


def rest_of(line: Line, count: int) -> Line | None:
    """The line after its first `count` words."""
    gone = {word.id for word in line.words[:count]}
    cells = tuple(filter(None, (tuple(word for word in cell if word.id not in gone) for cell in line.cells)))
    return _without(line, cells) if cells else None


def candidates_in(index: int, block: Block) -> Iterator[Candidate]:
    for number, line in enumerate(block.lines):
        cells = line.cells
        if len(cells) > 1 and len(cells[0]) == 1 and len(cells[0][0].text) <= 2:
            cells = cells[1:]  # a number or an icon
        words = cells[0]
        if len(words) > MAX_HEADING_WORDS + 2 and line.bullet:
            continue
        cut = _run_in_end(words)
        if cut > MAX_HEADING_WORDS + 2 and not all(len(word.text) <= 2 for word in words):
            continue
        span = Span.of(words[:cut])
        span = span[slice(*found.span())] if (found := _WORDED.search(span.text)) else Span()
        if (
            (remark := span.text.find(" (")) > 0
            and kind_of(span.text[:remark])[1]
            and not kind_of(span.text)[1]
        ):
            span = span[:remark]  # "Publications (14 in all)"
        if not 2 <= len(span) <= MAX_HEADING_CHARACTERS or "@" in span.text:
            continue
        if block.page == 0 and number < 2 and index < 2 and key(span.text) in lexicon.phrases("document"):
            continue  # "Resume" names the document here, and not a French summary
        kind, listed = kind_of(span.text, words[0].ocr)
        inline = cut < len(words)
        if (inline or line.bullet or line.wrapped) and not listed:
            continue
        if not listed and (dates.periods(span.text) or re.search(r"[.,]$|\w\.\w", span.text)):
            continue
        if is_sublabel(span.text) and "responsibilities" in span.tokens:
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
