"""Where the text of a head can be cut, and what stands at each cut."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import cache
from itertools import islice

from apps.evidence.engine.document import Word
from apps.evidence.engine.structure.heads import degree_parts
from apps.evidence.engine.structure.text import name_cues, places
from apps.evidence.engine.structure.text.paragraphs import Style
from apps.evidence.engine.structure.text.span import Span, outside_brackets
from apps.language import lexicon
from apps.language.folding import key

WIDE_GAP_EM = 0.55
# No head is near these. They bound the work, as each cut looks at all the text around it.
MAX_CUTS = 40
MAX_HEAD_CHARACTERS = 600
_LAST_SEPARATOR = re.compile(r"[,|·•]| [-–—] ")
_NAME_AFTER_TITLE = re.compile(r" (?:(?:for|with) (?=[A-Z])|(?=[A-Z][a-z]))")


class Joint(Enum):
    """What stands between a piece and the one before it."""

    NONE = "none"  # it starts a paragraph
    BAR = "bar"
    STOP = "stop"  # a full stop that could also end an abbreviation
    STYLE = "style"
    AT = "at"
    IN = "in"  # "en" leads to an employer or to a subject
    DASH = "dash"
    TOWN = "town"  # "in", before a place
    COMMA = "comma"
    WRAP = "wrap"  # a full line that may have ended there anyway
    BRACKET = "bracket"


Cut = tuple[int, int, Joint]  # where one piece stops, where the next starts, and why


def cuts_in(span: Span) -> list[Cut]:
    text = span.text
    cuts: list[Cut] = []
    for match in islice(outside_brackets(_separator(), text), MAX_CUTS):
        joint = _joint(match, text[: match.start()], text[match.end() :])
        if joint:
            cuts.append((match.start(), match.end(), joint))
        if joint is Joint.BRACKET:
            closing = text.index(")", match.end())
            cuts.append((closing, closing + 1, Joint.WRAP))
    cuts += list(_unmarked_cuts(span, cuts))
    return sorted(cuts, key=lambda cut: cut[0])


@cache
def _separator() -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<BAR>\s*[|•·∙●▪■◆♦⋅¦]+\s*|\s(?://|l)\s|;\s)
        | (?P<STOP>(?<=\.[A-Z]\.)\s(?=[A-ZÀ-Ý])|(?<=[a-zà-ÿ]{{3}})\.\s(?=[A-ZÀ-Ý]))
        | (?P<DASH>\s[-–—−/~]+\s|\s?[—–]\s?(?=\D)|:\s
            |\s-(?=[A-Z])|(?<=\w)-\s(?=[A-Z]))
        | (?P<AT>,?\s(?:{lexicon.pattern("at")})\s(?=[^a-z]|the\ |[a-z][A-Z])|\s@)
        | (?P<HYPHEN>(?<=\w)-(?=[A-Z][a-z][\w .']{{1,24}},\s[A-Z]{{2}}\b))
        | (?P<NEAR>\s(?:(?:{lexicon.pattern("at_the")})\s|à\sl['’]))
        | (?P<IN>\s(?:{lexicon.pattern("at_or_in")})\s(?=[^a-z]))
        | (?P<AS>,?\s(?:{lexicon.pattern("as")})\s)
        | (?P<TOWN>\s(?:in|à)\s(?=[A-ZÀ-Ý]))
        | (?P<COMMA>,\s*(?!\d{{3}}\b))
        | (?P<BRACKET>\s\((?=[^()]*\)))""",
        re.VERBOSE,
    )


