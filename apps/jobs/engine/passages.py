"""Follows the headings through a posting, and gives each sentence its zone and voice."""

import re
from dataclasses import dataclass

from apps.jobs.engine import sentences
from apps.jobs.engine.degrees import DEGREE
from apps.jobs.engine.english import FUNCTION_WORDS, OPENERS
from apps.jobs.engine.headings import (
    FACT_LABEL,
    HEADING_CHARACTERS,
    LEADING_HEADING,
    Zone,
    bare_zone,
    zone_of,
)
from apps.jobs.engine.leanings import WINDOW_SENTENCES, Leaning, announced, drifted, leaning_of
from apps.jobs.engine.lexicon import lexicon
from apps.jobs.engine.voices import ASKING, LEGAL, OFFER, Voice, is_narrative, voice_of

TITLE_WORDS = 18
LABEL_WORDS = 8
LISTS = (Zone.REQUIRED, Zone.PREFERRED, Zone.DUTIES)
# Labels of one value each. What follows that value is not theirs.
DETAIL = re.compile(
    r"(?i)salary|\bpay\b(?!.*benefit)|wage|rate|hours|schedule|shift|travel|reports|^company$|" + FACT_LABEL
)
SUBHEADING = re.compile(r"(?i)(?:(?:work|education|experience|certifications?|licenses?|skills|and)\W*)+")
DASHED_LABEL = re.compile(r"(?i)(?:(?:job |work )?(?:location|title)|client|interview|department|role) - ")
TITLE_LABEL = re.compile(r"(?i)(?:job |position )?(?:title|role|position)")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str  # with plain quotes, dashes and spaces; as long as the original
    start: int
    zone: Zone
    heading: str
    voice: Voice


@dataclass(frozen=True, slots=True)
class _Section:
    zone: Zone = Zone.OPEN
    heading: str = ""


def read_passages(text: str) -> list[Passage]:
    """`text` is plain."""
    passages: list[Passage] = []
    section = _Section()
    aside: _Section | None = None  # a label that rules only its own line or value
    aside_sentences = previous_end = 0
    spans = list(sentences.split(text))
    leanings = [leaning_of(text[start:end]) for start, end in spans]
    for index, (start, end) in enumerate(spans):
        before, previous_end = text[previous_end:start], end
        new_line = "\n" in before
        if aside and aside_sentences and (new_line or _has_one_value(aside)):
            section = section if aside_sentences == 1 else _Section()
            aside = None
        sentence = text[start:end]
        if index == 0 and _is_title(sentence, text[end : end + 8]):
            passages.append(Passage(sentence, start, Zone.OPEN, "", Voice.TITLE))
            continue
        found = _heading(sentence, aside or section)
        under_way = (
            bool(passages)
            and passages[-1].heading == section.heading
            and not aside
            and not passages[-1].text.endswith(":")
        )
        beneath = leanings[index + 1 : index + 1 + WINDOW_SENTENCES]
        if not found and under_way and _stands_apart(sentence, before, text[end : end + 4]):
            found = _Section(zone_of(sentence) or announced(beneath) or Zone.OPEN, sentence), len(sentence)
        if not found and not leanings[index]:
            found = _heading_by_its_list(sentence, section.zone, beneath)
        ahead = leanings[index : index + WINDOW_SENTENCES]
        if not found and not aside and (zone := drifted(section.zone, ahead)):
            section = _Section(zone)
        opens_paragraph = new_line and not before.strip() and text[end : end + 1] == " "
        if not found and under_way and section.zone in LISTS and opens_paragraph and is_narrative(sentence):
            section = _Section()  # the list is over, though no heading says so
        if found:
            opened, length = found
            if _is_aside(opened, inline=length < len(sentence) or text[end : end + 1].isalnum()):
                aside, aside_sentences = opened, 0
            else:
                section, aside = opened, None
            if not _names_something(opened.heading):
                sentence, start = sentence[length:], start + length
        if sentence:
            here = aside or section
            restated = (
                (found or not under_way)
                and TITLE_LABEL.fullmatch(here.heading)
                and len(sentence.split()) <= LABEL_WORDS
                and not ASKING.search(sentence.lower())
            )
            voice = Voice.TITLE if restated else voice_of(sentence, here.zone)
            passages.append(Passage(sentence, start, here.zone, here.heading, voice))
            aside_sentences += 1
            if section.zone in LISTS and LEGAL.search(sentence.lower()):
                section = _Section()
    return passages


