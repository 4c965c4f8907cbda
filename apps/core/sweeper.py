"""A thread in every worker that takes up lost runs, shows that the worker lives, and does hourly chores.

It is not a task, since a task would wait behind the very backlog that it watches.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.core.cache import cache
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.core import runs
from apps.core.engine import limits
from apps.core.models import Heartbeat, Run

INTERVAL = timedelta(seconds=5)
SILENT_AFTER = timedelta(seconds=30)

log = logging.getLogger(__name__)
_chores: list[Callable[[], object]] = []


def hourly(chore: Callable[[], object]) -> Callable[[], object]:
    """Register an idempotent function of an app's `tasks` module."""
    _chores.append(chore)
    return chore


def start(queues: list[str]) -> None:
    threading.Thread(target=_watch, args=(queues,), daemon=True, name="sweeper").start()


def _watch(queues: list[str]) -> None:
    while True:
        try:
            beat(queues)
            sweep()
            if cache.add("hourly-chores", True, 3600):
                for chore in _chores:
                    chore()
        except Exception:
            log.exception("The sweeper failed, and will try again")
        connection.close()
        time.sleep(INTERVAL.total_seconds())


def beat(queues: list[str]) -> None:
    Heartbeat.objects.bulk_create(
        [Heartbeat(queue=queue, seen_at=timezone.now()) for queue in sorted(queues)],
        update_conflicts=True,
        update_fields=["seen_at"],
        unique_fields=["queue"],
    )


def unserved_queues() -> list[str]:
    alive = Heartbeat.objects.filter(seen_at__gt=timezone.now() - SILENT_AFTER)
    return sorted(set(runs.QUEUES) - set(alive.values_list("queue", flat=True)))


def forget_workers() -> None:
    Heartbeat.objects.all().delete()


def sweep() -> None:
    now = timezone.now()
    overdue = Run.objects.filter(state__in=Run.OPEN, due_at__lt=now)
    overdue.filter(state=Run.State.RUNNING, attempts__gte=limits.RUN_ATTEMPTS).update(
        state=Run.State.FAILED,
        finished_at=now,
        message=_(
            "This stopped our worker several times, so we gave up. Try again; if it is a file, "
            "saving it afresh as a PDF often helps."
        ),
    )
    for run_id, queue in overdue.order_by("created_at").values_list("pk", "queue"):
        if overdue.filter(pk=run_id).update(**runs.requeued()):
            runs.wake_worker(run_id, queue)
