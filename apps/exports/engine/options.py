"""What the candidate chooses, and the measurements that follow from it."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from apps.core.engine import limits
from apps.core.engine.errors import Refusal
from apps.exports.engine.fonts import FAMILIES, Family
from apps.exports.engine.formats import FORMATS
from apps.exports.engine.outline import Role, Statement
from apps.exports.engine.style import HAIRLINE_POINTS, Style
from apps.exports.engine.templates import DEFAULT_TEMPLATE, LATEX_FORMATS, PAPERS, TEMPLATES, template_named
from apps.exports.engine.wording import WORDINGS

OPTIONS_FORMAT = 1

# Each has a contrast of at least 5:1 on white, and stays dark on a monochrome printer.
ACCENTS = {
    "navy": "1F3F73", "teal": "0B6A6D", "burgundy": "7D1F35",
    "forest": "25603A", "plum": "5B2D79", "black": "16181D",
    "blue": "14599F", "rust": "A03E15", "slate": "3B4A5E",
}  # fmt: skip
INK = "16181D"
QUIET_INK = "474D57"
WHITE = "FFFFFF"

# Tightness runs from 0, the template as designed, to 1, the limits of legibility here and in its style.
# Past 1, which only fitting to a page reaches, text and margins stay: white space and headings shrink.
DENSITIES = {"relaxed": -0.25, "normal": 0.0, "compact": 0.5}
TIGHTEST = 1.6
SMALLEST_LEADING = 1.17
SINGLE_SPACING = 1.15  # a word processor's
SMALLEST_GAP_SHARE = 0.55
POSITION_GAP_SHARE = 0.8  # roles at one employer stand a little closer than separate jobs
SMALLEST_NAME_SHARE = 0.8
SMALLEST_NAME_POINTS = 15.5  # at the tightest, so that a template's large name never costs a page
RULE_GAP_POINTS = 1.5  # between a heading's line and its rule
BAND_PADDING_POINTS = 2.0
HEADER_PADDING_POINTS = 20.0  # from a coloured header's last line to its edge
DATES_EM = 11.3  # room for "Sept. 2015 – Sept. 2019" and a gap
PHOTO_POINTS = (84.0, 108.0)  # the proportions of a passport photo
OWN_ORDER, TEMPLATE_ORDER = "own", "template"


@dataclass(frozen=True, slots=True)
class Options:
    template: str = DEFAULT_TEMPLATE
    paper: str = "a4"
    font: str = ""  # empty, here and below: as the template has it
    accent: str = ""
    density: str = "normal"
    order: tuple[str, ...] = ()  # section kinds or ids to put first, or OWN_ORDER or TEMPLATE_ORDER alone
    fit_pages: int | None = None
    standard_headings: bool = False
    inline_dates: bool = False  # after the title, not flush right, where some readers list them apart
    organisation_first: bool = False  # the employer or school above the title or degree
    two_line_entries: bool = False  # even where the template would use one
    as_chosen: bool = False  # keep this layout, even if only another one reads back
    language: str = ""  # of headings and dates; empty: the resume's
    one_column: bool = False  # even where the template has a sidebar, or a margin for dates
    photo: bool = False

    def __post_init__(self) -> None:
        template = template_named(self.template)
        _require("paper", self.paper, template.papers)
        _require("font", self.font or template.font, template.fonts)
        _require("accent colour", self.accent or template.style.accent, ACCENTS)
        _require("density", self.density, DENSITIES)
        _require("language", self.language or "en", WORDINGS)
        if self.fit_pages is not None and not 1 <= self.fit_pages <= limits.PAGES:
            raise Refusal(f"Fit to a number of pages from 1 to {limits.PAGES}.")
        if self.photo and not template.takes_photo:
            others = ", ".join(name for name, other in TEMPLATES.items() if other.takes_photo)
            raise Refusal(
                f"The {template.label} template has no place for a photo. Leave it out, or choose one of: "
                f"{others}."
            )

    def in_template(self, name: str) -> "Options":
        return replace(self, template=name, photo=self.photo and template_named(name).takes_photo)

    def why_not_as(self, format: str) -> str:
        """Why this design is not offered in a format, or ""."""
        template = template_named(self.template)
        if reason := template.withheld.get(format):
            return (
                f"The {template.label} template is not offered as {FORMATS[format].label}, because {reason}. "
                "Choose PDF, or another template."
            )
        if self.photo and format in LATEX_FORMATS:
            return "Our LaTeX pages hold no photo. Choose PDF, or leave the photo out."
        return ""

    def require_format(self, format: str) -> None:
        if reason := self.why_not_as(format):
            raise Refusal(reason, code="format_not_offered")

    def to_json(self) -> dict[str, Any]:
        return {"format_version": OPTIONS_FORMAT, **asdict(self), "order": list(self.order)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Options":
        values = {name: value for name, value in stored.items() if name != "format_version"}
        values["order"] = tuple(values.get("order", ()))
        return cls(**values)


def _require(what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise Refusal(f"There is no {what} “{value}”. Choose one of: {', '.join(choices)}.")


@dataclass(frozen=True, slots=True)
class Setting:
    """How one kind of statement is set. Lengths are points."""

    size: float
    line_height: float
    space_before: float
    indent: float = 0.0
    centred: bool = False
    bold: bool = False
    colour: str = INK
    tracking: float = 0.0
    on_colour: bool = False  # links and separators take its colour too


@dataclass(frozen=True, slots=True)
class Design:
    """Every measurement of the page, shared by the renderers so that their pages agree."""

    options: Options
    style: Style
    family: Family
    accent: str
    width: float
    height: float
    margin: float
    after_heading: float
    settings: Mapping[Role, Setting]
    airiness: float = 1.0  # the share of the designed white space that is left
    photo: bytes = b""  # a JPEG. Pages are laid out alike without it, so counting them needs none
    east_asian: str = ""  # the language whose forms ideographs take; `lay_out` finds it

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin

    @property
    def vertical_margin(self) -> float:
        return max(self.style.smallest_margin, round(self.margin * 0.88, 1))

    @property
    def rule_colour(self) -> str:
        return self.accent if self.style.rule_weight > HAIRLINE_POINTS else _paler(self.accent, 0.5)

    @property
    def pale(self) -> str:
        """Behind dark text."""
        return _paler(self.accent, 0.9)

    @property
    def header_colour(self) -> str:
        return {"none": "", "pale": self.pale, "solid": self.accent}[self.style.header_fill]

    @property
    def header_padding(self) -> float:
        return round(HEADER_PADDING_POINTS * self.airiness, 1) if self.header_colour else 0.0

    @property
    def band_padding(self) -> float:
        return round(BAND_PADDING_POINTS * self.airiness, 1)

    @property
    def dates_width(self) -> float:
        return round(DATES_EM * self.settings["entry"].size / self.family.scale)

    @property
    def photo_size(self) -> tuple[float, float]:
        scale = min(1.0, (1 + self.airiness) / 2)
        return round(PHOTO_POINTS[0] * scale, 1), round(PHOTO_POINTS[1] * scale, 1)

    def space_between(self, previous: Statement | None, statement: Statement) -> float:
        if previous is None:
            return 0.0
        if previous.role in ("heading", "subheading") and statement.role != "heading":
            return self.after_heading
        if statement.is_first_position(previous):
            return 0.0
        return self.settings[statement.role].space_before


def _paler(colour: str, share: float) -> str:
    """This share of the way to white."""
    return bytes(int(level + (255 - level) * share) for level in bytes.fromhex(colour)).hex().upper()


def design_for(options: Options, tightness: float | None = None) -> Design:
    template = template_named(options.template)
    style = template.style
    family = FAMILIES[options.font or template.font]
    accent = ACCENTS[options.accent or style.accent]
    share = DENSITIES[options.density] if tightness is None else tightness

    def towards(designed: float, limit: float) -> float:
        return designed + (limit - designed) * min(share, 1)

    def half_points(size: float) -> float:  # Word knows no finer size
        return round(size * 2) / 2

    body = towards(style.body_size, style.smallest_body)
    size = max(half_points(body * family.scale), style.required_size)
    line = round(body * (SINGLE_SPACING if share > 1 else towards(style.leading, SMALLEST_LEADING)), 1)
    gap = 1 + (SMALLEST_GAP_SHARE - 1) * share
    name = style.name_size * (1 + (SMALLEST_NAME_SHARE - 1) * min(share, 1))
    name -= max(0, name - SMALLEST_NAME_POINTS) * max(0, share - 1) / (TIGHTEST - 1)
    name = half_points(name * family.scale)
    contact = max(size - 0.5, style.required_size)
    headline = half_points(size * 1.17)
    heading = size + 0.5 if share > 1 else half_points(size * style.heading_size / style.body_size)
    centred = style.centred_header
    tracking = round(heading * 0.05, 1) if style.capital_headings else 0.0
    settings: dict[Role, Setting] = {
        "name": Setting(
            name, round(name * 1.2), 0, centred=centred, bold=not style.light_name,
            colour=INK if style.dark_name else accent,
        ),
        "headline": Setting(headline, round(headline * 1.3), 0, centred=centred),
        "contact": Setting(contact, line, round(3 * gap, 1), centred=centred, colour=QUIET_INK),
        "heading": Setting(
            heading, round(heading * 1.25), round(style.section_gap * gap, 1),
            centred=style.centred_headings, bold=not style.light_headings, colour=accent, tracking=tracking,
        ),
        "subheading": Setting(size, line, round(style.entry_gap * gap, 1), colour=accent),
        "entry": Setting(size, line, round(style.entry_gap * gap, 1)),
        "position": Setting(size, line, round(style.entry_gap * gap * POSITION_GAP_SHARE, 1)),
        "detail": Setting(size, line, 0),
        "paragraph": Setting(size, line, round(style.paragraph_gap * gap, 1)),
        "bullet": Setting(size, line, round(1.8 * gap, 1), indent=13),
    }  # fmt: skip
    if style.dark_name:
        settings["headline"] = replace(settings["headline"], colour=accent)
    if style.header_fill == "solid":
        for role in ("name", "headline", "contact"):
            settings[role] = replace(settings[role], colour=WHITE, on_colour=True)
    width, height = PAPERS[options.paper]
    margin = round(towards(style.margin, style.smallest_margin), 1)
    return Design(options, style, family, accent, width, height, margin, round(4.5 * gap, 1), settings, gap)
