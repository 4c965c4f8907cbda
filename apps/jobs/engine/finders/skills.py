"""Skills: those that a pack knows, names that look like tools, and what follows "experience with"."""

import re
from collections.abc import Iterator

from apps.jobs.engine import english
from apps.jobs.engine.finders.find import Find, is_free
from apps.jobs.engine.lexicon import Mention
from apps.jobs.engine.passages import Passage, Voice
from apps.jobs.engine.rubric import Kind
from apps.jobs.engine.words import WORD, phrase_key, singular

PHRASE_WORDS = 4
LONG_NAME_CHARACTERS = 24  # a longer name is shown by the abbreviation that follows it

_EXAMPLES = r"such as|including|like|e\.g\.?,?|i\.e\.?,?|for example,?"
FRAME = re.compile(
    r"(?i)\b(?:(?:experienced?|expertise|expert|proficien\w+|familiar\w*|skilled|skills|background|competen\w+|fluen\w+|versed"
    r"|comfortable|knowledgeable|knowledge|understanding|command|mastery|exposure|foundation)"
    rf"(?: working)? (?:with|in|of|on|using|to(?<=exposure to))|using|utiliz\w+|{_EXAMPLES}|(?:skills|proficiencies|tools|technologies):)(?= )"
)
EXAMPLES = re.compile(rf"(?i)\b(?:{_EXAMPLES})")
TRAILING_FRAME = re.compile(
    r"(?i) (?:experience|knowledge|expertise|proficiency|skills)\b(?! (?:with|in|of)\b)"
)
SEPARATOR = re.compile(r"(?i)\s*(?:[,;()/:]|\b(?:and/or|and|or|as well as)\b|\s[&+]\s)\s*")
FRAME_END = re.compile(
    r"(?i)\s(?:to|for|that|which|who|while|in order|is|are|will|would|within|across|from|by|at)\s|;|\.(?!\w)"
)
_PART = r"(?:[A-Z][\w+#]*|[a-z]{1,3}[A-Z]\w*)(?:[.&-][A-Za-z\d]+)*"
NAME = re.compile(
    rf"(?<![\w'\[@/.-]){_PART}(?: {_PART}| \d{{2,5}}\b(?![+%]| ?(?:-|years|hours)))*|(?<=/){_PART}"
)
ECHO = re.compile(r" ?\(([A-Z][A-Za-z/&-]{1,7})\)")
TOOL_NOUN = re.compile(
    r" (?:software|platform|system|framework|tool|librar|database|experience|standard|regulation|guideline)"
)


def find_skills(
    passage: Passage, mentions: list[Mention], taken: list[Find], own_names: frozenset[str]
) -> list[Find]:
    """`own_names` are the employer's and the job's, which look like tools but are not."""
    text = passage.text
    items = list(_framed_items(text))
    found: list[Find] = []

    def keep(start: int, end: int, concept: str | None = None) -> None:
        if is_free(start, end, taken) and is_free(start, end, found):
            found.append(_with_echo(text, Find(Kind.SKILL, start, end, concept)))

    for mention in mentions:
        if mention.concept.kind == "skill" and not mention.concept.broad and not _names_people(text, mention):
            keep(mention.start, mention.end, mention.concept.id)
    if passage.voice is Voice.TITLE:
        return found
    known = [Find(Kind.SKILL, m.start, m.end) for m in mentions]
    for start, end in _names(text, own_names):
        beside = any(
            SEPARATOR.fullmatch(text[min(end, f.end) : max(start, f.start)].replace(", ", " ", 0))
            for f in found
        )
        framed = any(a <= start and end <= b for a, b in items) or TOOL_NOUN.match(text, end)
        coined = passage.voice is Voice.ASKS and _is_coined(text[start:end])
        if (beside or framed or coined) and not any(k.start <= start and end <= k.end for k in known):
            keep(start, end)
    for start, end in items:
        if passage.voice is Voice.ASKS or (
            EXAMPLES.search(text[:start])
            and re.search(r"(?i)tools|equipment|techniques|methods", text[:start])
        ):
            for span in _phrase(text, start, end):
                exact = next((m.concept for m in mentions if (m.start, m.end) == span), None)
                if exact and exact.kind == "skill":
                    keep(*span, exact.id)
                elif not exact and _is_specific(text[span[0] : span[1]]):
                    keep(*span)
    return found


