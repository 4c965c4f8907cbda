"""The grammar of dates and periods, in every supported language."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import accumulate

from apps.language import lexicon
from apps.language.folding import fold, key, tokens
from apps.language.languages import load_all
from apps.language.memo import per_resume

CENTURY_PIVOT = 50  # two-digit years below it are in this century
_USUAL_YEAR = 2000
LEAD_REACH = 40  # characters before a date that may belong to it
_MAY_HOLD_DATE = re.compile(
    r"(?:19|20|21)[\dXxYy]{2}|\d[/.]\d\d|['’‘]\d\d|[^\W\d]{3}\.?[ -]\d\d\b|[Yy]{4}|X{4}"
)
_YEAR = r"(?:19[4-9]\d|20[0-4]\d|(?:19|20)[\dxy][xy]|yyyy|xxxx)"
_MONTH_NUMBER = r"(?:1[0-2]|0?[1-9]|mm)"
_MONTHS_ONLY = re.compile(r"(?:^|[|·,] |\()([^\W\d]{3,10})\.? ?[-–—] ?([^\W\d][\w'’]{2,11})\.?\)?$")
_BLANK = r"(?:month,? )?year|mm/(?:yy|aaaa|jjjj)|(?:start |end )?dates?(?: from)?|année|año|ano|jahr"
_PLACEHOLDER = re.compile(rf"(?i)\b({_BLANK}) ?[-–—] ?({_BLANK}|to|present|current)\W?$")
_ABBREVIATED = re.compile(r"\b[A-Z]{2}[a-z]{3}")  # "MArch" is a degree
_DASH = r"[-‐‑‒–—―−~→>_]"


@dataclass(frozen=True, slots=True)
class Date:
    year: int | None  # None for a template's "20XX"
    month: int | None
    start: int  # offsets in the text
    end: int
    guessed: bool = False  # it could be read another way
    season: str = ""


@dataclass(frozen=True, slots=True)
class Period:
    """A range, or one date alone, which is then `first`."""

    first: Date
    last: Date | None
    start: int
    end: int
    ongoing: bool = False
    expected: bool = False
    dangling: bool = False  # a dash follows, then nothing that we can read

    @property
    def is_range(self) -> bool:
        return self.last is not None or self.ongoing

    @property
    def years(self) -> tuple[int, int]:
        """The first and the last, 0 if unknown."""
        last = self.last or self.first
        return self.first.year or 0, 9999 if self.ongoing or self.dangling else last.year or 0

    @property
    def backwards(self) -> bool:
        if not (self.last and self.first.year and self.last.year):
            return False
        return (self.last.year, self.last.month or 12) < (self.first.year, self.first.month or 1)


@cache
def _months() -> dict[str, int]:
    named = {fold(name): n for each in load_all() for n, names in enumerate(each.months, 1) for name in names}
    return {name[:3]: month for name, month in named.items()} | named


@cache
def _seasons() -> dict[str, str]:
    """A semester names a time too, but not its season's months."""
    seasons = (pair for each in load_all() for pair in each.seasons.items())
    named = {fold(name): season for season, names in seasons for name in names}
    return dict.fromkeys(lexicon.words("semesters"), "") | named


@cache
def _date() -> re.Pattern[str]:
    word = r"[^\W\d_]{3,13}"
    day = r"(?:[12]\d|3[01]|0?[1-9])"
    return re.compile(
        rf"""(?<![\w$€£#%+])(?<!\d[.,/])(?:
          (?P<a>{day})[./-](?P<b>{day})[./-](?P<full_year>{_YEAR})
        | (?P<number>{_MONTH_NUMBER})(?:\ ?[/.]\ ?|-)(?P<number_year>{_YEAR})
        | (?P<iso_year>{_YEAR})[-/.](?P<iso>1[0-2]|0[1-9]|(?<=[/.])[1-9])(?:[-/.]{day}(?![\d/.]))?(?![/.]\d)
        | (?P<short>{_MONTH_NUMBER})/(?P<short_year>\d\d)(?!/)
        | (?P<year>{_YEAR})
        | (?:{word}\.?[ -]?['’‘]?|['’‘])(?P<two>\d\d)(?!(?:st|nd|rd|th)?,?\ {_YEAR}|[/.]\d)
        )(?![\w%+]|[.,]\d\d\d\b)
        | (?P<asian_year>{_YEAR})[年년]\ ?(?P<asian>1[0-2]|0?[1-9])[月월]
        | (?<![\w])(?P<glued>{word})[./-]?(?P<glued_year>{_YEAR})(?!\w)""",
        re.VERBOSE | re.IGNORECASE,
    )


