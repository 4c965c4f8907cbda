"""Finds the header of a table that a spreadsheet may have saved again."""

import csv
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

DELIMITERS = ",\t;"
LINES_ABOVE_HEADER = 10


@dataclass(frozen=True, slots=True)
class Header:
    names: list[str]  # in lower case
    delimiter: str
    line: int  # from 1
    quoted: bool


def read_header(lines: Iterator[str], columns: Collection[str]) -> Header | None:
    """Consumes `lines` up to the first that names one of the columns."""
    wanted = {column.lower() for column in columns}
    for number, line in enumerate(islice(lines, LINES_ABOVE_HEADER + 1), 1):
        for delimiter in DELIMITERS:
            names = [name.strip().lower() for name in next(csv.reader([line], delimiter=delimiter), [])]
            if wanted.intersection(names):
                return Header(names, delimiter, number, quoted=line.startswith('"'))
    return None
