from importlib.util import find_spec

from django.conf import settings
from django.urls import include, path

from apps.core import health
from apps.core.metrics import metrics
from apps.workspace.api import api

urlpatterns = [
    path("livez", health.livez, name="livez"),
    path("readyz", health.readyz, name="readyz"),
    path("healthz", health.healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", api.urls),
    *(path("", include(f"apps.{name}.urls")) for name in settings.APPS if find_spec(f"apps.{name}.urls")),
]
