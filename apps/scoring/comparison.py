"""One resume against several postings."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from apps.jobs.models import Posting
from apps.jobs.postings import create_posting
from apps.resumes.models import Resume
from apps.scoring.models import Analysis
from apps.scoring.policies import policy_for
from apps.scoring.report import Report
from apps.scoring.results import record_result, scorer_for


@dataclass(frozen=True)
class Gap:
    label: str
    postings: int


def compare(analyses: list[Analysis]) -> list[Report]:
    """Best first. All are scored under the owner's current policy, so that the numbers can be compared."""
    reports = []
    for analysis in analyses:
        scorer = scorer_for(analysis, policy_for(analysis.owner))
        reports.append(Report(analysis, scorer(analysis.resume.current.content)))
    return sorted(reports, key=lambda report: -(report.result.job_alignment.score or 0))


def shared_gaps(reports: list[Report]) -> list[Gap]:
    """Skills and credentials that more than one posting asks for and the resume does not show."""
    asked: dict[str, dict[UUID, str]] = defaultdict(dict)
    for report in reports:
        for row in report.rows:
            if row.match.state in ("not_met", "adjacent") and row.match.type in ("skill", "certification"):
                for option in row.options:
                    asked[option.casefold()][report.analysis.pk] = option
    gaps = [Gap(next(iter(labels.values())), len(labels)) for labels in asked.values() if len(labels) > 1]
    return sorted(gaps, key=lambda gap: -gap.postings)


@transaction.atomic
def add_posting(resume: Resume, posting: Posting | str) -> Analysis:
    """A posting, or the text of one. Adding the same one twice gives the same analysis."""
    Resume.objects.select_for_update().get(pk=resume.pk)
    if isinstance(posting, str):
        known = Posting.objects.filter(analyses__resume=resume, text=posting).first()
        posting = known or create_posting(resume.owner, posting)
    analysis = resume.analyses.filter(posting=posting).first()
    if analysis is None:
        analysis = Analysis.objects.create(owner=resume.owner, resume=resume, posting=posting)
        record_result(analysis)
    return analysis
