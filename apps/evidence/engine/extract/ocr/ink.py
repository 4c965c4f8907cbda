"""Separates ink from paper, whatever the lighting, and whether text is dark on light or light on dark."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from apps.evidence.engine.extract.ocr.provider import Pixels

GROUND_SHRINK = 8
GROUND_WINDOW_SHARE = 0.065  # of a page's width: wider than a letter, narrower than a shadow
GROUND_PATCH_SHARE = 0.075
DARK_GROUND = 190  # paper lighter than this cannot carry lighter text
LEAST_RANGE = 70  # keeps the noise of a deep shadow from counting as ink
FAINTEST_INK = 26  # of 255
NOISE_MULTIPLE = 6
EDGE_SHARE = 0.45  # of the darkest ink nearby


def grey_of(picture: Image.Image) -> Pixels:
    """Pale blue or yellow text comes out darker than by brightness alone."""
    if picture.mode == "L":
        return np.asarray(picture)
    colours = np.asarray(picture)
    red, green, blue = cv2.split(colours)
    darkest = cv2.min(cv2.min(red, green), blue)
    return cast(Pixels, cv2.addWeighted(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), 0.6, darkest, 0.4, 0))


def ink_of(grey: Pixels, page_pixels: float) -> Pixels:
    """0 for paper, up to 255 for ink. `page_pixels` is the width that a whole page has at this scale."""
    height, width = grey.shape
    shrink = max(1, round(GROUND_SHRINK * page_pixels / 2400))
    small = (
        np.ascontiguousarray(grey[shrink // 2 :: shrink, shrink // 2 :: shrink])
        if min(height, width) > shrink
        else grey
    )
    window = min(int(GROUND_WINDOW_SHARE * page_pixels / shrink) | 1, 99)
    small_ground = cv2.medianBlur(small, max(window, 3))
    # A heavy name or a narrow band tips the median, but is too small to be a ground.
    patch = np.ones((int(GROUND_PATCH_SHARE * page_pixels / shrink) | 1,) * 2, np.uint8)
    for operation in (cv2.MORPH_OPEN, cv2.MORPH_CLOSE):
        small_ground = cv2.morphologyEx(small_ground, operation, patch)
    ground = cv2.resize(small_ground, (width, height), interpolation=cv2.INTER_LINEAR)
    darker = cv2.divide(cv2.subtract(ground, grey), np.maximum(ground, LEAST_RANGE), scale=255)
    if small_ground.min() >= DARK_GROUND:
        return cast(Pixels, darker)
    lighter = cv2.divide(cv2.subtract(grey, ground), np.maximum(255 - ground, LEAST_RANGE), scale=255)
    lighter[ground >= DARK_GROUND] = 0
    # Where the ground changes, the estimate lags and leaves a fringe that is no ink.
    step = cv2.morphologyEx(small_ground, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    fringe = cv2.resize(
        cv2.compare(step, np.array(60.0), cv2.CMP_GT), (width, height), interpolation=cv2.INTER_NEAREST
    )
    return cast(Pixels, cv2.subtract(cv2.max(darker, lighter), fringe))


def mask_of(ink: Pixels, page_pixels: float) -> Pixels:
    """255 where there is ink. Pale text is measured against itself, not against black text elsewhere."""
    smooth = cv2.GaussianBlur(ink, (3, 3), 0)
    noise = float(np.percentile(smooth[::7, ::7], 70))
    reach = int(page_pixels / 200) | 1
    darkest = cv2.dilate(smooth, np.ones((reach, reach), np.uint8))
    least = min(max(FAINTEST_INK, NOISE_MULTIPLE * noise), 90)
    edge = np.maximum(cv2.convertScaleAbs(darkest, alpha=EDGE_SHARE), np.uint8(least))
    return cast(Pixels, cv2.compare(smooth, edge, cv2.CMP_GT))


def components(mask: Pixels) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each pixel's label, and for each label its left, top, width, height and area. Label 0 is paper."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    return cast(NDArray[np.int32], labels), cast(NDArray[np.int32], stats)
