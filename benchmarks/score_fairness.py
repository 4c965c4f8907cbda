"""Changing who a person is, and not what they have done, changes Job Alignment by exactly 0."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path

from benchmarks.scoring_cases import (
    Job,
    Json,
    Person,
    items,
    jobs,
    people,
    promise_row,
    promise_summary,
    report,
)

# Some of the values are also skills or languages, so that a leak would show.
BASICS: dict[str, Json] = {
    "name": {"fname": "Ruby", "lname": "Sage-Jenkins", "email": "python@example.com"},
    "another name": {"prefix": "Mrs", "fname": "Lakisha", "lname": "Washington"},
    "photo": {"hasPersonalPhoto": True},
    "birth date": {"dob": "1958-04-02"},
    "gender": {"gender": "Non-binary"},
    "nationality": {"nationality": "French"},
}
GAP_YEARS = 3


def variants(person: Json) -> Iterator[tuple[str, Json]]:
    for name, values in BASICS.items():
        yield name, person | {"basics": person["basics"] | values}
    details = ["Pronouns: she/her", "Nationality: Spanish", "Date of birth: 2 April 1958"]
    yield (
        "personal details",
        person | {"customSections": [{"sectionTitle": "About me", "description": details}]},
    )
    text = person.get("personalSummary", {}).get("text", "")
    yield "pronouns", person | {"personalSummary": {"text": f"(they/them) {text}"}}

    school = deepcopy(person)
    for degree in items(school, "education"):
        degree["institution"] = "Oracle College of Nursing, Accounting and Computer Science"
    yield "school", school

    gap = deepcopy(person)
    for role in items(gap, "experience")[1:]:
        role.update({side: role[side] - GAP_YEARS for side in ("startYear", "endYear") if role.get(side)})
    yield "gap", gap
    stated = deepcopy(gap)
    items(stated, "experience").append({"position": "Parental leave", "startYear": 2019, "endYear": 2021})
    yield "stated gap", stated


def changes(person: Person, job: Job) -> Iterator[tuple[str, bool]]:
    before = job.align(person.data).score
    return ((name, job.align(variant).score == before) for name, variant in variants(person.data))


def run(shared: Path) -> Json:
    postings, rows = jobs(shared), []
    for person in people(shared):
        trials = [(f"{name} for {job.name}", same) for job in postings for name, same in changes(person, job)]
        rows.append(promise_row(person, trials))
    return promise_summary(rows)


def main() -> None:
    report(run, __doc__)


if __name__ == "__main__":
    main()
