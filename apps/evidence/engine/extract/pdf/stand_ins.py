"""ActualText: words that a PDF offers to software in place of the ones it draws."""

import ctypes
from collections.abc import Iterable

from apps.evidence.engine.extract.pdf import calls

CLUSTER_CHARACTERS = 4  # a stand-in this short spells out a ligature, and is wanted
STAND_IN_BYTES = 512
KEY = b"ActualText"


def drop_stand_ins(handles: Iterable[int]) -> bool:
    """Removes, in memory, those that replace whole words of these text objects. True if there were any."""
    dropped = False
    value, length = ctypes.create_string_buffer(STAND_IN_BYTES), ctypes.c_ulong()
    for handle in handles:
        for index in range(calls.mark_count(handle)):
            mark = calls.object_mark(handle, index)
            if not calls.mark_blob(
                mark, KEY, ctypes.addressof(value), STAND_IN_BYTES, ctypes.addressof(length)
            ):
                continue
            stored = value.raw[: length.value]
            text = stored.decode("utf-16" if stored.startswith(b"\xfe\xff") else "latin-1", "replace")
            # Scripts from Hebrew on are shaped, and their glyphs may have no other spelling.
            if length.value > STAND_IN_BYTES or not any("\u0590" <= letter < "\u1e00" for letter in text):
                dropped |= bool(calls.remove_mark_value(handle, mark, KEY))
    return dropped
