from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.core.engine.errors import Refusal
from apps.exports.engine.compose import outline_of
from apps.exports.engine.fit import PACKED_STEPS
from apps.exports.engine.fonts import FAMILIES
from apps.exports.engine.habits import file_stem, usual_paper
from apps.exports.engine.links import mail_link, phone_link, web_link
from apps.exports.engine.options import Options, design_for
from apps.exports.engine.templates import TEMPLATES
from apps.resumes.engine import operations
from apps.resumes.engine.edits import apply, blank_resume
from apps.resumes.engine.fields import KINDS, SECTION_KINDS
from apps.resumes.engine.model import Entry, Fact, Resume, Section, Source
from tests.exports.samples import ENTRY_LAYOUTS, rowan_with

VALUES = {"flag": True, "month": 4, "year": 2019, "season": "summer", "url": "https://example.com/a"}


def lines(resume, role=None, **options):
    return [s.text for s in outline_of(resume, Options(**options)).statements if role in (None, s.role)]


def fact(id, value):
    return Fact(id, value, Source("statement"))


@pytest.mark.parametrize("template", ENTRY_LAYOUTS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_field_of_every_kind_is_printed(kind, template):
    named = Entry("basics", {"fname": fact("name", "Rowan")})
    for spec in KINDS[kind].fields:
        entry = Entry("entry", {spec.name: fact("it", VALUES.get(spec.type, "Some words"))})
        resume = Resume(entry) if kind == "basics" else Resume(named, (Section("s", kind, entries=(entry,)),))
        if spec.name != "hasPersonalPhoto":
            printed = {
                id for s in outline_of(resume, Options(template=template)).statements for id in s.facts
            }
            assert "it" in printed, spec.name


def test_every_template_orders_every_kind_of_section():
    for template in TEMPLATES.values():
        assert {*template.section_order, "profiles"} == set(SECTION_KINDS)


def test_templates_and_the_candidate_set_the_order(rowan):
    assert lines(rowan, "heading", template="student") == ["Summary", "Education", "Experience", "Skills"]
    assert lines(rowan, "heading", template="technical") == ["Summary", "Skills", "Experience", "Education"]
    assert lines(rowan, "heading", template="student", order=("skills",))[:2] == ["Skills", "Summary"]
    backwards = replace(rowan, sections=rowan.sections[::-1])
    assert lines(backwards, "heading", template="student", order=("own",))[-1] == "Summary"


@pytest.mark.parametrize(
    ("language", "heading", "dates"),
    [
        ("en", "Experience", "Mar 2021 – Present"),
        ("de", "Berufserfahrung", "März 2021 – heute"),
        ("es", "Experiencia", "mar. 2021 – actualidad"),
        ("fr", "Expérience professionnelle", "mars 2021 – aujourd’hui"),
        ("pt", "Experiência profissional", "mar. 2021 – presente"),
        ("und", "Experience", "Mar 2021 – Present"),
    ],
)
def test_headings_and_dates_follow_the_language(rowan, language, heading, dates):
    printed = lines(replace(rowan, language=language), template="student")
    assert heading in printed
    assert f"Logistics Manager {dates}" in printed


def test_own_headings_are_kept_unless_the_usual_ones_are_asked_for():
    resume = rowan_with(skills={"sectionTitle": "IT TOOLS AND TRICKS:", "items": [{"skills": ["SQL"]}]})
    assert "IT Tools and Tricks" in lines(resume, template="student")
    assert "Skills" in lines(resume, template="student", standard_headings=True)


def test_hidden_lines_and_private_notes_are_not_printed(rowan):
    role = next(rowan.entries("experience"))
    edited = apply(
        rowan, [operations.Hide(role.bullets[0].id), operations.AddNote(role.id, "A private note")]
    )
    assert set(lines(rowan)) - set(lines(edited)) == {role.bullets[0].text}
    assert set(lines(edited)) < set(lines(rowan))


def test_inline_dates_leave_nothing_at_the_right_edge(rowan):
    assert "Logistics Manager | Mar 2021 – Present" in lines(rowan, inline_dates=True)


@pytest.mark.parametrize(
    ("score", "printed"),
    [
        *((grade, f"Grade: {grade}") for grade in ("First", "2:1", "2.1", "1.3", "8.1/10", "3.5/20", "71%")),
        *((points, f"GPA: {points}") for points in ("3.64/4.0", "3.8", "4.6 / 5", "3.9 out of 4 (top 5%)")),
        ("GPA 3.8",) * 2,
        ("magna cum laude",) * 2,
    ],
)
def test_a_grade_is_labelled_unless_it_explains_itself(score, printed):
    assert printed in lines(rowan_with(education={"items": [{"institution": "Tamarack", "score": score}]}))


def test_only_an_english_resume_says_gpa():
    resume = rowan_with(education={"items": [{"institution": "Tamarack", "score": "3.64/4.0"}]})
    assert "Note: 3.64/4.0" in lines(resume, language="de")


@pytest.mark.parametrize(("score", "printed"), [("71%", "Grade: 71%"), ("Distinction", "Distinction")])
def test_an_uploaded_grade_is_labelled_as_in_the_editor(score, printed):
    fields = {"institution": fact("i", "Tamarack"), "score": Fact("s", score, Source("upload", (1,)))}
    studies = Section("education", "education", entries=(Entry("e", fields),))
    assert printed in lines(replace(blank_resume(), sections=(studies,)))


def test_scholarly_templates_list_publications_as_references():
    paper = {"name": "Is ice cold?", "publisher": "Cold Things", "date": "2024", "summary": "R. Achterberg"}
    resume = rowan_with(publications={"items": [paper]})
    assert "Is ice cold? Cold Things, 2024. R. Achterberg" in lines(resume, "bullet", template="academic")
    assert "Is ice cold? 2024" in lines(resume, "entry")


@pytest.mark.parametrize("template", ["biosketch", "narrative"])
@pytest.mark.parametrize("font", FAMILIES)
def test_a_funders_smallest_type_holds_however_tight_the_fit(template, font):
    design = design_for(Options(template=template, font=font), tightness=PACKED_STEPS[-1])
    assert min(setting.size for setting in design.settings.values()) >= 11


def test_an_empty_resume_and_unknown_options_are_refused():
    with pytest.raises(Refusal, match="nothing to print"):
        outline_of(blank_resume(), Options())
    with pytest.raises(Refusal, match="Choose one of: a4, letter"):
        Options(paper="a3")


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", "file:///etc/hosts", "data:text/html,x", "//a.com"]
)
def test_other_schemes_are_text_and_not_links(address):
    outline = outline_of(rowan_with(basics={"linkedinUrl": address}), Options())
    assert [span.link for s in outline.statements for span in s.spans if span.text == address] == [""]


@given(st.sampled_from(["", "http://", "HTTPS://a.b/", "mailto:a@", "tel:", "a.com/"]), st.text())
def test_a_link_has_one_of_four_schemes_and_no_markup(start, rest):
    for link in filter(None, (make(start + rest) for make in (web_link, mail_link, phone_link))):
        assert link.startswith(("http://", "https://", "mailto:", "tel:"))
        assert link.isascii()
        assert not set(link) & set(' <>"\\{}\n')


def test_a_trunk_zero_is_not_dialled():
    assert phone_link("+44 (0)20 7946 0000") == "tel:+442079460000"


def test_paper_and_file_name_come_from_the_resume(rowan):
    assert usual_paper(rowan) == "letter"
    assert usual_paper(rowan_with(basics={"phone": "+49 30 5550 1234"})) == "a4"
    assert file_stem(rowan_with(basics={"fname": '../Zoë "Z"'})) == "Zoë-Z-Achterberg-Resume"
