"""Small PDF, Word and picture files, made to order."""

import io
import zipfile
from pathlib import Path

import pypdfium2 as pdfium
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 595, 842
TYPEFACES = Path(__file__).parents[2] / "apps/exports/engine/typefaces"
# Not a face that exports register: reportlab keeps the first copy of a face for the whole process.
pdfmetrics.registerFont(TTFont("Embedded", TYPEFACES / "ResumideSans-Regular.ttf"))

PROSE = "Planned the weekly rota for the night shift and trained four new colleagues in the use of it"
NAMESPACES = " ".join(
    f'xmlns:{prefix}="http://schemas.{name}"'
    for prefix, name in {
        "w": "openxmlformats.org/wordprocessingml/2006/main",
        "r": "openxmlformats.org/officeDocument/2006/relationships",
        "wp": "openxmlformats.org/drawingml/2006/wordprocessingDrawing",
        "a": "openxmlformats.org/drawingml/2006/main",
        "mc": "openxmlformats.org/markup-compatibility/2006",
    }.items()
)


class Paper:
    """A PDF whose heights count from the top of the page."""

    def __init__(self, size=(WIDTH, HEIGHT), **options):
        self.buffer, self.height = io.BytesIO(), size[1]
        self.canvas = Canvas(self.buffer, size, invariant=True, **options)

    def text(self, x, y, text, size=10, font="Helvetica", colour="#000000", **options):
        self.canvas.saveState()
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(colour)
        self.canvas.drawString(x, self.height - y, text, **options)
        self.canvas.restoreState()
        return self

    def heading(self, x, y, text, **options):
        return self.text(x, y, text, 13, "Helvetica-Bold", **options)

    def lines(self, x, y, texts, step=14, **options):
        for index, text in enumerate(texts):
            self.text(x, y + index * step, text, **options)
        return self

    def box(self, x, y, width, height, colour):
        self.canvas.setFillColor(colour)
        self.canvas.rect(x, self.height - y - height, width, height, stroke=0, fill=1)
        return self

    def picture(self, image, x=0, y=0, width=WIDTH, height=HEIGHT):
        self.canvas.drawImage(
            ImageReader(io.BytesIO(encoded(image, "JPEG"))), x, self.height - y - height, width, height
        )
        return self

    def next_page(self):
        self.canvas.showPage()
        return self

    def done(self):
        self.canvas.save()
        return self.buffer.getvalue()


def short_resume():
    paper = Paper().text(50, 70, "Maren Oakhill", 24, "Helvetica-Bold")
    paper.text(50, 95, "maren.oakhill@example.com").heading(50, 130, "Experience")
    paper.text(50, 152, "Ward Manager", font="Helvetica-Bold").text(470, 152, "2019 - 2023")
    return paper.lines(50, 168, [PROSE, "Kept the budget of the ward and ordered all of its stock"])


def drawn(pdf, dpi=200):
    return pdfium.PdfDocument(pdf)[0].render(scale=dpi / 72).to_pil().convert("RGB")


def encoded(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return buffer.getvalue()


def word_file(body, targets=None, **parts):
    """`parts` are further parts, by their name within word/; `targets` are the body's relationships."""
    members = {
        f"word/{name}.xml": f"<w:part {NAMESPACES}>{markup}</w:part>" for name, markup in parts.items()
    }
    members["word/document.xml"] = f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>"
    links = "".join(
        f'<Relationship Id="{key}" Target="{target}" '
        f'TargetMode="{"External" if ":" in target else "Internal"}"/>'
        for key, target in (targets or {}).items()
    )
    members["word/_rels/document.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped(members)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def rows_of(document, *, furniture=False):
    """Each line's text in reading order, with a bar between cells."""
    return [
        " | ".join(" ".join(word.text for word in cell) for cell in line.cells)
        for block in document.blocks
        if block.furniture == furniture
        for line in block.lines
    ]


def codes_of(document):
    return [notice.code for notice in document.notices]
