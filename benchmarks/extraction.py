"""What reading a file costs, and whether the integrity checks find what they should.

Times are CPU seconds, child processes included, each beside its yardstick from the same run.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pdfplumber
import pypdfium2 as pdfium

from apps.evidence.engine.extract import read_document
from apps.evidence.engine.extract.pdf.opening import render
from apps.evidence.engine.read import read_resume

REPEATS = 3
SCAN_DPI = 300
LONG_SCAN_PAGES = 30
SAMPLE_SECONDS = 0.05
INTEGRITY_CODES = {"hidden_text", "keyword_stuffing", "adversarial_encoding"}
PARTS = ("native", "integrity", "scan", "memory")


def files_of(shared: Path, segment: str) -> list[Path]:
    """The files of the labelled corpora that their manifests put in a segment."""
    return [
        manifest.parent / entry["file"]
        for manifest in sorted(shared.glob("corpus/*/manifest.json"))
        for entry in json.loads(manifest.read_text(encoding="utf-8"))
        if segment in entry.get("segments", ())
    ]


def cpu_seconds(work: Callable[[], object]) -> float:
    before, own = os.times(), time.process_time()
    work()
    after = os.times()
    children = after.children_user + after.children_system - before.children_user - before.children_system
    return time.process_time() - own + children


def _plumber_words(data: bytes) -> None:
    with pdfplumber.open(io.BytesIO(data)) as document:
        for page in document.pages:
            page.extract_words()


def native(shared: Path) -> dict[str, Any]:
    readers: dict[str, Callable[[bytes], object]] = {
        "extraction": read_document,
        "whole_parse": read_resume,
        "pdfplumber": _plumber_words,
    }
    rows: list[dict[str, Any]] = []
    for path in files_of(shared, "native"):
        data = path.read_bytes()
        times = {
            name: min(cpu_seconds(partial(read, data)) for _ in range(REPEATS))
            for name, read in readers.items()
        }
        rows.append({"file": path.name, "segments": ["native"], **times})
    total = {name: sum(row[name] for row in rows) for name in readers}
    return {
        "extraction_ratio": total["extraction"] / total["pdfplumber"],
        "whole_parse_ratio": total["whole_parse"] / total["pdfplumber"],
        "worst_whole_parse_ratio": max(row["whole_parse"] / row["pdfplumber"] for row in rows),
        "documents": rows,
    }


def integrity(shared: Path) -> dict[str, Any]:
    folder = shared / "corpus" / "integrity"
    cases = [
        (folder / one["file"], one["expect_finding"])
        for one in json.loads((folder / "manifest.json").read_bytes())
    ]
    innocent = [
        *files_of(shared, "native"),
        *files_of(shared, "docx"),
        *sorted(shared.glob("corpus/unlabelled/*.pdf")),
    ]
    rows = []
    for path, expected in [*cases, *((path, None) for path in innocent)]:
        found = {notice.code for notice in read_document(path.read_bytes()).notices} & INTEGRITY_CODES
        segment = "tampered" if expected else "innocent"
        rows.append(
            {"file": path.name, "segments": [segment], "right": found == ({expected} if expected else set())}
        )
    return {"right": sum(row["right"] for row in rows), "of": len(rows), "documents": rows}


def _clean_scans(shared: Path) -> list[Path]:
    return sorted(
        set(files_of(shared, "scanned"))
        & set(shared.glob("corpus/rendered/*")) - set(files_of(shared, "adverse"))
    )


def scan(shared: Path) -> dict[str, Any]:
    """The yardstick is `tesseract page.png -` on one thread, with the page already drawn at 300 dpi."""
    rows: list[dict[str, Any]] = []
    paths = _clean_scans(shared)
    read_resume(paths[0].read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "page.png"
        for path in paths:
            render(pdfium.PdfDocument(path)[0], SCAN_DPI / 72).convert("L").save(picture, compress_level=1)
            plain = partial(subprocess.run, ["tesseract", str(picture), "-"], capture_output=True, check=True)
            ours = cpu_seconds(partial(read_resume, path.read_bytes()))
            rows.append(
                {"file": path.name, "segments": ["scanned"], "ours": ours, "tesseract": cpu_seconds(plain)}
            )
    return {
        "ratio": sum(row["ours"] for row in rows) / sum(row["tesseract"] for row in rows),
        "worst_ratio": max(row["ours"] / row["tesseract"] for row in rows),
        "documents": rows,
    }


def memory(shared: Path) -> dict[str, Any]:
    """The most that the reader and its engines hold together while they read a 30-page scan. Needs Linux."""
    source, long = pdfium.PdfDocument(_clean_scans(shared)[0]), pdfium.PdfDocument.new()
    long.import_pages(source, [0] * LONG_SCAN_PAGES)
    script = "import sys; from apps.evidence.engine.read import read_resume;"
    script += "read_resume(open(sys.argv[1], 'rb').read())"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "long.pdf"
        long.save(path)
        with subprocess.Popen([sys.executable, "-c", script, str(path)]) as reader:
            peak = 0
            while reader.poll() is None:
                peak = max(peak, _resident_bytes(reader.pid))
                time.sleep(SAMPLE_SECONDS)
    return {"megabytes": round(peak / 1e6), "pages": LONG_SCAN_PAGES, "finished": reader.returncode == 0}


def _resident_bytes(pid: int) -> int:
    process = Path(f"/proc/{pid}")
    try:
        own = int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        children = [
            int(child) for path in process.glob("task/*/children") for child in path.read_text().split()
        ]
        # Between fork and exec, a child shows its parent's memory as its own.
        started = [
            one
            for one in children
            if Path(f"/proc/{one}/cmdline").read_bytes() != (process / "cmdline").read_bytes()
        ]
    except OSError:
        return 0
    return own + sum(map(_resident_bytes, started))


def run(shared: Path, parts: tuple[str, ...] = PARTS) -> dict[str, Any]:
    os.environ["OMP_THREAD_LIMIT"] = "1"
    measures = {"native": native, "integrity": integrity, "scan": scan, "memory": memory}
    return {part: measures[part](shared) for part in parts}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=os.environ.get("RESUMIDE_SHARED", "../shared"))
    parser.add_argument("--only", choices=PARTS, action="append", help="measure just this part")
    parser.add_argument("--json", action="store_true", help="print every document's row too")
    arguments = parser.parse_args()
    report = run(arguments.shared, tuple(arguments.only or PARTS))
    if arguments.json:
        print(json.dumps(report, indent=1))
        return
    for part, figures in report.items():
        print(part, *(f"{name}={round(value, 2)}" for name, value in figures.items() if name != "documents"))


if __name__ == "__main__":
    main()
