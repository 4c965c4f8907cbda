"""Which values are put to the candidate, and when the evidence as a whole is unsafe."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from apps.evidence.engine.document import Document, Notice
from apps.evidence.engine.reading import Doubt, Field
from apps.evidence.engine.structure.language import UNSUPPORTED
from apps.evidence.engine.structure.sheet import UNSURE, Sheet
from apps.evidence.engine.structure.span import tokens

ASK_BELOW = 0.93
MIN_PAGE_QUALITY = 0.5
MIN_WORDS = 8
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
_CRITICAL = re.compile(
    r"/basics/(?:fname|lname|email|phone)|/experience/items/\d+/(?:company|position|(?:start|end)(?:Month|Year))"
    r"|/education/items/\d+/(?:institution|studyType|endYear)"
)


def is_critical(pointer: str) -> bool:
    return bool(_CRITICAL.fullmatch(pointer))


def review(sheet: Sheet, document: Document, language: str) -> tuple[list[Field], list[Doubt], list[Notice]]:
    disputed = {word: dispute for dispute in document.disagreements for word in dispute.words}
    doubts = {
        pointer: doubt
        for pointer, doubt in sheet.doubts.items()
        if is_critical(pointer) or _is_whole(pointer)
    }
    fields = []
    contradicted = []
    out_of_order = set(_out_of_order(sheet))
    for field in sheet.fields.values():
        confidence = field.confidence * _legibility(field, document)
        if field.pointer in out_of_order and document.words[field.words[0]].ocr:
            confidence = min(confidence, UNSURE)
        if is_critical(field.pointer):
            others = [disputed[word] for word in field.words if word in disputed]
            if any(not _confirms(other.text, field, document, other.words) for other in others):
                confidence = min(confidence, UNSURE)
                contradicted.append(field)
            if field.pointer in doubts:
                confidence = min(confidence, UNSURE)
            elif confidence < ASK_BELOW:
                doubts[field.pointer] = Doubt(
                    field.pointer, QUESTIONS[field.pointer.rpartition("/")[2]], field.words
                )
        fields.append(
            field if confidence == field.confidence else replace(field, confidence=round(confidence, 3))
        )
    return fields, list(doubts.values()), list(_notices(sheet, document, language, contradicted))


def _out_of_order(sheet: Sheet) -> Iterator[str]:
    """Years that break a list's order, latest first: a sign that OCR misread a digit."""
    for section in ("experience", "education"):
        for index in range(1, sheet.counts.get(f"/{section}/items", 0)):
            above = f"/{section}/items/{index - 1}/startYear"
            for name in ("startYear", "endYear"):
                pointer = f"/{section}/items/{index}/{name}"
                if {above, pointer} <= sheet.fields.keys() and int(sheet.fields[pointer].value) > int(
                    sheet.fields[above].value
                ) + 1:
                    yield from (above, pointer)


def _is_whole(pointer: str) -> bool:
    return bool(re.fullmatch(r"/(?:experience|education)(?:/items/\d+)?", pointer))


def _legibility(field: Field, document: Document) -> float:
    """From the OCR engine's confidence in the weakest word to the chance that the value is right."""
    weakest = min((document.words[word].confidence for word in field.words), default=1.0)
    return 1.0 if weakest == 1 else max(0.3, min(0.99, 0.99 - 0.5 * (0.9 - weakest)))


def _confirms(other: str, field: Field, document: Document, words: Sequence[int]) -> bool:
    ours = [token for word in words if word in field.words for token in tokens(document.words[word].text)]
    return "".join(ours) in "".join(tokens(other))


def _notices(
    sheet: Sheet, document: Document, language: str, contradicted: Sequence[Field]
) -> Iterator[Notice]:
    if language == UNSUPPORTED and len(document.words) >= MIN_WORDS:
        yield Notice(
            "language_not_supported",
            "This resume's language is not supported yet. Please check what we read.",
        )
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
        sheet.counts.get(f"/{section}/items")
        for section in ("experience", "education", "projects", "volunteering")
    ):
        message = (
            "We could not find any jobs or studies in this file. Add them by hand, or upload another copy."
        )
        yield Notice("structure_not_found", message, unsafe=True)
