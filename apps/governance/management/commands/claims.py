import json
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand

from apps.governance.claims import claims
from apps.governance.ladder import ladder_document


class Command(BaseCommand):
    help = "Show what this install may claim, computed from its stored evidence."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the verification-levels format")

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMBEDDED:  # a new data folder has no tables yet
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        found = claims()
        if options["json"]:
            self.stdout.write(json.dumps(ladder_document(found), indent=2))
            return
        for claim in found:
            levels = f"level {claim.public.number} (evidence reaches {claim.reached.number})"
            self.stdout.write(f"{claim.title} [{claim.domain}]: {levels}. {claim.public.wording}")
