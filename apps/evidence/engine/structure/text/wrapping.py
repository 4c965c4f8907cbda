"""Whether a line goes on from the one above it."""

import re
from operator import attrgetter

from apps.evidence.engine.document import Line
from apps.evidence.engine.structure.heads import degree_parts
from apps.evidence.engine.structure.text import name_cues, places
from apps.evidence.engine.structure.text.line_roles import is_prose, is_sublabel
from apps.evidence.engine.structure.text.paragraphs import (
    Paragraph,
    Style,
    is_broken_address,
    is_broken_date,
    overlap,
)
from apps.evidence.engine.structure.text.span import Span
from apps.language import dates, lexicon
from apps.language.folding import key
from apps.language.writing import is_unspaced

ALIGNED_EM = 0.6
OUTDENT_EM = 0.3
FILLED_EM = 4
LONG_LINE_CHARACTERS = 35
LABEL_CHARACTERS = 30
MEASURED_LETTERS = 7
NARROW_CELL_EM = 8
WRAP_GAP_EM = 0.9  # the most white space between two lines of one paragraph
WRAP_GAP_SLACK_EM = 0.25  # beyond the block's tightest leading
_EMAIL = re.compile(r"\w@\w")
_OPEN_START = re.compile(r"(?:of|and|&|at|de|del|und|et) [A-ZÀ-Ý]")
_OPEN_END = re.compile(
    r"(?:[,&/@]| \+|\w-|\b(?:of|and|in|for|the|de|del|en|em|et|und|für|y|e|da|do|at|with|to|OF|AND|FOR))$"
)


def is_next_item(above: Paragraph, cell: Paragraph, line: Line) -> bool:
    before = above.lines[-1].text
    if is_broken_address(before, cell.lines[0].text):
        return False
    runs_on = "," in before or cell.lines[0].text[0].islower() or _OPEN_END.search(before[-8:])
    return not (runs_on or above.bullet or line.wrapped or before.count("(") > before.count(")"))


def continues(above: Paragraph, cell: Paragraph, line: Line, leading: float) -> bool:
    before, after = above.lines[-1], cell.lines[0]
    last, first = before.owners[-1], after.owners[0]
    em = first.size or 10.0
    gap = first.box.top - above.bottom
    if cell.bullet or gap < -em / 2 or gap > 2 * WRAP_GAP_EM * em:
        return False
    if above.ruled_off or (
        above.neighbour and _are_labels(" ".join(each.text for each in above.lines), after.text)
    ):
        return False
    if is_broken_date(before.text, after.text):
        return overlap(above, cell)
    turns_bold = first.ocr and first.bold and not last.bold
    if _opens_beside_its_date(cell, line) and (turns_bold or ": " in above.lines[0].text[:LABEL_CHARACTERS]):
        return False
    twins = (
        above.neighbour is not None and cell.neighbour is not None and above.neighbour.like(cell.neighbour)
    )
    if not above.bullet and _completes_period(before.text, after.text, twins or gap > em):
        return overlap(above, cell) or len(line.cells) == 1
    if line.wrapped is not False and gap < em and is_broken_address(before.text, after.text):
        return overlap(above, cell)
    if not line.wrapped and _opens_dated_entry(above, cell, em):
        return False
    if line.wrapped is not None and len(line.cells) == 1:
        return (line.wrapped or _continues_by_hand(above, cell, gap, em)) and cell.left < above.right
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
    # Centred and right-aligned text also has the room on its left.
    spare = above.left - above.start if not aligned and (centred or flush_right) and not above.bullet else 0.0
    full = above.right + (first.box.right - first.box.left) + em > above.limit + spare
    same_style = Style.of(last).like(Style.of(first)) and not _weight_changes(before, after)
    if above.bullet and before.owners[0].bold and last.bold and not first.bold and after.text[0].isupper():
        return False  # a title on the dot of a timeline
    if above.bullet:
        return _continues_bullet(before.text, after.text, aligned or shift > 0, full, same_style, line)
    return _continues_text(above, after.text, full, same_style)


