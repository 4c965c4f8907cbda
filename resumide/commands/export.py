"""`resumide export`: write a resume to a file, read it back and print the report."""

import argparse
import gc
import sys
from contextlib import nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from apps.core.engine import limits
from apps.core.engine.errors import Refusal
from apps.exports.engine.export import refused, render, verify
from apps.exports.engine.fit import Fit
from apps.exports.engine.fonts import FAMILIES
from apps.exports.engine.formats import FORMATS
from apps.exports.engine.ledger.tracks import CORPORATE, DOCUMENTS, TRACKS, section_order
from apps.exports.engine.options import ACCENTS, DENSITIES, OWN_ORDER, Options
from apps.exports.engine.outline import Outline, excerpt
from apps.exports.engine.readback.readers import Readers, read_here, readers_ahead
from apps.exports.engine.templates import DEFAULT_TEMPLATE, PAPERS, TEMPLATES
from apps.exports.engine.wording import WORDINGS
from apps.resumes.engine.load import Loaded, load_resume
from resumide.commands.batch import each_file, read_file, to_json, write_file

REPORTED_FORMATS = ("pdf", "docx", "latex")
SECTION_KINDS = TEMPLATES[DEFAULT_TEMPLATE].section_order


def main(arguments: list[str]) -> int:
    parser = _parser()
    given = parser.parse_args(arguments)
    if given.out.resolve() == given.resume.resolve():
        parser.error("--out would overwrite the resume; name another file")
    if given.ledger and given.ledger.resolve() in (given.out.resolve(), given.resume.resolve()):
        parser.error("--ledger would overwrite the resume or its export; name another file")
    if given.job and given.job.resolve() in [path.resolve() for path in (given.out, given.ledger) if path]:
        parser.error("that would overwrite the posting; name another file")
    gc.disable()  # the process is short-lived, and collecting would take a tenth of its time
    reported = given.format in REPORTED_FORMATS
    with readers_ahead(FORMATS[given.format].suffix) if reported else nullcontext(read_here) as readers:
        status = each_file([given.resume], lambda path: _export(path, given, readers))
    gc.freeze()
    gc.enable()
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="resumide export", description="Write a resume to a file and read it back."
    )
    add = parser.add_argument
    add("resume", type=Path, metavar="RESUME", help="a PDF, DOCX, image or resume_v1 JSON file")
    add("--format", required=True, choices=FORMATS, help="latex is the compiled PDF, tex its source")
    add("--out", required=True, type=Path, metavar="FILE")
    add("--template", choices=TEMPLATES, default=DEFAULT_TEMPLATE)
    add("--paper", type=str.lower, choices=PAPERS, default="a4")
    add("--font", choices=FAMILIES, default="", help="default: the template's")
    add("--accent", choices=ACCENTS, default="", help="default: the template's")
    add("--density", choices=DENSITIES, default="normal")
    add(
        "--order",
        type=_order,
        default=(),
        metavar="KIND,...",
        help=f"sections to put first, or '{OWN_ORDER}'",
    )
    add("--fit", type=_page_count, metavar="PAGES", help="tighten to this many pages, or say what to cut")
    add("--language", choices=WORDINGS, default="", help="of headings and dates; default: the resume's")
    add(
        "--standard-headings", action="store_true", help="use the usual headings in place of the resume's own"
    )
    add("--inline-dates", action="store_true", help="put dates and places after the title, not flush right")
    add("--job", type=Path, metavar="FILE", help="a posting: the ledger's target, and what --fit must keep")
    add("--ledger", type=Path, metavar="FILE", help="also write the guardrail ledger")
    add("--track", choices=TRACKS, help="sets the order of sections and the ledger's checks")
    add("--document", choices=DOCUMENTS, help="likewise; default: the track's usual one")
    return parser


def _order(text: str) -> tuple[str, ...]:
    names = text.replace(",", " ").split()
    kinds = tuple("personalSummary" if name == "summary" else name for name in names)
    if kinds != (OWN_ORDER,) and not set(kinds) <= set(SECTION_KINDS):
        raise argparse.ArgumentTypeError(f"give '{OWN_ORDER}', or some of {', '.join(SECTION_KINDS)}")
    return kinds


def _page_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= limits.PAGES):
        raise argparse.ArgumentTypeError(f"give a number from 1 to {limits.PAGES}")
    return int(text)


def _export(path: Path, given: argparse.Namespace, readers: Readers) -> None:
    options = Options(
        template=given.template,
        paper=given.paper,
        font=given.font,
        accent=given.accent,
        density=given.density,
        order=given.order,
        fit_pages=given.fit,
        standard_headings=given.standard_headings,
        inline_dates=given.inline_dates,
        language=given.language,
    )
    loaded = load_resume(read_file(path))
    _warn_of_doubts(path, loaded)
    if (given.track or given.document) and not given.order:
        track = given.track or CORPORATE
        order = section_order(loaded.resume, track, given.document or TRACKS[track].document)
        options = replace(options, order=order)
    scored = None
    if given.job or given.ledger:
        from apps.exports.engine.ledger.standalone import score_alone

        scored = score_alone(loaded, _posting(given.job), datetime.now(UTC))
    try:
        rendered = render(loaded.resume, given.format, options, scored.needed if scored else ())
    except Refusal as refusal:
        if given.format in REPORTED_FORMATS:
            print(to_json(refused(given.format, refusal).to_json(options)))
        raise
    write_file(given.out, rendered.data)
    _advise_on_fit(path, rendered.fit)
    if given.document == "funder_form" and rendered.outline:
        _count_characters(rendered.outline)
    reported = given.format in REPORTED_FORMATS
    read = verify(rendered, readers) if reported or (given.ledger and rendered.format.checked) else None
    if scored and given.ledger:
        ledger = scored.ledger(rendered, read, path.name, given.track, given.document)
        write_file(given.ledger, f"{to_json(ledger)}\n".encode(errors="replace"))
    if not (read and reported):
        return
    report = read.report
    print(to_json(report.to_json(options)))
    if not report.verified:
        first = report.problems[0]
        line = f" The line: “{excerpt(first.line)}”." if first.line else ""
        raise Refusal(f"{given.out} was written but is not verified. {first.message}{line} {first.way_out}")


def _posting(path: Path | None) -> str:
    if path is None:
        return ""
    from apps.jobs.engine.source import posting_text

    try:
        return posting_text(read_file(path))
    except Refusal as refusal:
        raise Refusal(f"--job {path}: {refusal.message}") from refusal


def _count_characters(outline: Outline) -> None:
    from apps.exports.engine.ledger.portal import boxes_of

    for box in boxes_of(outline):
        print(f"{box.title}: {box.characters} characters", file=sys.stderr)


def _warn_of_doubts(path: Path, loaded: Loaded) -> None:
    """Read-back shows that the file says what we read, not that we read the original rightly."""
    if loaded.reading and (loaded.reading.doubts or loaded.reading.status != "ok"):
        print(
            f"{path}: parts of it were hard to read. Compare the export with it before sending.",
            file=sys.stderr,
        )


def _advise_on_fit(path: Path, fit: Fit | None) -> None:
    if fit and fit.lines_over:
        cuts = "".join(f"\n  - {excerpt(cut.text)}" for cut in fit.cuts)
        advice = f"it needs {fit.pages} pages. To reach {fit.wanted}, cut {fit.lines_over} line(s)."
        print(f"{path}: {advice}{' These matter least:' if cuts else ''}{cuts}", file=sys.stderr)
