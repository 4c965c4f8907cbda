import io
import tempfile
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from apps.evidence.engine.extract import NeedsOcr, read_document
from apps.evidence.engine.extract.ocr.provider import OcrFailure
from apps.evidence.engine.extract.ocr.straighten import find_corners, sides
from apps.evidence.engine.extract.ocr.tesseract import Tesseract
from apps.evidence.engine.extract.pictures import page_images
from tests.support.documents import PROSE, Paper, codes_of, drawn, encoded, rows_of, short_resume

EXPECTED = rows_of(read_document(short_resume().done()))


@pytest.fixture(scope="module")
def page():
    return drawn(short_resume().done())


def test_a_tilted_scan_reads_like_its_original(page):
    data, steps = Paper().picture(page.rotate(2, Image.BICUBIC, fillcolor="white")).done(), []
    document = read_document(data, progress=lambda *step: steps.append(step))
    assert (rows_of(document), codes_of(document), steps[-1]) == (EXPECTED, [], (1, 1))
    looks = {word.text: word for word in document.words}
    assert looks["Maren"].size > looks["Experience"].size > looks["Planned"].size
    assert looks["Manager"].bold and not looks["Planned"].bold and looks["Planned"].ocr
    picture = Image.open(io.BytesIO(next(page_images(data, document)))).convert("L")
    scale = picture.width / document.pages[0].width
    assert all(
        picture.crop([edge * scale for edge in word.box]).getextrema()[0] < 150 for word in document.words
    )


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_picture_is_read_upright(page, degrees):
    assert rows_of(read_document(encoded(page.rotate(degrees, expand=True), "JPEG", quality=90))) == EXPECTED


