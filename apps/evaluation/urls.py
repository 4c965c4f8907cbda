from django.urls import path

from apps.evaluation.views import admin, annotation, donation

app_name = "evaluation"
urlpatterns = [
    path("evaluation/", admin.home, name="home"),
    path("evaluation/corpora/", admin.registry, name="corpora"),
    path("evaluation/policies/", admin.policies, name="policies"),
    path("annotate/", annotation.queue, name="queue"),
    path("annotate/<uuid:document_id>/", annotation.annotate, name="annotate"),
    path("annotate/<uuid:document_id>/pages/<int:number>", annotation.page_image, name="page_image"),
    path("donate/", donation.donate, name="donate"),
    path("donate/<uuid:document_id>/withdraw", donation.withdraw, name="withdraw"),
]
