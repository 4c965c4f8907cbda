"""What is typed stays until it is saved or discarded, is never saved unasked, and is its writer's alone."""

from urllib.parse import urljoin

import pytest
from django.conf import settings
from playwright.sync_api import expect

from apps.privacy.erasure import erase_account, erase_resume
from apps.review import links
from apps.review.submissions import submit
from tests.browser.test_editor import box, editor, line, visit  # noqa: F401
from tests.browser.test_ready import open_checklist
from tests.support.analyses import make_analysis
from tests.support.browser import assert_accessible
from tests.support.centres import make_cohort
from tests.support.doubted import doubted_analysis
from tests.support.editor import DUTY, HELPED, STRONG
from tests.support.people import client_of, make_user
from tests.support.reviews import WEAK_BULLET, typed_analysis

# ruff: noqa: F811


def waiting(page):
    return page.locator("#unsent-list")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sign_in(page, user):
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies(
        [{"name": name, "value": client_of(user).cookies[name].value, "url": urljoin(page.url, "/")}]
    )


def stored(page):
    return page.evaluate("JSON.stringify(sessionStorage)")


def test_a_reload_after_an_error_or_a_conflict_keeps_the_text_and_shows_the_other_tabs(visit, editor):
    page = visit(width=360)
    line(page, "Office Coordinator").click()
    page.get_by_label("Job title").fill("Practice Manager")
    page.get_by_label("From", exact=True).fill("banana")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Enter a date")
    page.get_by_label("Employer", exact=True).fill("Larkspur Health")
    editor.send(editor.role.id, position="Theirs")
    page.reload()
    expect(waiting(page)).to_contain_text("Practice Manager")
    expect(waiting(page)).to_be_in_viewport()
    assert_accessible(page)

    page.get_by_role("link", name="Go back to it").click()
    expect(page.get_by_label("Job title")).to_have_value("Practice Manager")
    expect(page.locator("[data-restored]")).to_contain_text("Theirs")
    page.get_by_label("From", exact=True).fill("2018")
    button(page, "Save").click()
    expect(line(page, "Practice Manager")).to_contain_text("Larkspur Health")
    assert "Practice Manager" not in stored(page)


def test_typing_goes_on_through_a_move_and_undo_does_not_save_it(visit, editor):
    page, held = visit(), []
    line(page, HELPED).click()
    expect(box(page)).to_be_focused()
    page.route("**/edit/*", lambda route: held.append(route), times=1)
    button(page, "Move up").click()
    box(page).click()
    page.keyboard.press("End")
    page.keyboard.type(" every")
    held[0].continue_()
    expect(page.locator("#said")).to_have_text("Moved up.")
    page.keyboard.type(" week")
    expect(box(page)).to_have_value(f"{HELPED} every week")

    button(page, "Undo").click()
    expect(page.locator("#said")).to_contain_text("Undid reordering")
    expect(box(page)).to_have_value(f"{HELPED} every week")
    assert editor.lines == [DUTY, HELPED, STRONG]

    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="History").click()
    page.wait_for_url("**/history*")
    assert editor.lines[1] == HELPED


def test_a_suggestion_asks_before_it_replaces_typing(visit, editor):
    page = visit()
    line(page, DUTY).click()
    expect(box(page)).to_be_focused()
    box(page).fill("Ran the desk alone")
    button(page, "Edit first").click()
    expect(page.get_by_role("alert")).to_contain_text("this would replace it")
    expect(box(page)).to_have_value("Ran the desk alone")
    button(page, "Go on without what I typed").click()
    expect(box(page)).to_have_value("Managed the front desk")
    expect(waiting(page)).to_be_empty()


