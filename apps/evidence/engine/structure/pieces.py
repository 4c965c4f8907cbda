"""Cut the head of an entry into its period and the smallest pieces that could each be a field."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cache

from apps.evidence.engine.structure import dates, degrees, lexicon, places
from apps.evidence.engine.structure.entries import Entry
from apps.evidence.engine.structure.paragraphs import Style, style_of
from apps.evidence.engine.structure.span import Span, key, outside_brackets

MAX_PIECES = 14
WEB_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,6}/\S*", re.IGNORECASE)


class Joint(Enum):
    """What stands between a piece and the one before it."""

    NONE = "none"  # it starts a paragraph
    BAR = "bar"
    STYLE = "style"
    AT = "at"
    IN = "in"  # "en" leads to an employer or to a subject
    DASH = "dash"
    COMMA = "comma"
    WRAP = "wrap"  # a full line that may have ended there anyway
    BRACKET = "bracket"


@dataclass(slots=True, eq=False)
class Piece:
    source: Span  # the paragraph, or its part on one side of the period
    start: int
    end: int
    joint: Joint
    row: int
    cell: int
    label: str | None = None  # the field that the resume itself names, as in "Employer:"
    place: float = 0.0  # evidence that it is part of a location
    text: str = ""

    @property
    def span(self) -> Span:
        return self.source[self.start : self.end]

    @property
    def style(self) -> Style:
        return style_of(self.span)


@dataclass(slots=True)
class Head:
    pieces: list[Piece] = field(default_factory=list)
    periods: list[tuple[dates.Period, Span]] = field(default_factory=list)
    period_row: int | None = None
    address: Span | None = None


def spanning(pieces: list[Piece]) -> Span:
    """The text of neighbouring pieces of one paragraph, with what stands between them."""
    first, last = pieces[0], pieces[-1]
    closing = last.joint is Joint.BRACKET and len(pieces) > 1
    return first.source[first.start : last.end + closing].tidy()


def head_of(entry: Entry) -> Head:
    head = Head()
    for row, paragraphs in enumerate(entry.head):
        label = None
        for cell, paragraph in enumerate(paragraphs):
            span = paragraph.span
            if known := lexicon.labelled(span.text):
                label, span = known[0], span[known[1] :].strip()
            elif cell == 0 and len(paragraphs) > 1 and key(span.text) in lexicon.labels():
                label, span = lexicon.labels()[key(span.text)], Span()
            for part in _without_periods(span, head, row):
                pieces = list(_cut(part, row, cell))
                if pieces:
                    pieces[0].label, label = label, None
                head.pieces += pieces
    _mark_places(head.pieces)
    return head


def _without_periods(span: Span, head: Head, row: int) -> Iterator[Span]:
    found = dates.periods(span.text)
    if any(period.is_range for period in found):  # then a lone year is part of a name: "Expo 2020"
        found = tuple(period for period in found if period.is_range or period.first.month or period.expected)
    cuts = [(period.start, period.end) for period in found]
    cuts += [match.span() for match in dates.duration().finditer(span.text)]
    if address := WEB_ADDRESS.search(span.text):
        head.address = span[address.start() : address.end()].tidy()
        cuts.append(address.span())
    head.periods += [(period, span) for period in found]
    if found and head.period_row is None:
        head.period_row = row
    start = 0
    for cut, resume in (*sorted(cuts), (len(span), len(span))):
        if part := span[start:cut].tidy():
            yield part
        start = max(start, resume)


@cache
def _separator() -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<BAR>\s*[|•·∙●▪■◆♦⋅¦]+\s*|\s//\s|;\s)
        | (?P<DASH>\s[-–—−/~]+\s|\s?[—–]\s?(?=\D)|:\s|(?<=[a-zà-ÿ]{{5}})\.\s(?=[A-ZÀ-Ý])|\s-(?=[A-Z])|(?<=\w)-\s(?=[A-Z]))
        | (?P<AT>,?\s(?:{lexicon.pattern("at")})\s(?=[^a-z]|the\ |[a-z][A-Z])|\s@)
        | (?P<IN>\s(?:{lexicon.pattern("at_or_in")})\s(?=[^a-z]))
        | (?P<COMMA>,\s*(?!\d{{3}}\b))
        | (?P<BRACKET>\s\((?=[^()]*\)))""",
        re.VERBOSE,
    )


