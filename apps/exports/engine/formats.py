"""The formats, and the one interface that their renderers share."""

from dataclasses import dataclass
from importlib import import_module
from typing import Protocol

from apps.core.engine.errors import Refusal
from apps.exports.engine.options import Design
from apps.exports.engine.outline import Outline

DOCX_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class Renderer(Protocol):
    """The same outline and design give the same bytes. What cannot be written raises Refusal."""

    def __call__(self, outline: Outline, design: Design) -> bytes: ...


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    label: str
    suffix: str
    media_type: str
    written_by: str = ""  # module:function, imported when needed; empty for data, which has no outline
    paged: bool = False
    checked: bool = False  # it is read back

    @property
    def renderer(self) -> Renderer:
        module, function = self.written_by.split(":")
        renderer: Renderer = getattr(import_module(f"apps.exports.engine.{module}"), function)
        return renderer


FORMATS = {
    format.name: format
    for format in (
        Format("pdf", "PDF", "pdf", "application/pdf", "pdf.draw:render_pdf", True, True),
        Format("docx", "Word", "docx", DOCX_TYPE, "word.write:render_docx", True, True),
        Format("latex", "LaTeX PDF", "pdf", "application/pdf", "latex.compile:render_latex", True, True),
        Format("tex", "LaTeX source", "tex", "application/x-tex", "latex.source:render_tex", True),
        Format("texzip", "LaTeX project", "zip", "application/zip", "latex.source:render_zip", True),
        Format("txt", "Plain text", "txt", "text/plain; charset=utf-8", "plain:render_text", checked=True),
        Format("md", "Markdown", "md", "text/markdown; charset=utf-8", "plain:render_markdown", checked=True),
        Format("html", "Web page", "html", "text/html; charset=utf-8", "preview:render_html"),
        Format("json", "Resume data", "json", "application/json"),
        Format("jsonresume", "JSON Resume", "json", "application/json"),
    )
}


def format_named(name: str) -> Format:
    if name not in FORMATS:
        raise Refusal(f"There is no format “{name}”. Choose one of: {', '.join(FORMATS)}.")
    return FORMATS[name]
