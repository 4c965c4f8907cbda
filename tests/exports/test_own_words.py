"""What the candidate wrote is printed as they wrote it: wording, order, marks and all."""

import io
from dataclasses import replace
from itertools import pairwise

import docx
import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from apps.core.engine.marks import Mark, tidy_marks
from apps.exports.engine.compose import outline_of
from apps.exports.engine.export import render, verify
from apps.exports.engine.options import Options
from apps.exports.engine.spans import printable, prose, text_of
from apps.resumes.engine.fields import KINDS
from apps.resumes.engine.load import load_resume
from apps.resumes.engine.model import STATEMENT, Entry, Fact, Resume, Section
from apps.resumes.engine.resume_v1 import from_resume_v1
from tests.exports.samples import (
    AUTHORS,
    ENTRY_LAYOUTS,
    FULL,
    MARKED_LINE,
    PROMOTED,
    in_pdf_and_word,
    marked,
    rowan_with,
)

TRACKER = "https://tracker.example.com/a"


@pytest.fixture(scope="module")
def full():
    return from_resume_v1(FULL)


def lines(resume, role=None, **options):
    return [s.line for s in outline_of(resume, Options(**options)).statements if role in (None, s.role)]


@pytest.mark.parametrize("template", ENTRY_LAYOUTS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_full_entry_of_any_kind_prints_all_of_its_words_and_lines(kind, template):
    texts = [spec.name for spec in KINDS[kind].fields if spec.type in ("line", "prose")]
    # A written location stands for its parts.
    fields = {name: Fact(name, f"<{name}>", STATEMENT) for name in texts if name != "location"}
    entry = Entry("entry", fields, (Fact("one", "<one>", STATEMENT), Fact("two", "<two>", STATEMENT)))
    resume = Resume(entry) if kind == "basics" else Resume(Entry("b"), (Section("s", kind, None, (entry,)),))
    printed = "\n".join(lines(resume, template=template))
    assert [fact.text for fact in entry.facts() if printed.count(fact.text) != 1] == []


@pytest.mark.parametrize(
    "line",
    [
        "Authorised to work in Canada",
        "Warehouse Clerk | Summer 2015, 2016",
        "Bachelor of Arts | Dec 2027 (expected)",
        "GPA: 3.8",
        "Tools: Proficient in Excel and SQL.",
        "Expires: May 2027",
        f"{AUTHORS} Pears in transit. Cold Things, 12(3), 45–67, 2024. doi:10.5555/ct.12",
        "Treasurer | Aug 2025 – Present",
        "FIND ME ONLINE",
        "Maps: example.com/maps",
    ],
)
def test_wording_is_kept(full, line):
    assert line in lines(full)


@pytest.mark.parametrize(
    ("joiner", "printed"),
    [("zur", "A zur B"), (",", "A, B"), ("d’", "A d’B"), ("(", "A (B)"), ("–", "A – B")],
)
def test_a_degree_is_joined_to_its_subject_as_it_was(joiner, printed):
    degree = {"studyType": "A", "studyJoiner": joiner, "area": "B"}
    assert printed in lines(rowan_with(education={"items": [degree]}))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("AWS CERTIFICATIONS", "AWS Certifications"),
        ("SQL & BI/ETL SKILLS", "SQL & BI/ETL Skills"),
        ("HIPAA TRAINING", "HIPAA TRAINING"),
        ("UNESCO WORK", "UNESCO Work"),
        ("KEY SKILLS", "Key Skills"),
        ("CERTS", "Certs"),
        ("tools of the trade", "Tools of the Trade"),
        ("it and unesco work", "IT and UNESCO Work"),
        ("what i've learnt", "What I've Learnt"),
    ],
)
def test_a_heading_keeps_its_acronyms(written, printed):
    resume = rowan_with(skills={"sectionTitle": written, "items": [{"skills": ["Audits for UNESCO"]}]})
    assert printed in lines(resume, "heading", template="student")


def test_a_heading_that_must_stay_in_capitals_keeps_its_fellows_in_them():
    resume = rowan_with(
        skills={"sectionTitle": "OSHA CARDS", "items": [{"skills": ["Rigging"]}]},
        interests={"sectionTitle": "PASTIMES", "items": [{"name": "Rowing"}]},
    )
    assert {"OSHA CARDS", "PASTIMES"} <= set(lines(resume, "heading", template="student"))


def test_an_upload_keeps_its_order_until_another_is_chosen(rowan):
    usual = ["Summary", "Experience", "Education", "Skills"]
    stated = rowan_with(layout=[["summary", "experience", "education", "skills"]])
    for resume in (load_resume(render(rowan, "txt").data).resume, stated):
        assert lines(resume, "heading", template="student") == usual
        assert lines(resume, "heading", template="student", order=("skills",)) == ["Skills", *usual[:3]]
        assert lines(resume, "heading", template="student", order=("template",))[1] == "Education"
    moved = replace(rowan, sections=rowan.sections[::-1])
    assert lines(moved, "heading", template="student") == usual[::-1]


