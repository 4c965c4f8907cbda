"""What a figure is set against: "quota was 45", "up from 15%"."""

import re

from apps.authoring.engine.answers.amounts import EARLIER, UNIT, VALUE, amount_of, verb_between
from apps.authoring.engine.answers.phrases import figures, with_article
from apps.language import quantities

VERSUS = r"(?:vs\.?|versus|against|compared (?:to|with))"
MARK = r"(?:(?!the |my |our |an? |vs |and )[a-z]+ )?(?:quota|target|goal|average|baseline|benchmark)"
OWNER = r"(?:(?:the|an?|my|our) )?"
AGAINST_MARK = (
    re.compile(rf"(?:{VERSUS} )?{OWNER}(?P<mark>{MARK}) (?:(?:was|is|of) )?(?:only )?(?P<value>{VALUE})"),
    re.compile(rf"{VERSUS} {OWNER}(?P<value>\S*\d\S*) (?P<mark>{MARK})"),
)
AGAINST_EARLIER = re.compile(rf"{VERSUS} ({VALUE} {EARLIER})")
WAS = (
    re.compile(
        rf"(?:(?:it|they|we|that) )?(?:was|were|had been|used to (?:be|take)|started at|(?:up|down) from"
        rf"|earlier|previously) (?:only )?(?P<value>{VALUE}|next day)"
        rf"(?: (?P<when>{EARLIER})| when (?i:i) (?:started|joined|arrived))?",
    ),
    re.compile(rf"(?P<when>{EARLIER})(?: it| we)? (?:was|had) (?:only )?(?P<value>{VALUE})", re.IGNORECASE),
)
JOINT = re.compile(rf", | (?=(?:{VERSUS}|(?:up|down) from|instead of|rather than|not(?= \d| an? )) )")


def _has_amount(text: str) -> bool:
    return bool(figures(text) or re.search(rf"\b(?:an?|next|same) {UNIT}$", text))


def _against_earlier(now: str, value: str, when: str) -> str:
    """Which way it went is said only where one figure can be its later value."""
    later = [each.text for each in quantities.amounts(now)]
    alike = [each for each in later if re.sub(r"[^%$€£]", "", each) == re.sub(r"[^%$€£]", "", value)]
    alike = alike or (later if value.isdigit() else [])  # "97%, was 88"
    is_lone = len(later) == 1 and " of " not in now
    way = verb_between(f"from {value} to {now[now.index(alike[0]) :]}") if len(alike) == 1 else "took"
    when = "" if when == "before" else re.sub(r"^(?=prior|previous|year)", "the ", when.lower())
    if way == "took" or not (is_lone or re.search("[%$€£]", value)):
        return f", against {value} {when or 'before'}" if figures(value) else f" instead of {value}"
    return f", {'down' if way == 'cut' else 'up'} from {value} {when}".rstrip()


def comparison(text: str, now: str) -> str | None:
    """The text as it can follow `now`, which has the figure, with its space or comma."""
    if mark := next(filter(None, (shape.fullmatch(text) for shape in AGAINST_MARK)), None):
        return f" against {with_article(mark['mark'])} of {mark['value']}"
    if earlier := AGAINST_EARLIER.fullmatch(text):
        return f", against {earlier[1]}"
    if was := next(filter(None, (shape.fullmatch(text) for shape in WAS)), None):
        return _against_earlier(now, was["value"], was["when"] or "")
    other = re.fullmatch(rf"(?:instead of|rather than|not) ({VALUE})", text)
    return other and f" instead of {other[1]}"


def compared(piece: str) -> tuple[str, str]:
    """The piece without its comparison, and that worded."""
    for joint in JOINT.finditer(piece):
        now = piece[: joint.start()]
        if _has_amount(now) and (said := comparison(piece[joint.end() :], now)):
            return now, said
    return piece, ""


def with_comparisons_whole(pieces: list[str]) -> list[str]:
    """ "Was 5 days, now 2" is one piece, and so is "61 demos, quota was 45"."""
    whole: list[str] = []
    for piece in pieces:
        joined = f"{whole[-1]}, {piece}" if whole else ""
        ends = (joined[start.end() :] for start in re.finditer(r"^| (?:is|are|takes?|took) | (?=\d)", joined))
        is_span = any(re.match("from .* to ", amount_of(end) or "") for end in ends)
        if is_span or (whole and _has_amount(whole[-1]) and comparison(piece, whole[-1])):
            whole[-1] = joined
        else:
            whole.append(piece)
    return whole
