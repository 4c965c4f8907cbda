import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import settings as hypothesis_settings

from apps.core.guards import erasing
from resumide.celery import app as celery_app
from tests.support.people import make_user

hypothesis_settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
hypothesis_settings.load_profile("quick")
celery_app.loader.import_default_modules()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
    outcome = yield
    # Last, because their worker stays up and would take other tests' runs.
    items.sort(key=lambda item: "chromium" in item.fixturenames)
    return outcome


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_triggers():
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def permitted(self, statements):
        with erasing():
            flush(self, [sql for sql in statements if not sql.startswith('DELETE FROM "core_erasurepermit"')])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", permitted)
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
