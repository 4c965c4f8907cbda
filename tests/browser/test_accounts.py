import re

from django.core import mail
from playwright.sync_api import expect

from tests.support.browser import assert_accessible


def test_a_forgotten_password_is_reset_without_a_mail_server(open_page, owner):
    page = open_page(width=360, dark=True)
    page.goto("/accounts/login/")
    page.get_by_label("Email").fill(owner.email)
    page.get_by_label("Password").fill("not the password")
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("alert").first).to_contain_text("not correct")
    assert_accessible(page)

    page.get_by_role("link", name="Forgot your password?").click()
    page.get_by_label("Email").fill(owner.email)
    page.get_by_role("button", name="Reset my password").click()
    expect(page.get_by_text("sends no mail")).to_be_visible()
    page.goto(re.search(r"http\S+/key/\S+", mail.outbox[0].body)[0])
    for box in page.get_by_label("New password").all():
        box.fill("another long password")
    assert_accessible(page)
    page.get_by_role("button", name="Change password").click()
    expect(page.get_by_text("now changed")).to_be_visible()
    owner.refresh_from_db()
    assert owner.check_password("another long password")
