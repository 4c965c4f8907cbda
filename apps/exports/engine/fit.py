"""Fitting a resume to a number of pages: tighten within legible limits, then say what to cut."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from apps.authoring.engine.plan.spare import Spare, spare_parts, without
from apps.authoring.engine.relevance import Relevance
from apps.exports.engine.compose import outline_of
from apps.exports.engine.options import DENSITIES, TIGHTEST, Design, Options, design_for
from apps.exports.engine.outline import Outline, Statement
from apps.exports.engine.pdf.layout import Page, lay_out
from apps.resumes.engine.language import as_printed
from apps.resumes.engine.model import Resume

TIGHTNESS_STEPS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
PACKED_STEPS = (*TIGHTNESS_STEPS, 1.3, TIGHTEST)
STRAY_ROWS = 10  # a last page this short is pulled back unasked...
MODEST_TIGHTNESS = {"relaxed": 0.0, "normal": 0.8, "compact": 1.0}  # ...if no more than this does it


@dataclass(frozen=True, slots=True)
class Cut:
    text: str
    lines: int
    reason: str
    target: str  # the id of what to hide


@dataclass(frozen=True, slots=True)
class Fit:
    wanted: int
    pages: int
    tightened: bool
    lines_over: int = 0
    cuts: tuple[Cut, ...] = ()
    packed: bool = False
    one_column: bool = False  # the template's sidebar, or its margin for dates, had to go


@dataclass(frozen=True, slots=True)
class Typeset:
    """The words as they will be printed, with their measurements and their pages."""

    outline: Outline
    design: Design
    pages: Sequence[Page]
    packed: bool = False

    @property
    def page_starts(self) -> list[Statement]:
        """What is at the top of each page after the first."""
        return [self.outline.statements[page[0].statement] for page in self.pages[1:]]


def typeset(resume: Resume, options: Options, spare: float = 0.0, *, may_pack: bool = True) -> Typeset:
    """The loosest setting that reaches `options.fit_pages`, or comes nearest. No word is left out."""
    best = tightened(outline_of(resume, options), options, spare)
    if options.as_chosen or not may_pack:
        return best
    for layout in [options, replace(options, one_column=True)][: 1 if best.outline.columns == "one" else 2]:
        if len(best.pages) <= (options.fit_pages or len(best.pages)):
            break
        packed = tightened(outline_of(resume, layout, packed=True), options, spare, PACKED_STEPS)
        # The template's own columns are given up only for the goal itself.
        worthwhile = layout is options or len(packed.pages) <= (options.fit_pages or 0)
        if len(packed.pages) < len(best.pages) and worthwhile:
            best = replace(packed, packed=True)
    return best


def tightened(
    outline: Outline, options: Options, spare: float = 0.0, steps: Sequence[float] = TIGHTNESS_STEPS
) -> Typeset:
    start = DENSITIES[options.density]
    design = design_for(options)
    best = Typeset(outline, design, lay_out(outline, design, spare))
    count, goal = len(best.pages), options.fit_pages
    if goal is None:
        goal = count - 1 if count > 1 and len(best.pages[-1]) <= STRAY_ROWS else count
        steps = [step for step in steps if step <= MODEST_TIGHTNESS[options.density]]
    for step in (step for step in steps if step > start):
        if len(best.pages) <= goal:
            break
        design = design_for(options, step)
        if len(pages := lay_out(outline, design, spare)) < len(best.pages):
            best = Typeset(outline, design, pages)
    return best


def fit_of(
    resume: Resume,
    chosen: Typeset,
    spare: float = 0.0,
    needed: Collection[str] = (),
    *,
    may_pack: bool = True,
) -> Fit | None:
    """How near it came to the goal. `needed` facts, such as a job's evidence, are never offered as cuts."""
    options = chosen.design.options
    if (goal := options.fit_pages) is None:
        return None
    fit = Fit(goal, len(chosen.pages), chosen.design != design_for(options), packed=chosen.packed)
    fit = replace(
        fit, one_column=chosen.packed and chosen.outline.columns != outline_of(resume, options).columns
    )
    if fit.pages <= goal:
        return fit
    packed = may_pack and not options.as_chosen
    options = replace(options, one_column=packed or options.one_column)
    outline = outline_of(resume, options, packed=packed)
    tightest = design_for(options, (PACKED_STEPS if packed else TIGHTNESS_STEPS)[-1])
    pages = lay_out(outline, tightest, spare)
    spares = spare_parts(as_printed(resume), Relevance(), needed)

    def fits_without(count: int) -> bool:
        shorter = outline_of(without(resume, spares[:count]), options, packed=packed)
        return len(lay_out(shorter, tightest, spare)) <= goal

    sufficient = fits_without(len(spares))
    count = bisect_left(range(len(spares)), True, key=fits_without) if sufficient else len(spares)
    cuts = tuple(_cuts(spares[:count], outline, pages))
    lines = sum(cut.lines for cut in cuts)
    if not sufficient:
        over = sum(row.height + row.space_before for page in pages[goal:] for row in page)
        lines = max(lines + 1, ceil(over / tightest.settings["bullet"].line_height))
    return replace(fit, lines_over=lines, cuts=cuts)


def _cuts(spares: Sequence[Spare], outline: Outline, pages: Sequence[Page]) -> Iterator[Cut]:
    """A line is not named again where its whole entry goes."""
    rows = Counter(row.statement for page in pages for row in page)
    whole = {spare.node.id for spare in spares}
    for spare in spares:
        if spare.entry and spare.entry is not spare.node and spare.entry.id in whole:
            continue
        facts = {fact.id for fact in spare.facts}
        lines = sum(rows[n] for n, each in enumerate(outline.statements) if not facts.isdisjoint(each.facts))
        yield Cut(spare.texts[0], lines, spare.reason, spare.node.id)
