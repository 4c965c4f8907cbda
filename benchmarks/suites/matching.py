import csv
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from apps.evaluation.engine.verdicts import Observation
from apps.jobs.engine.parse import parse_posting
from apps.jobs.engine.taxonomy.mapping import MemoryIndex, concepts_for
from apps.jobs.engine.taxonomy.releases import read_releases
from apps.resumes.engine.resume_v1 import from_resume_v1
from apps.scoring.engine.confidence import Evidence
from apps.scoring.engine.stored import RESULT, adapt_result
from benchmarks import postings, score_fairness, score_metamorphic, score_validity, writer
from benchmarks.scoring_cases import Job, Person, jobs, people
from benchmarks.writer_cases import cases

NAMED_DOMAINS = ("software", "data", "finance", "nursing", "academic")


def _domain(posting: str) -> str:
    name = posting.partition("-")[0]
    return f"domain:{name if name in NAMED_DOMAINS else 'other'}"


def source_of(person: Person, shared: Path) -> str:
    return "people" if (shared / "corpus" / "people" / f"{person.name}.json").exists() else "invented"


def requirements(shared: Path) -> Iterator[Observation]:
    for posting in postings.real(shared):
        row, about = postings.measure(posting), ("postings", posting.name)
        segments = (_domain(posting.name), f"language:{parse_posting(posting.text).language}")
        yield Observation("requirement_f1", *about, 2 * row["right"], row["wanted"] + row["found"], segments)
        yield Observation("importance", *about, row["importance_right"], row["right"], segments)
        yield Observation("spans", *about, not row["bad_spans"])
    yield from _mapping(shared)


def _mapping(shared: Path) -> Iterator[Observation]:
    """TechWolf does not say which posting a sentence is from, so a sentence is the document."""
    labels: dict[tuple[str, str], set[str]] = defaultdict(set)
    for path in sorted((shared / "jobs/techwolf").glob("*_validation_annotations.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                labels[row["sentence"], row["sub_span"] or row["span"]].add(row["label"])
    esco = next(r for r in read_releases(shared / "taxonomy") if (r.source, r.version) == ("esco", "1.1.1"))
    asserted = concepts_for([span for _, span in labels], MemoryIndex(list(esco.entries)))
    for entry, ((sentence, _), wanted) in zip(asserted, labels.items(), strict=True):
        if entry:
            yield Observation("mapping", "techwolf", sentence, entry.label in wanted)


def _checks(person: Person, job: Job) -> dict[str, bool]:
    result = job.score(person.data)
    again = replace(job, rubric=parse_posting(job.text)).score(from_resume_v1(deepcopy(person.data)))
    unsafe = job.score(person.data, Evidence(unsafe=True))
    scores = (unsafe.evidence_confidence, unsafe.ats_compatibility, unsafe.job_alignment)
    return {
        "determinism": result == again,
        "gating": all(each.score is None and bool(each.reason) for each in scores),
        "legacy": adapt_result(RESULT.dump_python(result, mode="json")) == result,
    }


def scoring(shared: Path) -> Iterator[Observation]:
    everyone, offers = people(shared), jobs(shared)
    sources = {person.name: source_of(person, shared) for person in everyone}
    for number, person in enumerate(everyone):
        for metric, held in _checks(person, offers[number % len(offers)]).items():
            yield Observation(metric, sources[person.name], person.name, held)
    for row in score_validity.run(shared)["rows"]:
        about, segments = ("postings", row["document"]), (_domain(row["document"]),)
        yield Observation("ranking", *about, row["auc"], 1, segments)
        yield Observation("states", *about, row["agreed"], row["compared"], segments)
    for row in score_metamorphic.run(shared)["rows"]:
        yield Observation(
            "metamorphic", sources[row["document"]], row["document"], row["held"], row["trials"]
        )


def fairness(shared: Path) -> Iterator[Observation]:
    offers = jobs(shared)
    for person in people(shared):
        source = source_of(person, shared)
        for change, same in (each for job in offers for each in score_fairness.changes(person, job)):
            yield Observation("counterfactual", source, person.name, same, 1, (f"change:{change}",))


def writing(shared: Path) -> Iterator[Observation]:
    """A line, with all its rewrites, is the document."""
    for case in cases():
        passed, about = writer.judge(case, case.after)["passed"], ("writer-cases", case.block.line)
        if case.kind == "faithful":
            yield Observation("faithful", *about, passed)
        else:
            yield Observation("fabrications", *about, not passed)
