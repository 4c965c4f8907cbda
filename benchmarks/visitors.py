"""Invented candidates who use the pages over HTTP, as a browser does."""

from io import BytesIO
from uuid import UUID, uuid4

import httpx
import pypdfium2

from apps.evidence.engine.generator.samples import sample

SCAN_DPI = 200
CSRF_SECRET = "a" * 32


def native_file(seed: int) -> bytes:
    return sample(seed).data


def scanned_file(seed: int) -> bytes:
    page = pypdfium2.PdfDocument(sample(seed, jobs=3).data)[0].render(scale=SCAN_DPI / 72, grayscale=True)
    saved = BytesIO()
    page.to_pil().save(saved, "PDF", resolution=SCAN_DPI)
    return saved.getvalue()


class Candidate:
    """Remembers what the site accepted from it, so that the database can be held to that afterwards."""

    def __init__(self, site: str) -> None:
        from django.test import Client

        from apps.accounts.models import User
        from apps.workspace.sample import sample_posting

        self.user = User.objects.create_user(f"{uuid4().hex}@example.com")
        session = Client()
        session.force_login(self.user)
        self.posting = sample_posting()
        self.web = httpx.Client(
            base_url=site,
            cookies={"sessionid": session.cookies["sessionid"].value, "csrftoken": CSRF_SECRET},
            headers={"X-CSRFToken": CSRF_SECRET, "Connection": "close"},
            timeout=60,
            trust_env=False,
            verify=False,  # plain HTTP on loopback; loading certificates for each candidate is slow
        )
        self.uploads: list[UUID] = []
        self.edits: list[str] = []
        self.line = ""
        self.base = 1

    def upload(self, data: bytes) -> UUID | None:
        reply = self.web.post("/upload", data={"posting": self.posting}, files={"file": ("resume.pdf", data)})
        if not reply.is_redirect:
            return None
        self.uploads.append(UUID(reply.headers["Location"].split("/")[2]))
        return self.uploads[-1]

    def choose_line(self) -> None:
        """Once its first upload has been read."""
        resume = self.user.analyses.get(pk=self.uploads[0]).resume.current.content
        lines = [bullet for entry in resume.entries("experience") for bullet in entry.bullets]
        self.line = f"/analysis/{self.uploads[0]}/score/edit/{lines[0].id}"

    def open_line(self) -> bool:
        return self.web.get(self.line, headers={"HX-Request": "true"}).is_success

    def save_line(self) -> bool:
        """After a save that got no answer, the same text is sent again, as a person would."""
        text = f"Cut the wait for reports by {len(self.edits) + 2} minutes by rebuilding a query"
        reply = self.web.post(
            self.line, data={"base": self.base, "text": text}, headers={"HX-Request": "true"}
        )
        if reply.status_code != 200:
            return False
        self.edits.append(text)
        self.base += 1
        return True

    def losses(self) -> list[str]:
        """Accepted work that the database does not hold exactly once."""
        from apps.resumes.models import Version

        found = []
        for analysis_id in self.uploads:
            if Version.objects.filter(resume__analyses=analysis_id, number=1).count() != 1:
                found.append(f"upload {analysis_id}")
        stored = list(Version.objects.filter(resume__owner=self.user).values_list("stored", flat=True))
        return found + [
            f"edit {text!r}" for text in self.edits if sum(text in version for version in stored) != 1
        ]


def wait_for_workers() -> None:
    from apps.core.models import Run
    from benchmarks.stack import wait_until

    wait_until(lambda: not Run.objects.filter(state__in=Run.OPEN).exists(), "the queues to empty", 1800)


def editing_candidates(sites: list[str], count: int) -> list[Candidate]:
    """Each has uploaded the sample resume, and has a line to edit."""
    from apps.workspace.sample import sample_pdf

    candidates = [Candidate(sites[number % len(sites)]) for number in range(count)]
    for candidate in candidates:
        candidate.upload(sample_pdf())
    wait_for_workers()
    for candidate in candidates:
        candidate.choose_line()
    return candidates
