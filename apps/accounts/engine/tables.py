"""CSV as spreadsheets save it, and CSV that is safe for them to open."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from apps.core.engine.errors import Refusal

DELIMITERS = ",;\t|"
SAMPLE_ROWS = 200
UNREADABLE = "\N{REPLACEMENT CHARACTER}"
SAVE_AS = "In your spreadsheet, choose Save As, then “CSV UTF-8”, and upload that file."
# Also after a separator, because a spreadsheet in another locale splits cells there.
FORMULA_START = re.compile(r"(^|[,;\t\r\n])(?=[^\S\t\r\n]*+\"*+[=+\-@＝＋－＠])")


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as the spreadsheet shows it
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def read_rows(data: bytes) -> list[Row]:
    """The rows that hold anything. Bytes that are not UTF-8 become `UNREADABLE`, for the caller to name."""
    text = data.decode("utf-8-sig", errors="replace")
    if "\0" in text:
        raise Refusal(f"This is a workbook or UTF-16 text, not a UTF-8 CSV file. {SAVE_AS}", code="not_csv")
    try:
        delimiter = max(DELIMITERS, key=lambda candidate: _regular_rows(text, candidate))
        reader = _split(text, delimiter)
        rows = [Row(number, tuple(map(_tidy, cells))) for number, cells in enumerate(reader, 1)]
    except csv.Error:
        raise Refusal(f"A cell is far too long, or a quotation mark is never closed. {SAVE_AS}") from None
    return [row for row in rows if any(row.cells)]


def _split(text: str, delimiter: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _regular_rows(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows this delimiter cuts into the same number of cells, and that number."""
    widths = Counter(len(row) for row in islice(_split(text, delimiter), SAMPLE_ROWS) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _tidy(cell: str) -> str:
    cell = re.sub("[\u200b\u2060\ufeff\u00ad]", "", unicodedata.normalize("NFC", cell))
    return "\n".join(" ".join(line.split()) for line in cell.strip().splitlines())


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads accents."""
    stream = io.StringIO()
    csv.writer(stream).writerows([_inert(cell) for cell in row] for row in rows)
    return stream.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    return FORMULA_START.sub(r"\1'", str(cell))
