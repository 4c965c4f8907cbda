"""Asking only for what a weak line leaves out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from apps.authoring.engine.words import PREPOSITIONS, tidy
from apps.resumes.engine.model import Entry, Fact
from apps.scoring.engine.writing.bullets import analyse

Slot = Literal["action", "result", "measure", "scope", "method", "challenge"]
SLOTS: tuple[Slot, ...] = ("action", "result", "measure", "scope", "method", "challenge")
Answers = Mapping[Slot, Fact]

NO_NUMBER = "I have no number"
NO_ANSWER = re.compile(
    r"(?:i )?(?:have no|don['’]?t have(?: an?y?)?|no) (?:numbers?|figures?|idea)"
    r"|(?:i )?(?:don['’]?t|do not) know|no|none|nothing|n/?a|not sure|unknown|idk|[-?]+",
    re.IGNORECASE,
)
TOPIC_WORDS = 12
PEOPLE = re.compile(
    r"\b(customers|clients|patients|students|guests|residents|children|staff|employees|volunteers|users"
    r"|executives|vendors|suppliers|pupils|engineers|stakeholders)\b"
)
# What usually changes in this kind of work. It is a prompt for the memory, and never enters a line.
LIKELY_RESULTS = (
    (r"complain|customer|guest|client|ticket", "Were people served sooner, or did fewer come back unhappy?"),
    (r"patient|\bcare\b|clinic|resident", "Was care safer, quicker or more comfortable?"),
    (r"teach|taught|\btrain|mentor|tutor|lesson", "What could people do afterwards?"),
    (r"\bsales|\bsold|market|campaign", "Did it bring in customers or income?"),
    (r"stock|inventor|order|suppl", "Were there fewer shortages, or less waste?"),
    (r"payroll|invoice|budget|account|financ", "Was it more accurate or on time, or was money saved?"),
    (r"report|data|analy|research", "Who used it, and what did they decide?"),
    (r"\bcode|\bbug|software|\btool|\bapp\b|\btest", "What became faster, more reliable or possible?"),
    (r"schedul|calendar|meeting|event", "What ran more smoothly because of it?"),
)


@dataclass(frozen=True, slots=True)
class Question:
    target: str  # the id of the line
    slot: Slot
    text: str
    hint: str = ""  # the part of `text` that helps where the line is in view


def note_key(slot: Slot, line_id: str) -> str:
    """What a note's source records, so that the answer finds its line again."""
    return f"{slot}:{line_id}"


def answers_about(entry: Entry, line_id: str) -> dict[Slot, Fact]:
    notes = {note.source.note: note for note in entry.notes if not note.hidden}
    return {slot: notes[key] for slot in SLOTS if (key := note_key(slot, line_id)) in notes}


def says_nothing(answer: str) -> bool:
    return NO_ANSWER.fullmatch(tidy(answer).rstrip(".!")) is not None


def _quotable(text: str) -> str:
    words = tidy(text).rstrip(".").split(" ")
    if len(words) <= TOPIC_WORDS:
        return " ".join(words)
    words = words[:TOPIC_WORDS]
    while len(words) > 1 and words[-1] in PREPOSITIONS | {"and", "the", "a", "an"}:
        words.pop()
    return " ".join(words).rstrip(",;") + "…"


def questions_about(line: Fact, answers: Answers, language: str, *, needs_action: bool) -> list[Question]:
    """The most useful first. `needs_action`: no rewrite can say what the candidate did."""
    bullet, about = analyse(line.text, language), _quotable(line.text)
    hint = next((hint for cue, hint in LIKELY_RESULTS if re.search(cue, line.text.lower())), "")
    people = PEOPLE.search(line.text)
    size = f"Roughly how many {people[1]}, or how often?" if people else "How many, how much or how often?"
    missing: dict[Slot, str | bool] = {
        "action": needs_action and "What did you do yourself? One verb is enough.",
        "result": not bullet.has_result and f"What came of it? {hint}".strip(),
        "measure": not bullet.has_number and "Is there a figure that shows the result? No is a good answer.",
        "scope": not bullet.has_number and size,
        "method": not bullet.has_method and "How did you go about it? Name a method or a tool.",
    }
    return [
        Question(line.id, slot, f"About “{about}”: {text}", hint if slot == "result" else "")
        for slot, text in missing.items()
        if isinstance(text, str) and slot not in answers
    ]