_NAME_BEFORE = re.compile(
    r"(?:(?<![\w/.-])\d\d?(?:st|nd|rd|th|er|\.)? (?:de |of )?)?(?<![^\W\d_])([^\W\d_]{3,14})\.?"
    r"(?: \d\d?(?:st|nd|rd|th)?)?(?:,| del?| of| ?/| ?-)? ?$",
    re.IGNORECASE,
)


@cache
def _joiner() -> re.Pattern[str]:
    until = lexicon.pattern("until")
    return re.compile(
        rf"\.?\s*(?:{_DASH}{{1,3}}\s*(?:(?:{until})\s)?|(?:{until})\s|/(?=\d{{4}}))\s*", re.IGNORECASE
    )


@cache
def _present() -> re.Pattern[str]:
    return re.compile(rf"(?:{lexicon.pattern('present')})(?!\w)", re.IGNORECASE)


@cache
def _expected() -> re.Pattern[str]:
    return re.compile(rf"[ ,(]*(?:{lexicon.pattern('expected')})(?!\w)[.:]?\)?\s*", re.IGNORECASE)


@cache
def _lead() -> re.Pattern[str]:
    """What introduces a date: "since", "graduated in", or a plain "in"."""
    lead, during = lexicon.pattern("since", "from", "expected", "finished"), lexicon.pattern("during")
    return re.compile(rf"(?<!\w)(?:({lead})\.? ?:?\s*(?:(?:{during}) )?|(?:{during}) )$", re.IGNORECASE)


def _dates(text: str) -> Iterator[Date]:
    position = 0
    while match := _date().search(text, position):
        date = _read(match, text)
        position = match.end()
        if date:
            yield date
        elif match["glued"]:  # an ordinary word before a year
            position = match.start("glued_year")
        elif match["two"]:
            position = match.start("two")


def _read(match: re.Match[str], text: str) -> Date | None:
    start, end = match.span()
    if match["full_year"]:
        first, second = int(match["a"]), int(match["b"])
        day_first = first > 12 or (second <= 12 and ("/" not in match[0] or second != 1))
        month = second if day_first else first
        unclear = first != second and max(first, second) <= 12 and "/" in match[0]
        return Date(_year(match["full_year"]), month, start, end, unclear) if month <= 12 else None
    for group in ("number", "iso", "short", "asian"):
        if match[group]:
            month_number = int(match[group]) if match[group].isdigit() else None
            return Date(_year(match[f"{group}_year"]), month_number, start, end, guessed=group == "short")
    if match["year"]:
        before = _NAME_BEFORE.search(text, max(0, start - 32), start)
        if before and _names_time(before[1]):
            return _named_date(before[1], match["year"], before.start(), end)
        return Date(_year(match["year"]), None, start, end)
    name = match["glued"] or match[0][:-2].rstrip(" .-'’‘")
    if name and not _names_time(name):
        return None
    bare = bool(match["two"]) and match[0][-3] not in "'’‘"
    return replace(_named_date(name, match["glued_year"] or match["two"], start, end), guessed=bare)


def _is_short(date: Date) -> bool:
    """Too short for a day, a month and a year."""
    return date.end - date.start < len("1/1/2000")


def _named_date(name: str, year: str, start: int, end: int) -> Date:
    return Date(_year(year), _months().get(fold(name)), start, end, season=_seasons().get(fold(name), ""))


def _names_time(word: str) -> bool:
    if _ABBREVIATED.match(word):
        return False
    return fold(word) in _months() or fold(word) in _seasons() or word.lower() == "month"


def _year(digits: str) -> int | None:
    if not digits.isdigit():
        return None
    year = int(digits)
    return year if year > 99 else year + (2000 if year < CENTURY_PIVOT else 1900)


