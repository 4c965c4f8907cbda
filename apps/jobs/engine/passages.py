"""Gives each sentence its part in the posting: does it ask, describe the work, or only talk?"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from apps.jobs.engine import sentences
from apps.jobs.engine.english import OPENERS, is_participle, is_verb
from apps.jobs.engine.headings import HEADING_CHARACTERS, LEADING_HEADING, Zone, bare_zone, zone_of
from apps.jobs.engine.pack import packs
from apps.jobs.engine.words import folded_words

TITLE_WORDS = 16
FRAGMENT_WORDS = 8
LABEL_WORDS = 8


class Voice(Enum):
    TITLE = auto()
    ASKS = auto()
    DUTY = auto()
    STACK = auto()
    TALK = auto()  # may name the workplace or a right to work, but no skill
    BOILERPLATE = auto()


@dataclass(frozen=True, slots=True)
class Passage:
    text: str  # plain quotes, dashes and spaces; as long as the original
    start: int
    zone: Zone
    heading: str
    voice: Voice


LEGAL = re.compile(
    r"equal (?:employment )?opportunit|affirmative action|without regard|regardless of|discriminat|national origin"
    r"|sexual orientation|veteran status|protected (?:veteran|status|class|charac)|reasonabl\w+ accommodat|e-verify"
    r"|encouraged? (?:\w+ ){0,5}to apply|privacy (?:policy|notice)|fair chance|criminal histor|\beoe\b"
)
OFFER = re.compile(
    r"401\s?\(?k|403\s?\(?b|paid (?:time|holiday|leave|vacation|parental|training)|\bpto\b|tuition|we offer"
    r"|(?:dental|vision|life|disability|pet) (?:insurance|coverage|plan)|medical, (?:and )?dental|sign[- ]on bonus"
    r"|(?:salary|pay|compensation|wage) (?:range|rate|is|will|may|for|commensurate|package)|base (?:salary|pay)"
    r"|competitive (?:salar|pay|comp|benefit|wage)|benefits? (?:package|include|program)|per (?:hour|annum)"
    r"|\$ ?\d[\d,.]*k? ?(?:-|to|/)|background (?:check|screen|investigation)|drug (?:test|screen|free)|vaccin"
    r"|\d ?(?:lbs|pounds)\b|(?:we will|we'll) (?:train|teach|pay)|opportunity to (?:learn|grow|earn|obtain)"
)
ASKING = re.compile(
    r"\b(?:must(?! be able to lift)|should (?:have|be|possess|hold|know)|required?|requires|minimum of|at least"
    r"|preferred|a (?:big |huge |strong )?plus|nice to have|desirable|(?:we|you)(?:'ll| will)? need"
    r"|you(?:'ll| will)? (?:have|bring|possess|hold|know)|(?:ideal|successful|right|qualified) (?:candidate|applicant)s?"
    r" (?:will |would |should )?(?:has|have|is|bring|possess|hold)|(?:looking|looks|seeking|searching)\b.{0,90}"
    r"\b(?:with|who has|experienced in|skilled in)|(?<!our )(?:experience|expertise) (?:with|in|using)"
    r"|proficien\w+ (?:in|with)|knowledge of|familiar\w* with|fluen\w+ in|degree in|years'? (?:of )?(?:\w+ ){0,3}experience)\b"
)
ROLE = re.compile(
    r"\byou(?:'ll| will| are going| would)\b|\bresponsib|\b(?:this|the) (?:\w+ ){0,4}(?:role|position|job)\b"
    r"|\bduties\b|^the (?:[\w/-]+ ){1,6}(?:will|shall|provides|performs|works|supports|assists|manages)\b"
    r"|\b(?:candidate|incumbent|individual|person|fellow|postdoc) will|\b(?:seeking|looking for|hiring)\b.* to \w"
    r"|\b(?:project|research) (?:has |will )?(?:focus|involve|use|aim)"
)
SELF_PRAISE = re.compile(
    r"^(?:we(?:'ve|'re| are| have| believe| pride| serve| help| provide| value)|our |at [\w&. ]{2,30}, we|founded"
    r"|established in|since \d|for (?:over|more than|nearly)|with (?:over|more than|nearly)|join )"
    r"|\b(?:is|are) (?:an?|the|one of the) (?:[\w,-]+ ){0,5}(?:company|firm|provider|leader|organization|agency|leading)\b"
)
ABOUT_THE_READER = re.compile(
    r"\b(?:looking|seeking|searching|hiring|need|require[ds]?|candidates?|applicants?|prefer\w*|must|someone)\b"
)
FINITE_VERB = re.compile(r"\b(?:is|are|was|has|have|will|we|our|us|offers|provides)\b")


@cache
def _stack_cue() -> re.Pattern[str]:
    cues = (re.escape(cue) for pack in packs() for cue in pack.cues.get("contextual", ()))
    return re.compile(rf"\b(?:{'|'.join(cues)})\b(?! like| experience)")


def read_passages(text: str) -> list[Passage]:
    """`text` is plain."""
    passages: list[Passage] = []
    zone, heading = Zone.OPEN, ""
    # A label with text on its own line ("Salary: ...") rules only that line.
    aside: tuple[Zone, str, int] | None = None
    previous_end = 0
    for index, (start, end) in enumerate(sentences.split(text)):
        if aside and "\n" in text[previous_end:start]:
            zone, heading = aside[:2] if len(passages) - aside[2] <= 1 else (Zone.OPEN, "")
            aside = None
        previous_end = end
        sentence = text[start:end]
        if index == 0 and _is_title(sentence, text[end : end + 3]):
            passages.append(Passage(sentence, start, zone, "", Voice.TITLE))
            continue
        for label, new_zone, length in _labels(sentence, zone):
            inline = "\n" not in text[start + len(label) : start + length + 2] and length < len(sentence)
            lasting = new_zone in (Zone.REQUIRED, Zone.DUTIES, Zone.OPEN) or not inline
            aside = None if lasting else aside or (zone, heading, len(passages))
            zone, heading = new_zone, label
            if len(label.split()) <= LABEL_WORDS and not _names_something(label):
                sentence, start = sentence[length:], start + length
        if sentence:
            passages.append(Passage(sentence, start, zone, heading, _voice(sentence.lower(), zone)))
            if zone in (Zone.PLACE, Zone.STACK) and (aside or zone is Zone.PLACE):
                zone, heading = aside[:2] if aside else (Zone.OPEN, "")
                aside = None
    return passages


def _names_something(label: str) -> bool:
    """ "3 years of Java experience:" is a heading and a requirement at once."""
    from apps.jobs.engine.lexicon import lexicon

    return bool(re.search(r"\d", label)) or any(not m.concept.broad for m in lexicon().find(label))


def _is_title(sentence: str, after: str) -> bool:
    short = len(sentence.split()) <= TITLE_WORDS and not sentence.endswith((".", ":"))
    asks = ASKING.search(sentence.lower()) or (
        zone_of(sentence.partition(":")[0]) in (Zone.REQUIRED, Zone.PREFERRED) and ":" in sentence
    )
    return short and "\n" in after and not asks and not bare_zone(sentence)


def _labels(sentence: str, current: Zone) -> Iterator[tuple[str, Zone, int]]:
    """The heading that the sentence is or begins with, if any: its words, its zone and its length."""
    label, colon, rest = sentence.partition(":")
    length = len(sentence) - len(rest.lstrip(" *_-"))
    label = label.rstrip(" *_")
    if zone := bare_zone(label):
        pass
    elif leading := LEADING_HEADING.match(sentence):
        label, length = leading[0], len(sentence) - len(sentence[leading.end() :].lstrip(" -"))
        zone = bare_zone(label)
    elif colon and len(label) <= HEADING_CHARACTERS and not rest.startswith("//"):
        zone = _labelled_zone(label, current, alone=not rest.startswith(" "))
    if zone is Zone.REQUIRED and current is Zone.PREFERRED and _is_subheading(label):
        zone = current
    if zone:
        yield label, zone, length


def _labelled_zone(label: str, current: Zone, *, alone: bool) -> Zone | None:
    zone = zone_of(label)
    listing = current in (Zone.REQUIRED, Zone.PREFERRED, Zone.DUTIES)
    if not alone and (
        len(label.split()) > LABEL_WORDS
        or (current in (Zone.SILENT, Zone.COMPANY) and zone is not Zone.PLACE)
    ):
        return None
    if listing and not alone and zone not in (Zone.PLACE, Zone.PREFERRED):
        return None  # an item's own lead-in, such as "Benefits administration: run open enrolment"
    if zone is None and alone and current in (Zone.COMPANY, Zone.STACK, Zone.APPLYING):
        return Zone.OPEN
    if zone is Zone.PREFERRED and re.search(r"(?i)\b(?:in|with|of)\b", label) and not alone:
        return None
    return zone


def _is_subheading(label: str) -> bool:
    """ "Education" under "Preferred qualifications" stays preferred."""
    return label.lower() in ("education", "experience", "certifications", "certification")


def _voice(lowered: str, zone: Zone) -> Voice:
    if LEGAL.search(lowered):
        return Voice.BOILERPLATE
    if zone is Zone.PLACE:
        return Voice.TALK
    listed = zone in (Zone.REQUIRED, Zone.PREFERRED)
    first = next(iter(folded_words(lowered[:30])), "")
    opens_item = first in OPENERS
    if OFFER.search(lowered) and not (opens_item and listed) and not (zone is Zone.DUTIES and is_verb(first)):
        return Voice.BOILERPLATE
    if zone is Zone.SILENT:
        insists = re.search(
            r"\bmust (?:have|hold|possess)|(?:experience|degree|license) (?:is )?(?:required|preferred)",
            lowered,
        )
        return Voice.ASKS if insists else Voice.BOILERPLATE
    if zone is Zone.STACK or _stack_cue().search(lowered):
        return Voice.STACK
    if (SELF_PRAISE.search(lowered) or zone in (Zone.COMPANY, Zone.APPLYING)) and not ABOUT_THE_READER.search(
        lowered
    ):
        return (
            Voice.DUTY
            if re.search(r"\byou(?:'ll| will)\b|\bthis (?:role|position)", lowered)
            and zone is not Zone.APPLYING
            else Voice.TALK
        )
    if listed:
        return Voice.ASKS
    if zone is Zone.DUTIES:
        return Voice.ASKS if _asks_among_duties(lowered, first) else Voice.DUTY
    if is_verb(first) and first not in ("have", "be", "hold", "possess", "join", "apply"):
        return Voice.DUTY
    if ASKING.search(lowered) or (opens_item and first != "responsible"):
        return Voice.ASKS
    if ROLE.search(lowered) or (is_participle(first) and first.endswith("ing")):
        return Voice.DUTY
    fragment = len(lowered.split()) <= FRAGMENT_WORDS or lowered.count(",") * 3 >= len(lowered.split())
    is_list = fragment and zone is Zone.OPEN and not FINITE_VERB.search(lowered) and ":" not in lowered
    return Voice.ASKS if is_list else Voice.TALK


def _asks_among_duties(lowered: str, first: str) -> bool:
    if first in ("hold", "possess", "have") or (first in OPENERS and first not in ("responsible", "working")):
        return True
    return not is_verb(first) and bool(
        re.search(
            r"\bmust (?:have|hold|possess)|\bexperience (?:with|in|is|required|preferred)|years? of|a plus",
            lowered,
        )
    )
