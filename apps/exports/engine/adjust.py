"""Other layouts of the same words, for a file whose text is intact but which a reader gets wrong."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from apps.exports.engine.options import Design, Options
from apps.exports.engine.outline import Role
from apps.exports.engine.readback.report import Adjustment, Report
from apps.exports.engine.templates import template_named

ONE_COLUMN = Adjustment("one_column", "Everything is in one column, as software misread the template’s two.")
# The least noticeable first.
ADJUSTMENTS = (
    Adjustment("two_line_entries", "Each role and degree takes two lines, as software misread them on one."),
    Adjustment("standard_headings", "The sections have the usual headings, as software misread yours."),
    Adjustment("organisation_first", "Employers and schools come first, so that software finds them."),
    ONE_COLUMN,
)
# Whose gaps shrink, and to what share. None grows, so that no line moves to a later page.
NUDGES: tuple[tuple[tuple[Role, ...], float], ...] = (
    (("heading",), 0.85),
    (("entry", "position"), 0.75),
    (("heading",), 0.55),
    (("entry", "position"), 0.5),
)


def respacings(design: Design, report: Report) -> Iterator[Design]:
    """Poppler shuffles a sidebar's page where blocks of the two columns happen to stand level."""
    for roles, share in NUDGES if _is_shuffled(report) and not design.options.as_chosen else ():
        settings = dict(design.settings)
        for role in roles:
            settings[role] = replace(settings[role], space_before=settings[role].space_before * share)
        yield replace(design, settings=settings)


def _is_shuffled(report: Report) -> bool:
    return any(problem.code == "text_order" for problem in report.problems)


def alternatives(options: Options, report: Report) -> Iterator[tuple[Options, tuple[Adjustment, ...]]]:
    """Those that might mend what the report found, the fewest changes first."""
    shuffled = _is_shuffled(report)
    useful: tuple[Adjustment, ...] = ADJUSTMENTS if report.only_unsure else (ONE_COLUMN,) if shuffled else ()
    if template_named(options.template).style.columns == "one":
        useful = tuple(adjustment for adjustment in useful if adjustment is not ONE_COLUMN)
    unused = [] if options.as_chosen else [a for a in useful if not getattr(options, a.option)]
    for count in range(1, len(unused) + 1):
        for chosen in combinations(unused, count):
            yield adjusted(options, [adjustment.option for adjustment in chosen]), chosen


def adjusted(options: Options, names: list[str]) -> Options:
    switched_on: dict[str, Any] = dict.fromkeys(names, True)
    return replace(options, **switched_on)
