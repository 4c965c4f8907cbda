"""What common names tell of a name's order and spelling. scripts/derive-names writes the table."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from apps.language import lexicon
from apps.language.folding import fold, tokens

TABLE = Path(__file__).with_name("names.txt")

Order = Literal["given first", "family first", "unknown"]


@cache
def _table() -> dict[str, str]:
    """Searched as text, which is quicker than making sets of it for a few look-ups."""
    rows = (line.partition("=") for line in TABLE.read_text(encoding="utf-8").splitlines() if line[0] != "#")
    return {kind: f" {names} " for kind, _, names in rows}


def _leaning(name: str) -> int | None:
    """1 for a given name, -1 for a family name, 0 for both, and None for one that we do not know."""
    given = f" {name} " in _table()["given"]
    family = f" {name} " in _table()["family"] or name in lexicon.words("leading_surnames")
    return given - family if given or family else None


def is_known(name: str, mailbox: str) -> bool:
    """One of its words is a common name, or is in the e-mail address."""
    return any(len(part) > 2 and (part in mailbox or _leaning(part) is not None) for part in tokens(name))


def may_be_misspelt(name: str, mailbox: str, *, counted: bool, agreed: bool = False) -> bool:
    """OCR drops or swaps accents with full confidence. Safe is a name that has no other accented spelling.

    If its accents were `counted` in the picture, only a spelling with accents in the same places matters.
    If two engines `agreed` on it, it may be rare.
    """
    *before, last = re.findall(r"[^\W\d_]{2,}", name.lower()) or [""]
    for part in filter(None, (*(word for word in before if word not in lexicon.words("particles")), last)):
        plain = fold(part)
        others = set(re.findall(rf" {re.escape(plain)}:(\S+)", _table()["accented"])) - {part}
        if counted:
            others = {other for other in others if _accents_above(other) == _accents_above(part)}
        common = f":{part} " in _table()["accented"] or (part.isascii() and _leaning(part) is not None)
        if others or not (common or agreed or (part.isascii() and (counted or part in mailbox))):
            return True
    return False


def _accents_above(name: str) -> list[int]:
    return [mark.start() for mark in re.finditer("[\u0300-\u0314]", unicodedata.normalize("NFD", name))]


def order_of(words: Sequence[str], mailbox: str) -> Order:
    """Given first, unless the names themselves or the e-mail address speak against it."""
    first, last = ("".join(tokens(word)) for word in (words[0], words[-1]))
    if len(words) < 2 or min(len(first), len(last)) < 2:
        return "given first"
    opening, closing = _leaning(first), _leaning(last)
    if first in lexicon.words("leading_surnames"):
        if closing == -1 and last not in lexicon.words("leading_surnames"):
            return "given first" if opening == 0 else "unknown"  # "Kim Fischer"
        return "family first" if closing in (1, None) and opening == -1 else "unknown"
    if opening == 1 or closing == -1:
        return "given first"
    if opening == -1 and closing == 1:
        return "family first" if len(words) == 2 else "unknown"
    turned = 0 <= mailbox.find(last) < mailbox.find(first)
    return "unknown" if opening == -1 or closing == 1 or turned else "given first"
