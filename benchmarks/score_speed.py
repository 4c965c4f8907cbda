"""Scoring a version again, in CPU milliseconds, with its file already measured."""

import time
from pathlib import Path

from apps.exports.engine.export import render
from apps.resumes.engine.load import load_resume
from apps.resumes.engine.resume_v1 import from_resume_v1
from apps.scoring.engine.ats.measure import measure_file
from apps.scoring.engine.score import score
from benchmarks import statistics
from benchmarks.scoring_cases import AS_OF, Job, Json, Person, jobs, people, report


def _row(person: Person, postings: list[Job]) -> Json:
    resume = from_resume_v1(person.data)
    pdf = render(resume, "pdf").data
    reading = load_resume(pdf).reading
    file = measure_file(pdf, reading) if reading else None

    def milliseconds(job: Job) -> float:
        start = time.process_time()
        score(resume, as_of=AS_OF, rubric=job.rubric, posting_text=job.text, file=file)
        return round(1000 * (time.process_time() - start), 2)

    first, again = zip(*((milliseconds(job), milliseconds(job)) for job in postings), strict=True)
    return {"document": person.name, "segments": [person.field], "first_ms": first, "again_ms": again}


def _estimate(rows: list[Json], key: str, share: float) -> statistics.Estimate:
    return statistics.bootstrap(
        rows, lambda some: statistics.percentile([t for row in some for t in row[key]], share)
    )


def run(shared: Path) -> Json:
    postings = jobs(shared)
    rows = [_row(person, postings) for person in people(shared)]
    return {
        "again_median_ms": _estimate(rows, "again_ms", 0.5),
        "again_p95_ms": _estimate(rows, "again_ms", 0.95),
        "first_p95_ms": _estimate(rows, "first_ms", 0.95),
        "rows": rows,
    }


def main() -> None:
    report(run, __doc__)


if __name__ == "__main__":
    main()
