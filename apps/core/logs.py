import logging
import traceback
from typing import Any


class PrivateFormatter(logging.Formatter):
    """Logs where an error happened and its type, but not its text, which may quote a resume."""

    def __init__(self, *, with_error_text: bool = False) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s")
        self.with_error_text = with_error_text

    def formatException(self, exc_info: Any) -> str:
        if self.with_error_text:
            return super().formatException(exc_info)
        kind, _, frames = exc_info
        return "".join(traceback.format_tb(frames)) + kind.__qualname__


class NoProbes(logging.Filter):
    """A health check that answers "not yet" is not an error."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503
