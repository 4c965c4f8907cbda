from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from apps.privacy.backups import restore_backup


class Command(BaseCommand):
    help = "Restore a backup into a new data folder or an empty database, then verify it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a zip made by `resumide backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            restore_backup(file)
        except OSError as error:
            raise CommandError(f"{file} could not be restored: {error.strerror}.") from None
        call_command("verify_store", stdout=self.stdout, stderr=self.stderr)
