from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from apps.core.engine import limits
from apps.core.engine.errors import Refusal
from apps.jobs.engine.corpus import count_demand, read_corpus
from apps.jobs.market import store_corpus

PROGRESS_POSTINGS = 500


class Command(BaseCommand):
    help = "Count what a collection of postings asks for, to show beside each requirement."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a folder of .txt files, a CSV file or a JSON Lines file")
        parser.add_argument("--source", required=True, help="its name, as candidates will see it")
        parser.add_argument(
            "--date",
            required=True,
            type=date.fromisoformat,
            dest="collected_on",
            metavar="YYYY-MM-DD",
            help="when it was collected",
        )
        parser.add_argument(
            "--permission", required=True, help="the licence or agreement that lets you use it"
        )

    def handle(self, *, path: Path, source: str, collected_on: date, permission: str, **options: Any) -> None:
        if not (source.strip() and permission.strip()) or len(source) > limits.NAME_CHARACTERS:
            raise Refusal(
                f"Give a --permission, and a --source of at most {limits.NAME_CHARACTERS} characters."
            )
        if collected_on > timezone.localdate():
            raise Refusal("--date is in the future. Give the day on which the postings were collected.")
        demand = count_demand(self._announced(path))
        store_corpus(demand, source.strip(), collected_on, permission.strip())
        self.stdout.write(
            f"Counted {demand.postings:,} postings. Skipped {demand.skipped:,}: empty, repeated or refused."
        )

    def _announced(self, path: Path) -> Iterator[str]:
        for number, text in enumerate(read_corpus(path), 1):
            if number % PROGRESS_POSTINGS == 0:
                self.stderr.write(f"{number:,} postings read", style_func=str)
            yield text
