from collections.abc import Iterator, Sequence
from pathlib import Path

from apps.evaluation.engine.verdicts import Observation
from benchmarks import parity

SOURCES = {"people": "people", "generated": "invented", "extremes": "invented"}


def _exports(shared: Path, groups: Sequence[str], formats: Sequence[str]) -> Iterator[tuple[str, parity.Row]]:
    for group in groups:
        for row in parity.run(shared, [group], formats)["rows"]:
            yield SOURCES.get(group) or f"public-{Path(row['document']).suffix[1:]}", row


def _segments(row: parity.Row, *kinds: str) -> tuple[str, ...]:
    return tuple(f"{kind}:{row['segments'][kind]}" for kind in kinds)


def formats(shared: Path) -> Iterator[Observation]:
    for source, row in _exports(shared, (*SOURCES, "public"), ("pdf", "docx", "txt", "md")):
        segments = _segments(row, "template", "format", "language")
        yield Observation("verified", source, row["document"], row["verified"], 1, segments)
        if row["verified"]:
            yield Observation("truly_verified", source, row["document"], not row["falsely_verified"])


def latex(shared: Path) -> Iterator[Observation]:
    for source, row in _exports(shared, tuple(SOURCES), ("latex",)):
        right = row["verified"] and not row["falsely_verified"]
        yield Observation("latex_verified", source, row["document"], right, 1, _segments(row, "template"))