def _joint(match: re.Match[str], before: str, after: str) -> Joint | None:
    """What a possible separator stands for here. None where it is part of a name."""
    name = _LAST_SEPARATOR.split(before)[-1]
    is_school = name_cues.has_school(name) and not name_cues.has_title(name)
    match match.lastgroup:
        case "COMMA":
            return None if _is_legal_form(after) else Joint.COMMA
        case "STOP" if len(after.split()[0]) == 2 and places.is_region(after.split()[0]):
            return Joint.COMMA  # misread or mistyped
        case "STOP":
            return Joint.STOP if _ends_a_sentence(before, after) else None
        case "BRACKET" if re.match(r"\d+ ?%\) [^\s,|–—-]", after):
            return None  # a workload would end the name
        case "TOWN":
            if places.is_place(after) and not degree_parts.find(name):
                return Joint.TOWN
            return Joint.IN if _may_lead_to_employer(match[0], name) else None
        case "AS":
            return (
                Joint.BAR
                if name_cues.has_title(after) and not (degree_parts.find(name) or name_cues.has_title(name))
                else None
            )
        case "HYPHEN":
            return Joint.DASH if name == before and _joins_name_and_town(before, after) else None
        case "NEAR":
            if _opens_with_institution(after) and not is_school:
                return Joint.AT
            return Joint.IN if after[:1].isupper() and _may_lead_to_employer(match[0], name) else None
        case "AT" if match[0].strip() == "from" and not degree_parts.find(before):
            return None
        case "AT" | "IN" if is_school:  # "University of Texas at Austin"
            return None
        case "DASH" if match[0] == "–" and is_school and _names_a_campus(after):
            return None  # "University of Wisconsin–Madison"
        case "DASH" if match[0] == " - " and re.search(" [–—] ", after):
            return Joint.COMMA  # the longer dash parts the fields
    return Joint[match.lastgroup or "BAR"]


def _names_a_campus(after: str) -> bool:
    return places.is_known(_LAST_SEPARATOR.split(after)[0].partition(" (")[0])


def _may_lead_to_employer(word: str, name: str) -> bool:
    """In French, a capital after a title and "à" is a name: "Comptable à la Sodival"."""
    return "à" in word and name_cues.has_title(name)


def _is_legal_form(after: str) -> bool:
    following = re.split(r"[,|(•·∙●▪■◆♦⋅]| [-–—] |(?<=\.[A-Z]\.) ", after, maxsplit=1)[0]
    legal = key(following).replace(" ", "") in lexicon.words("legal_forms")
    return legal and not places.is_region(following.strip())


def _joins_name_and_town(before: str, after: str) -> bool:
    """As in "Acme Tools-Memphis, TN", and not in "Winston-Salem, NC"."""
    town = after.partition(",")[0]
    if places.is_city(f"{before.rpartition(' ')[2]}-{town}") or name_cues.has_school(before):
        return False
    return places.is_place(after) and (" " in before or places.is_city(town))


def _opens_with_institution(text: str) -> bool:
    """ "Au" leads to an employer in "au lycée Condorcet", and not in "Aide au Développement"."""
    if name_cues.has_legal_form(_LAST_SEPARATOR.split(text)[0]):
        return True
    return name_cues.has_employer(" ".join(text.split()[:2]))


def _ends_a_sentence(before: str, after: str) -> bool:
    """Fields may be parted by full stops, which also end abbreviations."""
    if before.endswith("."):  # "Ibai, S.L. Bilbao", but not "B.A. History"
        return name_cues.has_legal_form(before) and places.is_place(after.rstrip("."))
    if key(after.split()[0]) in lexicon.words("legal_forms"):
        return False
    whole_word = before[-5:].isalpha() and before[-5:].islower()
    return whole_word or (before[-1] in "aeo" and after.endswith("."))


def _unmarked_cuts(span: Span, cuts: list[Cut]) -> Iterator[Cut]:
    """Where fields meet with no separator: the style changes, a gap is wide, or a line ends."""
    text = span.text
    letters = enumerate(text[:MAX_HEAD_CHARACTERS])
    spaces = [(at, span.owners[at], span.owners[at + 1]) for at, letter in letters if letter == " "]
    narrowest = min((gap for _, a, b in spaces if (gap := b.box.left - a.box.right) > 0), default=0.0)
    common = lexicon.words("common")
    for at, before, after in spaces:
        resume = at + len(after.text) + 2
        free = not any(start <= at < end for start, end, _ in cuts)
        if free and _leads_to_employer(before, after) and text[resume : resume + 1].isupper():
            yield at, resume, Joint.IN
        if free and (end := _end_of_typed_joint(text, at)):
            yield at, end, Joint.AT if end > at + 1 else Joint.BAR
            continue
        if not after.text[0].isalnum() or before.text in common or after.text in common:
            continue
        if not before.text[0].isalnum() or any(start - 1 <= at <= end for start, end, _ in cuts):
            continue
        wide = after.box.left - before.box.right > max(WIDE_GAP_EM * before.size, 1.9 * narrowest)
        # In "I," the comma may give the word its style.
        restyled = len(after.text.rstrip(",.:")) > 1 and not Style.of(before).like(Style.of(after))
        if _weight_parts(span, at) or _look_parts(at, spaces) if before.ocr else wide or restyled:
            yield at, at + 1, Joint.STYLE
        elif (after.box.left < before.box.left or _opens_a_school(text, at)) and _ends_a_field(
            text[:at], text[at + 1 :]
        ):
            yield at, at + 1, Joint.WRAP


