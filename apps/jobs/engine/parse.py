"""Posting text in, rubric out."""

from apps.jobs.engine.lexicon import lexicon
from apps.jobs.engine.pack import pack_versions
from apps.jobs.engine.rubric import Importance, Kind, Requirement, Rubric, requirement_id

KINDS = {"skill": Kind.SKILL, "credential": Kind.CERTIFICATION, "language": Kind.LANGUAGE}


def parse_posting(text: str) -> Rubric:
    found: dict[str, Requirement] = {}
    for m in lexicon().find(text):
        quote = text[m.start : m.end]
        found.setdefault(
            m.concept.id,
            Requirement(
                requirement_id(m.start, m.end, quote),
                KINDS[m.concept.kind],
                quote,
                m.start,
                m.end,
                Importance.REQUIRED,
                concept=m.concept.id,
            ),
        )
    return Rubric(text.strip().partition("\n")[0], tuple(found.values()), packs=pack_versions())
