"""What is still open about a reading, once the candidate's answers are counted."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from apps.evidence.engine.document import Notice
from apps.evidence.engine.reading import Doubt, Reading


@dataclass(frozen=True, slots=True)
class Review:
    unsafe: bool
    doubts: tuple[Doubt, ...]
    notices: tuple[Notice, ...]

    def after(self, answered: Collection[str], *, vouched: bool) -> "Review":
        """Answering for an entry settles the doubts about its fields, but not those about its section."""
        if vouched:
            return replace(self, unsafe=False, doubts=())
        still_open = (doubt for doubt in self.doubts if not any(covers(a, doubt.pointer) for a in answered))
        return replace(self, doubts=tuple(still_open))


def covers(outer: str, inner: str) -> bool:
    if outer == inner:
        return True
    is_entry = outer == "/basics" or outer.rpartition("/")[2].isdecimal()
    return is_entry and inner.startswith(f"{outer}/")


def first_review(reading: Reading) -> Review:
    return Review(reading.status == "review_required", reading.doubts, reading.notices)
