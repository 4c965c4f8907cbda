"""TeX's log in plain words. Only line numbers and character codes are taken from it, so no path can leak."""

import re
from collections.abc import Mapping

from apps.core.engine.errors import Refusal
from apps.exports.engine.fonts import name_character
from apps.exports.engine.outline import Statement, excerpt

ERROR = re.compile(r"^\./resume\.tex:(\d+): (.*)", re.MULTILINE)
MISSING_CHARACTER = re.compile(r"Missing character: There is no .*\(U\+([0-9A-F]{4,5})\)")
OVERFULL = re.compile(r"^Overfull \\hbox \(([\d.]+)pt too wide\) .*? at lines? (\d+)", re.MULTILINE)
VISIBLE_OVERHANG_POINTS = 2.0
WAY_OUT = "The standard PDF does not use LaTeX, so you can make that instead."

Lines = Mapping[int, Statement]


def failure(what: str, code: str) -> Refusal:
    return Refusal(f"{what} {WAY_OUT}", code=code)


def error_in(log: str, lines: Lines) -> Refusal:
    error = ERROR.search(log)
    place = _place(int(error[1]), lines) if error else "this resume"
    if missing := MISSING_CHARACTER.search(log):
        character = name_character(chr(int(missing[1], 16)))
        return failure(f"The LaTeX font has no {character}, which is in {place}.", "latex_missing_glyph")
    if "TeX capacity exceeded" in log:
        return failure(f"LaTeX ran out of memory on {place}.", "latex_memory")
    return failure(f"LaTeX could not typeset {place}.", "latex_error")


def overfull_in(log: str, lines: Lines) -> Refusal | None:
    for points, number in OVERFULL.findall(log):
        if float(points) > VISIBLE_OVERHANG_POINTS:
            what = f"In LaTeX, {_place(int(number), lines)} runs past the margin. Shorten its longest word."
            return failure(what, "latex_overfull")
    return None


def _place(number: int, lines: Lines) -> str:
    statement = lines.get(number) or lines.get(number - 1)  # a paragraph ends on the line after its own
    return f"the line “{excerpt(statement.text)}”" if statement else "this resume"