def test_a_photo_with_a_desk_a_shadow_and_a_camera_rotation(page):
    photo = Image.new("RGB", (2100, 2800), "#5a4030")
    photo.paste(page, (220, 230))
    shadow = Image.linear_gradient("L").rotate(90).resize(photo.size).point(lambda level: 255 - level // 2)
    photo = ImageChops.multiply(photo.rotate(-4, Image.BICUBIC, fillcolor="#5a4030"), shadow.convert("RGB"))
    exif = Image.Exif()
    exif[0x0112] = 6
    assert (
        rows_of(read_document(encoded(photo.rotate(90, expand=True), "JPEG", exif=exif, quality=90)))
        == EXPECTED
    )


@pytest.mark.parametrize("band", [(0, 0, 596, 110), (0, 0, 130, 842)], ids=["header", "sidebar"])
def test_a_band_as_dark_as_the_desk_is_not_cropped_from_a_photo(band):
    paper = (
        Paper()
        .box(*band, "#1f5a5a")
        .lines(20, 50, ["Maren Oakhill", "Ward Manager"], 20, size=13, colour="#ffffff")
    )
    sheet = drawn(paper.lines(160, 160, ["Kept the budget of the ward", "Trained staff"]).done())
    photo = Image.new("RGB", (2100, 2800), "#5a4030")
    photo.paste(sheet, (220, 230))
    assert rows_of(read_document(encoded(photo.rotate(2, Image.BICUBIC, fillcolor="#5a4030"), "JPEG"))) == [
        "Maren Oakhill", "Ward Manager", "Kept the budget of the ward", "Trained staff",
    ]  # fmt: skip


def test_the_grain_of_a_desk_is_not_taken_for_a_band(page):
    grain = np.random.default_rng(0).normal(80, 25, (90, 700)).clip(0, 255).astype(np.uint8)
    photo = Image.fromarray(grain).resize((2100, 2800), Image.BICUBIC)
    photo.paste(page, (220, 230))
    assert sides(find_corners(np.asarray(photo))) == pytest.approx(page.size, rel=0.03)


def test_white_text_on_a_sidebar_or_a_band_is_read():
    paper = Paper().box(0, 0, 180, 842, "#203040").heading(30, 100, "Skills", colour="#ffffff")
    paper.lines(30, 120, ["Wound care", "Mentoring"], colour="#ffffff").box(210, 86, 340, 20, "#203040")
    paper.heading(220, 100, "Experience", colour="#ffffff").lines(
        220, 125, ["Kept the budget of the ward", "Trained staff"]
    )
    assert rows_of(read_document(encoded(drawn(paper.done())))) == [
        "Skills", "Wound care", "Mentoring", "Experience", "Kept the budget of the ward", "Trained staff",
    ]  # fmt: skip


def test_artwork_is_not_spelt_and_a_heading_that_it_touches_is(page):
    picture = page.copy()
    draw, scale = ImageDraw.Draw(picture), page.width / 595
    heading = next(
        word.box for word in read_document(short_resume().done()).words if word.text == "Experience"
    )
    x, y = (heading.left + 3) * scale, (heading.top + heading.bottom) / 2 * scale
    draw.circle((x, y), 10 * scale, outline="black", width=3)
    chance = Random(0)
    for left in range(1100, 1500, 22):
        draw.line([(left + chance.randint(0, 16), 90 + chance.randint(0, 30)) for _ in range(5)], "black", 3)
    assert rows_of(read_document(encoded(picture))) == EXPECTED


def test_letters_that_the_page_language_lacks_are_read():
    lines = ["Łukasz Wójcik", "Søren Müller", PROSE]
    paper = Paper().lines(50, 100, lines[:2], 30, size=18, font="Embedded").text(50, 170, PROSE)
    assert rows_of(read_document(encoded(drawn(paper.done())))) == lines


def test_the_language_is_found_and_its_letters_kept():
    lines = [
        "Zuständig für die Prüfung der Geräte und für die Schulung",
        "Leitung von größeren Baustellen in München",
    ]
    assert rows_of(read_document(encoded(drawn(Paper().lines(50, 100, lines).done())))) == lines


def test_a_short_figure_that_begins_a_line_is_no_icon():
    lines = ["3+ years of experience on a busy ward", "5% fewer falls in the first year", PROSE]
    assert rows_of(read_document(encoded(drawn(Paper().lines(50, 100, lines).done())))) == lines


def test_only_the_picture_on_a_mixed_page_is_recognised(page):
    band = page.crop((0, 0, page.width, 300))
    data = Paper().picture(band, height=108).lines(50, 140, [f"{PROSE} {n}" for n in ("now", "too")]).done()
    with pytest.raises(NeedsOcr):
        read_document(data, ocr=False)
    document = read_document(data)
    assert [word.text for word in document.words if word.ocr] == [
        "Maren",
        "Oakhill",
        "maren.oakhill@example.com",
    ]
    assert len(document.pages[0].ocr_regions) == 1


def test_a_decoration_needs_no_ocr():
    banner = Image.linear_gradient("L").resize((600, 60))
    assert (
        rows_of(read_document(short_resume().picture(banner, y=700, height=60).done(), ocr=False)) == EXPECTED
    )


def test_text_that_we_have_on_a_banner_needs_no_ocr():
    paper = short_resume().picture(Image.new("RGB", (600, 120), "lightblue"), y=600, height=120)
    document = read_document(paper.text(50, 660, "References available", 20).done(), ocr=False)
    assert rows_of(document) == [*EXPECTED, "References available"]


def test_a_few_lines_on_a_backdrop_need_no_ocr():
    paper = short_resume().next_page().picture(Image.new("RGB", (600, 840), "linen"))
    document = read_document(paper.text(50, 100, "References available").done(), ocr=False)
    assert rows_of(document) == [*EXPECTED, "References available"]


def test_a_picture_of_a_rating_needs_no_ocr():
    dots = Image.new("RGB", (800, 80), "white")
    for left in range(20, 400, 44):
        ImageDraw.Draw(dots).ellipse((left, 20, left + 32, 52), "navy")
    assert (
        rows_of(read_document(short_resume().picture(dots, 50, 600, 200, 20).done(), ocr=False)) == EXPECTED
    )


def test_lost_ligatures_need_no_ocr():
    paper = Paper(pageCompression=0).text(50, 100, "The #rst certi#ed o#ce of the town", font="Embedded")
    document = read_document(remapped(paper, b"<23> <0023>", b"<23> <E023>"), ocr=False)
    assert rows_of(document) == ["The first certified office of the town"]


def test_the_picture_wins_over_a_text_layer_and_hidden_additions_are_reported(page):
    paper = (
        Paper().picture(page).text(50, 70, "Karen Oakmill", 24, mode=3).text(470, 152, "2009 - 2028", mode=3)
    )
    document = read_document(paper.text(50, 168, PROSE, mode=3).text(50, 500, "Neurosurgery", mode=3).done())
    assert rows_of(document) == EXPECTED
    assert sorted(codes_of(document)) == ["hidden_text", "text_layer_differs"]
    assert ("2019", "2009") in [
        (document.words[one.words[0]].text, one.text) for one in document.disagreements
    ]


def remapped(paper, old, new):
    data = paper.done()
    assert old in data
    return data.replace(old, new)


def test_a_glyph_without_a_character_is_taken_from_the_picture():
    paper = Paper(pageCompression=0).text(50, 100, "Education and training of the staff", font="Embedded")
    document = read_document(remapped(paper, b"<75> <0075>", b"<75> <E075>"))
    assert [(word.text, word.ocr) for word in document.words[:2]] == [("Education", True), ("and", False)]


def test_garbled_text_is_read_from_the_picture():
    data = Paper(pageCompression=0).lines(50, 100, [PROSE[:59]], font="Embedded").done()
    for vowel in b"aeiou":
        data = data.replace(b"<%02X> <00%02X>" % (vowel, vowel), b"<%02X> <005E>" % vowel)
    document = read_document(data)
    assert (rows_of(document), codes_of(document)) == ([PROSE[:59].strip()], ["broken_text"])


def test_a_blurred_page_is_unsafe(page):
    document = read_document(encoded(page.filter(ImageFilter.GaussianBlur(7))))
    assert any(notice.unsafe for notice in document.notices)


def test_a_timeout_is_a_notice_and_leaves_no_files(page, monkeypatch, tmp_path):
    real = Tesseract.read_lines
    monkeypatch.setattr(
        Tesseract, "read_lines", lambda self, lines, language, _: real(self, lines, language, 0.001)
    )
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    document = read_document(encoded(page))
    assert [(notice.code, notice.page, notice.unsafe) for notice in document.notices] == [
        ("ocr_timed_out", 0, True)
    ]
    assert list(tmp_path.iterdir()) == []


def test_a_killed_engine_keeps_the_other_pages(page):
    class Killed:
        name = "killed"

        def read_lines(self, lines, language, seconds):
            raise OcrFailure

    document = read_document(short_resume().next_page().picture(page).done(), provider=Killed())
    assert rows_of(document) == EXPECTED
    assert [(notice.code, notice.page) for notice in document.notices] == [("ocr_failed", 1)]
