"""From the bytes of a file to a Document. Each kind's reader is imported only when it is needed."""

from apps.evidence.engine.document import Document
from apps.evidence.engine.extract.assemble import assemble
from apps.evidence.engine.extract.flow.pages import paginate
from apps.evidence.engine.extract.flow.text import text_flow
from apps.evidence.engine.extract.kinds import sniff
from apps.evidence.engine.extract.layout.blocks import arrange
from apps.evidence.engine.extract.sheet import NeedsOcr, Progress

__all__ = ["NeedsOcr", "Progress", "read_document", "sniff"]


def read_document(data: bytes, *, ocr: bool = True, progress: Progress | None = None) -> Document:
    """Raises Refusal for a file that cannot be used, and NeedsOcr if `ocr` is off but needed."""
    kind = sniff(data)
    if kind == "text":
        return assemble(kind, *paginate(text_flow(data)))
    if kind == "docx":
        from apps.evidence.engine.extract.docx.package import Package
        from apps.evidence.engine.extract.docx.reader import read_docx

        return assemble(kind, *paginate(read_docx(Package(data)).flow))
    from apps.evidence.engine.extract.pdf.reader import read_pdf

    sheets = read_pdf(data, ocr=ocr, progress=progress)
    return assemble(kind, sheets, arrange(sheets))
