from django.urls import path

from apps.governance import views

app_name = "governance"
urlpatterns = [
    path("gates/", views.gates, name="gates"),
    path("gates/claims/", views.ladder, name="claims"),
    path("gates/reports/<uuid:report_id>", views.report, name="report"),
    path("gates/<slug:key>/", views.gate, name="gate"),
    path("truth-contract/", views.truth_contract, name="truth_contract"),
]
