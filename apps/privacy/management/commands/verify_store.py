from typing import Any

from django.core.files.storage import default_storage
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from apps.privacy import audit
from apps.resumes.models import Resume, Version


class Command(BaseCommand):
    help = "Recheck every stored file and version against its hash, and replay every history."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--delete-strays", action="store_true", help="delete stored files that no row names"
        )

    def handle(self, *args: Any, delete_strays: bool, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("This database is not set up for this release. Run `resumide migrate` first.")
        count = 0
        for fault in audit.faults():
            self.stderr.write(fault)
            count += 1
        if count:
            raise CommandError(f"Faults found: {count}.")
        for name in audit.strays():
            if delete_strays:
                default_storage.delete(name)
            self.stdout.write(f"{'Deleted' if delete_strays else 'No row names'} the file {name}")
        self.stdout.write(
            f"The store is sound. Resumes: {Resume.objects.count()}. Versions: {Version.objects.count()}."
        )