def _opens_dated_entry(above: Paragraph, cell: Paragraph, em: float) -> bool:
    """As "summer 2015 barista" does, though it is in lower case, where it does not hang under a bullet."""
    after = cell.lines[0].text
    outdented = above.bullet and cell.left < above.left - OUTDENT_EM * em
    if not (outdented or (after[0].islower() and not above.bullet)):
        return False
    periods = dates.periods(after)
    if not periods or after.endswith(".") or _OPEN_END.search(above.lines[-1].text[-8:]):
        return False
    opens, closes = periods[0].start == 0, periods[-1].end >= len(after) - 1
    if outdented:
        return opens or (closes and name_cues.has_title(after) and not is_prose(after))
    return opens and name_cues.has_title(after)


def _continues_by_hand(above: Paragraph, cell: Paragraph, gap: float, em: float) -> bool:
    """A bullet's sentence goes on after Enter, indented to stand under its text."""
    opening = cell.lines[0].text.split()[0].rstrip(",.")
    unfinished = above.lines[-1].text[-1] not in ".!?:" and opening.isalpha() and opening.islower()
    return above.bullet and unfinished and gap < WRAP_GAP_EM * em and cell.left > above.left - ALIGNED_EM * em


def _weight_changes(before: Span, after: Span) -> bool:
    """OCR's measure of a short word's weight or slant is unsure. That of more is not, nor two signs."""
    if not (after.owners[0].ocr and after.text[0].isupper()):
        return False
    bold, italic = (
        {look(word) for word in before.owners}.isdisjoint(map(look, after.owners))
        for look in (attrgetter("bold"), attrgetter("italic"))
    )
    capitals = before.text.isupper() and not after.text.isupper()
    return bold + italic + capitals + (" " in after.text or len(after) >= MEASURED_LETTERS) > 1


def _opens_beside_its_date(cell: Paragraph, line: Line) -> bool:
    gutter = " ".join(word.text for word in line.cells[0])
    beside = cell.left > line.cells[0][-1].box.right
    return beside and dates.is_fragment(gutter) and any(period.is_range for period in dates.periods(gutter))


def _are_labels(before: str, after: str) -> bool:
    """Each of a form's labels stands alone: "Employer" over "Position"."""
    if key(before) not in lexicon.labels() and not is_sublabel(before):
        return False
    joined = f"{before} {after}"
    return after[0].isupper() and key(joined) not in lexicon.labels() and not is_sublabel(joined)


def _hangs_under_label(above: Paragraph, cell: Paragraph, em: float) -> bool:
    """A list that wraps under its own first item, to the right of "Label:"."""
    first = above.lines[0]
    colon = first.text.find(": ")
    return 0 < colon < len(first) - 2 and abs(first.owners[colon + 2].box.left - cell.left) < ALIGNED_EM * em


def _completes_period(before: str, after: str, apart: bool) -> bool:
    """`apart`: each may be an entry's own, as a line lies between them or their neighbours look alike."""
    if after.strip("().").lower() in lexicon.phrases("expected"):
        return any(period.end == len(before) for period in dates.periods(before))
    if not dates.is_fragment(after.split(maxsplit=1)[0]) and after[0] not in "-–—":
        return False
    tail = before[-40:]
    if before[-1] in "-–—" and after[-1] in "-–—" and after[0].isdigit():
        return False  # two open periods, one under the other
    if any(period.is_range for period in dates.periods(after)) and any(map(str.isdigit, tail)):
        return False
    whole = [period for period in dates.periods(tail) if period.end == len(tail) and not period.dangling]
    if whole and after[0] not in "-–—":
        stacked = dates.is_fragment(before) and dates.is_fragment(after) and not apart and before != after
        if not (stacked or after.split()[0].lower() in lexicon.phrases("until")) or whole[0].is_range:
            return False
    joined = dates.periods(f"{tail} {after}")
    opens = dates.is_fragment(before)  # perhaps only "since"
    return any(
        (period.start if opens else period.first.start) < len(tail) - 1 < period.end - 2
        and (not period.backwards or (opens and before[-1] in "-–—"))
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
        ": " in text[:LABEL_CHARACTERS]
        or name_cues.has_title(text)
        or name_cues.has_employer(text)
        or bool(dates.periods(text))
    )


