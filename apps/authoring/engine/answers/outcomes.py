"""What came of the work, in one of a few shapes. Any other is asked about again."""

import re
from dataclasses import replace

from apps.authoring.engine.answers.actions import NO_DEED, deed
from apps.authoring.engine.answers.adverbials import ADVERBIAL
from apps.authoring.engine.answers.amounts import BOUND, NUMBER, UNIT
from apps.authoring.engine.answers.changes import (
    CHANGES,
    COMPARED,
    UNWANTED,
    WANTED,
    as_change,
    between,
    changed,
    moved,
)
from apps.authoring.engine.answers.comparisons import compared
from apps.authoring.engine.answers.news import OPINIONS
from apps.authoring.engine.answers.openings import OUTCOMES
from apps.authoring.engine.answers.phrases import (
    LONGEST_PHRASE_WORDS,
    content,
    figures,
    head_of,
    impersonal,
    inflected,
    noun,
    verb_of,
    with_article,
    without_subject,
)
from apps.authoring.engine.answers.predicates import after_verb, participle_of, predicate, statement
from apps.authoring.engine.answers.result_wordings import GAINS, reworded
from apps.authoring.engine.answers.story import Outcome
from apps.authoring.engine.answers.subjects import with_subject, without_its_subject, without_its_verb
from apps.authoring.engine.answers.syntax import complement, measurable, things, verb_phrases
from apps.authoring.engine.answers.word_classes import words_of
from apps.authoring.engine.grammar import may_be_verb
from apps.authoring.engine.words import answer_words

ACHIEVING, NEEDS_NO_OBJECT = answer_words("achieving"), answer_words("needs_no_object")
NO_RESULT = answer_words("no_result")
# To have had none of these is no good news.
MISSED = (WANTED | GAINS | answer_words("effects")) - {"booking"}
LEVELS = re.compile(
    r"\b(?:rate|scores?|accuracy|satisfaction|uptime|attendance|compliance|retention|coverage|rating|csat|nps"
    r"|occupancy|utili[sz]ation|availability|renewal|adherence|target|quota|goal)\b",
    re.IGNORECASE,
)
ONE_LEVEL = ("margin", "percentage", "rate", "rating", "score", "yield")  # these take "a"
# "On the ward" would claim more than "on my ward", and "the skills" would be anyone's.
PERSONAL = re.compile(
    r"\b(?:on|in|during) my (?!first|team)"
    r"|\bmy (?:\w+ ){0,2}(?:skills|confidence|knowledge|rent|bills|tuition)"
)
NO_GAIN = re.compile(
    rf"(?:caused|created|made|added|brought) (?:some |more )?(?:{'|'.join(sorted(UNWANTED))})s?$"
    r"|(?:made|had) (?:no|little) (?:real )?(?:difference|impact|change|effect)"
    r"|took (?:a long|too|ages|a while)"
)
MANNER = re.compile(
    rf"(?:(?:always|all|consistently|{NUMBER}(?<=%)) )?"
    r"(?:on time|on schedule|(?:on|under) budget|ahead of schedule)(?: and (?:on|under) budget)?"
    r"(?: every \w+)?"
)


def _timely(piece: str) -> Outcome | None:
    return Outcome(piece, "aside") if MANNER.fullmatch(piece) else None


def _change(piece: str) -> Outcome | None:
    done, shared = without_subject(piece)
    text = changed(done or "") or moved(piece) or between(piece)
    # So large a whole is never moved by one person alone.
    everyones = re.search(
        r"\b(?:company|department|store|team|firm|school|hospital|overall|total)(?:'s)? ", piece
    )
    return Outcome(text, "done", shared or bool(everyones)) if text else None


