"""Counts that single nobody out."""

from collections.abc import Mapping

SMALLEST_GROUP = 5  # people


def suppress(counts: Mapping[str, int]) -> dict[str, int | None]:
    """None for each group of one to four, and for as many more as stop subtraction from revealing them."""
    hidden: set[str] = set()
    for key in sorted((key for key in counts if counts[key]), key=counts.__getitem__):
        exposed = len(hidden) == 1 or 0 < sum(counts[each] for each in hidden) < SMALLEST_GROUP
        if counts[key] < SMALLEST_GROUP or exposed:
            hidden.add(key)
    return {key: None if key in hidden else count for key, count in counts.items()}
