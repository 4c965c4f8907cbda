from django.urls import path

from apps.privacy import views

app_name = "privacy"
urlpatterns = [
    path("privacy/", views.overview, name="overview"),
    path("privacy/takeout", views.takeout, name="takeout"),
    path("privacy/erase", views.erase_account, name="erase_account"),
    path("privacy/resumes/<uuid:resume_id>/erase", views.erase_resume, name="erase_resume"),
    path("privacy/resumes/<uuid:resume_id>/keep", views.keep, name="keep"),
    path("privacy/receipts/<uuid:receipt_id>", views.receipt, name="receipt"),
]
