"""Do people of a posting's field outrank the others? Do requirement states agree with our labels?"""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks import statistics
from benchmarks.scoring_cases import DATA, Job, Json, Person, jobs, people, report

LABELLED_TYPES = ("skill", "certification", "education", "language", "experience_years")


def _ranking(job: Job, everyone: list[Person]) -> Json:
    scores = {person.name: job.align(person.data).score or 0.0 for person in everyone}
    inside = [person.name for person in everyone if person.field == job.field]
    pairs = [(own, other) for own in inside for other in scores if other not in inside]
    wins = [(scores[own] > scores[other]) + (scores[own] == scores[other]) / 2 for own, other in pairs]
    misses = [
        f"{own} {scores[own]} is not above {other} {scores[other]}"
        for own, other in pairs
        if scores[own] <= scores[other]
    ]
    return {"auc": fmean(wins), "misses": misses}


def _label(quote: str, labels: dict[str, str], quotes: set[str]) -> str:
    named = {name: state for state, names in labels.items() for name in names.split("; ")}
    by_opening = (state for name, state in named.items() if name not in quotes and quote.startswith(name))
    return named.get(quote) or next(by_opening, "not_met")


def _states(
    job: Job, person: Person, gold: list[Json], labels: dict[str, str]
) -> Iterator[tuple[str, str, str | None]]:
    """Each labelled requirement, its label, and our state; None where the posting's parser missed it."""
    matches = job.align(person.data).requirements
    for wanted in (requirement for requirement in gold if requirement["type"] in LABELLED_TYPES):
        quote = wanted["quote"].casefold()
        same = [
            match
            for match in matches
            if match.type == wanted["type"]
            and (match.quote.casefold() in quote or quote in match.quote.casefold())
            and (
                match.type != "skill"
                or 2 * min(len(quote), len(match.quote)) > max(len(quote), len(match.quote))
            )
        ]
        nearest = min(same, key=lambda match: abs(len(match.quote) - len(quote)), default=None)
        label = _label(wanted["quote"], labels, {requirement["quote"] for requirement in gold})
        yield wanted["quote"], label, nearest.state if nearest else None


def _row(job: Job, everyone: list[Person], labelled: dict[str, dict[str, str]], shared: Path) -> Json:
    gold = json.loads((shared / "jobs" / "postings" / f"{job.name}.gold.json").read_bytes())["requirements"]
    states = [
        (person.name, *state)
        for person in everyone
        if person.name in labelled
        for state in _states(job, person, gold, labelled[person.name])
    ]
    compared = [state for state in states if state[-1]]
    wrong = [
        f"{name}: {quote} is {label}, scored {ours}" for name, quote, label, ours in compared if label != ours
    ]
    ranking = _ranking(job, everyone)
    return {
        "document": job.name,
        "segments": [job.field, job.part],
        "auc": ranking["auc"],
        "agreed": len(compared) - len(wrong),
        "agreed_on_met": sum((label == "met") == (ours == "met") for *_, label, ours in compared),
        "compared": len(compared),
        "not_parsed": len(states) - len(compared),
        "misses": ranking["misses"] + wrong,
    }


def _summary(rows: list[Json]) -> Json:
    return {
        "auc": statistics.mean([row["auc"] for row in rows]),
        "agreement": statistics.ratio([(row["agreed"], row["compared"]) for row in rows]),
        "agreement_on_met": statistics.ratio([(row["agreed_on_met"], row["compared"]) for row in rows]),
        "compared": sum(row["compared"] for row in rows),
        "not_parsed": sum(row["not_parsed"] for row in rows),
    }


def run(shared: Path) -> Json:
    everyone, labels = people(shared), tomllib.loads((DATA / "scoring_labels.toml").read_text("utf-8"))
    fields = {person.field for person in everyone}
    rows = [
        _row(job, everyone, labels.get(job.name, {}), shared) for job in jobs(shared) if job.field in fields
    ]
    parts = {part: [row for row in rows if part in row["segments"]] for part in ("development", "held_out")}
    return {**_summary(rows), **{part: _summary(own) for part, own in parts.items() if own}, "rows": rows}


def main() -> None:
    report(run, __doc__)


if __name__ == "__main__":
    main()
