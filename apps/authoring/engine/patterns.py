"""Sentences built from a line's story, the best first."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from apps.authoring.engine.answers.changes import CHANGES, MULTIPLYING
from apps.authoring.engine.answers.openings import is_support
from apps.authoring.engine.answers.phrases import (
    DESCRIBING,
    PLACES,
    RELATIVE,
    figures,
    inflected,
    listed,
    noun,
    verb_of,
)
from apps.authoring.engine.answers.story import Outcome, Story
from apps.authoring.engine.answers.syntax import verb_phrases
from apps.authoring.engine.grammar import from_finite, opens_with_verb
from apps.authoring.engine.new_facts import SHARED_OPENING
from apps.authoring.engine.words import answer_words, capitalised

# The work did these. The candidate did the rest, such as winning an award.
CAUSED = CHANGES | MULTIPLYING | answer_words("caused")
STARTING = frozenset(["begin", "introduce", "launch", "propose", "start", "suggest"])
ENDS_IN_ASIDE = re.compile(r", [\w-]+ing\b")


def _trailing(outcomes: Sequence[Outcome], *, follows_aside: bool) -> str:
    """The phrases that can follow a clause. After one "-ing" phrase, a second would pile up."""

    def of(shape: str) -> list[str]:
        return [outcome.credited for outcome in outcomes if outcome.shape == shape]

    done = of("done") + ([f"resulted in {listed(of('thing'))}"] if of("thing") else [])
    if len(done) == 2 and verb_of(done[0]) == verb_of(done[1]) in CHANGES and all(map(figures, done)):
        done = [f"{done[0]}, and {done[1].partition(' ')[2]}"]  # not "cut ... and cut"
    asides = listed(of("aside"))
    text = f"{'' if asides.startswith('without ') else ','} {asides}" if asides else ""
    if done:
        doing = listed([inflected(each, "gerund") for each in done])
        text += f", which {listed(done)}" if follows_aside else f", {doing}"
    return text + (f", with {listed(of('state'))}" if of("state") else "")


def _results(outcomes: Sequence[Outcome], work: str, cause: str) -> str:
    """Phrases of the line's own sentence, and from the first that cannot be one, a second sentence."""
    if re.search(r"\b[Hh]elp", work):  # a second "helping" would grate
        outcomes = [Outcome(f"the team {o.text}", "sentence") if o.shared else o for o in outcomes]
    follows_aside = bool(ENDS_IN_ASIDE.search(work))

    def is_own(outcome: Outcome) -> bool:
        is_deed = outcome.shape == "done" and verb_of(outcome.text) not in CAUSED
        return outcome.shape == "honour" or (follows_aside and is_deed)

    phrases = [outcome for outcome in outcomes if outcome.shape != "sentence"]
    near = list(takewhile(lambda outcome: not is_own(outcome), phrases))
    text, far = _trailing(near, follows_aside=follows_aside), phrases[len(near) :]
    if far:
        own = [outcome.credited for outcome in far if outcome.shape in ("done", "honour")]
        rest = [outcome for outcome in far if outcome.shape not in ("done", "honour")]
        said = listed(own) + _trailing(rest, follows_aside=False)
        joint = ", and" if re.search(",| and ", work) else " and"
        text += f". {capitalised(said)}" if text or own[1:] else f"{joint} {said}"
    if sentences := [outcome.text for outcome in outcomes if outcome.shape == "sentence"]:
        text += f". {capitalised(', and '.join(sentences))}"
    return f"{text} {cause}".rstrip()


def _with_step(work: str, step: str) -> str:
    deeds = verb_phrases(step)[::2]
    # Such a word may be a verb, or describe the next: "checked forms and shot records".
    can_inflect = not any(f" and {word} " in deed for deed in deeds for word in DESCRIBING)
    if verb_of(step) == "help" and "," in step:  # its later verbs hang on "helped"
        return f"{work}, and {step}"
    is_help = is_support(work) and not verb_phrases(work)[1:]
    if can_inflect and (is_help or work.lower().startswith("worked to")):
        return f"{work} by {inflected(step, 'gerund')}"
    if " and " not in work and len(deeds) == 1:
        return f"{work} and {step}"
    if can_inflect and STARTING.isdisjoint(map(verb_of, deeds)):  # something new is no part of the old work
        return f"{work}, {inflected(step, 'gerund')}"
    return f"{work}, {step}" if deeds[1:] and " " in deeds[0] else f"{work}, and {step}"


def _work(story: Story, scope: str) -> str:
    """The action, with its size, any second deed, and the method of whichever is last."""
    work, means = story.action + scope, story.means
    if means and RELATIVE.search(story.step):
        work, means = f"{work} {means}", ""
    work = _with_step(work, story.step) if story.step else work
    return " ".join(filter(None, (work, means, story.setting)))


def _told(story: Story, scope: str) -> str:
    work = _work(story, scope)
    return work + _results(story.outcomes, work, story.cause)


def sentence_of(story: Story) -> str:
    return capitalised(_told(story, story.scope))


def compose(story: Story) -> Iterator[tuple[str, str]]:
    """(pattern, sentence). Each says all of the story, and has no full stop."""
    whole = _told(story, story.scope)
    has_verb = opens_with_verb(story.action, "past", "either", "base") or verb_of(story.action)
    if story.challenge and has_verb:
        yield "challenge_action_result", f"Faced with {story.challenge}, {whole[0].lower()}{whole[1:]}"
    yield "action_result" if story.phrases else "own_action", capitalised(whole)
    # With the result first, a helper would seem to own it.
    if (
        not has_verb
        or SHARED_OPENING.match(story.action)
        or story.step
        or story.means
        or story.setting
        or story.cause
        or re.search(r" (?:to|by) ", story.action)
        or re.search("[,(]", story.action + story.scope)
    ):
        return
    action = story.action[0].lower() + story.action[1:]
    doing = from_finite(action, "gerund")
    changes = [
        o.text for o in story.outcomes if verb_of(o.text) in CHANGES and figures(o.text) and not o.shared
    ]
    if doing and len(changes) == len(story.outcomes) == 1:
        yield "xyz", f"{capitalised(changes[0])} by {doing}{story.scope}"
    if (
        story.outcomes
        and re.fullmatch(r" across \d+ \w+", story.scope)
        and noun(story.scope.split()[-1]) in PLACES
    ):
        rest = _told(story, "")
        yield "scope_first", f"{capitalised(story.scope.strip())}, {rest[0].lower()}{rest[1:]}"
