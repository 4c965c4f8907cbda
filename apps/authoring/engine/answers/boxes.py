"""Answers that were typed in each other's boxes."""

import re

from apps.authoring.engine.answers.actions import NO_DEED
from apps.authoring.engine.answers.amounts import BOUND, amount_of
from apps.authoring.engine.answers.changes import CHANGES, as_change
from apps.authoring.engine.answers.objects import MAKING
from apps.authoring.engine.answers.openings import (
    OUTCOMES,
)
from apps.authoring.engine.answers.outcomes import ACHIEVING, LEVELS, outcomes_of
from apps.authoring.engine.answers.phrases import (
    figures,
    verb_of,
    without_subject,
)
from apps.authoring.engine.answers.story import SLOTS, Slot
from apps.authoring.engine.answers.typed import Typed
from apps.language.skills.terms import skill_terms


def _is_deed(answer: str) -> bool:
    verb = verb_of(without_subject(answer)[0] or "")
    return bool(verb) and verb not in OUTCOMES | ACHIEVING | NO_DEED and not figures(answer)


def _is_change(piece: str) -> bool:
    return any(verb_of(as_change(outcome.text) or outcome.text) in OUTCOMES for outcome in outcomes_of(piece))


def unswapped(typed: dict[Slot, Typed]) -> dict[Slot, Typed]:
    """What happened may be typed as the action, and what was done as the result."""
    said = {slot: typed.get(slot, Typed()).text for slot in SLOTS}
    happened, done = said["action"], said["result"]
    if LEVELS.fullmatch(done.lower()) and re.fullmatch(
        rf"{BOUND}[\d.]+%", said["measure"]
    ):  # "uptime", "99%"
        return {**typed, "result": Typed((f"{said['measure']} {done}",)), "measure": Typed()}
    for slot in SLOTS[2:] if amount_of(done) else ():  # the figure is typed as the result, and that elsewhere
        is_spare = slot == "measure" or not said["measure"]
        if is_spare and not figures(said[slot]) and _is_change(said[slot]):
            return {**typed, slot: Typed(), "result": typed[slot], "measure": typed["result"]}
    verb = verb_of(without_subject(done)[0] or "")
    if verb in MAKING and not said["method"] and not happened.islower() and skill_terms().lookup(happened):
        return {**typed, "action": typed["result"], "result": Typed(), "method": typed["action"]}
    own = without_subject(happened)[0]
    is_result = not own or (verb_of(own) in CHANGES | {"save"} and figures(own) and not figures(done))
    if verb and verb not in OUTCOMES | {"get"} and is_result and outcomes_of(happened):
        return {**typed, "action": typed["result"], "result": typed["action"]}
    for slot in ("measure", "scope") if happened and is_result else ():
        if _is_deed(said[slot]):
            return {**typed, "action": typed[slot], slot: typed["action"]}
    return typed


def box_of(slot: Slot, read: dict[Slot, Typed], typed: dict[Slot, Typed]) -> Slot:
    """Where the answer that was read as `slot` was typed, and so is asked about again."""
    boxes = [box for box in typed if typed[box] == read.get(slot)]
    return slot if slot in typed and (slot in boxes or not boxes) else next(iter(boxes or typed))
