"""What it costs to load and to save a resume at version 2,000, against version 20."""

import argparse
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any

TARGET_RATIO = 1.5


def run(short: int = 20, long: int = 2_000, rounds: int = 100) -> dict[str, Any]:
    """Needs Django and a migrated database. Each timed save is rolled back, so the lengths stay exact."""
    from django.db import connection, transaction
    from django.test.utils import CaptureQueriesContext

    from apps.accounts.models import User
    from apps.resumes.access import resume_for
    from apps.resumes.engine.operations import SetValue
    from apps.resumes.engine.resume_v1 import from_resume_v1
    from apps.resumes.models import Resume
    from apps.resumes.versions import create_resume, save_edit

    bullets = [
        f"Cut the turnaround of route {n} by {n + 3} minutes with a new loading order" for n in range(6)
    ]
    role = {"company": "Brackwater Ferries", "position": "Planner", "startYear": 2020, "description": bullets}
    content = from_resume_v1({"basics": {"fname": "Ingrid"}, "experience": {"items": [role] * 8}})
    owner = User.objects.create_user("benchmark@example.com")

    def load(resume: Resume) -> object:
        return resume_for(owner, resume.pk).current.content

    def save(resume: Resume, text: str) -> None:
        fresh = resume_for(owner, resume.pk)
        save_edit(fresh, fresh.current, [SetValue("experience-0-description-0", text)], owner, token=text)

    def measure(action: Callable[[], object]) -> tuple[float, int]:
        connection.queries_log.clear()
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            action()
            elapsed = time.perf_counter() - start
            transaction.set_rollback(True)
        return elapsed * 1000, len(queries)

    resumes = [create_resume(owner, "Benchmark", content) for _ in (short, long)]
    for resume, length in zip(resumes, (short, long), strict=True):
        for number in range(2, length + 1):
            save(resume, f"Wording {number}")

    figures: dict[str, Any] = {"database": connection.vendor, "versions": [short, long], "rounds": rounds}
    actions: dict[str, Callable[[Resume], object]] = {"load": load, "save": partial(save, text="Timed")}
    for name, action in actions.items():
        # The two take turns, so that a busy machine slows both alike.
        pairs = [[measure(partial(action, resume)) for resume in resumes] for _ in range(rounds)]
        medians = [statistics.median(pair[side][0] for pair in pairs) for side in (0, 1)]
        figures[name] = {
            "median_ms": [round(median, 2) for median in medians],
            "ratio": round(medians[1] / medians[0], 2),
            "queries": sorted({count for pair in pairs for _, count in pair}),
        }
    figures["met"] = all(
        figures[n]["ratio"] <= TARGET_RATIO and len(figures[n]["queries"]) == 1 for n in actions
    )
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="With DATABASE_URL it makes a test database there."
    )
    parser.add_argument("--versions", type=int, default=2_000)
    versions = parser.parse_args().versions
    with TemporaryDirectory() as folder:
        os.environ.update(RESUMIDE_DATA=folder, DJANGO_SETTINGS_MODULE="resumide.settings")
        import django
        from django.db import connection

        django.setup()
        original = connection.settings_dict["NAME"]
        on_disk = connection.vendor == "sqlite"
        connection.settings_dict["TEST"]["NAME"] = (
            f"{folder}/history.sqlite3" if on_disk else "benchmark_history"
        )
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            figures = run(long=versions)
        finally:
            connection.creation.destroy_test_db(original, verbosity=0)
    print(json.dumps(figures, indent=2))
    return 0 if figures["met"] else 1


if __name__ == "__main__":
    sys.exit(main())
