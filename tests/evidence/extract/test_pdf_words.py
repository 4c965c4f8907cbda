import io

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageStat

from apps.evidence.engine.extract import read_document
from apps.evidence.engine.extract.pictures import page_pictures
from tests.support.documents import HEIGHT, PROSE, WIDTH, Paper, rows_of, short_resume


def rows(paper):
    return rows_of(read_document(paper.done(), ocr=False))


def test_words_keep_their_style_and_place():
    document = read_document(short_resume().done(), ocr=False)
    first = document.words[0]
    assert (first.text, first.size, first.bold, first.ocr) == ("Maren", 24, True, False)
    assert first.box.left == pytest.approx(50, abs=1) and first.box.top < 70 < first.box.bottom
    assert [word.id for word in document.words] == list(range(len(document.words)))


@pytest.mark.parametrize("spacing", [-0.6, 1, 2.5, 6])
def test_letter_spacing_is_removed(spacing):
    assert rows(Paper().heading(50, 60, "WORK AND ME", charSpace=spacing)) == ["WORK AND ME"]


def test_single_letters_between_separators_stay_apart():
    assert rows(Paper().text(50, 60, "C / R / Go")) == ["C / R / Go"]


def test_ligatures_are_expanded():
    assert rows(Paper().text(50, 60, "Oﬃce workﬂow", font="Embedded")) == ["Office workflow"]


def test_text_printed_twice_for_bold_is_read_once():
    assert rows(Paper().text(50, 60, "Skills list").text(50.3, 60, "Skills list")) == ["Skills list"]


def test_an_accent_drawn_apart_joins_its_letter():
    paper = Paper()
    paper.canvas.addLiteral(r"BT /F1 10 Tf 50 700 Td [(Jos) -111 (\264) 444 (e Ruiz)] TJ ET")
    assert rows(paper) == ["José Ruiz"]


def test_faked_small_capitals_are_one_word():
    document = read_document(Paper().text(50, 60, "S", 14).text(59.4, 60, "KILLS", 11).done())
    assert [(word.text, word.size) for word in document.words] == [("SKILLS", 14)]


def test_icons_are_dropped_and_part_their_neighbours():
    paper = Paper().text(50, 60, "Leeds").text(82, 60, "✉", font="ZapfDingbats").text(90, 60, "a@example.com")
    assert rows(paper) == ["Leeds | a@example.com"]


def test_a_letter_from_a_font_used_for_nothing_else_is_an_icon():
    paper = Paper().text(50, 60, "B", font="Courier").text(56.5, 60, "ann@example.com")
    assert rows(paper) == ["ann@example.com"]


def test_what_is_drawn_wins_over_a_stand_in():
    paper = Paper()
    paper.canvas.addLiteral("/Span <</ActualText (Chief Executive)>> BDC")
    paper.text(50, 60, "Summer intern").canvas.addLiteral("EMC")
    assert rows(paper) == ["Summer intern"]


def test_typed_and_drawn_bullets_mark_their_lines():
    paper = (
        Paper().text(50, 60, "• Typed").text(50, 75, "- Dashed").text(60, 90, "Drawn").text(50, 105, "Plain")
    )
    lines = read_document(paper.box(51, 85, 3, 3, "#000000").done()).blocks[0].lines
    assert [(line.text, line.bullet) for line in lines] == [
        ("Typed", True), ("Dashed", True), ("Drawn", True), ("Plain", False),
    ]  # fmt: skip


def test_keywords_in_boxes_are_cells():
    paper = Paper().box(48, 50, 36, 14, "#dddddd").box(85, 50, 60, 14, "#dddddd")
    assert rows(paper.text(50, 60, "Triage").text(86, 60, "Wound care")) == ["Triage | Wound care"]


def test_links_and_portraits_are_found():
    paper = (
        short_resume().text(300, 95, "Portfolio").picture(Image.new("RGB", (60, 80), "tan"), 450, 20, 75, 100)
    )
    paper.canvas.linkURL("https://example.com/maren", (298, HEIGHT - 98, 345, HEIGHT - 85))
    document = read_document(paper.done(), ocr=False)
    assert [word.text for word in document.words if word.link == "https://example.com/maren"] == ["Portfolio"]
    assert len(document.pages[0].photos) == 1


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_page_is_read_and_shown_upright(degrees):
    upright = short_resume().done()
    with pikepdf.open(io.BytesIO(upright)) as pdf:
        pdf.pages[0].Rotate = degrees
        pdf.save(turned := io.BytesIO())
    document = read_document(turned.getvalue())
    assert document.words == read_document(upright).words
    shown, wanted = (next(page_pictures(data, read_document(data))) for data in (turned.getvalue(), upright))
    assert ImageStat.Stat(ImageChops.difference(shown, wanted)).mean[0] < 0.5


def test_text_drawn_sideways_is_read_upright():
    paper = Paper((HEIGHT, WIDTH))
    paper.canvas.rotate(90)
    paper.canvas.drawString(50, -60, "First line here")
    paper.canvas.drawString(50, -80, PROSE[:30])
    document = read_document(paper.done())
    assert rows_of(document) == ["First line here", PROSE[:30].strip()]
    assert document.pages[0].width == WIDTH
