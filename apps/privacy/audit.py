"""Checking that the store is what it claims to be. Messages hold ids, never a resume's text."""

import hashlib
from collections.abc import Iterator
from datetime import timedelta
from uuid import UUID

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from apps.core.engine.errors import Refusal
from apps.core.guards import append_only_tables
from apps.privacy.holdings import Table, file_fields, file_names
from apps.resumes.engine import codec
from apps.resumes.engine.edits import EMPTY, apply
from apps.resumes.models import Resume, Version

VERSIONS_AT_ONCE = 50
STRAY_AFTER = timedelta(hours=1)  # a younger file's row may not be committed yet
UNREADABLE = (Refusal, ValueError, KeyError, TypeError, AttributeError)
TRIGGERS = {
    "sqlite": "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger' GROUP BY 1 HAVING COUNT(*) >= 2",
    "postgresql": (
        "SELECT tgrelid::regclass::text FROM pg_trigger WHERE tgname = 'append_only' AND tgenabled = 'O'"
    ),
}


def faults() -> Iterator[str]:
    yield from _guard_faults()
    for table in apps.get_models():
        yield from _file_faults(table)
    for resume_id, head_number in list(Resume.objects.values_list("pk", "head__number")):
        yield from _history_faults(resume_id, head_number or 0)


def _guard_faults() -> Iterator[str]:
    with connection.cursor() as cursor:
        cursor.execute(TRIGGERS[connection.vendor])
        guarded = {table for (table,) in cursor.fetchall()}
    for table in sorted(set(append_only_tables()) - guarded):
        yield f"{table}: its append-only trigger is missing; `resumide migrate` installs it"


def _file_faults(table: Table) -> Iterator[str]:
    """A model's `sha256` is that of its first file."""
    hashed = "sha256" in {field.name for field in table._meta.concrete_fields}
    for position, field in enumerate(file_fields(table)):
        columns = ("pk", field, "sha256") if hashed and position == 0 else ("pk", field)
        for pk, name, *expected in table._base_manager.values_list(*columns).iterator():
            if not name:
                continue
            try:
                with default_storage.open(name) as file:
                    digest = hashlib.sha256(file.read()).hexdigest()
            except OSError:
                if table._base_manager.filter(pk=pk).exists():
                    yield f"{table._meta.label} {pk}: the file {name} is missing or unreadable"
            else:
                if any(expected) and expected != [digest]:
                    yield f"{table._meta.label} {pk}: the file {name} does not match its hash"


def _history_faults(resume_id: UUID, head_number: int) -> Iterator[str]:
    """Each version is replayed from its parent as stored, so one fault does not hide or cause others."""
    versions = Version.objects.filter(resume=resume_id).order_by("number")
    parent, previous = EMPTY, 0
    for version in versions.prefetch_related("events").iterator(VERSIONS_AT_ONCE):
        where = f"resume {resume_id}, version {version.number}"
        if version.number != previous + 1:
            yield f"{where}: the version before it is missing"
        if codec.digest(version.stored) != version.sha256:
            yield f"{where}: its content does not match its hash"
        try:
            before, parent = parent, version.content
            replayed = apply(before, (event.operation for event in version.events.all()))
            if codec.dump_resume(replayed) != codec.dump_resume(parent):
                yield f"{where}: replaying its events gives other content"
        except UNREADABLE:
            yield f"{where}: it cannot be replayed"
        previous = version.number
    # The head is read again in case an edit was saved meanwhile.
    if previous != head_number and Resume.objects.filter(pk=resume_id).exclude(head=versions.last()).exists():
        yield f"resume {resume_id}: its head is not its last version"


def strays() -> Iterator[str]:
    """Stored files that no row names, such as a worker leaves when it is killed between the two writes."""
    named = {name for table in apps.get_models() for name in file_names(table._base_manager.all())}
    cutoff = timezone.now() - STRAY_AFTER
    return (
        name for name in _walk("") if name not in named and default_storage.get_modified_time(name) < cutoff
    )


def _walk(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        yield from _walk(f"{folder}{name}/")
