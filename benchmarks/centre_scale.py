"""Queries and time of the review queue and cohort reports, at full size and at a tenth of it.

Everyone is in one cohort of one centre, and a quarter of the submissions are waiting. Rows are copies of one
real submission, with varied names, scores and requirements. It uses a throw-away SQLite database.
"""

import argparse
import os
import random
import tempfile
import time
import uuid
from collections import Counter
from datetime import timedelta
from statistics import median
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from apps.accounts.models import Cohort, User

SUBMISSIONS_EACH = 4
ADVISERS = 3
ALLOWED_GROWTH = 2.0


def _fill(students: int) -> tuple["User", "Cohort"]:
    from django.utils import timezone

    from apps.accounts.centres import appoint
    from apps.accounts.models import Centre, Enrolment, User
    from apps.jobs.postings import create_posting
    from apps.resumes.versions import create_resume
    from apps.review.engine.cohort import Mark, marks_of
    from apps.review.models import Submission, Tally
    from apps.review.submissions import snapshot
    from apps.review.tallies import attempt_of
    from apps.scoring.models import Analysis
    from apps.workspace.sample import sample_posting, sample_resume

    dice, now = random.Random(students), timezone.now()
    centre = Centre.objects.create(name=f"Centre of {students}")
    cohort = centre.cohorts.create(name="Everyone")
    advisers = [
        User.objects.create_user(f"adviser{number}.{students}@example.com") for number in range(ADVISERS)
    ]
    for adviser in advisers:
        appoint(adviser, centre)
    resume = create_resume(advisers[0], "Sample", sample_resume())
    posting = create_posting(advisers[0], sample_posting())
    fields = snapshot(
        Analysis.objects.create(owner=advisers[0], resume=resume, posting=posting), resume.current
    )

    people = User.objects.bulk_create(
        User(email=f"student{number}.{students}@example.com", name=f"Student {number}")
        for number in range(students)
    )
    Enrolment.objects.bulk_create(Enrolment(user=person, cohort=cohort) for person in people)
    analyses = Analysis.objects.bulk_create(Analysis(owner=person, resume=resume) for person in people)
    counts = Counter[Mark]()
    for analysis in analyses:
        rows = []
        for attempt in range(SUBMISSIONS_EACH):
            sent = now - timedelta(days=10 * (SUBMISSIONS_EACH - attempt) - dice.random() * 9)
            waiting = attempt == SUBMISSIONS_EACH - 1
            varied = {
                "state": "waiting" if waiting else dice.choice(["approved", "changes_requested"]),
                "decided_at": None if waiting else sent + timedelta(days=dice.random() * 5),
                "assignee": dice.choice([None, *advisers]),
                "ats": dice.uniform(30, 100),
                "alignment": dice.uniform(0, 100),
                "unmet": [f"skill {dice.randrange(30)}", f"phrase {uuid.uuid4()}"],
                "search_text": f"{analysis.owner.name} {analysis.owner.email} senior data analyst".lower(),
            }
            place = {"centre": centre, "cohort": cohort, "candidate": analysis.owner, "analysis": analysis}
            rows.append(Submission(version=resume.current, submitted_at=sent, **place, **(fields | varied)))
        Submission.objects.bulk_create(rows)
        counts.update(marks_of([attempt_of(row) for row in rows]))
    Tally.objects.bulk_create(
        Tally(cohort=cohort, chart=chart, label=label, students=count)
        for (chart, label), count in counts.items()
    )
    return advisers[0], cohort


def _measure(students: int, repeats: int) -> dict[str, dict[str, float]]:
    from django.db import connection, transaction
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    with transaction.atomic():
        adviser, cohort = _fill(students)
    client = Client(headers={"host": "localhost"})
    client.force_login(adviser)
    pages = {
        "queue": "/review/",
        "queue, last page": "/review/?page=9999",
        "queue, every status": "/review/?state=all",
        "queue, filtered": f"/review/?cohort={cohort.pk}&assignee={adviser.pk}",
        "queue, search for one student": "/review/?q=student123.",
        "queue, search in every status": "/review/?q=student123.&state=all",
        "report": f"/cohorts/{cohort.pk}/report",
        "report as CSV": f"/cohorts/{cohort.pk}/report.csv",
    }
    figures = {}
    for name, address in pages.items():
        with CaptureQueriesContext(connection) as queries:
            if client.get(address).status_code != 200:
                raise RuntimeError(f"{address} does not answer")
            count = len(queries)
        seconds = []
        for _ in range(repeats):
            start = time.process_time()
            client.get(address)
            seconds.append(time.process_time() - start)
        figures[name] = {"queries": count, "milliseconds": 1000 * median(seconds)}
    return figures


def run(students: int = 5_000, repeats: int = 15) -> dict[str, Any]:
    """Starts Django on a database of its own, so call it in a fresh process."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(RESUMIDE_DATA=folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="resumide.settings")
        from django.conf import settings
        from django.core.management import call_command

        from resumide.startup import start_django

        if settings.configured:
            raise RuntimeError("Django is already set up, and this would fill its database.")
        start_django()
        call_command("migrate", verbosity=0)
        tenth, full = _measure(students // 10, repeats), _measure(students, repeats)
    rows = []
    for page, small in tenth.items():
        growth = full[page]["milliseconds"] / small["milliseconds"]
        passed = growth <= ALLOWED_GROWTH and full[page]["queries"] == small["queries"]
        rows.append({"page": page, "tenth": small, "full": full[page], "growth": growth, "passed": passed})
    return {"students": students, "submissions": students * SUBMISSIONS_EACH, "pages": rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=5_000)
    print("| page | queries | ms at a tenth | ms at full size | growth |\n|---|---|---|---|---|")
    for row in run(parser.parse_args().students)["pages"]:
        tenth, full = row["tenth"], row["full"]
        print(
            f"| {row['page']} | {tenth['queries']}, {full['queries']} | {tenth['milliseconds']:.1f} "
            f"| {full['milliseconds']:.1f} | {row['growth']:.2f}{'' if row['passed'] else ' (misses)'} |"
        )


if __name__ == "__main__":
    main()
