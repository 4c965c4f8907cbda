"""The printed resume, free of any format: what every renderer writes and the read-back expects."""

from dataclasses import dataclass
from typing import Literal

Role = Literal[
    "name", "headline", "contact", "heading", "subheading",
    "entry", "position", "detail", "paragraph", "bullet",
]  # fmt: skip
Tone = Literal["plain", "strong", "emphasis", "quiet"]
FieldKind = Literal["name", "email", "phone", "position", "company", "degree", "institution", "dates"]
Columns = Literal["one", "dates", "sidebar"]  # "dates": they stand in a margin of their own, on the left

HEAD_ROLES = ("entry", "position", "detail")
BULLET = "•"
SEPARATOR = " | "
EXCERPT_CHARACTERS = 70


@dataclass(frozen=True, slots=True)
class PrintedText:
    text: str
    tone: Tone = "plain"
    facts: tuple[str, ...] = ()  # none: our own wording, such as a separator or a label
    link: str = ""
    bold: bool = False  # the candidate's own, where the tone is the template's
    italic: bool = False

    @property
    def is_bold(self) -> bool:
        return self.bold or self.tone == "strong"

    @property
    def is_italic(self) -> bool:
        return self.italic or self.tone == "emphasis"


@dataclass(frozen=True, slots=True)
class Statement:
    """One paragraph of the page. An entry's title is an "entry", and the line under it a "detail".

    Where several roles share an employer, the employer is the "entry" and each role a "position".
    """

    role: Role
    spans: tuple[PrintedText, ...]
    aside: tuple[PrintedText, ...] = ()  # set flush right on the last line: dates, or a place
    section: str = "basics"  # its section's kind
    entry: str = ""  # the id of its entry, or for a heading of its section
    aside_first: bool = False  # it stands in the left margin, so it is read before the rest
    in_sidebar: bool = False

    @property
    def in_header(self) -> bool:
        return self.role in ("name", "headline", "contact") and not self.in_sidebar

    @property
    def main_text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def aside_text(self) -> str:
        return "".join(span.text for span in self.aside)

    @property
    def text(self) -> str:
        sides = self.main_text, self.aside_text
        return " ".join(reversed(sides) if self.aside_first else sides).strip()

    @property
    def line(self) -> str:
        """As one line of plain text."""
        return SEPARATOR.join(filter(None, [self.main_text, self.aside_text]))

    @property
    def listed_line(self) -> str:
        return f"- {self.line}" if self.role == "bullet" else self.line

    @property
    def is_point(self) -> bool:
        """A bullet that says what was done, as opposed to an item of a reference list."""
        return self.role == "bullet" and self.section != "publications"

    @property
    def facts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fact for span in (*self.spans, *self.aside) for fact in span.facts))

    @property
    def target(self) -> str:
        """What to open in the editor."""
        return next(iter(self.facts), self.entry)

    def is_first_position(self, previous: "Statement") -> bool:
        """It stands close under its employer. Each later one has space above it."""
        return self.role == "position" and previous.entry == self.entry


@dataclass(frozen=True, slots=True)
class CriticalField:
    """A value that screening software files the application under, as we mean it to be read."""

    kind: FieldKind
    value: str
    section: str = "basics"
    index: int = 0  # of its entry, among those printed in sections of this kind
    entry: str = ""
    facts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    language: str
    statements: tuple[Statement, ...]
    critical: tuple[CriticalField, ...]
    columns: Columns = "one"
    has_photo: bool = False

    def keeps_with_next(self, index: int) -> bool:
        """A heading or an entry's title never ends a page while what it introduces starts the next."""
        if index + 1 == len(self.statements):
            return False
        statement, following = self.statements[index : index + 2]
        if statement.role in HEAD_ROLES:
            return following.entry == statement.entry
        return statement.role in ("heading", "subheading")


def excerpt(text: str) -> str:
    return text if len(text) <= EXCERPT_CHARACTERS else f"{text[:EXCERPT_CHARACTERS].rstrip()}…"
