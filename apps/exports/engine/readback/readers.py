"""Those who read an export back, ours and the outside ones. Each gets the bytes and nothing else."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Generic, NamedTuple, TypeVar

from apps.evidence.engine.reading import Reading
from apps.exports.engine.readback.report import Inspection

WARM_UP_RESUME = (
    "Ada Lark\nLeeds | ada@example.com | +44 20 7946 0000\n\n"
    "Experience\nClerk | Jan 2020 – Present\nMill Ltd | Leeds\n"
    "- Kept the books\n\nEducation\nBA, History | 2016 – 2019\nMill College\n"
)
# The slowest outside reader of each kind of file, which gets a process to itself, and its library.
SLOW_READERS = {"pdf": ("pdfplumber", "pdfplumber"), "docx": ("python-docx", "docx")}
PDF_MODULES = ("apps.evidence.engine.extract.pdf.reader", "apps.exports.engine.readback.ink")


class Accounts(NamedTuple):
    reading: Reading
    texts: Mapping[str, str]  # by outside reader
    inspection: Inspection | None  # of a PDF


Result = TypeVar("Result")
Readers = Callable[[bytes], Accounts]


def read_here(data: bytes, without: str = "") -> Accounts:
    from apps.evidence.engine.extract.plain import LABELS, plain_texts
    from apps.evidence.engine.read import read_resume

    reading, inspection = read_resume(data, ocr=False), None
    if reading.document.kind == "pdf":
        from apps.exports.engine.readback.ink import inspect

        inspection = inspect(data)
    return Accounts(reading, plain_texts(data, LABELS.keys() - {without}), inspection)


@contextmanager
def readers_ahead(suffix: str) -> Iterator[Readers]:
    """A command spends most of its time importing, so readers load on other cores while the file is made."""
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) == 1:
        yield read_here
        return
    from apps.evidence.engine.extract.plain import plain_texts

    slow_reader, library = SLOW_READERS[suffix]

    def warm_others() -> None:
        read_here(WARM_UP_RESUME.encode())
        for name in PDF_MODULES if suffix == "pdf" else ():
            import_module(name)

    with ExitStack() as stack:
        others = _Helper(stack, warm_others, lambda data: read_here(data, without=slow_reader))
        slow = _Helper(stack, lambda: import_module(library), lambda data: plain_texts(data, {slow_reader}))

        def read(data: bytes) -> Accounts:
            slow.begin(data)
            others.begin(data)
            accounts = others.result(data)
            return accounts._replace(texts=dict(sorted({**accounts.texts, **slow.result(data)}.items())))

        yield read


class _Helper(Generic[Result]):
    """A forked process that does `work` once. If it fails, the work is redone here, to raise its error."""

    def __init__(
        self, stack: ExitStack, warm_up: Callable[[], object], work: Callable[[bytes], Result]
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