def test_a_half_typed_answer_to_have_you_done_this_is_kept_and_not_added(visit, editor):
    page = visit()
    question = page.locator("#todo").get_by_role("link", name="Salesforce")
    question.click()
    page.get_by_label("Where did you do it?").select_option(label="Tools")
    page.get_by_label("What did you do?").fill("Salesfo")
    line(page, DUTY).click()
    expect(box(page)).to_be_focused()
    page.reload()
    question.click()
    expect(page.get_by_label("What did you do?")).to_have_value("Salesfo")
    expect(page.get_by_label("Where did you do it?").locator(":checked")).to_have_text("Tools")
    assert editor.resume.versions.count() == 1
    button(page, "Discard it").click()
    assert "Salesfo" not in stored(page)


def test_check_these_keeps_text_over_a_reload_and_leaving_without_a_warning(open_page, owner):
    analysis = doubted_analysis(owner, "/experience/items/0/company")
    page, warnings = open_page(owner), []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.goto(f"/analysis/{analysis.pk}/parse")
    page.get_by_label("Employer").click()
    page.get_by_label("Employer").fill("Fernhollow Grocers")
    page.get_by_role("link", name="Improve").click()
    page.wait_for_url("**/score")
    expect(waiting(page)).to_contain_text("Employer: Fernhollow Grocers")
    page.goto(f"/analysis/{analysis.pk}/parse")
    expect(page.get_by_label("Employer")).to_have_value("Fernhollow Grocers")
    button(page, "Save and confirm").click()
    expect(page.get_by_text("We have no questions")).to_be_visible()
    page.wait_for_load_state()
    assert "Grocers" not in stored(page) and not warnings


def test_no_thanks_and_other_tabs_leave_drafts_in_one_notice_that_says_where(visit, editor):
    page = visit(width=360)
    line(page, DUTY).click()
    expect(box(page)).to_be_focused()
    box(page).fill("Ran the de")
    button(page, "No thanks").click()
    expect(page.locator("#said")).to_contain_text("not saved yet")
    line(page, "Office Coordinator").click()
    page.get_by_label("From", exact=True).fill("Jan 2035")
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="History").click()
    waiting(page).get_by_text("Typed, and not saved yet").click()
    expect(waiting(page).locator(".notice")).to_have_count(1)
    dates = waiting(page).get_by_role("listitem").filter(has_text="From: Jan 2035")
    expect(dates).to_contain_text("Office Coordinator")
    assert_accessible(page)
    waiting(page).get_by_role("link", name="Go back to it").first.click()
    expect(box(page)).to_have_value("Ran the de")
    assert editor.resume.versions.count() == 1


def test_confirming_one_card_keeps_the_draft_of_another(open_page, owner):
    analysis = doubted_analysis(owner, "/experience/items/0/company", "/experience/items/1/company")
    page = open_page(owner)
    page.goto(f"/analysis/{analysis.pk}/parse")
    page.get_by_label("Employer").first.fill("Fernhollow Grocers")
    page.get_by_label("Employer").last.fill("Tern Fr")
    page.get_by_label("Employer").first.press("Enter")
    expect(page.get_by_text("What you typed here is not saved yet")).to_be_visible()
    page.wait_for_load_state()
    page.goto(f"/analysis/{analysis.pk}/parse")
    expect(page.get_by_label("Employer")).to_have_value("Tern Fr")
    assert "Grocers" not in stored(page)


def test_a_draft_ends_when_its_form_succeeds_without_a_redirect(open_page, owner):
    page = open_page(owner)
    page.goto("/account/tokens")
    page.get_by_label("What will use it?").fill("A script")
    button(page, "Make a token").click()
    expect(page.get_by_text("Copy your token now")).to_be_visible()
    page.wait_for_load_state()
    assert "A script" not in stored(page)
    page.reload()
    expect(page.get_by_text("is already made")).to_be_visible()


@pytest.mark.parametrize("erased", ["application", "account"])
def test_a_draft_goes_with_what_was_erased_on_another_device(visit, editor, owner, erased):
    page = visit()
    line(page, DUTY).click()
    expect(box(page)).to_be_focused()
    box(page).fill("Ran the desk")
    if erased == "account":
        erase_account(owner)
    else:
        erase_resume(editor.resume)
    with page.expect_response("**/privacy/erased?*"):
        page.goto(f"/analysis/{editor.analysis.pk}/history")
    assert "Ran the desk" not in page.content()
    page.wait_for_function("() => !JSON.stringify(sessionStorage).includes('desk')")


