import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.core.engine.errors import Refusal
from apps.evidence.engine.extract import read_document
from apps.evidence.engine.extract.plain import LABELS, plain_texts
from tests.support.documents import rows_of, short_resume

TEXT = "Maren Oakhill\n\nEXPERIENCE\n----------\nWard Manager      2019 - 2023\n- Kept the café's budget\n"


@pytest.mark.parametrize(
    "saved",
    [
        TEXT,
        "\ufeff" + TEXT,
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("é", "e\u0301"),
        TEXT.replace(" ", "\xa0"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(saved):
    document = read_document(saved.encode())
    assert rows_of(document) == [
        "Maren Oakhill",
        "EXPERIENCE",
        "Ward Manager | 2019 - 2023",
        "Kept the café's budget",
    ]
    assert [(line.ruled, line.bullet) for line in document.blocks[0].lines][1::2] == [
        (True, False),
        (False, True),
    ]


def test_markdown_marks_become_looks():
    words = read_document(b"# Maren\n**Nurse** at [Elm](https://example.com) first_last@example.com").words
    assert [(word.text, word.bold, word.link) for word in words] == [
        ("Maren", True, ""), ("Nurse", True, ""), ("at", False, ""), ("Elm", False, "https://example.com"),
        ("first_last@example.com", False, ""),
    ]  # fmt: skip


def test_every_pdf_extractor_is_named_and_reads_a_plain_file():
    texts = plain_texts(short_resume().done())
    assert list(texts) == ["pdfium", "pdfplumber", "poppler", "poppler-layout"]
    assert all("Maren Oakhill" in text and name in LABELS for name, text in texts.items())


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.text(st.one_of(st.sampled_from("ab #*-•\t\n\u200b☎|"), st.characters(codec="utf-8")), max_size=80))
def test_any_text_is_read_or_refused(text):
    try:
        document = read_document(text.encode())
    except Refusal as refusal:
        assert refusal.code in ("empty", "wrong_type")
        return
    assert all(word.text.strip() for word in document.words)
