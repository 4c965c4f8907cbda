"""Asking only for what a weak line leaves out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from apps.authoring.engine.answers.methods import wants_tools, with_means
from apps.authoring.engine.answers.objects import with_object
from apps.authoring.engine.answers.openings import opens_well, takes_a_verb, work_of
from apps.authoring.engine.answers.results import with_figure
from apps.authoring.engine.answers.scopes import TRIAL_COUNT, counted_by_number, with_scope
from apps.authoring.engine.answers.story import SLOTS, Slot, Story
from apps.authoring.engine.answers.typed import Doubt
from apps.authoring.engine.assertions import claims_of
from apps.authoring.engine.patterns import sentence_of
from apps.authoring.engine.sentence import Sentence
from apps.authoring.engine.tighten import tighten
from apps.language.folding import tidy
from apps.language.function_words import PREPOSITIONS
from apps.language.verbs import form_of
from apps.resumes.engine.model import Entry, Fact
from apps.scoring.engine.writing.bullets import analyse
from apps.scoring.engine.writing.substance import substance_of

Answers = Mapping[Slot, Fact]

NO_NUMBER = "I have no number"
SKIPPED = "Nothing to add"
AGAIN = "We could not use all of your answer. "
RETRIED = ":again"  # ends the key of an answer that was given in place of a refused one
RESULT_FORM = "Start with a verb, such as cut, saved or won: “{}”."
VERB_FORM = "Give the verb for the blank, such as “organized” or “checked”."
# Each question shows its form, and an answer in that form fits.
FORMS: dict[Slot, str] = {
    "action": "Give one thing that you did, starting with its verb: “booked the venues”.",
    "result": RESULT_FORM.format("cut waiting times"),
    "measure": "Give one figure, or both ends: “by 20%”, “from 5 days to 2”, “40 calls a day”.",
    "scope": "Give one number and what it counts: “40 calls a day”, “3 clinics”.",
    "method": "Name only the tools: “Excel”, “a shared checklist and a scanner”.",
}
BLANK = "\u2423"
TRIAL_FIGURES = ("12.34%", "$1,234", "1234 hours")  # tried in a sentence, to find where a figure would go
TRIAL_SIZES, TRIAL_TOOL = ("12 clients", "40 parcels a day"), "TrialWare"
TOPIC_WORDS = 12
READ_CHARACTERS = 600
AIM = re.compile(r"(?<!ed )(?<!ways )(?<!methods )(?<!how )\bto ([a-z]+) (?!and\b|of\b)")
SHARED_HELP = re.compile(r"(?:helped|assisted) ", re.IGNORECASE)  # "helped clients to" states no aim
ATTENDANCE = re.compile(
    r"attended|(?:participated|took part) in .*\b(?:event|meeting|conference|workshop|session|show|fair)s?\b",
    re.IGNORECASE,
)
# An example from this kind of work. It is a prompt for the memory, and never enters a line.
LIKELY_RESULTS = (
    (r"social media|newsletter|\bseo\b|website", "increased traffic"),
    (r"complain|customer|guest|client|ticket", "cut complaints"),
    (r"patient|personal care|care home|clinic", "reduced falls"),
    (r"teach|taught|\btrain|mentor|tutor|lesson|apprentice", "raised pass rates"),
    (r"\bsales|sold\b|selling|market|campaign", "increased sales"),
    (r"stock|inventor|order|suppl|vendor", "cut shortages"),
    (r"payroll|invoice|budget|account|financ|\bcash", "reduced errors"),
    (r"report|data|analy|research", "helped managers plan the budget"),
    (r"\bcode|\bbug|software|\bapp\b|\btest|migrat|refactor", "cut load times"),
    (r"secur|complian|safety", "passed every audit"),
    (r"deploy|infrastructure|provision|monitor|reliab", "reduced outages"),
    (r"troubleshoot|debug|repair|\bfix|maint|install", "cut breakdowns"),
    (r"automat|script|administrat|document|\bfil(?:e|ing)|schedul|calendar", "saved 2 hours a week"),
)


@dataclass(frozen=True, slots=True)
class Question:
    target: str  # the id of the line
    slot: Slot
    text: str
    hint: str = ""  # the part of `text` that helps where the line is in view
    sentence: str = ""  # the line so far, with a BLANK where the answer will go
    doubt: Doubt | None = None  # why an answer that was given could not be used
    was_retried: bool = False  # nor could the answer before it


def note_key(slot: Slot, line_id: str) -> str:
    """What a note's source records, so that the answer finds its line again."""
    return f"{slot}:{line_id}"


def answers_about(entry: Entry, line_id: str) -> dict[Slot, Fact]:
    notes = {note.source.note.removesuffix(RETRIED): note for note in entry.notes if not note.hidden}
    return {slot: notes[key] for slot in SLOTS if (key := note_key(slot, line_id)) in notes}


def claims_bare_gain(text: str, language: str) -> bool:
    """ "Improved morale" has the verb of a result, and nothing that shows one."""
    bullet = analyse(text, language)
    return bullet.has_result and not bullet.has_number and not substance_of(text, language).has_result


def _quotable(text: str) -> str:
    words = tidy(text).rstrip(".").split(" ")
    if len(words) <= TOPIC_WORDS:
        return " ".join(words)
    words = words[:TOPIC_WORDS]
    while len(words) > 1 and words[-1] in PREPOSITIONS | {"and", "the", "a", "an"}:
        words.pop()
    return " ".join(words).rstrip(",;") + "…"


def _short(text: str) -> str:
    """The phrase itself, or nothing where it is too long to quote."""
    text = re.split(r"[;(]|\.(?: |$)", text)[0].strip(" ,:")
    return text if len(text.split(" ")) <= TOPIC_WORDS else ""


