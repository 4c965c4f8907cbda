"""Each piece of an answer, put where its shape says that it belongs, whatever its box."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from apps.authoring.engine.answers.amounts import BOUND, NUMBER, RATE, amount_of
from apps.authoring.engine.answers.changes import CHANGES, MULTIPLYING, as_change, time_cut
from apps.authoring.engine.answers.comparisons import with_comparisons_whole
from apps.authoring.engine.answers.counts import countable
from apps.authoring.engine.answers.methods import with_means, with_step
from apps.authoring.engine.answers.names import named_properly
from apps.authoring.engine.answers.openings import OUTCOMES
from apps.authoring.engine.answers.outcomes import ACHIEVING, outcomes_of
from apps.authoring.engine.answers.phrases import (
    DESCRIBING,
    content,
    figures,
    head_of,
    is_plural,
    is_statement,
    verb_of,
    without_subject,
)
from apps.authoring.engine.answers.results import (
    has_outcome,
    with_aside,
    with_figure,
    with_gain,
    with_outcomes,
    with_stray_outcomes,
)
from apps.authoring.engine.answers.scopes import with_scope, with_second_size
from apps.authoring.engine.answers.story import Slot, Story
from apps.authoring.engine.answers.syntax import things
from apps.authoring.engine.answers.word_classes import FREQUENCY
from apps.language import quantities
from apps.language.skills.terms import skill_terms

Reader = Callable[[Story, str], Story | None]
SAID_IN_WORDS = {"100%": "(?:all|always|every)", "2x": "doubled", "3x": "tripled", "50%": "(?:half|halved)"}
RAISING = frozenset(["gain", "grow", "increase", "raise", "save"])
WORKLOAD = re.compile(r" (?:an?|per) (?:hour|shift|night|day)$")
WENT_WELL = re.compile(r" (?:dropped|fell|improved|passed|rose|(?:went|moved) (?:up|down))\b")
# Pieces that each parse, and make no English together.
GARBLED = re.compile(
    r"^(?:cut|increased|reduced) (?!.*\b(?:more|less|fewer|\w+er) )[^\d]+ than "
    r"| by \w+ \w+s (?:in a row|running)| to \S+, [a-z ]+\)?$|\d \w+s \d"
    r"|\b(?:beginning|starting) \w+ing |^saved \w+ing |"
    r"using \w+ing \w+s\b|from .* (?:average|reduced|dropped) to |^[\d.]+ accuracy"
    r"|^made an? .*(?:boss|manager|lead) "
)
BARE_COUNT = re.compile(rf"{BOUND}\d[\d,-]*[k+]?{RATE}?")


def _with_challenge(story: Story, piece: str) -> Story | None:
    named = things(piece, "a")
    return replace(story, challenge=named) if named and not story.challenge else None


def _with_size(story: Story, piece: str) -> Story | None:
    """In another box than its own, a figure is of the work only if no result could claim it."""
    if not (
        re.match(rf"(?:for |across |(?:an? )?\w+ of |an? )?{NUMBER}", piece) or FREQUENCY.fullmatch(piece)
    ):
        return None
    unsized = [
        as_change(outcome.text) or outcome.text for outcome in story.outcomes if not figures(outcome.text)
    ]
    is_unread = story.unfitted.get("result") == "unclear"
    placed = with_scope(story, piece, is_own_box=False)
    unsized = [text for text in unsized if not re.match("no |zero |without |eliminated ", text)]
    if re.match(r"\d+ to \d", piece):
        return None  # it may be a change
    if FREQUENCY.fullmatch(piece) or WORKLOAD.search(piece):
        return (
            None
            if any(verb_of(text) in RAISING for text in unsized) and BARE_COUNT.fullmatch(piece)
            else placed
        )
    if BARE_COUNT.fullmatch(piece):
        if re.search(RATE, piece):  # so many a month is no length of time
            unsized = [text for text in unsized if not re.search(r"\b(?:waits?|wait times?)\b", text)]
        could_count = any(verb_of(text) in CHANGES or is_plural(text.split(" ")[-1]) for text in unsized)
        return None if could_count or (is_unread and not re.search(RATE, piece)) else placed
    if is_unread and not re.search(rf"{RATE}|[$€£]", piece):
        return None  # it may be the figure of the result
    if re.search("[$€£]", piece) and (story.outcomes or is_unread):
        return placed if placed and placed.scope == story.scope else None
    return None if content(head_of(piece)) <= content(" ".join(unsized)) else placed


def _with_counted_deed(story: Story, piece: str) -> Story | None:
    """ "I teach 2 sections"."""
    return (
        with_step(story, piece)
        if re.match(rf"(?:i (?!did)\w+|supported) {NUMBER} [a-z]", piece, re.IGNORECASE)
        else None
    )


def _with_told_outcome(story: Story, piece: str) -> Story | None:
    """Where a size was asked for, only a change or a success is a result: "they all passed"."""
    if verb_of(piece) in OUTCOMES | {"catch"} or re.match(r"\d+ of them (?:found|got|passed|won) ", piece):
        return with_outcomes(story, piece)
    return with_stray_outcomes(story, piece) if WENT_WELL.search(piece) and is_statement(piece) else None


def _with_year(story: Story, piece: str) -> Story | None:
    """A count that the action has already, now with its year: "52 in 2025"."""
    again = re.fullmatch(r"([\d,]+) (in (?:19|20)\d\d|last year)", piece)
    is_told = again and again[1] in story.action.split(" ") and story.is_open and not story.step
    return replace(story, scope=f" {again[2]}{story.scope}") if again and is_told else None


def _with_named_tool(story: Story, piece: str) -> Story | None:
    name = named_properly(piece, "", names_tools=True)
    return with_means(story, name) if not name.islower() and skill_terms().lookup(name) else None


def _with_measured_outcome(story: Story, piece: str) -> Story | None:
    """Where a figure was asked for, a word that only looks like a verb tells of no deed: "cut flowers"."""
    verbs = {verb_of(outcome.text) for outcome in outcomes_of(piece) if outcome.shape == "done"}
    is_result = verbs <= OUTCOMES | ACHIEVING | {"take"} and (
        not verbs or figures(piece) or verbs & MULTIPLYING
    )
    return with_stray_outcomes(story, piece) if is_result else None


READERS: dict[Slot, tuple[Reader, ...]] = {
    "action": (with_stray_outcomes, with_step, _with_size),
    "result": (with_figure, with_outcomes, with_gain),
    "measure": (_with_year, with_figure, _with_measured_outcome, _with_size, with_aside),
    "scope": (with_scope, _with_counted_deed, _with_told_outcome),
    "method": (with_means, with_step, _with_told_outcome),
    "challenge": (_with_challenge,),
}


def _placed(story: Story, slot: Slot, piece: str) -> Story | None:
    """The first reading that fits, of those likely for this box."""
    readers = READERS[slot] if slot == "scope" else (*READERS[slot], _with_named_tool)
    if re.match(
        r"(?:(?:i |we )?used(?! by| less| fewer)|using|through|via|by \w+ing)\b", piece
    ) and not figures(piece):
        readers = READERS["method"]
    elif (
        slot in ("scope", "method")
        and verb_of(without_subject(piece)[0] or "") in OUTCOMES
        and figures(piece)
    ) or (slot in ("scope", "method") and re.match("(?:fewer|less) (?!than)", piece)):
        readers = (with_outcomes,)
    elif slot == "method" and re.match(NUMBER, piece):
        readers = (_with_size, with_means)
    elif (
        BARE_COUNT.fullmatch(piece)
        and slot == "measure"
        and countable(story.action)
        and with_figure(story, piece)
    ):
        return None  # it could count the work or its result
    readings = filter(None, (reader(story, piece) for reader in readers))
    return next((placed for placed in readings if _is_faulty(story) or not _is_faulty(placed)), None)


def _is_deed_as_tool(means: str) -> bool:
    """ "Using wrote new scripts", but not "through planned servicing"."""
    said = re.fullmatch(r"(?:using|through) ([a-z]+) (?!\w+ing$).+", means)
    return bool(said and verb_of(said[1]) and said[1] not in DESCRIBING)


def _is_faulty(story: Story) -> bool:
    is_garbled = any(map(GARBLED.search, story.phrases))
    return story.repeats or is_garbled or any(map(_is_deed_as_tool, (story.means, story.cause)))


def _values(text: str) -> set[object]:
    return {number.value or number.text.lower() for number in quantities.numbers(text)}


def keeps_figures(story: Story, pieces: Iterable[str]) -> bool:
    """A zero or a one may have become a word: "no errors", "the paper"."""
    typed = _values(" ".join(piece for piece in pieces if piece not in SAID_IN_WORDS))
    return typed <= _values(f"{story.text} 0 1")


def _is_told(story: Story, slot: Slot, piece: str) -> bool:
    """A figure given twice, or an answer that the line has taken in already."""
    told = story.text
    if piece in ("0", "zero"):
        return any(outcome.shape == "state" for outcome in story.outcomes) or " with no " in told
    if slot == "scope" and piece.isdigit():  # the result may have the same number for something else
        return Story(story.action).says(piece)
    if piece in SAID_IN_WORDS and re.search(rf"\b{SAID_IN_WORDS[piece]}\b", told):
        return True
    if [number.text for number in quantities.numbers(piece)] == [piece] and not re.search("[$€£%]", piece):
        return _values(piece) <= _values(told)
    if FREQUENCY.fullmatch(piece) or "-" in piece.split(" ")[0].strip("0123456789-"):
        return piece.lower() in told.lower()
    found = outcomes_of(piece)
    return story.says(amount_of(piece) or piece) or (
        bool(found) and all(has_outcome(story, outcome) for outcome in found)
    )


def _leans(slot: Slot, piece: str) -> bool:
    """Whether a later piece needs the one before it: "280 children, 19 with allergies"."""
    if slot == "action":
        return not (outcomes_of(piece) or re.match(rf"{NUMBER}|(?:i )?used |{FREQUENCY.pattern}$", piece))
    return slot == "scope" and bool(re.match(rf"{NUMBER}(?: (?:with|of|per|in|on)\b|$)", piece))


def with_answer(story: Story, slot: Slot, pieces: list[str], *, is_rest: bool = False) -> Story:
    """With its pieces, up to the first that does not fit. `is_rest`: an earlier piece was the action."""
    before = story
    for index, piece in enumerate(with_comparisons_whole(pieces)):
        is_amount = amount_of(piece) and not (
            re.search(RATE, piece) or (time_cut(piece) and not story.is_recast)
        )
        is_orphan = slot == "measure" and "result" in story.unfitted and is_amount
        stands_alone = not ((index or is_rest) and _leans(slot, piece))
        placed = story if _is_told(story, slot, piece) else stands_alone and _placed(story, slot, piece)
        if not placed and slot == "scope" and index:
            placed = with_second_size(story, piece)
        if not placed or is_orphan:
            # A few words after a result may take it back: "from 5 to 8 years, calculated".
            may_qualify = (
                slot == "result" and piece.count(" ") < 3 and not (figures(piece) or is_statement(piece))
            )
            return (before if may_qualify else story).doubting(slot, "unclear")
        story = placed
    return story
