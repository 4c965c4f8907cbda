"""What is measured once per file and stored. It holds no weights, so any policy can score it."""

from collections.abc import Mapping
from dataclasses import dataclass

MEASUREMENT_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Damage:
    rule: str
    shares: Mapping[str, float]  # by dimension, the main one first: how much of it is lost, from 0 to 1
    message: str
    expected: str = ""
    got: str = ""
    page: int | None = None  # from 1
    box: tuple[float, float, float, float] | None = None
    readers: tuple[str, ...] = ()
    places: int = 1  # how many lines of the page it stands for


@dataclass(frozen=True, slots=True)
class FileMeasurement:
    readers: tuple[str, ...]
    dimensions: tuple[str, ...]  # those that could be measured
    damage: tuple[Damage, ...]
    page_sizes: tuple[tuple[float, float], ...] = ()  # width and height in points
    format: int = MEASUREMENT_FORMAT
