"""A letter as a file, under the resume's own letterhead and in its design."""

from dataclasses import replace
from datetime import date

from apps.core.engine.errors import Refusal
from apps.exports.engine import spans
from apps.exports.engine import wording as export_wording
from apps.exports.engine.compose import header_of
from apps.exports.engine.export import OTHER_ENGINE_SPARE_POINTS, Rendered
from apps.exports.engine.formats import format_named
from apps.exports.engine.habits import usual_paper
from apps.exports.engine.names import name_of
from apps.exports.engine.options import Design, Options, design_for
from apps.exports.engine.outline import Outline, PrintedText, Statement
from apps.exports.engine.pdf.layout import lay_out
from apps.exports.engine.style import Style
from apps.exports.engine.templates import template_named
from apps.language import languages
from apps.letters.engine.letter import Letter
from apps.letters.engine.wording import wording_for
from apps.resumes.engine.model import Entry, Resume
from apps.resumes.engine.tree import visible

FORMATS = ("pdf", "docx", "txt")
NOT_IN_LETTERHEAD = ("dob", "gender", "nationality", "nationalityLabel", "targetJobTitle")
MARGIN_POINTS = 68.0
LEADING = 1.4
LOOSEST, TIGHTEST = -0.25, 1.0


def outline_of_letter(letter: Letter, resume: Resume, day: date, style: Style) -> Outline:
    resume, wording = visible(resume), wording_for(letter.language)
    fields = {
        name: fact
        for name, fact in resume.basics.fields.items()
        if name not in NOT_IN_LETTERHEAD and fact.value is not True
    }
    head = header_of(
        replace(resume, basics=Entry(resume.basics.id, fields)),
        export_wording.wording_for(letter.language),
        listed=style.listed_contacts,
    )
    month = languages.load(wording.code).months[day.month - 1][0]
    is_american = wording.code == "en" and usual_paper(resume) == "letter"
    dated = wording.say(
        "date_month_first" if is_american else "date", day=str(day.day), month=month, year=str(day.year)
    )
    statements = list(head)
    for number, paragraph in enumerate([dated, *letter.paragraphs]):
        is_subject = (
            number == 1
            and len(letter.paragraphs) > 1
            and "\n" not in paragraph
            and paragraph[-1] not in ",.:!"
        )
        for index, line in enumerate(filter(None, map(spans.printable, paragraph.split("\n")))):
            text = PrintedText(line, "strong" if is_subject else "plain")
            statements.append(
                Statement(
                    "detail" if index else "paragraph",
                    (text,),
                    section="letter",
                    entry=f"line-{len(statements)}",
                )
            )
    name = spans.text_of(name_of(resume.basics))
    title = " – ".join(filter(None, (name, wording.say("document"))))
    return Outline(title, letter.language, tuple(statements), ())


def _design(outline: Outline, options: Options) -> Design:
    """Roomier than a resume, as it is read from end to end, unless that would cost a second page."""
    roomy = design_for(options, LOOSEST)
    line = round(roomy.settings["paragraph"].size * LEADING, 1)
    body = replace(roomy.settings["paragraph"], line_height=line, space_before=round(line * 0.8, 1))
    settings = {**roomy.settings, "paragraph": body, "detail": replace(body, space_before=0)}
    designs = [
        replace(roomy, margin=margin, settings=settings)
        for margin in (max(MARGIN_POINTS, roomy.margin), design_for(options, TIGHTEST).margin)
    ]
    return next((d for d in designs if len(lay_out(outline, d, OTHER_ENGINE_SPARE_POINTS)) == 1), designs[0])


def require_format(format: str) -> None:
    if format not in FORMATS:
        raise Refusal(f"A letter has no format “{format}”. Choose one of: {', '.join(FORMATS)}.")


def render_letter(letter: Letter, resume: Resume, format: str, options: Options, day: date) -> Rendered:
    """`verify` of the exports reads it back."""
    require_format(format)
    chosen, outline = (
        format_named(format),
        outline_of_letter(letter, resume, day, template_named(options.template).style),
    )
    if not chosen.paged:
        lines = (f"\n{each.line}" if each.role == "paragraph" else each.line for each in outline.statements)
        return Rendered(chosen, "\n".join([*lines, ""]).lstrip().encode(), outline)
    design = _design(outline, options)
    return Rendered(chosen, chosen.renderer(outline, design), outline, design)
