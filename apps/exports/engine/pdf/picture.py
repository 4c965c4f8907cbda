"""Pictures of laid-out pages, drawn without a PDF reader, so that the web process can make thumbnails."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from apps.exports.engine import fonts
from apps.exports.engine.options import Design
from apps.exports.engine.outline import Outline
from apps.exports.engine.pdf.layout import RULE_POINTS, Page, lay_out

PIXELS_PER_POINT = 3
FIRST_PAGE_STATEMENTS = 90  # more than any page holds


def page_pictures(outline: Outline, design: Design, shrink: int = 2) -> Iterator[bytes]:
    for page in lay_out(outline, design):
        output = BytesIO()
        _draw(page, design).reduce(shrink).save(output, "WEBP", quality=80, method=0)
        yield output.getvalue()


def first_page(outline: Outline, design: Design, shrink: int = 2) -> bytes:
    return next(
        page_pictures(replace(outline, statements=outline.statements[:FIRST_PAGE_STATEMENTS]), design, shrink)
    )


def _draw(page: Page, design: Design) -> Image.Image:
    """Letter by letter, since Pillow rounds each advance and would drift along a line."""
    scale = PIXELS_PER_POINT
    image = Image.new("RGB", (round(design.width * scale), round(design.height * scale)), "white")
    pen = ImageDraw.Draw(image)

    @cache
    def font(face: str, size: float) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(fonts.path_of(face), size * scale, layout_engine=ImageFont.Layout.BASIC)

    @cache
    def shape(letter: str, face: str, size: float) -> tuple[Image.Image, int, int, float]:
        left, top, right, bottom = map(int, font(face, size).getbbox(letter, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), letter, 255, font(face, size), anchor="ls")
        return mask, left, top, fonts.width_of(letter, face, size)

    for row in page:
        for piece in filter(None, (row.marker, *row.pieces)):
            x, colour = piece.x, tuple(bytes.fromhex(piece.colour))
            for letter in piece.text:
                mask, left, top, advance = shape(letter, piece.face, piece.size)
                pen.bitmap((round(x * scale) + left, round(row.baseline * scale) + top), mask, colour)
                x += advance + piece.tracking
        if row.rule:
            y = (row.baseline + row.rule.drop) * scale
            ends = (row.rule.left * scale, y, row.rule.right * scale, y)
            pen.line(ends, f"#{design.rule_colour}", round(RULE_POINTS * scale))
    return image
