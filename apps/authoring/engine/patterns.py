"""Sentences built from a line's story, the best first."""

import re
from collections.abc import Iterator, Sequence

from apps.authoring.engine.answers.changes import CHANGES
from apps.authoring.engine.answers.openings import is_support
from apps.authoring.engine.answers.outcomes import Outcome
from apps.authoring.engine.answers.phrases import PLACES, figures, inflected, listed, noun, verb_of
from apps.authoring.engine.answers.story import Story
from apps.authoring.engine.answers.syntax import verb_phrases
from apps.authoring.engine.grammar import from_finite, opens_with_verb
from apps.authoring.engine.new_facts import SHARED_OPENING
from apps.authoring.engine.words import capitalised

# The work did these. The candidate did the rest, such as winning an award.
CAUSED = CHANGES | {"double", "eliminate", "halve", "help", "prevent", "result", "save"}
ENDS_IN_ASIDE = re.compile(r", \w+ing\b")


def _results(outcomes: Sequence[Outcome], work: str) -> str:
    def of(shape: str) -> list[str]:
        return [outcome.credited for outcome in outcomes if outcome.shape == shape]

    done = of("done") + ([f"resulted in {listed(of('thing'))}"] if of("thing") else [])
    asides = of("aside")
    text = f"{'' if listed(asides).startswith('without ') else ','} {listed(asides)}" if asides else ""
    if done and ENDS_IN_ASIDE.search(work):  # a second "-ing" phrase would pile up
        text += f", {'which' if verb_of(done[0]) in CAUSED else 'and'} {listed(done)}"
    elif done:
        text += f", {listed([inflected(each, 'gerund') for each in done])}"
    return text + (f", with {listed(of('state'))}" if of("state") else "")


def _work(story: Story, scope: str) -> str:
    """The action, with its size, any second deed, and the method of whichever is last."""
    work = story.action + scope
    if story.step and (is_support(work) or work.lower().startswith("worked to")):
        work += f" by {inflected(story.step, 'gerund')}"
    elif (" and " in work and story.step) or len(verb_phrases(story.step)) > 1:
        work += f", {inflected(story.step, 'gerund')}"
    elif story.step:
        work += f" and {story.step}"
    return f"{work} {story.means}".strip()


def _told(story: Story, scope: str) -> str:
    work = _work(story, scope)
    return f"{work}{_results(story.outcomes, work)} {story.cause}".strip()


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
