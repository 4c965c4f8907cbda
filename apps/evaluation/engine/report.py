"""An evaluation as it is stored. It holds figures by segment, and nothing about any one document."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from pydantic import TypeAdapter

from apps.evaluation.engine.metrics import METRICS, Metric
from apps.evaluation.engine.sources import Source
from apps.evaluation.engine.verdicts import Verdict


@dataclass(frozen=True, slots=True)
class SuiteRun:
    name: str
    seconds: float
    problem: str = ""  # why it stopped early


@dataclass(frozen=True, slots=True)
class Evaluation:
    made_on: str
    machine: str
    versions: Mapping[str, str]
    policy: str
    weights: Mapping[str, Mapping[str, float]]
    suites: tuple[SuiteRun, ...]
    verdicts: tuple[Verdict, ...]
    sources: tuple[Source, ...]
    test_partition: str = ""  # its hash; empty when the documents were open to development
    format: int = 1

    @property
    def unmet(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.status != "passed"]

    def by_metric(self) -> list[tuple[Metric, list[Verdict]]]:
        groups = groupby(self.verdicts, lambda verdict: verdict.metric)
        return [(METRICS[key], list(verdicts)) for key, verdicts in groups if key in METRICS]


EVALUATION = TypeAdapter(Evaluation)
