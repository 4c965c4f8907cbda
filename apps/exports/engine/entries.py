"""How each kind of entry is put into statements."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from apps.exports.engine import spans
from apps.exports.engine.heads import Arrangement, PrintedRow, head_rows, minor_of
from apps.exports.engine.links import names_address
from apps.exports.engine.outline import SEPARATOR, PrintedText, Role, Statement
from apps.exports.engine.references import REFERENCE_FIELDS, reference, stood_before
from apps.exports.engine.spans import Spans, field, joined
from apps.exports.engine.wording import Wording, grade_labels, month_names
from apps.resumes.engine.model import Entry, Fact

SKILL_WORDS = 12  # a longer skill is a sentence, which a list with commas would garble
LEAD_IN_WORDS = 4  # as in "Detailed achievements:", which heads the bullets below it
HONOURS_WORDS = 3  # as in "magna cum laude"
# Out of 4 or 5, or bare and too high for a British "2.1" or a good German mark.
GRADE_POINTS = re.compile(
    r"(?:[2-5](?:\.\d{1,3})? ?(?:/|out of) ?[45](?:\.\d\d?)?|(?:3|4(?=\.[0-3]))\.\d{1,3}|2\.\d\d)"
    r"(?: \(.*|[,;] .*)?"
)

PROSE_FIELDS = ("text", "roleDescription", "summary")


def statements_of(
    kind: str, entries: Sequence[Entry], wording: Wording, arrangement: Arrangement
) -> Iterator[Statement]:
    if kind not in ("interests", "languages"):
        yield from _one_by_one(kind, entries, wording, arrangement)
        return
    starts = [at for at, entry in enumerate(entries) if not at or "subheading" in entry.fields]
    for start, end in pairwise((*starts, len(entries))):
        group = entries[start:end]
        if row := _in_a_row(kind, group):
            yield from _subheading(kind, group[0])
            yield Statement("paragraph", row, section=kind, entry=group[0].id)
        else:
            yield from _one_by_one(kind, group, wording, arrangement)


def _subheading(kind: str, entry: Entry) -> Iterator[Statement]:
    if subheading := field(entry, "subheading", "emphasis"):
        yield Statement("subheading", subheading, section=kind, entry=entry.id)


def _one_by_one(
    kind: str, entries: Sequence[Entry], wording: Wording, arrangement: Arrangement
) -> Iterator[Statement]:
    cited = any(name in entry.fields for entry in entries for name in REFERENCE_FIELDS)
    if kind == "publications" and (arrangement.reference_list or cited):
        rows = [list(_reference_rows(entry, wording)) for entry in entries]
    else:
        heads = head_rows(kind, entries, wording, arrangement)
        rows = [[*head, *_body_rows(e, kind, wording)] for e, head in zip(entries, heads, strict=True)]
    for entry, own in zip(entries, rows, strict=True):
        yield from _subheading(kind, entry)
        yield from (Statement(role, main, aside, kind, entry.id) for role, main, aside in own if main)


def _in_a_row(kind: str, entries: Sequence[Entry]) -> Spans:
    """Interests or languages as one line, if none of them has more to say."""
    if any(entry.bullets for entry in entries):
        return ()
    if kind == "interests":
        return joined(", ", [field(entry, "name") for entry in entries])
    return _languages_in_a_row(entries) if kind == "languages" else ()


def _reference_rows(entry: Entry, wording: Wording) -> Iterator[PrintedRow]:
    """The first line of the description joins the reference if it stood in it, or may name the authors."""
    lines = [text for _, text in spans.paragraphs(entry.fields.get("summary"))]
    joins = 1 if "authors" not in entry.fields or stood_before(entry, "summary", "name") else 0
    yield "bullet", reference(entry, wording, *lines[:joins]), ()
    yield from (("paragraph", text, ()) for text in (*lines[joins:], *map(spans.prose, entry.bullets)))


def _languages_in_a_row(entries: Sequence[Entry]) -> Spans:
    """Nothing where a level's own commas or brackets would blur whose it is."""
    pairs = [(field(entry, "name", "strong"), field(entry, "level")) for entry in entries]
    if any(not name or set(spans.text_of(name + level)) & set(",;()") for name, level in pairs):
        return ()
    return joined(
        ", ",
        [(*name, PrintedText(" ("), *level, PrintedText(")")) if level else name for name, level in pairs],
    )


