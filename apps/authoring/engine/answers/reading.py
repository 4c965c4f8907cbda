"""From a line and its typed answers to their story."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from apps.authoring.engine.answers.actions import restated
from apps.authoring.engine.answers.antecedents import is_anothers_success, lacks_antecedent
from apps.authoring.engine.answers.boxes import box_of, unswapped
from apps.authoring.engine.answers.counts import countable
from apps.authoring.engine.answers.details import scoped
from apps.authoring.engine.answers.objects import only_verbs
from apps.authoring.engine.answers.openings import (
    OUTCOMES,
    as_support,
    helped_in,
    is_heading,
    is_support,
    with_plain_opening,
    work_of,
)
from apps.authoring.engine.answers.phrases import (
    DEPENDENT,
    RELATIVE,
    as_help,
    as_past,
    content,
    figures,
    impersonal,
    inflected,
    listed,
    verb_of,
    without_subject,
)
from apps.authoring.engine.answers.placing import keeps_figures, with_answer
from apps.authoring.engine.answers.plain_english import PHRASAL
from apps.authoring.engine.answers.settings import setting_of
from apps.authoring.engine.answers.story import SLOTS, Slot, Story
from apps.authoring.engine.answers.syntax import things, verb_phrases, with_object_article
from apps.authoring.engine.answers.task_lists import as_examples, as_handled
from apps.authoring.engine.answers.typed import Typed, read_typed
from apps.authoring.engine.grammar import Form
from apps.language.folding import tidy
from apps.scoring.engine.writing.bullets import analyse

VAGUE_CHANGE = re.compile(r"\b(?:more|less|fewer|faster|quicker|better|shorter|reduced|shortened|improved)\b")
DOING = re.compile(
    r"^(?:i (?:was|am) (?=\w+ing )|my (?:part|job|role|bit|share) was (?:to |(?=\w+ing )))", re.I
)
HEDGED = re.compile(r"^(?:mostly|usually) ")


def _as_action(piece: str, line: str, *, is_first: bool) -> tuple[str | None, bool]:
    """What was done, in the past tense, and whether "we" did it. None for a result or a tool."""
    phrase, shared = without_subject(piece)
    piece, is_doing = DOING.subn("", piece)
    is_verb = bool(is_doing or verb_of(piece)) or not (" " in piece or piece.endswith("ing"))
    phrase = phrase or as_past(piece, is_verb=is_verb)
    verb = verb_of(phrase or "")
    is_result = verb in OUTCOMES and figures(piece) and not (is_first and analyse(line).weak_opening)
    return None if not phrase or is_result or verb == "use" else impersonal(phrase), shared


def _joined(phrases: list[str]) -> str:
    """One list of deeds, in which verbs that share an object stay together."""
    deeds: list[str] = []
    waits = False
    parts = verb_phrases(", ".join(phrases))
    for joint, part in zip(["", *parts[1::2]], parts[::2], strict=True):
        if waits:
            deeds[-1] += joint + part
        else:
            deeds.append(part)
        waits = bool(only_verbs(part))
    is_typed_list = len(deeds) == 2 and parts[1] == ", " and len(parts) == 5 and only_verbs(parts[2])
    return ", ".join(deeds) if is_typed_list else listed(deeds)


def _completed(pieces: list[str], line: str) -> list[str]:
    """An answer may run on into the words after the blank: "wrote the tests for"."""
    link = re.search(r" (for|during|at|of|in|on)$", pieces[-1]) if pieces else None
    is_particle = (
        link and link[1] in ("in", "on") and verb_of(verb_phrases(pieces[-1])[-1].lower()) in PHRASAL
    )
    work = things(work_of(line)) if link and not is_particle else None
    return [*pieces[:-1], f"{pieces[-1]} {work}"] if work else pieces


def _with_action(story: Story, line: str, pieces: list[str], form: Form) -> tuple[Story, list[str]] | None:
    """The line restated, and the pieces of the answer that are left. None if it cannot be restated."""
    read = (_as_action(piece, line, is_first=not index) for index, piece in enumerate(pieces))
    done = list(takewhile(lambda each: each[0], read))
    action, left = _joined([phrase for phrase, _ in done if phrase]), pieces[len(done) :]
    if not done and (handled := as_handled(line, story.action, ", ".join(pieces))):
        main, step = handled
        setting = "" if step else setting_of(line, main)
        return replace(story, action=inflected(main, form), step=step, setting=setting, is_open=True), []
    if not done and (whole_work := as_examples(story.action, ", ".join(pieces))):
        return replace(story, action=whole_work, is_open=False), []
    if not done or action in ("helped", "assisted", "helped out"):
        return story, left
    if Story(line).says(action) and not (analyse(line).weak_opening or is_heading(story.action)):
        return story, left
    if not (whole := restated(line, story.action, action)):
        return None
    main, step = whole
    if any(shared for _, shared in done):
        main, step = (main, as_help(step)) if step else (as_help(main), "")
    is_extra = pieces[0].startswith(("also ", "plus "))
    if is_extra and not step:
        return None  # it is beside the line's work, and cannot stand for it
    if is_extra and is_support(main):
        # It is not how they helped, and a phrase after it would be read as its own.
        return replace(story, action=inflected(f"{main} and {step}", form), is_open=False), left
    is_recast = not step and not content(work_of(line) or helped_in(line)[0]) <= content(main)
    told = replace(
        story,
        action=inflected(main, form),
        step=step,
        setting="" if step else setting_of(line, main),
        is_open=not RELATIVE.search(main),
        is_recast=is_recast,
    )
    return None if told.repeats and not story.repeats else (told, left)


def _with_deed(story: Story, line: str, pieces: list[str], form: Form) -> Story:
    """A list of deeds is used whole or not at all."""
    if not (told := _with_action(story, line, _completed(pieces, line), form)):
        return replace(story, lacks_deed=True).doubting("action", "unclear")
    story, left = told
    is_rest = len(left) < len(pieces)
    story = with_answer(story, "action", left, is_rest=is_rest)
    return replace(story, lacks_deed=is_rest and "action" in story.unfitted)


def _with_typed(story: Story, line: str, slot: Slot, typed: Typed, form: Form) -> Story:
    pieces, doubt = list(typed.pieces), typed.doubt
    if slot in ("action", "method"):  # what they mostly did, they did
        pieces = [HEDGED.sub("", piece) for piece in pieces]
    said, of_result = " ".join(pieces), story.unfitted.get("result", "unclear")
    if slot == "measure" and pieces and of_result != "unclear":
        is_size = re.search(r"\d [a-z]", said) and scoped(story.action, said, is_open=True)
        doubt = doubt if is_size else of_result
    if doubt:
        return replace(story, lacks_deed=story.lacks_deed or slot == "action").doubting(slot, doubt)
    story = _with_deed(story, line, pieces, form) if slot == "action" else with_answer(story, slot, pieces)
    # However it was read, no figure goes missing unsaid.
    return story if keeps_figures(story, typed.pieces) else story.doubting(slot, "unclear")


def _with_sure_results(story: Story, sources: list[Slot], measure: Typed) -> Story:
    """`sources` are the boxes that gave the results, which are asked again if those cannot stand."""
    # A figure of someone else's result is no better for the doubt being in its own box.
    doubt = "not_yours" if is_anothers_success(story) else story.unfitted.get("measure")
    is_disowned = doubt in ("not_yours", "not_yet")
    if not (is_disowned or lacks_antecedent(story)):
        return story
    first = replace(story, outcomes=story.outcomes[:1])
    if sources and not (is_disowned or lacks_antecedent(first)):
        is_in_result = "result" in sources and keeps_figures(first, measure.pieces)
        return first.doubting("result" if is_in_result else sources[-1], "unclear")
    story = replace(story, outcomes=(), cause="")
    for slot in sources if keeps_figures(story, measure.pieces) else (*sources, "measure"):
        story = story.doubting(slot, doubt if doubt and is_disowned else "unclear")
    return story


def _without_vague_result(story: Story) -> Story:
    """ "More people finished" says nothing beside the figure that was given to show it."""
    vague = [each for each in story.outcomes if not figures(each.text) and VAGUE_CHANGE.search(each.text)]
    kept = tuple(each for each in story.outcomes if each not in vague)
    is_shown = any(re.search(r"\b(?:by|from) \S*\d|half|halved|doubled", each.text) for each in kept)
    return replace(story, outcomes=kept) if is_shown else story


def _is_size_of_work(story: Story, read: Mapping[Slot, Typed]) -> bool:
    """A count of the action's own noun, beside a result that we could not use but that has its own figure."""
    result, measure = (read.get(slot, Typed()).text for slot in ("result", "measure"))
    has_own_figure = figures(result) and figures(result).isdisjoint(figures(measure))
    is_named = re.fullmatch(r"[\d,]+ (\w+s)", measure) and measure.endswith(f" {countable(story.action)}")
    return story.unfitted.get("measure") == "unclear" and bool(has_own_figure and is_named)


