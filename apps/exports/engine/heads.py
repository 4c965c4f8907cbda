"""The lines that open an entry: its title, organisation, place and dates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from apps.exports.engine import spans
from apps.exports.engine.outline import SEPARATOR, PrintedText, Role
from apps.exports.engine.spans import Spans, field, joined
from apps.exports.engine.wording import Wording
from apps.resumes.engine.model import Entry, Fact
from apps.resumes.engine.phrases import around_joiner

ONE_LINE_CHARACTERS = 96  # about what a compact template's line holds
PACKED_LINE_CHARACTERS = 112  # and one at the smallest type and margins
# Past this, a date or place goes under its title, which could otherwise wrap round it.
TWO_SIDED_CHARACTERS = 82

# The fields that make an entry's title, and the one that names its organisation.
HEADED_KINDS = {
    "experience": (("position",), "company"),
    "volunteering": (("position",), "organization"),
    "education": (("studyType", "area"), "institution"),
    "projects": (("name",), "companyName"),
    "certifications": (("name",), "issuer"),
    "awards": (("title",), "awarder"),
    "publications": (("name",), "publisher"),
    "custom": (("title",), "organization"),
}
ROLE_KINDS = ("experience", "volunteering", "education")
MINOR = re.compile(r"(?i)(?:with (?:an? )?)?minors?(?: in|:) (?:[^\W\d]|[ &/'’-]){2,40}")

PrintedRow = tuple[Role, Spans, Spans]


@dataclass(frozen=True, slots=True)
class Arrangement:
    """How entries are set out, as the template, the candidate and the format have it."""

    one_line: bool
    organisation_first: bool
    reference_list: bool
    unstyled: bool
    packed: bool = False
    dates_first: bool = False  # only dates stand apart, in the margin


@dataclass(frozen=True, slots=True)
class Head:
    title: Spans
    organisation: Spans
    place: Spans
    dates: Spans

    def __bool__(self) -> bool:
        return bool(self.title or self.organisation or self.place or self.dates)

    def fits_one_line(self, packed: bool) -> bool:
        texts = [spans.text_of(part) for part in (self.title, self.organisation, self.place, self.dates)]
        unambiguous = (packed or bool(self.title)) and SEPARATOR.strip() not in "".join(texts)
        room = PACKED_LINE_CHARACTERS if packed else ONE_LINE_CHARACTERS
        return unambiguous and len(SEPARATOR.join(texts)) <= room


def head_of(entry: Entry, kind: str, wording: Wording) -> Head:
    title_fields, organisation = HEADED_KINDS[kind]
    parts = [field(entry, name, "strong") for name in title_fields]
    return Head(
        title=_degree(entry, parts, wording) if kind == "education" else parts[0],
        organisation=field(entry, organisation, "emphasis"),
        place=spans.place(entry, wording),
        dates=spans.period(entry, wording) or field(entry, "date", "quiet"),
    )


def _degree(entry: Entry, parts: Sequence[Spans], wording: Wording) -> Spans:
    degree, subject = parts
    if joiner := field(entry, "studyJoiner", "strong"):
        before, after, closing = around_joiner(spans.text_of(joiner), spans.text_of(subject))
        title = joined(after, [joined(before, [degree, joiner], "strong"), subject], "strong")
        return (*title, PrintedText(closing, "strong")) if closing else title
    # What follows a comma can be taken for a school or a place: "Diploma, Accounting", "Study Abroad, Japan".
    word = wording.phrase("study_in")
    said = any(word in spans.text_of(part).casefold().split() for part in parts)
    return joined(", " if said else f" {word} ", parts, "strong")


def minor_of(entry: Entry) -> Fact | None:
    """A first line that only names a minor. It is kept apart from the subject, but printed after it."""
    first = entry.bullets[0] if entry.bullets and "area" in entry.fields else None
    return first if first and MINOR.fullmatch(first.text) else None


def _with_minor(head: Head, entry: Entry) -> Head:
    return replace(head, title=joined(", ", [head.title, spans.of_fact(minor_of(entry), "strong")], "strong"))


def head_rows(
    kind: str, entries: Sequence[Entry], wording: Wording, arrangement: Arrangement
) -> list[list[PrintedRow]]:
    """Readers infer a section's pattern from all of its entries, so they share one."""
    if kind not in HEADED_KINDS:
        return [[] for _ in entries]
    heads = [_with_minor(head_of(entry, kind, wording), entry) for entry in entries]
    one_line = arrangement.one_line and all(head.fits_one_line(arrangement.packed) for head in heads if head)
    titled = [bool(head.title) for head in heads]
    # In plain text, a school with no degree would stand where the others have their degrees.
    schools_lead = arrangement.unstyled and kind == "education" and not all(titled)
    turned = schools_lead or not any(titled) or (arrangement.organisation_first and kind in ROLE_KINDS)
    rows: list[list[PrintedRow]] = []
    for group in _by_employer(entries, heads) if kind == "experience" else ([head] for head in heads):
        if len(group) > 1:
            rows += _under_one_employer(group, turned, arrangement.dates_first)
        else:
            head = _organisation_first(group[0]) if turned else group[0]
            rows.append(list(_rows_of(head, one_line, arrangement.dates_first)))
    return rows


