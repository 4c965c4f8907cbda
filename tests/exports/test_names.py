"""A name prints in its upload's order, and otherwise in the customary one."""

import pytest

from apps.evidence.engine.extract import read_document
from apps.evidence.engine.read import interpret
from apps.exports.engine.export import render, verify
from apps.exports.engine.habits import file_stem
from apps.exports.engine.names import name_of, signature_of
from apps.exports.engine.spans import text_of
from apps.resumes.engine.load import from_reading
from tests.exports.samples import rowan_with


def uploaded(head):
    text = render(rowan_with(), "txt").data.decode().partition("\n")[2]
    return from_reading(interpret(read_document(f"{head}\n{text}".encode())))


@pytest.mark.parametrize(
    "name",
    [
        "Minh Châu Trần", "Trần Minh Châu", "Trần Quốc Văn", "Lê Anh", "Zhang Xiaoming", "Xiaoming Zhang",
        "Okonkwo, Maya", "周雨桐",
    ],
)  # fmt: skip
def test_an_uploaded_name_keeps_its_order(name):
    resume = uploaded(name)
    rendered = render(resume, "txt")
    assert (rendered.outline.statements[0].text, verify(rendered).report.problems) == (name, ())
    assert file_stem(resume, "CV") == "-".join([*name.replace(",", "").split(), "CV"])


@pytest.mark.parametrize(
    ("head", "signed"),
    [
        ("Zhang Xiaoming", "Zhang Xiaoming"),
        ("Okonkwo, Maya", "Maya Okonkwo"),
        ("Surname: Zhang\nFirst name: Xiaoming", "Xiaoming Zhang"),
    ],
)
def test_a_signature_follows_the_upload_but_not_a_list_or_a_form(head, signed):
    assert signature_of(uploaded(head).basics) == signed


@pytest.mark.parametrize(
    ("given", "printed"),
    [("Lan Thị", "Lan Thị Phạm"), ("Đức Văn", "Phạm Đức Văn"), ("Thị Lan", "Phạm Thị Lan")],
)
def test_given_names_that_end_in_a_middle_name_are_in_western_order(given, printed):
    assert text_of(name_of(rowan_with(basics={"fname": given, "lname": "Phạm"}).basics)) == printed
