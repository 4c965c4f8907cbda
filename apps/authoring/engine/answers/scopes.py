"""Which deed of a story a size belongs to."""

import re
from dataclasses import replace

from apps.authoring.engine.answers.amounts import NUMBER, RATE
from apps.authoring.engine.answers.antecedents import GROUPS
from apps.authoring.engine.answers.counts import countable, names, with_count
from apps.authoring.engine.answers.details import SPREAD, has_total, is_done_once, scoped
from apps.authoring.engine.answers.openings import CARED_FOR, CONCRETE, FIELDS, is_support
from apps.authoring.engine.answers.phrases import (
    EVENTS,
    PEOPLE,
    PLACES,
    content,
    head_of,
    impersonal,
    is_plural,
    noun,
)
from apps.authoring.engine.answers.sizes import DURATION, MONEY, Scoped, count_in, is_size, plain_size
from apps.authoring.engine.answers.story import Story
from apps.authoring.engine.answers.syntax import verb_phrases
from apps.authoring.engine.answers.word_classes import FREQUENCY, OFTEN
from apps.authoring.engine.words import answer_words

BARE = re.compile(rf"{NUMBER}(?:{RATE}| (?:each|every|last|per) \w+| at a time)?")
LACKS_RATE = re.compile(r"(?:\w+ )?\d\d+(?:-| to )\d+")  # "40-60" is so many a day, or a week
COUNT_AND_FREQUENCY = re.compile(
    rf"(?P<first>{NUMBER} .+?) (?P<after>{FREQUENCY.pattern})"
    rf"|(?P<before>{FREQUENCY.pattern}) for (?P<last>{NUMBER} .+)"
)
TRIAL_COUNT = "1234"
GAINS = answer_words("gains") | {"demo"}


def _could_count_another(story: Story, piece: str) -> bool:
    """Whether a bare count may be of another noun than the one that it would land on."""
    own, in_step = countable(story.action), countable(story.step)
    own = "" if own in FIELDS else own
    if "action" in story.unfitted or (own and in_step and noun(own) not in CARED_FOR | {noun(in_step)}):
        return True
    is_rate = bool(re.search(RATE, piece))
    if not story.topic or story.topic in FIELDS or (is_rate and noun(story.topic) in PEOPLE - CARED_FOR):
        return False
    return noun(countable(story.action, or_first=is_rate)) != noun(story.topic)


def _is_rate_of_list(story: Story, piece: str) -> bool:
    """It counts them together: "handled tune-ups and repairs (6 a day)"."""
    is_list = re.fullmatch(r"\w+(?: [\w-]+){1,2}s and(?: [\w-]+){1,2}s", story.action)
    is_one_deed = not (story.step or verb_phrases(story.action)[1:] or "action" in story.unfitted)
    return bool(is_list and is_one_deed and re.search(RATE, piece))


def _of_topic(story: Story, piece: str) -> str | None:
    """A bare count is of what the line was about, though the action now has another noun too."""
    count, topic = count_in(piece), story.topic
    if not (count and topic) or "action" in story.unfitted or countable(story.step):
        return None
    if verb_phrases(story.action)[1:] and re.search(rf" (?:{OFTEN}) {topic}\b", story.action):
        return None  # "nightly backups" have their measure
    is_object = story.action.split(" ")[1:2] == [topic]
    if count.rate and not (is_object or noun(topic) in EVENTS | CARED_FOR):
        return None
    return f"{count.number} {topic}{count.rate}" if with_count(story.action, count.number, topic) else None


def _in_step(story: Story, piece: str) -> Story | None:
    is_plain = story.step and not re.search(
        r"s (?:that|who|which) ", story.step
    )  # it names only some of them
    found = scoped(story.step, piece, is_open=True) if is_plain else None
    return replace(story, step="".join(found)) if found and found.action != story.step else None


def _after_step(story: Story, piece: str) -> Story | None:
    last = scoped(story.step, piece, is_open=True)
    return replace(story, step="".join(last)) if last and last.tail.startswith(" (") else None


def _would_gloss_person(story: Story, piece: str) -> bool:
    """ "Supported the teacher (6 children)"."""
    last = story.action.split(" ")[-1]
    return last in PEOPLE - GROUPS and not (is_plural(last) or re.search(RATE, piece))


def _may_count_deed(story: Story, piece: str) -> bool:
    """ "12 drinks" may be of the bar or of its new menu. People, places and sums are of the whole work."""
    is_of_whole = noun(head_of(piece)) in PEOPLE | PLACES | SPREAD or re.search(rf"{RATE}|[$€£]", piece)
    is_of_stuff = story.action.split(" ")[-1] in CONCRETE  # "data (72 samples)"
    return bool(story.step and count_in(piece)) and not (
        is_of_whole or is_of_stuff or is_support(story.action)
    )


def _with_frequency(story: Story, piece: str) -> Story | None:
    """With two deeds. What was started once may recur, and then we cannot tell which does."""
    deeds = verb_phrases(story.step)[::2]
    if any(map(is_done_once, deeds)):
        is_own = story.scope and not re.search(RATE, story.text)  # it goes on from the size of the work
        return _with_tail(story, Scoped(story.action, f" {piece}")) if is_own else None
    if has_total(story.step):
        return None
    if is_support(story.action) or not story.is_open or (len(deeds) == 1 and " and " not in story.action):
        return replace(story, step=f"{story.step} {piece}")
    found = scoped(story.action, piece, is_open=True)
    return found and _with_tail(story, found)


