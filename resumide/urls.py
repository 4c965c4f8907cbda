from importlib.util import find_spec

from django.conf import settings
from django.urls import include, path

from apps.core.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("accounts/", include("allauth.urls")),
    *(path("", include(f"apps.{name}.urls")) for name in settings.APPS if find_spec(f"apps.{name}.urls")),
]
