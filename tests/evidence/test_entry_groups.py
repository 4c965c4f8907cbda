"""Where one entry ends and the next begins, and what only looks like an entry."""

import pytest

from apps.evidence.engine.read import read_resume, to_resume_v1
from tests.evidence.resume_pages import STUDIES, TOP, WORK, columns, doubts, read, with_jobs, with_studies
from tests.support.documents import Paper

JOB = ("position", "company", "startYear", "endYear")
TWO_JOBS = """
    *Analyst* > 2019 – 2021
    Norvale Systems
    - Wrote the reports
    - Trained the staff

    *Clerk* > 2015 – 2019
    Tessellate Ltd
    - Kept the files
"""
BOTH = [("Analyst", "Norvale Systems", 2019, 2021), ("Clerk", "Tessellate Ltd", 2015, 2019)]


def jobs(resume):
    return columns(resume, "experience", *JOB)


def test_a_form_may_name_the_employer_after_the_duties():
    form = (
        "Dates < {2} – {3}\nPosition < {0}\nDuties < Kept the files and wrote the reports\nEmployer < {1}\n"
    )
    assert jobs(with_jobs("".join(form.format(*job) for job in BOTH))) == BOTH


def test_a_form_with_labels_that_we_do_not_know():
    form = "Company < {1}\nPosition < {0}\nLine manager < Ann Reed\nPeriod < {2} – {3}\n\n"
    resume = with_jobs("".join(form.format(*job) for job in BOTH))
    assert (jobs(resume), doubts(resume)) == (BOTH, [])


def test_a_start_and_an_end_with_a_label_each():
    resume = with_jobs("Empresa: Pão Dourado\nFunção: Padeiro\nAdmissão: 03/2018 > Saída: 11/2022")
    assert jobs(resume) == [("Padeiro", "Pão Dourado", 2018, 2022)]


@pytest.mark.parametrize(
    ("gutter", "period"),
    [
        (["2013-06 - 2018-", "02"], (2013, 2018)),
        (["2013", "-", "2018"], (2013, 2018)),
        (["2018", "-", "2013"], (2013, 2018)),
        (["Present", "2013"], (2013, None)),
    ],
)
def test_a_period_on_several_lines_of_a_gutter(gutter, period):
    paper = Paper().text(50, 70, "Maren Oakhill", 24).heading(50, 110, "Experience").lines(50, 130, gutter)
    paper.text(160, 130, "Ward Manager", font="Helvetica-Bold")
    paper.lines(160, 144, ["Elm Hospital", "Kept the budget of the ward and ordered all of its stock."])
    assert jobs(to_resume_v1(read_resume(paper.done()))) == [("Ward Manager", "Elm Hospital", *period)]


def test_whole_heads_in_a_gutter_beside_their_bullets():
    paper = Paper().text(50, 70, "Maren Oakhill", 24).heading(50, 110, "Experience")
    heads = [("2021 – 2023", "Ward Manager", "Koora"), ("2018 – 2021", "Staff Nurse", "Tessel")]
    for top, (period, title, employer) in zip((130, 190), heads, strict=True):
        paper.text(50, top, period).text(50, top + 14, title, font="Helvetica-Bold").text(
            50, top + 28, employer
        )
        paper.lines(240, top, ["• Kept the budget of the ward", "• Trained new staff", "• Planned the rota"])
    assert jobs(to_resume_v1(read_resume(paper.done()))) == [
        ("Ward Manager", "Koora", 2021, 2023),
        ("Staff Nurse", "Tessel", 2018, 2021),
    ]


def test_a_role_with_no_title_word_under_a_dated_employer():
    resume = with_jobs(
        "*Koora Ltd* > 2015 – 2021\n*Buyer* (2018 – 2021)\n- Bought\n*People Ops* (2015 – 2018)\n- Hired"
    )
    assert jobs(resume) == [("Buyer", "Koora Ltd", 2018, 2021), ("People Ops", "Koora Ltd", 2015, 2018)]


def test_a_town_beside_a_role_is_not_its_employer():
    resume = with_jobs(
        "*Koora Ltd* > 2015 – 2021\n*Buyer*, Fort Elmsby, CO (2015 – 2021)\n- Bought the stock"
    )
    assert columns(resume, "experience", "company", "location") == [("Koora Ltd", "Fort Elmsby, CO")]


def test_a_dated_assignment_stays_in_its_job():
    resume = with_jobs(f"{TWO_JOBS}- Albion Bank (2016 – 2017): Project manager for the move")
    assert jobs(resume) == BOTH


def test_a_line_about_the_employer_is_not_the_title():
    resume = with_jobs("""
        *Kerlann* > 2019 – 2021
        _Fabricant de matériel électrique_
        *Responsable Grands Comptes*

        *Ombrelle* > 2015 – 2019
        *Ingénieur*
    """)
    assert columns(resume, "experience", "position") == [("Responsable Grands Comptes",), ("Ingénieur",)]


