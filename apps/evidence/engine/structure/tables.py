"""Entries that are set out as a table, or side by side."""

from collections.abc import Sequence
from dataclasses import replace

from apps.evidence.engine.structure import dates, lexicon
from apps.evidence.engine.structure.paragraphs import Row
from apps.evidence.engine.structure.span import key

COLUMN_SLACK_EM = 2


def under_column_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The first row of a table names the field that each column holds."""
    titles = rows[0].paragraphs
    fields = [
        next(filter(None, map(lexicon.labels().get, (key(each.text), *each.span.tokens))), None)
        for each in titles
    ]
    if (
        len(rows) < 2
        or len(titles) < 3
        or 3 * sum(map(bool, fields)) < 2 * len(titles)
        or dates.periods(rows[0].text)
    ):
        return rows
    named = [field if field not in fields[:index] else None for index, field in enumerate(fields)]
    for row in rows[1:]:
        for paragraph in row.paragraphs:
            middle = paragraph.left + paragraph.right
            nearest = min(titles, key=lambda title: abs(title.left + title.right - middle))
            paragraph.label = named[titles.index(nearest)]
    return rows[1:]


def one_below_another(rows: Sequence[Row]) -> Sequence[Row]:
    """Entries stand side by side when a row holds several periods, under as many first lines."""
    counts = [
        sum(any(period.is_range for period in dates.periods(each.text)) for each in row.paragraphs)
        for row in rows
    ]
    columns = max(counts)
    if columns < 2 or len(rows[0].paragraphs) % columns or counts.index(columns) > 3:
        return rows
    firsts = rows[0].paragraphs[:: len(rows[0].paragraphs) // columns]
    edges = [first.left - COLUMN_SLACK_EM * rows[0].style.size for first in firsts[1:]]
    stacked = []
    for column in range(columns):
        for row in rows:
            if own := [each for each in row.paragraphs if sum(each.left > edge for edge in edges) == column]:
                stacked.append(replace(row, paragraphs=own, beside=None))
    return stacked
