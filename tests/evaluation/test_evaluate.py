import pytest
from django.core.management import CommandError, call_command

from apps.core.engine.errors import Refusal
from apps.evaluation import reports
from apps.evaluation.engine.metrics import SUITES
from apps.governance.claims import claims
from apps.governance.models import Measurement
from benchmarks.suites import __main__ as adapters


def test_every_suite_has_an_adapter():
    assert set(adapters.SUITES) == set(SUITES)


def test_a_run_feeds_gates_claims_figures_and_cards(admin, client, tmp_path, capsys):
    with pytest.raises(Refusal, match="Run `resumide evaluate` first"):
        call_command("figures")
    with pytest.raises(CommandError, match="Not ready for release"):
        call_command("evaluate", "--suites", "writer", "extraction", "--shared", str(tmp_path), "--release")
    report = reports.find()
    assert not report.locked
    assert {m.status for m in Measurement.objects.filter(gate="document_evidence")} == {"insufficient"}
    assert Measurement.objects.get(metric="Planted fabrications stopped").passed
    levels = {claim.capability: (claim.reached.number, claim.public.number) for claim in claims()}
    assert (levels["authoring"], levels["document_evidence"]) == ((2, 0), (0, 0))

    call_command("figures", "--report", report.sha256[:6])
    assert "| scanned | 0 |  |  | 0.9 | Not enough evidence |" in capsys.readouterr().out
    call_command("cards", "--out", str(tmp_path))
    for name in ("ruleset", "model", "datasets"):
        card = (tmp_path / f"{name}.md").read_text("utf-8")
        assert report.sha256[:12] in card and "## Limitations" in card
    client.force_login(admin)
    assert "The shared folder has no" in client.get("/evaluation/").text
