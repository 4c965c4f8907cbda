"""A page's glyphs, as parallel lists: three pdfium calls for each glyph and a few for each text object."""

import ctypes
import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import repeat
from statistics import median
from typing import NamedTuple

import pypdfium2.raw as raw

from apps.evidence.engine.extract.pdf import calls
from apps.evidence.engine.extract.pdf.frame import Frame

LEVEL_DEGREES = 6  # text tilted by less still runs along the lines
SLANT = 0.1  # the shear of a faked italic
BOLD_WEIGHT = 600
PLAUSIBLE_ADVANCE_EM = (0.2, 1.6)
USUAL_ADVANCE_EM = 0.5
FONT_NAME_BYTES = 256
ITALIC_FLAG, FORCE_BOLD_FLAG = 1 << 6, 1 << 18
UNPAINTED_MODES = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
OUTLINE_MODES = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)

_SUBSET_PREFIX = re.compile(r"^([A-Z]{6}\+)+")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-bd|-medi(ital)?$)|^(CM|SF|EC)(BX|B\d|SSBX|SX|BI)|T[BZ]I?$|[-_][6-9]00"
)
_NOT_BOLD = re.compile(r"regular|light|thin|book|roman|medium|normal|^CM|^SF[RTCS]", re.IGNORECASE)
_ITALIC = re.compile(r"(?i:ital|obli|slant)|It$|^(CM|SF|EC)(TI|SL|BXTI|SSI|BI|SI)|TI$")


class Face(NamedTuple):
    name: str
    bold: bool
    italic: bool


class Pen(NamedTuple):
    """How one text object is drawn."""

    handle: int
    face: Face
    size: float
    baseline: float
    angle: int  # degrees anticlockwise on the upright page
    colour: int
    opacity: float  # 0 for text that is not painted


@dataclass(frozen=True, slots=True)
class Glyphs:
    frame: Frame
    text: str
    pens: list[Pen | None]  # None for the spaces and line ends that pdfium adds
    lefts: list[float]
    rights: list[float]
    tops: list[float]
    bottoms: list[float]


def read_glyphs(text_page: int, count: int, frame: Frame) -> Glyphs:
    """The glyphs, on a page turned so that most of them stand upright."""
    indices = range(count)
    codes = map(calls.char_code, repeat(text_page), indices)
    text = "".join([chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes])
    owners: list[int | None] = list(map(calls.char_object, repeat(text_page), indices))
    samples = {owner: index for index, owner in enumerate(owners) if owner and text[index] > " "}
    for index, owner in enumerate(owners):
        if owner and text[index] < " " and text[index] not in "\r\n\t":
            samples.setdefault(owner, index)
    cells = calls.char_structs(calls.char_matrix, text_page, list(samples.values()), 6)
    matrices = dict(zip(samples, zip(*(cells[n::6] for n in range(6)), strict=True), strict=True))
    frame = _upright(frame, matrices, Counter(owners))
    lefts, rights, tops, bottoms = _edges(text_page, count, frame)
    pens = _pens(text_page, samples, matrices, frame)
    _correct_sizes(pens, {owner: rights[index] - lefts[index] for owner, index in samples.items()})
    return Glyphs(frame, text, [pens.get(owner or 0) for owner in owners], lefts, rights, tops, bottoms)


def _upright(frame: Frame, matrices: dict[int, tuple[float, ...]], lengths: Counter[int | None]) -> Frame:
    votes: Counter[int] = Counter()
    for owner, (a, b, *_) in matrices.items():
        votes[(0 if a > 0 else 180) if abs(a) >= abs(b) else (90 if b > 0 else 270)] += lengths[owner]
    return Frame(frame.crop, votes.most_common(1)[0][0]) if votes else frame


def _edges(
    text_page: int, count: int, frame: Frame
) -> tuple[list[float], list[float], list[float], list[float]]:
    cells = calls.char_structs(calls.char_box, text_page, range(count), 4)
    left, bottom, right, top = frame.crop
    near_x, far_y, far_x, near_y = (cells[n::4] for n in range(4))
    if frame.rotation in (0, 90):
        xs = [x - left for x in near_x], [x - left for x in far_x]
    else:
        xs = [right - x for x in far_x], [right - x for x in near_x]
    if frame.rotation in (0, 270):
        ys = [top - y for y in far_y], [top - y for y in near_y]
    else:
        ys = [y - bottom for y in near_y], [y - bottom for y in far_y]
    return (*ys, *xs) if frame.rotation % 180 else (*xs, *ys)


def _pens(
    text_page: int, samples: dict[int, int], matrices: dict[int, tuple[float, ...]], frame: Frame
) -> dict[int, Pen]:
    handles = list(samples)
    fonts = list(map(calls.text_font, handles))
    faces = {font: _face(font) for font in set(fonts)}
    sizes = map(calls.char_size, repeat(text_page), samples.values())
    fills = calls.outputs(calls.fill_colour, handles, "I", 4)
    pens = {}
    for handle, font, size, mode, fill in zip(
        handles, fonts, sizes, map(calls.text_mode, handles), fills, strict=True
    ):
        a, b, c, d, x, y = matrices[handle]
        face, stretch = faces[font], math.hypot(a, b) or 1.0
        if mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE:
            face = face._replace(bold=True)
        elif mode in OUTLINE_MODES:
            fill = calls.outputs(calls.stroke_colour, [handle], "I", 4)[0]
        if abs(a * c + b * d) > SLANT * stretch * stretch:
            face = face._replace(italic=True)
        angle = 0
        if b or a < 0 or frame.rotation:
            angle = round(math.degrees(math.atan2(b, a)) - frame.rotation + 180) % 360 - 180
        red, green, blue, alpha = fill
        pens[handle] = Pen(
            handle,
            face,
            round(abs(size * (a * d - b * c)) / stretch, 2),
            frame.point(x, y)[1],
            angle if abs(angle) > LEVEL_DEGREES else 0,
            red << 16 | green << 8 | blue,
            0.0 if mode in UNPAINTED_MODES else alpha / 255,
        )
    return pens


def _face(font: int | None) -> Face:
    buffer = ctypes.create_string_buffer(FONT_NAME_BYTES)
    calls.font_name(font, ctypes.addressof(buffer), FONT_NAME_BYTES)
    name = _SUBSET_PREFIX.sub("", buffer.value.decode("utf-8", "replace"))
    flags = max(0, calls.font_flags(font))
    heavy = bool(flags & FORCE_BOLD_FLAG) or calls.font_weight(font) >= BOLD_WEIGHT
    return Face(
        name,
        bool(_BOLD.search(name)) or (heavy and not _NOT_BOLD.search(name)),
        bool(flags & ITALIC_FLAG or _ITALIC.search(name)),
    )


def _correct_sizes(pens: dict[int, Pen], advances: dict[int, float]) -> None:
    """Type 3 fonts, which have no name, may use any unit: their size is then told from their widths."""
    groups: dict[float, list[int]] = {}
    for handle, pen in pens.items():
        if not pen.face.name and not pen.angle:
            groups.setdefault(pen.size, []).append(handle)
    low, high = PLAUSIBLE_ADVANCE_EM
    for size, handles in groups.items():
        advance = median(advances[handle] for handle in handles)
        if advance > 0 and not low * size <= advance <= high * size:
            for handle in handles:
                pens[handle] = pens[handle]._replace(size=round(advance / USUAL_ADVANCE_EM, 1))