def _body_rows(entry: Entry, kind: str, wording: Wording) -> Iterator[PrintedRow]:
    if kind == "skills":
        yield from _skill_rows(entry, wording)
        return
    if kind == "languages":
        yield "paragraph", _labelled(field(entry, "name", "strong"), field(entry, "level"), wording), ()
    elif kind == "interests":
        yield "paragraph", field(entry, "name"), ()
    elif kind == "profiles":
        yield "paragraph", profile(entry), ()
    else:
        yield "detail", field(entry, "technologies"), ()
        yield "detail", joined(SEPARATOR, [spans.address(entry, name) for name in ("url", "companyUrl")]), ()
        yield "detail", _grade(entry, wording), ()
        yield "detail", _expiry(entry, wording), ()
    for name in PROSE_FIELDS:
        yield from _prose_rows(entry.fields.get(name))
    for bullet in entry.bullets[1:] if minor_of(entry) else entry.bullets:
        leads_in = bullet.text.endswith(":") and len(bullet.text.split()) <= LEAD_IN_WORDS
        role: Role = "paragraph" if leads_in and bullet is not entry.bullets[-1] else "bullet"
        yield role, spans.prose(bullet), ()


def profile(entry: Entry) -> Spans:
    network, link = field(entry, "network"), spans.address(entry, "url")
    name = spans.text_of(network)
    label = spans.printable(entry.text("url.label"))
    if link and (names_address(name, link[-1].text) or name.casefold() == label.casefold()):
        return spans.standing_for(link, spans.facts_of(network))
    return joined(": ", [network, link])


def _skill_rows(entry: Entry, wording: Wording) -> Iterator[PrintedRow]:
    category = field(entry, "category", "strong")
    skills = [spans.prose(skill) for skill in entry.bullets]
    sentences = list(_prose_rows(entry.fields.get("summary")))
    unnamed = spans.text_of(category).casefold() in ("skills", wording.heading("skills").casefold())
    if unnamed and (skills or sentences):
        category = ()  # resume_v1's name for "no category", which would repeat the heading
    if any(len(spans.text_of(skill).split()) > SKILL_WORDS for skill in skills):
        rows: list[PrintedRow] = [*sentences, *(("bullet", skill, ()) for skill in skills)]
    else:
        rows = [("paragraph", joined(", ", skills), ()), *sentences] if skills else sentences
    if rows and rows[0][0] == "paragraph":
        yield "paragraph", _labelled(category, rows.pop(0)[1], wording), ()
    else:
        yield "paragraph", category, ()
    yield from rows


def _prose_rows(fact: Fact | None) -> Iterator[PrintedRow]:
    for listed, text in spans.paragraphs(fact):
        yield "bullet" if listed else "paragraph", text, ()


def _labelled(label: Spans, value: Spans, wording: Wording) -> Spans:
    if spans.text_of(label).endswith(":"):
        return joined(" ", [label, value])
    return joined(wording.colon, [label, value], "strong")


def _grade(entry: Entry, wording: Wording) -> Spans:
    """A bare "3.8", "First" or "A*AA" needs a label. "GPA 3.8" and "First Class Honours" need none."""
    label, score = field(entry, "scoreLabel"), field(entry, "score")
    said = spans.text_of(label), spans.text_of(score)
    cited = set(entry.fields["score"].source.words) if score else set()
    lines = (line.text for line in entry.bullets if cited <= set(line.source.words))
    if label and any(all(part in line for part in said) for line in lines):
        return ()  # a line of the entry states it in the candidate's own words
    if label or not score:
        return joined(" " if spans.text_of(label).endswith(":") else wording.colon, [label, score])
    text = spans.text_of(score)
    words = re.findall(r"\w+", text.casefold().replace(".", ""))
    honours = len(words) >= HONOURS_WORDS and not re.search(r"\d", text)
    # What stood in the upload without a label gets none, unless it is a figure that would say nothing alone.
    stood_alone = entry.fields["score"].source.kind == "upload" and any(map(str.isalpha, text))
    if honours or stood_alone or not grade_labels().isdisjoint(words):
        return score
    name = "GPA" if wording.code == "en" and GRADE_POINTS.fullmatch(text) else wording.labels["score"]
    return (PrintedText(name + wording.colon), *score)


def _expiry(entry: Entry, wording: Wording) -> Spans:
    """A bare date needs a label. "Valid until May 2027" and "No expiry" need none."""
    expires = field(entry, "expires")
    words = re.findall(r"[^\W\d_]+", spans.text_of(expires).casefold())
    if expires and month_names().issuperset(words):
        return (PrintedText(wording.labels["expires"] + wording.colon), *expires)
    return expires
