"""PaddleOCR's two networks: one shows where text is, and one spells a line.

The package rapidocr only brings their files. OpenCV runs them, as ONNX Runtime has telemetry built in.
"""

import math
import re
import threading
import time
from functools import cache
from importlib.metadata import distribution
from itertools import groupby
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from apps.evidence.engine.extract.ocr.provider import OcrFailure, OcrTimeout, Pixels, RecognisedWord

FINDER = "PP-OCRv6_det_small.onnx"
SPELLER = "PP-OCRv6_rec_small.onnx"
LINE_PIXELS = 48  # the height of a line for the speller
STEP_PIXELS = 8  # along the line, for each letter that it may give
STRETCH = 0.9
WIDEST_LETTER = 1.25  # of a line's height
WIDEST_PIXELS = 1600  # a longer line is squeezed, which bounds the memory
BLOCK_PIXELS = 32  # the finder takes whole blocks
SLICE_PIXELS = 240_000  # of a page at a time
OVERLAP_PIXELS = 32
ALIKE = str.maketrans("–—·•‘’", "----''")

_LATIN = re.compile(r"[ -~¡-ɏḀ-ỿ‐-‧€™■-◿]")
_running = threading.Lock()  # a network holds the state of one picture


def text_chances(grey: Pixels, deadline: float) -> NDArray[np.float32]:
    """For each pixel, the chance that it lies along the middle of a line of text."""
    height, width = grey.shape
    padded = np.pad(grey, ((0, -height % BLOCK_PIXELS), (0, -width % BLOCK_PIXELS)), mode="edge")
    rows = max(4, SLICE_PIXELS // padded.shape[1] // BLOCK_PIXELS) * BLOCK_PIXELS
    chances = np.zeros(padded.shape, np.float32)
    for top in range(0, max(1, len(padded) - 2 * OVERLAP_PIXELS), rows - 2 * OVERLAP_PIXELS):
        skipped = OVERLAP_PIXELS if top else 0
        chances[top + skipped : top + rows] = _run(FINDER, padded[top : top + rows], deadline)[0, skipped:]
    return chances[:height, :width]


def read_line(line: Pixels, deadline: float) -> list[RecognisedWord]:
    height, width = line.shape
    across = min(
        WIDEST_PIXELS, STEP_PIXELS * max(2, math.ceil(STRETCH * width * LINE_PIXELS / height / STEP_PIXELS))
    )
    columns, signs, alike = _alphabet()
    scaled = cast(Pixels, cv2.resize(line, (across, LINE_PIXELS), interpolation=cv2.INTER_AREA))
    chances = _run(SPELLER, scaled, deadline)[:, columns]
    step = width / len(chances)
    letters: list[tuple[str, float, float]] = []
    for best, run in groupby(range(len(chances)), chances.argmax(axis=1).__getitem__):
        steps = list(run)
        if signs[best]:
            if letters and steps[0] * step - letters[-1][1] > WIDEST_LETTER * height:  # it skipped an icon
                letters.append((" ", 0, 1))
            letters.append((signs[best], steps[0] * step, float((chances[steps] @ alike[best]).max())))
    words = []
    for space, word in groupby(letters, lambda letter: letter[0] == " "):
        if not space:
            texts, places, sureness = zip(*word, strict=True)
            least = min(
                [one for text, one in zip(texts, sureness, strict=True) if text.isalnum()] or sureness
            )
            words.append(RecognisedWord("".join(texts), places[0] - step / 2, places[-1] + step, least))
    return words


def _run(name: str, grey: Pixels, deadline: float) -> NDArray[np.float32]:
    levels = grey.astype(np.float32) / 127.5 - 1
    with _running:
        if time.monotonic() > deadline:
            raise OcrTimeout
        try:
            network = _network(name)
            network.setInput(np.repeat(levels[None, None], 3, axis=1))
            return cast(NDArray[np.float32], network.forward()[0])
        except (cv2.error, MemoryError) as error:
            raise OcrFailure from error


def _file(name: str) -> Path:
    return Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}")))


@cache
def _network(name: str) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(_file(name)))


@cache
def _alphabet() -> tuple[list[int], list[str], NDArray[np.bool]]:
    """The speller's outputs that stand for nothing, for a Latin sign or for a space, and those signs.

    Also which are alike: a doubt between small and large, or between two dashes, is none about the word.
    """
    # The file ends with a note that lists them one to a line, after its name and three bytes of length.
    listed = _file(SPELLER).read_bytes().rpartition(b"character\x12")[2][3:].decode().splitlines()
    signs = ["", *listed, " "]
    columns = [column for column, sign in enumerate(signs) if not sign or _LATIN.fullmatch(sign)]
    signs = [signs[column] for column in columns]
    forms = np.array([sign.lower().translate(ALIKE) for sign in signs])
    return columns, signs, forms[:, None] == forms
