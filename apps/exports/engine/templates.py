"""The templates: a manifest that says whom each is for, and the style that every renderer follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from apps.core.engine.errors import Refusal
from apps.exports.engine.fonts import FAMILIES
from apps.exports.engine.formats import FORMATS
from apps.exports.engine.style import Style
from apps.resumes.engine.model import SectionKind

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
LATEX_FORMATS = ("latex", "tex", "texzip")
OWN_ORDER_VERSION = 3  # before this version, a template set the order unless the options named another
ONCE_SET_THE_ORDER = ("professional", "student", "technical", "academic", "biosketch", "narrative")
FUNDERS = "funder"  # the profile of templates that few people need


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    version: int  # raised whenever the same resume would come out differently
    label: str
    profile: str
    purpose: str
    section_order: tuple[SectionKind, ...]
    font: str
    style: Style
    takes_photo: bool = False
    expects_photo: bool = False  # so one is offered wherever the candidate lives
    withheld: Mapping[str, str] = field(default_factory=dict)  # the formats that it cannot give, and why
    papers: tuple[str, ...] = tuple(PAPERS)

    @property
    def fonts(self) -> tuple[str, ...]:
        """Its own comes first."""
        return tuple(dict.fromkeys((self.font, *FAMILIES)))

    @property
    def formats(self) -> tuple[str, ...]:
        return tuple(name for name in FORMATS if name not in self.withheld)

    @property
    def thumbnail(self) -> str:
        """Its static file. See apps/workspace/sample/thumbnails.py."""
        return f"designs/{self.name}-{self.version}.webp"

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
            "photo": self.takes_photo,
        }


PROFESSIONAL = Template(
    name="professional",
    version=6,
    label="Professional",
    profile="professional",
    purpose="Work history first. Suits most jobs.",
    section_order=(
        "personalSummary", "experience", "education", "certifications", "skills", "projects",
        "awards", "publications", "volunteering", "custom", "languages", "interests",
    ),
    font="sans",
    style=Style(
        accent="navy", body_size=10.5, name_size=27, heading_size=11.5, leading=1.3,
        margin=52, section_gap=14, entry_gap=8, capital_headings=True,
    ),
    takes_photo=True,
)  # fmt: skip

STUDENT = Template(
    name="student",
    version=6,
    label="Student",
    profile="student",
    purpose="Education and projects first, with room to breathe, so a short history fills its page.",
    section_order=(
        "personalSummary", "education", "projects", "experience", "volunteering", "awards",
        "skills", "certifications", "publications", "custom", "languages", "interests",
    ),
    font="sans",
    style=Style(
        accent="teal", body_size=11, name_size=29, heading_size=14, leading=1.33,
        margin=58, section_gap=15, entry_gap=9, centred_header=True, header_fill="pale", rule="beside",
    ),
)  # fmt: skip

TECHNICAL = Template(
    name="technical",
    version=6,
    label="Compact technical",
    profile="technical",
    purpose="Skills first and one line for each role, to fit the most on a page.",
    section_order=(
        "personalSummary", "skills", "experience", "projects", "education", "certifications",
        "publications", "awards", "volunteering", "custom", "languages", "interests",
    ),
    font="serif",
    style=Style(
        accent="black", body_size=10.3, name_size=23, heading_size=12, leading=1.26,
        margin=44, section_gap=10.5, entry_gap=6, centred_header=True, one_line_entries=True,
    ),
)  # fmt: skip

ACADEMIC = Template(
    name="academic",
    version=6,
    label="Academic CV",
    profile="academic",
    purpose="Degrees, appointments and publications, with page numbers for a long record.",
    section_order=(
        "personalSummary", "education", "experience", "publications", "awards", "projects",
        "custom", "volunteering", "certifications", "skills", "languages", "interests",
    ),
    font="garamond",
    style=Style(
        accent="burgundy", body_size=10.7, name_size=26, heading_size=11, leading=1.33,
        margin=64, section_gap=16, entry_gap=8, centred_header=True, light_name=True,
        capital_headings=True, page_numbers=True, reference_list=True,
    ),
)  # fmt: skip

CLASSIC = Template(
    name="classic",
    version=2,
    label="Classic",
    profile="professional",
    purpose="Centred, black and serif, as law, finance and public service expect.",
    section_order=PROFESSIONAL.section_order,
    font="garamond",
    style=Style(
        accent="black", body_size=10.5, name_size=28, heading_size=10.5, leading=1.32,
        margin=60, section_gap=16, entry_gap=8, centred_header=True,
        capital_headings=True, centred_headings=True, rule="beside",
    ),
)  # fmt: skip

ENGINEERING = Template(
    name="engineering",
    version=2,
    label="Engineering",
    profile="technical",
    purpose="The densest page: narrow margins, firm rules and one line for each role.",
    section_order=TECHNICAL.section_order,
    font="roboto",
    style=Style(
        accent="rust", body_size=10, name_size=23, heading_size=10.5, leading=1.24,
        margin=38, section_gap=10, entry_gap=5.5, dark_name=True, capital_headings=True,
        rule="above", rule_weight=1.3, one_line_entries=True,
    ),
    takes_photo=True,
)  # fmt: skip

EXECUTIVE = Template(
    name="executive",
    version=2,
    label="Executive",
    profile="professional",
    purpose="A large name and banded headings, for senior roles and boards.",
    section_order=PROFESSIONAL.section_order,
    font="serif",
    style=Style(
        accent="navy", body_size=10.5, name_size=32, heading_size=10.5, leading=1.33,
        margin=58, section_gap=15, entry_gap=9, edge="top", centred_header=True, light_name=True,
        capital_headings=True, centred_headings=True, rule="band", page_numbers=True,
    ),
)  # fmt: skip

MODERN = Template(
    name="modern",
    version=2,
    label="Modern",
    profile="professional",
    purpose="Large, light type and white space in place of rules.",
    section_order=PROFESSIONAL.section_order,
    font="roboto",
    style=Style(
        accent="plum", body_size=10.4, name_size=35, heading_size=16.5, leading=1.35,
        margin=62, section_gap=15, entry_gap=9, edge="left", light_name=True, dark_name=True,
        light_headings=True, rule="none",
    ),
    takes_photo=True,
)  # fmt: skip

BANNER = Template(
    name="banner",
    version=2,
    label="Colour header",
    profile="professional",
    purpose="Your name in white on a band of colour, over one plain column.",
    section_order=PROFESSIONAL.section_order,
    font="sans",
    style=Style(
        accent="forest", body_size=10.5, name_size=31, heading_size=13.5, leading=1.3,
        margin=50, section_gap=14, entry_gap=8, header_fill="solid", rule_weight=1.1,
    ),
    takes_photo=True,
    withheld=dict.fromkeys(LATEX_FORMATS, "its white letters would vanish if LaTeX moved them off the band"),
)  # fmt: skip

TIMELINE = Template(
    name="timeline",
    version=2,
    label="Timeline",
    profile="professional",
    purpose="Dates in the left margin, so that a career can be followed at a glance.",
    section_order=PROFESSIONAL.section_order,
    font="sans",
    style=Style(
        accent="blue", body_size=10.5, name_size=33, heading_size=15, leading=1.3,
        margin=48, section_gap=14, entry_gap=8, columns="dates", light_name=True,
        light_headings=True, rule="bar", rule_weight=3.5,
    ),
    takes_photo=True,
)  # fmt: skip

LEBENSLAUF = Template(
    name="lebenslauf",
    version=2,
    label="Lebenslauf",
    profile="professional",
    purpose="The German tabular CV: personal details and a photo above, dates on the left.",
    section_order=(
        "personalSummary", "experience", "education", "certifications", "projects", "publications",
        "awards", "skills", "languages", "volunteering", "custom", "interests",
    ),
    font="roboto",
    style=Style(
        accent="slate", body_size=10.5, name_size=27, heading_size=11.5, leading=1.33,
        margin=56, section_gap=15, entry_gap=8, columns="dates", listed_contacts=True,
        rule="band", page_numbers=True,
    ),
    takes_photo=True,
    expects_photo=True,
)  # fmt: skip

SIDEBAR = Template(
    name="sidebar",
    version=3,
    label="Sidebar",
    profile="professional",
    purpose="PDF only. Contacts and skills in a side column, which some software mixes up: we say the cost.",
    section_order=(
        "personalSummary", "experience", "education", "skills", "certifications", "projects",
        "awards", "publications", "volunteering", "custom", "languages", "interests",
    ),
    font="sans",
    style=Style(
        accent="navy", body_size=10.3, name_size=29, heading_size=11, leading=1.3,
        margin=44, section_gap=15, entry_gap=8, columns="sidebar", header_fill="pale",
        capital_headings=True,
    ),
    takes_photo=True,
    withheld={
        "docx": "its columns would need a table, which screening software often skips",
        **dict.fromkeys(LATEX_FORMATS, "our LaTeX pages have one column"),
    },
)  # fmt: skip

BIOSKETCH = Template(
    name="biosketch",
    version=6,
    label="Biosketch",
    profile=FUNDERS,
    purpose="Training, a statement, a line for each position, then your contributions. Never below 11 point.",
    section_order=(
        "education", "personalSummary", "experience", "awards", "custom", "publications",
        "projects", "certifications", "volunteering", "skills", "languages", "interests",
    ),
    font="sans",
    style=Style(
        accent="black", body_size=11, name_size=18, heading_size=12, leading=1.24,
        margin=42, section_gap=12, entry_gap=4, paragraph_gap=5, centred_header=True, one_line_entries=True,
        page_numbers=True, reference_list=True, required_size=11,
    ),
)  # fmt: skip

NARRATIVE = Template(
    name="narrative",
    version=6,
    label="Narrative CV",
    profile=FUNDERS,
    purpose="Your contributions in prose first, then a short record. Never below 11 point or 2 cm margins.",
    section_order=(
        "personalSummary", "custom", "experience", "education", "publications", "awards",
        "projects", "volunteering", "certifications", "skills", "languages", "interests",
    ),
    font="serif",
    style=Style(
        accent="forest", body_size=11, name_size=22, heading_size=13, leading=1.38,
        margin=68, section_gap=17, entry_gap=7, paragraph_gap=7, light_name=True, rule="beside",
        page_numbers=True, reference_list=True, required_size=11, smallest_margin=57,
    ),
)  # fmt: skip

TEMPLATES = {
    template.name: template
    for template in (
        PROFESSIONAL, CLASSIC, MODERN, BANNER, EXECUTIVE, TIMELINE, STUDENT, ENGINEERING,
        TECHNICAL, ACADEMIC, LEBENSLAUF, SIDEBAR, BIOSKETCH, NARRATIVE,
    )
}  # fmt: skip
DEFAULT_TEMPLATE = PROFESSIONAL.name


def template_named(name: str) -> Template:
    if name not in TEMPLATES:
        raise Refusal(f"There is no template “{name}”. Choose one of: {', '.join(TEMPLATES)}.")
    return TEMPLATES[name]
