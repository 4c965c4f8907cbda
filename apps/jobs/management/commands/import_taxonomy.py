from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from apps.jobs.engine.taxonomy.releases import read_releases
from apps.jobs.taxonomies import store_release

PROGRESS_ENTRIES = 2_000


class Command(BaseCommand):
    help = "Import O*NET or ESCO releases from folders or zip files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--release", help="the release's version, where its name does not state it")

    def handle(self, *, paths: list[Path], release: str | None, **options: Any) -> None:
        for path in paths:
            for found in read_releases(path, release):
                outcome = "imported" if store_release(found, self._progress) else "already imported"
                self.stdout.write(
                    f"{found.source} {found.version}: {len(found.entries):,} entries {outcome}."
                )
                self.stdout.write(found.attribution)

    def _progress(self, done: int, total: int) -> None:
        if done == total or done % PROGRESS_ENTRIES == 0:
            self.stderr.write(f"{done:,} of {total:,} entries", style_func=str)