@per_resume
def periods(text: str) -> tuple[Period, ...]:
    """Every period in the text, from left to right."""
    if not _MAY_HOLD_DATE.search(text):
        return _without_years(text)
    dates = list(accumulate(_dates(text), partial(_share_season, text)))
    found: list[Period] = []
    for index, date in enumerate(dates):
        if found and date.start < found[-1].end:
            continue
        period = _extend(text, date, dates[index + 1] if index + 1 < len(dates) else None)
        if not period.is_range:
            period = _share_year(text, period)
        # "3/10" or "May 15" alone is more often a grade or a day than a date.
        if period.is_range or not date.guessed or str(date.year) in text[date.start : date.end]:
            found.append(_qualify(text, period))
        elif text.strip() == text[date.start : date.end]:
            found.append(period)
    return tuple(found)


def only_date(text: str) -> Date | None:
    """The date that the whole text is. As it can be nothing else, any year will do, and may lead."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    wordings = [text]
    if year := re.search(r"(?<!\d)[1-9]\d{3}(?!\d)", text):
        before, after = text[: year.start()], text[year.end() :]
        rest = (before + after).strip(" ,./-")
        wordings = [f"{before}{_USUAL_YEAR}{after}", f"{rest}/{_USUAL_YEAR}"]
    for wording in wordings:
        date = next(_dates(wording), None)
        if date and date.year and date.start == 0 and not wording[date.end :].strip("."):
            return replace(date, year=int(year[0]) if year else date.year, end=len(text))
    return None


def _without_years(text: str) -> tuple[Period, ...]:
    """ "Mar – Dec" or "Jan – Present", standing apart at the end."""
    if blank := _PLACEHOLDER.search(text, max(0, len(text) - 40)):
        first, last = Date(None, None, *blank.span(1)), Date(None, None, *blank.span(2))
        ongoing = is_present(blank[2])
        return (Period(first, None if ongoing else last, first.start, last.end, ongoing),)
    match = _MONTHS_ONLY.search(text, max(0, len(text) - 32))
    month = _months().get(fold(match[1])) if match else None
    if not (match and month):
        return ()
    first = Date(None, month, *match.span(1))
    if last_month := _months().get(fold(match[2])):
        return (Period(first, Date(None, last_month, *match.span(2)), first.start, match.end(2)),)
    return (Period(first, None, first.start, match.end(2), ongoing=True),) if is_present(match[2]) else ()


def _extend(text: str, first: Date, following: Date | None) -> Period:
    joiner = _joiner().match(text, first.end)
    after = joiner.end() if joiner else first.end + 1
    now = _present().match(text, after)
    if now and (joiner or now.end() == len(text)):
        if joiner and _is_short(first):  # no period starts on a day with no year
            first = replace(first, guessed=False)
        return Period(first, None, first.start, now.end(), ongoing=True)
    hope = _expected().match(text, after) if joiner else None
    # A dash drawn as a soft hyphen, or lost by OCR, leaves only a space.
    adjacent = joiner or text[first.end : after] == " "
    if following and adjacent and following.start == (hope.end() if hope else after):
        sure = _is_short(following) and (_is_short(first) or (first.guessed and following.guessed))
        if sure:
            first, following = replace(first, guessed=False), replace(following, guessed=False)
        return Period(first, following, first.start, following.end, expected=bool(hope))
    if joiner and first.year and (short := re.compile(r"\d\d(?![\w/.%])").match(text, after)):
        year = first.year // 100 * 100 + int(short[0])
        year += 100 * (year < first.year)
        if year - first.year < CENTURY_PIVOT // 2:
            return Period(first, Date(year, None, after, short.end()), first.start, short.end())
    dangling = bool(joiner) and not text[after:].strip(" )")
    return Period(first, None, first.start, after if dangling else first.end, dangling=dangling)


def _share_season(text: str, earlier: Date, date: Date) -> Date:
    """ "Summer 2013, 2014" is two summers."""
    between = text[earlier.end : date.start].strip()
    is_listed = between in (",", "&") or key(between) in lexicon.phrases("conjunctions") - {""}
    is_bare = text[date.start : date.end].isdigit()
    return replace(date, season=earlier.season) if is_listed and is_bare else date


def _share_year(text: str, period: Period) -> Period:
    """ "Jun – Aug 2021" and "06 – 08/2021" start in the year in which they end."""
    last = period.first
    before = re.search(r"(?<!\w)([^\W\d_]{3,10}|\d\d)\.?(\W{1,4}| \w{1,5} )$", text[: last.start][-20:])
    if not (before and last.month and (_joiner().fullmatch(before[2]) or before[2] in ("/", " & "))):
        return period
    month = int(before[1]) if before[1].isdecimal() else _months().get(fold(before[1]))
    if not month or month > 12:
        return period
    start = last.start - len(before[0])
    year = last.year and last.year - (month > last.month)
    return Period(Date(year, month, start, last.end), last, start, last.end)


def _qualify(text: str, period: Period) -> Period:
    """Take in "since", "expected" and "graduated"."""
    if before := _lead().search(text, max(0, period.start - LEAD_REACH), period.start):
        word = key(before[1] or "")
        opens = word in lexicon.phrases("since")
        period = replace(
            period,
            start=before.start(),
            ongoing=period.ongoing or (opens and period.last is None),
            expected=period.expected or word in lexicon.phrases("expected"),
        )
    if after := _expected().match(text, period.end):
        period = replace(period, end=after.end(), expected=True)
    return period


@cache
def duration() -> re.Pattern[str]:
    """ "2 years 3 months", which some templates print beside a period."""
    unit = lexicon.alternatives(word for each in load_all() for word in each.words["durations"])
    part = rf"\d\d?\+? ?(?:{unit})\b\.?"
    length = rf"(?>{part}(?:,? (?:\w{{1,3}} )?{part})?)"
    # In "5 year apprenticeship" it is part of a name.
    return re.compile(rf"\(?(?<![\w.]){length}(?! (?-i:[a-z]))\)?", re.IGNORECASE)


def is_month(word: str) -> bool:
    return fold(word) in _months()


def is_present(text: str) -> bool:
    return key(text) in lexicon.phrases("present")


def is_date_word(token: str) -> bool:
    """Could be part of a period that wraps over several lines."""
    return bool(
        token in _date_words()
        or token in lexicon.words("durations")
        or (token.isdigit() and len(token) <= 6)
        or token[2:] in ("xx", "yy")
    )


def is_restyled(token: str) -> bool:
    """A part of a period that a template prints in its own way, with nothing lost."""
    return token.isdigit() or token in _restyled_words()


def is_said_in_full(period: Period, text: str) -> bool:
    """Its months, years and "present" leave nothing out: no season, day, blank or word such as "expected"."""
    ends = [date for date in (period.first, period.last) if date]
    parts = re.findall(r"[^\W\d_]+|\d+", fold(text[period.start : period.end].replace(".", " ")))
    figures = sum(part.isdigit() or part in _months() for part in parts)
    stated = sum(1 + bool(date.month) for date in ends)
    opens = not period.is_range and bool(parts) and parts[0] in lexicon.phrases("from")
    known = all(date.year for date in ends) and not (period.dangling or period.expected or opens)
    return known and figures <= stated and all(map(is_restyled, parts))


@cache
def _restyled_words() -> frozenset[str]:
    names = ("present", "since", "from", "until", "during")
    parts = {part for name in names for phrase in lexicon.phrases(name) for part in phrase.split()}
    elided = {"aujourd", "hui"}  # an apostrophe parts the letters of one word
    return frozenset((parts | set(_months()) | {"de", "del", "of"} | elided) - lexicon.words("not_yet_begun"))


@cache
def _date_words() -> frozenset[str]:
    names = ("present", "since", "from", "until", "expected")
    parts = {part for name in names for phrase in lexicon.phrases(name) for part in phrase.split()}
    return frozenset(parts | set(_months()) | set(_seasons()))


@per_resume
def is_fragment(text: str) -> bool:
    parts = tokens(text.replace(".", " ")) if len(text) < 60 and not _ABBREVIATED.search(text) else ()
    return bool(parts) and all(map(is_date_word, parts))
