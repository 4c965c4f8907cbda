"""Find the candidate's name and split it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from apps.evidence.engine.document import ACCENTS_COUNTED_FROM, AGREED
from apps.evidence.engine.structure.draft import LIKELY, SURE, UNSURE, Draft
from apps.evidence.engine.structure.person.known_names import is_known, may_be_misspelt, order_of
from apps.evidence.engine.structure.sectioning.headings import kind_of
from apps.evidence.engine.structure.sectioning.sections import HEADER, PageSection
from apps.evidence.engine.structure.text import name_cues, places
from apps.evidence.engine.structure.text.paragraphs import Row, style_of
from apps.evidence.engine.structure.text.span import Span, join
from apps.language import lexicon
from apps.language.folding import fold, key, tokens
from apps.language.whole_names import east_asian_parts, has_other_script, in_two_scripts

MAX_NAME_WORDS = 6
MAX_UNSPACED_LETTERS = 4  # in a Chinese or Korean name
MIN_SCORE = 1.0
LARGE_TYPE_POINTS = 15
CLEAR_LEAD = 1.5
# A dot between letters that are not Latin, as in 买买提·艾力, is inside one name.
_PARTS = re.compile(r"(?!(?<=[^\x00-\u024f])·[^\x00-\u024f])\s*[|•·,]\s*|\s[-–—]\s|:\s")
_GREETING = re.compile(
    r"(?i)(?:(?:hello|hi|hey|hallo|hola|bonjour|olá)[,!.]* )?"
    r"(?:i['’]m|i am|my name is|ich bin|soy|je suis|eu sou) "
)
_DOCUMENT_WORD = re.compile(
    r"(?i)(?:curr[ií]culum vitae|r[ée]sum[ée]|cv|lebenslauf|curr[ií]cul[ou]m?)\b(?: of| de| von)?[\s:|–—-]*"
)
PRONOUNS = re.compile(
    r"(?i)[(\[]?\b(?:s?he|they|[xz]e|sie|er|el+[ae]|él|ele|il|iel)"
    r" ?/ ?[^\W\d]{2,6}(?: ?/ ?[^\W\d]{2,7})?\b[)\]]?"
)
_NAME_WORD = re.compile(r"[(\"“]?[^\W\d_](?:[^\d_@/:|+=<>]*)(?:(?<=[^\W\d]{3})\d)?")


@dataclass(frozen=True, slots=True)
class Candidate:
    span: Span
    after: Span  # the rest of its paragraph, which may hold "PhD"
    score: float


def read_name(draft: Draft, sections: Sequence[PageSection], email: str, language: str) -> Span | None:
    mailbox = fold(email.partition("@")[0])
    if parts := _labelled_parts(sections):
        draft.text("/basics/fname", parts[0], SURE)
        draft.text("/basics/lname", parts[1], SURE)
        _ask_about_accents(draft, *parts, mailbox)
        return join(parts)
    candidates = sorted(_candidates(sections, mailbox), key=lambda each: -each.score)
    if not candidates or candidates[0].score < MIN_SCORE:
        for field in ("fname", "lname"):
            draft.doubt(f"/basics/{field}", "We could not find your name. What is it?")
        return None
    best = _with_other_spelling(candidates, sections, mailbox)
    taken = set(best.span.ids)
    others = [each for each in candidates if each.span.tokens != best.span.tokens]
    rival = max([MIN_SCORE, *(each.score for each in others if taken.isdisjoint(each.span.ids))])
    _write(draft, best, language, mailbox, SURE if best.score - rival >= CLEAR_LEAD else UNSURE)
    return best.span


def _with_other_spelling(
    candidates: Sequence[Candidate], sections: Sequence[PageSection], mailbox: str
) -> Candidate:
    """The best name, joined to the same in another script on the line above or below it."""
    best = candidates[0]
    foreign = [has_other_script(row.text) for section in sections for row in section.rows]
    # In a resume written in the other script, a line beside a Latin name is more likely its headline.
    if not has_other_script(best.span.text) and 2 * sum(foreign) > len(foreign):
        return best
    for other in candidates[1:]:
        upper, lower = sorted((best, other), key=lambda each: each.span.ids[0])
        latin = lower if has_other_script(upper.span.text) else upper
        whole = join((upper.span, lower.span))
        if (
            lower.span.ids[0] == upper.span.ids[-1] + 1
            and whole.text[in_two_scripts(whole.text).get("name", slice(0))] == latin.span.text
            and _could_respell(other.span.text, mailbox)
        ):
            return Candidate(whole, lower.after, best.score)
    return best


def _could_respell(text: str, mailbox: str) -> bool:
    if has_other_script(text):
        return " " in text or len(text) <= MAX_UNSPACED_LETTERS
    shared = sum(len(part) > 2 and part in mailbox for part in tokens(text))
    return is_known(text, mailbox) and _means_something_else(text, shared) < 1


def _labelled_parts(sections: Sequence[PageSection]) -> tuple[Span, Span] | None:
    """A form gives each part of the name a line. A plain "Name" is then the part that is not named."""
    found: dict[str | None, Span] = {}
    for row in (row for each in sections if each.kind in (HEADER, "contact") for row in each.rows):
        label, start = _label_of(row)
        value = row.span[start:].strip()
        if label and _shaped_like_name(value.text):
            found.setdefault(label, value)
    given, family = (found.get(part, found.get("name")) for part in ("given", "family"))
    return (given, family) if given and family and set(given.tokens).isdisjoint(family.tokens) else None


def _label_of(row: Row) -> tuple[str | None, int]:
    """The field that the row names, and where its value starts."""
    opening = row.paragraphs[0].text
    return name_cues.labelled(row.text) or (lexicon.labels().get(key(opening)), len(opening))


def _candidates(sections: Sequence[PageSection], mailbox: str) -> Iterator[Candidate]:
    rows = [(section, row) for section in sections for row in section.rows]
    first_page = rows[0][1].line.page if rows else 0  # a covering letter may come before it
    rows = [(section, row) for section, row in rows if row.line.page <= first_page]
    sizes = sorted(row.style.size for _, row in rows)
    if not sizes:
        return
    usual, largest = sizes[len(sizes) // 2], sizes[-1]
    for index, (section, row) in enumerate(rows):
        personal = section.kind in (HEADER, "contact")
        if not personal and row.style.size < 1.25 * usual:
            continue
        below = rows[index + 1][1] if index + 1 < len(rows) else None
        for span, after, bonus in _readings(row, below):
            parts = tokens(span.text)
            size = style_of(span).size
            shared = sum(len(part) > 2 and part in mailbox for part in parts)
            score = (
                bonus
                + min(4.0, 5 * (size / usual - 1))
                + 1.0 * (size > 0.93 * largest)
                + (2.0 if index == 0 else 1.0 if index < 3 else 0.0)
                + 1.0 * personal
                + 0.5 * style_of(span).bold
                + 2.0 * min(shared, 2)
                - _objections(span.text, shared)
            )
            yield Candidate(span, after, score)
    for section in sections:
        if section.kind == "other" and section.title and _shaped_like_name(section.title.text):
            shared = sum(len(part) > 2 and part in mailbox for part in section.title.tokens)
            yield Candidate(section.title, Span(), 2.5 * shared - _objections(section.title.text, shared))


def _readings(row: Row, below: Row | None) -> Iterator[tuple[Span, Span, float]]:
    """Each name that the row could hold, with what follows it and a bonus."""
    label, start = _label_of(row)
    if label == "name":
        value = row.span[start:].strip()
        value = _family_name_first(value) or next(value.split(_PARTS))
        if _shaped_like_name(value.text):
            yield value, Span(), 6.0
        return
    for paragraph in row.paragraphs:
        span = _without_document_word(paragraph.span.tidy().without_full_stop())
        first = _first_part(span) if span else span
        if not _shaped_like_name(first.text) or key(first.text) in lexicon.phrases("document"):
            continue
        yield first, span[len(first) :], -0.5 * (len(first) < len(span))
        if turned := _family_name_first(span):
            yield turned, Span(), 0.0
        if below and len(first) == len(span):
            second = below.paragraphs[0].span
            surname = next(second.split(_PARTS))
            if _is_second_line(first, surname):
                yield join((first, surname)), second[len(surname) :], 0.5
    cells = join(paragraph.span for paragraph in row.paragraphs)
    if len(row.paragraphs) == len(cells.text.split()) == 2 and _shaped_like_name(cells.text):
        yield cells, Span(), 0.0


def _family_name_first(span: Span) -> Span | None:
    """ "Okonkwo, Maya", put in the usual order."""
    family, *others = span.split(re.compile(", "))
    if len(others) != 1 or " " in family.text or places.is_place(span.text):
        return None
    given = others[0]
    if not _shaped_like_name(given.text) or key(given.text) in _keys("suffixes"):
        return None
    return None if _means_something_else(given.text, shared=1) else join((given, family))


def _first_part(span: Span) -> Span:
    """Up to a separator, much smaller type or a contact detail."""
    part = next(span.split(_PARTS))
    least = (0.6 if span.owners[0].ocr else 0.7) * style_of(span).size
    smaller = next((at for at, word in enumerate(part.owners) if word.size < least), None)
    contact = re.search(r" (?![^\W\d_]{3,}\d(?: |$))\S*[@\d]", part.text)
    ends = (found.start() for found in (contact, PRONOUNS.search(part.text)) if found)
    return part[: smaller or min(ends, default=None)].strip()


def _is_second_line(given: Span, surname: Span) -> bool:
    """A large name often wraps, and its two lines may differ in size."""
    count, size = len(given.text.split()), style_of(given).size
    if count > 2 or east_asian_parts(given.text) or not _shaped_like_name(surname.text):
        return False
    if size <= LARGE_TYPE_POINTS and not (count == 1 and style_of(given).like(style_of(surname))):
        return False
    alike = abs(style_of(surname).size - size) < (0.35 if count == 1 else 0.05) * size
    return alike and not _means_something_else(surname.text, shared=0)


def _without_document_word(span: Span) -> Span:
    title = _DOCUMENT_WORD.match(span.text) or _GREETING.match(span.text)
    return span[title.end() :] if title else span


def _shaped_like_name(text: str) -> bool:
    words = text[in_two_scripts(text).get("name", slice(None))].split()
    return (
        0 < len(words) <= MAX_NAME_WORDS + 2
        and all(_NAME_WORD.fullmatch(word) for word in words)
        and not re.search(r"\w\.\w{2,}", text.replace("Ph.D", ""))
    )


def _means_something_else(text: str, shared: int) -> float:
    """`shared`: how many of its words are in the e-mail address, which speaks for Ms Baker."""
    parts = tokens(text)
    hints = lexicon.words("title_hints") - lexicon.words("suffixes")
    jobs = sum(name_cues.is_title_word(part) or part in hints for part in parts)
    return (
        3.0 * min(jobs, 2) * (0.3 if shared >= 2 else 1)
        + 2.0 * name_cues.has_employer(text)
        + 6.0 * (not lexicon.phrases("document").isdisjoint(parts) or kind_of(text)[1])
        + 2.0 * (places.is_place(text) and not shared)
    )


def _objections(text: str, shared: int) -> float:
    words = text.split()
    lower = sum(word.islower() and key(word) not in lexicon.words("particles") for word in words[1:])
    return (
        _means_something_else(text, shared)
        + 1.5 * lower * (not text.islower())
        + 2.5 * (len(words) == 1 and text.isascii())
        + 3.0 * (len(text) < 4 and text.isascii())
        + 1.0 * max(0, len(words) - 4)
    )


def _write(draft: Draft, name: Candidate, language: str, mailbox: str, confidence: float) -> None:
    spellings = {part: name.span[where] for part, where in in_two_scripts(name.span.text).items()}
    words = list(spellings.pop("name", name.span).split(re.compile(" ")))
    draft.text("/basics/suffix", spellings.get("suffix"), LIKELY)
    prefix = [spellings["prefix"]] if "prefix" in spellings else []
    while len(words) > 2 - (words[0].text.endswith(".")) and key(words[0].text) in _keys("prefixes"):
        prefix.append(words.pop(0))
    suffix: list[Span] = []
    while len(words) > 2 and key(words[-1].text) in _keys("suffixes"):
        suffix.insert(0, words.pop())
    if name.after.text.startswith(","):
        suffix += [
            part
            for part in name.after.split(_PARTS)
            if key(part.text) in _keys("suffixes") or (part.text.isupper() and len(part) <= 6)
        ]
    cut, certain = _surname_start([word.text for word in words], language)
    whole = join(words)
    if parts := east_asian_parts(whole.text):
        words, cut, certain = [whole[parts.given], whole[parts.family]], 1, parts.certain
    elif capitals := _leading_capitals([word.text for word in words]):
        certain = language == "fr"  # elsewhere the capitals may be mere design
        if certain:
            words, cut = [*words[capitals:], *words[:capitals]], len(words) - capitals
    elif (
        _is_as_written(words) and (order := order_of([word.text for word in words], mailbox)) != "given first"
    ):
        certain = False
        if order == "family first":
            words, cut = [*words[1:], words[0]], len(words) - 1
    confidence = confidence if certain else min(confidence, UNSURE)
    draft.text("/basics/prefix", join(prefix), LIKELY)
    draft.text("/basics/fname", join(words[:cut]), confidence)
    draft.text("/basics/lname", join(words[cut:]), confidence)
    draft.text("/basics/suffix", join(suffix, ", "), LIKELY)
    _ask_about_accents(draft, join(words[:cut]), join(words[cut:]), mailbox)
    if cut == len(words):
        draft.doubt("/basics/lname", "We found only one name. Do you have a family name?", name.span)


def _ask_about_accents(draft: Draft, given: Span, family: Span, mailbox: str) -> None:
    for field, part in (("fname", given), ("lname", family)):
        counted = all(word.size >= ACCENTS_COUNTED_FROM and word.confidence >= LIKELY for word in part.owners)
        agreed = all(word.confidence >= AGREED for word in part.owners)
        scanned = any(word.ocr for word in part.owners)
        if scanned and may_be_misspelt(part.text, mailbox, counted=counted or agreed, agreed=agreed):
            draft.doubt(f"/basics/{field}", "Is your name spelt right, with any accents?", part)


def _is_as_written(words: Sequence[Span]) -> bool:
    """No comma has turned it round, and no capitals mark its last word as the family name."""
    first, last = words[0], words[-1]
    marked = last.text.isupper() and not first.text.isupper()
    return first.owners[0].id <= last.owners[0].id and not marked


def _leading_capitals(words: Sequence[str]) -> int:
    """How many words are a family name that stands first, in capitals: "LE GOFF Maëlle"."""
    count = next((index for index, word in enumerate(words) if not word.isupper()), 0)
    initials = all(len(word) <= 2 or "." in word for word in words[:count])
    return count if not initials and all(word.istitle() for word in words[count:]) else 0


@cache
def _keys(name: str) -> set[str]:
    return {key(word) for word in lexicon.words(name)}


def _surname_start(words: Sequence[str], language: str) -> tuple[int, bool]:
    """The index of the surname's first word, and whether custom leaves no doubt."""
    if len(words) <= 2:
        return 1, len(words) == 2
    keys = [key(word) for word in words]
    particles, given = lexicon.words("particles"), lexicon.words("given_names")

    def with_particles(index: int) -> int:
        while index > 1 and keys[index - 1] in particles:
            index -= 1
        return index

    cut = with_particles(len(words) - 1)
    if len(words) > 3 and words[-2] in ("i", "y"):  # "Puig i Ferrer", "Ortega y Gasset"
        return with_particles(len(words) - 3), True
    before = keys[cut - 1]
    if cut == 1 or len(before) == 1 or before in given:
        return cut, True
    spanish = before in lexicon.words("surnames")
    if spanish or language == "es":
        return with_particles(cut - 1), spanish or len(words) == 4 or keys[0] in given
    return cut, language != "pt" and keys[-1] not in lexicon.words("surnames")
