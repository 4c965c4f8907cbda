"""What a sentence is doing: asking for something, describing the work, or only talking."""

import re
from enum import Enum, auto
from functools import cache

from apps.jobs.engine.english import OPENERS, is_participle, is_verb, starts_item
from apps.jobs.engine.headings import Zone
from apps.jobs.engine.pack import packs
from apps.jobs.engine.words import WORD

FRAGMENT_WORDS = 8
NARRATIVE_WORDS = 12
SUBJECT_WORDS = 7
WORDS_PER_LIST_ITEM = 3


class Voice(Enum):
    TITLE = auto()
    ASKS = auto()
    FRAGMENT = auto()  # a few words under no heading: an item of a bare list, or a reference number
    DUTY = auto()
    STACK = auto()
    TALK = auto()  # may name the workplace or a right to work, but no skill
    BOILERPLATE = auto()


# All of these read lower-case text.
LEGAL = re.compile(
    r"(?<![a-z])(?:equal (?:employment )?opportunit|affirmative action|without regard|regardless of"
    r"|(?:non)?discriminat|national origin|sexual orientation|veteran status"
    r"|protected (?:veteran|status|class|charac)|reasonabl\w+ accommodat|e-verify"
    r"|encouraged? (?:\w+ ){0,5}to apply|privacy (?:policy|notice)|fair chance|criminal histor|\beoe\b)"
)
OFFER = re.compile(
    r"(?<![a-z])(?:401\s?\(?k|403\s?\(?b|paid (?:time|holiday|leave|vacation|parental|training)|\bpto\b"
    r"|tuition|we offer|(?:dental|vision|life|disability|pet) (?:insurance|coverage|plan)"
    r"|medical, (?:and )?dental|sign[- ]on bonus|(?:salary|pay|compensation|wage) (?:range|rate|is|will"
    r"|may|for|commensurate|package)|base (?:salary|pay)|competitive (?:salar|pay|comp|benefit|wage)"
    r"|benefits? (?:package|include|program)|per (?:hour|annum)|\$ ?\d[\d,.]*k? ?(?:-|to|/)"
    r"|background (?:check|screen|investigation)|drug (?:test|screen|free)"
    r"|vaccin(?:ated|ation (?:is|status|req|pol))|\d ?(?:lbs|pounds)\b"
    r"|(?:we will|we'll) (?:train|teach|pay)|opportunity to (?:learn|grow|earn|obtain)"
    r"|^(?:best |kind )?regards|reimbursement (?:for|program)|\d\d,000 ?- ?\$?\d|stipend|^#li-)"
)
# Demands on the body, and screening: no resume answers them.
PHYSICAL = re.compile(
    r"\b(?:lift(?:ing)? (?:up|\d|and|or)|stoop|kneel|crouch|prolonged|(?:sit|stand|walk)(?:ing)?(?:,| for"
    r"| and| or)"
    r"|pass (?:an? )?(?:[\w-]+ ){0,3}(?:physical|check|screen)|covid|(?:flu|influenza) (?:shot|vacc)"
    r"|(?:close|color|peripheral|distance) vision|visual acuity|manual dexterity|noise level"
    r"|expos(?:ure|ed) to (?:\w+ )?(?:blood|bodily|dust|noise|fumes|hazard|infect|extreme|weather|chemicals))"
)
PAPERWORK = re.compile(
    r"\btranscripts?\b|cover letter|\byour (?:resume|cv|application)|\b(?:submit|send|upload) (?:\w+ ){0,2}"
    r"(?:resume|cv)|if you are applying|\bplease (?:apply|visit|contact|review|read|call|click|email)"
)
# These ask wherever they stand, even under "Benefits", since the next heading may be one we do not know.
INSISTING = re.compile(
    r"\bmust (?:have|hold|possess)|(?:experience|degree|licen[sc]e|certification) (?:is )?(?:required"
    r"|preferred)|^(?:\w+ ){0,2}(?:experience (?:with|in|using)|knowledge of|proficien\w+ (?:in|with)"
    r"|familiar\w* with)|^(?:an? )?(?:bachelor|master|associate)'?s? (?:degree|in|of)"
    r"|^high school diploma|experience (?:would be|is) (?:a plus|great|nice|helpful|ideal)"
    r"|^(?:at least |minimum (?:of )?)?\d[\d+ -]*years? (?:of )?(?:\w+ ){0,3}experience"
)
ASKING = re.compile(
    r"\b(?:must|should (?:\w+ )?(?:have|be|possess|hold|know)|required(?! to| by)|requires|minimum of"
    r"|at least|preferred|a (?:\w+ )?plus|nice to have|desirable|advantageous|an (?:added )?advantage"
    r"|would be (?:great|nice|ideal)|is (?:helpful|beneficial|necessary)"
    r"|preference (?:will|is)|(?:we|you)(?:'ll| will)? need"
    r"|you(?:'ll| will)? (?:also |\w+ly )?(?:have|bring|possess|hold)(?! the (?:chance|opportunity))"
    r"|^you know"
    r"|(?:candidate|applicant)s? (?:will |would |should )?(?:has|have|with|brings?|possess(?:es)?|holds?)"
    r"|(?:looking|looks|seeking|searching)\b.{0,90}\b(?:with (?!our|us|the)\w+|who has|experienced in"
    r"|skilled in)|(?<!our )(?:experience|expertise) (?:with|in|using)|proficien\w+ (?:in|with)"
    r"|you've (?:got|worked|built|been)|you(?:'re| are) (?:an expert|skilled|comfortable|experienced)"
    r"|knowledge of|familiar\w* with|fluen\w+ in|degree in|years'? (?:of )?(?:\w+ ){0,3}experience)\b"
)
ROLE = re.compile(
    r"\byou(?:'ll| will| are going| would)\b|\bresponsib|\b(?:this|the) (?:\w+ ){0,4}(?:role|position"
    r"|job)\b|\bduties\b|^(?:the|this) (?:[\w/()-]+ ){1,6}(?:will|shall|provides|performs|works|supports"
    r"|assists|manages)\b|\b(?:candidate|incumbent|individual|person|fellow|postdoc) will"
    r"|\b(?:seeking|looking for|hiring)\b.* to \w|\b(?:project|research) (?:has |will )?(?:focus|involve"
    r"|use|aim)|\b(?:lab|laboratory|team)\b.{0,60}\b(?:uses|using|utilizes|employs|combines)\b"
)
THE_ROLE = re.compile(
    r"\byou(?:'ll| will)\b|\bthis (?:role|position)|^the (?:[\w/()-]+ ){1,6}(?:will|is responsible)\b"
)
SELF_PRAISE = re.compile(
    r"^(?:we(?:'ve|'re| are| have| believe| pride| serve| help| provide| value)|our |at [\w&. ]{2,30}, we"
    r"|founded|established (?:in|over|nearly)|since \d|for (?:over|more than|nearly)"
    r"|with (?:over|more than|nearly)|join )|\b(?:is|are) (?:an?|the"
    r"|one of the) (?:[\w,-]+ ){0,5}(?:company|firm|provider|leader|organization|agency|leading|largest"
    r"|platform|nonprofit)\b|\b(?:is (?:committed|proud|dedicated) to|has been|was founded|headquartered"
    r"|speciali[sz]es in)\b"
)
ABOUT_THE_READER = re.compile(
    r"\b(?:looking|seeking|seeks|searching|hiring an?|we need|require[ds]|ideal candidate|prefer\w*|must"
    r"|someone)\b"
)
FINITE_VERB = re.compile(r"\b(?:is|are|was|has|have|will|we|our|us|offers|provides)\b")
OWNING = ("have", "hold", "holds", "possess", "possesses", "be")


