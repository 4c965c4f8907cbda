from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from apps.workspace.management.demo import ACCOUNTS, fill_demo


class Command(BaseCommand):
    help = "Add invented accounts, resumes and a career centre. Running it again only sets the password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", required=True, help="for all four accounts")

    def handle(self, *args: Any, password: str, **options: Any) -> None:
        if not password:
            raise CommandError("Give a password that is not empty.", returncode=2)
        if settings.EMBEDDED:  # a new data folder has no tables yet
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        self.stderr.style_func = None  # progress, not errors
        fill_demo(password, self.stderr.write)
        self.stdout.write(f"Ready. Sign in with your password as {', '.join(ACCOUNTS)}.")
