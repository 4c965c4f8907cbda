"""Run as a script by preflight.py: loads the PDF on standard input, and dies if that costs too much."""

import resource
import sys
from itertools import islice

import pypdfium2 as pdfium

MEMORY_BYTES = 1 << 30


def main(pages: int, seconds: int) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        for page in islice(pdfium.PdfDocument(sys.stdin.buffer.read()), pages):
            page.get_textpage()
            page.close()
    except pdfium.PdfiumError:
        return  # the real reading will name the cause


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
