"""The TeX packages that a run may load, checked against the files that it opened."""

import posixpath
import re

# Folders under TeX Live's tex/. They are article, geometry, fontspec and xcolor, with what those load.
PACKAGES = frozenset(
    {
        "generic/iftex", "latex/base", "latex/fontspec", "latex/geometry", "latex/graphics",
        "latex/graphics-cfg", "latex/graphics-def", "latex/l3backend", "latex/l3kernel",
        "latex/l3packages", "latex/xcolor",
    }
)  # fmt: skip
# kpathsea reports each file on standard error, which, unlike a .fls file, a document cannot rewrite.
OPENED = re.compile(r"^kdebug:fopen\((.*), rb?\) => 0x0*[1-9a-f]", re.MULTILINE)
PACKAGE_FILE = re.compile(r"/tex/([^/]+/[^/]+)")
ENGINE_FILE = re.compile(r"/(ls-R|aliases|texmf\.cnf|xelatex\.fmt)$|/fonts/(misc|tfm|opentype|truetype)/")


def opened_files(trace: str) -> set[str]:
    """Those outside the working folder, which holds only the source and our fonts."""
    paths = (posixpath.normpath(path) for path in OPENED.findall(trace))
    return {path for path in paths if path.startswith(("/", ".."))}


def off_the_list(paths: set[str]) -> list[str]:
    """By bare name, since a message may show them."""

    def allowed(path: str) -> bool:
        package = PACKAGE_FILE.search(path)
        return package[1] in PACKAGES if package else bool(ENGINE_FILE.search(path))

    return sorted({posixpath.basename(path) for path in paths if not allowed(path)})
