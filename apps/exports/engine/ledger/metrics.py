"""The figures in a line, each with the context that the line and its entry give it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from apps.authoring.engine.grounding import CHECKED_CHARACTERS, SHARED_OPENING
from apps.authoring.engine.quantities import Quantity, quantities
from apps.authoring.engine.words import Token, meaning, tokens
from apps.exports.engine.ledger.declared import NOT_STATED
from apps.resumes.engine.periods import period_of
from apps.resumes.engine.tree import Place

YEAR = re.compile(r"(?:19|20)\d\d")
ROUNDING_POINTS = 1.0  # of a percentage
SHARED_WORK = "The line describes shared work."


@dataclass(frozen=True, slots=True)
class Metric:
    text: str
    measurement: str
    unit: str
    scope: str
    time_window: str
    baseline: str | None = None
    endpoint: str | None = None
    attribution_limit: str | None = None
    inputs: tuple[int, ...] = ()  # the positions, among the line's metrics, of those that it follows from
    rule: str = ""


def metrics_of(place: Place) -> list[Metric]:
    text = place.text
    line = tokens(text)
    found = [quantity for quantity in quantities(text, line) if _measures(quantity, line, text)]
    period = str(period_of(place.entry)) or place.entry.text("date") if place.entry else ""
    shared = SHARED_WORK if SHARED_OPENING.match(text) else None
    metrics = [
        Metric(
            quantity.text,
            _measurement(quantity, line),
            " per ".join(filter(None, [quantity.unit or "count", quantity.period])),
            place.context or NOT_STATED,
            period or NOT_STATED,
            attribution_limit=shared,
        )
        for quantity in found
    ]
    for start in range(len(found) - 1):
        if (found[start].role, found[start + 1].role) == ("from", "to") and len(text) <= CHECKED_CHARACTERS:
            _link_change(metrics, found, start)
    return metrics


def _measures(quantity: Quantity, line: Sequence[Token], text: str) -> bool:
    """Not a year, and not part of a name such as "ISO 9001" or "COVID-19"."""
    if quantity.unit:
        return True
    first = quantity.span.start
    before = line[first - 1] if first > 1 else None
    named = before and before.is_word and not before.text.islower()
    joined = re.search(r"[^\W\d]-?$", text[max(0, line[first].start - 2) : line[first].start])
    return not (named or joined or YEAR.fullmatch(quantity.text) or quantity.text.lower() == "one")


def _measurement(quantity: Quantity, line: Sequence[Token]) -> str:
    nearby = line[max(0, quantity.span.start - 12) : quantity.span.stop + 12]
    words = (token.text for token in nearby if token.is_word and meaning(token.text) in quantity.subject)
    return " ".join(dict.fromkeys(words)) or NOT_STATED


def _link_change(metrics: list[Metric], found: Sequence[Quantity], start: int) -> None:
    """Gives "from A to B" its ends, and a percentage that follows from them its rule."""
    old, new = found[start : start + 2]
    for position in (start, start + 1):
        metrics[position] = replace(metrics[position], baseline=old.text, endpoint=new.text)
    first, last = _number(old), _number(new)
    if not first or last is None or old.unit not in ("", new.unit):
        return
    change = abs(last - first) / first * 100
    for position, quantity in enumerate(found):
        stated = _number(quantity) if quantity.unit == "%" and quantity not in (old, new) else None
        if stated is not None and abs(stated - change) <= ROUNDING_POINTS:
            metrics[position] = replace(
                metrics[position],
                baseline=old.text,
                endpoint=new.text,
                inputs=(start, start + 1),
                rule=f"|{new.value} − {old.value}| ÷ {old.value} × 100, rounded",
            )


def _number(quantity: Quantity) -> float | None:
    return float(quantity.value) if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", quantity.value) else None