def _with_echo(text: str, find: Find) -> Find:
    """ "Google Cloud Platform (GCP)" is one skill, but "databases (SQL)" is two."""
    echo = ECHO.match(text, find.end)
    name = text[find.start : find.end]
    if not echo or echo[1][0] != name[0].upper() or len(name.split()) < 2:
        return find
    if len(name) > LONG_NAME_CHARACTERS:
        return Find(Kind.SKILL, *echo.span(1), find.concept)
    return Find(Kind.SKILL, find.start, echo.end(), find.concept)


def _names_people(text: str, mention: Mention) -> bool:
    """ "Work with the DevOps team" asks for no DevOps."""
    return bool(
        re.match(
            r"(?i) (?:teams?|departments?|staff|managers?|directors?|industry|company|firm)\b",
            text[mention.end :],
        )
    )


def _framed_items(text: str) -> Iterator[tuple[int, int]]:
    """The items of each list that a frame such as "knowledge of" opens, or "... experience" closes."""
    frames = list(FRAME.finditer(text))
    for index, frame in enumerate(frames):
        limit = frames[index + 1].start() if index + 1 < len(frames) else len(text)
        stop = FRAME_END.search(text, frame.end(), limit)
        yield from _items(text, frame.end(), stop.start() if stop else limit)
    closing = TRAILING_FRAME.search(text)
    if (
        closing
        and not (frames and frames[0].start() < closing.start())
        and "year" not in text[: closing.start()].lower()
    ):
        yield from _items(text, 0, closing.start())


def _items(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for separator in SEPARATOR.finditer(text, start, end):
        yield start, separator.start()
        start = separator.end()
    yield start, end


def _is_plain(word: str) -> bool:
    return word in english.FUNCTION_WORDS or word in english.QUALIFIERS


def _phrase(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """An item without the words of praise before it and the cue after it, if a noun phrase is left."""
    words = list(WORD.finditer(text, start, end))
    while words and _is_plain(words[0][0].lower()) and text[words[0].end() : words[0].end() + 1] != "-":
        del words[0]
    while words and (
        _is_plain(last := words[-1][0].lower())
        or singular(last) in ("skill", "concept", "principle", "practice", "technique", "tool")
    ):
        del words[-1]
    if 0 < len(words) <= PHRASE_WORDS:
        yield words[0].start(), words[-1].end()


def _is_specific(phrase: str) -> bool:
    words = phrase_key(phrase).split()
    if any(
        word in english.SOFT_WORDS or _is_plain(word) or word in english.NOT_NAMES or word.isdigit()
        for word in words
    ):
        return False
    if words[-1] in english.PEOPLE_AND_BODIES or english.is_participle(words[0]) or words[0] in english.VERBS:
        return False
    if len(words) == 1:
        return words[0] not in english.GENERAL_NOUNS and not re.search(
            r"(?:al|ive|ly|ed|ic|ity|able|ent|ous|ary|ing)$", words[0]
        )
    return not all(word in english.GENERAL_NOUNS for word in words)


def _names(text: str, own_names: frozenset[str]) -> Iterator[tuple[int, int]]:
    for match in NAME.finditer(text):
        start, words = match.start(), match[0].split(" ")
        while words and (
            _is_plain(words[0].lower()) or (start == 0 and english.starts_item(words[0].lower()))
        ):
            start += len(words.pop(0)) + 1
        while words and (_is_plain(words[-1].lower()) or words[-1].lower() == "skills"):
            words.pop()
        name = " ".join(words)
        keys = phrase_key(name).split()
        if not keys or len(words) > PHRASE_WORDS or len(name) < 2 or words[0].isdigit():
            continue
        ordinary = (english.GENERAL_NOUNS, english.VERBS, english.NOT_NAMES, own_names)
        if all(any(key in group for group in ordinary) or english.is_participle(key) for key in keys):
            continue
        if keys[-1] in english.PEOPLE_AND_BODIES or any(key in english.SOFT_WORDS for key in keys):
            continue
        if start > 0 or _is_coined(name) or TOOL_NOUN.match(text, len(name)):
            yield start, start + len(name)


def _is_coined(name: str) -> bool:
    """Spelled as no ordinary word is: "InterQual", "NCD", "A-133"."""
    return bool(re.search(r"[a-z][A-Z]|\b[A-Z]{3,6}s?\b|[A-Za-z]-?\d", name))