def _object_of(text: str) -> str:
    """What the line's first verb acts on."""
    for claim in claims_of(Sentence(text))[:1]:
        for phrase in claim.phrases[:1]:
            if claim.verb and phrase.link in ("", "with", "on", "in") and phrase.head is phrase.words[-1]:
                found = re.search(r"\W{1,3}".join(re.escape(word.text) for word in phrase.words), text)
                return _short(found.group()) if found else ""
    return ""


def _action_question(text: str, opening: str) -> str:
    rest = _short(text[len(opening) :])
    if ATTENDANCE.match(text):
        return "What did you do there yourself?"
    if not rest or not work_of(text):
        return "What did you do yourself?"
    return f"What did you do yourself on “{rest}”?"


def _result_hint(text: str) -> str:
    example = next((example for cue, example in LIKELY_RESULTS if re.search(cue, text.lower())), "")
    hint = RESULT_FORM.format(example) if example else FORMS["result"]
    for aim in () if SHARED_HELP.match(text) else AIM.finditer(text):
        form = form_of(aim[1])
        wanted = _short(re.split(r" (?:for|using|with|through|by|based) |,", text[aim.start(1) :])[0])
        if form and form.tense == "base" and " " in wanted:
            return f"The aim was to “{wanted}”. Say what happened. {hint}"
    return hint


def _counted(story: Story) -> str:
    """After a refusal, the candidate names the noun."""
    return "" if "scope" in story.unfitted else counted_by_number(story)


def _size_question(thing: str, story: Story | None) -> str:
    counted = _counted(story) if story else ""
    return f"Roughly how many {thing if thing.endswith(counted) else counted}?" if counted else ""


def _takes_lone_verb(line: str) -> bool:
    work = work_of(line)
    return takes_a_verb(work) and not re.match(r"[A-Z]\w+ing ", work) and bool(with_object(line, "organized"))


def _with_blanks(line: str, story: Story) -> dict[Slot, str]:
    """The sentence so far, once for each answer that has a place in it."""
    work = work_of(line.removesuffix("."))
    sentences: dict[Slot, str] = {
        "action": f"{BLANK} {work}"
        if _takes_lone_verb(line.removesuffix(".")) and "action" not in story.unfitted
        else f"I {BLANK}",
        "result": f"{sentence_of(story)}, {'and' if story.outcomes else 'which'} {BLANK}",
    }
    if _counted(story) and (counted := with_scope(story, TRIAL_COUNT)):
        sentences["scope"] = sentence_of(counted).replace(TRIAL_COUNT, BLANK)
    elif "scope" in story.unfitted or any(with_scope(story, size) for size in TRIAL_SIZES):
        sentences["scope"] = sentence_of(replace(story, scope=f"{story.scope} ({BLANK})"))
    if with_tool := with_means(story, TRIAL_TOOL):
        sentences["method"] = sentence_of(with_tool).replace(TRIAL_TOOL, BLANK)
    for figure in TRIAL_FIGURES:
        if measured := with_figure(story, figure):
            sentences.setdefault("measure", sentence_of(measured).replace(figure, BLANK))
    return sentences


def _lacks_verb(story: Story, answers: Answers) -> bool:
    """Before any answer, a verb that we do not know gets the benefit of the doubt: "Sutured wounds"."""
    may_have_verb = story.action.split(" ")[0].endswith("ed") and not answers
    return not (opens_well(story.action) or may_have_verb)


def questions_about(line: Fact, answers: Answers, language: str, story: Story | None) -> list[Question]:
    """In the order to ask them. There is no `story` in a language that we cannot draft in."""
    text = tidy(line.text)[:READ_CHARACTERS]
    so_far = analyse(sentence_of(story) if story else line.text, language)
    size = _size_question(_object_of(tighten(text)) if story else "", story)
    sentences = _with_blanks(text, story) if story else {}
    unfitted = story.unfitted if story else {}
    wording: dict[Slot, str] = {
        "action": _action_question(text, analyse(text, language).weak_opening),
        "result": "What came of it?",
        "measure": "What figure shows the result, if you have one?",
        "scope": size or "How big was the work, or how frequent?",
        "method": "Which tools did you use?",
    }
    is_bare = claims_bare_gain(sentence_of(story) if story else text, language)
    is_missing: dict[Slot, bool] = {
        "action": bool(so_far.weak_opening or (story and _lacks_verb(story, answers))),
        "result": (is_bare or not so_far.has_result) and not (story and story.outcomes),
        "measure": "measure" in sentences if story else not so_far.has_number,
        "scope": not (so_far.has_number or (story and (story.scope or "scope" not in sentences))),
        "method": not (so_far.has_method or (story and not (wants_tools(story) and "method" in sentences))),
    }
    hints: dict[Slot, str] = {**FORMS, "result": _result_hint(text)} if story else {}
    if sentences.get("action", "").startswith(BLANK):
        hints["action"] = VERB_FORM
    if size:
        hints["scope"] = "Give one number: “12”, “40 a week”."
    questions = [
        Question(
            line.id,
            slot,
            f"About “{_quotable(line.text)}”: {AGAIN if slot in unfitted else ''}{wording[slot]} "
            f"{hints.get(slot, '')}".strip(),
            f"{size if slot == 'scope' else ''} {hints.get(slot, '')}".strip(),
            sentences.get(slot, ""),
            unfitted.get(slot),
            slot in unfitted and answers[slot].source.note.endswith(RETRIED),
        )
        for slot, missing in is_missing.items()
        if slot in unfitted or (missing and slot not in answers)
    ]
    return sorted(questions, key=lambda question: question.doubt is None)
