import gc
from copy import copy

import pytest
from django.core.cache import cache
from django.core.management.commands import flush
from django.db import connection
from hypothesis import settings as hypothesis_settings

from apps.applications import intake
from apps.core.guards import PERMITS, erasing
from apps.workspace.sample import sample_pdf
from resumide.celery import app as celery_app
from resumide.startup import OBJECTS_BETWEEN_COLLECTIONS
from tests.support.people import make_user

hypothesis_settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis_settings.load_profile("quick")
celery_app.loader.import_default_modules()
gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

KEPT_TABLES = ("django_migrations", PERMITS)
WITH_OWN_QUERIES = ("test_history", "test_master", "test_tracker")  # of the tests of pages


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        if item.path.parent.name in ("access", "workspace") and item.path.stem not in WITH_OWN_QUERIES:
            item.add_marker("postgres_alone")
    outcome = yield
    # Last, because their worker stays up and would take other tests' runs.
    items.sort(key=lambda item: "chromium" in item.fixturenames)
    return outcome


def pytest_collection_finish():
    """As in a server, or the collector would search every module and test again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_triggers():
    """Deleting a test's few rows takes far less than making every table's files anew, as TRUNCATE does."""

    def delete_rows(self, statements):
        tables = [table for table in connection.introspection.table_names() if table not in KEPT_TABLES]
        with erasing(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(f"LOCK {', '.join(tables)}")  # a live server may still be answering
            for table in tables:
                cursor.execute(f"DELETE FROM {table}")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(connection.ops), "execute_sql_flush", delete_rows)
        # It would make Django's permissions again, which nothing uses.
        patch.setattr(flush, "emit_post_migrate_signal", lambda *given: None)
        yield


@pytest.fixture(scope="session", autouse=True)
def _sample_is_pictured_once():
    """Hundreds of tests upload the sample. Its pictures and other readers' texts are most of the cost."""

    def once_for_the_sample(work):
        made = []

        def remembering(data, *more):
            if data != sample_pdf():
                return work(data, *more)
            if not made:
                made.append(work(data, *more))
            return copy(made[0])

        return remembering

    pictures, texts = intake.page_images, intake.plain_texts
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(intake, "page_images", once_for_the_sample(lambda *given: list(pictures(*given))))
        patch.setattr(intake, "plain_texts", once_for_the_sample(texts))
        yield


@pytest.fixture(autouse=True)
def _fresh_cache(request):
    if request.node.get_closest_marker("database"):
        cache.clear()


@pytest.fixture
def owner(db):
    return make_user("owner")


@pytest.fixture
def stranger(db):
    return make_user("stranger")


@pytest.fixture
def staff(db):
    return make_user("staff", role="staff")


@pytest.fixture
def admin(db):
    return make_user("admin", role="admin")
