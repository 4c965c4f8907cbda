from django.urls import path

from apps.core import views

app_name = "core"
urlpatterns = [
    path("runs/<uuid:run_id>", views.run_stage, name="run"),
    path("runs/<uuid:run_id>/retry", views.retry_run, name="retry"),
]
