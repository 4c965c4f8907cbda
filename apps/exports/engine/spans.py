"""Facts as pieces of printable text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace

from apps.exports.engine.links import ADDRESS_IN_PROSE, short_address, web_link
from apps.exports.engine.outline import Span, Tone
from apps.exports.engine.wording import Wording
from apps.resumes.engine.fields import KINDS
from apps.resumes.engine.model import Entry, Fact

Spans = tuple[Span, ...]

# Controls, soft hyphens, direction marks and variation selectors. Joiners stay: some scripts spell with them.
INKLESS = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufe00-\ufe0f\ufeff\ufffe\uffff]"
)
NO_BREAK_SPACES = frozenset("\u00a0\u2007\u202f")
LIGATURES = re.compile("[\ufb00-\ufb06]")
LIST_MARKER = re.compile(r"[•▪◦●*–-]\s+")
ONGOING_FIELDS = tuple(kind.ongoing for kind in KINDS.values() if kind.ongoing)
RANGE_DASH = " – "


def printable(text: str) -> str:
    text = LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), INKLESS.sub("", text))
    text = re.sub(r"\s+", lambda match: "\u00a0" if match[0] in NO_BREAK_SPACES else " ", text)
    return unicodedata.normalize("NFC", text.strip())


def of_fact(fact: Fact | None, tone: Tone = "plain", link: str = "") -> Spans:
    text = printable(fact.text) if fact else ""
    return (Span(text, tone, (fact.id,), link),) if fact and text else ()


def field(entry: Entry, name: str, tone: Tone = "plain", link: str = "") -> Spans:
    return of_fact(entry.fields.get(name), tone, link)


def joined(separator: str, parts: Iterable[Spans], tone: Tone = "plain") -> Spans:
    spans: list[Span] = []
    for part in filter(None, parts):
        spans += [Span(separator, tone), *part] if spans else part
    return tuple(spans)


def toned(spans: Spans, tone: Tone) -> Spans:
    return tuple(replace(span, tone=tone) for span in spans)


def text_of(spans: Spans) -> str:
    return "".join(span.text for span in spans)


def facts_of(spans: Spans) -> tuple[str, ...]:
    return tuple(fact for span in spans for fact in span.facts)


def prose(text: str, fact: Fact) -> Spans:
    """Running text, in which a web address becomes a link."""
    pieces = ADDRESS_IN_PROSE.split(printable(text))
    return tuple(
        Span(piece, facts=(fact.id,), link=web_link(piece) if index % 2 else "")
        for index, piece in enumerate(pieces)
        if piece
    )


def paragraphs(fact: Fact | None) -> Iterator[tuple[bool, Spans]]:
    """Each line of a long text, and whether it was typed as a list item."""
    for line in fact.text.splitlines() if fact else ():
        marker = LIST_MARKER.match(line.strip())
        if fact and (spans := prose(line.strip()[marker.end() if marker else 0 :], fact)):
            yield bool(marker), spans


def address(entry: Entry, name: str, tone: Tone = "plain") -> Spans:
    """A link whose address can be read on paper, after its label if that says something else."""
    href, label = field(entry, f"{name}.href", tone), field(entry, f"{name}.label", tone)
    if not href:
        return tuple(replace(span, link=web_link(span.text)) for span in label)
    shown = web_address(href)
    implied = not label or short_address(text_of(label)).casefold() in text_of(href).casefold()
    if implied:
        return (replace(shown[0], facts=facts_of(href + label)),)
    return joined(": ", [label, shown], tone)


def web_address(spans: Spans) -> Spans:
    return tuple(replace(span, text=short_address(span.text), link=web_link(span.text)) for span in spans)


def place(entry: Entry, wording: Wording) -> Spans:
    written = field(entry, "location", "quiet")
    parts = [field(entry, name, "quiet") for name in ("city", "state", "country")]
    spans = written or joined(", ", parts, "quiet")
    remote = entry.fields.get("isRemote")
    word = wording.phrase("remote")
    if remote and remote.value is True and not re.search(f"remot|{word}", text_of(spans), re.IGNORECASE):
        return joined(", ", [spans, (Span(word, "quiet", (remote.id,)),)], "quiet")
    return spans


def period(entry: Entry, wording: Wording) -> Spans:
    start, end = _date(entry, "start", wording), _date(entry, "end", wording)
    ongoing = tuple(f.id for name in ONGOING_FIELDS if (f := entry.fields.get(name)) and f.value is True)
    if ongoing and not end:
        end = (Span(wording.phrase("present"), "quiet", ongoing),)
    elif ongoing and "currentlyStudyHere" in entry.fields:
        end += (Span(f" ({wording.phrase('expected')})", "quiet", ongoing),)
    if start and text_of(start) == text_of(end):
        return (Span(text_of(start), "quiet", facts_of(start + end)),)
    return joined(RANGE_DASH, [start, end], "quiet")


def _date(entry: Entry, side: str, wording: Wording) -> Spans:
    name: Spans = ()
    if season := entry.fields.get(f"{side}Season"):
        name = (Span(wording.seasons[season.text], "quiet", (season.id,)),)
    elif month := entry.fields.get(f"{side}Month"):
        name = (Span(wording.month(int(month.value)), "quiet", (month.id,)),)
    return joined(" ", [name, field(entry, f"{side}Year", "quiet")], "quiet")
