"""Invented people and files, put through the same functions as real ones. No gate is approved."""

import time
from collections.abc import Callable
from importlib import import_module

from allauth.account.models import EmailAddress

from apps.accounts.centres import appoint
from apps.accounts.models import Centre, Cohort, User
from apps.core import runs
from apps.core.engine.errors import Refusal
from apps.core.models import Run
from apps.evidence.engine.generator.samples import sample
from apps.exports.artifacts import request_export
from apps.exports.engine.options import Options
from apps.resumes.engine.operations import SetValue
from apps.resumes.versions import save_edit
from apps.review.comments import comment
from apps.review.models import Submission
from apps.review.submissions import decide, submit
from apps.scoring.intake import start_analysis
from apps.scoring.models import Analysis
from apps.workspace.sample import sample_pdf, sample_posting

ACCOUNTS = {  # a student without a name takes the one on their invented resume
    "candidate@example.com": "Maya Lindqvist",
    "other@example.com": "",
    "adviser@example.com": "Dana Okafor",
    "admin@example.com": "Robin Achterberg",
}
CENTRE = "Example University Careers (demo)"
CLASSMATES = 10  # enough for groups of five, so that the cohort report shows something
APPROVED_CLASSMATES = 5
SAVED_COMMENTS = (
    "Start with what you did, not with what you were responsible for.",
    "How much, how many or how often? Add a number if you know it.",
    "What changed because of this work?",
)
WEAK_OPENING, STRONG_OPENING = "Responsible for managing", "Managed"
POLL_SECONDS = 0.1


def fill_demo(password: str, report: Callable[[str], object]) -> None:
    """Each step is skipped if it is done, so an interrupted run can be repeated."""
    candidate, other, adviser, admin = (_account(email, name, password) for email, name in ACCOUNTS.items())
    User.objects.filter(pk=admin.pk).update(role=User.Role.ADMIN)
    centre, _ = Centre.objects.get_or_create(name=CENTRE)
    appoint(adviser, centre)
    cohort, _ = centre.cohorts.get_or_create(name="Final-year students")
    for text in SAVED_COMMENTS:
        centre.saved_comments.get_or_create(text=text)

    report("Reading, scoring and exporting the candidate’s resume…")
    _candidate(candidate, adviser, cohort)
    report("Reading the class’s resumes…")
    _student(other, cohort, seed=0)
    for seed in range(1, CLASSMATES + 1):
        student = _account(f"classmate{seed}@example.com", "", None)
        submission = _student(student, cohort, seed)
        if submission and seed <= APPROVED_CLASSMATES:
            decide(submission, adviser, Submission.State.APPROVED, "Clear and specific. Good luck!")


def _account(email: str, name: str, password: str | None) -> User:
    user, _ = User.objects.get_or_create(email=email, defaults={"name": name})
    user.set_password(password)
    user.save(update_fields=["password"])
    EmailAddress.objects.update_or_create(
        user=user, email=email, defaults={"verified": True, "primary": True}
    )
    return user


def _candidate(candidate: User, adviser: User, cohort: Cohort) -> None:
    """A review, an edit in answer to it, and a resubmission that is waiting with one proposal open."""
    if candidate.submissions.exists():
        return
    cohort.enrolments.get_or_create(user=candidate)
    analysis = _upload(candidate, "Maya Lindqvist.pdf", sample_pdf())
    original = analysis.resume.current
    bullets = [bullet for job in original.content.entries("experience") for bullet in job.bullets]
    weak = next(bullet for bullet in bullets if bullet.text.startswith(WEAK_OPENING))
    duty = next(bullet for bullet in bullets if bullet.text.startswith("Duties included"))

    first = submit(analysis, original, cohort, "I would like to apply by Friday.")
    comment(first, weak.id, SAVED_COMMENTS[0], author=adviser)
    wording = duty.text.replace("Duties included preparing", "Prepared")
    comment(first, duty.id, "The same here.", wording, author=adviser)
    decide(first, adviser, Submission.State.CHANGES_REQUESTED, "Strong results. Two lines undersell you.")
    fix = SetValue(weak.id, weak.text.replace(WEAK_OPENING, STRONG_OPENING))
    submit(analysis, save_edit(analysis.resume, original, [fix], candidate), cohort, "Is this better?")
    _finish(runs.latest_run(request_export(analysis, "pdf", Options()).pk))


def _student(student: User, cohort: Cohort, seed: int) -> Submission | None:
    if student.submissions.exists():
        return None
    made = sample(seed, "en", "docx" if seed % 3 == 2 else "pdf")
    student.name = f"{made.gold['basics']['fname']} {made.gold['basics']['lname']}"
    student.save(update_fields=["name"])
    cohort.enrolments.get_or_create(user=student)
    analysis = _upload(student, f"{student.name}.{made.name.rpartition('.')[2]}", made.data)
    return submit(analysis, analysis.resume.current, cohort)


def _upload(owner: User, name: str, data: bytes) -> Analysis:
    analysis = start_analysis(owner, name, data, sample_posting())
    _finish(runs.latest_run(analysis.pk))
    return Analysis.objects.get(pk=analysis.pk)


def _finish(run: Run | None) -> None:
    """Do the work here, unless a running server's worker has taken it first."""
    while run and run.is_open:
        if claimed := runs.claim(run.pk):
            import_module(f"apps.{run.handler.partition('.')[0]}.tasks")
            runs.perform(claimed)
        else:
            time.sleep(POLL_SECONDS)
        run.refresh_from_db()
    if run and run.failed:
        raise Refusal(f"The demo could not be made. {run.message}")
