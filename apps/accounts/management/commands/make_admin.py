from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from apps.accounts.models import User


class Command(BaseCommand):
    help = "Make an existing account an admin."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        if not User.objects.filter(email__iexact=email.strip()).update(role=User.Role.ADMIN):
            raise CommandError(f"No account has the address {email}. Sign up in the browser first.")
        self.stdout.write(f"{email} is now an admin.")
