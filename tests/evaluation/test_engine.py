import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.evaluation.engine import calibration, labels, partitions
from apps.evaluation.engine.metrics import METRICS
from apps.evaluation.engine.verdicts import Observation, judge
from apps.governance.catalogue import GATES


def verdicts(metric, *groups):
    """Each group is a segment, its number of documents, and each document's hits and trials."""
    rows = [
        Observation(metric, "test", f"{segment}{hits}-{number}", hits, trials, (segment,))
        for segment, documents, hits, trials in groups
        for number in range(documents)
    ]
    return {verdict.segment: verdict for verdict in judge(METRICS[metric], rows)}


def test_a_good_total_hides_no_segment():
    found = verdicts("critical_f1", ("native", 200, 40, 40), ("scanned", 12, 30, 40), ("docx", 9, 40, 40))
    statuses = [found[name].status for name in ("all", "native", "scanned", "docx", "mixed")]
    assert statuses == ["passed", "passed", "failed", "insufficient", "insufficient"]


def test_the_bound_decides_and_documents_are_what_is_resampled():
    clustered = verdicts("critical_f1", ("scanned", 19, 400, 400), ("scanned", 1, 0, 400))["scanned"]
    spread = verdicts("critical_f1", ("scanned", 20, 380, 400))["scanned"]
    assert clustered.value == spread.value == 0.95
    assert (clustered.status, spread.status) == ("failed", "passed")


def test_many_rows_of_one_document_are_one_document():
    overall = judge(METRICS["verified"], [Observation("verified", "test", "only", 1)] * 500)[0]
    assert (overall.documents, overall.status) == (1, "insufficient")


@pytest.mark.parametrize(
    ("metric", "group", "status"),
    [
        ("verified", ("x", 12, 1, 1), "insufficient"),  # flawless, but too few to show 98%
        ("verified", ("x", 60, 4, 4), "passed"),
        ("determinism", ("x", 1, 999, 1000), "failed"),
        ("determinism", ("x", 10, 1, 1), "passed"),
        ("wrong_unflagged", ("x", 50, 0, 20), "passed"),
        ("wrong_unflagged", ("x", 50, 1, 20), "failed"),
        ("score_ms", ("x", 10, 21, 1), "failed"),
    ],
)
def test_each_kind_of_metric(metric, group, status):
    assert verdicts(metric, group)["x"].status == status


def test_every_measured_criterion_has_a_metric():
    measured = {f"{g.key}.{c.key}" for g in GATES.values() for c in g.criteria if c.proof == "measured"}
    assert {metric.criterion for metric in METRICS.values()} - {""} == measured


@given(st.dictionaries(st.text(max_size=3), st.sets(st.sampled_from("abcdefghijkl"), max_size=2)), st.data())
def test_alike_documents_never_end_in_two_partitions(keys, data):
    frozen = partitions.assign({name: own for name, own in keys.items() if data.draw(st.booleans())}, {})
    later = partitions.assign(keys, frozen)
    assert later.keys() == keys.keys() - frozen.keys()
    sides = frozen | later
    for key in set().union(*keys.values()):
        assert len({sides[name] for name in keys if key in keys[name]} - {partitions.EXCLUDED}) <= 1


def test_near_duplicates_share_a_key_and_strangers_do_not():
    words, others = ([str(random.Random(f"{seed}{n}").random()) for n in range(300)] for seed in "ab")
    edited = [word if n % 30 else others[n] for n, word in enumerate(words)]
    keys = set(partitions.text_keys(words))
    assert keys & set(partitions.text_keys(edited))
    assert not keys & set(partitions.text_keys(others))


def test_labels_settle_by_agreement_or_by_ruling():
    first = {"/basics/fname": "José", "/basics/phone": "+1 312 555 0142"}
    alike = {"/basics/fname": "JOSE\u0301 ", "/basics/phone": "(312) 555-0142"}
    extra = first | {"/basics/lname": "Ruiz"}
    assert labels.settled([first]) is None
    assert labels.settled([first, alike]) == first
    assert labels.settled([extra, first]) is None
    assert labels.settled([extra, first, {"/basics/lname": ""}]) == first


def test_alpha_of_a_case_that_can_be_worked_out():
    pair = [{f"requirement:{n}": state for n, state in enumerate(states)} for states in ("aabb", "aaba")]
    assert labels.alpha([pair], requirements=True) == pytest.approx(1 - 7 * 2 / (2 * 5 * 3))
    assert labels.alpha([pair], requirements=False) is None


def test_the_fit_corrects_overconfidence():
    outcomes = [(0.9, n < 70) for n in range(100)] + [(0.6, n < 40) for n in range(100)]
    bands = calibration.reliability(outcomes, calibration.fit_confidence(outcomes))
    assert [band.fitted for band in bands] == pytest.approx([0.4, 0.7])


def test_weaker_evidence_never_earns_more():
    current = {"used": 1, "described": 0.85, "listed": 0.7, "adjacent": 0.35}
    fitted = calibration.fit_strengths([("used", "not_met"), ("listed", "met")] * 20, current)
    assert fitted == {"used": 0.5, "described": 0.5, "listed": 0.5, "adjacent": 0.35}