def test_the_checklist_keeps_its_text_and_its_ticks(open_page, owner):
    page = open_page(owner)
    page.goto(f"/analysis/{make_analysis(owner).pk}/export")
    open_checklist(page)
    page.get_by_label("Organisation").fill("Halcyon Foods")
    page.reload()
    expect(page.get_by_label("Organisation")).to_have_value("Halcyon Foods")
    button(page, "Confirm these details").click()
    tick = page.locator("input[name=section]").first
    tick.check()
    page.reload()
    expect(tick).to_be_checked()


@pytest.fixture
def review(open_page, owner, staff):
    """An adviser's page, with a comment typed and not added."""
    analysis = typed_analysis(owner)
    submission = submit(analysis, analysis.resume.current, make_cohort(staff, owner))
    page = open_page(staff)
    page.goto(f"/review/{submission.pk}/")
    page.get_by_role("link", name=WEAK_BULLET).click()
    page.get_by_label("Comment", exact=True).fill("Start with a verb.")
    return page


def test_an_advisers_comment_outlives_another_line_and_holds_up_the_outcome(review):
    review.get_by_role("link", name="Built a Python tool").click()
    expect(waiting(review)).to_contain_text("Start with a verb.")
    expect(review.get_by_label("Comment", exact=True)).to_have_value("")
    questions = []
    review.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    button(review, "Approve").click()
    assert "not added it" in questions[0]
    review.get_by_role("link", name=WEAK_BULLET).click()
    expect(review.get_by_label("Comment", exact=True)).to_have_value("Start with a verb.")
    button(review, "Add the comment").click()
    expect(review.locator(".remark")).to_contain_text("Start with a verb.")
    button(review, "Approve").click()
    expect(review.get_by_text("Nothing is waiting")).to_be_visible()


@pytest.mark.parametrize("ending", ["signs out", "is signed out"])
def test_the_next_user_of_the_computer_gets_none_of_it(review, staff, ending):
    address = review.url
    if ending == "signs out":
        review.get_by_role("link", name="Account").click()
        button(review, "Sign out").click()
        expect(review.get_by_role("link", name="Sign in").first).to_be_visible()
    else:
        review.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
        button(review, "Add the comment").click()
        review.get_by_role("link", name="Sign in and come back").click()
        review.wait_for_url(lambda url: "/login/" in url)
        assert "Start with a verb" in stored(review) and "Start with a verb" not in review.content()
        sign_in(review, make_user("next"))
        review.goto(address)
    review.wait_for_load_state()
    assert "Start with a verb" not in stored(review) + review.content()


def test_a_mentor_gets_their_text_back_when_the_link_is_turned_off(open_page, owner):
    analysis = typed_analysis(owner)
    link = links.create_link(analysis, analysis.resume.current, "Mentor", 7)
    page = open_page(width=360)
    page.goto(f"/shared/{link.token}")
    page.get_by_role("link", name=WEAK_BULLET).click()
    page.get_by_label("Your name").fill("Mo")
    page.get_by_label("Propose a wording").fill("Wrote weekly reports")
    links.revoke_link(link)
    button(page, "Add the comment").click()
    expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()
    expect(waiting(page)).to_contain_text("Wrote weekly reports")


def test_a_status_that_was_not_saved_does_not_look_saved(visit):
    page = visit()
    page.goto("/")
    status = page.get_by_label("Status of")
    saved = status.input_value()
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    status.select_option(index=1)
    expect(page.get_by_role("alert")).to_contain_text("signed out")
    expect(status).to_have_value(saved)


def test_closing_the_tab_on_unsaved_text_asks_first(visit, editor):
    page = visit()
    line(page, DUTY).click()
    expect(box(page)).to_be_focused()
    box(page).fill("Ran the de")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()
