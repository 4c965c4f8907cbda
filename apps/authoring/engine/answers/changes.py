"""A change, however it is put, as a clause: "complaints down 20%" as "reduced complaints by 20%"."""

import re

from apps.authoring.engine.answers.amounts import NUMBER, RATE, SECONDS, UNIT, amount_of, verb_between
from apps.authoring.engine.answers.phrases import figures, head_of, noun, verb_of
from apps.authoring.engine.answers.syntax import complement, measurable
from apps.authoring.engine.answers.word_classes import shape_of, words_of
from apps.authoring.engine.words import answer_pairs, answer_words

CHANGES, WANTED, UNWANTED = answer_words("changes"), answer_words("wanted"), answer_words("unwanted")
VERB_FOR = answer_pairs("comparatives")
MOVED = re.compile(
    r"(?P<thing>.+?) (?:(?P<reduced>(?:(?:went|came|are|were|is|was) )?down|fell|dropped|decreased|declined"
    r"|shrank|(?:got|was|were|is|are) (?:smaller|lower)|(?:(?:was|were|got) )?(?:reduced|cut|brought down))"
    r"|(?P<increased>(?:(?:went|are|were|is|was) )?up|rose|increased|jumped|climbed)"
    r"|(?P<improved>got better)|(?P<shortened>(?:got|is|was|are|were) shorter)"
    r"|(?:(?P<nearly>nearly|almost|more than) )?(?P<own>grew|improved|doubled|tripled|halved))"
    r"(?: (?P<amount>.+))?"
)
BETWEEN = re.compile(
    r"(?P<thing>[^\d]+?) (?:now )?"
    r"(?:(?P<takes>takes?|took|done in) |(?:is|are|was|were|went|moved) |(?=from |[$€£]?\d))(?P<span>.+)"
)
COMPARED = re.compile(
    rf"(?:(?P<amount>{NUMBER}) )?(?P<way>fewer|less|more|higher|lower|shorter|better|faster|quicker)"
    r" (?!than)(?P<thing>.+)"
)
BEFORE_AMOUNT = re.compile(
    r" (?=by |from |to |in half|(?:about |over )?\d\S*(?:%| points)"
    r"|(?<!\bto )(?<!\bof )(?:about |over )?[$€£]\d)"
)
SHARES = re.compile(r"(?:rate|accuracy|occupancy|attendance|retention|compliance|uptime)$")
MULTIPLYING = frozenset(["double", "halve", "triple"])
LOWERING = frozenset(["cut", "decrease", "halve", "lower", "reduce", "shorten", "slash"])


def _goes_wrong(verb: str, thing: str) -> bool:
    is_against = noun(head_of(thing)) in (WANTED if verb_of(verb) in LOWERING else UNWANTED)
    return is_against and verb not in ("improved", "sped up")


def _change(verb: str, thing: str, amount: str = "") -> str | None:
    """None for a setback, such as sales that fell."""
    named, head = measurable(thing), noun(head_of(thing))
    if verb == "increased" and head in ("grade", "mark", "morale"):
        verb = "improved"
    lacks_unit = SHARES.search(thing) and re.fullmatch(r"from \d\d to \d\d", amount)
    is_whole = (
        named not in (None, "the average", "the number")
        and "x" not in shape_of(words_of(re.sub(r"\bms\b|\bsame\b|\balmost\b|\bnone\b", "", amount)))
        and not (figures(thing) or _goes_wrong(verb, thing) or lacks_unit)
    )
    return f"{verb} {'the close' if named == 'close' else named} {amount}".strip() if is_whole else None


def _how_far(said: str) -> str | None:
    """The amount, with any phrase that says when or where."""
    if not said or (amount := amount_of(said)):
        return said and amount
    if re.match(rf"(?:by|to|from) (?:{NUMBER}|one|almost zero|zero)\b", said) and complement(said, ""):
        return said
    for link in re.finditer(r"(?:^| )(?=(?:in|within|across|during|over|for|at|on|last|that) )", said):
        amount = amount_of(said[: link.start()]) if link.start() else ""
        if amount is not None and (rest := complement(said[link.end() :])):
            return f"{amount} {rest}".strip()
    return None


