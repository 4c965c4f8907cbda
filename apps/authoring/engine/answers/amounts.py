"""The ways that people type how much something changed: "20% less", "was 5 days, now 2"."""

import re

from apps.authoring.engine.answers.phrases import noun
from apps.authoring.engine.answers.shorthand import PERIOD
from apps.language import quantities

BOUND = (
    r"(?:(?:about|around|roughly|(?:just )?(?:over|under)|nearly|almost|up to|(?:more|less) than|at least) )?"
)
NUMBER = (
    rf"{BOUND}(?:[$€£]?\d[\d.,]*(?:(?:-| to )[$€£]?\d[\d.,]*(?=%| [a-z]))?(?:[kKmM]\b| million)?[%+x]?"
    r"|(?:two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|a couple of|a few|half|a third"
    r"|a quarter|a fifth)\b)"
)
UNIT = (
    r"(?:seconds?|minutes?|hours?|days?|weeks?|months?|years?|points?|stars?|ms|dollars|pounds|euros|grades?"
    r"|levels?)"
)
RATE = rf"(?: (?:(?:a|an|per|each|every) {PERIOD}|daily|weekly|monthly|annually|yearly))"
WHEN = (
    rf"(?: (?:in|within|over) (?:the first|a|one|{NUMBER}) {PERIOD}s?| year (?:on|over) year| on last year)"
)
AMOUNT = re.compile(
    rf"(?:by )?((?:{NUMBER}(?: {UNIT})?|{BOUND}(?:half an?|an?|one|two) (?:full "
    rf"|letter |grade )?{UNIT})(?:{RATE}| per [a-z]+)?{WHEN}?(?: on average)?)"
)
VALUE = rf"(?:\d in \d+|{NUMBER}|{BOUND}(?:an?|one|zero|none|half an?)\b|[A-F][+-]?(?!\w))(?: [a-z]+){{0,3}}?"
EARLIER = r"(?:before|last year|(?:the )?(?:(?:prior|previous) year|year before)|in (?:19|20)\d\d)"
SPAN = re.compile(
    r"(?:(?:(?:it|they|that|we|the (?:average|number)) )?(?:went|dropped|fell|rose|grew) "
    r"|(?:i |we )?got it |average )?(?:(?:down|up) )?(?:from |(?:it )?(?:was|used to (?:be|take)|took) )?"
    rf"(?P<old>{VALUE})(?: before)?(?: (?:down |up )?to|,?(?: and)? now(?: it is"
    rf"|(?: it)? takes)?|(?<=[\d%] before),?) (?P<new>{VALUE}|same[- ]day)"
    rf"(?: after| now)?(?P<when>{WHEN}| on average)?"
)
NEW_THEN_OLD = re.compile(
    rf"(?:(?:it )?(?:is |takes |took )?(?:now |down to |up to )?)(?P<new>{VALUE})(?: now)?,? "
    rf"(?:instead of|vs\.?|(?:down|up) from|(?:it )?(?:was|used to (?:be|take))) (?P<old>{VALUE})(?: before)?"
)
DATED = re.compile(
    rf"(?:we had )?({NUMBER} (?:in \d{{4}}|last year|the first year))(?:,| and| to) "
    rf"({NUMBER} (?:in \d{{4}}|this year|the next))"
)
DIRECTED = re.compile(
    r"(?P<lead>down|up(?! to)) (?P<after>.+)|(?P<before>.+) (?P<way>less|fewer|lower|faster|quicker|more"
    r"|higher|better|cheaper|shorter|sooner|off|drop|reduction|decrease|increase|growth|improvement|saved|down|up)"
)
SECONDS = {
    "ms": 0.001,
    "second": 1,
    "minute": 60,
    "hour": 3_600,
    "day": 86_400,
    "week": 604_800,
    "month": 2_600_000,
}


def amount_of(text: str) -> str | None:
    """A figure that can follow a change: "by 20%", "from 5 days to 2"."""
    if (span := SPAN.fullmatch(text)) and not re.fullmatch(r"by \d+ to \d+%", text):
        return f"from {span['old']} to {span['new']}{span['when'] or ''}"
    if dated := DATED.fullmatch(text):
        return f"from {dated[1]} to {dated[2]}"
    if span := NEW_THEN_OLD.fullmatch(text) or re.fullmatch(
        rf"(?:down |up )?to (?P<new>{VALUE}),? (?:down |up )?from (?P<old>{VALUE})", text
    ):
        if re.fullmatch(r"\d+|[a-z]+", span["old"]) and (
            one := re.fullmatch(rf"(?:1|an?|one) ({UNIT})", span["new"])
        ):
            return f"from {span['old']} {one[1]}s to 1"
        return f"from {span['old']} to {span['new']}"
    if directed := DIRECTED.fullmatch(text):
        text = re.sub(r"^an? (?=\d)", "", directed["after"] or directed["before"])
    if re.fullmatch(rf"(?:now )?((?:under|less than) {NUMBER}(?: {UNIT})?)", text):
        return f"to {text.removeprefix('now ')}"  # where it ended, and not how far it moved
    if amount := AMOUNT.fullmatch(re.sub(r"^in half$", "half", text)):
        return f"by {amount[1]}"
    return text if re.fullmatch(rf"(?:to|from) {VALUE}", text) else None


def verb_between(span: str) -> str:
    """ "Cut" or "increased" where the two figures can be compared, and else "took"."""
    if re.search(r"to same.day", span):
        return "cut"
    span = re.sub(r"to (?:none|zero)\b", "to 0", re.sub(r"\bhalf an? ", "0.5 ", span))
    span = re.sub(r" in \d{4}\b| the first year", "", span)
    ends = quantities.numbers(re.sub(rf"(?<=from |. to )an? (?={UNIT})", "1 ", span))[:2]
    if (
        len(ends) < 2
        or ends[0].value is None
        or ends[1].value is None
        or re.search(r"#|rank|place|\d in \d", span)
    ):
        return "took"
    old, new = (noun(end.unit) for end in ends)
    if old and new and old != new and not {old, new} <= SECONDS.keys():
        return "took"
    before = float(ends[0].value) * SECONDS.get(old or new, 1)
    return "cut" if float(ends[1].value) * SECONDS.get(new or old, 1) < before else "increased"
