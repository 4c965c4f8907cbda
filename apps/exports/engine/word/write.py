"""The outline as a Word file: real styles, lists, tab stops and links, in the body alone."""

from collections.abc import Sequence

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_UNDERLINE
from docx.opc.constants import RELATIONSHIP_TYPE as RELATION
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from docx.text.paragraph import Paragraph

from apps.exports.engine.options import Design
from apps.exports.engine.outline import Outline, PrintedText, Statement
from apps.exports.engine.pdf.layout import fits_margin, header_clearance
from apps.exports.engine.word import package
from apps.exports.engine.word.drawings import add_drawings
from apps.exports.engine.word.scripts import mark_scripts
from apps.exports.engine.word.styles import (
    CHARACTER_STYLES,
    PARAGRAPH_STYLES,
    define_styles,
    element,
    has_bar,
)
from apps.exports.engine.wording import wording_for

PROPERTY_CHARACTERS = 255


def render_docx(outline: Outline, design: Design) -> bytes:
    document = docx.Document()
    locale = wording_for(outline.language).locale
    package.strip_blank(document)
    document.core_properties.title = outline.title[:PROPERTY_CHARACTERS]
    document.core_properties.language = locale
    define_styles(document, outline, design, locale)
    _set_page(document, design)
    # python-docx searches every style for each name that it is given; ids need no search.
    ids = {key: document.styles[name].style_id for key, name in (PARAGRAPH_STYLES | CHARACTER_STYLES).items()}
    after_header = next((n for n, s in enumerate(outline.statements) if not s.in_header), None)
    end = document.add_paragraph()
    for index, statement in enumerate(outline.statements):
        paragraph = end.insert_paragraph_before()
        paragraph._p.style = ids[statement.role]
        if statement.role != "heading" and outline.keeps_with_next(index):
            paragraph.paragraph_format.keep_with_next = True
        if index and outline.statements[index - 1].role in ("heading", "subheading"):
            paragraph.paragraph_format.space_before = Pt(design.after_heading)
        if index and statement.is_first_position(outline.statements[index - 1]):
            paragraph.paragraph_format.space_before = Pt(0)
        if index == after_header and (clearance := header_clearance(outline, design)):
            paragraph.paragraph_format.space_before = Pt(
                design.settings[statement.role].space_before + clearance
            )
        if statement.role == "heading" and has_bar(outline, design):
            _add_bar(paragraph, design)
        _add_words(paragraph, statement, design, ids)
    document.element.body.remove(end._p)
    mark_scripts(document, outline, design)
    add_drawings(document.paragraphs[0], outline, design)
    return package.to_bytes(document, package.embed_fonts(document, design.family))


def _add_words(paragraph: Paragraph, statement: Statement, design: Design, ids: dict[str, str]) -> None:
    """A space goes before each tab, for extractors that drop tabs."""
    if statement.aside_first:
        paragraph.paragraph_format.first_line_indent = Pt(-design.dates_width)
        _add_spans(paragraph, statement.aside, ids)
        paragraph.add_run(" \t" if fits_margin(statement, design) else " \n")
    _add_spans(paragraph, statement.spans, ids)
    if statement.aside and not statement.aside_first:
        paragraph.add_run(" ").add_tab()
        _add_spans(paragraph, statement.aside, ids)
    if (setting := design.settings[statement.role]).on_colour:
        for run in (run for link in paragraph.hyperlinks for run in link.runs):
            run.font.color.rgb = RGBColor.from_string(setting.colour)


def _add_bar(paragraph: Paragraph, design: Design) -> None:
    """An underlined tab, raised by about half the letters' height. Word counts that in half points."""
    bar = paragraph.add_run("\t")
    bar._r.get_or_add_rPr().append(element("w:position", val=round(design.settings["heading"].size * 0.7)))
    bar.underline = WD_UNDERLINE.THICK
    paragraph.add_run("\t")


def _set_page(document: Document, design: Design) -> None:
    section = document.sections[0]
    section.page_width, section.page_height = Pt(design.width), Pt(design.height)
    section.left_margin = section.right_margin = Pt(design.margin)
    section.top_margin = section.bottom_margin = Pt(design.vertical_margin)
    section.header_distance = section.footer_distance = Pt(design.vertical_margin / 2)
    if design.style.page_numbers:
        section.different_first_page_header_footer = True
        footer = section.footer.paragraphs[0]
        footer._p.style = None
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer._p.append(element("w:fldSimple", instr="PAGE"))


def _add_spans(paragraph: Paragraph, spans: Sequence[PrintedText], ids: dict[str, str]) -> None:
    for span in spans:
        added = paragraph.add_run(span.text)
        # A run has one style, so a link's tone is set directly, as are the candidate's own marks.
        if span.bold or (span.link and span.is_bold):
            added.bold = True
        if span.italic or (span.link and span.is_italic):
            added.italic = True
        run = added._r
        run.style = ids["link"] if span.link else ids.get(span.tone)
        if span.link:
            link = element("w:hyperlink")
            link.set(qn("r:id"), paragraph.part.relate_to(span.link, RELATION.HYPERLINK, is_external=True))
            link.append(run)
            paragraph._p.append(link)