def _is_whole_name(text: str) -> bool:
    """Of an employer or a school, to which the next line can add nothing."""
    marked = name_cues.has_legal_form(text) or name_cues.has_school(text)
    return marked and not (name_cues.has_title(text) or degree_parts.find(text) or is_prose(text))


def _names_a_school(town: str, after: str) -> bool:
    """The name was cut after its town: "Boston" over "College"."""
    return name_cues.is_school_word(key(after.split()[0])) and not places.is_area(town)


def _continues_text(above: Paragraph, after: str, full: bool, same_style: bool) -> bool:
    before = above.lines[-1].text
    if before.count("(") > before.count(")") and after.count(")") > after.count("("):
        return True
    if same_style and _OPEN_START.match(after) and before[-1].isalpha() and not dates.periods(after):
        return True
    if _EMAIL.search(after) or _EMAIL.search(before) or dates.is_fragment(before):
        return False
    if any(period.start <= 1 and period.is_range for period in dates.periods(after)):
        return False
    if not same_style:
        if full and before[-1] in ",|–—-" and not dates.is_fragment(after):
            return True
        return full and after[0].islower() and len(before) > 30 and not dates.periods(after)
    if _OPEN_END.search(before[-8:]) and (
        full or before[-1] != "," or places.is_place(after) or places.is_area(after)
    ):
        return not dates.is_fragment(after)
    if (
        after in ("University", "College", "School")
        and before[-1].isalpha()
        and not name_cues.has_school(before)
    ):
        return True  # alone, it names nothing
    full = full or (after[0].islower() and len(before) > LONG_LINE_CHARACTERS and before[-1] != ".")
    if not full or re.match(r"[^:]{2,30}: ", after):
        return False
    if is_unspaced(before[-1]) or is_unspaced(after[0]):  # no word is carried over, so the line is filled
        filled = above.limit - above.right < FILLED_EM * above.lines[0].owners[0].size
        return filled and len(before) > LONG_LINE_CHARACTERS / 2 and not dates.periods(after[:12])
    if after[0].islower():
        return not (dates.is_fragment(after) or re.match(r"\S+\.\w{2,}(?:/|$)", after))
    ends_in_date = any(period.end >= len(before) - 1 for period in dates.periods(before))
    # A period may close a degree that wraps, but else it belongs to a line of its own.
    closes = degree_parts.find(before) is not None and not (
        degree_parts.find(after) or name_cues.has_school(after)
    )
    if ends_in_date or any(
        period.start <= 1 or (period.is_range and not (closes and "·" in after))
        for period in dates.periods(after)
    ):
        return False
    if len(above.lines) == 1 and name_cues.opens_with_verb(after) and not is_prose(before):
        return False
    tail = re.split(r", | [|·•–—-] ", before)[-1]
    if _is_whole_name(tail) and (name_cues.has_title(after) or degree_parts.find(after)):
        return False
    if places.is_place(tail) or (tail != before and places.is_area(tail)):
        return places.is_place(f"{tail} {after}") or (tail != before and _names_a_school(tail, after))
    if tail.rpartition(" ")[2].lower() in lexicon.words("town_prefixes"):
        return True
    if places.is_place(after):  # in bold, a town alone ends the name above it
        ends_name = above.lines[-1].owners[-1].bold and "," not in after and name_cues.has_employer(tail)
        return ends_name or (tail != before and places.is_place(f"{tail} {after}"))
    # A short line is full only by chance, unless it is a cell of a table or half of a name.
    em = above.lines[0].owners[0].size
    in_cell = above.neighbour is not None or above.limit - above.left < NARROW_CELL_EM * em
    half = (
        len(after.split()) == 1 and name_cues.has_employer(f"{tail} {after}")
    ) or name_cues.is_school_word(tail.lower())
    return len(before.split()) > 2 or len(above.lines) > 1 or in_cell or half
