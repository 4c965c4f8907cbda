"""What sets the designs apart: their columns, their colour, and the formats that they can give."""

import io
import json
import re
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from apps.core.engine.errors import Refusal
from apps.core.engine.schemas import first_fault
from apps.exports.engine import adjust
from apps.exports.engine.compose import outline_of
from apps.exports.engine.export import render, verify, verify_or_adjust
from apps.exports.engine.fit import typeset
from apps.exports.engine.options import Options
from apps.exports.engine.readback import text
from apps.exports.engine.templates import FUNDERS, TEMPLATES
from apps.scoring.engine.ats.judge import judge_file
from apps.scoring.engine.ats.measure import measure_file
from apps.scoring.engine.policy import load_policy
from apps.workspace.api.tokens import issue_token
from apps.workspace.sample import thumbnails
from resumide.commands import export
from tests.exports.samples import ROWAN, rowan_with
from tests.exports.test_pages import Tab

EVERYDAY = [name for name, template in TEMPLATES.items() if template.profile != FUNDERS]


def run(folder, *arguments, resume=ROWAN):
    (folder / "rowan.json").write_text(json.dumps(resume))
    return export.main([str(folder / "rowan.json"), "--out", str(folder / "out"), *arguments])


def distance(one, other):
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def test_each_thumbnail_is_nearest_to_its_own_template_as_it_is_drawn_today():
    stored = {name: Image.open(thumbnails.STATIC / each.thumbnail) for name, each in TEMPLATES.items()}
    assert len(list(thumbnails.STATIC.glob("designs/*"))) == len(stored)
    closest = min(distance(*pair) for pair in combinations(stored.values(), 2))
    for name, template in TEMPLATES.items():
        fresh = Image.open(io.BytesIO(thumbnails.picture_of(template)))
        assert distance(fresh, stored[name]) < closest / 4, name


def test_the_picker_asks_for_no_render_but_the_chosen_design(owner, rowan):
    page = Tab(owner, rowan).page()
    assert len(re.findall(r'src="/static/designs/', page)) == len(TEMPLATES)
    assert page.count("/preview?") == 1


@pytest.mark.parametrize("format", ["pdf", "docx", "latex"])
def test_dates_in_the_margin_are_read_before_their_title_however_long(request, format):
    if format == "latex":
        request.getfixturevalue("latex")
    study = ROWAN["education"]["items"][0] | {
        "startMonth": 9,
        "startYear": 2029,
        "endMonth": 6,
        "endYear": 2033,
    }
    resume = rowan_with(education={"items": [study | {"currentlyStudyHere": True}]})
    rendered = render(resume, format, Options("timeline"))
    read = verify(rendered)
    assert read.report.problems == ()
    plain = " ".join(read.texts["python-docx" if format == "docx" else "pdfplumber"].split())
    assert "Mar 2021 – Present Logistics Manager" in plain
    assert "Sep 2029 – Jun 2033 (expected) " in plain


def test_columns_may_be_read_in_turn_or_across_but_each_must_keep_its_order(rowan):
    outline = outline_of(rowan, Options("sidebar"))
    main, side = ([s.text for s in outline.statements if s.in_sidebar == each] for each in (False, True))

    def codes(*lines):
        return [problem.code for problem in text.compare(outline, "A reader", "\n".join(lines))]

    assert (
        codes(*side, *main) == codes(*map(" ".join, zip(side, main, strict=False)), *main[len(side) :]) == []
    )
    assert codes(*main, *reversed(side)) == codes(*side, *reversed(main)) == ["text_order"]
    assert codes(*main, *side[:-1]) == ["text_missing"]
    assert codes(*main, *side, "Stray") == ["text_extra"]


def test_a_dash_that_ends_a_line_may_be_dropped_by_a_reflowing_reader():
    outline = outline_of(rowan_with(bullets=["Ran Freight - West"]), Options())
    got = "\n".join(statement.text for statement in outline.statements).replace("Freight - ", "Freight ")
    assert text.compare(outline, "A reader", got, reflows=True) == []


def test_an_address_too_long_for_the_sidebar_stays_whole_under_the_name():
    resume = rowan_with(basics={"email": "rowan.achterberg.logistics@quillfeather.example.com"})
    rendered = render(resume, "pdf", Options("sidebar"))
    assert not any(s.in_sidebar for s in rendered.outline.statements if s.role == "contact")
    assert verify(rendered).report.verified


