"""From a resume to a file, and from the file to its report. Pages, workers and the command all come here."""

import json
from collections.abc import Collection
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from apps.core.engine.errors import Refusal
from apps.exports.engine.adjust import alternatives, respacings
from apps.exports.engine.compose import outline_of
from apps.exports.engine.fit import Fit, fit_of, typeset
from apps.exports.engine.formats import Format, format_named
from apps.exports.engine.options import Design, Options, design_for
from apps.exports.engine.outline import Outline
from apps.exports.engine.readback.findings import Problem
from apps.exports.engine.readback.report import Report
from apps.exports.engine.spans import with_addresses
from apps.resumes.engine.model import Resume

if TYPE_CHECKING:
    from apps.exports.engine.readback.verify import ReadBack

OTHER_ENGINE_SPARE_POINTS = 20.0  # Word and TeX break a few lines differently from our own layout
QUICK_FIT_STATEMENTS = 150  # a longer resume is not fitted for a mere thumbnail


@dataclass(frozen=True, slots=True)
class Rendered:
    format: Format
    data: bytes
    outline: Outline | None = None  # None for the data formats
    design: Design | None = None
    fit: Fit | None = None

    @property
    def has_sidebar(self) -> bool:
        return self.outline is not None and self.outline.columns == "sidebar"


def render(
    resume: Resume,
    format: str,
    options: Options | None = None,
    needed: Collection[str] = (),
    *,
    may_pack: bool = True,
    photo: bytes = b"",
) -> Rendered:
    """`needed` are the facts that "fit to N pages" must not offer as cuts. `photo` is from `portrait_of`."""
    chosen, options = format_named(format), options or Options()
    options.require_format(format)
    if options.photo and chosen.paged and not photo:
        raise Refusal("There is no photo to print. Add one, or leave it out.", code="no_photo")
    if not chosen.written_by:
        return Rendered(chosen, _data(resume, format))
    if chosen.paged:
        pages = typeset(resume, options, spare_points(format), may_pack=may_pack)
        outline, design = pages.outline, replace(pages.design, photo=photo)
        fit = fit_of(resume, pages, spare_points(format), needed, may_pack=may_pack)
    else:
        outline, design, fit = printed_outline(resume, format, options), design_for(options), None
    return Rendered(chosen, chosen.renderer(outline, design), outline, design, fit)


def spare_points(format: str) -> float:
    return OTHER_ENGINE_SPARE_POINTS if format != "pdf" and format_named(format).paged else 0


def page_count(resume: Resume, options: Options) -> int:
    """In whichever paged format needs the most."""
    return len(typeset(resume, options, OTHER_ENGINE_SPARE_POINTS).pages)


def printed_outline(resume: Resume, format: str, options: Options) -> Outline:
    if format == "html":
        options = replace(options, one_column=True)
    outline = outline_of(resume, options, unstyled=format in ("txt", "md"))
    if format != "txt":
        return outline
    spelt = (
        replace(s, spans=with_addresses(s.spans), aside=with_addresses(s.aside)) for s in outline.statements
    )
    return replace(outline, statements=tuple(spelt))


def verify(rendered: Rendered, pool: Executor | None = None) -> "ReadBack":
    from apps.exports.engine.readback.verify import read_back

    if rendered.outline is None or not rendered.format.checked:
        raise ValueError(f"{rendered.format.name} files are not read back")
    result = read_back(rendered.data, rendered.format.name, rendered.outline, pool)
    fit = rendered.fit
    if fit and result.report.pages:
        pages = result.report.pages  # TeX may need a page more or fewer than we reckoned
        over = max(1, fit.lines_over) if pages > fit.wanted else 0
        fit = replace(fit, pages=pages, lines_over=over, cuts=fit.cuts if over else ())
    return replace(result, report=replace(result.report, fit=fit))


def verify_or_adjust(
    resume: Resume, rendered: Rendered, needed: Collection[str] = (), pool: Executor | None = None
) -> tuple[Rendered, "ReadBack"]:
    """If our reader is unsure of the file, the first other layout that passes the same check, if any does.

    Packed lines are our own idea, so they give way to a longer file if only that one reads back.
    """
    first, result = _verified_layout(resume, rendered, needed, pool, may_pack=True)
    if not result.report.verified and first.design and first.fit and first.fit.packed:
        options, photo = first.design.options, first.design.photo
        plain = render(resume, first.format.name, options, needed, may_pack=False, photo=photo)
        longer, read = _verified_layout(resume, plain, needed, pool, may_pack=False)
        if read.report.verified:
            return longer, read
    return first, result


def _verified_layout(
    resume: Resume, rendered: Rendered, needed: Collection[str], pool: Executor | None, *, may_pack: bool
) -> tuple[Rendered, "ReadBack"]:
    result = verify(rendered, pool)
    if result.report.verified or not rendered.design:
        return rendered, result
    if rendered.outline and rendered.has_sidebar:
        for design in respacings(rendered.design, result.report):
            other = replace(rendered, data=rendered.format.renderer(rendered.outline, design), design=design)
            if (read := verify(other, pool)).report.verified:
                return other, read
    format, tried = rendered.format.name, {rendered.outline}
    for options, adjustments in alternatives(rendered.design.options, result.report):
        if (outline := printed_outline(resume, format, options)) in tried:
            continue
        tried.add(outline)
        try:
            other = render(resume, format, options, needed, may_pack=may_pack, photo=rendered.design.photo)
        except Refusal:
            continue
        read = verify(other, pool)
        if read.report.verified and _lines_over(read.report) <= _lines_over(result.report):
            return other, replace(read, report=replace(read.report, adjustments=adjustments))
    return rendered, result


def _lines_over(report: Report) -> int:
    return report.fit.lines_over if report.fit else 0


def refused(format: str, refusal: Refusal) -> Report:
    """The report on a file that could not be made."""
    return Report(format, "", (), (), (Problem(refusal.code, refusal.message, ""),))


def thumbnail(resume: Resume, options: Options, shrink: int, photo: bytes = b"") -> bytes:
    """The first page, as WebP."""
    from apps.exports.engine.pdf.picture import first_page

    outline = outline_of(resume, options)
    if len(outline.statements) > QUICK_FIT_STATEMENTS:
        return first_page(outline, replace(design_for(options), photo=photo), shrink)
    pages = typeset(resume, options)
    return first_page(pages.outline, replace(pages.design, photo=photo), shrink)


def html_preview(resume: Resume, options: Options | None = None, top_level: int = 2) -> str:
    """Escaped HTML for a page that links css/sheet.css. Each line lists its facts in `data-facts`."""
    from apps.exports.engine.preview import html_fragment

    options = options or Options()
    return html_fragment(printed_outline(resume, "html", options), design_for(options), top_level)


def _data(resume: Resume, format: str) -> bytes:
    from apps.resumes.engine.json_resume import to_json_resume
    from apps.resumes.engine.resume_v1 import to_resume_v1

    document = to_resume_v1(resume) if format == "json" else to_json_resume(resume)
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()
