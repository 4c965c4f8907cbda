"""Pictures of laid-out pages, drawn without a PDF reader, so that the web process can make thumbnails."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from apps.exports.engine import fonts
from apps.exports.engine.options import Design
from apps.exports.engine.outline import Outline
from apps.exports.engine.pdf.layout import Page, lay_out

MEDIA_TYPE = "image/webp"
PIXELS_PER_POINT = 2
FIRST_PAGE_STATEMENTS = 90  # more than any page holds


def page_pictures(outline: Outline, design: Design, shrink: int = 1) -> Iterator[bytes]:
    for page in lay_out(outline, design):
        output = BytesIO()
        _draw(page, design).reduce(shrink).save(output, "WEBP", quality=80, method=0)
        yield output.getvalue()


def first_page(outline: Outline, design: Design, shrink: int = 1) -> bytes:
    return next(
        page_pictures(replace(outline, statements=outline.statements[:FIRST_PAGE_STATEMENTS]), design, shrink)
    )


def _draw(page: Page, design: Design) -> Image.Image:
    scale = PIXELS_PER_POINT
    image = Image.new("RGB", (round(design.width * scale), round(design.height * scale)), "white")
    pen = ImageDraw.Draw(image)

    @cache
    def font(face: str, size: float) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(fonts.path_of(face), size * scale, layout_engine=ImageFont.Layout.BASIC)

    for row in page:
        for piece in filter(None, (row.marker, *row.pieces)):
            # Word by word, as Pillow rounds each advance and would drift along a line.
            for word in re.finditer(r"\S" if piece.tracking else r"\S+", piece.text):
                x = piece.x + replace(piece, text=piece.text[: word.start()]).width
                place = (x * scale, row.baseline * scale)
                pen.text(place, word[0], f"#{piece.colour}", font(piece.face, piece.size), anchor="ls")
        if row.rule:
            y = (row.baseline + row.rule.drop) * scale
            pen.line((row.rule.left * scale, y, row.rule.right * scale, y), f"#{design.rule_colour}")
    return image
