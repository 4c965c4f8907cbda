"""Confidence bounds for the benchmarks."""

import random
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import TypedDict, TypeVar

Row = TypeVar("Row")
RESAMPLES = 1_000
TAIL = 0.025


class Estimate(TypedDict):
    value: float
    low: float
    high: float
    n: int


def bootstrap(
    rows: Sequence[Row],
    statistic: Callable[[Sequence[Row]], float],
    resamples: int = RESAMPLES,
    seed: int = 0,
) -> Estimate:
    """A statistic with its 95% percentile bounds. Rows are resampled, so give one per document."""
    if not rows:
        raise ValueError("There are no rows to resample.")
    chance = random.Random(seed)
    values = sorted(statistic(chance.choices(rows, k=len(rows))) for _ in range(resamples))
    cut = int(TAIL * resamples)
    return Estimate(
        value=round(statistic(rows), 4),
        low=round(values[cut], 4),
        high=round(values[-1 - cut], 4),
        n=len(rows),
    )


def mean(values: Sequence[float]) -> Estimate:
    return bootstrap(values, fmean)


def ratio(counts: Sequence[tuple[float, float]]) -> Estimate:
    """Pooled hits over pooled trials, from one (hits, trials) pair per document."""
    return bootstrap(counts, lambda rows: sum(hits for hits, _ in rows) / (sum(n for _, n in rows) or 1))


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def describe(estimate: Estimate) -> str:
    return "{value:.3f} (95% bounds {low:.3f} to {high:.3f}, n = {n})".format(**estimate)
