import pytest
from playwright.sync_api import expect

from apps.authoring import drafts
from apps.core.models import Run
from tests.llm.fake_server import fake_model
from tests.support.browser import assert_accessible
from tests.support.editor import DUTY, HELPED, STRONG, Editor
from tests.support.work import run_queued


@pytest.fixture
def editor(transactional_db, owner):
    return Editor(owner)


@pytest.fixture
def visit(open_page, owner, editor):
    def visit(**options):
        page = open_page(owner, **options)
        page.goto(editor.root)
        return page

    return visit


def line(page, text):
    return page.get_by_role("link", name=f"Edit: {text}")


def box(page):
    return page.get_by_role("textbox", name="Line", exact=True)


def test_keyboard_only_with_names_live_regions_and_undo(visit, editor):
    page = visit()
    line(page, "Office Coordinator").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(box(page)).to_be_focused()
    assert_accessible(page)
    page.keyboard.type(" for 4 doctors")
    page.keyboard.press("Enter")
    expect(line(page, f"{DUTY} for 4 doctors")).to_be_focused()
    expect(page.get_by_role("status").filter(has_text="Saved.")).to_be_attached()

    page.keyboard.press("Enter")
    expect(box(page)).to_be_focused()
    for _ in ("Save", "Cancel", "Move down"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_have_text("Moved down.")
    expect(page.get_by_role("button", name="Move down")).to_be_focused()
    page.keyboard.press("Escape")
    expect(line(page, DUTY)).to_be_focused()

    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator("#said")).to_have_text("Undid reordering “Office Coordinator, Larkspur Clinic”.")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    assert editor.lines == [f"{DUTY} for 4 doctors", HELPED, STRONG]


def test_on_a_phone_the_queue_leads_to_the_line_and_going_elsewhere_saves_nothing(visit, editor):
    page = visit(width=360, dark=True)
    page.get_by_role("link", name="To do").click()
    expect(page.locator("#paper")).to_be_hidden()
    page.locator("#todo").get_by_role("link", name=DUTY).click()
    expect(box(page)).to_be_focused()
    assert_accessible(page)
    page.get_by_role("button", name="Use this").click()
    expect(page.locator("#said")).to_contain_text("1 more writing check passed.")

    line(page, HELPED).click()
    expect(box(page)).to_be_focused()
    box(page).fill("Checked 90 invoices a month")
    line(page, STRONG).click()
    expect(box(page).last).to_have_value(STRONG)
    line(page, "Managed the front desk").click()
    expect(line(page, STRONG)).to_be_visible()
    expect(box(page).last).to_have_value("Checked 90 invoices a month")
    assert editor.lines[1] == HELPED
    box(page).last.press("Enter")
    expect(line(page, "Checked 90 invoices a month")).to_be_visible()
    assert editor.lines == ["Managed the front desk", "Checked 90 invoices a month", STRONG]


def test_two_tabs_in_conflict_a_lost_connection_and_signing_out_lose_no_text(visit, editor):
    page = visit()
    line(page, DUTY).click()
    expect(box(page)).to_be_focused()
    box(page).fill("Ran the desk")
    page.route("**/edit/*", lambda route: route.abort(), times=1)
    box(page).press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("did not go through")
    session = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    box(page).press("Enter")
    expect(page.get_by_role("alert").filter(has_text="signed out")).to_be_visible()
    expect(box(page)).to_have_value("Ran the desk")
    page.context.add_cookies(session)
    page.get_by_role("link", name="Sign in and come back").click()
    page.wait_for_url("**/edit/*")
    expect(box(page)).to_have_value("Ran the desk")

    other = visit()
    line(other, DUTY).click()
    box(other).fill("Staffed the desk")
    box(other).press("Enter")
    expect(line(other, "Staffed the desk")).to_be_visible()

    box(page).press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Staffed the desk")
    expect(box(page)).to_have_value("Ran the desk")
    assert editor.lines[0] == "Staffed the desk"
    page.get_by_role("button", name="Save", exact=True).click()
    expect(line(page, "Ran the desk")).to_be_visible()


