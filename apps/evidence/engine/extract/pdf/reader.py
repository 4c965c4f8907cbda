"""Reads a PDF: its own text first, then by OCR whatever that leaves unread."""

from typing import TYPE_CHECKING

from apps.core.engine import limits
from apps.evidence.engine.extract.integrity import hidden_notices
from apps.evidence.engine.extract.kinds import too_much_text
from apps.evidence.engine.extract.pdf.native import NativePage, read_page
from apps.evidence.engine.extract.pdf.needs import UNKNOWN, needs_of
from apps.evidence.engine.extract.pdf.opening import opened
from apps.evidence.engine.extract.pdf.preflight import check_cost
from apps.evidence.engine.extract.sheet import ICON, Progress, Sheet

if TYPE_CHECKING:
    from apps.evidence.engine.extract.ocr.provider import Provider


def read_pdf(
    data: bytes, *, ocr: bool, provider: "Provider | None", progress: Progress | None
) -> list[Sheet]:
    check_cost(data)
    pages: list[NativePage] = []
    with opened(data) as document:
        for number, page in enumerate(document):
            pages.append(read_page(document, page, number))
            page.close()
            if sum(page.characters for page in pages) > limits.RESUME_CHARACTERS:
                raise too_much_text()
    if needs := [need for number, page in enumerate(pages) for need in needs_of(page, number)]:
        from apps.evidence.engine.extract.pdf.scans import read_scans

        read_scans(data, pages, needs, ocr=ocr, provider=provider, progress=progress)
    for page in pages:
        sheet = page.sheet
        sheet.notices += hidden_notices([(word, "invisible, or covered by a picture") for word in page.layer])
        sheet.words = [word._replace(text=ICON) if UNKNOWN in word.text else word for word in sheet.words]
    return [page.sheet for page in pages]
