"""How big the work was, as phrases that follow the action or stand inside it."""

import re

from apps.authoring.engine.answers.actions import link_to_people
from apps.authoring.engine.answers.amounts import NUMBER, RATE
from apps.authoring.engine.answers.counts import countable, with_count, with_size
from apps.authoring.engine.answers.names import known_name
from apps.authoring.engine.answers.objects import DONE_TO_PEOPLE, LEADING, MAKING
from apps.authoring.engine.answers.openings import CARED_FOR, OUTCOMES
from apps.authoring.engine.answers.phrases import (
    EVENTS,
    PEOPLE,
    PLACES,
    figures,
    head_of,
    is_plural,
    noun,
    verb_of,
    with_article,
)
from apps.authoring.engine.answers.plain_english import INTRODUCING
from apps.authoring.engine.answers.served import (
    ROOMY,
    are_alike,
    as_members,
    for_leaders,
    for_people,
    last_noun,
)
from apps.authoring.engine.answers.sizes import DURATION, HOURS, MONEY, Scoped, count_in, is_size
from apps.authoring.engine.answers.syntax import GIVING, complement, things, verb_phrases
from apps.authoring.engine.answers.word_classes import FREQUENCY, OFTEN
from apps.authoring.engine.words import answer_words
from apps.language.folding import tidy

GROUP = re.compile(
    r"(?:an? |the )?((?:\w+ )?(?:team|class|crew|group|caseload|budget|portfolio|fleet|audience|list))"
    rf" of ({NUMBER}(?: [a-z]+)*)"
)
SIZED = re.compile(r"(?:an? )?(\d[\d,]*-[a-z]+) (\w+(?:[ -]\w+){0,2})")
FUND = re.compile(rf"(?:an? )?({MONEY})(?: ((?:annual )?(?:budget|portfolio|project|contract)))?({RATE})?")
LINKED = re.compile(r"(?:across|at|during|for|in|on|throughout|with|within) ")
HAS_VALUE = tuple(answer_words("has_value"))
ONGOING = LEADING | DONE_TO_PEOPLE | {"assist", "drive", "maintain", "operate", "staff", "support", "work"}
SPREAD = answer_words("spread_over")
PLATFORMS, REGIONS = answer_words("platforms"), answer_words("regions")


def is_done_once(action: str) -> bool:
    """ "Started a log" has no frequency, though the log may."""
    last = verb_phrases(action)[-1]
    is_new = verb_of(last) in (MAKING | INTRODUCING | {"begin", "bring"}) - {"drive", "operate", "use"}
    return is_new and bool(re.match(r"\w+ (?:up |in )?an? |(?:started|began|introduced|launched) ", last))


def has_total(action: str) -> bool:
    """A frequency would make a rate of it: "wrote 19 reports". People can be the same each time."""
    parts = verb_phrases(action)
    counted = re.search(r"(?<!\S)\d[\d,]*\+? ((?:\S+ ){0,2}?\w+s)\b", parts[-1])
    return bool(counted and (parts[1:] or noun(counted[1].split(" ")[-1]) not in PEOPLE | PLACES))


def _how_often(action: str, piece: str) -> Scoped | None:
    is_said = re.search(rf"{RATE}\b|\b(?:{OFTEN})\b", action) and not re.search(r"(?:an?|per) \w+$", piece)
    is_often = FREQUENCY.fullmatch(piece) or HOURS.fullmatch(piece)
    if (
        not is_often
        or is_said
        or has_total(action)
        or (is_done_once(action) and len(verb_phrases(action)) > 1)
    ):
        return None
    return Scoped(action, f" ({piece})" if is_done_once(action) else f" {piece}")


def _how_long(action: str, piece: str) -> Scoped | None:
    if not (duration := DURATION.fullmatch(piece)):
        return None
    is_total = (figures(action) and not re.search(RATE, action)) or verb_of(action) in MAKING | OUTCOMES
    # One ran the shop for 2 years, but did not migrate the database for 3 weeks.
    is_one_job = re.fullmatch(r"\w+ (?:the|an?) [\w -]+[^s]", action) and verb_of(action) not in ONGOING
    if is_total:
        return Scoped(action, f" over {duration[1]}")
    return Scoped(action, f" ({duration[1]})" if is_one_job or " for " in action else f" for {duration[1]}")


