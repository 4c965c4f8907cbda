from playwright.sync_api import expect

from tests.support.analyses import make_analysis
from tests.support.browser import assert_accessible

POSTING = "Analyst\n\nRequirements\nPython or R\nHappy to tame legacy spreadsheets\n\nNice to have\nTableau"


def test_the_rubric_can_be_corrected_without_javascript(open_page, owner):
    address = f"/analysis/{make_analysis(owner, posting=POSTING).pk}/requirements"
    page = open_page(owner, javascript=False, width=360)
    page.goto(address)
    row = page.locator(".requirement", has_text="Tableau")
    row.locator("summary").click()
    row.get_by_role("button", name="Dismiss").click()
    expect(row).to_contain_text("Saved.")
    page.get_by_label("Words from the posting").fill("legacy spreadsheets")
    page.get_by_role("button", name="Add it").click()
    expect(page.locator(".posting mark")).to_have_text(["Python", "R", "legacy spreadsheets"])

    page = open_page(owner, width=360)
    page.goto(address)
    page.locator(".requirement summary").first.click()
    assert_accessible(page)
    page.get_by_role("link", name="Use another posting").click()
    assert_accessible(page)
    upload = {"name": "job.txt", "mimeType": "text/plain", "buffer": b"Nurse\n\nBLS required"}
    page.get_by_label("Or upload it").set_input_files(upload)
    page.get_by_role("button", name="Read the posting").click()
    expect(page.locator(".posting mark")).to_have_text(["BLS"])
