"""Critical parity: does our reader, given only the bytes, file each key fact as we meant it?"""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from apps.exports.engine.compose import CRITICAL_HEADS, critical_head
from apps.exports.engine.names import name_of
from apps.exports.engine.outline import CriticalField, FieldKind, Outline, excerpt
from apps.exports.engine.readback.findings import Problem
from apps.exports.engine.readback.placing import entries_in_place
from apps.exports.engine.readback.report import FieldCheck, FieldState
from apps.exports.engine.spans import text_of
from apps.exports.engine.wording import Wording, wording_for
from apps.language import languages
from apps.language.folding import caseless
from apps.language.whole_names import east_asian_parts
from apps.resumes.engine.model import Resume
from apps.resumes.engine.names import NAME_PARTS, join_name

LABELS: dict[FieldKind, str] = {
    "name": "Name", "email": "Email", "phone": "Phone", "position": "Job title", "company": "Employer",
    "degree": "Degree and subject", "institution": "School", "dates": "Dates",
}  # fmt: skip
ENTRY_NAMES = {"experience": "Role", "education": "Qualification"}
PARTING = " ,;:–—-"
INTACT = "The words themselves are intact, so a person will read them correctly."
UNSURE_WAY_OUT = "Check that the field holds only what its name says, in the usual form."
EXTRA_WAY_OUT = (
    "It took this line for a job or a degree. If it is one, give it an entry of its own under Experience "
    "or Education; if not, leave its dates out."
)
DAMAGED_WAY_OUT = "Make the file again, or try another template or format."

EntryFields = tuple[CriticalField, ...]
Pair = tuple[CriticalField, str, str]  # what we meant, what was read, and the field's label


def compare(outline: Outline, read: Resume, damaged: Collection[str], seen: str = "") -> list[FieldCheck]:
    """`damaged` holds the entries whose text did not survive: a difference there is no mere doubt.

    `seen` is the text as our reader saw it, given only if every other check of the file has passed.
    """
    wording = wording_for(outline.language)
    in_place = entries_in_place(outline, read, seen)
    checks = []
    for meant, got, label in (*_contacts(outline, read), *_entries(outline, read, wording)):
        same = _folded(meant.kind, meant.value, wording) == _folded(meant.kind, got, wording)
        same = same or (meant.kind == "name" and _same_full_name(outline, read))
        # An extra entry is made of lines that we printed, so it too is only a guess if nothing else is amiss.
        stands = meant.entry in in_place if meant.entry else bool(seen)
        if not same and stands and not _holds_a_place(meant.value, got, read):
            checks.append(FieldCheck(meant.kind, label, meant.value, meant.value, "same", meant.entry, got))
            continue
        state: FieldState = "same" if same else "damaged" if meant.entry in damaged else "unsure"
        checks.append(FieldCheck(meant.kind, label, meant.value, got, state, meant.entry))
    return checks


def _holds_a_place(intended: str, got: str, read: Resume) -> bool:
    """A town and its region, typed after the name. That is no unknown word, and the candidate can move it."""
    rest = intended.removeprefix(got).strip(PARTING)
    places = (entry.text("location") for section in read.sections for entry in section.entries)
    return bool(got) and intended.startswith(got) and "," in rest and rest in places


def _contacts(outline: Outline, read: Resume) -> Iterator[Pair]:
    for meant in outline.critical:
        if meant.section == "basics":
            name = text_of(name_of(read.basics))
            yield meant, name if meant.kind == "name" else read.basics.text(meant.kind), LABELS[meant.kind]


def _entries(outline: Outline, read: Resume, wording: Wording) -> Iterator[Pair]:
    for section in CRITICAL_HEADS:
        own = (field for field in outline.critical if field.section == section)
        intended = [tuple(fields) for _, fields in groupby(own, lambda field: field.index)]
        entries = (entry for part in read.sections if part.kind == section for entry in part.entries)
        found = [tuple(critical_head(entry, section, 0, wording)) for entry in entries]
        noun = ENTRY_NAMES[section]
        for ours, theirs in _paired(intended, found, wording):
            name = f"{noun} {ours[0].index + 1}" if ours else f"Extra {noun.lower()}"
            for position, field in enumerate(ours or theirs):
                meant = field if ours else CriticalField(field.kind, "", section)
                got = theirs[position].value if theirs else ""
                if meant.value or got:
                    yield meant, got, f"{name}: {LABELS[field.kind].lower()}"


