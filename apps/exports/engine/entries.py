"""How each kind of entry is put into statements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from apps.exports.engine import spans
from apps.exports.engine.outline import SEPARATOR, Role, Span, Statement
from apps.exports.engine.spans import Spans, field, joined
from apps.exports.engine.wording import Wording
from apps.resumes.engine.model import Entry, Fact

ONE_LINE_CHARACTERS = 96  # about what a compact template's line holds
TWO_SIDED_CHARACTERS = (
    82  # past this, a date or place goes under its title, which could otherwise wrap round it
)

# The fields that make an entry's title, and the one that names its organisation.
HEADED_KINDS = {
    "experience": (("position",), "company"),
    "volunteering": (("position",), "organization"),
    "education": (("studyType", "area"), "institution"),
    "projects": (("name",), "companyName"),
    "certifications": (("name",), "issuer"),
    "awards": (("title",), "awarder"),
    "publications": (("name",), "publisher"),
}
PROSE_FIELDS = ("text", "roleDescription", "summary")

Row = tuple[Role, Spans, Spans]


@dataclass(frozen=True, slots=True)
class Head:
    title: Spans
    organisation: Spans
    place: Spans
    dates: Spans

    @property
    def fits_one_line(self) -> bool:
        texts = [spans.text_of(part) for part in (self.title, self.organisation, self.place, self.dates)]
        unambiguous = bool(self.title) and SEPARATOR.strip() not in "".join(texts)
        return unambiguous and len(SEPARATOR.join(texts)) <= ONE_LINE_CHARACTERS


def head_of(entry: Entry, kind: str, wording: Wording) -> Head:
    title_fields, organisation = HEADED_KINDS[kind]
    parts = [field(entry, name, "strong") for name in title_fields]
    # What follows a comma can be taken for a school or a place: "Diploma, Accounting", "Study Abroad, Japan".
    word = wording.phrase("study_in")
    said = any(word in spans.text_of(part).casefold().split() for part in parts)
    return Head(
        title=joined(", " if said else f" {word} ", parts, "strong"),
        organisation=field(entry, organisation, "emphasis"),
        place=spans.place(entry, wording),
        dates=spans.period(entry, wording) or field(entry, "date", "quiet"),
    )


def statements_of(
    kind: str, entries: Sequence[Entry], wording: Wording, one_line: bool, unstyled: bool
) -> Iterator[Statement]:
    if kind == "interests":
        if names := joined(", ", [field(entry, "name") for entry in entries]):
            yield Statement("paragraph", names, section=kind, entry=entries[0].id)
        return
    if kind == "languages" and (languages := _languages_in_a_row(entries)):
        yield Statement("paragraph", languages, section=kind, entry=entries[0].id)
        return
    heads = [head_of(entry, kind, wording) if kind in HEADED_KINDS else None for entry in entries]
    # Readers infer a section's pattern from all of its entries, so they share one.
    one_line = one_line and all(head.fits_one_line for head in heads if head)
    if not any(head and head.title for head in heads):
        heads = [
            head and replace(head, organisation=spans.toned(head.organisation, "strong")) for head in heads
        ]
    elif unstyled and kind == "education" and any(head and not head.title for head in heads):
        # A school with no degree would stand where the others have their degrees, so every school leads.
        heads = [head and _organisation_first(head) for head in heads]
    for entry, head in zip(entries, heads, strict=True):
        rows = [*_head_rows(head, one_line), *_body_rows(entry, kind, wording)]
        for role, main, aside in rows:
            if main:
                yield Statement(role, main, aside, kind, entry.id)


def _organisation_first(head: Head) -> Head:
    return replace(
        head, title=spans.toned(head.organisation, "strong"), organisation=spans.toned(head.title, "emphasis")
    )


def _languages_in_a_row(entries: Sequence[Entry]) -> Spans:
    """Nothing where a level's own commas or brackets would blur whose it is."""
    pairs = [(field(entry, "name", "strong"), field(entry, "level")) for entry in entries]
    if any(not name or set(spans.text_of(name + level)) & set(",;()") for name, level in pairs):
        return ()
    return joined(", ", [(*name, Span(" ("), *level, Span(")")) if level else name for name, level in pairs])


def _head_rows(head: Head | None, one_line: bool) -> Iterator[Row]:
    if head is None:
        return
    title, organisation = head.title, head.organisation
    if not title:
        title, organisation = organisation, ()
    if one_line:
        line = joined(SEPARATOR, [title, organisation, head.place], "quiet")
        yield "entry", line, head.dates
    else:
        yield from _row("entry", title, head.dates)
        yield from _row("detail", organisation, head.place)


def _row(role: Role, main: Spans, aside: Spans) -> Iterator[Row]:
    if not main:
        yield role, aside, ()
    elif len(spans.text_of(main + aside)) > TWO_SIDED_CHARACTERS:
        yield role, main, ()
        yield "detail", aside, ()
    else:
        yield role, main, aside


def _body_rows(entry: Entry, kind: str, wording: Wording) -> Iterator[Row]:
    if kind == "skills":
        category = field(entry, "category", "strong")
        if (
            spans.text_of(category).casefold() in ("skills", wording.heading(kind).casefold())
            and entry.bullets
        ):
            category = ()  # resume_v1's name for "no category", which would repeat the heading
        yield "paragraph", _labelled(category, joined(", ", map(spans.of_fact, entry.bullets)), wording), ()
        return
    if kind == "languages":
        yield "paragraph", _labelled(field(entry, "name", "strong"), field(entry, "level"), wording), ()
    yield "detail", joined(SEPARATOR, [spans.address(entry, name) for name in ("url", "companyUrl")]), ()
    if score := field(entry, "score"):
        yield "detail", _grade(score, wording), ()
    for name in PROSE_FIELDS:
        yield from _prose_rows(entry.fields.get(name))
    for bullet in entry.bullets:
        yield "bullet", spans.prose(bullet.text, bullet), ()


def _prose_rows(fact: Fact | None) -> Iterator[Row]:
    for listed, text in spans.paragraphs(fact):
        yield "bullet" if listed else "paragraph", text, ()


def _labelled(label: Spans, value: Spans, wording: Wording) -> Spans:
    if spans.text_of(label).endswith(":"):
        return joined(" ", [label, value])
    return joined(wording.colon, [label, value], "strong")


def _grade(score: Spans, wording: Wording) -> Spans:
    """A bare number needs a label; "GPA 3.8" or "First Class Honours" explains itself."""
    if any(character.isalpha() for character in spans.text_of(score)):
        return score
    return (Span(wording.labels["score"] + wording.colon), *score)
