from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from apps.evaluation import reports
from apps.evaluation.engine.cards import figures


class Command(BaseCommand):
    help = "Print a stored evaluation's figures as Markdown, failed segments included."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--report", default="", help="the start of its hash; default: the latest")

    def handle(self, *args: Any, **options: Any) -> None:
        reports.prepare_database()
        report = reports.find(options["report"])
        self.stdout.write(figures(reports.content_of(report), report.sha256))
