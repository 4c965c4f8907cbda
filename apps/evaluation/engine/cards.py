"""The figures table and the cards, as Markdown. Every number comes from one stored evaluation."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple

from apps.evaluation.engine.metrics import SUITES, Metric
from apps.evaluation.engine.report import Evaluation
from apps.evaluation.engine.verdicts import MIN_DOCUMENTS, STATUS_WORDS, Verdict

HASH_CHARACTERS = 12
RULESET_LIMITS = (
    "The weights are hypotheses. No study ties a score to being interviewed or hired.",
    "ATS Compatibility measures open text extractors, not any commercial applicant tracking system.",
    "Counterfactual checks change one stated attribute of an invented person. They do not measure "
    "disparities among real applicants, or bias in what a posting asks for.",
    "The writing checks and domain packs know English best.",
)
MODEL_LIMITS = (
    "Handwriting and scripts other than Latin are not evaluated.",
    "A value's confidence is the reader's own estimate until an install fits it to labelled resumes.",
    "The grounding check compares a rewrite with the candidate's facts. It cannot tell if those are true.",
    "No language model is evaluated here. In a checkout, `python -m benchmarks.writer` measures one.",
)
DATASET_LIMITS = (
    "No corpus is a random sample of job seekers or employers, and the bounds cover sampling error only.",
    "Model-made labels may share the product's mistakes.",
    "Some invented people and templates appear in several files, which makes the bounds too narrow.",
)


def summary(verdicts: Iterable[Verdict]) -> str:
    counts = Counter(verdict.status for verdict in verdicts)
    return (
        f"{counts['passed']} passed, {counts['failed']} failed, "
        f"{counts['insufficient']} without enough evidence"
    )


def figures(evaluation: Evaluation, digest: str) -> str:
    stopped = [f"The {run.name} suite stopped: {run.problem}" for run in evaluation.suites if run.problem]
    return _page(
        "## Evaluation by segment",
        _provenance(evaluation, digest),
        f"Segments: {summary(evaluation.verdicts)}. A segment passes when its 95% bound, resampled by "
        f"document, meets the target, and it has at least {MIN_DOCUMENTS} documents.",
        *stopped,
        *(part for metric, verdicts in evaluation.by_metric() for part in _in_full(metric, verdicts)),
    )


def cards(evaluation: Evaluation, digest: str) -> dict[str, str]:
    versions, provenance = evaluation.versions, _provenance(evaluation, digest)
    weights = [
        (table, ", ".join(f"{name} {value:g}" for name, value in values.items()))
        for table, values in evaluation.weights.items()
    ]
    ruleset = _page(
        f"# Ruleset card: policy {evaluation.policy}",
        provenance,
        f"Scorer `{versions['policy']}`, domain packs `{versions['pack']}`. Deterministic rules turn a "
        "posting into requirements and score a resume against them, to help a candidate improve it. "
        "They are not for rejecting anyone.",
        "## Weights",
        _table(("Table", "Values"), weights),
        *_results(evaluation, {"requirements", "scoring", "fairness", "latency"}),
        *_limitations(RULESET_LIMITS),
    )
    model = _page(
        f"# Model card: reader {versions['reader']}",
        provenance,
        "The reader finds a resume's fields with rules over the page's geometry and style, and uses "
        "Tesseract and PaddleOCR's models for pictures. Suggestions pass a grounding check, and exports are "
        "read back. A language model is optional and never produces a number. "
        f"Provider at the time: {versions['provider']}.",
        *_results(evaluation, {"extraction", "failure", "writer", "parity", "latex", "cost"}),
        *_limitations(MODEL_LIMITS),
    )
    datasets = _page(
        f"# Dataset card: report {digest[:HASH_CHARACTERS]}",
        provenance,
        _table(
            ("Corpus", "Source", "Licence or consent", "Retention", "Labels"),
            map(astuple, evaluation.sources),
        ),
        "## Segments without enough evidence",
        ", ".join(sorted({v.segment for v in evaluation.verdicts if v.status == "insufficient"})) or "None.",
        *_limitations(DATASET_LIMITS),
    )
    return {"ruleset.md": ruleset, "model.md": model, "datasets.md": datasets}


def _provenance(evaluation: Evaluation, digest: str) -> str:
    names = [run.name for run in evaluation.suites]
    if evaluation.test_partition:
        flags = " --locked"
        data = f"The documents are the frozen test partition `{evaluation.test_partition[:HASH_CHARACTERS]}`."
    else:
        flags = "" if set(names) == set(SUITES) else f" --suites {' '.join(names)}"
        data = "These documents were open to development, so expect lower figures on new ones."
    return (
        f"Generated from report `{digest[:HASH_CHARACTERS]}` of `resumide evaluate{flags}`, run on "
        f"{evaluation.made_on} ({evaluation.machine}). {data}"
    )


def _in_full(metric: Metric, verdicts: Sequence[Verdict]) -> tuple[str, str]:
    bound = "Upper bound" if metric.at_most else "Lower bound"
    rows = (
        (v.segment, v.documents, _number(v.value), _number(v.bound), f"{v.target:g}", STATUS_WORDS[v.status])
        for v in verdicts
    )
    return f"### {metric.title}", _table(("Segment", "Documents", "Value", bound, "Target", "Result"), rows)


def _results(evaluation: Evaluation, suites: Collection[str]) -> tuple[str, str]:
    def having(status: str, verdicts: Sequence[Verdict]) -> str:
        return ", ".join(verdict.segment for verdict in verdicts if verdict.status == status)

    rows = (
        (metric.title, _number(verdicts[0].value), *(having(status, verdicts) for status in STATUS_WORDS))
        for metric, verdicts in evaluation.by_metric()
        if metric.suite in suites
    )
    return "## Results", _table(("Measure", "Overall", *STATUS_WORDS.values()), rows)


def _limitations(limits: Iterable[str]) -> tuple[str, str]:
    return "## Limitations", "\n".join(f"- {limit}" for limit in limits)


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(
        "| " + " | ".join(" ".join(str(cell).split()).replace("|", r"\|") for cell in line) + " |"
        for line in lines
    )


def _page(*parts: str) -> str:
    return "\n\n".join(parts) + "\n"
