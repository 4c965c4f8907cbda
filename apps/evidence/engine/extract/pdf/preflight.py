"""Keeps endless content away from pdfium, which cannot be interrupted once it has begun a page.

A glance at the streams clears almost every file. The rest are first opened in a process with limits.
"""

import re
import sys
import zlib
from pathlib import Path

from apps.core.engine import limits
from apps.evidence.engine.extract.kinds import too_complex

PLAIN_BYTES = 3 * limits.MEGABYTE  # of content, once inflated
PLAIN_CALLS = 20_000  # of forms, counting those within forms
PLAIN_STREAMS = 3_000
DICTIONARY_BYTES = 4_000
TRIAL_SECONDS = limits.READ_SECONDS // 3

_STREAM = re.compile(rb"stream(?<!endstream)[ \t]*(?:\r\n|\r|\n)")
_NOT_CONTENT = re.compile(
    rb"/Length1\b|/Subtype\s*/(Image|Type1C|CIDFontType0C|OpenType|XML)\b|/N\s+[134]\s*[/>]"
)
_FILTERS = re.compile(rb"/Filter\s*(\[[^\]]*\]|/\w+|\d)")
_LARGE_IMAGE = re.compile(rb"/(Width|Height)\s+(\d{5}|[89]\d{3}\b)")
_CONTENTS = re.compile(rb"/Contents\s*\[[^\]]{2000}")


def check_cost(data: bytes) -> None:
    if _is_plain(data):
        return
    import subprocess

    command = [
        sys.executable,
        "-I",
        str(Path(__file__).with_name("trial.py")),
        str(limits.PAGES),
        str(TRIAL_SECONDS),
    ]
    try:
        subprocess.run(command, input=data, capture_output=True, timeout=limits.READ_SECONDS, check=True)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
        raise too_complex() from error


def _is_plain(data: bytes) -> bool:
    if b"/Encrypt" in data or _CONTENTS.search(data):
        return False
    room, calls, nested, largest, end = PLAIN_BYTES, 0, 1, 0, 0
    for count, stream in enumerate(_STREAM.finditer(data)):
        window = data[max(end, stream.start() - DICTIONARY_BYTES) : stream.start()]
        dictionary, end = window.rpartition(b" obj")[2], stream.end()
        if count > PLAIN_STREAMS or _LARGE_IMAGE.search(dictionary):
            return False
        if _NOT_CONTENT.search(dictionary) and b"/Form" not in dictionary:
            continue
        content = _decoded(data, end, dictionary, room)
        if content is None or len(content) >= room:
            return False
        room -= len(content)
        if b"/Form" in dictionary:
            largest = max(largest, len(content))
            nested *= max(1, content.count(b"Do"))
        calls += content.count(b"Do")
        if calls * nested > PLAIN_CALLS or calls * nested * largest > 20 * PLAIN_BYTES:
            return False
    return True


def _decoded(data: bytes, start: int, dictionary: bytes, most: int) -> bytes | None:
    """None for an encoding that a glance cannot judge."""
    stored = data[start : data.find(b"endstream", start)]
    filters = _FILTERS.search(dictionary)
    names = re.findall(rb"\w+", filters[1]) if filters else []
    try:
        if names[:1] == [b"ASCII85Decode"] and len(stored) < most:
            import base64

            stored, names = base64.a85decode(stored.strip().removesuffix(b"~>")), names[1:]
        if names == [b"FlateDecode"]:
            return zlib.decompressobj().decompress(stored, most)
    except (zlib.error, ValueError):
        return None
    return None if names or b"#" in dictionary or stored[:1] == b"x" else stored
