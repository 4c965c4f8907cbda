"""From a version of the resume to the outline that every format prints."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from apps.core.engine.errors import Refusal
from apps.exports.engine import spans
from apps.exports.engine.entries import profile, statements_of
from apps.exports.engine.headings import has_usual_heading, heading_text
from apps.exports.engine.heads import Arrangement, head_of
from apps.exports.engine.links import mail_link, phone_link
from apps.exports.engine.names import name_of
from apps.exports.engine.options import OWN_ORDER, TEMPLATE_ORDER, Options
from apps.exports.engine.outline import SEPARATOR, CriticalField, FieldKind, Outline, PrintedText, Statement
from apps.exports.engine.packing import side_by_side
from apps.exports.engine.sidebar import with_sidebar
from apps.exports.engine.spans import Spans, field, joined, text_of
from apps.exports.engine.templates import template_named
from apps.exports.engine.wording import Wording, wording_for
from apps.language import languages
from apps.language.whole_names import is_other_spelling
from apps.resumes.engine.fields import SECTION_KINDS
from apps.resumes.engine.model import Entry, Resume, Section
from apps.resumes.engine.phrases import is_code_before_town
from apps.resumes.engine.tree import visible

CONTACT_LINE_CHARACTERS = 92
BESIDE_PHOTO_CHARACTERS = 72
CRITICAL_HEADS: dict[str, tuple[FieldKind, FieldKind]] = {
    "experience": ("position", "company"),
    "education": ("degree", "institution"),
}


def outline_of(resume: Resume, options: Options, *, unstyled: bool = False, packed: bool = False) -> Outline:
    """In `unstyled` text, as pasted Markdown is too, only capitals tell a heading from other lines.

    `packed` says the same in fewer lines: an entry opens on one, and short lines stand side by side.
    """
    resume = visible(resume)
    wording = wording_for(options.language or resume.language)
    style = template_named(options.template).style
    one_line = (style.one_line_entries or packed) and not options.two_line_entries
    plain = unstyled or options.one_column or (options.inline_dates and style.columns == "dates")
    columns = "one" if plain else style.columns
    arrangement = Arrangement(
        one_line and columns != "sidebar", options.organisation_first, style.reference_list,
        unstyled, packed, dates_first=columns == "dates",
    )  # fmt: skip
    has_photo = options.photo and not unstyled
    room = BESIDE_PHOTO_CHARACTERS if has_photo or columns == "sidebar" else CONTACT_LINE_CHARACTERS
    listed = (style.listed_contacts or (has_photo and columns == "sidebar")) and not packed
    statements = list(header_of(resume, wording, room, listed=listed))
    if has_photo or style.header_fill != "none":  # however long, these lines belong to the header
        statements = [replace(s, role="contact") if s.role == "paragraph" else s for s in statements]
    critical = list(_critical_contacts(resume.basics))
    printed: Counter[str] = Counter()
    for section in ordered_sections(resume, options):
        body = list(statements_of(section.kind, section.entries, wording, arrangement))
        if not body:
            continue
        statements += [_heading(section, resume, wording, options, style.capital_headings or unstyled), *body]
        if section.kind in CRITICAL_HEADS:
            shown = {statement.entry for statement in body}
            for entry in (entry for entry in section.entries if entry.id in shown):
                critical += critical_head(entry, section.kind, printed[section.kind], wording)
                printed[section.kind] += 1
    if not statements:
        raise Refusal("This resume has nothing to print yet. Add your name and some details first.")
    if packed:
        statements = list(side_by_side(statements))
    if columns == "dates":
        statements = [replace(s, aside_first=bool(s.aside)) for s in statements]
    if columns == "sidebar":
        statements = with_sidebar(statements)
    if options.inline_dates:
        statements = [
            replace(s, spans=joined(SEPARATOR, [s.spans, s.aside], "quiet"), aside=()) for s in statements
        ]
    title = " – ".join(filter(None, [text_of(name_of(resume.basics)), wording.document]))
    language = options.language or resume.language
    return Outline(title, language, tuple(statements), tuple(critical), columns, has_photo)


def ordered_sections(resume: Resume, options: Options) -> list[Section]:
    sections = [section for section in resume.sections if not _joins_header(section)]
    order = options.order
    if order == (TEMPLATE_ORDER,) or not (order == (OWN_ORDER,) or has_own_order(resume)):
        order += template_named(options.template).section_order
    rank = {key: position for position, key in reversed(list(enumerate(order)))}
    return sorted(sections, key=lambda section: rank.get(section.id, rank.get(section.kind, len(order))))


def has_own_order(resume: Resume) -> bool:
    """An upload has one, and so has data that states one or whose sections have been moved."""
    if resume.leftovers.get("", {}).get("layout") or any(f.source.kind == "upload" for f in resume.facts()):
        return True
    places = [SECTION_KINDS.index(section.kind) for section in resume.sections]
    return places != sorted(places)


def _heading(
    section: Section, resume: Resume, wording: Wording, options: Options, capitals: bool
) -> Statement:
    text = heading_text(section, resume, wording, options.standard_headings)
    own = section.title and not (options.standard_headings and has_usual_heading(section, resume))
    facts = (section.title.id,) if section.title and own else ()
    span = PrintedText(spans.printable(text.upper()) if capitals else text, facts=facts)
    return Statement("heading", (span,), section=section.kind, entry=section.id)


def header_of(
    resume: Resume, wording: Wording, room: int = CONTACT_LINE_CHARACTERS, *, listed: bool = False
) -> Iterator[Statement]:
    """Unless they are `listed`, contact details share a line while it stays within `room` characters."""
    room = 0 if listed else room
    basics = resume.basics
    comma = " " if is_other_spelling(basics.text("suffix")) else ", "
    name = joined(comma, [joined(" ", [field(basics, "prefix"), name_of(basics)]), field(basics, "suffix")])
    if name:
        yield Statement("name", name, entry=basics.id)
    if headline := field(basics, "targetJobTitle"):
        yield Statement("headline", headline, entry=basics.id)
    reach = [
        _home(basics, wording),
        field(basics, "email", link=mail_link(spans.printable(basics.text("email")))),
        field(basics, "phone", link=phone_link(spans.printable(basics.text("phone")))),
    ]
    profiles = (entry for section in resume.sections if _joins_header(section) for entry in section.entries)
    links = [spans.web_address(spans.whole(basics, "linkedinUrl")), *map(profile, profiles)]
    together = len(text_of(joined(SEPARATOR, reach + links))) <= room
    groups = [reach + links] if together else [reach, links]
    for group in (*groups, list(_particulars(resume, wording))):
        for line in _contact_lines(group, room):
            yield Statement("contact", line, entry=basics.id)
    for line in filter(None, map(spans.prose, basics.bullets)):
        short = len(text_of(line)) <= CONTACT_LINE_CHARACTERS
        yield Statement("contact" if short else "paragraph", line, entry=basics.id)


def _joins_header(section: Section) -> bool:
    """Links go with the contact details, unless they have a heading or lines of their own."""
    return section.kind == "profiles" and not section.title and not any(e.bullets for e in section.entries)


def _contact_lines(items: Sequence[Spans], room: int) -> Iterator[Spans]:
    """Broken between items here, so that no format ends a line on a separator or splits a number."""
    line: Spans = ()
    for item in filter(None, items):
        if line and len(text_of(line) + SEPARATOR + text_of(item)) > room:
            yield line
            line = ()
        line = joined(SEPARATOR, [line, item])
    if line:
        yield line


def _home(basics: Entry, wording: Wording) -> Spans:
    street, city, state, code, country = (
        field(basics, name) for name in ("address", "city", "state", "postalCode", "country")
    )
    code_first = is_code_before_town(basics)
    if code_first is False or (code_first is None and wording.code == "en"):
        return joined(", ", [street, joined(" ", [joined(", ", [city, state]), code]), country])
    return joined(", ", [street, joined(" ", [code, city]), state, country])


def _particulars(resume: Resume, wording: Wording) -> Iterator[Spans]:
    basics = resume.basics
    for name in ("dob", "nationality", "gender"):
        own = field(basics, "nationalityLabel") if name == "nationality" else ()
        if (value := field(basics, name)) or own:
            yield joined(wording.colon, [own or (PrintedText(wording.labels[name]),), value])
    for name, phrase in wording.openness.items():
        if (fact := basics.fields.get(name)) and fact.value is True and not _is_said(name, resume):
            yield (PrintedText(phrase, facts=(fact.id,)),)


def _is_said(preference: str, resume: Resume) -> bool:
    """The candidate's own words for it are printed, so ours would repeat them."""
    phrases = [phrase for each in languages.load_all() for phrase in each.phrases.get(preference, ())]
    return any(phrase in fact.text.casefold() for fact in resume.facts() for phrase in phrases)


def _critical_contacts(basics: Entry) -> Iterator[CriticalField]:
    values: dict[FieldKind, Spans] = {
        "name": name_of(basics),
        "email": field(basics, "email"),
        "phone": field(basics, "phone"),
    }
    for kind, value in values.items():
        if value:
            yield CriticalField(kind, text_of(value), entry=basics.id, facts=spans.facts_of(value))


def critical_head(entry: Entry, section: str, index: int, wording: Wording) -> Iterator[CriticalField]:
    """Empty values are kept: a reader that finds an employer where we printed none has misread."""
    head = head_of(entry, section, wording)
    title, organisation = CRITICAL_HEADS[section]
    values: dict[FieldKind, Spans] = {title: head.title, organisation: head.organisation, "dates": head.dates}
    for kind, value in values.items():
        yield CriticalField(kind, text_of(value), section, index, entry.id, spans.facts_of(value))
