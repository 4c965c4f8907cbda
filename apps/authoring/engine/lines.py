"""Everything that we can offer about one line."""

from collections.abc import Iterator
from dataclasses import replace

from apps.authoring.engine import grounding
from apps.authoring.engine.answers.openings import opens_well, work_of
from apps.authoring.engine.answers.phrases import figures
from apps.authoring.engine.answers.reading import story_of
from apps.authoring.engine.answers.story import Slot, Story
from apps.authoring.engine.answers.syntax import verb_phrases
from apps.authoring.engine.answers.tracing import is_traceable
from apps.authoring.engine.answers.typed import says_nothing
from apps.authoring.engine.grammar import Form
from apps.authoring.engine.patterns import compose, sentence_of
from apps.authoring.engine.posting_word import spells_out, worked_in
from apps.authoring.engine.questions import answers_about, claims_bare_gain, questions_about
from apps.authoring.engine.suggestion import Advice, Suggestion
from apps.authoring.engine.tighten import tighten
from apps.language.folding import tidy
from apps.language.skills.terms import skill_terms
from apps.resumes.engine.model import Entry, Fact
from apps.resumes.engine.periods import period_of
from apps.scoring.engine.writing.bullets import analyse

LONGEST_LINE_CHARACTERS = 600  # past this it is a paragraph, which no pattern fits


def usable_answers(entry: Entry, line: Fact) -> dict[Slot, Fact]:
    return {
        slot: note
        for slot, note in answers_about(entry, line.id).items()
        if not says_nothing(note.text) and grounding.without_instructions(note.text) == tidy(note.text)
    }


def verdict_on(
    entry: Entry, line: Fact, after: str, term: str = "", *, on_word: bool = False
) -> grounding.Verdict:
    """The grounding check against the line and the candidate's answers about it.

    `term` is the posting's name for a skill, which may stand wherever the line names that same skill.
    `on_word`: the candidate has said that the line shows it, so it may stand beside the line's own words.
    """
    answers = usable_answers(entry, line)
    facts = [note.text for note in answers.values()]
    for renamed in _with_term(line.text, term, on_word=on_word):
        if (verdict := grounding.check(renamed, after, *facts)).grounded:
            return verdict
    verdict = grounding.check(line.text, after, *facts)
    if verdict.grounded or not answers:
        return verdict
    # Our drafts say the answers in plain words, and put the candidate's own verb for the old "helped with".
    for _pattern, draft in _composed(entry, line):
        redrafted = grounding.Verdict() if after == draft else grounding.check(draft, after)
        if redrafted.grounded:
            work = work_of(tidy(line.text)) or line.text[len(analyse(line.text).weak_opening) :]
            return replace(redrafted, dropped=(*grounding.left_out(work, draft), *redrafted.dropped))
        if redrafted.confirmable and len(redrafted.problems) < len(verdict.problems):
            verdict = redrafted  # our own words are not theirs to confirm
    return verdict


def _with_term(text: str, term: str, *, on_word: bool) -> Iterator[str]:
    if on_word:
        yield from filter(None, (worked_in(text, term, listed=listed) for listed in (False, True)))
    concept = skill_terms().lookup(term) if term else None
    for mention in skill_terms().find(text) if concept else ():
        own = text[mention.start : mention.end]
        if mention.concept == concept and (on_word or not spells_out(own, term)):
            for name in (term, f"{own} ({term})", f"{term} ({own})"):
                yield text[: mention.start] + name + text[mention.end :]


def failed_rules(text: str) -> set[str]:
    bullet = analyse(text)
    faults = {
        "weak_opening": bullet.weak_opening,
        "no_result": not (bullet.has_result or bullet.has_number),
        "duty_list": bullet.duty_list,
        "pronoun": bullet.pronoun,
    }
    return {rule for rule, fault in faults.items() if fault}


def propose(entry: Entry, line: Fact, pattern: str, after: str) -> Suggestion | None:
    """None unless it is a change, and one that passes the grounding check."""
    if after == tidy(line.text) or not (verdict := verdict_on(entry, line, after)).grounded:
        return None
    notes = [] if pattern == "tighten" else [note.id for note in usable_answers(entry, line).values()]
    rules = tuple(sorted(failed_rules(line.text) - failed_rules(after)))
    return Suggestion(
        line.id,
        pattern,
        line.text,
        after,
        (line.id, *notes),
        rules,
        dropped=verdict.dropped,
        unused=_unused(entry, line),
    )