def _distance(tail: str) -> int:
    """From the action: "processed payroll weekly for 90 staff across 3 sites"."""
    return 0 if re.fullmatch(f" (?:{OFTEN})", tail) else 1 if re.match(" (?:for|to) ", tail) else 2


def _with_tail(story: Story, found: Scoped) -> Story | None:
    near, bracket, aside = story.scope.partition(" (")
    if found.tail.startswith(" ("):  # one bracket holds one answer
        return None if bracket else replace(story, action=found.action, scope=near + found.tail)
    tails = sorted(filter(None, (near, found.tail)), key=_distance)
    if tails[1:] and tails[0].split()[0] == tails[1].split()[0]:
        return None
    if re.search(r"\d \d", "".join(tails)) or len(re.findall(RATE, found.action + "".join(tails))) > 1:
        return None
    return replace(story, action=found.action, scope="".join((*tails, bracket, aside)))


def _counts_other_kind(story: Story, piece: str) -> bool:
    """ "140 policies" may be only the "new home policies" that the story names elsewhere."""
    count = count_in(piece)
    if not (count and count.thing):
        return False
    elsewhere = " , ".join(story.phrases)
    is_in_result = any(f"{count.number} " in outcome.text for outcome in story.outcomes)
    return is_in_result and names(f"did {elsewhere}", head_of(count.thing))


def _with_one_size(story: Story, piece: str, *, is_own_box: bool) -> Story | None:
    """It is of the line's work, unless it counts a noun of the second deed."""
    piece, is_of_place = plain_size(impersonal(piece))
    if LACKS_RATE.fullmatch(piece):
        return None
    if BARE.fullmatch(piece) and (_could_count_another(story, piece) or not countable(story.action)):
        of_topic = _of_topic(story, piece) if is_own_box else None
        if not of_topic and _is_rate_of_list(story, piece):
            return _with_tail(story, Scoped(story.action, f" ({piece})"))
        if not of_topic and _could_count_another(story, piece):
            return None
        piece = of_topic or piece
    if _counts_other_kind(story, piece):
        return story if content(piece) <= content(story.text) else None
    if DURATION.fullmatch(piece) and not is_own_box:
        return None
    if story.step and FREQUENCY.fullmatch(piece):
        return _with_frequency(story, piece)
    found = scoped(story.action, piece, is_open=story.is_open, is_of_place=is_of_place)
    is_aside = not found or found.tail.startswith(" (")
    if not is_of_place and (not found or found.action == story.action) and (inside := _in_step(story, piece)):
        return inside
    if found and is_aside and _would_gloss_person(story, piece):
        return None
    if is_aside and not is_own_box and noun(head_of(piece)) in GAINS and not re.search(RATE, piece):
        return None  # it is what came of the work
    if is_aside and not is_of_place and _may_count_deed(story, piece):
        are_many = is_plural(story.step.split(" ")[-1])
        if not is_own_box:
            return _after_step(story, piece) if are_many and not story.says(head_of(piece)) else None
        if any(map(is_done_once, verb_phrases(story.step)[::2])):
            return None
        if not found:
            return _after_step(story, piece)
    return found and _with_tail(story, found)


def with_scope(story: Story, piece: str, *, is_own_box: bool = True) -> Story | None:
    """It may give both a count and a frequency: "90 staff biweekly"."""
    both = COUNT_AND_FREQUENCY.fullmatch(piece)
    if (whole := _with_one_size(story, piece, is_own_box=is_own_box)) or not both:
        return whole
    counted = _with_one_size(story, both["first"] or both["last"], is_own_box=is_own_box)
    often = both["after"] or both["before"]
    return counted and (
        with_second_size(counted, often) if counted.scope.endswith(")") else with_scope(counted, often)
    )


def with_second_size(story: Story, piece: str) -> Story | None:
    """A later piece of the same answer, which found no place of its own."""
    piece = plain_size(piece)[0]
    if not (
        is_size(piece)
        or re.fullmatch(MONEY, piece)
        or DURATION.fullmatch(piece)
        or FREQUENCY.fullmatch(piece)
    ):
        return None
    if story.scope.endswith(")"):
        return replace(story, scope=f"{story.scope[:-1]}, {piece})")
    if action := re.fullmatch(r"(.+\(.+?)(\).+)", story.action):
        return replace(story, action=f"{action[1]}, {piece}{action[2]}") if story.is_open else None
    if (duration := DURATION.fullmatch(piece)) and not re.search(RATE, story.action + story.scope):
        return _with_tail(story, Scoped(story.action, f" over {duration[1]}")) if story.is_open else None
    is_beside = story.scope or re.search(r"\d\S* (?:\S+ ){0,3}\S+$", story.action)
    return replace(story, scope=f"{story.scope} ({piece})") if is_beside and story.is_open else None


def counted_by_number(story: Story) -> str:
    """The noun of the action that a bare number would count, if any."""
    counted = with_scope(story, TRIAL_COUNT)
    after = counted.action.partition(TRIAL_COUNT)[2].replace(",", "").split(" ") if counted else []
    return next((word for word in after if word in (countable(story.action), story.topic) and word), "")
