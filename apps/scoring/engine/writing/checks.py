from collections import Counter
from datetime import date

from apps.resumes.engine.model import Resume
from apps.scoring.engine.policy import Policy
from apps.scoring.engine.result import Check, Finding, Writing
from apps.scoring.engine.writing.lines import check_lines, is_covered
from apps.scoring.engine.writing.outline import check_dates, check_outline
from apps.scoring.engine.writing.tally import Tally

LABELS = {
    "no_result": "Results stated",
    "weak_opening": "Strong openings",
    "repeated_opening": "Varied openings",
    "duty_list": "More than duties",
    "length": "Length",
    "tense": "Tense",
    "pronoun": "No pronouns",
    "cliche": "No stock phrases",
    "spelling": "Spelling",
    "impossible_dates": "Possible dates",
    "inconsistent_dates": "Consistent dates",
    "missing_contact": "Contact details",
    "missing_section": "Main sections",
}


def check_writing(resume: Resume, as_of: date, policy: Policy) -> tuple[Writing, list[Finding]]:
    tally = Tally(policy)
    check_outline(resume, tally)
    check_dates(resume, as_of, tally)
    check_lines(resume, as_of, tally)
    failed = Counter(finding.rule for finding in tally.findings)
    checks = tuple(
        Check(
            rule, label, tally.made[rule] - failed[rule], tally.made[rule], is_covered(rule, resume.language)
        )
        for rule, label in LABELS.items()
    )
    total = tally.made.total()
    return Writing(total - len(tally.findings), total, checks), tally.findings
