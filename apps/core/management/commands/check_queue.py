from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from apps.core.runs import QUEUES
from apps.core.sweeper import unserved_queues


class Command(BaseCommand):
    help = "Exit 1 unless a worker is serving the queue. For container health checks."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=QUEUES)

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if queue in unserved_queues():
            raise CommandError(f"No worker is serving {queue}.")