def _end_of_typed_joint(text: str, space: int) -> int | None:
    """Only capitals part a name from a title in lower case: "cook for Dr. Ng", "Acme Ltd fitter"."""
    if text[0].islower() and text[:space].islower():
        name = _NAME_AFTER_TITLE.match(text, space)
        is_title = name and name_cues.is_title_word(key(text[:space].rpartition(" ")[2]))
        return name.end() if name and is_title and text[space - 1].isalpha() else None
    if text[space + 1].islower() and text[space - 1].isalpha() and name_cues.has_legal_form(text[:space]):
        title = _LAST_SEPARATOR.split(text[space + 1 :])[0]
        closes_name = text[:space].rpartition(" ")[2][0].isupper() and title.split()[0] not in lexicon.words(
            "common"
        )
        return space + 1 if closes_name and title.islower() and name_cues.has_title(title) else None
    return None


def _weight_parts(span: Span, space: int) -> bool:
    """In a scan: only what stands before the space is bold, and one side is a title or the rest slants."""
    before, after = span[:space], span[space + 1 :]
    if not before.owners[-1].bold or after.owners[0].bold or " " not in before.text or " " not in after.text:
        return False
    if key(after.owners[0].text) in lexicon.words("legal_forms"):  # too short for its weight to tell
        return False
    clean = all(word.bold for word in before.owners) and not any(word.bold for word in after.owners)
    slanted = all(word.italic for word in after.owners) and not any(word.italic for word in before.owners)
    return clean and (slanted or name_cues.has_title(before.text) != name_cues.has_title(after.text))


def _look_parts(space: int, spaces: list[tuple[int, Word, Word]]) -> bool:
    """In a scan: the line's widest space by far, where weight, slant or capitals change too."""
    gaps = {at: (after.box.left - before.box.right, before, after) for at, before, after in spaces}
    gap, before, after = gaps.pop(space)
    others = sorted(other for other, _, _ in gaps.values() if other > 0) or [0.25 * before.size]
    looks = {(word.bold, word.italic, word.text.isupper()) for word in (before, after)}
    wider = gap / others[len(others) // 2]
    return gap > 0.36 * before.size and wider > (1.5 if len(looks) > 1 else 2.0) and gap >= others[-1]


def _leads_to_employer(before: Word, after: Word) -> bool:
    """A title in bold, then "for Acme" in plain type."""
    return before.bold and not after.bold and key(after.text) in lexicon.phrases("weak_at")


def _opens_a_school(text: str, space: int) -> bool:
    first, *rest = text[space + 1 :].split(maxsplit=2)
    named_after = bool(rest) and (
        rest[0] in lexicon.words("common") or key(first).endswith(lexicon.endings("school_endings"))
    )
    return (
        named_after and name_cues.is_school_word(key(first)) and degree_parts.find(text[:space]) is not None
    )


def _ends_a_field(before: str, after: str) -> bool:
    """One line names a title or a degree, and the other an employer or a school."""
    upper, lower = _separator().split(before)[-1], _separator().split(after)[0]
    if not (upper and lower[:1].isupper()) or upper.rpartition(" ")[2] in lexicon.words("common") | {"&"}:
        return False

    def says_what(text: str) -> bool:
        return name_cues.has_title(text) or degree_parts.find(text) is not None

    if says_what(upper) and not says_what(lower):
        return name_cues.has_school(lower) or (name_cues.has_employer(lower) and len(lower.split()) > 1)
    ends_a_list = before.endswith(f", {upper}") and places.could_be_city(upper) and not says_what(before)
    named = name_cues.has_employer(upper) and len(lower.split()) > 1
    return says_what(lower) and not says_what(upper) and (named or ends_a_list)