@cache
def _stack_cue() -> re.Pattern[str]:
    cues = (re.escape(cue) for pack in packs() for cue in pack.cues.get("contextual", ()))
    return re.compile(rf"\b(?:{'|'.join(cues)})\b(?! like)")


def voice_of(sentence: str, zone: Zone) -> Voice:
    lowered = sentence.lower()
    word = WORD.search(lowered.removeprefix("in-").removeprefix("in depth").removeprefix("well"))
    first = word[0] if word else ""
    listed = zone in (Zone.REQUIRED, Zone.PREFERRED)
    if LEGAL.search(lowered) and not (listed and first in OPENERS):
        return Voice.BOILERPLATE
    if zone is Zone.PLACE:
        return Voice.TALK
    if INSISTING.search(lowered) and zone is not Zone.STACK:
        return Voice.ASKS
    is_item = (listed and first in OPENERS) or (zone is Zone.DUTIES and is_verb(first))
    if zone is Zone.SILENT or (not is_item and (OFFER.search(lowered) or PAPERWORK.search(lowered))):
        return Voice.BOILERPLATE
    if PHYSICAL.search(lowered) and zone is not Zone.DUTIES:
        return Voice.BOILERPLATE
    if zone is Zone.STACK or (first not in OPENERS and _stack_cue().search(lowered)):
        return Voice.STACK
    praise = not is_item and SELF_PRAISE.search(lowered)
    if (praise or zone in (Zone.COMPANY, Zone.APPLYING)) and not ABOUT_THE_READER.search(lowered):
        return Voice.DUTY if THE_ROLE.search(lowered) and zone is not Zone.APPLYING else Voice.TALK
    if listed:
        return _listed_voice(lowered, first)
    return _duty_voice(lowered, first) if zone is Zone.DUTIES else _open_voice(lowered, first, zone)


