"""Lines among jobs or studies that are dressed as the headings are, and that name nothing in an entry."""

from collections.abc import Sequence

from apps.evidence.engine.structure.draft import Draft
from apps.evidence.engine.structure.sectioning.headings import MAIN_KINDS
from apps.evidence.engine.structure.sectioning.sections import PageSection
from apps.evidence.engine.structure.text.line_roles import is_detail, is_remark, is_sublabel
from apps.evidence.engine.structure.text.paragraphs import Row, style_of
from apps.evidence.engine.structure.text.span import Span

HEADING_WORDS = 5
LEAST_GAP_EM = 0.5
SMALLER = 1.12
NAMES = ("company", "position", "institution", "studyType", "area")
QUESTION = "This line may be a heading that we missed. Does what follows it belong in this section?"


def doubt_missed_headings(draft: Draft, sections: Sequence[PageSection]) -> None:
    named = {
        word
        for field in draft.fields.values()
        if field.pointer.rpartition("/")[2] in NAMES
        for word in field.words
    }
    for section in sections:
        for row in section.rows[1:-1] if section.kind in MAIN_KINDS else ():
            if section.title and _is_dressed_as(row, section.title) and named.isdisjoint(row.span.ids):
                draft.doubt(f"/{section.kind}", QUESTION, row.span)


def _is_dressed_as(row: Row, title: Span) -> bool:
    if row.bullet or len(row.paragraphs) > 1 or (row.gap is not None and row.gap < LEAST_GAP_EM):
        return False
    text, style, model = row.text, row.style, style_of(title)
    alike = style.like(model) and style.bold == model.bold and text.isupper() == title.text.isupper()
    alike = alike and model.size < SMALLER * style.size  # in a scan, sizes a fifth apart are alike
    brief = len(text.split()) <= HEADING_WORDS and text[0].isupper() and text[-1] != "."
    return alike and brief and not (is_detail(text) or is_sublabel(text) or is_remark(text))
