"""Opens and draws PDFs, within the limits."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from apps.core.engine import limits
from apps.core.engine.errors import Refusal
from apps.evidence.engine.document import Box
from apps.evidence.engine.extract.kinds import damaged, encrypted, too_many_pages

if TYPE_CHECKING:
    from PIL.Image import Image


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (encrypted() if locked else damaged("PDF")) from error
    try:
        if len(document) > limits.PAGES:
            raise too_many_pages()
        if any(max(document.get_page_size(n)) > limits.PAGE_SIDE_POINTS for n in range(len(document))):
            raise Refusal(
                "A page of this PDF is far larger than paper. Save or print it at A4 or Letter size.",
                code="page_too_large",
            )
        yield document
    except pdfium.PdfiumError as error:
        raise damaged("PDF") from error
    finally:
        document.close()


def render(page: pdfium.PdfPage, scale: float, turn: int = 0, region: Box | None = None) -> "Image":
    """The page, or a region of it once turned, at `scale` pixels to the point."""
    from PIL import Image

    with closing(draw(page, scale, turn, region)) as bitmap:
        size = bitmap.width, bitmap.height
        return Image.frombytes("RGB", size, bitmap.buffer, "raw", "RGB", bitmap.stride)


def draw(page: pdfium.PdfPage, scale: float, turn: int = 0, region: Box | None = None) -> pdfium.PdfBitmap:
    """The same in PDFium's own RGB bitmap, which an array can view without a copy."""
    width, height = page.get_size()[:: -1 if turn % 180 else 1]
    left, top, right, bottom = region or (0, 0, width, height)
    size = max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale))
    bitmap = pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR, rev_byteorder=True)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
    place = (round(length * scale) for length in (-left, -top, width, height))
    flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER | raw.FPDF_RENDER_LIMITEDIMAGECACHE
    raw.FPDF_RenderPageBitmap(bitmap, page, *place, turn // 90, flags)
    return bitmap
