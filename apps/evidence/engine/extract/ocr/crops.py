"""The picture of one strip as an engine likes it: level, of a standard height, black on white, and alone."""

from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from apps.evidence.engine.extract.ocr.blots import AREA, HEIGHT, LABEL, LEFT, TOP, WIDTH, Marks
from apps.evidence.engine.extract.ocr.provider import Pixels
from apps.evidence.engine.extract.ocr.strips import Cut, Strip

# Multiples of the height of tall letters
ABOVE = 1.38
BELOW = 0.45
BESIDE = 0.12  # with a wider margin, Tesseract sees quotes and stops in it
TRAILING = 0.45  # how far punctuation may stand from the last letter
RISE_PIXELS = 26
STRETCH = 0.9  # narrower is read faster, and as well
PLAIN_BESIDE = 0.35
WIDEST_PIXELS = 8000
PAPER_LEVEL = 0.08  # of the ink's darkness
DIRT_LEVEL = 0.25


@dataclass(frozen=True, slots=True)
class Crop:
    pixels: Pixels
    left: float  # on the page
    scale: float  # its pixels to one of the page's, across


def specks_of(cut: Cut, strip: Strip) -> Marks:
    """The dots, accents and punctuation within and just after the strip."""
    specks = cut.specks
    xs, ys = specks[:, LEFT] + specks[:, WIDTH] / 2, specks[:, TOP] + specks[:, HEIGHT] / 2
    height = (strip.baseline + strip.slope * (xs - (strip.left + strip.right) / 2) - ys) / strip.rise
    within = (xs > strip.left - 0.25 * strip.rise) & (xs < strip.right + TRAILING * strip.rise)
    sizeable = (specks[:, AREA] == 0) | (specks[:, AREA] >= max((0.055 * strip.rise) ** 2, cut.dirt))
    near = specks[within & sizeable & (height > -0.32) & (height < 1.36)]
    row = int(np.clip(strip.baseline - 0.4 * strip.rise, 0, len(cut.ink) - 1))
    least = DIRT_LEVEL * cut.ink[row, strip.left : strip.right].max(initial=0)
    dark = [
        cut.ink[y : y + down, x : x + across].max() >= least for x, y, across, down in near[:, :4].tolist()
    ]
    return cast(Marks, near[np.array(dark, bool)])


def marks_of(cut: Cut, strip: Strip) -> Marks:
    return np.concatenate([strip.marks, specks_of(cut, strip)])


def crop_of(cut: Cut, strip: Strip) -> Crop:
    rise, tilt = strip.rise, abs(strip.slope) * (strip.right - strip.left) / 2
    marks = marks_of(cut, strip)
    start, end = (
        marks[:, LEFT].min() - BESIDE * rise,
        (marks[:, LEFT] + marks[:, WIDTH]).max() + BESIDE * rise,
    )
    left, top = max(0, int(start)), max(0, int(strip.baseline - ABOVE * rise - tilt))
    window = np.s_[top : int(strip.baseline + BELOW * rise + tilt) + 1, left : int(end) + 1]
    labels = cut.labels[window]
    wanted = np.zeros(int(labels.max(initial=0)) + 1, np.uint8)
    own_labels = marks[:, LABEL]
    wanted[own_labels[own_labels < len(wanted)]] = 1
    wanted[0] = 0
    own = wanted[labels]
    halo = 2 * max(1, int(rise / 9)) + 1
    # On a clean page, the ink between the letters is kept too: a faint stop may be all that is there.
    across_halo = halo if cut.dirt else int(rise) | 1
    ink = cut.ink[window] * cv2.dilate(own, np.ones((halo, across_halo), np.uint8))
    ink[(labels > 0) & (own == 0)] = 0
    levels = _stretched(cast(Pixels, ink), own, rise)
    scale = RISE_PIXELS / rise
    if scale < 0.75:
        levels = cast(Pixels, cv2.GaussianBlur(levels, (0, 0), 0.4 / scale))
    width = end - start
    across = min(scale * STRETCH, WIDEST_PIXELS / width)
    first_row = strip.baseline_at(start) - ABOVE * rise
    matrix = np.array([(1 / across, 0, start - left), (strip.slope / across, 1 / scale, first_row - top)])
    size = max(4, round(width * across)), round((ABOVE + BELOW) * RISE_PIXELS)
    level = cv2.warpAffine(levels, matrix, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)
    return Crop(cast(Pixels, 255 - level), start, across)


def plain_crop_of(cut: Cut, strip: Strip) -> Crop:
    """With nothing cleaned away, so that a second engine does not share our mistakes about the ink."""
    rise = strip.rise
    start = strip.left - PLAIN_BESIDE * rise
    end = (marks_of(cut, strip)[:, [LEFT, WIDTH]].sum(axis=1)).max() + PLAIN_BESIDE * rise
    matrix = np.array([(1, 0, start), (strip.slope, 1, strip.baseline_at(start) - ABOVE * rise)])
    size = max(4, round(end - start)), max(4, round((ABOVE + BELOW) * rise))
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    levels = cv2.warpAffine(cut.grey, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    dark, ground, light = np.percentile(levels, (1, 50, 99))
    if light - ground > ground - dark:
        levels, dark, light = 255 - levels, 255 - light, 255 - dark
    return Crop(np.clip((levels - dark) * 255 / max(light - dark, 30), 0, 255).astype(np.uint8), start, 1)


def _stretched(ink: Pixels, own: Pixels, rise: float) -> Pixels:
    """Full contrast all along the line, so that a pale date after a black title is as dark."""
    darkest = (ink * own).max(axis=0, keepdims=True)
    reach = int(2 * rise) | 1
    nearby = cv2.blur(cv2.dilate(darkest, np.ones((1, reach), np.uint8)), (reach // 2 | 1, 1))
    full = np.maximum(nearby.astype(np.float32) * 0.88, 30)
    return cast(
        Pixels, np.clip((ink / full - PAPER_LEVEL) * (255 / (1 - PAPER_LEVEL)), 0, 255).astype(np.uint8)
    )
