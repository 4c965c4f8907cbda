import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from apps.core import runs, sweeper
from apps.core.models import Heartbeat
from apps.privacy.backups import write_backup


class Command(BaseCommand):
    help = (
        "Copy the embedded database into an empty Postgres database, and verify it. The files stay in place."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", help="postgres://USER@HOST/DATABASE; the password may be in PGPASSWORD")

    def handle(self, *args: Any, url: str, **options: Any) -> None:
        if not settings.EMBEDDED:
            raise CommandError("DATABASE_URL already names Postgres. Unset it to move the embedded database.")
        if not url.startswith(("postgres://", "postgresql://")):
            raise CommandError(
                "Give an address such as postgres://resumide@localhost/resumide.", returncode=2
            )
        migrated = Heartbeat._meta.db_table in connection.introspection.table_names()
        if migrated and len(sweeper.unserved_queues()) < len(runs.QUEUES):
            raise CommandError("Stop Resumide and wait half a minute, or later edits would stay behind.")
        try:
            psycopg.connect(url, connect_timeout=10).close()
        except psycopg.Error as error:
            raise CommandError(f"Postgres could not be reached: {str(error).splitlines()[0]}") from None
        with TemporaryDirectory(dir=settings.DATA_DIR) as folder:
            rows = Path(folder) / "rows.zip"
            write_backup(rows, with_files=False)
            command = [sys.executable, "-m", "resumide", "restore", str(rows)]
            if subprocess.run(command, env={**os.environ, "DATABASE_URL": url}, check=False).returncode:
                raise CommandError("The move failed. The embedded database is unchanged.")
        self.stdout.write(
            "Moved. Set DATABASE_URL to that address and start Resumide with the same data folder."
        )
