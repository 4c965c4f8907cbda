"""The ways in which people lay a resume out, drawn at random."""

from dataclasses import dataclass
from random import Random
from typing import Literal

# A head is written as rows parted by " / " and cells by " > ". A field may be *bold* or _italic_.
# {t} is the title or degree, {o} the employer or school, {p} the place, {d} the period, {at} the word "at".
HEADS = (
    "*{t}* > {d} / _{o}_ > _{p}_",
    "*{o}* > {p} / _{t}_ > _{d}_",
    "*{t}*, {o} > {d}",
    "*{o}*, {p} > {d} / {t}",
    "*{t}* / {o} | {p} | {d}",
    "*{t} | {o}* / {d}",
    "{d} / *{t}* / {o}, {p}",
    "*{t} {at} {o}* > {d}",
    "{o} - {p} / {t} ({d})",
    "*{o}* / {t} / {d} / {p}",
    "{t}, {o}, {p} > {d}",
    "*{t}* – {o} / _{d} · {p}_",
    "*{o}* — _{t}_ / {d}",
    "{d}: *{t}*, {o}",
    "*{t}* / {o} / {d} > {p}",
    "{t} / {o} / {d}",
    "*{o}, {t}* > {p} / > {d}",
    "*{t}* > *{o}* > {d}",
    "{d} | {t} | {o} | {p}",
    "*{t}* ({d}) / {o} ({p})",
    "{o} > {d} / *{t}* > {p}",
)
GUTTER_HEADS = (
    "*{t}*, _{o}_, {p}",
    "*{t}* / {o}, {p}",
    "*{o}* > {p} / {t}",
    "{t} {at} {o}",
    "{o}, {p} / {t}",
)
BANNER_HEADS = (("*{o}* > {p}", "_{t}_ > {d}"), ("*{o}*, {p}", "{t} ({d})"), ("*{o}*", "*{t}* / {d} / {p}"))
DATES = (
    "{short} {year}",
    "{long} {year}",
    "{month:02}/{year}",
    "{month:02}.{year}",
    "{year}",
    "{year}-{month:02}",
    "{short}. {year}",
)


@dataclass(frozen=True, slots=True)
class Layout:
    seed: int
    kind: Literal["plain", "gutter", "banner"]
    sidebar: Literal["left", "right"] | None
    job_head: str
    banner: str  # the employer's row, above its roles
    study_head: str
    date: str
    dash: str
    marker: str  # "" for paragraphs
    font: Literal["Helvetica", "Times", "Courier"]
    size: float
    heading_growth: float
    heading_capitals: bool
    heading_ruled: bool
    entry_gap: float  # in ems
    centred_name: bool
    blurb: bool  # a line about the employer
    education_first: bool


def layout(seed: int) -> Layout:
    random = Random(f"layout-{seed}")
    kind: Literal["plain", "gutter", "banner"] = random.choice(
        ("plain", "plain", "plain", "gutter", "banner")
    )
    banner, role = random.choice(BANNER_HEADS)
    head = random.choice(GUTTER_HEADS if kind == "gutter" else HEADS)
    sidebar: Literal["left", "right"] | None = random.choice((None, None, None, "left", "right"))
    return Layout(
        seed=seed,
        kind=kind,
        sidebar=sidebar,
        job_head=role if kind == "banner" else head,
        banner=banner if kind == "banner" else "",
        study_head=head if kind == "gutter" or random.random() < 0.6 else random.choice(HEADS),
        date=random.choice(DATES),
        dash=random.choice((" – ", " - ", "–", " — ")),
        marker=random.choice(("•", "•", "•", "-", "–", "")),
        font=random.choice(("Helvetica", "Helvetica", "Times", "Times", "Courier")),
        size=random.choice((9.0, 10.0, 10.5, 11.0)),
        heading_growth=random.choice((1.0, 1.15, 1.4)),
        heading_capitals=random.random() < 0.6,
        heading_ruled=random.random() < 0.5,
        entry_gap=random.choice((0.3, 0.7, 1.2)),
        centred_name=random.random() < 0.4,
        blurb=random.random() < 0.15,
        education_first=random.random() < 0.25,
    )