def is_narrative(sentence: str) -> bool:
    """A full sentence about something other than the applicant or the work."""
    lowered = sentence.lower()
    words = WORD.findall(lowered)
    if len(words) < NARRATIVE_WORDS or starts_item(words[0]) or words[0].endswith("ly") or "you" in words[:3]:
        return False
    about_the_job = ASKING.search(lowered) or THE_ROLE.search(lowered) or "candidate" in words
    return bool(FINITE_VERB.search(" ".join(words[:SUBJECT_WORDS]))) and not about_the_job


def _listed_voice(lowered: str, first: str) -> Voice:
    if first in OPENERS or ASKING.search(lowered):
        return Voice.ASKS
    if THE_ROLE.match(lowered) and not re.match(r"you(?:'ll| will) be (?:an?|\w+(?:ent|ed|able)) ", lowered):
        return Voice.DUTY
    return Voice.TALK if first in ("we", "our") and not ABOUT_THE_READER.search(lowered) else Voice.ASKS


def _duty_voice(lowered: str, first: str) -> Voice:
    if first in OWNING[:-1] or (first in OPENERS and first not in ("responsible", "working", "associate")):
        return Voice.ASKS
    if re.match(r"(?:you )?(?:should|must|need to) (?:have|be|know)|\d[\d+ -]*(?:years|yrs)", lowered):
        return Voice.ASKS
    asks = re.search(r"\bexperience (?:with|in|is)|years? of|a plus|\bdegree\b|\bpreferred\b", lowered)
    return Voice.ASKS if asks and not is_verb(first) else Voice.DUTY


def _open_voice(lowered: str, first: str, zone: Zone) -> Voice:
    if first in OWNING[:-1] or (first in OPENERS and first not in ("responsible", "working")):
        return Voice.ASKS
    if is_verb(first) and first not in ("join", "apply", "learn", "come") and "experience" not in lowered:
        return Voice.DUTY
    if ASKING.search(lowered):
        return Voice.ASKS
    if (
        ROLE.search(lowered)
        or lowered.startswith(("you", "are you", "do you"))
        or (is_participle(first) and first.endswith("ing"))
    ):
        return Voice.DUTY
    if first in ("enjoy", "come", "discover", "visit", "join", "learn", "apply"):
        return Voice.TALK
    words = len(lowered.split())
    short = words <= FRAGMENT_WORDS or lowered.count(",") * WORDS_PER_LIST_ITEM >= words
    return Voice.FRAGMENT if short and zone is Zone.OPEN and not FINITE_VERB.search(lowered) else Voice.TALK