def _heading_by_its_list(sentence: str, current: Zone, beneath: list[Leaning]) -> tuple[_Section, int] | None:
    """A lead-in whose words say nothing to us opens whatever kind of list follows it."""
    shouts = sentence.isupper() and " " in sentence and not lexicon().find(sentence)
    if len(sentence) > HEADING_CHARACTERS or not (sentence.endswith((":", "?", "...")) or shouts):
        return None
    zone = announced(beneath)
    within = current in (Zone.REQUIRED, Zone.PREFERRED) and (
        zone is Zone.REQUIRED or re.search(r"(?i)\bto:$|following", sentence)
    )
    return (_Section(zone, sentence.rstrip(":")), len(sentence)) if zone and not within else None


def _has_one_value(section: _Section) -> bool:
    if section.zone is Zone.PREFERRED:
        return section.heading.lower() in ("preferred education", "preferred degree")
    return section.zone is Zone.PLACE or (section.zone not in LISTS and bool(DETAIL.search(section.heading)))


def _is_aside(section: _Section, *, inline: bool) -> bool:
    if section.zone is Zone.PREFERRED:
        return inline and not re.search(r"(?i)qualif|skills|haves?\b|points|plus+es|\byou", section.heading)
    return _has_one_value(section) or (inline and section.zone not in (*LISTS, Zone.OPEN))


def _names_something(label: str) -> bool:
    """A line such as "3 years of Java experience:" is a heading and a requirement at once."""
    long_or_counted = len(label.split()) > LABEL_WORDS or any(map(str.isdigit, label))
    return long_or_counted or any(not mention.concept.broad for mention in lexicon().find(label))


def _stands_apart(sentence: str, before: str, after: str) -> bool:
    """A heading in words that we do not know still looks like one: a few capitalised words, set apart."""
    words = sentence.split()
    if not 1 < len(words) <= LABEL_WORDS or re.search(r"[\d,.:|(]", sentence) or before.strip(" \n*#"):
        return False
    capitalised = all(word[0].isupper() or word in FUNCTION_WORDS or word == "&" for word in words)
    apart = (before.count("\n") > 1 and after.count("\n") > 0) or ("\n" in before and after[:1].isalnum())
    names_nothing = not (
        lexicon().find(sentence) or DEGREE.search(sentence) or re.search(r"(?i)remote|hybrid|site", sentence)
    )
    return capitalised and apart and names_nothing and words[0].lower() not in OPENERS


def _is_title(sentence: str, after: str) -> bool:
    label, colon, _ = sentence.partition(":")
    asks = ASKING.search(sentence.lower().partition("(")[0]) or (colon and zone_of(label))
    short = len(sentence.split()) <= TITLE_WORDS and not sentence.endswith((".", ":"))
    return short and "\n" in after and not asks and not bare_zone(sentence)


def _heading(sentence: str, current: _Section) -> tuple[_Section, int] | None:
    """The heading that the sentence is or begins with, and how many characters it takes."""
    label, colon, rest = sentence.partition(" - " if DASHED_LABEL.match(sentence) else ":")
    length = len(sentence) - len(rest.lstrip(" *_-"))
    label = label.rstrip(" *_")
    zone = bare_zone(label)
    if not zone and (leading := LEADING_HEADING.match(sentence)) and (zone := bare_zone(leading[0])):
        label, length = leading[0], len(sentence) - len(sentence[leading.end() :].lstrip(" -"))
    if not zone and colon and len(label) <= HEADING_CHARACTERS and not rest.startswith("//"):
        zone = _labelled_zone(label, current.zone, alone=colon == ":" and not rest.startswith(" "))
    if not zone or (current.zone is Zone.SILENT and zone is Zone.REQUIRED and OFFER.search(rest.lower())):
        return None
    wishes = current.zone is Zone.PREFERRED and re.search(r"(?i)qualif|require", current.heading)
    if wishes and SUBHEADING.fullmatch(label):
        return current, length
    return _Section(zone, label), length


def _labelled_zone(label: str, current: Zone, *, alone: bool) -> Zone | None:
    zone = zone_of(label)
    if alone:
        if current is Zone.PREFERRED and re.search(
            r"(?i)(?:experience|knowledge) (?:with|in|of)|following", label
        ):
            return None
        return zone or (Zone.OPEN if current in (Zone.COMPANY, Zone.STACK, Zone.APPLYING) else None)
    if len(label.split()) > LABEL_WORDS:
        return None
    if zone is Zone.PREFERRED:
        return None if re.search(r"(?i)\b(?:in|with|of)\b", label) else zone
    # Within a list, a label is an item's own lead-in: "Benefits administration: run open enrolment".
    resumes = zone is Zone.REQUIRED and re.match(r"(?i)required|must|mandatory|minimum|basic qual", label)
    return zone if zone is Zone.PLACE or current is Zone.OPEN or resumes else None