def _unused(entry: Entry, line: Fact) -> tuple[str, ...]:
    answers = usable_answers(entry, line)
    return tuple(answers[slot].text for slot in story_about(entry, line).unfitted) if answers else ()


def _form_of(entry: Entry) -> Form:
    """A current role keeps the tense of its other lines."""
    tenses = [analyse(fact.text).tense for fact in entry.bullets]
    return "base" if period_of(entry).ongoing and tenses.count("base") > tenses.count("past") else "past"


def _has_ended(entry: Entry) -> bool:
    period = period_of(entry)
    return bool(period.end) and not period.ongoing


def _tightened(entry: Entry, line: Fact) -> str:
    return tighten(line.text, _form_of(entry), ended=_has_ended(entry))


def story_about(entry: Entry, line: Fact) -> Story:
    """If its sentence has a word that the candidate did not give us, none of the answers is used."""
    answers = {slot: note.text for slot, note in usable_answers(entry, line).items()}
    short = _tightened(entry, line)
    story = story_of(line.text, short, answers, _form_of(entry))
    if is_traceable(sentence_of(story), f"{line.text}. {short}", answers.values()):
        return story
    return Story(short.removesuffix("."), unfitted=dict.fromkeys(answers, "unclear"))


def _waits_for_answer(story: Story) -> bool:
    """Only an unclear deed holds a draft back. Any other unfitted answer is quoted beside it."""
    is_unclear = story.unfitted.get("action") == "unclear"
    may_be_of_that_deed = story.outcomes or story.is_recast or len(verb_phrases(story.step)) > 1
    return story.lacks_deed or (is_unclear and bool(may_be_of_that_deed or not figures(story.text)))


def _composed(entry: Entry, line: Fact) -> list[tuple[str, str]]:
    """(pattern, sentence), if the answers add anything."""
    if not usable_answers(entry, line) or len(line.text) > LONGEST_LINE_CHARACTERS:
        return []
    story, short = story_about(entry, line), _tightened(entry, line)
    stop = "." if short.endswith(".") else ""
    if not story.phrases and story.action + stop == short:
        return []
    if not opens_well(story.action) or _waits_for_answer(story):
        return []
    return [(pattern, sentence + stop) for pattern, sentence in compose(story)]


def _wants_work(entry: Entry, line: Fact, language: str) -> bool:
    """A line that is already strong gets nothing, unless the candidate has told us more about it."""
    bullet = analyse(line.text, language)
    outdated = _has_ended(entry) and bullet.tense in ("base", "third", "gerund")
    return line.state != "uncertain" and bool(
        bullet.weak or bullet.pronoun or outdated or answers_about(entry, line.id)
    )


def rewrites_of(entry: Entry, line: Fact, language: str) -> tuple[Suggestion, ...]:
    if language != "en" or len(line.text) > LONGEST_LINE_CHARACTERS or not _wants_work(entry, line, language):
        return ()
    if usable_answers(entry, line) and _waits_for_answer(story_about(entry, line)):
        return ()
    by_wording: dict[str, Suggestion] = {}
    for pattern, after in _composed(entry, line) or [("tighten", _tightened(entry, line))]:
        if suggestion := propose(entry, line, pattern, after):
            by_wording.setdefault(after, suggestion)
    return tuple(by_wording.values())


def advise_line(entry: Entry, line: Fact, language: str) -> Advice:
    rewrites, answers = rewrites_of(entry, line, language), answers_about(entry, line.id)
    if line.state == "uncertain":
        return Advice(rewrites)
    can_draft = language == "en" and len(line.text) <= LONGEST_LINE_CHARACTERS
    is_weak = analyse(line.text, language).weak or claims_bare_gain(line.text, language)
    if not (is_weak or answers):
        return Advice(rewrites)
    story = story_about(entry, line) if can_draft else None
    questions = questions_about(line, answers, language, story)
    return Advice(rewrites, tuple(q for q in questions if is_weak or q.doubt or q.slot == "action"))
