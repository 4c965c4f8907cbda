"""Logs that say where something happened, and never quote a resume or a secret address."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest

request_id: ContextVar[str] = ContextVar("request_id", default="")  # in a worker, the run's id


def route_of(request: HttpRequest) -> str:
    """The pattern rather than the path, which may hold a share link's or password reset's token."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"


class PrivateFormatter(logging.Formatter):
    """Logs an error's type and stack, but not its text, which may quote a resume."""

    def __init__(self, *, with_error_text: bool = False, as_json: bool = False) -> None:
        super().__init__()
        self.with_error_text = with_error_text
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        from_django = isinstance(request, HttpRequest) and record.name == "django.request"
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "request_id": request_id.get(),
            "message": f"Failed: {route_of(request)}" if request and from_django else self._message(record),
            **getattr(record, "fields", {}),
        }
        error = self.formatException(record.exc_info) if record.exc_info else ""
        if self.as_json:
            return json.dumps({**line, "error": error} if error else line)
        return f"{' '.join(str(value) for value in line.values() if value)}\n{error}".strip()

    def _message(self, record: logging.LogRecord) -> str:
        # Celery repeats a failed task's error text in its message.
        return record.getMessage() if record.name != "celery.app.trace" else "A task failed"

    def formatException(self, exc_info: Any) -> str:
        if self.with_error_text:
            return super().formatException(exc_info)
        kind, _, frames = exc_info
        return "".join(traceback.format_tb(frames)) + getattr(kind, "__qualname__", "")


class NoProbes(logging.Filter):
    """A health check that answers "not yet" is not an error."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503
