"""The templates: a manifest that says whom each is for, and the style that every renderer follows."""

from dataclasses import dataclass
from typing import Literal

from apps.core.engine.errors import Refusal
from apps.resumes.engine.model import SectionKind

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
PRINTED_FORMATS = ("pdf", "docx", "latex", "tex", "texzip", "txt", "md", "html")
DATA_FORMATS = ("json", "jsonresume")


@dataclass(frozen=True, slots=True)
class Style:
    """Lengths are points, at normal density."""

    accent: str
    body_size: float
    name_size: float
    heading_size: float
    leading: float  # line height, as a multiple of the type size
    margin: float
    section_gap: float
    entry_gap: float
    centred_header: bool = False
    light_name: bool = False
    capital_headings: bool = False
    rule: Literal["under", "beside"] = "under"
    one_line_entries: bool = False
    page_numbers: bool = False


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    version: int  # raised whenever the same resume would come out differently
    label: str
    profile: str
    purpose: str
    section_order: tuple[SectionKind, ...]
    fonts: tuple[str, ...]  # the first is the default
    style: Style
    formats: tuple[str, ...] = (*PRINTED_FORMATS, *DATA_FORMATS)
    papers: tuple[str, ...] = tuple(PAPERS)

    def manifest(self) -> dict[str, object]:
        return {
            "name": self.name,
            "version": self.version,
            "label": self.label,
            "profile": self.profile,
            "purpose": self.purpose,
            "formats": list(self.formats),
            "papers": list(self.papers),
            "section_order": list(self.section_order),
            "fonts": list(self.fonts),
        }


PROFESSIONAL = Template(
    name="professional",
    version=1,
    label="Professional",
    profile="professional",
    purpose="Work history first. Suits most jobs.",
    section_order=(
        "personalSummary", "experience", "education", "certifications", "skills", "projects",
        "awards", "publications", "volunteering", "custom", "languages", "interests",
    ),
    fonts=("sans", "serif", "garamond"),
    style=Style(
        accent="navy", body_size=10.5, name_size=27, heading_size=11.5, leading=1.3,
        margin=52, section_gap=14, entry_gap=8, capital_headings=True,
    ),
)  # fmt: skip

STUDENT = Template(
    name="student",
    version=1,
    label="Student",
    profile="student",
    purpose="Education and projects first, with room to breathe, so a short history fills its page.",
    section_order=(
        "personalSummary", "education", "projects", "experience", "volunteering", "awards",
        "skills", "certifications", "publications", "custom", "languages", "interests",
    ),
    fonts=("sans", "serif", "garamond"),
    style=Style(
        accent="teal", body_size=11, name_size=29, heading_size=14, leading=1.33,
        margin=58, section_gap=15, entry_gap=9, centred_header=True, rule="beside",
    ),
)  # fmt: skip

TECHNICAL = Template(
    name="technical",
    version=1,
    label="Compact technical",
    profile="technical",
    purpose="Skills first and one line for each role, to fit the most on a page.",
    section_order=(
        "personalSummary", "skills", "experience", "projects", "education", "certifications",
        "publications", "awards", "volunteering", "custom", "languages", "interests",
    ),
    fonts=("serif", "sans", "garamond"),
    style=Style(
        accent="black", body_size=10.3, name_size=23, heading_size=12, leading=1.26,
        margin=44, section_gap=10.5, entry_gap=6, centred_header=True, one_line_entries=True,
    ),
)  # fmt: skip

ACADEMIC = Template(
    name="academic",
    version=1,
    label="Academic CV",
    profile="academic",
    purpose="Degrees, appointments and publications, with page numbers for a long record.",
    section_order=(
        "personalSummary", "education", "experience", "publications", "awards", "projects",
        "custom", "volunteering", "certifications", "skills", "languages", "interests",
    ),
    fonts=("garamond", "serif", "sans"),
    style=Style(
        accent="burgundy", body_size=10.7, name_size=26, heading_size=11, leading=1.33,
        margin=64, section_gap=16, entry_gap=8, centred_header=True, light_name=True,
        capital_headings=True, page_numbers=True,
    ),
)  # fmt: skip

TEMPLATES = {template.name: template for template in (PROFESSIONAL, STUDENT, TECHNICAL, ACADEMIC)}
DEFAULT_TEMPLATE = PROFESSIONAL.name


def template_named(name: str) -> Template:
    if name not in TEMPLATES:
        raise Refusal(f"There is no template “{name}”. Choose one of: {', '.join(TEMPLATES)}.")
    return TEMPLATES[name]
