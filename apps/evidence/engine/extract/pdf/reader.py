"""Reads a PDF."""

from apps.evidence.engine.extract.pdf.native import read_page
from apps.evidence.engine.extract.pdf.opening import opened
from apps.evidence.engine.extract.sheet import Progress, Sheet


def read_pdf(data: bytes, *, ocr: bool, progress: Progress | None) -> list[Sheet]:
    with opened(data) as document:
        return [read_page(document, page, number).sheet for number, page in enumerate(document)]
