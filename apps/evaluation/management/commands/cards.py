from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from apps.core.engine.errors import Refusal
from apps.evaluation import reports
from apps.evaluation.engine.cards import cards


class Command(BaseCommand):
    help = "Write the ruleset, model and dataset cards from a stored evaluation."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--out", type=Path, required=True, help="a folder")
        parser.add_argument("--report", default="", help="the start of its hash; default: the latest")

    def handle(self, *args: Any, **options: Any) -> None:
        reports.prepare_database()
        report, folder = reports.find(options["report"]), options["out"]
        pages = cards(reports.content_of(report), report.sha256)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, text in pages.items():
                (folder / name).write_text(text, encoding="utf-8")
        except OSError as error:
            raise Refusal(f"{folder}: {error.strerror}. Choose another folder.") from error
        self.stdout.write("\n".join(str(folder / name) for name in pages))
