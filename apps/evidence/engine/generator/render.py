"""Write a composition as a PDF or a DOCX."""

from collections.abc import Sequence
from html import escape
from io import BytesIO
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.shared import Pt
from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    HRFlowable,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from apps.evidence.engine.generator.compose import Composition, Run, Text
from apps.evidence.engine.generator.layouts import Layout

MARGIN = 45  # lengths are points
SIDEBAR = 165
COLUMN_GAP = 22
GUTTER = 105
CELL_GAP = 16
WIDTH = A4[0] - 2 * MARGIN
PDF_FONTS = {"Helvetica": "Helvetica", "Times": "Times-Roman", "Courier": "Courier"}
WORD_FONTS = {"Helvetica": "Arial", "Times": "Times New Roman", "Courier": "Courier New"}
BARE_CELLS = [
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    *((f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
]


def _main_width(layout: Layout) -> float:
    return WIDTH - (SIDEBAR + COLUMN_GAP if layout.sidebar else 0)


def to_pdf(page: Composition) -> bytes:
    layout = page.layout
    width = _main_width(layout)

    def frame(left: float, across: float) -> Frame:
        return Frame(left, MARGIN, across, A4[1] - 2 * MARGIN, 0, 0, 0, 0)

    def draw_sidebar(canvas: Any, document: BaseDocTemplate) -> None:
        if layout.sidebar and document.page == 1:
            left = MARGIN if layout.sidebar == "left" else MARGIN + width + COLUMN_GAP
            frame(left, SIDEBAR).addFromList(_flowables(page.side, layout, SIDEBAR), canvas)

    output = BytesIO()
    main = frame(MARGIN + (WIDTH - width) * (layout.sidebar == "left"), width)
    template = PageTemplate(frames=[main], onPage=draw_sidebar)
    BaseDocTemplate(output, pagesize=A4, pageTemplates=[template], invariant=1).build(
        _flowables(page.main, layout, width)
    )
    return output.getvalue()


def _flowables(texts: Sequence[Text], layout: Layout, width: float) -> list[Flowable]:
    flowables: list[Flowable] = []
    for text in texts:
        row = _row(text, layout, width - GUTTER * (text.gutter is not None))
        if text.gutter is not None:
            margin = _paragraph((Run(text.gutter),), Text(()), layout)
            row = Table([[margin, "", row]], [GUTTER - CELL_GAP, CELL_GAP, width - GUTTER], style=BARE_CELLS)
        flowables += [Spacer(0, text.space * layout.size), row]
        if text.ruled:
            flowables.append(HRFlowable(width="100%", thickness=0.6, color="black", spaceAfter=3))
    return flowables


def _row(text: Text, layout: Layout, width: float) -> Flowable:
    if len(text.cells) == 1:
        return _paragraph(text.cells[0], text, layout)
    *leading, last = text.cells
    natural = stringWidth("".join(run.text for run in last), PDF_FONTS[layout.font], layout.size) * 1.1
    right = min(natural, 0.45 * width) + 2
    cells: list[Flowable | str] = [part for cell in leading for part in (_paragraph(cell, text, layout), "")]
    widths = [(width - right) / len(leading) - CELL_GAP, CELL_GAP] * len(leading)
    return Table(
        [[*cells, _paragraph(last, text, layout, flush_right=True)]], [*widths, right], style=BARE_CELLS
    )


def _paragraph(runs: Sequence[Run], text: Text, layout: Layout, *, flush_right: bool = False) -> Paragraph:
    size, font = layout.size * text.scale, PDF_FONTS[layout.font]
    style = ParagraphStyle(
        "text",
        fontName=font,
        fontSize=size,
        leading=1.25 * size,
        alignment=TA_RIGHT if flush_right else TA_CENTER if text.centred else TA_LEFT,
        leftIndent=14 if text.marker else 0,
        bulletFontName=font,
        bulletFontSize=size,
    )
    tags = ["b" if run.bold else "i" if run.italic else "span" for run in runs]
    markup = "".join(f"<{tag}>{escape(run.text)}</{tag}>" for tag, run in zip(tags, runs, strict=True))
    return Paragraph(markup, style, bulletText=text.marker or None)


def to_docx(page: Composition) -> bytes:
    layout = page.layout
    document = docx.Document()
    section = document.sections[0]
    section.page_width, section.left_margin, section.right_margin = Pt(A4[0]), Pt(MARGIN), Pt(MARGIN)
    columns: list[tuple[Any, list[Text], float]] = [(document, page.main, WIDTH)]
    if layout.sidebar:
        table = document.add_table(1, 2)
        order = [(page.side, SIDEBAR + COLUMN_GAP), (page.main, _main_width(layout))][
            :: 1 if layout.sidebar == "left" else -1
        ]
        columns = []
        for column, cell, (texts, width) in zip(table.columns, table.rows[0].cells, order, strict=True):
            column.width = cell.width = Pt(width)
            columns.append((cell, texts, width - CELL_GAP))
    for container, texts, across in columns:
        for text in texts:
            _add_paragraph(container, text, layout, across)
    output = BytesIO()
    document.save(output)
    return output.getvalue()


def _add_paragraph(container: Any, text: Text, layout: Layout, width: float) -> None:
    listed = text.marker == "•"
    paragraph = container.add_paragraph(style="List Bullet" if listed else None)
    form = paragraph.paragraph_format
    form.space_before, form.space_after = Pt(text.space * layout.size), Pt(0)
    form.alignment = WD_ALIGN_PARAGRAPH.CENTER if text.centred else None
    runs = [Run(f"{text.marker} ")] if text.marker and not listed else []
    if text.gutter is not None:
        form.left_indent = Pt(GUTTER + 2 * CELL_GAP + 14 * listed)
    if text.gutter:
        form.first_line_indent = Pt(-GUTTER - 2 * CELL_GAP)
        runs.append(Run(f"{text.gutter}\t"))
    if len(text.cells) > 2:
        form.tab_stops.add_tab_stop(Pt(0.38 * width))
    if len(text.cells) > 1:
        form.tab_stops.add_tab_stop(Pt(width), WD_TAB_ALIGNMENT.RIGHT)
    for index, cell in enumerate(text.cells):
        runs += [Run("\t")] * bool(index) + list(cell)
    for run in runs:
        added = paragraph.add_run(run.text)
        added.bold, added.italic = run.bold, run.italic
        added.font.name, added.font.size = WORD_FONTS[layout.font], Pt(layout.size * text.scale)
