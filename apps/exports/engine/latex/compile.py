"""XeLaTeX in the sandbox: source to pages, then pages to PDF, each step as a single process."""

import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from apps.core.engine.errors import Refusal
from apps.exports.engine import fonts
from apps.exports.engine.latex import allowlist, diagnostics, sandbox
from apps.exports.engine.latex.sandbox import Limits, Outcome
from apps.exports.engine.latex.source import source_of
from apps.exports.engine.options import Design
from apps.exports.engine.outline import Outline

TEX_OPTIONS = (
    "-no-pdf",  # XeTeX would start the PDF step through a shell
    "-no-shell-escape",
    "-no-mktex=tex",
    "-no-mktex=tfm",
    "-interaction=batchmode",
    "-halt-on-error",
    "-file-line-error",
    "-kpathsea-debug=4",  # lists each opened file, for the allowlist
    "-cnf-line=openin_any=p",
    "-cnf-line=openout_any=p",
    "-cnf-line=max_print_line=1000",
)
TEX_OUTPUTS = ("resume.log", "resume.aux", "resume.xdv")
KILLED = 137  # as bubblewrap reports the SIGKILL that ends a run at its CPU limit
# Fonts are loaded past TeX's own file rules, so only the sandbox can hide one that lies outside it.
SELF_CHECK = (
    r"\documentclass{article}\usepackage{geometry,fontspec,xcolor}"
    r"\setmainfont{ResumideSans-Regular.ttf}[Path=fonts/]\begin{document}"
    r'\suppressfontnotfounderror=1 \font\canary="[CANARY]"\relax'
    r"\ifx\canary\nullfont confined\else\errmessage{not confined}\fi\end{document}"
)


def render_latex(outline: Outline, design: Design) -> bytes:
    source = source_of(outline, design)
    return compile_source(source.text, source.lines)


def compile_source(
    source: str, lines: diagnostics.Lines | None = None, limits: Limits | None = None
) -> bytes:
    """The source is not trusted, though we wrote it."""
    lines, limits = lines or {}, limits or Limits()
    xelatex, xdvipdfmx = (sandbox.find(name, "XeLaTeX (texlive-xetex)") for name in ("xelatex", "xdvipdfmx"))
    with TemporaryDirectory(prefix="resumide-latex-") as folder:
        scratch = Path(folder)
        work = scratch / "work"
        work.mkdir()
        (work / "resume.tex").write_text(source, encoding="utf-8")
        outcome = _step([xelatex, *TEX_OPTIONS, "resume.tex"], scratch, TEX_OUTPUTS, limits)
        opened = allowlist.opened_files(outcome.errors)
        if not opened:
            raise sandbox.Unavailable("XeLaTeX does not run in its sandbox, or does not say what it loads")
        if names := allowlist.off_the_list(opened):
            what = f"LaTeX loaded something that is not allowed here ({', '.join(names[:3])})."
            raise diagnostics.failure(what, "latex_package")
        log = (work / "resume.log").read_text(encoding="utf-8", errors="replace")
        if outcome.status:
            raise diagnostics.error_in(log, lines)
        if overfull := diagnostics.overfull_in(log, lines):
            raise overfull
        outcome = _step(
            [xdvipdfmx, "-q", "-E", "-o", "resume.pdf", "resume.xdv"], scratch, ["resume.pdf"], limits
        )
        if outcome.status:
            raise diagnostics.failure("LaTeX could not turn its pages into a PDF.", "latex_error")
        return (work / "resume.pdf").read_bytes()


def _step(command: Sequence[str], scratch: Path, writable: Sequence[str], limits: Limits) -> Outcome:
    outcome = sandbox.run(command, scratch, writable, limits)
    if any(path.stat().st_size >= limits.file_bytes for path in scratch.rglob("*")):
        raise diagnostics.failure("LaTeX wrote far more than a resume needs and was stopped.", "latex_output")
    if outcome.status in (None, KILLED):
        raise diagnostics.failure("LaTeX took too long and was stopped.", "latex_time")
    return outcome


@cache
def why_unavailable() -> str:
    """Empty if the self-check passes: a page compiles, and a file outside stays unseen."""
    try:
        with TemporaryDirectory() as outside:
            canary = shutil.copy(fonts.path_of(fonts.FALLBACK_FACE), outside)
            compile_source(SELF_CHECK.replace("CANARY", canary))
    except sandbox.Unavailable as unavailable:
        return unavailable.message
    except Refusal:
        return sandbox.Unavailable("its test page failed, so the TeX installation may be incomplete").message
    return ""
