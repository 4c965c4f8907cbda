"""From the bytes of a file to a Document. Each kind's reader is imported only when it is needed."""

from typing import TYPE_CHECKING

from apps.evidence.engine.document import Document
from apps.evidence.engine.extract.kinds import sniff
from apps.evidence.engine.extract.raw_page import NeedsOcr, Progress

if TYPE_CHECKING:
    from apps.evidence.engine.extract.ocr.provider import Provider

__all__ = ["NeedsOcr", "Progress", "read_document", "sniff"]


def read_document(
    data: bytes,
    *,
    ocr: bool = True,
    progress: Progress | None = None,
    provider: "Provider | None" = None,
    trust_text: bool = False,
) -> Document:
    """Raises Refusal for a file that cannot be used, and NeedsOcr if `ocr` is off but needed.

    `provider` is the first OCR engine, Tesseract unless another is given. With `trust_text`, a PDF's own text
    is taken as it is, however odd it looks.
    """
    from apps.evidence.engine.extract.assemble import assemble
    from apps.evidence.engine.extract.layout.blocks import arrange

    kind = sniff(data)
    if kind == "pdf":
        from apps.evidence.engine.extract.pdf.reader import read_pdf

        sheets = read_pdf(data, ocr=ocr, provider=provider, progress=progress, trust_text=trust_text)
        return assemble(kind, sheets, arrange(sheets))
    if kind == "image":
        from apps.evidence.engine.extract.photo_set import photos_in

        photos = photos_in(data)
    else:
        from apps.evidence.engine.extract.flow.pages import paginate
        from apps.evidence.engine.extract.flow.text import text_flow

        if kind == "text":
            return assemble(kind, *paginate(text_flow(data)))
        from apps.evidence.engine.extract.office.reader import read_word_file

        flow, photos = read_word_file(data, kind)
        if not photos:
            return assemble(kind, *paginate(flow))
    if not ocr:
        raise NeedsOcr
    from apps.evidence.engine.extract.photo import read_photos

    sheets = read_photos(photos, provider, progress)
    return assemble(kind, sheets, arrange(sheets))
