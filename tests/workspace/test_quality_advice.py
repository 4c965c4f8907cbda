import html
import io
import re
from dataclasses import replace

import pytest
from django.template.loader import render_to_string
from PIL import Image

from apps.resumes.engine.load import load_resume
from apps.scoring.engine.confidence import evidence_of
from apps.scoring.engine.score import score
from tests.scoring.making import AS_OF, resume, role
from tests.support.editor import Editor

LINE = "Trained 12 new aides in safe lifting"
TYPO = "Recieved and seperated 30 deliveries a week"


@pytest.fixture
def editor(owner):
    earlier = role("Aide", LINE, LINE, TYPO, start=(2015, 1), end=(2018, 1))
    return Editor(owner, resume(earlier, role("Nurse", "Did stuff"), summary="Seeking a job"))


def button(editor, label):
    page = editor.client.get(f"{editor.root}?all=1").text
    return html.unescape(re.search(rf'name="fix" value="([^"]+)">{label}', page)[1])


def test_quality_is_a_tile_and_confidence_is_not(editor):
    page = editor.client.get(editor.root).text
    assert "<h2>Resume Quality</h2>" in page and "Already good" in page
    assert "<h2>Writing</h2>" not in page and "<h2>Evidence Confidence</h2>" not in page


def test_each_failed_check_leads_to_its_form_which_says_why(editor):
    links = set(re.findall(r'href="([^"]+\?open=[^"]+)"', editor.client.get(editor.root).text))
    assert len(links) >= 5
    for link in links:
        reply = editor.client.get(link, follow=True)
        assert link.partition("=")[2] in {finding.target for finding in reply.context["card"].findings}
        assert "Why it matters" in reply.text


def test_one_click_in_the_queue_sorts_and_undo_takes_it_back(editor):
    reply = editor.post("queue", fix=button(editor, "Sort by date"))
    assert editor.role.text("position") == "Nurse"
    assert "Sort by date<" not in reply.text
    editor.post("undo", step=reply.context["screen"].undo.key)
    assert editor.role.text("position") == "Aide"


def test_a_fix_in_the_form_may_remove_its_own_line(editor):
    repeat = editor.role.bullets[1].id
    reply = editor.send(repeat, do=f"fix:repeated_line:{repeat}")
    assert (reply.status_code, editor.lines) == (200, [LINE, TYPO])


def test_a_second_click_does_not_mend_a_word_that_was_not_shown(editor):
    fix = button(editor, "Use “Received”")
    for _ in range(2):
        editor.post("queue", fix=fix, base=1)
    assert editor.lines[2] == "Received and seperated 30 deliveries a week"


def test_a_fix_from_a_stale_page_keeps_the_newer_wording(editor):
    fix = button(editor, "Use “Received”")
    editor.send(editor.id_of(TYPO), text="Checked 30 deliveries a week")
    reply = editor.post("queue", fix=fix, base=1)
    assert editor.lines[2] == "Checked 30 deliveries a week"
    assert "has changed since" in reply.text


def test_a_blank_picture_has_no_confidence_even_once_vouched_for():
    picture = io.BytesIO()
    Image.new("RGB", (600, 800), "green").save(picture, "PNG")
    loaded = load_resume(picture.getvalue())
    vouched = replace(evidence_of(loaded.reading), unsafe=False)
    confidence = score(loaded.resume, as_of=AS_OF, evidence=vouched).evidence_confidence
    assert confidence.score is None and "nothing" in confidence.reason


@pytest.mark.parametrize(
    ("points", "verdict"), [(54.4, "needs work"), (54.6, "Fair"), (80, "A strong resume")]
)
def test_the_tile_says_in_words_whether_the_resume_is_good(points, verdict):
    result = {"quality": {"score": points, "coverage": 1}}
    report = {"readonly": True, "result": result}
    assert verdict in render_to_string("scoring/tiles.html", {"report": report})


def test_see_the_advice_opens_the_advice_and_not_the_method(editor):
    link = re.search(r'href="([^"]+)">See the advice', editor.client.get(editor.root).text)[1]
    page = editor.client.get(link).text
    assert TYPO in page.partition('id="scores"')[0] and "Weights" not in page
