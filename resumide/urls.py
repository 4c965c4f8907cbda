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
    path("", include("apps.core.urls")),
    path("", include("apps.accounts.urls")),
    path("", include("apps.governance.urls")),
    path("", include("apps.scoring.urls")),
    path("", include("apps.review.urls")),
    path("", include("apps.evaluation.urls")),
    path("", include("apps.privacy.urls")),
    path("", include("apps.workspace.urls")),
]
