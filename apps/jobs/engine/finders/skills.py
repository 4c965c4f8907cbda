"""Skills: those that a pack knows, then names that look like tools, then phrases in a skill's place."""

import re
from collections.abc import Iterator
from itertools import pairwise

from apps.jobs.engine.finders import phrases
from apps.jobs.engine.finders.find import Find, is_free
from apps.jobs.engine.finders.frames import SEPARATOR, Slot, slots_of
from apps.jobs.engine.frequency import is_common
from apps.jobs.engine.headings import Zone
from apps.jobs.engine.lexicon import Mention, lexicon
from apps.jobs.engine.passages import Passage
from apps.jobs.engine.rubric import Kind
from apps.jobs.engine.voices import Voice
from apps.jobs.engine.words import word_set

LONG_NAME_CHARACTERS = 24  # a longer name is shown by the abbreviation that follows it
ITEM_WORDS = 3
ECHO = re.compile(r" ?\(([A-Z][A-Za-z/&-]{1,7})\)")
PEOPLE_AFTER = re.compile(
    r"(?i) (?:teams?|departments?|staff|managers?|directors?|industry|company|firm|group)\b"
)
INDUSTRIES_AFTER = re.compile(r"(?:(?:,| &| and| or|/)+ ?[A-Z]\w+)* (?i:industry|industries|sectors?)\b")
CAMEL = re.compile(r"[a-z]{2}[A-Z][a-z]")
PAPERS = (Kind.CERTIFICATION, Kind.EDUCATION, Kind.AUTHORIZATION, Kind.LANGUAGE)
LIST_ITEM = re.compile(r", (?!and |or )([\w.+#-]+(?: [\w.+#-]+)?),(?: and| or)? ")
CUE_AFTER = re.compile(r" (?:is )?(?:preferred|a plus|experience|exposure)")
NAMES_THEN_CUE = re.compile(r"(?:(?:,| or| and|/) ?[A-Z]\w+)* (?:experience|exposure|proficiency)\b")
TOOL_BEFORE = re.compile(r"\b(?:with|within|in|via) $")
WORK_ZONES = (Zone.REQUIRED, Zone.PREFERRED, Zone.DUTIES)
VENDORS = word_set("AWS Azure SAP Oracle Salesforce Cisco Epic Workday")

Candidate = tuple[int, int, str | None]


def find_skills(
    passage: Passage, mentions: list[Mention], taken: list[Find], own_names: frozenset[str]
) -> list[Find]:
    text = passage.text
    found: list[Find] = []

    def keep(candidates: Iterator[Candidate]) -> None:
        for start, end, concept in candidates:
            if is_free(start, end, taken) and is_free(start, end, found):
                found.append(_with_echo(text, Find(Kind.SKILL, start, end, concept)))

    if passage.voice is Voice.TITLE:
        return []
    # Beside a licence, an unknown name is its issuer or its state.
    names_skills = any(m.concept.kind == "skill" and not m.concept.broad for m in mentions)
    on_paper = not names_skills and any(find.type in PAPERS for find in taken)
    names = [] if on_paper else list(phrases.names_in(text, own_names))
    slots = list(slots_of(text))
    keep(_vendor_products(text, names, mentions))
    keep(_known(text, mentions, own_names))
    keep(_named(passage, names, mentions, slots, found))
    keep(_between_skills(text, found))
    counts_years = any(find.type is Kind.EXPERIENCE_YEARS for find in taken)
    if not on_paper:
        keep(_framed(passage, slots, mentions, found, counts_years=counts_years))
    return found


def _vendor_products(text: str, names: list[tuple[int, int]], mentions: list[Mention]) -> Iterator[Candidate]:
    """A product such as "Azure Stream Analytics" is a skill of its own, not one more mention of Azure."""
    for start, end in names:
        vendor, _, product = text[start:end].partition(" ")
        inside = [m for m in mentions if start <= m.start < end and not m.concept.broad]
        is_new = len(inside) == 1 and inside[0].end == start + len(vendor)
        if vendor in VENDORS and is_new and product and any(phrases.names_in(product, frozenset({"cloud"}))):
            yield start, end, None


def _known(text: str, mentions: list[Mention], own_names: frozenset[str]) -> Iterator[Candidate]:
    bracketed = {
        m.concept.id: m for m in mentions if text[m.start - 1 : m.end + 1] == f"({text[m.start : m.end]})"
    }
    for m in mentions:
        if m.concept.kind != "skill" or m.concept.broad or PEOPLE_AFTER.match(text, m.end):
            continue
        short_form = bracketed.get(m.concept.id, m)
        if short_form.start <= m.end + 2 and text[m.start : m.end].lower() not in own_names:
            yield m.start, m.end, m.concept.id


