"""One picture, of a page or a part of one, to words."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

import cv2
import numpy as np

from apps.core.engine import limits
from apps.evidence.engine.document import ACCENTS_COUNTED_FROM, AGREED, Box, Word
from apps.evidence.engine.extract.clean import clean
from apps.evidence.engine.extract.ocr.accents import shows_its_accents
from apps.evidence.engine.extract.ocr.agreement import DISPUTED
from apps.evidence.engine.extract.ocr.crops import specks_of
from apps.evidence.engine.extract.ocr.ground import parted
from apps.evidence.engine.extract.ocr.ink import ink_of
from apps.evidence.engine.extract.ocr.mending import mended
from apps.evidence.engine.extract.ocr.provider import OcrFailure, OcrTimeout, Pixels, Provider
from apps.evidence.engine.extract.ocr.read_strips import (
    LEGIBLE,
    SURE,
    Lines,
    Speller,
    legibility,
    model_language,
)
from apps.evidence.engine.extract.ocr.repairs import is_countable, repaired
from apps.evidence.engine.extract.ocr.shapes import is_plainly_english, is_plainly_upright
from apps.evidence.engine.extract.ocr.spacing import Spelt
from apps.evidence.engine.extract.ocr.straighten import Corners, find_corners, flatten, rectangle, sides
from apps.evidence.engine.extract.ocr.strips import Cut, Strip, cut_up
from apps.evidence.engine.extract.ocr.type_styles import measure
from apps.evidence.engine.extract.raw_page import ICON, UNNUMBERED, word_box

PAGE_PIXELS = (1900, 2150)  # the width at which a page is read: enlarged to the first, reduced to the second
MOST_PIXELS = 14_000_000
PAGE_POINTS = 595  # the width given to a page whose own size means nothing
TEXT_MARKS = 6  # a strip with fewer may be part of a picture
PATTERN_SLACK = 0.2  # of their size, by which the marks of a pattern differ
STROKE_LEVELS = 16  # of 255, across two pixels
NOISE = 0.45  # a page read with less confidence is not worth a second look
SPARE_SECONDS = 2 * limits.OCR_PAGE_SECONDS  # the file's last are kept for a first look at its other pages


@dataclass(frozen=True, slots=True)
class Picture:
    grey: Pixels
    page: int
    scale: float | None  # pixels to the point; None for a photo
    region: Box | None = None  # None for a whole page, which may need straightening
    page_width: float = PAGE_POINTS
    language: str | None = None
    known: tuple[Box, ...] = ()  # where the file's own text stands in a region, in points of the page


@dataclass(slots=True)
class Recognised:
    """Lengths are points of the straightened page."""

    size: tuple[float, float] = (0, 0)
    corners: tuple[float, ...] = ()
    words: list[Word] = field(default_factory=list)
    rivals: list[tuple[Word, str]] = field(default_factory=list)
    dots: list[Box] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    strips: list[Box] = field(default_factory=list)  # all that looks like text, read or not
    quality: float = 1.0
    blank: bool = False
    failure: str = ""  # a notice's code
    language: str = ""  # empty if it was read as English though it shows accents


def holds_text(picture: Picture) -> bool:
    """Whether a region shows text besides that which is known. Needs no engine."""
    return _has_strokes(picture) and any(
        len(strip.marks) >= TEXT_MARKS and strip.is_regular() and not _is_pattern(strip)
        for strip in _survey(picture).strips
    )


def is_blank(picture: Picture) -> bool:
    """Whether it shows nothing but the known text, not even something too blurred to be read."""
    return _is_blank(_survey(picture))


def _has_strokes(picture: Picture) -> bool:
    """Some row of pixels crosses as many sharp edges as a word has. Bands, washes and shadows have none."""
    if picture.grey.shape[1] < 4 * TEXT_MARKS:
        return False
    steps = cv2.absdiff(picture.grey[:, 2:], picture.grey[:, :-2])
    sharp = _without_known(picture, cast(Pixels, steps), picture.scale or 1) > STROKE_LEVELS
    return bool(np.count_nonzero(sharp[:, 1:] > sharp[:, :-1], axis=1).max() >= TEXT_MARKS)


def _survey(picture: Picture) -> Cut:
    zoom = picture.scale or 1
    page_pixels = picture.page_width * zoom
    return cut_up(picture.grey, _without_known(picture, ink_of(picture.grey, page_pixels), zoom), page_pixels)


def _without_known(picture: Picture, ink: Pixels, zoom: float) -> Pixels:
    x, y = picture.region[:2] if picture.region else (0, 0)
    boxes = (np.reshape(picture.known, (-1, 4)) - (x, y, x, y)) * zoom
    for left, top, right, bottom in np.maximum(boxes.round(), 0).astype(int).tolist():
        ink[top:bottom, left:right] = 0
    return ink


def _is_blank(cut: Cut) -> bool:
    textual = any(len(strip.marks) >= TEXT_MARKS for strip in cut.strips)
    return not textual and float(np.mean(cut.ink[::8, ::8] > 40)) < 0.01


def _is_pattern(strip: Strip) -> bool:
    """A row of dots, stars or squares, as in a rating. Letters differ in size, and figures are narrow."""
    sides = strip.marks[:, 2:4]
    return bool(np.ptp(sides) <= max(1, PATTERN_SLACK * np.median(sides)))


def recognise(picture: Picture, provider: Provider, deadline: float) -> Recognised:
    """`deadline` is the whole file's, on the monotonic clock."""
    height, width = picture.grey.shape
    whole = picture.region is None
    corners = find_corners(picture.grey) if whole else rectangle(width, height)
    speller = Speller(provider, min(deadline, time.monotonic() + limits.OCR_PAGE_SECONDS))
    cut, zoom = _cut(picture, corners)
    lines: Lines = {}
    failure = ""
    language = picture.language or "en"
    unsure_of_language = picture.language is None and not is_plainly_english(cut)
    try:
        if whole and (unsure_of_language or not is_plainly_upright(cut)):
            lines = speller.probe(cut, language)
            if cut.strips and legibility(list(lines.values())) < LEGIBLE:
                corners, cut, lines = _other_way_up(picture, corners, cut, lines, speller)
            if picture.language is None and (language := _language(lines)) != "en":
                lines = {}
        lines |= speller.spell(cut, [strip for strip in cut.strips if strip not in lines], language)
        if picture.language is None and (found := _language(lines)) != language:
            language, lines = found, speller.spell(cut, cut.strips, found)
        if legibility(list(lines.values())) > NOISE and deadline - time.monotonic() > SPARE_SECONDS:
            # If this fails, the first reading is complete, and carries its own doubts.
            with suppress(OcrTimeout, OcrFailure):
                page_pixels = zoom * (picture.page_width if picture.region else PAGE_POINTS)
                if picture.known:  # the file's own words would be seen as lost
                    lines = speller.look_again(cut, lines)
                else:
                    lines = mended(cut, lines, speller, language, page_pixels)
    except OcrTimeout:
        failure = "ocr_timed_out"
    except OcrFailure:
        failure = "ocr_failed"
    result = _result(picture, cut, lines, zoom)
    result.failure = failure
    result.language = "" if unsure_of_language and language == "en" else language
    if whole:
        result.corners = tuple(round(share, 5) for share in (corners / (width, height)).ravel().tolist())
    return result