def time_cut(figure: str) -> str | None:
    """ "From 10 days to 6" needs no more said."""
    span = amount_of(figure) or ""
    is_time = span.startswith("from ") and re.search(
        rf"\b(?:{'|'.join(SECONDS)})s?\b", re.sub(RATE, "", span)
    )
    return f"cut the time taken {span}" if is_time and verb_between(span) == "cut" else None


def _verb_for(match: re.Match[str]) -> str:
    return match["own"] or next(
        name for name in ("reduced", "increased", "improved", "shortened") if match[name]
    )


def moved(piece: str) -> str | None:
    if (
        not (match := MOVED.fullmatch(piece))
        or COMPARED.fullmatch(match["thing"])
        or verb_of(piece) == "free"
    ):
        return None
    if re.match(r"(?:kept|held|got|brought|put|took|drove|sent|set) ", piece):
        return None  # "kept costs down"
    thing = match["thing"]
    thing = (
        f"the {thing}" if thing.isalpha() and match["own"] and not measurable(thing) else thing
    )  # "band grew"
    amount = _how_far(match["amount"] or "")
    done = None if amount is None else _change(_verb_for(match), thing, amount)
    return f"{match['nearly']} {done}" if done and match["nearly"] else done


def is_setback(piece: str) -> bool | None:
    """None unless it says that something rose or fell."""
    if (match := MOVED.fullmatch(piece)) and not re.match(r"(?:the|an?|on) ", match["amount"] or ""):
        is_reported = not re.search(
            r"(?<!went)(?<!came)(?<!are)(?<!were)(?<!is)(?<!was) (?:up|down)\b", piece
        )
        return _goes_wrong(_verb_for(match), match["thing"]) if is_reported else None
    match = BETWEEN.fullmatch(piece)
    span = amount_of(match["span"]) or "" if match else ""
    return (
        _goes_wrong(verb_between(span), match["thing"]) if match and re.match("from .* to ", span) else None
    )


def between(piece: str) -> str | None:
    """ "The wait went from 5 days to 2", "setup takes 5 minutes instead of 20"."""
    piece = re.sub(
        rf"^(?:(?:we|i|it) )?(?:went|grew) (from {NUMBER} to {NUMBER}) ([a-z]+s)({RATE}?)$",
        lambda said: said[0] if re.fullmatch(UNIT, said[2]) else f"{said[2]} {said[1]}{said[3]}",
        piece,
    )
    match = BETWEEN.fullmatch(piece)
    span = amount_of(match["span"]) or "" if match and not verb_of(piece) else ""
    if not (match and re.match("from .* to ", span)):
        return None
    if match["thing"].endswith((" lasts", " runs", " loads", " ships")) and " instead of " in piece:
        return None  # a verb, and no part of the name
    verb = verb_between(span)
    if named := re.fullmatch(r"(.+) (?:increase|growth|decrease|reduction|drop)", match["thing"]):
        return _change(verb, named[1], span)
    if match["takes"] and "time" not in match["thing"]:
        *before, last = re.sub("^(?:the|each|every|an?) ", "", match["thing"]).split(" ")
        return _change(verb, " ".join([*before, noun(last) if last.islower() else last, "time"]), span)
    return _change(verb, match["thing"], span)


def changed(done: str) -> str | None:
    """A verb of change, its object, and how far: "cut costs 12%"."""
    verb, rest = re.findall(r"^(sped up|\w*) ?(.*)", done)[0]
    if verb_of(verb) not in CHANGES | MULTIPLYING:
        return None
    for cut in (*BEFORE_AMOUNT.finditer(rest), None):
        thing, said = (rest[: cut.start()], rest[cut.end() :]) if cut else (rest, "")
        if (amount := _how_far(said)) is not None and (whole := _change(verb, thing, amount)):
            return whole
    return None


def as_change(text: str) -> str | None:
    """ "Fewer errors" as "reduced errors", which an amount can follow."""
    compared = COMPARED.fullmatch(text)
    if not compared or compared["amount"] or re.match(r"(?:went|got|were|came) ", compared["thing"]):
        return None
    return _change(VERB_FOR[compared["way"]].replace("-", " "), compared["thing"])
