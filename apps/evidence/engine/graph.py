"""The stored form of a Reading: pages, words, lines, blocks and the fields that cite them."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from apps.evidence.engine.reading import Reading

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Graph:
    format: int
    reading: Reading


GRAPH = TypeAdapter(Graph)


def to_stored(reading: Reading) -> dict[str, Any]:
    stored: dict[str, Any] = GRAPH.dump_python(Graph(FORMAT, reading), mode="json")
    return stored


def from_stored(stored: dict[str, Any]) -> Reading:
    return GRAPH.validate_python(stored).reading
