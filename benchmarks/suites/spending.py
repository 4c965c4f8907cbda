import os
from collections.abc import Iterator
from pathlib import Path

from apps.authoring.engine.suggest import suggest
from apps.evaluation.engine.verdicts import Observation
from apps.evidence.engine.generator.samples import sample
from apps.exports.engine.export import render, verify
from apps.jobs.engine.parse import parse_posting
from apps.resumes.engine.load import load_resume
from apps.scoring.engine.files import score_file
from benchmarks import postings, score_speed
from benchmarks.scoring_cases import AS_OF, people
from benchmarks.suites.matching import source_of

APPLICATIONS = 12


def latency(shared: Path) -> Iterator[Observation]:
    for posting in postings.real(shared):
        yield Observation("posting_ms", "postings", posting.name, postings.measure(posting)["milliseconds"])
    sources = {person.name: source_of(person, shared) for person in people(shared)}
    for row in score_speed.run(shared)["rows"]:
        name, times = row["document"], row["again_ms"]
        yield Observation("score_ms", sources[name], name, sum(times), len(times))


def _cpu_seconds() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def cost(shared: Path) -> Iterator[Observation]:
    """Without a language model, processor time is all that an application costs."""
    text = next(postings.invented()).text
    for seed in range(1 + APPLICATIONS):
        made, started = sample(seed, "en", "pdf"), _cpu_seconds()
        rubric, resume = parse_posting(text), load_resume(made.data).resume
        score_file(made.data, as_of=AS_OF, rubric=rubric, posting_text=text)
        suggest(resume, rubric)
        verify(render(resume, "pdf"))
        if seed:  # the first pays for imports, which a worker does once
            yield Observation("application_seconds", "invented", made.name, _cpu_seconds() - started)
