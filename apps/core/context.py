from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, bool]:
    return {"mail_is_sent": bool(settings.EMAIL_HOST)}