def _cut(span: Span, row: int, cell: int) -> Iterator[Piece]:
    text = span.text
    cuts = []
    for match in outside_brackets(_separator(), text):
        joint = Joint[match.lastgroup or "BAR"]
        if _really_separates(joint, text[: match.start()], text[match.end() :]):
            cuts.append((match.start(), match.end(), joint))
            if joint is Joint.BRACKET:
                closing = text.index(")", match.end())
                cuts.append((closing, closing + 1, Joint.BAR))
    cuts += _style_changes(span, cuts)
    start, joint = 0, Joint.NONE
    for stop, resume, following in (*sorted(cuts, key=lambda cut: cut[0]), (len(text), 0, Joint.NONE)):
        part = text[start:stop]
        if any(map(str.isalnum, part)):
            begin, end = start + len(part) - len(part.lstrip()), start + len(part.rstrip())
            if begin and joint is not Joint.BRACKET and _differs(span, begin):
                joint = Joint.AT if joint in (Joint.AT, Joint.IN) else Joint.STYLE
            yield Piece(span, begin, end, joint, row, cell, text=text[begin:end])
        start, joint = max(start, resume), following


def _differs(span: Span, begin: int) -> bool:
    before = next((word for word in reversed(span.owners[: begin - 1]) if word.text[0].isalnum()), None)
    return before is not None and not before.ocr and not Style.of(before).like(Style.of(span.owners[begin]))


def _really_separates(joint: Joint, before: str, after: str) -> bool:
    if joint is Joint.COMMA:
        following = re.split(r"[,|(]| [-–—] ", after, maxsplit=1)[0]
        legal = key(following) in lexicon.words("legal_forms") and not places.is_region(following.strip())
        return not legal
    if joint in (Joint.AT, Joint.IN):  # not "University of Texas at Austin"
        return not (lexicon.has_school(before.rsplit(",", 1)[-1]) and not lexicon.has_title(before))
    return True


def _style_changes(span: Span, cuts: list[tuple[int, int, Joint]]) -> list[tuple[int, int, Joint]]:
    changes = []
    for space in re.finditer(" ", span.text):
        at = space.start()
        before, after = span.owners[at], span.owners[at + 1]
        if after.box.left < before.box.left and _ends_a_field(span.text[:at], span.text[at + 1 :]):
            changes.append((at, at + 1, Joint.WRAP))
            continue
        if before.ocr or Style.of(before).like(Style.of(after)) or not after.text[0].isalnum():
            continue
        if before.text in lexicon.words("common") or after.text in lexicon.words("common"):
            continue
        if before.text[0].isalnum() and not any(start - 1 <= at <= end for start, end, _ in cuts):
            changes.append((at, at + 1, Joint.STYLE))
    return changes


def _ends_a_field(before: str, after: str) -> bool:
    """One line names a title or a degree, and the other an employer or a school."""
    upper, lower = _separator().split(before)[-1], _separator().split(after)[0]
    if not (upper and lower[:1].isupper()) or upper.rpartition(" ")[2] in lexicon.words("common") | {"&"}:
        return False

    def says_what(text: str) -> bool:
        return lexicon.has_title(text) or degrees.find(text) is not None

    if says_what(upper) and not says_what(lower):
        return lexicon.has_school(lower) or (lexicon.has_employer(lower) and len(lower.split()) > 1)
    return (
        says_what(lower) and not says_what(upper) and lexicon.has_employer(upper) and len(lower.split()) > 1
    )


def _mark_places(pieces: list[Piece]) -> None:
    for index in range(len(pieces) - 1, -1, -1):
        piece = pieces[index]
        following = pieces[index + 1] if index + 1 < len(pieces) else None
        linked = following is not None and following.joint is Joint.COMMA and following.place >= 2
        if piece.label == "address" or places.is_arrangement(piece.text):
            piece.place = 5.0
        elif piece.joint is Joint.BRACKET:
            piece.place = 2.5 * places.is_place(piece.text)
        elif places.is_known(piece.text):
            acronym = len(piece.text) <= 3 and piece.joint is not Joint.COMMA and not linked
            piece.place = 0.5 if acronym else 4.0 if linked or places.is_area(piece.text) else 2.5
        elif linked and following and places.is_area(following.text):
            if places.could_be_city(piece.text):
                piece.place = 2.0
            elif (start := places.trailing_city(piece.text)) and not _ends_open(piece.text[:start]):
                city = Piece(piece.source, piece.start + start, piece.end, Joint.BAR, piece.row, piece.cell)
                city.text, city.place = piece.text[start:], 4.0
                piece.end, piece.text = piece.start + start - 1, piece.text[: start - 1]
                pieces.insert(index + 1, city)
        elif places.POSTAL_CODE.match(piece.text) and piece.joint is Joint.COMMA:
            piece.place = 2.0


def _ends_open(text: str) -> bool:
    """As "University of" and "Universität" do, before the city that is part of their name."""
    last = key(text).rpartition(" ")[2]
    return last in lexicon.words("common") or (lexicon.is_school_word(last) and len(text.split()) == 1)
