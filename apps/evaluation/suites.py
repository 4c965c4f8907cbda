"""Where observations come from: a benchmark suite in a process of its own, or the locked test partition."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from pydantic import TypeAdapter

from apps.core.engine.errors import Refusal
from apps.core.files import read_bytes
from apps.evaluation.annotating import gold_of
from apps.evaluation.engine.labels import Labels, compare
from apps.evaluation.engine.partitions import segments_of
from apps.evaluation.engine.report import SuiteRun
from apps.evaluation.engine.verdicts import Observation
from apps.evaluation.models import Document
from apps.evidence.engine.read import read_resume
from apps.evidence.store import reading_of
from apps.scoring.models import LocalPolicy

Progress = Callable[[str], None]
OBSERVATION = TypeAdapter(Observation)
SUITE_SECONDS = 1_800
PACKAGES = Path(__file__).parents[2]  # the folder that holds `apps` and `benchmarks`


def run_suites(
    names: Sequence[str], shared: Path, policy: LocalPolicy | None, jobs: int, progress: Progress
) -> tuple[list[SuiteRun], list[Observation]]:
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    if policy:
        environment["RESUMIDE_BENCHMARK_POLICY"] = json.dumps([policy.version, policy.changes])
    with ThreadPoolExecutor(jobs) as pool:
        futures = [pool.submit(_run_suite, name, shared, environment) for name in names]
        for done, future in enumerate(as_completed(futures), 1):
            run, rows = future.result()
            outcome = run.problem or f"{len(rows)} observations"
            progress(f"[{done}/{len(names)}] {run.name}, {run.seconds:.0f} s: {outcome}")
    results = [future.result() for future in futures]
    return [run for run, _ in results], [row for _, rows in results for row in rows]


def _run_suite(name: str, shared: Path, environment: Mapping[str, str]) -> tuple[SuiteRun, list[Observation]]:
    """A suite that stops early gives nothing: the documents that it got through are the easy ones."""
    command = [sys.executable, "-m", "benchmarks.suites", name, "--shared", str(shared.resolve())]
    started, rows, problem = time.monotonic(), [], ""
    try:
        done = subprocess.run(
            command, cwd=PACKAGES, env=environment, capture_output=True, timeout=SUITE_SECONDS, check=True
        )
        rows = [OBSERVATION.validate_json(line) for line in done.stdout.splitlines()]
    except subprocess.TimeoutExpired:
        problem = f"It took more than {SUITE_SECONDS} seconds."
    except subprocess.CalledProcessError as error:
        problem = error.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "It was killed."
    return SuiteRun(name, round(time.monotonic() - started, 1), problem), rows


def observe_locked(documents: Sequence[Document], progress: Progress) -> Iterator[Observation]:
    """Each file is read again, since it is today's reader that the gate is about."""
    for done, document in enumerate(documents, 1):
        if (gold := gold_of(document)) is not None:
            yield from _observe(document, gold)
        progress(f"[{done}/{len(documents)}] {'read' if gold is not None else 'skipped: not labelled yet'}")


def _observe(document: Document, gold: Labels) -> Iterator[Observation]:
    segments = segments_of(reading_of(document.upload))
    about = document.corpus.name, document.upload.sha256
    try:
        reading = read_resume(read_bytes(document.upload.file))
    except Refusal:
        yield Observation("critical_f1", *about, 0, sum(item.startswith("/") for item in gold), segments)
        yield Observation("withheld", *about, 1)
        return
    pairs, withheld = compare(gold, reading), reading.status != "ok"
    values = sum(bool(pair.label) + bool(pair.field) for pair in pairs)
    unflagged = sum(not (pair.right or withheld or reading.is_uncertain(pair.pointer)) for pair in pairs)
    yield Observation("critical_f1", *about, 2 * sum(pair.right for pair in pairs), values, segments)
    yield Observation("wrong_unflagged", *about, unflagged, len(pairs))
    yield Observation("withheld", *about, withheld)
