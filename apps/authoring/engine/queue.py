"""Findings gathered by the part of the page where they are fixed, the most useful first."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from apps.resumes.engine.tree import Place
from apps.scoring.engine.result import Finding

SHORT_QUEUE = 7
SHORT_QUEUE_PER_RULE = 3  # so that one long posting does not bury all else


@dataclass(frozen=True, slots=True)
class Task:
    part: str  # empty where no one part of the resume is at fault
    findings: tuple[Finding, ...]

    @property
    def first(self) -> Finding:
        return self.findings[0]


def part_of(place: Place | None) -> str:
    """A bullet is edited alone; fields and skills with their entry; a heading with its section."""
    if place is None:
        return ""
    if place.slot == "bullet" and place.kind != "skills":
        return place.node.id
    return place.entry.id if place.entry else place.section.id if place.section else ""


def tasks_of(findings: Iterable[Finding], index: Mapping[str, Place]) -> list[Task]:
    """`findings` are ranked by impact and then effort, and the tasks keep that order."""
    gathered: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        part = "" if finding.requirement else part_of(index.get(finding.target))
        gathered.setdefault((part, "" if part else finding.id), []).append(finding)
    return [Task(part, tuple(found)) for (part, _), found in gathered.items()]


def shortlist(tasks: Sequence[Task]) -> list[Task]:
    seen: Counter[str] = Counter()
    spare = set()
    for position, task in enumerate(tasks):
        seen[task.first.rule] += 1
        if seen[task.first.rule] > SHORT_QUEUE_PER_RULE:
            spare.add(position)
    chosen = sorted(range(len(tasks)), key=lambda position: position in spare)[:SHORT_QUEUE]
    return [tasks[position] for position in chosen]
