"""`resumide parse`: read resumes into resume_v1 JSON."""

import argparse
from functools import partial
from pathlib import Path

from apps.evidence.engine.read import read_resume, to_resume_v1
from resumide.commands import batch


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="resumide parse", description="Read resumes into resume_v1 JSON.")
    parser.add_argument(
        "files", metavar="FILE", type=Path, nargs="+", help="a PDF, DOCX, PNG, JPEG or text file"
    )
    parser.add_argument("--out", metavar="DIR", type=Path, help="write DIR/STEM.json for each file")
    parser.add_argument("--jobs", metavar="N", type=int, default=1, help="read N files at a time")
    options = parser.parse_args(arguments)
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if len(options.files) > 1 and not options.out:
        parser.error("several files need --out DIR")
    if stem := batch.shared_stem(options.files):
        parser.error(f"two files would both be written to {stem}.json; rename one")
    return batch.each_file(options.files, partial(_parse, options.out), options.jobs)


def _parse(out: Path | None, path: Path) -> str | None:
    result = batch.to_json(to_resume_v1(read_resume(batch.read_file(path))))
    if out is None:
        return result
    batch.write_file(out / f"{path.stem}.json", f"{result}\n".encode())
    return None
