"""The parts of a Word file around its text: embedded fonts, settings, and a zip that never varies."""

import hashlib
from io import BytesIO
from uuid import UUID
from zipfile import ZipFile

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE as RELATION
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls

from apps.exports.engine import fonts
from apps.exports.engine.archive import steady_zip
from apps.exports.engine.word.styles import element

OBFUSCATED_FONT = "application/vnd.openxmlformats-officedocument.obfuscatedFont"
FONT_TABLE = "application/vnd.openxmlformats-officedocument.wordprocessingml.fontTable+xml"
OBFUSCATED_BYTES = 32
WORD_2013 = 15  # anything older opens in "Compatibility Mode"
KEPT_PARTS = (RELATION.STYLES, RELATION.SETTINGS, RELATION.NUMBERING, RELATION.THEME)


def strip_blank(document: Document) -> None:
    """Drop what the blank document says about itself: its thumbnail, author, dates and statistics."""
    for key, relation in list(document.part.rels.items()):
        if relation.reltype not in KEPT_PARTS:
            del document.part.rels[key]
    package = document.part.package
    for key, relation in list(package.rels.items()):
        if relation.reltype in (RELATION.THUMBNAIL, RELATION.EXTENDED_PROPERTIES):
            del package.rels[key]
    document.core_properties._element[:] = []
    compatibility = element("w:compat")
    uri = "http://schemas.microsoft.com/office/word"
    compatibility.append(element("w:compatSetting", name="compatibilityMode", uri=uri, val=WORD_2013))
    document.settings.element[:] = [element("w:embedTrueTypeFonts"), compatibility]


def embed_fonts(document: Document, family: fonts.Family) -> dict[str, bytes]:
    """Whole fonts, so that whatever the candidate types later looks the same.

    Their parts stay empty and their files are returned, or `to_bytes` would compress them twice.
    """
    package = document.part.package
    table = Part(PackURI("/word/fontTable.xml"), FONT_TABLE, package=package)
    embedded, files = "", {}
    for number, cut in enumerate(fonts.CUTS, 1):
        key, data = _obfuscated(fonts.path_of(family.face(cut)).read_bytes())
        part = Part(PackURI(f"/word/fonts/font{number}.odttf"), OBFUSCATED_FONT, b"", package)
        files[part.partname.membername] = data
        embedded += f'<w:embed{cut} r:id="{table.relate_to(part, RELATION.FONT)}" w:fontKey="{{{key}}}"/>'
    shape = "roman" if family.has_serifs else "swiss"
    table._blob = (
        f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?><w:fonts {nsdecls("w", "r")}>'
        f'<w:font w:name="{family.name}"><w:altName w:val="{family.substitute}"/><w:charset w:val="00"/>'
        f'<w:family w:val="{shape}"/><w:pitch w:val="variable"/>{embedded}</w:font></w:fonts>'
    ).encode()
    document.part.relate_to(table, RELATION.FONT_TABLE)
    return files


def _obfuscated(font: bytes) -> tuple[str, bytes]:
    """The format asks that a font's first bytes be XORed with its key, read backwards."""
    key = UUID(bytes=hashlib.sha256(font).digest()[:16], version=4)
    mask = key.bytes[::-1] * 2
    head = bytes(a ^ b for a, b in zip(font[:OBFUSCATED_BYTES], mask, strict=True))
    return str(key).upper(), head + font[OBFUSCATED_BYTES:]


def to_bytes(document: Document, font_files: dict[str, bytes]) -> bytes:
    saved = BytesIO()
    document.save(saved)
    with ZipFile(saved) as package:
        return steady_zip({name: package.read(name) for name in package.namelist()} | font_files)