@pytest.mark.parametrize(
    "other",
    [
        "## Employment Summary\nAnalyst, Norvale Systems > 2019 – 2021\nClerk, Tessellate Ltd > 2015 – 2019",
        "## Relevant Experience\n*Planning*\n- Planned the move\n*Fundraising*\n- Raised the money",
        "## Leadership Experience and Activities\n*Chess Club* > 2012 – 2014\nTreasurer",
    ],
)
def test_a_section_that_adds_no_job(other):
    assert jobs(read(f"{TOP}{other}\n## Work History\n{TWO_JOBS}{STUDIES}")) == BOTH


def test_a_running_head_with_an_address_is_no_job():
    upper, lower = TWO_JOBS.split("\n\n")
    assert jobs(with_jobs(f"{upper}\n\n*Maya Okonkwo* > maya@example.com | Page 2\n{lower}")) == BOTH


def test_a_job_among_the_studies_is_asked_about():
    resume = with_studies("*Elm School* > 2019 – 2020\nClassroom Assistant\n- Taught reading")
    assert "/experience" in doubts(resume)


def test_jobs_under_a_heading_that_we_missed_are_asked_about():
    resume = read(f"{TOP}## Skills\nWelding{STUDIES}\nWhat came next\n\nWelder, Koora > 2012 – 2020")
    assert "/experience" in doubts(resume)


def test_a_modest_heading_may_hold_a_word_of_an_employers_name():
    study = "*EDUCATION*\nBSc, Corriston College, 2012\n\n"
    resume = read(
        f"{TOP}\n{study}*EXPERIENCE*{TWO_JOBS}\n*CAMPUS INVOLVEMENT*\nChess Club, President, 2010 – 2012"
    )
    assert jobs(resume) == BOTH


def test_two_degrees_with_one_school_and_one_date():
    resume = with_studies(
        "*Corriston College*\nBA, Music\nCertificate, Business\nExpected Graduation: May 2027"
    )
    assert columns(resume, "education", "studyType", "institution", "endYear") == [
        ("BA", "Corriston College", 2027),
        ("Certificate", "Corriston College", 2027),
    ]


@pytest.mark.parametrize(
    ("lines", "area", "score"),
    [
        ("MBA (Finance)", "Finance", None),
        ("Baccalauréat scientifique, mention très bien", "scientifique", None),
        ("B.Sc.\nMajoring in Geology", "Geology", None),
        ("BA\nGrade: Honours (Distinction)", None, "Honours (Distinction)"),
    ],
)
def test_the_subject_is_told_from_grades_and_remarks(lines, area, score):
    resume = with_studies(f"*Corriston College* > 2014\n{lines}")
    assert columns(resume, "education", "area", "score") == [(area, score)]


def test_dated_lines_that_fill_their_cells_stay_apart():
    paper = (
        Paper().text(50, 70, "Maren Oakhill", 24).heading(50, 110, "Awards").lines(50, 130, ["2020", "2018"])
    )
    paper.lines(110, 130, ["Finalist of the Northern Rota Cup"] * 2).lines(
        290, 130, ["Elm Hall, Upper Room"] * 2
    )
    assert columns(to_resume_v1(read_resume(paper.done())), "awards", "date") == [("2020",), ("2018",)]


def test_the_label_of_a_phone_is_no_town():
    assert "city" not in read(f"# Maya Okonkwo\nwww.example.com > Mobile: 415-555-0142{WORK}")["basics"]


@pytest.mark.parametrize("head", ["13|" * 5000, "a-" * 20_000], ids=["separators", "one word"])
def test_an_endless_head_is_read(head):
    text = f"Maya Okonkwo\n\nEXPERIENCE\nAnalyst, Koora Ltd, 2019 - 2021\n{head}"
    assert columns(to_resume_v1(read_resume(text.encode())), "experience", "startYear") == [(2019,)]


def test_a_heading_may_carry_a_remark():
    resume = read(f"{TOP}{WORK}{STUDIES}\n## Publications (3 of 14)\nOkonkwo M. On moss. Flora. 2020.")
    assert columns(resume, "education", "endYear") == [(2012,)]


@pytest.mark.parametrize(
    ("details", "phone"),
    [
        ("415-555-0142 ext. 12", "415-555-0142 ext. 12"),
        ("Roll No.: 190101001\n+91 98555 01234", "+91 98555 01234"),
        ("(415) · 555 · 0142", "(415) · 555 · 0142"),
    ],
)
def test_the_phone_is_told_from_other_numbers(details, phone):
    assert read(f"# Maya Okonkwo\n{details}{WORK}")["basics"]["phone"] == phone
