from django.urls import path

from apps.workspace.requirements import views

BASE = "analysis/<uuid:analysis_id>/requirements"
urlpatterns = [
    path(BASE, views.requirements, name="requirements"),
    path(f"{BASE}/posting", views.posting, name="posting"),
    path(f"{BASE}/suggest", views.suggest, name="suggest_requirements"),
    path(f"{BASE}/change", views.change, name="change_requirement"),
]
