from django.utils import timezone

from apps.core import sweeper
from apps.privacy import erasure, retention
from apps.privacy.models import DoomedFile


@sweeper.hourly
def finish_erasures() -> None:
    erasure.delete_files(DoomedFile.objects.all())


@sweeper.hourly
def enforce_retention() -> None:
    retention.enforce(timezone.now())
