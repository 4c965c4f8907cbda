"""Plain text and Markdown."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from apps.exports.engine.options import Design
from apps.exports.engine.outline import SEPARATOR, Outline, PrintedText, Statement

MARKDOWN_INLINE = re.compile(r"[\\`*_\[\]<>~|#$]|&(?=#?\w+;)|!$")
MARKDOWN_BLOCK = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+=]))")
OPEN_EDGE = re.compile(r"[ ,.;:()]?")
MARKDOWN_PREFIXES = {"name": "# ", "heading": "## ", "entry": "### ", "position": "#### ", "bullet": "- "}


def render_text(outline: Outline, design: Design) -> bytes:
    """Lines are not wrapped, so that they paste cleanly into a form."""

    def starts_block(previous: Statement, statement: Statement) -> bool:
        prose = previous.role == statement.role == "paragraph" and previous.entry == statement.entry
        opens = statement.role in ("heading", "subheading", "entry", "position")
        return previous.role != "heading" and (prose or opens) and not statement.is_first_position(previous)

    return _document(outline, lambda statement: statement.listed_line, starts_block)


def render_markdown(outline: Outline, design: Design) -> bytes:
    def line(statement: Statement) -> str:
        prefix = MARKDOWN_PREFIXES.get(statement.role, "")
        parts = [
            _markdown(part, toned=not prefix.startswith("#"))
            for part in (statement.spans, statement.aside)
            if part
        ]
        return prefix + MARKDOWN_BLOCK.sub(r"\1\\", SEPARATOR.join(parts))

    return _document(
        outline, line, lambda previous, statement: not previous.role == statement.role == "bullet"
    )


def _document(
    outline: Outline, line: Callable[[Statement], str], starts_block: Callable[[Statement, Statement], bool]
) -> bytes:
    lines = []
    for index, statement in enumerate(outline.statements):
        if index and starts_block(outline.statements[index - 1], statement):
            lines.append("")
        lines.append(line(statement))
    return "\n".join([*lines, ""]).encode()


def _markdown(spans: Sequence[PrintedText], toned: bool) -> str:
    def look(span: PrintedText) -> tuple[bool, bool]:
        return (span.is_bold, span.is_italic) if toned else (span.bold, span.italic)

    runs = [(style, "".join(map(_markdown_span, group))) for style, group in groupby(spans, look)]
    written = ""
    for index, ((bold, italic), text) in enumerate(runs):
        words = text.strip()
        if words and (bold or italic):
            before, _, after = text.partition(words)
            following = after + "".join(text for _, text in runs[index + 1 :])
            text = before + _emphasised(words, bold, italic, written + before, following) + after
        written += text
    return written


def _emphasised(words: str, bold: bool, italic: bool, before: str, after: str) -> str:
    """Asterisks that touch another word may be shown as they are. CommonMark's tags work anywhere."""
    if OPEN_EDGE.fullmatch(before[-1:]) and OPEN_EDGE.fullmatch(after[:1]):
        stars = "*" * (2 * bold + italic)
        return f"{stars}{words}{stars}"
    words = f"<em>{words}</em>" if italic else words
    return f"<strong>{words}</strong>" if bold else words


def _markdown_span(span: PrintedText) -> str:
    text = MARKDOWN_INLINE.sub(r"\\\g<0>", span.text) if span.facts else span.text
    return f"[{text}](<{span.link}>)" if span.link else text