@pytest.mark.parametrize(("order", "first"), [((), "skills"), (("certifications",), "certifications")])
def test_skills_lead_the_sidebar_unless_an_order_was_set(order, first):
    resume = rowan_with(certifications={"items": [{"name": "Forklift Licence"}]})
    statements = outline_of(resume, Options("sidebar", order=order)).statements
    assert next(s.section for s in statements if s.in_sidebar and s.role == "heading") == first


def test_the_sidebars_cost_is_that_of_the_file_against_one_column(tmp_path, capsys, rowan):
    def measured(options):
        rendered = render(rowan, "pdf", options)
        return judge_file(measure_file(rendered.data, verify(rendered).reading), load_policy()).score

    assert run(tmp_path, "--format", "pdf", "--template", "sidebar") == 0
    out, error = capsys.readouterr()
    report, options = json.loads(out), Options("sidebar", "letter")
    cost, scores = report["sidebar"], (measured(options), measured(replace(options, one_column=True)))
    assert (cost["score"], cost["one_column_score"]) == scores
    assert cost["points"] == pytest.approx(scores[1] - scores[0], abs=0.05) and cost["points"] > 0
    assert f"{scores[0]:g} with the sidebar" in error
    assert first_fault("artifact.1", report) is None


def test_the_page_shows_the_cost_and_offers_no_word_file_with_a_sidebar(owner, rowan):
    tab = Tab(owner, rowan)
    points = tab.make(template="sidebar").report["sidebar"]["points"]
    assert f"The sidebar costs {points:.1f} points." in tab.page()
    assert 'value="docx" disabled' in tab.page()
    refused = tab.post(template="sidebar", format="docx")
    assert (refused.status_code, tab.analysis.artifacts.count()) == (422, 1)
    assert 'value="pdf" checked' in tab.post(template="sidebar", format="docx", preview=1).text


def test_a_format_that_a_design_cannot_give_is_refused_with_the_reason(
    tmp_path, capsys, client, owner, rowan
):
    assert run(tmp_path, "--format", "docx", "--template", "sidebar") == 1
    assert "not offered as Word, because its columns would need a table" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
    with pytest.raises(Refusal, match="not offered as LaTeX source"):
        render(rowan, "tex", Options("banner"))
    address = f"/api/v1/analyses/{Tab(owner, rowan).analysis.pk}/exports"
    asked, token = {"template": "sidebar", "format": "docx"}, issue_token(owner, "script")
    response = client.post(address, asked, "application/json", headers={"Authorization": f"Bearer {token}"})
    assert (response.status_code, "not offered as Word" in response.text) == (422, True)


@pytest.mark.parametrize(
    ("basics", "flags", "paper"),
    [({}, [], "letter"), ({"country": "Germany"}, [], "a4"), ({}, ["--paper", "a4"], "a4")],
)
def test_the_commands_paper_follows_the_resumes_country(tmp_path, capsys, basics, flags, paper):
    run(tmp_path, "--format", "docx", *flags, resume=ROWAN | {"basics": ROWAN["basics"] | basics})
    assert json.loads(capsys.readouterr().out)["options"]["paper"] == paper


def test_a_page_that_is_full_in_the_plainest_design_is_one_page_in_every_other():
    def pages(count, template):
        resume = rowan_with(bullets=["Planned the weekly routes of forty drivers " * 2] * count)
        return len(typeset(resume, Options(template, fit_pages=1)).pages)

    most = next(count for count in range(60, 0, -1) if pages(count, "professional") == 1)
    assert [name for name in EVERYDAY if pages(most - 1, name) > 1] == []


def test_a_second_column_is_given_up_only_to_reach_the_page_limit():
    def fit(count):
        resume = rowan_with(bullets=["Planned the weekly routes of forty drivers " * 3] * count)
        rendered = render(resume, "pdf", Options("sidebar", fit_pages=1))
        return rendered.fit.pages, rendered.has_sidebar, rendered.fit.one_column

    assert [fit(5), fit(40), fit(56)] == [(1, True, False), (1, False, True), (2, True, False)]


@pytest.mark.parametrize("gaps_help", [True, False])
def test_columns_that_a_reader_shuffles_are_respaced_or_give_way_to_one(rowan, monkeypatch, gaps_help):
    if not gaps_help:
        monkeypatch.setattr(adjust, "NUDGES", ())
    made = render(rowan, "pdf", Options("sidebar"))
    *rest, heading, group, skills = made.outline.statements
    shuffled = replace(made.outline, statements=(*rest, skills, group, heading))
    rendered, read = verify_or_adjust(rowan, replace(made, data=made.format.renderer(shuffled, made.design)))
    assert (read.report.verified, rendered.has_sidebar) == (True, gaps_help)
    assert [each.option for each in read.report.adjustments] == ([] if gaps_help else ["one_column"])
