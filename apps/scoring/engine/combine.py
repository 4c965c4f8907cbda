from collections.abc import Mapping

from apps.scoring.engine.result import Dimension, Score


def combine(
    weights: Mapping[str, float], shares: Mapping[str, float | None], labels: Mapping[str, str]
) -> Score:
    """The weighted mean of shares from 0 to 1. A missing share leaves the denominator and lowers coverage."""
    known = {name: share for name in weights if (share := shares.get(name)) is not None}
    dimensions = tuple(
        Dimension(name, labels[name], weight, round(100 * known[name], 1) if name in known else None)
        for name, weight in weights.items()
    )
    judged = sum(weights[name] for name in known)
    if not judged:
        return Score(reason="There is nothing here that we can judge.", coverage=0.0, dimensions=dimensions)
    mean = sum(weights[name] * share for name, share in known.items()) / judged
    return Score(round(100 * mean, 1), None, round(judged / sum(weights.values()), 2), dimensions)
