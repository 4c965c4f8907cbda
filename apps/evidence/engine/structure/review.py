"""Which values are put to the candidate, and when the evidence as a whole is unsafe."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from apps.evidence.engine.document import AGREED, Disagreement, Document, Notice, Word
from apps.evidence.engine.reading import Doubt, Field
from apps.evidence.engine.structure.draft import SURE, UNSURE, Draft
from apps.evidence.engine.structure.sectioning.resume_language import UNSUPPORTED
from apps.language.folding import tokens
from apps.language.writing import SHAPED

ASK_BELOW = 0.93
CLEAR_WORD = 0.9  # OCR's confidence, above which a word is hardly ever wrong
MIN_PAGE_QUALITY = 0.5
MIN_WORDS = 8
JOINERS = frozenset("-–—&/|")  # OCR doubts them for their spaces or their length, which change no value
QUESTIONS = {
    "fname": "Is this your first name?",
    "lname": "Is this your family name?",
    "email": "Is this your e-mail address?",
    "phone": "Is this your phone number?",
    "company": "Is this the employer's name?",
    "position": "Is this the job title?",
    "startMonth": "Is this the month you started?",
    "startYear": "Is this the year you started?",
    "endMonth": "Is this the month you finished?",
    "endYear": "Is this the year you finished?",
    "institution": "Is this the school's name?",
    "studyType": "Is this the degree?",
}
NO_DEGREE = "We found no degree here. What is the qualification called?"
_CRITICAL = re.compile(
    r"/basics/(?:fname|lname|email|phone)|/experience/items/\d+/(?:company|position|(?:start|end)(?:Month|Year))"
    r"|/education/items/\d+/(?:institution|studyType|endYear)"
)


def is_critical(pointer: str) -> bool:
    return bool(_CRITICAL.fullmatch(pointer))


def review(draft: Draft, document: Document, language: str) -> tuple[list[Field], list[Doubt], list[Notice]]:
    doubts = {
        pointer: doubt
        for pointer, doubt in draft.doubts.items()
        if is_critical(pointer) or _is_whole(pointer)
    }
    for doubt in _beside_what_a_scan_lacks(draft, document):
        doubts.setdefault(doubt.pointer, doubt)
    contradicted = list(_contradicted(draft, document))
    suspect = {*doubts, *(field.pointer for field in contradicted), *_misread_years(draft, document)}
    fields = []
    for field in draft.fields.values():
        confidence = field.confidence * _legibility(field, document)
        if field.pointer in suspect:
            confidence = min(confidence, UNSURE)
        if confidence < ASK_BELOW and is_critical(field.pointer):
            question = QUESTIONS[field.pointer.rpartition("/")[2]]
            doubts.setdefault(field.pointer, Doubt(field.pointer, question, field.words))
        fields.append(
            field if confidence == field.confidence else replace(field, confidence=round(confidence, 3))
        )
    return fields, list(doubts.values()), list(_notices(draft, document, language, contradicted))


def _contradicted(draft: Draft, document: Document) -> Iterator[Field]:
    """Critical values for which another reader saw different text.

    A scan's stored text that is wrong all over casts no doubt on a word that the picture shows clearly.
    """
    discredited = {notice.page for notice in document.notices if notice.code == "text_layer_differs"}
    disputes = {
        word.id: dispute
        for dispute in document.disagreements
        for word in map(document.words.__getitem__, dispute.words)
        if word.page not in discredited or word.confidence < CLEAR_WORD
    }
    for field in draft.fields.values() if disputes else ():
        others = [disputes[word] for word in field.words if word in disputes]
        if is_critical(field.pointer) and not all(_confirms(other, field, document) for other in others):
            yield field


def _beside_what_a_scan_lacks(draft: Draft, document: Document) -> Iterator[Doubt]:
    """A misread dash runs two dates into one, and a misread degree is not known for one."""
    for pointer, field in draft.fields.items():
        entry, _, name = pointer.rpartition("/")
        if not (field.words and document.words[field.words[0]].ocr and is_critical(pointer)):
            continue
        end, degree = f"{entry}/endYear", f"{entry}/studyType"
        if name in ("startMonth", "startYear") and end in draft.doubts and end not in draft.fields:
            yield Doubt(pointer, QUESTIONS[name], field.words)
        elif name == "institution" and degree not in draft.fields:
            yield Doubt(degree, NO_DEGREE, field.words)


def _misread_years(draft: Draft, document: Document) -> Iterator[str]:
    """Recognised years that break a list's order, latest first."""
    for section in ("experience", "education"):
        for index in range(1, draft.counts.get(f"/{section}/items", 0)):
            above = draft.fields.get(f"/{section}/items/{index - 1}/startYear")
            for name in ("startYear", "endYear"):
                year = draft.fields.get(f"/{section}/items/{index}/{name}")
                if above and year and int(year.value) > int(above.value) + 1:
                    yield from (each.pointer for each in (above, year) if _is_unconfirmed(each, document))


def _is_unconfirmed(field: Field, document: Document) -> bool:
    """It was recognised, and not spelt alike by two engines."""
    return any(word.ocr and word.confidence < AGREED for word in map(document.words.__getitem__, field.words))


def _is_whole(pointer: str) -> bool:
    return bool(re.fullmatch(r"/(?:experience|education)(?:/items/\d+)?", pointer))


def _legibility(field: Field, document: Document) -> float:
    """From the OCR engine's confidence in the weakest word to the chance that the value is right."""
    words = map(document.words.__getitem__, field.words)
    weakest = min((word.confidence for word in words if word.text not in JOINERS), default=1.0)
    return 1.0 if weakest == 1 else max(0.3, SURE - max(0.0, CLEAR_WORD - weakest) / 2)


def _confirms(other: Disagreement, field: Field, document: Document) -> bool:
    ours = " ".join(document.words[word].text for word in other.words if word in field.words)
    return "".join(tokens(ours)) in "".join(tokens(other.text))


def _shaped_words(document: Document) -> list[Word]:
    words = document.words if document.kind == "pdf" else ()
    return [word for word in words if not word.text.isascii() and SHAPED.search(word.text)]


def _notices(
    draft: Draft, document: Document, language: str, contradicted: Sequence[Field]
) -> Iterator[Notice]:
    if language == UNSUPPORTED and len(document.words) >= MIN_WORDS:
        yield Notice(
            "language_not_supported",
            "This resume's language is not supported yet. Please check what we read.",
        )
    if shaped := _shaped_words(document):
        message = (
            "PDFs often store Arabic, Hebrew and Indian scripts out of order, or with wrong gaps. "
            "Please check what we read, or upload the Word file."
        )
        yield Notice("shaped_script", message, shaped[0].page, shaped[0].box)
    already_unsafe = any(notice.unsafe for notice in document.notices)
    poor = [number for number, page in enumerate(document.pages) if page.quality < MIN_PAGE_QUALITY]
    if poor and not already_unsafe:
        message = "We could not read this page reliably. Upload a clearer copy, or check what we read."
        yield Notice("unreliable_text", message, page=poor[0], unsafe=True)
    native = [field for field in contradicted if not document.words[field.words[0]].ocr]
    if native:
        word = document.words[native[0].words[0]]
        message = "Two ways of reading this file give different text here. Please check which is right."
        yield Notice("readers_disagree", message, word.page, word.box, str(native[0].value), unsafe=True)
    if not any(
        draft.counts.get(f"/{section}/items")
        for section in ("experience", "education", "projects", "volunteering")
    ):
        message = (
            "We could not find any jobs or studies in this file. Add them by hand, or upload another copy."
        )
        yield Notice("structure_not_found", message, unsafe=True)
