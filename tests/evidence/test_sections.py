import pytest

from apps.evidence.engine.structure.sectioning.headings import kind_of
from apps.language.languages import load_all
from tests.evidence.resume_pages import STUDIES, TOP, WORK, columns, doubts, read, with_section


@pytest.mark.parametrize("language", load_all(), ids=lambda language: language.code)
def test_every_listed_heading_names_its_own_section(language):
    found = {
        heading: kind_of(heading.upper())[0]
        for headings in language.headings.values()
        for heading in headings
    }
    assert found == {heading: kind for kind, headings in language.headings.items() for heading in headings}


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Volunteer & Community Experience", "volunteering"),
        ("Additional Work History", "experience"),
        ("Education & Certifications", "education"),
        ("Experience (continued)", "experience"),
        ("E D U C A T I O N", "education"),
        ("Quarterly results", None),
    ],
)
def test_headings_that_are_not_listed(heading, kind):
    assert kind_of(heading)[0] == kind


def test_an_unknown_heading_is_known_by_its_style():
    resume = with_section("Things I Grow", "- Tomatoes\n- Quinces")
    assert resume["customSections"] == [
        {"sectionTitle": "Things I Grow", "description": ["Tomatoes", "Quinces"]}
    ]
    assert resume["layout"] == [["basics", "experience", "education", "Things I Grow"]]


def test_a_language_that_we_do_not_know_is_read_and_marked():
    resume = read(f"""{TOP}
        ## Werkervaring
        *Projectleider* > 2019 – 2022
        Berenschot B.V., Utrecht
        - Verantwoordelijk voor nieuwe systemen
        ## Opleiding
        *MSc Bestuurskunde* > 2013 – 2015
        Universiteit Leiden
    """)
    assert columns(resume, "experience", "position", "company") == [("Projectleider", "Berenschot B.V.")]
    assert [finding["code"] for finding in resume["x-evidence"]["findings"]] == ["language_not_supported"]
    assert {"/experience", "/education"} <= set(doubts(resume))


def test_a_file_with_no_jobs_or_studies_needs_review():
    evidence = read("Dear Ms Patel,\nI am writing to you about the weather, which has been very fine.")[
        "x-evidence"
    ]
    assert evidence["status"] == "review_required"
    assert "structure_not_found" in [finding["code"] for finding in evidence["findings"]]


def test_a_student_with_no_jobs_is_not_asked_about_them():
    assert doubts(read(f"{TOP}{STUDIES}\n## Skills\nPython, SQL")) == []


def test_labelled_lists_go_to_their_own_sections():
    resume = with_section(
        "Skills & Interests",
        "*Languages:* Python, C/C++, SQL (Postgres, MySQL)\n"
        "*Spoken:* Fluent French, Spanish (B2)\n*Interests:* Chess, rowing",
    )
    assert resume["skills"]["items"] == [
        {"category": "Languages", "skills": ["Python", "C/C++", "SQL (Postgres, MySQL)"]}
    ]
    assert columns(resume, "languages", "name", "level") == [("French", "Fluent"), ("Spanish", "B2")]
    assert columns(resume, "interests", "name") == [("Chess",), ("rowing",)]


def test_certifications():
    resume = with_section(
        "Certifications",
        "- Cloud Architect – Associate, Nimbus Institute (2020)\n- First Aid | Red Kite | May 2019",
    )
    assert columns(resume, "certifications", "name", "issuer", "date") == [
        ("Cloud Architect – Associate", "Nimbus Institute", "2020"),
        ("First Aid", "Red Kite", "May 2019"),
    ]


def test_projects_with_and_without_dates():
    resume = with_section(
        "Projects", "*Ledgerlint* | _Go_ > 2021\n- Checks ledgers\n\n*Tide Clock*\n- Shows the tide"
    )
    assert columns(resume, "projects", "name", "startYear") == [("Ledgerlint", 2021), ("Tide Clock", None)]


@pytest.mark.parametrize(
    "citation",
    [
        "1. Okonkwo, M., Patel, A., & Cho, L. (2020). Tides under stress. Journal of Shores, 52(3), 100–110.",
        "M. Okonkwo and A. Patel, “Tides under stress,” Journal of Shores, 2020.",
        "Okonkwo M, Patel A. Tides under stress. Journal of Shores. 2020;175:1-12.",
    ],
)
def test_citations(citation):
    assert columns(with_section("Publications", citation), "publications", "name", "publisher", "date") == [
        ("Tides under stress", "Journal of Shores", "2020")
    ]


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("Mary Ellen Cho", (None, "Mary Ellen", "Cho", None)),
        ("Dr. Katharina von Stein", ("Dr.", "Katharina", "von Stein", None)),
        ("ROBERT T. HALVORSEN III", (None, "ROBERT T.", "HALVORSEN", "III")),
        ("Jessica Morgan, RN, BSN", (None, "Jessica", "Morgan", "RN, BSN")),
        ("Carlos García Olmedo", (None, "Carlos", "García Olmedo", None)),
        ("María del Carmen Ruiz de la Peña", (None, "María del Carmen", "Ruiz de la Peña", None)),
        ("Resume of Hunter Baker", (None, "Hunter", "Baker", None)),
    ],
)
def test_names(written, parts):
    basics = read(f"# {written}\nme@example.com{WORK}")["basics"]
    assert tuple(basics.get(name) for name in ("prefix", "fname", "lname", "suffix")) == parts


def test_a_name_under_a_larger_job_title():
    basics = read(f"# Senior Data Engineer\n*Maya Okonkwo*\nmaya.okonkwo@example.com{WORK}")["basics"]
    assert (basics["fname"], basics["lname"], basics["targetJobTitle"]) == (
        "Maya",
        "Okonkwo",
        "Senior Data Engineer",
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "12 Elm Street, Boston, MA 02138 617-555-0100",
            {
                "address": "12 Elm Street",
                "city": "Boston",
                "state": "MA",
                "postalCode": "02138",
                "phone": "617-555-0100",
            },
        ),
        ("Fax: 030 2312 5000 | Tel: +49 (0)30 2312 5111", {"phone": "+49 (0)30 2312 5111"}),
        (
            "8 rue Hugo, 69002 Lyon, France · Born 17.03.1991",
            {"city": "Lyon", "country": "France", "dob": "17.03.1991", "phone": None},
        ),
        ("Nationality: Irish | Willing to relocate", {"nationality": "Irish", "openToRelocate": True}),
        ("maya [at] example [dot] com", {"email": "maya@example.com"}),
        ("linkedin.com/in/maya-o | github.com/maya", {"linkedinUrl": "linkedin.com/in/maya-o"}),
    ],
)
def test_contact_details(line, expected):
    basics = read(f"# Maya Okonkwo\n{line}{WORK}")["basics"]
    assert {name: basics.get(name) for name in expected} == expected


def test_a_referees_details_are_not_the_candidates():
    basics = read(f"# Maya Okonkwo{WORK}\n## References\nAnjali Patel, anjali@example.com, (415) 555-0100")[
        "basics"
    ]
    assert "email" not in basics and "phone" not in basics


def test_a_scanned_heading_may_have_lost_its_first_letters():
    assert kind_of("CATION", forgiving=True) == ("education", True)
    assert kind_of("CATION") == kind_of("LOCATION", forgiving=True) == (None, False)