def _is_result(verb: str, rest: str) -> bool:
    """An unlisted verb may only describe ("rated good"), and one with no object may lack its "was"."""
    if verb in CHANGES:  # its figure must say how far, or be the sum raised or the target beaten
        is_sum = verb in ("raise", "beat", "exceed") and re.search(r"[$€£]|\dk|target|goal|quota", rest)
        return bool(is_sum or re.match(rf"[^\d]+ (?:by|from|to|for|across|in) {NUMBER}", rest))
    if verb == "help":  # "helped owners plan the budget"
        return words_of(rest)[0].kind != "p" and any(map(may_be_verb, rest.split(" ")[1:]))
    if verb in NEEDS_NO_OBJECT:
        return not rest.startswith(("by ", "for "))
    if rest.startswith("every "):
        return verb not in NO_RESULT | NO_DEED | {"do", "work"}
    if words_of(rest)[0].kind in "pt" or verb in (NO_DEED | OPINIONS | {"do", "work"}) - {"get"}:
        return False
    if verb == "get":  # "got orders out on time", but not "got paid"
        return not participle_of(rest.split(" ")[0]) and bool(figures(rest) or not things(rest))
    if verb not in OUTCOMES | ACHIEVING and re.fullmatch(rf"{BOUND}[\d,.]+(?:%| last \w+)", rest):
        return False  # of what?
    is_counted = re.match(rf"(?:the|an?|all|{NUMBER})\b", rest)
    has_object = not ADVERBIAL.match(rest) and bool(is_counted or verb not in NO_RESULT)
    return verb in OUTCOMES | ACHIEVING or has_object


def _achieved(piece: str) -> Outcome | None:
    """A verb with its object: "passed every inspection"."""
    if piece.startswith(("also ", "plus ")) or re.match(r"\w+ing [a-z]+(?<!s)\b", piece):
        return None  # a second duty, or a noun
    always, said = re.findall(r"^(?:(?:i )?(always |consistently ))?(.*)", piece)[0]
    done, shared = without_subject(said)
    if not done or " " not in done or not (said := predicate(done) or deed(done)):
        return None
    rest = re.sub(r"^\w+(?: (?:up|out|back)| in(?<=brought in))? ", "", verb_phrases(said)[0])
    if NO_GAIN.match(said) or (shared and verb_of(said) in ("come", "go")):  # one does not help to come back
        return None
    is_result = _is_result(verb_of(said), rest) or re.match(r"(?:lost|missed) only ", said)
    return Outcome(always + said, "done", shared) if is_result else None


def _compared(piece: str) -> Outcome | None:
    """ "20% fewer errors", "a 20% drop in returns"."""
    if size := re.fullmatch(r"(?:an? )?(\d+% (?:reduction|increase|drop|improvement) in .+)", piece):
        return Outcome(with_article(size[1]), "thing") if things(size[1]) else None
    match = COMPARED.fullmatch(piece)
    return Outcome(piece, "thing") if match and as_change(f"{match['way']} {match['thing']}") else None


def _absent(piece: str) -> Outcome | None:
    """ "No injuries in 3 years", "never missed a deadline"."""
    if never := re.fullmatch(
        r"(?:(?:i|we) )?never (?:once )?(missed|lost|failed|caused|dropped|had|ran(?= out)) (.+)", piece
    ):
        doing = "" if never[1] == "had" else f"{inflected(never[1], 'gerund')} "
        is_whole = after_verb("", never[2]) == never[2] and not never[2].startswith("to ")
        return Outcome(f"without {doing}{never[2]}", "aside") if is_whole else None
    none = re.fullmatch(
        r"(?:no|zero|hardly any|almost no|only (?:one|\d)|(?:less than|under) [\d.]+%) (.+)", piece
    )
    if not none or words_of(none[1])[0].kind == "p" or noun(head_of(none[1])) in MISSED:
        return None
    if piece.startswith("only ") and UNWANTED.isdisjoint(map(noun, piece.split(" "))):
        return None
    return Outcome(piece, "state") if measurable(none[1]) or things(piece, "") else None