def problems_of(checks: Sequence[FieldCheck], outline: Outline) -> Iterator[Problem]:
    for check in checks:
        got = f"“{check.read}”" if check.read else "nothing"
        line, target = check.intended, check.target
        if check.state == "damaged":
            message = f"The file is damaged here. For “{check.label}” it gives {got}."
            yield Problem("field_damaged", message, DAMAGED_WAY_OUT, line, target)
        elif check.state == "unsure":
            if not target and (source := next((s for s in outline.statements if check.read in s.text), None)):
                line, target = source.text, source.target
            message = f"Our reader is unsure of “{check.label}”. It found {got}."
            yield Problem("reader_unsure", message, f"{_way_out(check)} {INTACT}", line, target)


def _way_out(check: FieldCheck) -> str:
    if not check.target:
        return EXTRA_WAY_OUT
    if not check.intended:
        return "It took this from another line of the entry. If it is right, put it in its own box."
    if check.read and check.intended.startswith(check.read):
        rest = check.intended.removeprefix(check.read).strip(PARTING)
        return f"Move “{excerpt(rest)}” out of this field: a town to Location, and anything else to a bullet."
    return UNSURE_WAY_OUT


def _same_full_name(outline: Outline, read: Resume) -> bool:
    """Where "Dr" or "PhD" ends and the name begins is a matter of opinion. So is which part stands first."""
    printed = next(statement.text for statement in outline.statements if statement.role == "name")
    parts = {part: read.basics.text(part) for part in NAME_PARTS}
    turned = parts | {"fname": parts["lname"], "lname": parts["fname"]}
    as_it_stood = " ".join((parts["prefix"], text_of(name_of(read.basics)), parts["suffix"]))
    return _words(printed) in map(_words, (as_it_stood, join_name(parts), join_name(turned)))


def _paired(
    intended: Sequence[EntryFields], found: Sequence[EntryFields], wording: Wording
) -> Iterator[tuple[EntryFields, EntryFields]]:
    """In order, with () opposite an entry that has no partner, so that one miss does not shift the rest."""

    def keys(entries: Sequence[EntryFields]) -> list[tuple[str, ...]]:
        return [tuple(_folded(field.kind, field.value, wording) for field in entry) for entry in entries]

    matcher = SequenceMatcher(None, keys(intended), keys(found), autojunk=False)
    for _, start, end, found_start, found_end in matcher.get_opcodes():
        ours, theirs = intended[start:end], found[found_start:found_end]
        for index in range(max(len(ours), len(theirs))):
            yield ours[index] if index < len(ours) else (), theirs[index] if index < len(theirs) else ()


def _words(text: str) -> list[str]:
    return re.findall(r"[\w+#]+", caseless(text))


def _folded(kind: FieldKind, value: str, wording: Wording) -> str:
    """What must agree. Punctuation and case are left to text parity, which checks every character."""
    if kind == "email":
        return value.casefold()
    if kind == "phone":
        return re.sub(r"[^\d+]", "", value) or value
    if kind == "name" and east_asian_parts(value):  # a space after the family name is a matter of taste
        return "".join(_words(value))
    words = _words(value)
    if kind == "degree":  # "BSc in Biology" and "BSc, Biology" are one degree with one subject
        joiners = {word for language in languages.load_all() for word in language.phrases["study_in"]}
        words = [word for word in words if word not in joiners]
    if kind == "dates":  # resume_v1 has no place for a season, and "expected" is no date
        unfiled = _words(" ".join([*map(wording.season, languages.SEASONS), wording.phrase("expected")]))
        words = [word for word in words if word not in unfiled]
    return " ".join(words)
