"""What reading a file back found. It is stored and printed as JSON: see artifact.1.json."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

from apps.exports.engine.fit import Fit
from apps.exports.engine.options import Options
from apps.exports.engine.templates import TEMPLATES

REPORT_FORMAT = 1

# "unsure": the words are intact in the file, but our reader did not file them as we meant.
FieldState = Literal["same", "unsure", "damaged"]


@dataclass(frozen=True, slots=True)
class FieldCheck:
    field: str
    label: str
    intended: str
    read: str
    state: FieldState
    target: str = ""  # the id of its entry


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    way_out: str
    line: str = ""
    target: str = ""  # the id of a fact, an entry or a section


@dataclass(frozen=True, slots=True)
class ReaderCheck:
    reader: str
    same: bool  # it got every word, and in order


@dataclass(frozen=True, slots=True)
class Accessibility:
    tagged: bool
    note: str


@dataclass(frozen=True, slots=True)
class Inspection:
    pages: int
    problems: tuple[Problem, ...]
    accessibility: Accessibility


@dataclass(frozen=True, slots=True)
class Report:
    format: str
    sha256: str
    fields: tuple[FieldCheck, ...]
    readers: tuple[ReaderCheck, ...]
    problems: tuple[Problem, ...]
    pages: int | None = None
    accessibility: Accessibility | None = None
    fit: Fit | None = None

    @property
    def verified(self) -> bool:
        checks = [
            *(field.state == "same" for field in self.fields),
            *(reader.same for reader in self.readers),
        ]
        return bool(self.readers) and all(checks) and not self.problems

    def to_json(self, options: Options) -> dict[str, Any]:
        document = {
            "verified": self.verified,
            "format_version": REPORT_FORMAT,
            "template_version": TEMPLATES[options.template].version,
            "options": options.to_json(),
            **asdict(self),
        }
        as_lists: dict[str, Any] = json.loads(json.dumps(document))
        return as_lists
