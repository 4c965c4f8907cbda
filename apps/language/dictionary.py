"""The words of English. scripts/derive-words and scripts/derive-capitals write the lists."""

import gzip
from functools import cache

from apps.language.languages import FOLDER

LIST = FOLDER / "en_words.txt.gz"
CAPITALS = FOLDER / "en_capitals.txt.gz"


def by_frequency(count: int | None = None) -> list[str]:
    return gzip.decompress(LIST.read_bytes()).decode().split(maxsplit=count or -1)[:count]


@cache
def known() -> frozenset[str]:
    return frozenset(by_frequency())


@cache
def _capitals() -> dict[str, str]:
    return {name.lower(): name for name in gzip.decompress(CAPITALS.read_bytes()).decode().split()}


def with_capitals(word: str) -> str:
    """ "Texas" for "texas". A word that is also an ordinary one, as "china" is, stays as it is."""
    return _capitals().get(word, word)
