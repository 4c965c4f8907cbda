from django.conf import settings
from django.db import models
from django.utils import timezone


class Usage(models.Model):
    """One call to the model, for the allowances. It holds neither the prompt nor the reply."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="model_usage")
    purpose = models.CharField(max_length=30)
    model = models.CharField(max_length=200)
    tokens = models.PositiveIntegerField()  # the most that the call could use, until it has answered
    failure = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