def story_of(line: str, short: str, answers: Mapping[Slot, str], form: Form = "past") -> Story:
    """`short` is the line tightened, and `form` the tense of its entry."""
    line, short = tidy(line).removesuffix("."), short.removesuffix(".")
    if line.isupper() and verb_of(line):
        line, short = line.capitalize(), short.capitalize()
    plain = with_plain_opening(short)
    action = with_object_article(plain)
    action = action if plain == short else inflected(action, form)
    is_open = not re.search(rf"[;:(]|, \w+ing |{DEPENDENT.pattern}", plain)
    story = Story(action, topic=countable(short), is_open=is_open)
    typed = {slot: read_typed(text, line, names_tools=slot == "method") for slot, text in answers.items()}
    read = unswapped(dict(typed))
    measure, scope = (read.get(slot, Typed()).text for slot in ("measure", "scope"))
    if measure.isdigit() and measure in scope.split(" "):  # "70", where the scope says "70 a day"
        del read["measure"]
    gave_results: list[Slot] = []
    for slot in filter(read.__contains__, SLOTS):
        before, story = story, _with_typed(story, line, slot, read[slot], form)
        if slot == "measure" and _is_size_of_work(story, read):
            sized = with_answer(before, "scope", list(read[slot].pieces))
            story = story if "scope" in sized.unfitted else sized
        gave_results += [slot] if story.outcomes != before.outcomes else []
    story = _with_sure_results(story, gave_results, read.get("measure", Typed()))
    if gave_results[-2:] == ["result", "measure"]:
        story = _without_vague_result(story)
    story = replace(story, unfitted={box_of(slot, read, typed): why for slot, why in story.unfitted.items()})
    if story.action != action:
        return story
    if not story.phrases:
        return replace(story, action=short)
    return replace(story, action=inflected(support, form)) if (support := as_support(action)) else story