def _group(action: str, piece: str) -> Scoped | None:
    if not (group := GROUP.fullmatch(piece)) or not things(piece):
        return None
    kind = group[1].split(" ")[-1]
    if inside := with_size(action, kind, "", f" of {group[2]}"):
        return Scoped(inside)
    link = link_to_people(action) if kind in ("audience", "class", "group", "list") else ""
    if kind == "fleet" and last_noun(action) in PEOPLE:
        return None
    size = f"{group[1]} of {group[2]}"
    return Scoped(action, f" {link} {with_article(size)}" if link else f" ({size})")


def _sized(action: str, piece: str) -> Scoped | None:
    """ "A 30-bed ward"."""
    if not (sized := SIZED.fullmatch(piece)) or not things(sized[2], "") or is_plural(sized[2]):
        return None
    head = sized[2].split(" ")[-1]
    if inside := with_size(action, sized[2], f"{sized[1]} "):
        return Scoped(inside)
    is_place = head in ROOMY and head not in action and not re.search(" (?:in|at|on) ", action)
    link = "at" if head in ("firm", "hotel", "practice", "property", "resort", "school", "site") else "in"
    return Scoped(action, f" {link} {with_article(f'{sized[1]} {sized[2]}')}") if is_place else None


def _fund(action: str, piece: str) -> Scoped | None:
    if not (fund := FUND.fullmatch(piece)):
        return None
    kind, money = fund[2] or "budget", fund[1] + (fund[3] or "")
    if inside := with_size(action, kind.split(" ")[-1], "", f" of {money}"):
        return Scoped(inside)
    if fund[2]:
        return Scoped(action, f" ({kind} of {money})")
    return Scoped(action, f" worth {money}") if action.endswith(HAS_VALUE) else None


def _with_rest(inside: str, number: str, rest: str) -> Scoped | None:
    """What follows a count stays in its clause, and repeats no preposition."""
    parts = verb_phrases(inside)
    at = next(index for index, part in enumerate(parts) if number in part)
    link, _, after = rest.strip().partition(" ")
    if rest and f" {link} " in parts[at].partition(number)[2]:
        return Scoped(inside, f" ({after})") if is_size(after) and at == len(parts) - 1 else None
    if link == "aged" or at < len(parts) - 1:
        is_beside = link != "aged" or is_plural(parts[at].split(" ")[-1])
        return Scoped("".join([*parts[:at], parts[at] + rest, *parts[at + 1 :]])) if is_beside else None
    return Scoped(inside, rest)


def _count_inside(action: str, piece: str) -> Scoped | None:
    if not (count := count_in(LINKED.sub("", piece, 1) if LINKED.match(piece) else piece)):
        return None
    number, thing, rate, rest = count
    own = countable(action, or_first=bool(rate))
    if not thing and rest and not (rate or re.match(" (?:in|on|over|across) ", rest)):
        return None
    if not thing or (thing == "people" and noun(own) in PEOPLE):
        thing = own
    inside = with_count(action, number, thing, rate) if thing else None
    return _with_rest(inside, number, rest) if inside else None


def _amount_of_stuff(action: str, piece: str) -> Scoped | None:
    """ "Analyzed sales data" with "5 years of data"."""
    amount = re.fullmatch(rf"({NUMBER} \w+ of) (\w+)({RATE})?", piece)
    own = amount and re.fullmatch(rf"(\w+) (?:the )?((?:[\w-]+ )?{amount[2]})", action)
    return Scoped(f"{own[1]} {amount[1]} {own[2]}{amount[3] or ''}") if amount and own else None


def _over_places(action: str, piece: str) -> Scoped | None:
    count, head = count_in(piece), noun(head_of(piece))
    if not count or not count.thing or count.rate or head in map(noun, action.split(" ")):
        return None
    # Cafes may be where the coffee was roasted, or who bought it.
    may_be_buyers = verb_of(action) in MAKING | GIVING or " " in count.thing
    is_where = head in REGIONS or (head in PLACES - {"unit"} and not may_be_buyers)
    is_one_job = all(map(is_done_once, verb_phrases(action)[::2]))
    is_spread = head in SPREAD and not is_one_job
    if re.search(r"^over |^under |\d[kKmM]\b| million", piece) or (
        action.split(" ")[-1] in ROOMY and " " not in action.partition(" the ")[0]
    ):
        return None  # "managed the region (6 states)"
    return Scoped(action, f" across {piece}") if is_where or is_spread else None


