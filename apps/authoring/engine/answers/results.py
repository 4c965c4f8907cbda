"""A result or its figure, added to a story once."""

import re
from dataclasses import replace

from apps.authoring.engine.answers.amounts import amount_of
from apps.authoring.engine.answers.changes import as_change, time_cut
from apps.authoring.engine.answers.counts import countable
from apps.authoring.engine.answers.measures import CHANGE, how_far, measured
from apps.authoring.engine.answers.outcomes import SOME, Outcome, outcomes_of, repeats
from apps.authoring.engine.answers.phrases import (
    PEOPLE,
    as_past,
    base_of_gerund,
    figures,
    head_of,
    is_plural,
    noun,
    verb_of,
)
from apps.authoring.engine.answers.result_wordings import GAINS
from apps.authoring.engine.answers.sizes import COUNT
from apps.authoring.engine.answers.story import Story
from apps.authoring.engine.answers.syntax import things

MOST_OUTCOMES = 2


def has_outcome(story: Story, outcome: Outcome) -> bool:
    """Also in the form that it takes with a figure: "saved time" is in "saving 5 hours"."""
    text = re.sub(r"^(saved|raised|freed up) (?:time|money)$", r"\1", as_change(outcome.text) or outcome.text)
    return story.says(outcome.text) or story.says(text)


def _changed_action(action: str, figure: str) -> str | None:
    """Where the line itself names the change: "Helped increase sales"."""
    lead = re.match(r"(?:.* to help |help(?:ed)? (?:to )?)?", action, re.IGNORECASE)
    done = as_past(action[lead.end() if lead else 0 :].lower(), is_verb=True)
    is_amount = CHANGE.search(figure) or " to " in figure  # not "raised orders" and "$2m"
    is_change = is_amount and done and " and " not in done and not figures(done) and how_far(done, figure)
    return f"{action} {amount_of(figure)}" if is_change else None


def with_outcomes(story: Story, piece: str) -> Story | None:
    if not (found := outcomes_of(piece)):
        return None
    kept = list(story.outcomes)
    for new in found:
        if re.fullmatch(r"\w+ (?:about )?\d+", new.text) and verb_of(new.text) != "hire":  # "won 4"
            if not (counted := countable(story.action)) or noun(counted) in PEOPLE:
                return None
            new = replace(new, text=f"{new.text} of them")
        if re.search(r"\b(?:them|their)\b", new.text) and not any(
            map(is_plural, story.text.split(" ") + new.text.split(" "))
        ):
            return None
        if has_outcome(story, new) or any(repeats(new, old) for old in kept):
            continue
        shared = new.shared or any(old.shared and repeats(old, new) for old in kept)
        kept = [old for old in kept if not repeats(old, new)]
        if figures(new.text) & figures(" ".join((story.action, *(old.text for old in kept)))):
            return None  # one figure for two things
        kept.append(replace(new, shared=shared and new.shape == "done"))
    # "Helped increase sales" and "sales rose 15%" are one statement.
    for outcome in kept:
        change = re.fullmatch(r"(.+?) ((?:by|from) .+)", outcome.text)
        if change and Story(story.action).says(change[1]):
            joined = _changed_action(story.action, change[2])
            others = tuple(other for other in kept if other is not outcome)
            return replace(story, action=joined, outcomes=others) if joined else None
    return replace(story, outcomes=tuple(kept)) if len(kept) <= MOST_OUTCOMES else None


def with_figure(story: Story, piece: str) -> Story | None:
    if not story.outcomes:
        if joined := _changed_action(story.action, piece):
            return replace(story, action=joined)
        quicker = (
            time_cut(piece) if not verb_of(piece) or piece.startswith(("took", "used", "went")) else None
        )
        return replace(story, outcomes=(Outcome(quicker, "done"),)) if quicker else None
    fitted = [(old, new) for old in story.outcomes if (new := measured(old, piece))]
    if len(fitted) != 1:
        return None
    return replace(story, outcomes=tuple(fitted[0][1] if o is fitted[0][0] else o for o in story.outcomes))


def lacks_antecedent(story: Story) -> bool:
    """ "With 4 graduating" needs the people whom it counts, and "with 4 funded" the things."""
    told = re.sub("[(),]", "", f"{story.action}{story.scope} {story.step}")
    plurals = [word for word in told.split(" ") if is_plural(word) or word == "team"]
    for outcome in story.outcomes:
        some = SOME.match(outcome.text) if outcome.shape == "state" else None
        verb = outcome.text[some.end() :].split(" ")[1:2] if some else []
        if verb and "scope" in story.unfitted and base_of_gerund(verb[0]):
            return True
        if verb and verb[0].endswith("ing") and verb != ["passing"] and base_of_gerund(verb[0]):
            return PEOPLE.isdisjoint(map(noun, plurals))
        if verb and (verb == ["passing"] or verb_of(verb[0])):
            return not plurals
    return False


def with_gain(story: Story, piece: str) -> Story | None:
    """A count of something new, given as the result: "2,000 sign-ups"."""
    count = COUNT.fullmatch(piece)
    head = head_of(count["thing"]) if count else ""
    is_gain = is_plural(head) and (noun(head) in GAINS or re.search(r" (?:new|extra) ", piece))
    if not is_gain or story.says(head) or story.outcomes or not things(piece) or re.search("%| to ", piece):
        return None
    return replace(story, outcomes=(Outcome(piece, "thing"),))