def _by_employer(entries: Sequence[Entry], heads: Sequence[Head]) -> list[list[Head]]:
    """Neighbouring roles at one employer, unless a subheading parts them."""
    groups: list[list[Head]] = []
    previous = ""
    for entry, head in zip(entries, heads, strict=True):
        employer = spans.text_of(head.organisation) if head.title else ""
        if not employer or employer != previous or "subheading" in entry.fields:
            groups.append([])
        groups[-1].append(head)
        previous = employer
    return groups


def _under_one_employer(heads: Sequence[Head], turned: bool, dates_first: bool) -> list[list[PrintedRow]]:
    """The employer once, with the place if all the roles share it, and then each role with its dates.

    Titles look as the section's others do. The employer is always bold and upright, as that is how
    readers tell that it opens an entry.
    """
    shared = len({spans.text_of(head.place) for head in heads}) == 1
    employer = _once([spans.toned(head.organisation, "strong") for head in heads])
    place = _once([head.place for head in heads]) if shared else ()
    rows = []
    for head in heads:
        role = spans.toned(head.title, "emphasis") if turned else head.title
        title = joined(SEPARATOR, [role, () if shared else head.place], "quiet")
        rows.append(list(_row("position", title, head.dates, may_wrap=dates_first)))
    rows[0][:0] = _placed_row("entry", employer, place, dates_first)
    return rows


def _once(alike: Sequence[Spans]) -> Spans:
    first, *others = alike
    return first and spans.standing_for(first, (fact for other in others for fact in spans.facts_of(other)))


def _organisation_first(head: Head) -> Head:
    return replace(
        head, title=spans.toned(head.organisation, "strong"), organisation=spans.toned(head.title, "emphasis")
    )


def _rows_of(head: Head, one_line: bool, dates_first: bool) -> Iterator[PrintedRow]:
    title, organisation = head.title, head.organisation
    if not title:
        title, organisation = organisation, ()
    if one_line:
        line = joined(SEPARATOR, [title, organisation, head.place], "quiet")
        yield "entry", line, head.dates
    else:
        yield from _row("entry", title, head.dates, may_wrap=dates_first)
        yield from _placed_row("detail", organisation, head.place, dates_first)


def _placed_row(role: Role, organisation: Spans, place: Spans, inline: bool) -> Iterator[PrintedRow]:
    if inline:
        return _row(role, joined(SEPARATOR, [organisation, place], "quiet"), (), may_wrap=True)
    return _row(role, organisation, place)


def _row(role: Role, main: Spans, aside: Spans, *, may_wrap: bool = False) -> Iterator[PrintedRow]:
    if not main:
        yield role, aside, ()
    elif not may_wrap and len(spans.text_of(main + aside)) > TWO_SIDED_CHARACTERS:
        yield role, main, ()
        yield "detail", aside, ()
    else:
        yield role, main, aside
