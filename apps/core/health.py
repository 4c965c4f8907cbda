from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from apps.core.sweeper import unserved_queues


def healthz(request: HttpRequest) -> JsonResponse:
    """200 when the database answers and every queue has a worker."""
    try:
        problems = [f"no worker for {queue}" for queue in unserved_queues()]
    except DatabaseError:
        problems = ["no database"]
    return JsonResponse({"ok": not problems, "problems": problems}, status=503 if problems else 200)
