"""What is on the pages, before anything is known about resumes.

Lengths are points, measured from the top left of the upright page.
"""

from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

FileKind = Literal["pdf", "docx", "image", "text", "odt", "rtf", "doc"]
WORD_PROCESSED = ("docx", "odt", "rtf", "doc")  # these have no fixed pages
ACCENTS_COUNTED_FROM = 15  # points: OCR is sure of so large a word only if the picture shows its accents
AGREED = 0.98  # the confidence of a word that two OCR engines spell alike


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Word(NamedTuple):
    """A visible word, cleaned of ligatures and letter-spacing. A tuple, since a file has thousands."""

    id: int  # its index in Document.words
    text: str
    page: int  # from 0
    box: Box
    size: float
    font: str = ""
    bold: bool = False
    italic: bool = False
    colour: int = 0  # 0xRRGGBB
    ocr: bool = False
    confidence: float = 1.0
    link: str = ""


@dataclass(frozen=True, slots=True)
class Line:
    """One visual row of one column. Wide gaps and tabs split it into cells: a title, then its dates."""

    cells: tuple[tuple[Word, ...], ...]
    page: int
    box: Box
    bullet: bool = False  # a typed or drawn marker, which is not among the words, starts it
    ruled: bool = False  # a rule lies under or beside it, or a filled band behind it
    style: str = ""  # the DOCX paragraph style
    wrapped: bool | None = None  # continues the paragraph of the line before; None where unknown
    marked_cells: tuple[int, ...] = ()  # every cell that a marker starts, as beside a date gutter

    @property
    def words(self) -> tuple[Word, ...]:
        return self.cells[0] if len(self.cells) == 1 else tuple(chain.from_iterable(self.cells))

    @property
    def text(self) -> str:
        return " ".join([word.text for cell in self.cells for word in cell])


@dataclass(frozen=True, slots=True)
class Block:
    """Lines that are read top to bottom: a full-width band, or one column of a band."""

    lines: tuple[Line, ...]
    page: int
    box: Box
    column: int = 0  # from the left
    columns: int = 1  # how many stand side by side in this band
    furniture: bool = False  # a repeated header or footer, or a page number


@dataclass(frozen=True, slots=True)
class Link:
    address: str
    box: Box


@dataclass(frozen=True, slots=True)
class Page:
    width: float
    height: float
    quality: float = 1.0  # 0 to 1: how far its text can be trusted
    ocr_regions: tuple[Box, ...] = ()
    links: tuple[Link, ...] = ()
    photos: tuple[Box, ...] = ()  # pictures that may be a portrait
    turn: int = 0  # degrees clockwise by which the file's page was turned to stand upright
    corners: tuple[float, ...] = ()  # where a straightened page lies in the turned one; see pictures.py


@dataclass(frozen=True, slots=True)
class Notice:
    """Something about the file that the candidate should know, with its place."""

    code: str
    message: str
    page: int | None = None
    box: Box | None = None
    excerpt: str = ""
    unsafe: bool = False  # scores are withheld until the candidate has checked the reading


@dataclass(frozen=True, slots=True)
class Disagreement:
    """Another reader saw different text where we kept these words."""

    words: tuple[int, ...]
    reader: str
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    kind: FileKind
    pages: tuple[Page, ...]
    words: tuple[Word, ...]
    blocks: tuple[Block, ...]  # in reading order: a column is followed across pages before the next begins
    notices: tuple[Notice, ...] = ()
    disagreements: tuple[Disagreement, ...] = ()
    hidden: tuple[str, ...] = ()  # passages that the file holds and a person does not see