def _named(
    passage: Passage,
    names: list[tuple[int, int]],
    mentions: list[Mention],
    slots: list[Slot],
    found: list[Find],
) -> Iterator[Candidate]:
    text, asks = passage.text, passage.voice is Voice.ASKS
    waiting = [(a, b) for a, b in names if not any(m.start <= a and b <= m.end for m in mentions)]
    # Twice, since a name may be vouched for by a neighbour that comes after it.
    for start, end in (*waiting, *reversed(waiting)):
        coined = phrases.is_coined(text[start:end])
        beside = _is_beside(text, start, end, found)
        if start == 0 and is_common(text[:end]) and not text[:end].isupper():
            continue  # its capital only begins the sentence
        if start == 0 and not coined:
            alone = passage.zone in (Zone.REQUIRED, Zone.PREFERRED) and phrases.is_foreign(text)
            wanted = beside or alone or (asks and bool(NAMES_THEN_CUE.match(text, end)))
            wanted = wanted or (asks and _is_list_of_names(text, names))
        else:
            slot = next((s for s in slots if s.start <= start and end <= s.end), None)
            framed = slot and (
                (asks and not (slot.loose and is_common(text[start:end])))
                or coined
                or slot.of_tools
                or text[:start].endswith("using ")
            )
            wanted = (
                beside
                or bool(framed)
                or (asks and _is_list_of_names(text, names))
                or bool(phrases.TOOL_NOUN.match(text, end))
                or (asks and (coined or bool(CUE_AFTER.match(text, end))))
                or bool(
                    phrases.is_foreign(text[start:end])
                    and TOOL_BEFORE.search(text[:start])
                    and passage.zone in WORK_ZONES
                )
                or bool(CAMEL.search(text, start, end))
            )
        if wanted and not PEOPLE_AFTER.match(text, end) and not INDUSTRIES_AFTER.match(text, end):
            yield start, end, None


def _framed(
    passage: Passage, slots: list[Slot], mentions: list[Mention], found: list[Find], *, counts_years: bool
) -> Iterator[Candidate]:
    text = passage.text
    listed = passage.zone in (Zone.REQUIRED, Zone.PREFERRED)
    known = {(m.start, m.end): m.concept for m in mentions}
    if listed and not slots:
        items = {item.strip(" .") for item in SEPARATOR.split(text)}
        whole = (m for m in mentions if m.concept.kind == "skill" and text[m.start : m.end] in items)
        yield from (
            (m.start, m.end, m.concept.id) for m in whole if len(text.split()) <= ITEM_WORDS * len(items)
        )
    for slot in slots:
        span = phrases.noun_phrase(text, slot.start, slot.end)
        if not span or slot.heads_examples or INDUSTRIES_AFTER.match(text, span[1]):
            continue
        if not (passage.voice is Voice.ASKS or slot.of_tools):
            continue
        beside, phrase = _is_beside(text, *span, found), text[span[0] : span[1]]
        if (counts_years or slot.loose) and not (beside or slot.of_tools):
            continue  # it is the subject of the years, or a figure of speech
        if concept := known.get(span):
            if concept.kind == "skill" and (listed or beside or len(slots) == 1):
                yield *span, concept.id
        elif phrases.is_specific(phrase, of_tools=slot.of_tools) and (
            " " in phrase or slot.of_tools or len(slots) == 1
        ):
            yield *span, None


def _between_skills(text: str, found: list[Find]) -> Iterator[Candidate]:
    """The middle of "Git, kubectl, Helm" is a skill, whatever it is."""
    for before, after in pairwise(sorted(found, key=lambda find: find.start)):
        item = LIST_ITEM.fullmatch(text, before.end, after.start)
        if item and phrases.is_specific(item[1], of_tools=False):
            concept = lexicon().lookup(item[1])
            yield *item.span(1), concept.id if concept else None


def _is_list_of_names(text: str, names: list[tuple[int, int]]) -> bool:
    """Nothing but names, as in the value of "Good to have: Vlocity, Copado"."""
    return (
        len(names) > 1
        and names[0][0] == 0
        and not text[names[-1][1] :].strip(" .)")
        and all(SEPARATOR.fullmatch(text, left[1], right[0]) for left, right in pairwise(names))
    )


def _is_beside(text: str, start: int, end: int, found: list[Find]) -> bool:
    return any(SEPARATOR.fullmatch(text, min(end, find.end), max(start, find.start)) for find in found)


def _with_echo(text: str, find: Find) -> Find:
    """One skill in "Google Cloud Platform (GCP)", but two in "databases (SQL)"."""
    echo = ECHO.match(text, find.end)
    name = text[find.start : find.end]
    if not echo or echo[1][0] != name[0].upper() or not re.search(r"[ -]", name):
        return find
    if len(name) > LONG_NAME_CHARACTERS:
        return Find(Kind.SKILL, *echo.span(1), find.concept)
    return Find(Kind.SKILL, find.start, echo.end(), find.concept)
