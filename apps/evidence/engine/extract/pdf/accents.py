"""TeX draws an accent as a glyph of its own, over its letter."""

import re
import unicodedata

from apps.evidence.engine.extract.pdf.glyphs import Glyphs

_COMBINING = dict(
    zip(
        "´`¨ˆ˜¸ˇ˘˚˙¯˝˛",
        "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u0306\u030a\u0307\u0304\u030b\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")


def with_accents_composed(glyphs: Glyphs) -> Glyphs:
    letters = list(glyphs.text)
    gone: set[int] = set()
    for found in _ACCENT.finditer(glyphs.text):
        place = found.start()
        middle = (glyphs.lefts[place] + glyphs.rights[place]) / 2
        for near in (place + 1, place - 1, place + 2, place - 2):
            if (
                0 <= near < len(letters)
                and letters[near].isalpha()
                and glyphs.lefts[near] < middle < glyphs.rights[near]
            ):
                letters[near] = unicodedata.normalize(
                    "NFC", letters[near].replace("ı", "i") + _COMBINING[found[0]]
                )[0]
                # pdfium takes the step to and from the accent for spaces.
                gone.update(one for one in (place - 1, place + 1) if glyphs.pens[one : one + 1] == [None])
                gone.add(place)
                break
    if not gone:
        return glyphs
    kept = [index for index in range(len(letters)) if index not in gone]
    edges = (
        [side[index] for index in kept] for side in (glyphs.lefts, glyphs.rights, glyphs.tops, glyphs.bottoms)
    )
    return Glyphs(
        glyphs.frame,
        "".join(letters[index] for index in kept),
        [glyphs.pens[index] for index in kept],
        *edges,
    )
