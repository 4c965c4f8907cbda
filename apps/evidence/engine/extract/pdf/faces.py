"""What a font looks like: from its name, or from its strokes where it has no name of its own."""

import ctypes
import re
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from apps.evidence.engine.extract.pdf import calls

NAME_BYTES = 256
ITALIC_FLAG, FORCE_BOLD_FLAG = 1 << 6, 1 << 18
BOLD_STEM_EM = 0.115
SAMPLE_EM_PIXELS = 60
SAMPLE_PIXELS = 400_000

_SUBSET_PREFIX = re.compile(r"^([A-Z]{6}\+)+")
_ANONYMOUS = re.compile(r"(CIDFont\+|font)?([A-Z]{1,2}\w?\d[\w-]*|\d[\w-]*|unnamed.*)?", re.IGNORECASE)
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-bd|-medi(ital)?$)|^(CM|SF|EC)(BX|B\d|SSBX|SX|BI|XC)|T[BZ]I?$|[-_][6-9]00"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant)|It$|^(CM|SF|EC)(TI|SL|BXTI|SSI|BI|SI)|TI$")
_INKED = bytes(level > 127 for level in range(256))


class Face(NamedTuple):
    name: str  # empty for a name such as "F1", which tells nothing
    bold: bool
    italic: bool


def face_of(font: int | None) -> Face:
    buffer = ctypes.create_string_buffer(NAME_BYTES)
    calls.font_name(font, ctypes.addressof(buffer), NAME_BYTES)
    name = _SUBSET_PREFIX.sub("", buffer.value.decode("utf-8", "replace"))
    flags = max(0, calls.font_flags(font))
    # The weight that pdfium reports comes from a stem width which most producers make up.
    return Face(
        "" if _ANONYMOUS.fullmatch(name) else name,
        bool(flags & FORCE_BOLD_FLAG or _BOLD.search(name)),
        bool(flags & ITALIC_FLAG or _ITALIC.search(name)),
    )


def looks_bold(page: pdfium.PdfPage, samples: Iterable[tuple[int, float]]) -> bool:
    """Draws some text objects, each given with its size, and measures their stems."""
    stems: list[int] = []
    for handle, size in samples:
        left, bottom, right, top = calls.outputs(calls.object_bounds, [handle], "f", 4)[0]
        scale = SAMPLE_EM_PIXELS / max(size, 1)
        if (right - left) * (top - bottom) * scale**2 > SAMPLE_PIXELS:
            continue
        drawn = raw.FPDFTextObj_GetRenderedBitmap(
            page.pdf, page, ctypes.cast(handle, raw.FPDF_PAGEOBJECT), scale
        )
        if drawn:
            length = raw.FPDFBitmap_GetStride(drawn) * raw.FPDFBitmap_GetHeight(drawn)
            alpha = ctypes.string_at(raw.FPDFBitmap_GetBuffer(drawn), length)[3::4]
            raw.FPDFBitmap_Destroy(drawn)
            stems += map(len, re.findall(b"\x01+", alpha.translate(_INKED)))
    return bool(stems) and median(stems) >= BOLD_STEM_EM * SAMPLE_EM_PIXELS
