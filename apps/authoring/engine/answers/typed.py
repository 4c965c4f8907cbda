"""An answer as it was typed, made into plain pieces: no chat, no shorthand, and a guess marked "about"."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from apps.authoring.engine.answers.names import named_properly
from apps.authoring.engine.answers.phrases import is_past, is_statement
from apps.authoring.engine.words import answer_pairs
from apps.language import quantities
from apps.language.folding import tidy

Doubt = Literal["unsure", "not_yours", "not_yet", "unclear"]


def _any(*options: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{'|'.join(options)})(?![\w'-])", re.IGNORECASE)


CACHED_ANSWERS = 1_024
SHORT_FORMS = answer_pairs("short_forms")
PERIOD = "(?:hour|shift|morning|night|day|week|weekend|month|quarter|term|semester|season|summer|winter|year)"
CHAT = _any(
    r"lo+l|lmao|(?:ha){2,}h?|hah|tbh|btw|imo|fyi|omg|u+m+|uh+|hm+|to be honest|honestly|basically|literally",
    r"obviously|actually|really|definitely|totally|you know|etc|and (?:stuff|things|so on)(?: like that)?",
    r"(?:all )?(?:by )?myself|on my own|personally|(?<!not )just(?! (?:over|under|in)\b)|i mean|of course",
    r"^(?:yes|yeah|yep|yup|ok|okay|well|so|oh|sure)(?= )|(?:way|a lot|much)(?= (?:less|fewer|more"
    r"|\w+er)\b)",
    r"(?:a lot|a ton|a bit|big time|quite a bit|loads|anyway|too|as well|for sure|though)$",
)
# "On time mostly" is not "on time". The word is moved to the front, where the readers look for it.
MOSTLY = re.compile(r"^((?:i|we) )?(mostly|mainly|usually) | (mostly|mainly|usually)$", re.IGNORECASE)
EMOJI = re.compile(r"[:;]-?[()DP](?!\w)|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
HEDGE = _any(
    r"i (?:think|guess|believe|reckon|suppose)|i'?d (?:say|guess)|i would say|maybe|probably|prob|perhaps"
    r"|possibly",
    r"or so|or something|give or take|more or less|ish|ballpark|if i had to guess|(?:at )?a guess"
    r"|pretty much",
    r"(?:something )?like(?= [$€£]?\d| half)|kind of|sort of|kinda|sorta|(?:roughly|approx|about)$",
)
NO_ANSWER = re.compile(
    r"(?:(?:i|we|they)(?:'?m| am)? )?(?:(?:(?:do|did|could|was|have) )?not|cannot|never) "
    r"(?:\w+ )?(?:know|remember|recall|say|sure|tell|measured?|track(?:ed)?|count(?:ed)?|applicable|much"
    r"|(?:have|keep|see|get|saw) (?:\w+ ){0,2}(?:numbers?|figures?|data|stats|track))\b[^\d]*"
    r"|(?:i )?(?:have )?no (?:\w+ )?(?:numbers?|figures?|idea|clue|data|stats|metrics?)"
    r"(?: (?:on|for|about|what|how|sorry|to|but|that|if)\b[^\d]*)?"
    r"|(?:no ?one|nobody) (?:\w+ )?(?:measured|tracked|counted|told)\b.*|hard to (?:say|tell|measure)\b.*"
    r"|nothing(?: (?:special|much|to add|in particular|specific|major))?|(?:see|same as|as) (?:above|before)"
    r"|(?:it|that|things|everything) (?:went|was|worked|helped)(?: (?:out|well|good|fine|great|ok|okay))*"
    r"|(?:i )?(?:did )?(?:(?:my|the) job|my (?:best|bit|part|homework))"
    r"|(?:the )?(?:usual|normal)(?: way| stuff)?|(?:it )?(?:varie[sd]"
    r"|depend(?:s|ed))"
    r"|(?:quite )?(?:a lot|lots|loads|tons|many|a few|a bit|a bunch|several|some|plenty)(?: of (?:them|it"
    r"|stuff))?"
    r"|mostly|usually|yes|yeah|yep|no|nope|nah|not|none|n/?a|unknown|unsure|idk|dunno|skip|pass|same|ok|okay|good|fine"
    r"|great|well"
    r"|(?:it is )?(?:confidential|under nda)|(?:just )?(?:make|put|say|write) (?:it sound|something"
    r"|whatever|anything)\b.*|you tell me|same as \w+|(?:i )?(?:forgot|forget)\b[^\d]*|sorry|tbd|stuff"
    r"|things|everything|(?:an? |the )?computer"
    r"|hard work|worked hard|[\W_]*",
    re.IGNORECASE,
)
NOT_YOURS = _any(
    r"not (?:\w+ ){0,3}(?:me|mine|my \w+)|(?:someone|somebody) else|(?:other"
    r"|another) team",
    r"(?:before|after) i (?:left|joined|started)|(?:cannot|do not) (?:take|claim)|\w+'s (?:doing"
    r"|idea|work)",
    r"(?:was|were) (?:mostly|mainly|all|down to|due to|thanks to) (?:my|the|our) \w+|nothing to do with",
    r"(?:my|the|our|a) (?:\w+ )?(?:boss|manager|supervisor|colleague|coworker|lead|director|partner|senior"
    r"|professor)"
    r" (?:did|won|got|closed|made|led|ran|cut|saved|increased|reduced|built|wrote|handled|published)|^s?he",
    # Doubt that the work caused it, and what owners do with a whole business.
    r"(?:if|whether) (?:\S+ ){1,4}(?:related|connected|linked|why|me|mine)|unrelated|coincidence",
    r"(?:company|firm|business|start-?up|employer) (?:grew|doubled|expanded"
    r"|(?:was|got) (?:\w+ )?(?:bought|acquired|sold"
    r"|taken over|merged)|went public)",
)
NOT_YET = _any(
    r"hop(?:e|ed|ing|efully)|supposed to|meant to|should|will|would(?! (?:have|say))|might|going to"
    r"|expect(?:ed|ing)? to",
    r"(?:goal|aim|plan|idea|target) (?:was|is)|tr(?:ied|ying) to|projected|too early|not yet"
    r"|never (?:launched|shipped)",
)
QUALIFIED = _any(
    r"but|though|although|however|except|unless|if|because|cause|cos|partly",
    r"me (?:and|plus) \w+|(?:with|and) \w+ others|(?:team|joint|group) effort",  # a share of unknown size
    rf"^(?:i )?made (?:about )?[$€£]\S+ an? {PERIOD}(?! in| for)",  # as takings, or as pay?
)
SHORTHAND = tuple(
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"\ba couple (?!of)", "a couple of "),
        (r"^(?:an? )?([\w ]+?[^s]) (?:that )?i (made|built|created|wrote|designed)$", r"\2 a \1"),
        (r"\b(made|built|created|wrote|designed) a (?=[aeio])", r"\1 an "),
        (r"(?<!the)(?<!in)(?<!my)(?<!our) first (week|month|year)$", r" in the first \1"),
        (r"\bless(?= [a-z]+[^su]s\b)", "fewer"),
        (r"\b(?:can'?t|cannot)\b", "cannot"),
        (
            r"\b(?:kinda|sorta|kind of|sort of|pretty much) "
            r"(?=(?:just )?(\w+ed|ran|led|did|made|took|built)\b)",
            "",
        ),
        (r"\bwon't\b", "will not"),
        (r"\b(do|does|did|was|were|is|are|could|would|have|has|had)n'?t\b", r"\1 not"),
        (r"\bit's\b|(?:^|(?<=now )|(?<=, )|(?<=so ))its\b", "it is"),
        (r"\bthey'?re\b", "they are"),
        (r"\b(?:1:1|1-1|1 on 1|one on one)(?:s|'s)\b", "one-to-ones"),
        (r"\b(?:1:1|1 on 1|one on one)\b", "one-to-one"),
        (r"\b(\d+) or (\d+)\b", r"\1-\2"),
        (r"^\+(?=[$€£]?\d)", "up "),
        (r"\b(kids|children|students) (?:ages? )?(?=\d+-\d+\b(?! an? | per ))", r"\1 aged "),
        (r"^(in|on) (store|person|site|house) (?=\w+s\b)", r"\1-\2 "),
        (r"(?<=\ba )(\d+) (day|week|hour|minute|month|page|step) (?=[a-z]{3})", r"\1-\2 "),
        (r"(?<=\d) grand\b", "k"),
        (r"\bon time (?=rate|deliver)", "on-time "),
        (r"\b(deep|double|cross|cold|spot|hand|pre) (?=[a-z]{3,}ed\b)", r"\1-"),
        (r"(?<=[a-z]) (?=(?:in|out|off)s\b)|(?:(?<=warm)|(?<=follow)|(?<=check)|(?<=mix)) (?=ups\b)", "-"),
        (r"\b(checked|signed) ([a-z]+s|people) (in|out)(?=$|,| and (?!out\b))", r"\1 \3 \2"),
        (r"\blike (?=a (?:third|quarter)\b)", "about "),
        (r"\b([23])d\b(?= [a-z])", r"\1D"),
        (r"^what (?:took|used to take) (?=.* now takes )", "took "),
        (r"\bthe (?:whole|entire) thing\b", "it"),
        (r"\bmed (?=error|round|pass|cart)", "medication "),
        (r"\b(\d[\d.]*)s to (\d[\d.]*)s\b", r"\1 to \2 seconds"),
        (r"(?<=s) (?:that )?(?:we|i) (?=\w+ed$)", " "),
        (r"(?<=[sy]),? not (?=\d+$)", " instead of "),
        (r"(?<=\d)[ -]something\b", " ish"),
        (r"(?<=\d) ?pts$", " points"),  # elsewhere they may be patients
        (r"\bfirst[ -]gen\b", "first-generation"),
        (r"\bout[ -]of[ -]stocks\b", "out-of-stocks"),
        (
            r"^((?:i )?)got (?=(?:\w+ )?(?:quotes|bids|estimates|permits|approvals|signatures)\b"
            r"(?! \w+ed\b| down| up))",
            r"\1obtained ",
        ),
        (r"\bno shows\b", "no-shows"),
        (r"\bsat (?=(?:morning|afternoon|evening|night|shift)s?\b)", "Saturday "),
        (r"\b(?:like )?(?:a (?:lot|ton|bunch)|lots|tons|loads) of (?=(?:\w+ )?(?:\w+s|people)\b)", "many "),
        (r"\b(?:a (?:lot|ton|bunch)|lots|tons|loads) of (?!them|it)", ""),
        (r"(?<=\d) (?=(?:bed|seat|room|person|acre|story|storey|star) [a-z])(?!\w+ (?:an?|per) )", "-"),
        (r"\bw/o\b ?", "without "),
        (r"\bw/ ?", "with "),
        (r" [&+n] ", " and "),
        (r"(?<=\d)[ -]odd\b", " ish"),
        (r"(?<=[a-z]) \+(?=\d+%)", " up "),
        (r"\b(\d+)x ?(?:a |per |/)?(?=day|week|wk|month|year)", r"\1 times a "),
        (r"\b(\w+) (?:year|yr) (olds?)\b", r"\1-year-\2"),
        (r"^(daily|weekly|monthly) (\d+ [a-z]+s)$", r"\2 \1"),
        (r"\b(month|year) end\b", r"\1-end"),
        (r"\b(pre|post(?= op)) (?=[a-z])", r"\1-"),
        (r" ?(?:-+>|→|=>|(?<=[\d%] )>(?= )) ?", " to "),
        (r"(?:~ ?|\bapprox(?:imately|\.)? ?|\babt )(?=[$€£]?\d)", "about "),
        (r"\$?(?<![\w,.-])(\d[\d,.]*k?) (?:dollars|bucks)\b", r"$\1"),
        (r"£?(?<![\w,.-])(\d[\d,.]*k?) quid\b", r"£\1"),
        (r"(?<=[\d%k])-?ish\b", " ish"),
        (r"(?<=\d)(?=ppl\b)", " "),
        (r"(?<=\d)(?=(?:hrs?|mins?|ms|secs|wks?|yrs?)\b)", " "),
        (r"(?<=\d) min\b", " minutes"),
        (r"(?<=\d)h\b(?! response| turnaround)", " hours"),
        (r"(?<=\d) sec\b", " seconds"),
        (r"(?<=\d) ?(?:h|hr|hour) (?=response|turnaround)", "-hour "),
        (r"(?<=\d) ?(?:percent|per cent|pct|%)", "%"),
        (r"\b(\d+)/(\d+)(?= [a-z])(?<!24/7)", r"\1 out of \2"),
        (r" ?\(([^()]*)\)", r", \1,"),
    )
)
BREAK = re.compile(
    r"([.;!?]+ |,+ |,+$| [-–—]+ |,?(?<! or) (?:and )?so (?!that|far|on)|,? which |,? and (?=(?:i|we|it) ))",
    re.I,
)
OPENS_PIECE = re.compile(
    r"(?:i|we|it|they|now|no|zero|down|up|from|by|about|around|over|under|fewer|less|more|using|with"
    r"|every|but)\b"
    r"|[$€£]?\d",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Typed:
    pieces: tuple[str, ...] = ()  # none for a non-answer
    doubt: Doubt | None = None


def _spelled_out(text: str, line: str) -> str:
    text = EMOJI.sub("", tidy(text).replace("’", "'"))
    text = text.lower() if text.isupper() and len(text.split()) > 2 else text
    for pattern, plain in SHORTHAND:
        text = pattern.sub(plain, text)
    in_full = {short: full for short, full in SHORT_FORMS.items() if short not in line.split()}
    text = re.sub(r"\b[a-z]\w+\b(?![-'])", lambda word: in_full.get(word[0], word[0]), text)
    text = re.sub(rf" ?/ ?({PERIOD})\b", r" a \1", text)
    return re.sub(r"\ba hour\b", "an hour", text).rstrip(".!? ")


def _estimated(text: str) -> str | None:
    """A guessed figure is an estimate. Any other guess is not a fact."""
    figure = next(iter(quantities.amounts(text)), None)
    if figure is None:
        guessed = re.sub(r"(?<!about )(?<!in )\b(?=half$|a (?:third|quarter)$)", "about ", text)
        return guessed if guessed != text else None
    if figure.bound or re.search(r"(?:\b(?:all|top|the|first) |#)$", text[: figure.start]):
        return text
    is_few = not figure.start and not figure.unit and (figure.value or 0) < 5 and is_statement(text)
    return None if is_few else f"{text[: figure.start]}about {text[figure.start :]}"


def _is_empty(piece: str) -> bool:
    return NO_ANSWER.fullmatch(MOSTLY.sub("", tidy(HEDGE.sub("", piece))).removeprefix("but ")) is not None


def _pieces(text: str) -> list[str]:
    """Cut at each new statement. The commas of a list are not such cuts."""
    parts = BREAK.split(re.sub(r"(?<!,) but ", ", but ", text))
    found: list[str] = []
    for joint, part in zip(["", *parts[1::2]], parts[::2], strict=True):
        piece = tidy(CHAT.sub("", part)).strip(" ,")
        if _is_empty(piece):
            continue
        if hedge := MOSTLY.search(piece):
            word = (hedge[2] or hedge[3]).lower().replace("mainly", "mostly")
            piece = f"{word} {hedge[1] or ''}{MOSTLY.sub('', piece)}"
        is_new = OPENS_PIECE.match(piece) or is_past(piece.split()[0]) or is_statement(piece)
        if found and joint == ", " and not is_new and not re.search(r"\d", found[-1] + piece):
            found[-1] += f", {piece}"
        else:
            found.append(piece if found else piece.removeprefix("but "))
    return found


@lru_cache(CACHED_ANSWERS)
def read_typed(answer: str, line: str = "", *, names_tools: bool = False) -> Typed:
    text = _spelled_out(answer, line)
    if NOT_YOURS.search(text):
        return Typed(doubt="not_yours")
    pieces = _pieces(text)
    if any(NOT_YET.search(piece) for piece in pieces):
        return Typed(doubt="not_yet")
    pieces = [tidy(HEDGE.sub("", piece)) for piece in pieces]
    if any(QUALIFIED.search(piece) for piece in pieces):
        return Typed(doubt="unclear")
    if pieces and (HEDGE.search(text) or "?" in answer or re.search(r"not (?:sure|know|remember)", text)):
        estimates = [_estimated(piece) for piece in pieces]
        # "I guess" at the end is a shrug, and nobody doubts which tool they used.
        doubts = HEDGE.search(text.removesuffix("i guess").removesuffix("I guess")) or "?" in answer
        if doubts and not any(estimates) and not names_tools:
            return Typed(doubt="unsure")
        pieces = [estimate or piece for estimate, piece in zip(estimates, pieces, strict=True)]
    return Typed(tuple(named_properly(piece, line, names_tools=names_tools) for piece in pieces))


def says_nothing(answer: str) -> bool:
    return read_typed(answer) == Typed()
