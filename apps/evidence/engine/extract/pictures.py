"""Pictures of the pages, on which a Document's boxes fall in the right places."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from apps.evidence.engine.document import Document, Page

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH_PIXELS = 1240
HEIGHT_PIXELS = 8000
MEDIA_TYPE = "image/webp"
SUFFIX = ".webp"


def page_images(data: bytes, document: Document) -> Iterator[bytes]:
    """One picture of type MEDIA_TYPE for each page, with the page's proportions."""
    for picture in page_pictures(data, document):
        buffer = io.BytesIO()
        picture.save(buffer, "WEBP", quality=80, method=1)
        yield buffer.getvalue()


def scale_of(page: Page) -> float:
    """Pixels to the point."""
    return min(WIDTH_PIXELS / page.width, HEIGHT_PIXELS / page.height)


def page_pictures(data: bytes, document: Document) -> Iterator["Image"]:
    if document.kind in ("docx", "text"):
        from apps.evidence.engine.extract.flow.drawing import draw_page

        yield from (draw_page(document, number, scale_of(page)) for number, page in enumerate(document.pages))
        return
    from apps.evidence.engine.extract.pdf.opening import opened, render

    with opened(data) as pdf:
        for source, page in zip(pdf, document.pages, strict=True):
            yield render(source, scale_of(page), page.turn)
            source.close()