@pytest.mark.parametrize(("format", "template"), in_pdf_and_word(ENTRY_LAYOUTS))
@pytest.mark.parametrize("second_place", ["Salem, OR", "Bend, OR"])
def test_roles_at_one_employer_print_under_it_once_and_are_read_back(template, format, second_place):
    roles = [PROMOTED[0], PROMOTED[1] | {"location": second_place}]
    read = verify(render(rowan_with(experience={"items": roles}), format, Options(template=template)))
    assert read.report.verified
    assert all(text.count("Pellam Orchards") == 1 for text in read.texts.values())
    employers = [(f.read, f.guessed) for f in read.report.fields if f.field == "company"]
    assert employers == [("Pellam Orchards", None)] * 2


def test_an_employer_of_two_roles_is_found_below_another_job():
    roles = [PROMOTED[2] | {"description": ["Loaded 40 trucks a day"]}, *PROMOTED[:2]]
    report = verify(render(rowan_with(experience={"items": roles}), "pdf", Options("technical"))).report
    assert report.verified and [field.label for field in report.fields if field.guessed is not None] == []


@pytest.mark.parametrize("turned", [False, True])
def test_roles_at_one_employer_look_like_other_roles_and_stand_apart(turned):
    rendered = render(rowan_with(experience={"items": PROMOTED}), "docx", Options(organisation_first=turned))
    statements, gap = rendered.outline.statements, rendered.design.space_between
    tones = {s.main_text: s.spans[0].tone for s in statements}
    assert {tones[role["position"]] for role in PROMOTED} == {"emphasis" if turned else "strong"}
    first, second = (gap(before, s) for before, s in pairwise(statements) if s.role == "position")
    assert first == 0 and second > 3 * rendered.design.settings["bullet"].space_before
    titles = (p for p in docx.Document(io.BytesIO(rendered.data)).paragraphs if p.style.name == "Heading 3")
    assert [title.paragraph_format.space_before for title in titles] == [0, None]  # None: its style's


@pytest.mark.parametrize("format", ["pdf", "docx", "txt", "md"])
def test_a_resume_that_uses_everything_verifies(full, format):
    assert verify(render(full, format)).report.problems == ()


def assert_marked(data, italic):
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        page = pdf.pages[0]
        (line,) = page.search(MARKED_LINE, regex=False)
        assert TRACKER in [link["uri"] for link in page.hyperlinks]

    def letters(test):
        return "".join(c["text"] for c in line["chars"] if test(c)).replace(" ", "")

    assert letters(lambda c: "Bold" in c["fontname"]) == "lateordersusedtwice"
    assert letters(lambda c: "-It" in c["fontname"] or c["matrix"][2]) == italic


def test_marks_in_a_pdf(full):
    assert_marked(render(full, "pdf").data, italic="insitutwice")


def test_marks_in_latex(full, latex):
    rendered = render(full, "latex")
    assert_marked(rendered.data, italic="insitu")
    assert verify(rendered).report.problems == ()


def test_marks_in_word(full):
    document = docx.Document(io.BytesIO(render(full, "docx").data))
    line = next(paragraph for paragraph in document.paragraphs if paragraph.text == MARKED_LINE)
    assert [run.text for run in line.runs if run.bold] == ["late orders", "used ", "twice"]
    assert [run.text for run in line.runs if run.italic] == ["in situ", "twice"]
    assert [(link.text, link.url) for link in line.hyperlinks] == [("parts tracker", TRACKER)]


def test_marks_in_html_markdown_and_plain_text(full):
    markdown = MarkdownIt("commonmark").render(render(full, "md").data.decode())
    for html in (render(full, "html").data.decode(), markdown):
        for piece in ("<strong>late orders</strong>", "<em>in situ</em>", "re<strong>used", TRACKER):
            assert piece in html
    assert f"a parts tracker ({TRACKER}), built" in render(full, "txt").data.decode()


@pytest.mark.parametrize("address", ["javascript:alert(1)", "file:///etc/hosts", "data:text/html,x"])
def test_an_unsafe_link_keeps_only_its_words(address):
    marks = {"/experience/items/0/description/0": marked("See my work", ("my work", "link", address))}
    outline = outline_of(rowan_with(bullets=["See my work"], **{"x-marks": marks}), Options())
    line = next(statement for statement in outline.statements if statement.text == "See my work")
    assert not any(span.link for span in line.spans)


@given(
    st.text("ab *_.(\\<!&\n\u00a0\u200b", min_size=1, max_size=12).map(lambda text: f"x{text}x"),
    st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14), st.sampled_from(["bold", "italic", "link"]))),
)
def test_marks_never_change_the_words(text, stretches):
    marks = tidy_marks(text, (Mark(*s, TRACKER if s[2] == "link" else "") for s in stretches))
    fact = Fact("line", text, STATEMENT, marks=marks)
    assert text_of(prose(fact)).split() == printable(text).split()
    resume = Resume(Entry("basics"), (Section("s", "custom", entries=(Entry("e", bullets=(fact,)),)),))
    *_, line = (t for t in MarkdownIt("commonmark").parse(render(resume, "md").data.decode()) if t.children)
    assert "".join(t.content for t in line.children if t.type == "text").split() == printable(text).split()
