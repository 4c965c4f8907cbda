"""Tells what a list is from its own items, for where its heading is missing or in words we do not know."""

import re
from collections import Counter
from collections.abc import Sequence

from apps.jobs.engine.english import OPENERS, is_verb
from apps.jobs.engine.headings import Zone
from apps.jobs.engine.voices import INSISTING, OFFER, OWNING, PHYSICAL
from apps.jobs.engine.words import WORD

WINDOW_SENTENCES = 4
ITEM_WORDS = 45

# These read lower-case text.
QUALIFICATION = re.compile(
    r"\b(?:experience|knowledge|proficien\w+|familiar\w*|degree|diploma|skills|ability|understanding"
    r"|fluen\w+|expertise|licen[sc]e|certification|years?)\b"
)
WISH_END = re.compile(r"\b(?:skills|experience|required|preferred|plus|related field)\W*$")
PERK = re.compile(
    r"\b(?:(?:health|medical) (?:insurance|plans?|coverage|cover)|vacation|holidays?|wellness|discounts?|gym"
    r"|snacks|lunch(?:es)?|pension|retirement (?:plan|sav)\w*|stock options|allowance|parental|bonus(?:es)?$"
    r"|employee assistance|work[- /]life|flexible (?:work|hours|sched|spend)\w*|referral (?:bonus|program)"
    r"|(?:career|growth|advancement) opportunit\w+|career (?:growth|advancement))\b"
    r"|^(?:free|paid|generous|competitive|unlimited|company[- ]paid)\b"
)

Leaning = Zone | None


def leaning_of(sentence: str) -> Leaning:
    """The kind of list in which this sentence would be at home."""
    lowered = sentence.lower()
    words = WORD.findall(lowered.removeprefix("you ").removeprefix("you've "))
    if not 1 < len(words) <= ITEM_WORDS or lowered.endswith(":") or PHYSICAL.search(lowered):
        return None
    first = words[0]
    if first in ("we", "our", "the", "this", "at", "with", "as"):
        return None
    qualifies = QUALIFICATION.search(lowered)
    if (is_verb(first) and first not in OWNING) or first == "responsible":
        return None if qualifies or OFFER.search(lowered) else Zone.DUTIES
    if INSISTING.search(lowered):
        return Zone.REQUIRED
    if OFFER.search(lowered) or PERK.search(lowered):
        return Zone.SILENT
    opens = first in OPENERS or first in OWNING or first[0].isdigit() or WISH_END.search(lowered)
    return Zone.REQUIRED if qualifies and opens else None


def announced(ahead: Sequence[Leaning]) -> Leaning:
    """What the items beneath an unknown heading agree on."""
    votes = Counter(leaning for leaning in ahead if leaning)
    zone, count = votes.most_common(1)[0] if votes else (None, 0)
    return zone if count > 1 and count > votes.total() - count and zone in ahead[:2] else None


def drifted(current: Zone, ahead: Sequence[Leaning]) -> Leaning:
    """The list that begins here without a heading. It takes more agreement to overrule one."""
    zone = ahead[0]
    count = ahead.count(zone)
    asking = current in (Zone.REQUIRED, Zone.PREFERRED)
    if zone is Zone.REQUIRED and not asking and current is not Zone.PLACE:
        return zone if count >= WINDOW_SENTENCES - 1 or (count > 1 and current is Zone.OPEN) else None
    if zone is Zone.SILENT and (asking or current is Zone.DUTIES):
        return zone if count > 1 and current not in ahead and Zone.REQUIRED not in ahead else None
    if zone is Zone.DUTIES and current in (Zone.PREFERRED, Zone.SILENT, Zone.COMPANY, Zone.STACK):
        return zone if count == WINDOW_SENTENCES else None
    return None
