import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from apps.core.guards import append_only_tables, erasing
from apps.evidence.models import Upload

pytestmark = pytest.mark.django_db
GUARDED = {
    "sqlite": "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger' GROUP BY 1 HAVING count(*) = 2",
    "postgresql": "SELECT tgrelid::regclass::text FROM pg_trigger WHERE tgname = 'append_only'",
}


@pytest.fixture
def uploads(owner):
    Upload.objects.create(owner=owner, name="a.pdf", size=1)
    return Upload.objects.all()


def test_every_append_only_table_is_guarded_after_all_migrations():
    with connection.cursor() as cursor:
        cursor.execute(GUARDED[connection.vendor])
        assert {name for (name,) in cursor.fetchall()} == set(append_only_tables())


@pytest.mark.parametrize("change", [lambda rows: rows.update(name="b.pdf"), lambda rows: rows.delete()])
def test_the_database_refuses_changes(uploads, change):
    with erasing():
        pass  # an earlier erasure leaves no permit behind
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        change(uploads)
    assert uploads.get().name == "a.pdf"


def test_erasure_is_the_exception(uploads):
    with erasing():
        uploads.delete()
    assert not uploads.exists()


def test_migrations_match_the_models():
    call_command("makemigrations", *settings.APPS, check=True, dry_run=True)
