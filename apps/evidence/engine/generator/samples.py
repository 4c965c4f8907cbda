"""A whole invented resume: its file, and what a reader should find in it."""

from dataclasses import dataclass
from typing import Literal

from apps.evidence.engine.generator.compose import compose
from apps.evidence.engine.generator.layouts import layout
from apps.evidence.engine.generator.people import Json, person
from apps.evidence.engine.generator.render import to_docx, to_pdf


@dataclass(frozen=True, slots=True)
class Sample:
    name: str
    data: bytes
    gold: Json
    segments: tuple[str, ...]


def sample(
    seed: int, language: str = "en", kind: Literal["pdf", "docx"] = "pdf", *, jobs: int | None = None
) -> Sample:
    chosen = layout(seed)
    page = compose(person(seed, language, jobs=jobs), chosen, language)
    return Sample(
        name=f"invented-{language}-{seed}.{kind}",
        data=to_pdf(page) if kind == "pdf" else to_docx(page),
        gold=page.gold,
        segments=(
            "native" if kind == "pdf" else "docx",
            "two-column" if chosen.sidebar else "one-column",
            language,
        ),
    )