def _as_linked(action: str, piece: str) -> Scoped | None:
    """The candidate gave the preposition, or there is only one: "on rural routes"."""
    piece = f"on {piece}" if re.fullmatch(r"[a-z]+ (?:routes|shifts)", piece) else piece
    said = complement(piece) if LINKED.match(piece) else None
    return Scoped(action, f" {said}") if said and f" {piece.split(' ')[0]} " not in action else None


def _named(action: str, piece: str) -> Scoped | None:
    """With no count: a fuller name for a noun of the action, a platform, or names."""
    if not things(piece):
        return None
    if is_plural(piece.split(" ")[-1]) and not figures(piece) and (inside := with_count(action, "", piece)):
        return Scoped(tidy(inside))
    if PLATFORMS.issuperset(piece.split(" and ")):
        return Scoped(action, f" on {piece}")
    is_tool = not re.search(",| and ", piece) and (known_name(piece) or known_name(piece.split(" ")[0]))
    are_names = re.fullmatch(r"[A-Z]\w+(?:(?:,| and)? [A-Z]\w+)+", piece)
    return Scoped(action, f" ({piece})") if are_names and not is_tool else None


def _may_mislead(action: str, piece: str) -> bool:
    """A bracket seems to count the noun before it, unless that has its count or the bracket a rate."""
    head, last = noun(head_of(piece)), last_noun(action)
    clauses = [phrase for phrase in verb_phrases(action)[::2] if " " in phrase]
    if re.search(r"\d\S* (?:\S+ ){0,2}\S+$", action) or re.search("[$€£]", piece):
        return False
    if head in PEOPLE and last in PEOPLE and is_plural(action.split(" ")[-1]):
        is_theirs = head in CARED_FOR and re.search(
            r" for (?:\w+ )?\w+$", action
        )  # "for nurses (12 patients)"
        return not (is_theirs or are_alike(head, last) or " team of " in action)
    if head in PEOPLE and (last in EVENTS or head in map(noun, action.split(" "))):
        return False
    if re.search(RATE, piece):
        return False
    if re.match(r"\w+ (?:at|in|through) ", action) or (clauses[1:] and head not in PEOPLE | PLACES):
        return True
    is_of_people = last in PEOPLE or verb_of(action) in DONE_TO_PEOPLE
    return is_plural(action.split(" ")[-1]) and (head in PEOPLE) != is_of_people


def _in_brackets(action: str, piece: str) -> Scoped | None:
    """Where no preposition is sure to be right."""
    head, count = noun(head_of(piece)), count_in(piece)
    is_said = any(
        noun(word.rstrip(",")) == head and is_plural(word.rstrip(",")) for word in action.split(" ")
    )
    is_other_kind = count and " " in count.thing and not figures(action)  # "new vendors (90 active vendors)"
    if not is_size(piece) or (is_said and not is_other_kind) or _may_mislead(action, piece):
        return None
    aside = f" ({re.sub(r'^an? ', '', piece)})"
    if "(" in action:
        return None
    if how := re.search(r" by \w+ing ", action):
        return Scoped(action[: how.start()] + aside + action[how.start() :])
    *regular, last = verb_phrases(action)
    is_of_regular = re.search(RATE, piece) or head in PEOPLE  # and not of what was made once
    if is_of_regular and is_done_once(last) and regular[1:] and " " in regular[-2]:
        return Scoped("".join([*regular[:-1], aside, regular[-1], last]))
    return Scoped(action, aside)


def scoped(action: str, piece: str, *, is_open: bool, is_of_place: bool = False) -> Scoped | None:
    """`is_open`: the action is one plain clause, and so a phrase after it belongs to its verb.

    `is_of_place`: it is the size of the whole place, and so counts nothing that was done.
    """
    joins = (
        _how_often,
        _how_long,
        _group,
        _sized,
        _fund,
        as_members,
        _amount_of_stuff,
        _count_inside,
        for_leaders,
        for_people,
        _over_places,
        _as_linked,
        _in_brackets,
        _named,
    )
    tried = (_sized, as_members, _in_brackets) if is_of_place else joins
    found = next(filter(None, (join(action, piece) for join in tried)), None)
    return found if found and (is_open or not found.tail) else None
