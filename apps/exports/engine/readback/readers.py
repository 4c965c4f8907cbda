"""Those who read an export back, ours and the outside ones. Each gets the bytes and nothing else."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Generic, TypeVar

from apps.evidence.engine.reading import Reading

Result = TypeVar("Result")
Readers = Callable[[bytes], tuple[Reading, Mapping[str, str]]]

WARM_UP_RESUME = (
    "Ada Lark\nLeeds | ada@example.com | +44 20 7946 0000\n\n"
    "Experience\nClerk | Jan 2020 – Present\nMill Ltd | Leeds\n"
    "- Kept the books\n\nEducation\nBA, History | 2016 – 2019\nMill College\n"
)
OUTSIDE_LIBRARIES = {"pdf": ("pdfplumber",), "docx": ("docx",)}


def read_here(data: bytes) -> tuple[Reading, Mapping[str, str]]:
    return _own_reading(data), _outside_texts(data)


@contextmanager
def readers_ahead(suffix: str) -> Iterator[Readers]:
    """A command spends most of its time importing, so readers load on other cores while the file is made."""
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) == 1:
        yield read_here
        return

    def warm_own() -> None:
        _own_reading(WARM_UP_RESUME.encode())
        if suffix == "pdf":
            import_module("apps.evidence.engine.extract.pdf.reader")

    def warm_outside() -> None:
        for name in ("apps.evidence.engine.extract.plain", *OUTSIDE_LIBRARIES[suffix]):
            import_module(name)

    if suffix == "pdf":
        import_module("apps.exports.engine.readback.ink")  # with PDFium, which all three processes need
    with ExitStack() as stack:
        outside = _Helper(stack, warm_outside, _outside_texts)
        own = _Helper(stack, warm_own, _own_reading)

        def read(data: bytes) -> tuple[Reading, Mapping[str, str]]:
            outside.begin(data)
            own.begin(data)
            return own.result(data), outside.result(data)

        yield read


class _Helper(Generic[Result]):
    """A forked process that does `work` once. If it fails, the work is redone here, to raise its error."""

    def __init__(
        self, stack: ExitStack, warm_up: Callable[[], None], work: Callable[[bytes], Result]
    ) -> None:
        from multiprocessing import get_context

        context = get_context("fork")
        self.work = work
        self.pipe, theirs = context.Pipe()

        def serve() -> None:
            self.pipe.close()
            with suppress(Exception, KeyboardInterrupt):
                warm_up()
                theirs.send(work(theirs.recv_bytes()))

        process = context.Process(target=serve)
        process.start()
        theirs.close()
        stack.callback(process.join)
        stack.callback(process.kill)

    def begin(self, data: bytes) -> None:
        with suppress(OSError):
            self.pipe.send_bytes(data)

    def result(self, data: bytes) -> Result:
        try:
            result: Result = self.pipe.recv()
        except (EOFError, OSError):
            return self.work(data)
        return result


def _own_reading(data: bytes) -> Reading:
    from apps.evidence.engine.read import read_resume

    return read_resume(data, ocr=False)


def _outside_texts(data: bytes) -> Mapping[str, str]:
    from apps.evidence.engine.extract.plain import plain_texts

    return plain_texts(data)