def _language(lines: Lines) -> str:
    return model_language(" ".join(word.text for line in lines.values() for word in line))


def _cut(picture: Picture, corners: Corners) -> tuple[Cut, float]:
    """The strips, and their pixels to the point."""
    across, down = sides(corners)
    grey = picture.grey
    page = (
        picture.page_width * picture.scale if picture.region and picture.scale else _page_pixels(across, down)
    )
    factor = min(
        min(max(page, PAGE_PIXELS[0]), PAGE_PIXELS[1]) / page, (MOST_PIXELS / (across * down)) ** 0.5
    )
    if factor < 0.7:
        grey = cast(Pixels, cv2.resize(grey, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA))
        corners = corners * np.float32(factor)
    flat = flatten(grey, corners, (max(8, round(across * factor)), max(8, round(down * factor))))
    zoom = picture.scale * factor if picture.region and picture.scale else page * factor / PAGE_POINTS
    ink, bands = parted(flat, page * factor)
    cut = cut_up(flat, _without_known(picture, ink, zoom), page * factor, fine=True)
    cut.rules += bands
    if _is_blank(cut):  # or so blurred that its text passed for ground
        cut = cut_up(flat, _without_known(picture, ink_of(flat, page * factor), zoom), page * factor)
    return cut, zoom


def _page_pixels(across: float, down: float) -> float:
    """How wide an upright page would be in this picture."""
    if 1.2 * down < across < 1.5 * down:  # a landscape sheet
        return down
    return across if across >= 2 * down else min(across, 1.3 * down)  # a strip cut from a page, or a page


