from playwright.sync_api import expect

from apps.governance.evidence import record_evaluation
from apps.governance.versions import release
from tests.support.browser import assert_accessible
from tests.support.gates import passing_results, result

READING = "document_evidence"


def test_from_refusal_to_approval_staleness_and_rollback(open_page, admin):
    page = open_page(admin, width=360)

    def approve(gate, *roles):
        page.goto(f"/gates/{gate}/")
        page.get_by_label("Your name").fill("Ada Admin")
        for role in roles:
            page.get_by_label(role, exact=True).check()
        page.get_by_label("Reason").fill("Invented for a test.")
        page.get_by_role("button", name="Approve").click()

    status = page.locator("main header .badge")
    record_evaluation("first.json", b"1", [result(READING, "segments", "scanned", "failed")])
    approve(READING, "Evaluation")
    expect(page.get_by_role("alert")).to_contain_text("“Truth contract” must be approved first")
    expect(page.get_by_role("alert")).to_contain_text("Failed: scanned")
    expect(page.get_by_label("Reason")).to_have_value("Invented for a test.")
    assert_accessible(page)

    approve("truth_contract", "Architecture", "Scoring", "Privacy", "Evaluation", "Product")
    expect(status).to_have_text("Approved")
    record_evaluation("second.json", b"2", passing_results(READING), locked=True)
    approve(READING, "Evaluation")
    expect(status).to_have_text("Approved")

    release("reader", "local-2")
    page.reload()
    expect(status).to_have_text("Stale")
    expect(page.get_by_text("What it covered has changed: reader")).to_be_visible()
    release("reader", "")
    page.reload()
    expect(status).to_have_text("Approved")
    page.goto("/gates/")
    assert_accessible(page)
