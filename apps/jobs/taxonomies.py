"""Keeps imported taxonomy releases in the database, and looks names up in the newest of each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from django.db import transaction

from apps.core.files import sha256
from apps.governance import versions
from apps.jobs.engine.taxonomy.entries import Entry, Release
from apps.jobs.engine.taxonomy.mapping import Hit, keys_of
from apps.jobs.models import TaxonomyEntry, TaxonomyName, TaxonomyRelease

BATCH_ENTRIES = 2_000


def releases_in_use() -> list[TaxonomyRelease]:
    ordered = sorted(
        TaxonomyRelease.objects.all(),
        key=lambda r: (r.source, [int(n) for n in re.findall(r"\d+", r.version)]),
    )
    return list({release.source: release for release in ordered}.values())


class StoredIndex:
    def __init__(self) -> None:
        self._in_use = releases_in_use()
        self.releases = tuple(f"{release.source}@{release.version}" for release in self._in_use)

    def hits(self, keys: Iterable[str]) -> dict[str, list[Hit]]:
        sources = {release.pk: release.source for release in self._in_use}
        found: dict[str, list[Hit]] = defaultdict(list)
        # The release is checked here: in the query, it tempts SQLite to scan a whole release.
        for name in TaxonomyName.objects.filter(key__in=set(keys) if sources else ()).select_related("entry"):
            if source := sources.get(name.entry.release_id):
                found[name.key].append(Hit(_entry(name.entry, source), name.preferred))
        return found

    def entries(self) -> list[Entry]:
        return [
            _entry(row, release.source) for release in self._in_use for row in release.entries.order_by("uri")
        ]


def _entry(row: TaxonomyEntry, source: str) -> Entry:
    return Entry(source, row.uri, row.kind, row.label, tuple(row.aliases), tuple(row.neighbours))


@transaction.atomic
def store_release(release: Release, progress: Callable[[int, int], None]) -> bool:
    """False if it was already there. Other files under a known version replace the earlier ones."""
    digest = sha256(repr(release.entries).encode())
    earlier = TaxonomyRelease.objects.filter(source=release.source, version=release.version)
    if earlier.filter(sha256=digest).exists():
        return False
    TaxonomyName.objects.filter(entry__release__in=earlier).delete()
    earlier.delete()
    stored = TaxonomyRelease.objects.create(
        source=release.source, version=release.version, sha256=digest, attribution=release.attribution
    )
    for done in range(0, len(release.entries), BATCH_ENTRIES):
        batch = release.entries[done : done + BATCH_ENTRIES]
        rows = TaxonomyEntry.objects.bulk_create(
            TaxonomyEntry(
                release=stored,
                uri=e.uri,
                kind=e.kind,
                label=e.label,
                aliases=e.aliases,
                neighbours=e.neighbours,
            )
            for e in batch
        )
        TaxonomyName.objects.bulk_create(
            TaxonomyName(entry_id=row.pk, key=key, preferred=preferred)
            for row, entry in zip(rows, batch, strict=True)
            for key, preferred in keys_of(entry).items()
        )
        progress(done + len(batch), len(release.entries))
    versions.release("pack", " ".join(StoredIndex().releases))
    return True
