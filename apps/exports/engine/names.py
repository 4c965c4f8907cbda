"""The candidate's name, in the order in which their upload had it, or else in the customary one."""

from apps.exports.engine.spans import Spans, field, joined, text_of
from apps.language.whole_names import family_first_gap, gap_after_family
from apps.resumes.engine.model import Entry


def name_of(basics: Entry) -> Spans:
    given, family = field(basics, "fname"), field(basics, "lname")
    if _stood_just_before(basics, "fname", "lname"):
        gap = None
    elif _stood_just_before(basics, "lname", "fname"):
        gap = gap_after_family(text_of(given), text_of(family))
    else:
        gap = family_first_gap(text_of(given), text_of(family))
    if gap is None:
        return joined(" ", [given, family])
    return joined(gap, [family, given]) if gap else family + given


def signature_of(basics: Entry) -> str:
    """Nobody signs as "Okonkwo, Maya"."""
    given, family = (text_of(field(basics, part)) for part in ("fname", "lname"))
    name = text_of(name_of(basics))
    return f"{given} {family}" if name == f"{family}, {given}" else name


def _stood_just_before(basics: Entry, part: str, other: str) -> bool:
    """Parts that stood apart, as in the labelled boxes of a form, say nothing of their order."""
    first, second = (basics.fields[p].source.words if p in basics.fields else () for p in (part, other))
    return bool(first and second) and max(first) + 1 == min(second)
