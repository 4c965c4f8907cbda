from django.utils import timezone

from apps.core import sweeper
from apps.resumes import imports


@sweeper.hourly
def drop_abandoned_imports() -> None:
    imports.drop_abandoned(timezone.now())
