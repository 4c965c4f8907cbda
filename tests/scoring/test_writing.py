from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.language.verbs import form_of, gerund, past
from apps.scoring.engine.score import most_useful, score
from tests.scoring.making import AS_OF, resume, role

STRONG = "Cut waiting time by 30% by redesigning the rota"


def result_for(*roles, **options):
    result = score(resume(*roles, skills=["Triage"], education=[{"studyType": "BA"}], **options), as_of=AS_OF)
    return replace(result, findings=[finding for finding in result.findings if finding.area == "writing"])


def rules(*roles, **options):
    return {finding.rule for finding in result_for(*roles, **options).findings}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (STRONG, set()),
        ("Moved the shop to S3 in 2021", {"no_result"}),
        ("Responsible for 12 wards", {"weak_opening"}),
        ("Helped cut picking errors by 30%", {"weak_opening"}),
        ("Helped cut picking errors by 30% by relabelling the bins", set()),
        ("Duties included filing, typing and post", {"weak_opening", "duty_list", "no_result"}),
        ("Manage a team of 6", {"tense"}),
        ("Design of 3 bridges", set()),
        ("Trained my team of 6", {"pronoun"}),
        ("Ran 4 Phase I trials", set()),
        ("Led 6 people as a team player", {"cliche"}),
        ("Recieved 3 awards", {"spelling"}),
        ("Analyzed 9 specialty deliverables with kubectl and pytest, modelling centre behaviour", set()),
        ("Led 6 people " + "and more people " * 14, {"length"}),
    ],
)
def test_each_fault_is_found_and_good_lines_are_left_alone(line, expected):
    assert rules(role("Nurse", line)) == expected


def test_only_the_third_repeat_of_an_opening_is_flagged():
    findings = result_for(role("Nurse", "Led 2 teams", "Led 3 audits", "Led 4 trials")).findings
    assert [(finding.rule, finding.excerpt) for finding in findings] == [("repeated_opening", "Led 4 trials")]


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        ({"start": (2023, 1)}, "impossible_dates"),
        ({"start": (2027, 1), "end": None}, "impossible_dates"),
        ({"end": (2022, None)}, "inconsistent_dates"),
        ({"start": None}, "inconsistent_dates"),
    ],
)
def test_dates(dates, expected):
    assert rules(role("Nurse", STRONG, **dates)) == {expected}


def test_missing_contact_and_sections_come_first():
    findings = score(resume(extra={"basics": {"fname": "Ida"}}), as_of=AS_OF).findings
    assert [finding.term for finding in findings] == ["email", "phone", "experience", "education", "skills"]
    assert [finding.term for finding in most_useful(findings)] == ["email", "experience", "phone"]


def test_a_fix_shows_as_one_more_check_passed_and_leaves_other_ids_alone():
    before, after = (
        result_for(role("Nurse", line, "Helped 9 wards"))
        for line in ("Trained my 6 aides", "Trained 6 aides")
    )
    assert (after.writing.passed, after.writing.total) == (before.writing.passed + 1, before.writing.total)
    assert after.findings[0].id in {finding.id for finding in before.findings}


def test_checks_say_where_they_do_not_cover_the_language():
    result = result_for(role("Meister", "Zuständig für 9 Monteure"), extra={"x-language": "de"})
    assert {finding.rule for finding in result.findings} == {"weak_opening"}
    assert {check.rule for check in result.writing.checks if not check.covered} == {
        "tense",
        "pronoun",
        "spelling",
    }


@pytest.mark.parametrize(
    "forms",
    ["plan planned planning", "lead led leading", "study studied studying", "manage managed managing"],
)
def test_verb_forms(forms):
    base, *others = forms.split()
    assert [past(base), gerund(base)] == others
    assert {form_of(word).base for word in others} == {base}


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=60))
def test_any_line_is_counted(line):
    result = result_for(role("Nurse", line))
    assert result.writing.total - result.writing.passed == len({finding.id for finding in result.findings})
