import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.accounts.engine.roster import Person, read_roster
from apps.accounts.engine.tables import write_csv
from apps.core.engine.errors import Refusal

CLASS = (Person("zoe@uni.example", "Zoë Marsh"), Person("o'neil@uni.example", "Tam O'Neil"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email\nZoë Marsh,zoe@uni.example\nTam O'Neil,o'neil@uni.example",
        "\ufeffsep=;\r\nE-Mail;Vorname;Name\r\nZOE@uni.example ;Zoë;Marsh\r\n;;\r\n"
        "o'neil@uni.example;Tam;O'Neil\r\n",
        "Class list, autumn\nAsk office@uni.example\n\nID\tLast name\tFirst name\tEmail address\n"
        "1\tMarsh\tZoë\tzoe@uni.example\n2\tO'Neil\tTam\tmailto:o’neil@uni.example\n",
        "Zoë,Marsh,zoe@uni.example\rTam,O'Neil,o'neil@uni.example\r",
        "Zoë Marsh <zoe@uni.example>; Tam O'Neil <o'neil@uni.example>",
        "Student,Adviser email,Email\nZoë\xa0Marsh,a@uni.example,zoe@uni.example\u200b\n"
        "Student,Adviser email,Email\nTam O'Neil,b@uni.example,o'neil@uni.example\n",
    ],
)
def test_every_way_of_saving_gives_the_same_class(text):
    roster = read_roster(text.encode())
    assert (roster.people, roster.problems) == (CLASS, ())


def test_bad_rows_are_named_and_good_ones_kept():
    roster = read_roster(b"Name,Email\nAl,al@uni\n\nBo,bo@uni.example\nCy,\nBo,BO@uni.example\n")
    assert roster.people == (Person("bo@uni.example", "Bo"),)
    assert roster.problems == (
        "Row 2: “al@uni” is not an e-mail address.",
        "Row 5: “Cy” has no e-mail address.",
        "Row 6: bo@uni.example is already in the list.",
    )


def test_a_name_in_another_encoding_is_left_out_rather_than_garbled():
    roster = read_roster("Name,Email\nZoë,zoe@uni.example\n".encode("cp1252"))
    assert roster.people == (Person("zoe@uni.example", ""),)
    assert "CSV UTF-8" in roster.problems[0]


def test_excels_plain_csv_loses_only_what_it_names():
    saved = "Prénom;Nom;Courriel\r\nBo;Chen;bo@uni.example\r\nTam;Neil;tam@uni.example\xa0\r\n;;\r\n"
    roster = read_roster(saved.encode("cp1252"))
    assert roster.people == (Person("bo@uni.example", "Bo Chen"),)
    (problem,) = roster.problems
    assert problem.startswith("Row 3") and "CSV UTF-8" in problem


def test_a_workbook_is_refused_with_the_way_out():
    with pytest.raises(Refusal, match="CSV UTF-8"):
        read_roster(b"PK\x03\x04\x14\x00\x00")


@given(st.lists(st.sampled_from([*',;\t"\n\r<>', "Email", "Name", "a@b.example", "x", "@"])).map("".join))
def test_any_text_gives_unique_addresses_or_a_refusal(text):
    try:
        addresses = [person.email for person in read_roster(text.encode()).people]
    except Refusal as refusal:
        assert refusal.message
    else:
        assert addresses and len(set(addresses)) == len(addresses)


@given(st.text('=+-@＝ \t\r\n,;"a1'), st.sampled_from(",;\t"))
def test_no_cell_opens_as_a_formula_in_any_locale(text, delimiter):
    written = write_csv([["first", text]]).decode("utf-8-sig")
    for row in csv.reader(io.StringIO(written, newline=""), delimiter=delimiter):
        assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)
