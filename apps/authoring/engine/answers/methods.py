"""How the work was done: with which tools, or by which deed or practice."""

import re
from dataclasses import replace

from apps.authoring.engine.answers.actions import DONE_FOR, deed
from apps.authoring.engine.answers.changes import CHANGES, MULTIPLYING, as_change
from apps.authoring.engine.answers.names import TOOLS
from apps.authoring.engine.answers.openings import is_support
from apps.authoring.engine.answers.phrases import (
    DEPENDENT,
    PEOPLE,
    PLACES,
    head_of,
    impersonal,
    inflected,
    listed,
    noun,
    verb_of,
    without_subject,
)
from apps.authoring.engine.answers.story import Outcome, Story
from apps.authoring.engine.answers.syntax import things, verb_phrases
from apps.authoring.engine.answers.tools import BETWEEN_TOOLS, PRACTICES, described_tool, tools_in
from apps.authoring.engine.answers.word_classes import shape_of, words_of
from apps.authoring.engine.words import answer_words

USES_TOOLS, NEEDS_NO_TOOL = DONE_FOR | answer_words("worked_with_tools"), answer_words("needs_no_tool")
# A way of working can bring these about. That it passed an audit or won a prize would be our guess.
EXPLAINED = CHANGES | MULTIPLYING | {"eliminate", "gain", "prevent", "reach", "save"}
LANGUAGES = frozenset(["English", "French", "German", "Mandarin", "Spanish"])
LEAD = re.compile(r"(?:(?:i |we )?used?|(?:by )?using|with|(through|via|in|on)) ")
CHANNELS = re.compile(r"(?:by )?((?:(?:phone|email|text|chat)(?:,? and |, |$))+)|by (hand|post|mail)")


def _means_of(story: Story, piece: str) -> str | None:
    """With its preposition: "using Excel and a shared checklist". A tool is named once."""
    if channel := CHANNELS.fullmatch(piece):
        return f"by {listed(BETWEEN_TOOLS.split(channel[1] or channel[2]))}"
    lead = LEAD.match(piece)
    named = piece[lead.end() :] if lead else piece
    if LANGUAGES.intersection(named.replace(",", "").split(" ")):
        return f"in {named}" if things(named) and re.fullmatch("[mc]+", shape_of(words_of(named))) else None
    tools = tools_in(named)
    if not tools and lead and not lead[1] and lead[0] != "with ":
        tools = list(filter(None, [described_tool(named)]))
    own = story.action.split(" ")  # one does not drive a forklift using a reach forklift
    if len(tools) == 1 and (kind := tools[0].split(" ")[-1]) in own and noun(kind) in TOOLS:
        return None
    unsaid = [tool for tool in tools if not story.says(tool)]
    return f"{lead[1] if lead and lead[1] else 'using'} {listed(unsaid)}" if unsaid else None


def _practice_of(piece: str) -> str | None:
    """A way of working, which can explain a change: "through weekly audits"."""
    piece = re.sub(r"^(?:through|with|using|used) ", "", piece)
    head, said = head_of(piece), things(piece, "a")
    is_practice = noun(head) in PRACTICES or head.endswith("ing")
    return f"through {said}" if said and is_practice and not re.match(r"\w+ing .*ing$", piece) else None


def _with_cause(story: Story, cause: str) -> Story | None:
    """A way of working explains a change, and hangs on nothing else."""
    if verb_of(re.sub(r"^helped (?:to )?(\w+?)e? ", r"\1ed ", story.action.lower())) in CHANGES:
        return None if story.means else replace(story, means=cause)
    if len(story.outcomes) != 1 or story.cause or story.means:
        return None
    (outcome,) = story.outcomes
    done = as_change(outcome.text) or outcome.text
    is_change = verb_of(done) in EXPLAINED
    return (
        replace(story, outcomes=(Outcome(done, "done", outcome.shared),), cause=cause) if is_change else None
    )


def with_step(story: Story, piece: str) -> Story | None:
    done, shared = without_subject(piece.removeprefix("by "))
    step = deed(impersonal(done)) if done and not shared else None
    if not step or " their " in step or verb_of(step) in map(verb_of, verb_phrases(story.action)):
        return None
    if re.fullmatch(r"(?:read|set|cut|put)(?: [A-Z]\w+){2,}", piece):
        return None  # a name whose first word looks like a verb
    if piece.startswith(("also ", "plus ")):  # it is not how anything was done
        return None if story.step or story.means or is_support(story.action) else replace(story, step=step)
    caused = _with_cause(story, f"by {inflected(step, 'gerund')}")
    says_by_twice = caused and caused.cause and re.search(" (?:by|from) ", caused.outcomes[0].text)
    is_crowded = story.means or not story.is_open or (story.step and " and " in story.step + step)
    if is_crowded or (caused and not says_by_twice):
        return caused
    return replace(story, step=f"{story.step} and {step}" if story.step else step)


def _takes_tool(deeds: str) -> bool:
    """Whether a tool can follow the last of them. One does not greet guests with a spreadsheet."""
    last = verb_phrases(deeds)[-1]
    return verb_of(last) not in NEEDS_NO_TOOL and not DEPENDENT.search(last)


def _with_more_tools(story: Story, means: str) -> Story | None:
    """They join the list that the sentence has."""
    before, using, named = (story.means or story.scope).rpartition("using ")
    if not (using and means.startswith(using)):
        return None
    tools = before + using + listed(BETWEEN_TOOLS.split(f"{named}, {means.removeprefix(using)}"))
    return replace(story, means=tools) if story.means else replace(story, scope=tools)


def with_means(story: Story, piece: str) -> Story | None:
    """A tool is of the line's own work, unless a second deed is how that was done, or made something."""
    piece = impersonal(piece)
    if not (means := _means_of(story, piece)):
        return _with_cause(story, practice) if (practice := _practice_of(piece)) else None
    if story.means or " using " in story.scope:
        return _with_more_tools(story, means)
    if " using " in f"{story.action} {story.step}":
        return None
    deeds = [part for part in verb_phrases(story.step or story.action)[::2] if " " in part]
    at_end, on_own = replace(story, means=means), replace(story, scope=f"{story.scope} {means}")
    if not story.step and re.search(r"\w (?:that|who|which) ", verb_phrases(story.action)[-1]):
        return None  # "a press that kept jamming using a lathe"
    if not story.step or is_support(story.action):
        return at_end if len(deeds) < 2 or _takes_tool(deeds[-1]) or not means.startswith("using") else None
    if len(deeds) == 1 and verb_of(verb_phrases(story.step)[-1]) in USES_TOOLS:
        return at_end
    if story.is_open and _takes_tool(story.action):
        return on_own
    is_last_deeds = len(deeds) == 1 or verb_of(deeds[-1]) in USES_TOOLS
    return at_end if is_last_deeds and _takes_tool(story.step) else None


def wants_tools(story: Story) -> bool:
    """Whether to ask for them. Nobody mentors students, or volunteers at a shelter, with a tool."""
    words = set(map(noun, story.action.lower().split(" ")))
    is_personal = not _takes_tool(story.action) and not words.isdisjoint(PEOPLE | PLACES | {"volunteered"})
    return not (story.step or story.means or is_personal)