def test_a_failing_provider_is_announced_and_the_patterns_remain(visit, settings, monkeypatch):
    # The shared worker was started without a model, so this process does its part.
    monkeypatch.setattr("apps.core.runs.wake_worker", lambda *_: None)
    with fake_model(status=429) as model:
        settings.LLM_URL, settings.LLM_MODEL = model.url, "fake"
        page = visit()
        line(page, DUTY).click()
        page.get_by_role("button", name="Ask the language model").click()
        expect(page.get_by_text("The language model is writing")).to_be_visible()
        run_queued()
    expect(page.locator("[aria-live]")).to_contain_text("too many requests")
    expect(page.get_by_role("button", name="Use this")).to_be_visible()
    assert Run.objects.get(handler=drafts.HANDLER).failed


def test_without_javascript(visit, editor):
    page = visit(javascript=False, width=360)
    line(page, DUTY).click()
    page.get_by_text("Tell us more").click()
    page.get_by_label("What came of it?").fill("cut waiting times by 20%")
    page.get_by_role("button", name="Next", exact=True).click()
    page.get_by_role("group", name="Result first").get_by_role("button", name="Use this").click()
    expect(line(page, "Cut waiting times by 20% by managing the front desk")).to_be_in_viewport()
    page.get_by_role("button", name="Undo").click()
    expect(line(page, DUTY)).to_be_attached()


@pytest.mark.parametrize("javascript", [True, False])
def test_an_answer_that_does_not_fit_is_asked_again_in_a_fixed_form(visit, editor, javascript):
    editor.send(editor.id_of(HELPED), do="answer", action="bit of checking, chasing n that")
    page = visit(javascript=javascript)
    line(page, HELPED).click()
    expect(page.get_by_text("You told us: “bit of checking, chasing n that”")).to_be_visible()
    expect(page.get_by_role("button", name="Use this")).to_have_count(0)
    expect(page.get_by_text("starting with its verb")).to_be_visible()
    page.get_by_label("What did you do yourself?").fill("checked the invoices")
    page.get_by_role("button", name="Next", exact=True).click()
    page.get_by_role("button", name="Use this").click()
    expect(line(page, "Checked supplier invoices")).to_be_attached()


def test_a_save_brings_new_tiles_at_once_and_new_details_when_they_are_looked_at(visit):
    page = visit()
    page.set_viewport_size({"width": 360, "height": 700})
    tiles, details = page.locator("#tiles").text_content(), page.locator("#details").text_content()
    line(page, DUTY).click()
    expect(box(page)).to_be_focused()
    box(page).fill("Cut the wait at the front desk by 12 minutes")
    page.keyboard.press("Enter")
    expect(page.locator("#tiles")).not_to_have_text(tiles)
    expect(page.locator("#details")).to_have_text(details)

    page.get_by_role("link", name="Details").click()
    expect(page.locator("#details")).not_to_have_text(details)


def test_a_suggestion_can_be_read_and_used(visit, editor):
    page = visit()
    line(page, DUTY).click()
    expect(page.get_by_role("button", name="Use this")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Use this").click()
    expect(line(page, "Managed the front desk")).to_be_focused()


def test_the_queue_has_a_skip_link_and_keeps_focus_after_a_fix(visit, editor):
    editor.send(editor.id_of(STRONG), text="Recieved 30 deliveries a week")
    page = visit(width=360)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#todo-title")).to_be_focused()
    assert_accessible(page)

    page.get_by_role("button", name="Use “Received”").press("Enter")
    expect(page.locator("#said")).to_contain_text("Fixed.")
    expect(page.locator(".task :focus")).to_be_visible()

    page.locator("#todo").get_by_role("link", name=DUTY).press("Enter")
    expect(box(page)).to_be_focused()
    box(page).fill("Ran the front desk for 4 doctors")
    box(page).press("Enter")
    expect(page.locator("#said")).to_have_text("Saved.")
    expect(page.locator(".task :focus")).to_be_visible()
