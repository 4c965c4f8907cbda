"""A result or its figure, added to a story once."""

import re
from dataclasses import replace

from apps.authoring.engine.answers.amounts import BOUND, NUMBER, RATE, UNIT, amount_of, verb_between
from apps.authoring.engine.answers.antecedents import with_work_named
from apps.authoring.engine.answers.changes import CHANGES, MULTIPLYING, UNWANTED, as_change, time_cut
from apps.authoring.engine.answers.comparisons import compared, comparison
from apps.authoring.engine.answers.counts import countable
from apps.authoring.engine.answers.measures import CHANGE, how_far, measured
from apps.authoring.engine.answers.outcomes import outcomes_of, repeats
from apps.authoring.engine.answers.phrases import (
    PEOPLE,
    as_past,
    figures,
    head_of,
    is_plural,
    noun,
    verb_of,
)
from apps.authoring.engine.answers.predicates import after_verb, statement
from apps.authoring.engine.answers.result_wordings import GAINS
from apps.authoring.engine.answers.sizes import COUNT
from apps.authoring.engine.answers.story import Outcome, Story
from apps.authoring.engine.words import answer_words

MOST_OUTCOMES = 2
COUNTED_RESULTS = answer_words("counted_results")


def has_outcome(story: Story, outcome: Outcome) -> bool:
    """Also in the form that it takes with a figure: "saved time" is in "saving 5 hours"."""
    text = re.sub(r"^(saved|raised|freed up) (?:time|money)$", r"\1", as_change(outcome.text) or outcome.text)
    return story.says(outcome.text) or story.says(text)


def _changed_action(action: str, figure: str) -> str | None:
    """Where the line itself names the change: "Helped increase sales"."""
    lead = re.match(r"(?:.* to help |worked to |help(?:ed)? (?:to )?)?", action, re.IGNORECASE)
    done = as_past(action[lead.end() if lead else 0 :].lower(), is_verb=True)
    is_amount = CHANGE.search(figure) or " to " in figure  # not "raised orders" and "$2m"
    is_change = is_amount and done and " and " not in done and not figures(done) and how_far(done, figure)
    return f"{action} {amount_of(figure)}" if is_change else None


def with_stray_outcomes(story: Story, piece: str) -> Story | None:
    """Outside its own box, a statement is a result only if it has a figure and cannot be read otherwise."""
    told = statement(piece)
    is_sure = (
        told
        and figures(piece)
        and told.voice != "bare"
        and not amount_of(piece)
        and re.match("(?:the|all) ", piece)
    )
    is_statement = any(outcome.shape in ("sentence", "honour") for outcome in outcomes_of(piece))
    return None if is_statement and not is_sure else with_outcomes(story, piece)


def with_outcomes(story: Story, piece: str) -> Story | None:
    if not (found := outcomes_of(piece)):
        return None
    kept = list(story.outcomes)
    for new in found:
        if re.fullmatch(r"\w+ (?:about )?\d+", new.text) and verb_of(new.text) != "hire":  # "won 4"
            if not (counted := countable(story.action)) or noun(counted) in PEOPLE:
                return None
            new = replace(new, text=f"{new.text} of them")
        new = with_work_named(story, new)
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
        if change and outcome.shape == "done" and Story(story.action).says(change[1]):
            joined = _changed_action(story.action, change[2])
            others = tuple(other for other in kept if other is not outcome)
            if joined:
                return replace(story, action=joined, outcomes=others)
            verb, _, thing = change[1].partition(" ")
            if not story.action.endswith(thing):
                return None
            verb = {"reduced": "cut", "increased": "raised"}.get(verb, verb)  # not the line's verb again
            again = f"{verb} {'them' if is_plural(head_of(thing)) else 'it'} {change[2]}"
            return replace(story, outcomes=(*others, replace(outcome, text=again)))
    return replace(story, outcomes=tuple(kept)) if len(kept) <= MOST_OUTCOMES else None


def with_figure(story: Story, piece: str) -> Story | None:
    if not story.outcomes:
        if joined := _changed_action(story.action, piece):
            return replace(story, action=joined)
        quicker = (
            time_cut(piece) if not verb_of(piece) or piece.startswith(("took", "used", "went")) else None
        )
        return replace(story, outcomes=(Outcome(quicker, "done"),)) if quicker else None
    piece = piece.replace(" my first ", " the first ")
    now, against = (piece, "") if amount_of(piece) else compared(piece)
    fitted = [
        (old, replace(new, text=new.text + against)) for old in story.outcomes if (new := measured(old, now))
    ] or [
        (old, replace(old, text=old.text + said))
        for old in story.outcomes
        if figures(old.text) and " from " not in old.text and (said := comparison(piece, old.text))
    ]
    if len(fitted) != 1:
        return None
    return replace(story, outcomes=tuple(fitted[0][1] if o is fitted[0][0] else o for o in story.outcomes))


def _as_aside(piece: str) -> str | None:
    """Only a figure that says what kind it is: a span, a sum, a share, or one set against another."""
    span, (now, against) = amount_of(piece) or "", compared(piece)
    if re.match("from .* to ", span) and " against " not in against:
        return {"cut": "down ", "increased": "up "}.get(verb_between(span), "") + span
    now = re.sub(r"^(?:it was|that is|(?:i|we) had) | did$", "", now)
    is_named = re.match(NUMBER, now) and (
        against or re.search(r"[$€£%]| out of |points$|\dx |(?:fast|soon|earli)er$", now)
    )
    return f"{named}{against}" if is_named and (named := after_verb("", now)) else None


def with_aside(story: Story, piece: str) -> Story | None:
    """A figure that fits no sentence of ours stands in brackets after the one result."""
    if not (said := _as_aside(piece)) or "result" in story.unfitted:
        return None
    if not story.outcomes:
        is_whole = " against " in said and re.match(rf"{NUMBER} (?!against|an? |per )", said)
        return replace(story, outcomes=(Outcome(said, "state"),)) if is_whole else None
    outcome, *others = story.outcomes
    text = outcome.text
    is_change = verb_of(as_change(text) or text) in CHANGES | MULTIPLYING
    if others or figures(said) & figures(text) or (" from " in said and figures(text) and not is_change):
        return None
    if not figures(text) and re.fullmatch(rf"{NUMBER}{RATE}?", piece) and (is_change or "%" in piece):
        return None  # how far it moved, or where it ended?
    text = f"{text[:-1]}, {said})" if text.endswith(")") else f"{text} ({said})"
    return replace(story, outcomes=(replace(outcome, text=text),))


def with_gain(story: Story, piece: str) -> Story | None:
    """A count of something new, given as the result: "2,000 sign-ups"."""
    count = COUNT.fullmatch(piece)
    head = head_of(count["thing"]) if count else ""
    is_sum = re.match(rf"{BOUND}[$€£]\S+(?: million)? in [a-z]", piece)
    is_new = noun(head) in GAINS or re.search(r" (?:new|extra) ", piece)
    is_counted = is_plural(head) and not re.search(RATE, piece) and noun(head) in COUNTED_RESULTS
    is_gain = is_sum or is_new or (is_counted and not re.search(rf"\b{UNIT}\b", head))
    is_bad = not UNWANTED.isdisjoint(map(noun, piece.split(" ")))
    if not is_gain or is_bad or (head and story.says(head)) or story.outcomes or re.search("%| to ", piece):
        return None
    if after_verb("", piece) != piece:
        return None
    if count and count["count"] in story.action.split(" "):
        return story  # "sold 23 flats" and "23 sales"
    return replace(story, outcomes=(Outcome(piece, "thing"),))
