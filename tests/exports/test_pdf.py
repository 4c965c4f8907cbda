import io
import subprocess

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.core.engine.errors import Refusal
from apps.evaluation.engine.suites.export_cases import long_record
from apps.exports.engine import fonts
from apps.exports.engine.compose import outline_of
from apps.exports.engine.export import render
from apps.exports.engine.fit import tightened
from apps.exports.engine.frames import frame_of
from apps.exports.engine.options import Options, design_for
from apps.exports.engine.pdf.layout import lay_out
from apps.exports.engine.style import LEGIBLE_POINTS
from apps.exports.engine.templates import PAPERS, TEMPLATES
from apps.resumes.engine import operations
from apps.resumes.engine.edits import apply
from apps.resumes.engine.resume_v1 import from_resume_v1
from tests.exports.samples import rowan_with


def run(*command, data):
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout.decode()


def test_the_pdf_is_tagged_titled_and_linked(rowan):
    data = render(rowan, "pdf").data
    tree = " ".join(run("pdfinfo", "-struct-text", "-", data=data).split())
    assert 'H1 (block) "Rowan Achterberg"' in tree
    assert 'H2 (block) "EXPERIENCE"' in tree
    assert 'H3 (block) "Logistics Manager Mar 2021 – Present"' in tree
    assert 'LBody (block) "Scheduled 40 drivers a day"' in tree
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert (pdf.Root.Lang, pdf.Root.MarkInfo.Marked) == ("en", True)
        assert pdf.open_metadata()["dc:title"] == pdf.docinfo.Title == "Rowan Achterberg – Resume"
        page = pdf.pages[0]
        assert [str(link.A.URI) for link in page.Annots] == [
            "mailto:rowan@example.com", "tel:+15035550171", "https://linkedin.com/in/rowan-example",
        ]  # fmt: skip
        parents = list(pdf.Root.StructTreeRoot.ParentTree.Nums)[1::2]
        assert {str(parents[link.StructParent].S) for link in page.Annots} == {"/Link"}
        assert all("/FontFile2" in font.FontDescriptor for _, font in page.Resources.Font.items())


@pytest.mark.parametrize("paper", PAPERS)
def test_paper(rowan, paper):
    with pikepdf.open(io.BytesIO(render(rowan, "pdf", Options(paper=paper)).data)) as pdf:
        assert [float(side) for side in pdf.pages[0].MediaBox][2:] == list(PAPERS[paper])


@pytest.mark.parametrize("family", fonts.FAMILIES.values(), ids=list(fonts.FAMILIES))
def test_every_face_covers_latin_greek_and_cyrillic(family):
    for cut in fonts.CUTS:
        assert all(fonts.draws(family.face(cut), letter) for letter in "ñßøłőşệαάΩςЖяїґ€")


@pytest.mark.parametrize(
    ("text", "name"), [("Led م team", "U\\+0645"), ("Won 🏆", "trophy"), ("\uf0b7 x", "private")]
)
def test_a_character_that_cannot_be_drawn_is_named_and_docx_is_offered(text, name):
    with pytest.raises(Refusal, match=f"{name}.*DOCX"):
        render(rowan_with(bullets=[text]), "pdf")


WORDS = st.text("abW@/-é", min_size=1, max_size=12) | st.text("mW/", min_size=100, max_size=260)
TEXTS = st.lists(WORDS, min_size=1, max_size=14).map(" ".join)


@settings(max_examples=15)
@given(st.sampled_from(list(TEMPLATES)), TEXTS, st.lists(TEXTS, min_size=1, max_size=4), st.integers(1, 30))
def test_nothing_is_clipped_dropped_overlapped_or_stranded(template, title, bullets, copies):
    options = Options(template=template)
    outline = outline_of(rowan_with(role={"position": title}, bullets=bullets * copies), options)
    design = design_for(options)
    pages = lay_out(outline, design)
    drawn = [""] * len(outline.statements)
    for page in pages:
        assert outline.statements[page[-1].statement].role != "heading"
        assert page[-1].top + page[-1].height <= design.height - design.vertical_margin + 0.01
        for row in page:
            edge = min(design.margin, frame_of(outline.statements[row.statement], outline, design).left)
            for piece in row.pieces:
                assert piece.x >= edge - 0.01
                edge = piece.x + piece.width
                drawn[row.statement] += piece.text
            assert edge <= design.width - design.margin + 8  # a line may end in a space
    assert ["".join(text.split()) for text in drawn] == ["".join(s.text.split()) for s in outline.statements]


def test_a_few_stray_lines_are_pulled_back_unasked():
    def outline(count):
        return outline_of(rowan_with(bullets=["Planned a route"] * count), Options())

    def pages(count, density="normal"):
        return len(tightened(outline(count), Options(density=density)).pages)

    last_pages = ((n, lay_out(outline(n), design_for(Options()))[1:]) for n in range(20, 60))
    count = next(n for n, last in last_pages if last and len(last[0]) >= 8)
    assert (pages(count), pages(count, "relaxed"), pages(count + 12)) == (1, 2, 2)


def test_fit_tightens_before_it_asks_for_cuts():
    rendered = render(rowan_with(bullets=["Planned a route"] * 36), "pdf", Options(fit_pages=1))
    assert (rendered.fit.pages, rendered.fit.tightened, rendered.fit.cuts) == (1, True, ())
    assert rendered.design.settings["bullet"].size >= LEGIBLE_POINTS


def test_making_the_suggested_cuts_makes_it_fit():
    resume = from_resume_v1(long_record(jobs=6))
    needed = {bullet.id for bullet in list(resume.entries("experience"))[-1].bullets}
    fit = render(resume, "pdf", Options(fit_pages=1), needed).fit
    assert fit.pages == 2
    assert fit.lines_over == sum(cut.lines for cut in fit.cuts) > 0
    assert needed.isdisjoint(cut.target for cut in fit.cuts)

    def pages_without(cuts):
        shorter = apply(resume, [operations.Hide(cut.target) for cut in cuts])
        return render(shorter, "pdf", Options(fit_pages=1)).fit.pages

    assert (pages_without(fit.cuts), pages_without(fit.cuts[:-1])) == (1, 2)
