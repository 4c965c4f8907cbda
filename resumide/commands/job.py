"""`resumide job`: postings to rubrics."""

import argparse
from dataclasses import asdict
from functools import partial
from pathlib import Path

from apps.jobs.engine.parse import parse_posting
from apps.jobs.engine.source import posting_text
from resumide.commands import batch


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="resumide job", description="Turn job postings into rubrics.")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="text, HTML, PDF or DOCX")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write DIR/STEM.json; needed for several files"
    )
    options = parser.parse_args(arguments)
    if len(options.files) > 1 and not options.out:
        parser.error("several files need --out DIR")
    if stem := batch.shared_stem(options.files):
        parser.error(f"two files would both be written to {stem}.json; rename one")
    return batch.each_file(options.files, partial(_convert, options.out))


def _convert(folder: Path | None, path: Path) -> str | None:
    text = posting_text(batch.read_file(path))
    output = batch.to_json({**asdict(parse_posting(text)), "text": text})
    if folder is None:
        return output
    batch.write_file(folder / f"{path.stem}.json", f"{output}\n".encode())
    return None
