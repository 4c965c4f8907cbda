"""Splitting documents so that no person, template or near-duplicate is on two sides."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from apps.evidence.engine.reading import Reading

DEVELOPMENT, CALIBRATION, TEST = PARTITIONS = ("development", "calibration", "test")
EXCLUDED = "excluded"  # it resembles documents in two partitions
WHEEL = (DEVELOPMENT,) * 4 + (CALIBRATION,) * 3 + (TEST,) * 3
SHINGLE_WORDS = 3
BANDS, BAND_ROWS = 32, 4  # MinHash: texts that share 70% of their shingles almost always share a band
POOR_PAGE_QUALITY = 0.8


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def likeness_keys(reading: Reading) -> list[str]:
    """Documents that share any key stay together."""
    values = {field.pointer: str(field.value).casefold() for field in reading.fields}
    identities = (
        (values.get("/basics/email"),),
        (values.get("/basics/phone"),),
        (values.get("/basics/fname"), values.get("/basics/lname")),
    )
    words = reading.document.words
    styles = sorted({(word.font.rpartition("+")[2], round(word.size)) for word in words if word.font})
    return [
        *(digest("person", *identity) for identity in identities if all(identity)),
        *([digest("template", styles, _columns(reading))] if styles else []),
        *text_keys([word.text.casefold() for word in words]),
    ]


def text_keys(words: list[str]) -> list[str]:
    import numpy as np

    shingles = {" ".join(words[at : at + SHINGLE_WORDS]) for at in range(len(words) - SHINGLE_WORDS + 1)}
    if not shingles:
        return []
    hashes = b"".join(hashlib.shake_128(each.encode()).digest(4 * BANDS * BAND_ROWS) for each in shingles)
    bands = np.frombuffer(hashes, "<u4").reshape(-1, BANDS, BAND_ROWS).min(axis=0)
    return [digest("text", number, band.tolist()) for number, band in enumerate(bands)]


def segments_of(reading: Reading) -> tuple[str, ...]:
    pages = reading.document.pages
    pictured = [bool(page.ocr_regions) for page in pages]
    typed = any(word.font for word in reading.document.words)
    if any(pictured):
        kinds = ["mixed" if typed else "scanned"]
        kinds += ["adverse"] * any(page.quality < POOR_PAGE_QUALITY or page.corners for page in pages)
    else:
        kinds = ["docx" if reading.document.kind == "docx" else "native"]
    layout = "two-column" if _columns(reading) > 1 else "one-column"
    return (*kinds, f"layout:{layout}", f"language:{reading.language}")


def assign(keys: Mapping[str, Collection[str]], frozen: Mapping[str, str]) -> dict[str, str]:
    """A partition for each document that has none. One that is frozen never moves."""
    assigned: dict[str, str] = {}
    for group in _groups({name: own for name, own in keys.items() if frozen.get(name) != EXCLUDED}):
        sides = {frozen[name] for name in group if name in frozen}
        if not sides:
            sides = {WHEEL[int(digest(min(group)), 16) % len(WHEEL)]}
        side = sides.pop() if len(sides) == 1 else EXCLUDED
        assigned |= {name: side for name in group if name not in frozen}
    return assigned


def partition_hash(file_hashes: Iterable[str]) -> str:
    return digest(*sorted(file_hashes))


def _columns(reading: Reading) -> int:
    return max(map(len, reading.layout), default=1)


def _groups(keys: Mapping[str, Collection[str]]) -> Iterator[list[str]]:
    holders: dict[str, list[str]] = defaultdict(list)
    for name, own in keys.items():
        for key in own:
            holders[key].append(name)
    waiting = set(keys)
    while waiting:
        group = [waiting.pop()]
        for name in group:  # it grows as we go
            linked = {other for key in keys[name] for other in holders.pop(key, ())} & waiting
            waiting -= linked
            group += linked
        yield group
