import uuid
from datetime import date
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from apps.core.models import AppendOnly
from apps.scoring.policies import policy_version_for


def today() -> date:
    return timezone.now().date()


class Analysis(models.Model):
    """A resume, optionally with a posting. Its scores are derived on demand: see `results`."""

    class Status(models.TextChoices):
        PREPARING = "preparing", _("Preparing")
        APPLIED = "applied", _("Applied")
        INTERVIEW = "interview", _("Interview")
        CLOSED = "closed", _("Closed")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="analyses")
    resume = models.ForeignKey("resumes.Resume", models.CASCADE, related_name="analyses")
    posting = models.ForeignKey("jobs.Posting", models.SET_NULL, null=True, related_name="analyses")
    as_of = models.DateField(default=today)  # what "present" means
    policy = models.CharField(max_length=40)  # changes only when the owner asks to score again
    answers = models.JSONField(default=dict)  # on location and authorization, by requirement id
    status = models.CharField(max_length=10, choices=Status, default=Status.PREPARING)
    created_at = models.DateTimeField(default=timezone.now)

    def save(self, *args: Any, **options: Any) -> None:
        self.policy = self.policy or policy_version_for(self.owner)
        super().save(*args, **options)


class UploadMeasurement(AppendOnly):
    """Made once in the worker, so that scoring never opens a file or loads its reading."""

    upload = models.OneToOneField(
        "evidence.Upload", models.CASCADE, primary_key=True, related_name="measurement"
    )
    reader_version = models.CharField(max_length=40)
    field_confidence = models.FloatField()
    page_quality = models.FloatField()
    data = models.JSONField()  # a FileMeasurement


class ExportMeasurement(AppendOnly):
    version = models.ForeignKey("resumes.Version", models.CASCADE, related_name="measurements")
    label = models.CharField(max_length=80)  # such as "PDF, Professional"
    data = models.JSONField()  # a FileMeasurement


class StoredResult(AppendOnly):
    """A result as it was given, which stays readable when the policy or the scorer has moved on."""

    analysis = models.ForeignKey(Analysis, models.CASCADE, related_name="results")
    version = models.ForeignKey("resumes.Version", models.CASCADE, related_name="results")
    policy = models.CharField(max_length=40)
    data = models.JSONField()  # score.1.json

    class Meta:
        ordering = ["pk"]
