"""How well a rubric's scores follow a recruiter's own judgement."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

SAMPLES_NEEDED = 5


@dataclass(frozen=True, slots=True)
class Agreement:
    pairs: int  # of samples that the recruiter judged differently
    same_order: int
    tied: int
    reversed: int


def agreement(judged: Sequence[tuple[int, float]]) -> Agreement:
    """From each sample's judgement (higher is better) and score."""
    signs = [(a[0] - b[0]) * (a[1] - b[1]) for a, b in combinations(judged, 2) if a[0] != b[0]]
    return Agreement(len(signs), sum(s > 0 for s in signs), signs.count(0), sum(s < 0 for s in signs))
