"""The answers to the two questions, as people type them, made into sentences or left out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from apps.authoring.engine.answers.phrases import NEVER_LAST
from apps.authoring.engine.answers.shorthand import EMOJI
from apps.authoring.engine.answers.typed import says_nothing
from apps.authoring.engine.grounding import find_placeholder
from apps.exports.engine.spans import printable
from apps.language import instructions
from apps.language.detect import language_of
from apps.letters.engine import english_reasons
from apps.letters.engine.clauses import NOT_PROSE, small_first
from apps.letters.engine.letter import Sentence
from apps.letters.engine.wording import Wording

Fault = Literal["unwise", "convenient", "vague", "casual", "unclear", "language"]
WHOLE_SENTENCE = "Say it again as a whole sentence, with a capital and a full stop"
FAULTS: Mapping[Fault, str] = {
    "unwise": "an employer may hold it against you. Is there something in this job that you look forward to?",
    "convenient": "it says what suits you, and an employer looks for interest in the work. "
    "What do they do that you would like to be part of?",
    "vague": "it could be said of any job. Which one thing do you have in mind?",
    "casual": f"it is too casual for a letter. {WHOLE_SENTENCE}, as you would in an interview.",
    "unclear": f"we could not make a sure sentence of it. {WHOLE_SENTENCE}.",
    "language": "it is not in the language of your resume. Say it again in that language.",
}
LONGEST_SENTENCE_WORDS = 60
SHORTEST_TO_DETECT_WORDS = 5
BREAK = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\be\.g\.)(?<!\bInc\.) +|\s*\n\s*|; ")


@dataclass(frozen=True, slots=True)
class Reasons:
    sentences: tuple[Sentence, ...]
    notices: tuple[str, ...]


def _fault(piece: str, question: str, wording: Wording, *, is_careful: bool) -> Fault | None:
    """What was written with care is the candidate's own choice, unless it would count against them."""
    words = piece.split()
    if wording.pattern("unwise").search(piece.replace("’", "'")):
        return "unwise"
    if question == "why_employer" and not is_careful and wording.pattern("convenient").search(piece):
        return "convenient"
    if not is_careful and wording.pattern("vague").search(piece):
        return "vague"
    if not is_careful and wording.pattern("casual").search(piece):
        return "casual"
    is_doubtful = len(words) >= SHORTEST_TO_DETECT_WORDS and not wording.pattern("because").match(piece)
    if is_doubtful and language_of(piece, unsure=wording.code) != wording.code:
        return "language"
    is_odd = NOT_PROSE.search(piece) or find_placeholder(piece) or instructions.to_any_model(piece)
    is_cut_off = wording.code == "en" and words[-1].lower() in NEVER_LAST - {"for", "of", "with", "from"}
    return "unclear" if is_odd or is_cut_off or len(words) > LONGEST_SENTENCE_WORDS else None


def _is_no_answer(piece: str, wording: Wording) -> bool:
    if wording.code != "en" and wording.pattern("no_answer").fullmatch(piece):
        return True
    return says_nothing(piece)


def _is_spliced(piece: str, wording: Wording) -> bool:
    """A comma that no conjunction follows may join anything."""
    return any(not wording.pattern("conjunction").match(part) for part in piece.split(", ")[1:])


def _in_other_language(
    piece: str, question: str, wording: Wording, company: str, *, is_careful: bool
) -> str | None:
    """We cannot mend these languages' grammar, so the candidate's words go as they are into a frame."""
    words = piece.split()
    if len(words) < 2 or (wording.code == "de" and len(words) > 2 and piece[1:].islower()):
        return None  # German without its capitals
    if not is_careful and (wording.pattern("misspelt").search(piece) or _is_spliced(piece, wording)):
        return None
    if because := wording.pattern("because").match(piece):
        reason = piece[because.end() :].strip()
        return wording.say(f"{question}_clause", reason=reason, company=company) if " " in reason else None
    own = wording.pattern("own").search(piece)
    if len(words) > 2 and own and (is_careful or not own.start() or "ich" in words):
        if question == "why_now" and not is_careful and wording.code != "de":  # where the verb would move
            return wording.say("why_now_clause", reason=small_first(piece))
        return f"{piece[0].upper()}{piece[1:]}."
    if not wording.pattern("determiner").match(piece):
        return None
    return wording.say(f"{question}_thing", reason=piece if wording.code == "de" else small_first(piece))


def reasons_in(answer: str, question: str, wording: Wording, company: str, inputs: str) -> Reasons:
    """`inputs` is the resume and the posting, which show how names are spelt."""
    sentences: list[Sentence] = []
    notices = []
    for typed in filter(None, map(printable, BREAK.split(EMOJI.sub("", answer)))):
        piece = typed.strip(' -–•*"').rstrip(".!,… ")
        if not piece or _is_no_answer(piece.rstrip("?"), wording):
            continue
        is_careful = piece[0].isupper() and not piece.isupper() and typed.rstrip().endswith(".")
        text, fault = None, _fault(piece, question, wording, is_careful=is_careful)
        if not fault and wording.code == "en":
            earlier = " ".join(sentence.text for sentence in sentences)
            text = english_reasons.sentence_of(
                piece, question, company, inputs, earlier, is_careful=is_careful
            )
        elif not fault:
            text = _in_other_language(piece, question, wording, company, is_careful=is_careful)
        if text:
            sentences.append(Sentence(text, (question,)))
        else:
            notices.append(f"We left out “{typed}”: {FAULTS[fault or 'unclear']}")
    return Reasons(tuple(sentences), tuple(notices))
