import pytest

from apps.evidence.engine.extract.ocr.agreement import reconciled
from apps.evidence.engine.extract.ocr.spacing import Spelt
from apps.evidence.engine.structure.review import CLEAR_WORD

RISE, SPACING = 20, 2


def read(text, confidence, space=10):
    words, left = [], 0
    for word in text.split():
        words.append(Spelt(word, left, left + 12 * len(word), confidence))
        left = words[-1].right + space
    return words


@pytest.mark.parametrize(
    ("first", "second", "text", "asked"),
    [
        (read("Harbor Lane", 0.4), read("Harbor Lane", 0.7), "Harbor Lane", False),
        (read("Harhor Lanc", 0.3), read("Harbor Lane", 1), "Harbor Lane", False),
        (read("Harhor", 0.3), read("Harbar", 0.9), "Harbar", True),
        (read("Sales", 0.82), read("Sates", 0.99), "Sates", True),
        (read("2016", 0.95), read("2018", 1), "2018", True),
        (read("2016", 0.95), read("2O1b", 0.3), "2016", True),
        (read("Li Na", 0.8), read("LiNa", 1), "Li Na", False),
        (read("Resp onsable", 0.6, space=2), read("Responsable", 1), "Responsable", False),
        (read("Mar 19", 0.3), read("Mar '19", 0.9), "Mar '19", False),
        (read("08/2019 9 Leeds", 0.9), read("08/2019 Leeds", 1), "08/2019 9 Leeds", False),
        (read("Logís ica", 0.5), read("Logística", 1), "Logística", False),
        (read("MAY (ICU)", 0.97), read("MA Y (icu)", 1), "MAY (ICU)", False),
        (read("ZOE", 0.96), read("ZOË", 0.7), "ZOË", False),
        (
            read("ada lund@example.com", 0.6, space=6),
            read("ada.lund@example.com", 1),
            "ada.lund@example.com",
            False,
        ),
        (
            read("0188 ada@example.com", 0.9, space=30),
            read("0188ada@example.com", 1),
            "0188 ada@example.com",
            False,
        ),
        (read("Morvan Ë Fils", 0.88), read("Morvan & Fils", 0.9), "Morvan & Fils", False),
    ],
)
def test_two_readings_make_one_that_is_doubted_where_they_differ(first, second, text, asked):
    words = reconciled(first, second, RISE, SPACING)
    assert " ".join(word.text for word in words) == text
    assert any(word.rival or word.confidence < CLEAR_WORD for word in words) == asked