def _other_way_up(
    picture: Picture, corners: Corners, cut: Cut, lines: Lines, speller: Speller
) -> tuple[Corners, Cut, Lines]:
    turned = np.roll(corners, 2, axis=0)
    other, _ = _cut(picture, turned)
    probe = speller.probe(other, picture.language or "en")
    if legibility(list(probe.values())) > legibility(list(lines.values())) + 0.1:
        return turned, other, probe
    return corners, cut, lines


def _result(picture: Picture, cut: Cut, lines: Lines, zoom: float) -> Recognised:
    x, y = picture.region[:2] if picture.region else (0, 0)

    def placed(box: Box) -> Box:
        return Box(x + box.left / zoom, y + box.top / zoom, x + box.right / zoom, y + box.bottom / zoom)

    textual = [strip for strip in cut.strips if len(strip.marks) >= TEXT_MARKS]
    weights = [len(strip.marks) for strip in textual]
    result = Recognised(
        (cut.ink.shape[1] / zoom, cut.ink.shape[0] / zoom),
        dots=[placed(dot) for dot in cut.dots],
        rules=[placed(rule) for rule in cut.rules],
        strips=[
            placed(Box(one.left, one.baseline - one.rise, one.right, one.baseline)) for one in cut.strips
        ],
        quality=float(np.average([legibility([lines.get(one, [])]) for one in textual], weights=weights))
        if textual
        else 0,
        blank=_is_blank(cut),
    )
    countable = is_countable(lines.values())
    kept = {
        strip: repaired(words, strip, specks_of(cut, strip), countable=countable)
        for strip, words in lines.items()
        if _is_text(strip, words, cut.strips)
    }
    strip_of = {word: strip for strip, words in kept.items() for word in words}
    for one in measure(cut, kept):
        size = round(one.size / zoom, 1) or 0.1
        box = word_box(x + one.left / zoom, x + one.right / zoom, y + one.baseline / zoom, size)
        confidence = round(one.spelt.confidence, 2)
        broken = confidence >= AGREED and one.spelt.blots > len(one.spelt.text)  # pieces pass for accents
        if (
            size >= ACCENTS_COUNTED_FROM
            and not broken
            and not shows_its_accents(cut, strip_of[one.spelt], one.spelt)
        ):
            confidence = min(confidence, DISPUTED)
        word = Word(UNNUMBERED, clean(one.spelt.text), picture.page, box, size, ocr=True)
        word = word._replace(bold=one.bold, italic=one.italic, confidence=confidence)
        result.words.append(word)
        if one.spelt.rival:
            result.rivals.append((word, one.spelt.rival))
    for icon in map(placed, cut.icons):
        result.words.append(Word(UNNUMBERED, ICON, picture.page, icon, icon.bottom - icon.top, ocr=True))
    return result


def _is_text(strip: Strip, words: list[Spelt], strips: list[Strip]) -> bool:
    """Bits of photos, logos and dirt come back as short words of low confidence."""
    letters = sum(letter.isalnum() for word in words for letter in word.text)
    sureness = legibility([words])
    if letters == 0:
        return any(word.text in ("-", "–", "—", "&", "/") and word.confidence > LEGIBLE for word in words)
    if letters == 1:  # more often a lone icon than a letter
        text = words[0].text
        return sureness > 0.8 and (text in ("C", "R") or text.isdigit() or _ends_line_above(strip, strips))
    if letters == 2:
        capitals = words[0].text.isupper() and sureness > SURE and strip.right - strip.left > 1.4 * strip.rise
        return capitals or (sureness > 0.7 and len(strip.marks) >= letters)
    if letters < TEXT_MARKS:
        has_number = any(len(word.text) > 1 and word.text.isdigit() for word in words)
        name = letters > 3 and words[0].text.istitle() and words[0].blots == letters
        return sureness > SURE or (strip.is_regular() and (sureness > LEGIBLE or has_number or name))
    figures = sum(letter.isdigit() for word in words for letter in word.text)  # old-style ones keep no line
    return sureness > LEGIBLE or strip.is_regular() or (figures > TEXT_MARKS and len(set(words[-1].text)) > 3)


def _ends_line_above(strip: Strip, strips: list[Strip]) -> bool:
    """The last letter of an address that was wrapped."""
    return any(
        abs(one.left - strip.left) < one.rise / 2
        and 0 < strip.baseline - one.baseline < 2.4 * one.rise
        and strip.rise < 1.05 * one.rise
        for one in strips
        if len(one.marks) > 2 * TEXT_MARKS
    )
