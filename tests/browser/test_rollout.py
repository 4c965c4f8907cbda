from playwright.sync_api import expect

from apps.scoring.engine.policy import CURRENT_POLICY
from apps.scoring.policies import policy_version_for
from tests.support.analyses import make_analysis
from tests.support.browser import assert_accessible
from tests.support.corpora import labelled_partition
from tests.support.gates import switch_on


def test_from_proposal_through_refusal_and_rollout_to_rollback(open_page, owner, admin):
    labelled_partition(make_analysis(owner), "calibration", 10)
    page = open_page(admin, width=360)

    def roll_out(percent):
        page.get_by_label("Share of users").fill(str(percent))
        page.get_by_label("Reason").fill("Invented for a test.")
        page.get_by_role("button", name="Roll out").click()

    page.goto("/evaluation/policies/")
    page.get_by_role("button", name="Propose a policy").click()
    expect(page.get_by_text("Awaiting approval")).to_be_visible()
    expect(page.get_by_role("img", name="Reliability plot")).to_be_visible()
    roll_out(10)
    expect(page.get_by_role("alert")).to_contain_text("Change score weights")
    expect(page.get_by_label("Reason")).to_have_value("Invented for a test.")

    switch_on("weight_changes")
    for percent in (10, 100):
        roll_out(percent)
        expect(page.get_by_role("heading", name=f"{percent}% of users get policy")).to_be_visible()
    assert policy_version_for(owner) != CURRENT_POLICY
    assert_accessible(page)

    page.get_by_role("button", name="Roll back").click()
    expect(page.get_by_role("heading", name=f"Everyone gets policy {CURRENT_POLICY}")).to_be_visible()
    assert policy_version_for(owner) == CURRENT_POLICY
