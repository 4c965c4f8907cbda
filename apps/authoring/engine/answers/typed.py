"""An answer as it was typed, made into plain pieces: no chat, no shorthand, and a guess marked "about"."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from apps.authoring.engine.answers.names import named_properly
from apps.authoring.engine.answers.phrases import is_past, is_statement
from apps.authoring.engine.answers.shorthand import PERIOD, spelled_out
from apps.language import quantities
from apps.language.folding import tidy

Doubt = Literal["unsure", "not_yours", "not_yet", "unclear"]


def _any(*options: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{'|'.join(options)})(?![\w'-])", re.IGNORECASE)


CACHED_ANSWERS = 1_024
CHAT = _any(
    r"lo+l|lmao|(?:ha){2,}h?|hah|tbh|btw|imo|fyi|omg|u+m+|uh+|hm+|to be honest|honestly|basically|literally",
    r"obviously|actually|really|definitely|totally|you know|etc|and (?:stuff|things|so on)(?: like that)?",
    r"(?:all )?by myself|myself(?=$| (?:and|in|on|over|for|at|using|with) )|obvs|ngl|on my own"
    r"|personally|(?<!not )just(?! (?:over|under|in|eat)\b)",
    r"i mean|of course",
    r"^(?:ok(?:ay)? so|yes|yeah|yep|yup|ok|okay|well|so|oh|sure)(?= )"
    r"|(?:way|a lot|much)(?= (?:less|fewer|more"
    r"|\w+er)\b)",
    r"(?:a lot|a ton|a bit|big time|quite a bit|(?<=helped )loads|anyway|too|as well|for sure|though)$",
)
# "On time mostly" is not "on time". The word is moved to the front, where the readers look for it.
MOSTLY = re.compile(r"^((?:i|we) )?(mostly|mainly|usually) | (mostly|mainly|usually)$", re.IGNORECASE)
HEDGE = _any(
    r"i (?:think|guess|believe|reckon|suppose)|i'?d (?:say|guess)|i would say|maybe|probably|prob|perhaps"
    r"|possibly",
    r"do not (?:quote me|hold me to (?:it|that))|(?:i'?d|(?:i )?would) have to check|if i remember right",
    r"(?:i )?could be wrong|or thereabouts",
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
    r"|whatever|anything)\b.*"
    r"|you tell me|not that i know of|they never (?:told me|said)|too many to count"
    r"|cannot think of any\w*"
    r"|same as \w+|(?:i )?(?:forgot|forget)\b[^\d]*|sorry|tbd|stuff"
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
    r"^one of (?:the|our|my) \w+ (?:sold|closed|landed)",
    # Doubt that the work caused it, and what owners do with a whole business.
    r"(?:if|whether) (?:\S+ ){1,4}(?:related|connected|linked|why|me|mine)|unrelated|coincidence",
    r"(?:company|firm|business|start-?up|employer) (?:grew|doubled|expanded"
    r"|(?:was|got) (?:\w+ )?(?:bought|acquired|sold"
    r"|taken over|merged)|went public)",
)
NOT_YET = _any(
    r"hop(?:e|ed|ing|efully)|supposed to|meant to|should|will|would(?! (?:have|say))|might"
    r"|going to(?! court| trial| school| hospital| market)"
    r"|expect(?:ed|ing)? to",
    r"(?:goal|aim|plan|idea|target) (?:was|is)(?! [$€£]?\d)|tr(?:ied|ying) to|projected|too early|not yet"
    r"|never (?:launched|shipped)",
)
QUALIFIED = _any(
    r"but|though|although|however|except|unless|if|because|cause|cos|partly",
    r"me (?:and|plus) \w+|(?:with|and) \w+ others|(?:team|joint|group) effort",  # a share of unknown size
    rf"^(?:i )?made (?:about )?[$€£]\S+ an? {PERIOD}(?! in| for)",  # as takings, or as pay?
)
CORRECTED = re.compile(r"\d.*\b(?:sorry|no wait|i mean|actually|or rather|make that|oops),? \D{0,12}\d")
BREAK = re.compile(
    r"([.;!?]+ |,+ (?!\d+(?:, \d+)* and \d)|,+$| [-–—]+ "
    r"|,?(?<! or) (?:and )?so (?!that|far|on)|,? and (?=(?:i|we|it) )"
    r"|, which |(?<!see)(?<!know)(?<!spot)(?<!show)(?<!decide)(?<!choose)(?<!identify)(?<!out) which "
    r"(?!(?:the|an?|my|our|we|they|i) ))",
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

    @property
    def text(self) -> str:
        return " ".join(self.pieces)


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
    text = spelled_out(answer, line)
    if NOT_YOURS.search(text):
        return Typed(doubt="not_yours")
    if text.lower().startswith("the team won") and "team" not in line.lower():
        return Typed(doubt="not_yours")  # it may be the one that they sold tickets for
    if CORRECTED.search(text):
        return Typed(doubt="unclear")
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
