"""Makes the tables of widths, and the faces that LaTeX uses: python -m apps.exports.engine.typefaces.build

The Source fonts draw several characters with one glyph, such as the hyphen and the non-breaking hyphen. XeTeX
records only the glyph, so "e-mail" would be read back with the wrong character. Here each gets its own.
The licence reserves the name "Source" for unchanged fonts, hence the new one.
"""

import json
from collections import defaultdict
from copy import deepcopy

from fontTools import subset
from fontTools.ttLib import TTFont

from apps.exports.engine import fonts

NAME_IDS = (1, 3, 4, 6, 16)


def build(family: fonts.Family, cut: fonts.Cut) -> None:
    font = TTFont(fonts.path_of(family.face(cut)), recalcTimestamp=False)
    subsetter = subset.Subsetter(
        subset.Options(
            layout_features=["kern", "mark", "mkmk"], hinting=False, name_IDs=["*"], notdef_outline=True
        )
    )
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    seen = set()
    for code, glyph in sorted(font.getBestCmap().items()):
        if glyph in seen:
            own = f"own{code:04X}"
            font["glyf"][own], font["hmtx"][own] = deepcopy(font["glyf"][glyph]), font["hmtx"][glyph]
            for table in font["cmap"].tables:
                if code in table.cmap:
                    table.cmap[code] = own
        seen.add(glyph)
    font.setGlyphOrder(font["glyf"].glyphOrder)
    for record in font["name"].names:
        if record.nameID in NAME_IDS:
            record.string = (
                str(record).replace(family.stem, family.tex_stem).replace(family.name, family.tex_stem)
            )
    font.save(fonts.path_of(family.tex_face(cut)))


def widths_table(face: str) -> str:
    """Each width with the characters that have it, as the PDF writer measures them."""
    measured = fonts.font(face).face
    by_width: dict[float, str] = defaultdict(str)
    for code in sorted(measured.charToGlyph):
        if code < fonts.LAST_MAPPED_CODE:
            by_width[measured.getCharWidth(code)] += chr(code)  # type: ignore[no-untyped-call]
    by_width[measured.defaultWidth] += fonts.MISSING_GLYPH
    return json.dumps(by_width, indent=0, sort_keys=True) + "\n"


if __name__ == "__main__":
    for face in fonts.FACES:
        fonts.widths_path(face).write_text(widths_table(face))
    for family in fonts.FAMILIES.values():
        for cut in fonts.CUTS if family.tex_stem != family.stem else ():
            build(family, cut)
