"""Chinese, Japanese, Korean and Vietnamese names, which open with the family name; names in two scripts."""

import re
from typing import NamedTuple

from apps.language import lexicon
from apps.language.folding import fold
from apps.language.writing import HAN, HANGUL, INDIC, KANA, RIGHT_TO_LEFT, SHAPED, may_be_east_asian

# Nearly all other Chinese and Korean family names have one character.
LONG_FAMILY_NAMES = frozenset({
    "欧阳", "歐陽", "司马", "司馬", "司徒", "上官", "诸葛", "諸葛", "东方", "東方", "皇甫", "尉迟",
    "尉遲", "公孙", "公孫", "慕容", "令狐", "夏侯", "长孙", "長孫", "宇文", "端木", "南宫", "南宮",
    "轩辕", "軒轅", "申屠", "남궁", "황보", "제갈", "선우", "독고", "사공", "서문",
})  # fmt: skip
VIETNAMESE_FAMILY_NAMES = frozenset({
    "nguyễn", "trần", "lê", "phạm", "hoàng", "huỳnh", "phan", "vũ", "võ", "đặng", "bùi", "đỗ", "hồ", "ngô",
    "dương", "lý", "đinh", "đoàn", "trịnh", "trương", "lâm", "lương", "đào", "mai", "cao", "tạ", "hà", "tô",
})  # fmt: skip
VIETNAMESE_MIDDLE_NAME = "thị"  # never a given name, as "Văn" can be
LONGEST_NAME = 9
LONGEST_TWO_SPELLINGS = 100
_LETTERS = f"{HAN}{HANGUL}{KANA}ー"
_EAST_ASIAN = f"(?=.*?[{HAN}{HANGUL}])[{_LETTERS}][{_LETTERS} \u3000]*"
_OTHER = f"{_LETTERS}{INDIC}{RIGHT_TO_LEFT}"
_NATIVE = rf"[{_OTHER}][{_OTHER}\u200c\u200d・ ]*"
_LATIN = rf"[^\W\d_{_OTHER}][^\d()（）/|{_OTHER}]*"
_TWO_SCRIPTS = (
    rf"(?P<name>{_LATIN}?) ?(?P<suffix>[(（]{_NATIVE}[)）])",
    rf"(?P<name>{_NATIVE}?) ?(?P<suffix>[(（]{_LATIN}[)）])",
    rf"(?P<name>{_LATIN} {_LATIN}?) (?P<suffix>(?:[/|] )?{_NATIVE})",
    rf"(?P<prefix>{_NATIVE}?(?: /)?) (?P<name>{_LATIN} {_LATIN})",
)


class Parts(NamedTuple):
    given: slice
    family: slice
    certain: bool


def east_asian_parts(name: str) -> Parts | None:
    """None for any other name. Katakana alone spells a foreign name, which keeps its own order."""
    words = name.split()
    if len(words) > 2 and _is_vietnamese(words[0], name[len(words[0]) + 1 :]):
        certain = words[-1].casefold() not in VIETNAMESE_FAMILY_NAMES
        return Parts(slice(len(words[0]) + 1, None), slice(len(words[0])), certain)
    if not (_is_east_asian(name) and 2 <= len("".join(words)) <= LONGEST_NAME):
        return None
    korean = bool(re.match(f"[{HANGUL}]", name))
    if len(words) > 1:
        start = name.index(words[1], len(words[0]))
        # "雨桐 周" is in Western order, and "田中 誠" is not. A foreign name in Hangul has longer words.
        doubtful = len(words) > 2 or len(words[0]) > (1 if korean or len(words[1]) == 1 else 4)
        return Parts(slice(start, None), slice(len(words[0])), not doubtful)
    if len(name) > 2 and name[:2] in LONG_FAMILY_NAMES:
        length = 2
    elif (kana := re.search(f"(?<=[{HAN}])[ぁ-ゖ]+$", name)) and kana.start() <= 3:
        length = kana.start()
    else:
        length = 1 if korean or len(name) < 4 else 2
    return Parts(slice(length, None), slice(length), korean and len(name) == 3 and length == 1)


def _is_east_asian(name: str) -> bool:
    return may_be_east_asian(name) and bool(re.fullmatch(_EAST_ASIAN, name))


def has_other_script(text: str) -> bool:
    return may_be_east_asian(text) or bool(SHAPED.search(text))


def _is_vietnamese(family: str, given: str) -> bool:
    """In full and with its accents. Whoever shortens theirs has often turned it round too."""
    return " " in given and family.casefold() in VIETNAMESE_FAMILY_NAMES and not (family + given).isascii()


def family_first_gap(given: str, family: str) -> str | None:
    """What stands between the family name and the given name that follows it. None if it does not follow."""
    if _is_vietnamese(family, given):
        # In Vietnamese order a middle name opens the given names: "Nguyễn Thị Hạnh", but "Hạnh Thị Nguyễn".
        return None if given.casefold().split(" ")[-1] == VIETNAMESE_MIDDLE_NAME else " "
    if not (given and family and _is_east_asian(family + given)):
        return None
    joined = len(family) == 1 or family in LONG_FAMILY_NAMES
    return "" if joined and " " not in given and not re.search(f"[{KANA}]", given) else " "


def gap_after_family(given: str, family: str) -> str:
    """For a family name that is known to stand first. Unless custom or capitals show that, a comma must."""
    if (gap := family_first_gap(given, family)) is not None:
        return gap
    customary = family.casefold() in VIETNAMESE_FAMILY_NAMES or fold(family) in lexicon.words(
        "leading_surnames"
    )
    return " " if customary or (family.isupper() and not given.isupper()) else ", "


def whole_name(given: str, family: str) -> str:
    gap = family_first_gap(given, family)
    return " ".join(filter(None, (given, family))) if gap is None else f"{family}{gap}{given}"


def in_two_scripts(name: str) -> dict[str, slice]:
    """Of "Mei Lin (林梅)", where the name stands, and its other spelling as a "prefix" or a "suffix"."""
    for pattern in _TWO_SCRIPTS if len(name) <= LONGEST_TWO_SPELLINGS and has_other_script(name) else ():
        if match := re.fullmatch(pattern, name):
            return {part: slice(*match.span(part)) for part in match.groupdict()}
    return {}


def is_other_spelling(suffix: str) -> bool:
    """Such a suffix takes no comma before it."""
    return suffix.startswith(("(", "（")) or has_other_script(suffix)
