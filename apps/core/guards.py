"""Triggers that keep append-only tables so, and the one way past them.

They are installed after every migration run, because SQLite drops a table's triggers when it rebuilds it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.db import connections, transaction

from apps.core.models import AppendOnly, ErasurePermit

PERMITS = ErasurePermit._meta.db_table
NO_PERMIT = f"NOT EXISTS (SELECT 1 FROM {PERMITS})"
POSTGRES_FUNCTION = f"""
CREATE OR REPLACE FUNCTION resumide_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF {NO_PERMIT} THEN
        RAISE integrity_constraint_violation USING MESSAGE = TG_TABLE_NAME || ' is append-only';
    END IF;
    RETURN COALESCE(NEW, OLD);
END $$
"""


def append_only_tables() -> list[str]:
    return [model._meta.db_table for model in apps.get_models() if issubclass(model, AppendOnly)]


def install_triggers(using: str, **_: Any) -> None:
    connection = connections[using]
    existing = connection.introspection.table_names()
    if PERMITS not in existing:
        return
    tables = [table for table in append_only_tables() if table in existing]
    statements = _postgres(tables) if connection.vendor == "postgresql" else _sqlite(tables)
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _postgres(tables: list[str]) -> Iterator[str]:
    yield POSTGRES_FUNCTION
    for table in tables:
        yield (
            f"CREATE OR REPLACE TRIGGER append_only BEFORE UPDATE OR DELETE ON {table} "
            "FOR EACH ROW EXECUTE FUNCTION resumide_append_only()"
        )


def _sqlite(tables: list[str]) -> Iterator[str]:
    for table in tables:
        for action in ("update", "delete"):
            yield (
                f"CREATE TRIGGER IF NOT EXISTS {table}_no_{action} BEFORE {action} ON {table} "
                f"WHEN {NO_PERMIT} BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
            )


@contextmanager
def erasing() -> Iterator[None]:
    """A transaction in which append-only rows may be deleted (by queryset) or lose their author."""
    with transaction.atomic():
        permit = ErasurePermit.objects.create()
        yield
        permit.delete()
