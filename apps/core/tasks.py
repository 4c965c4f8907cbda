from django.core.management import call_command

from apps.core.sweeper import hourly


@hourly
def clear_expired_sessions() -> None:
    call_command("clearsessions")
