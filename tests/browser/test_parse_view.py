import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.doubted import doubted_analysis

LIT = re.compile(r"\blit\b")


def test_a_value_lights_its_words_and_the_reverse(open_page, owner):
    analysis = doubted_analysis(owner, "/experience/items/0/company", "/education")
    page = open_page(owner)
    page.goto(f"/analysis/{analysis.pk}/parse")
    page.locator("#value-experience-1-company").focus()
    expect(page.locator("#words-experience-1-company")).to_have_class(LIT)
    page.locator("#words-basics-email").click()
    expect(page.locator("#value-basics-email")).to_have_class(LIT)

    expect(page.locator(".order").first).to_be_hidden()
    page.get_by_label("Reading order").check()
    expect(page.locator(".order").first).to_be_visible()
    assert_accessible(page)
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)


def test_a_doubt_is_corrected_by_keyboard_without_javascript(open_page, owner):
    analysis = doubted_analysis(owner, "/experience/items/0/company")
    page = open_page(owner, javascript=False, width=360)
    page.goto(f"/analysis/{analysis.pk}/")
    page.get_by_label("Employer").fill("Fernhollow Grocers")
    page.keyboard.press("Enter")
    expect(page.get_by_text("We have no questions")).to_be_visible()
    expect(page.locator("#entry-experience-0")).to_contain_text("Fernhollow Grocers")
    page.locator("#value-basics-email").press("Enter")
    expect(page.locator("#words-basics-email:target")).to_be_in_viewport()