def _level(piece: str) -> Outcome | None:
    """ "98% accuracy", "variance under 1%", "rating was 4.9"."""
    score = re.fullmatch(rf"(?:an? )?({NUMBER}(?:/\d+|-star)? (.+))", piece)
    if score and things(score[2], "") and (LEVELS.fullmatch(head := head_of(score[2])) or head in ONE_LEVEL):
        return Outcome(with_article(score[1]) if head in ONE_LEVEL else score[1], "state")
    if (placed := re.fullmatch(r"(.+ was \S*\d\S*) ((?:on|in|at|for|across) .+)", piece)) and (
        level := _level(placed[1])
    ):
        return replace(level, text=f"{level.text} {where}") if (where := complement(placed[2])) else None
    piece = re.sub(rf"^({NUMBER} out of \d+) ((?:\w+ )?(?:rating|score))$", r"\2 of \1", piece)
    stated = re.fullmatch(
        rf"(?:the )?([^\d]+?) (?:(?:was|is|of|stayed at) )?(?:now )?"
        rf"((?:below |above )?{NUMBER}(?:/\d+| out of \d+| {UNIT})?)",
        piece,
    )
    if not stated or verb_of(piece) or not (named := things(stated[1], "a")):
        return None
    if stated[2].startswith(("under ", "below ", "above ")):
        return Outcome(f"{named} {stated[2]}", "state")
    is_level = (LEVELS.fullmatch(head_of(named)) or head_of(named) in ONE_LEVEL) and " to " not in piece
    named = with_article(named) if named.isupper() or named.endswith(("yield", "margin")) else named
    return Outcome(f"{named} of {stated[2]}", "state") if is_level else None


def _brought(piece: str) -> Outcome | None:
    """ "Led to renewals"."""
    led = re.fullmatch(r"(?:(?:it|this|that) )?(?:led to|resulted in|turned into) (.+)", piece)
    named = led and UNWANTED.isdisjoint(map(noun, led[1].split(" "))) and impersonal(led[1])
    named = named and (things(named, "a") or ("ing " in named and after_verb("get", named)))
    return Outcome(named, "thing") if named else None


def outcome_of(piece: str) -> Outcome | None:
    if PERSONAL.search(piece) or piece.count(" ") > LONGEST_PHRASE_WORDS:
        return None
    said = reworded(piece)
    if change := _change(impersonal(re.sub(r"\b(?:my|our) ", "", said, count=1))) or _change(
        impersonal(said)
    ):
        return change
    now, comparison = compared(piece)
    if comparison:
        found = outcome_of(now)
        return found and replace(found, text=found.text + comparison)
    shapes = [_timely, without_its_subject, _achieved, _compared, _absent, _level]
    if not re.search(r"^my \w+[^s] |\b(?:me|us)\b", said):  # "the version won" does not say whose
        shapes += [with_subject, without_its_verb]
    return next(filter(None, (shape(impersonal(said)) for shape in shapes)), None) or _brought(piece)


def outcomes_of(piece: str) -> list[Outcome]:
    """Two where it says two: "sales rose and returns fell"."""
    first, joint, second = piece.partition(" and ")
    if (
        joint
        and not (statement(first) and verb_of(second))  # the second verb has the first one's subject
        and not MANNER.fullmatch(second)
        and (one := outcome_of(first))
        and (other := outcome_of(second))
    ):
        return [one, replace(other, shared=other.shared or (one.shared and bool(verb_of(second))))]
    return list(filter(None, [outcome_of(piece)]))


def repeats(one: Outcome, other: Outcome) -> bool:
    """Whether `other` says all that `one` does, such as "fewer errors" and "cut errors by 9%"."""
    filler = content("reduced increased improved fewer less better higher faster took made time money")
    if said := content(one.text) - filler:
        return said <= content(other.text)
    if one.shape == "thing":  # "fewer falls", whose noun reads as a verb of change
        return head_of(one.text) in other.text.split(" ")
    return bool(verb_of(one.text)) and verb_of(one.text) == verb_of(other.text)
