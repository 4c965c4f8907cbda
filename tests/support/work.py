import os
import time
from urllib.parse import urlsplit

from django.db import connection

from apps.core import runs
from apps.core.models import Run


def run_queued():
    """Do what a worker would, in this process, so that errors surface in the test."""
    while queued := Run.objects.filter(state=Run.State.QUEUED).order_by("created_at").first():
        if run := runs.claim(queued.pk):
            runs.perform(run)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return outcome


def wait_for_runs():
    wait_until(lambda: not Run.objects.filter(state__in=Run.OPEN).exists())


def child_environment():
    """For a `resumide` process that shares the test's database, queue and files."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        address = f"sqlite:///{name}"
    else:
        address = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    return {**os.environ, "DATABASE_URL": address, "DJANGO_SETTINGS_MODULE": "resumide.settings"}
