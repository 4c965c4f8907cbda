"""What a paragraph's words say about its part in an entry."""

import re

from apps.evidence.engine.structure import dates, lexicon, places
from apps.evidence.engine.structure.memo import per_resume
from apps.evidence.engine.structure.span import key, tokens

MAX_HEAD_WORDS = 26
HEAD_LABELS = frozenset(("position", "company", "school", "degree", "area", "dates", "address", "score"))


@per_resume
def is_prose(text: str) -> bool:
    if any(
        period.is_range and (at_edge(period, text) or lexicon.told_job(text))
        for period in dates.periods(text)
    ):
        return len(text.split()) > MAX_HEAD_WORDS
    if label := re.match(r"([^:,|(]{2,40}):(?: |$)", text):
        value = text[label.end() :].strip()
        if value and dates.periods(label[1]) and is_detail(label[1]):  # "2014 : Brevet, Collège Moulin"
            return lexicon.opens_with_verb(value) or len(value.split()) > MAX_HEAD_WORDS
        known = lexicon.labelled(text)
        if known and known[0] in HEAD_LABELS:
            return False
        titled = any(
            lexicon.is_title_word(word) and word not in lexicon.words("weak_titles") for word in tokens(text)
        )
        if not (titled and len(text.split()) < 9) or label.end() == len(text):
            return True
    words = [word for word in text.split() if word[0].isalpha()]
    plain = sum(word[0].islower() and len(word) > 3 for word in words)
    if len(words) > MAX_HEAD_WORDS or lexicon.opens_with_verb(text):
        return True
    if text[-1] in ".!;" and not lexicon.has_legal_form(text):
        return (
            plain >= 2
            or len(words) > 12
            or (len(words) > 5 and "," not in text and not lexicon.has_title(text) and plain > 0)
        )
    separated = bool(re.search(r" [|·•–—-] ", text))
    return plain >= (8 if separated else 5 if lexicon.has_title(text[:24]) or lexicon.has_school(text) else 4)


def at_edge(period: dates.Period, text: str) -> bool:
    before, after = text[: period.start].rstrip(), text[period.end :].lstrip()
    return len(before) < 2 or len(after) < 3 or before[-1] in "|(·•" or after[0] in "|·•"


@per_resume
def is_detail(text: str) -> bool:
    """Only a date, a length of time or a place."""
    for period in reversed(dates.periods(text)):
        text = text[: period.start] + text[period.end :]
    text = dates.duration().sub("", text).strip(" |·•,–—-():")
    return len(text) < 2 or places.is_place(text) or places.is_arrangement(text)


@per_resume
def is_remark(text: str) -> bool:
    """It opens as a note about studies does: "Dean's List 2019", "Minor in French"."""
    parts = tokens(text)
    return any(" ".join(parts[:count]) in lexicon.phrases("remarks") for count in (1, 2, 3))


def is_sublabel(text: str) -> bool:
    """A word such as "Responsibilities" that only announces what follows."""
    return len(text) < 50 and key(text) in lexicon.phrases("sublabels")
