from django.apps import AppConfig
from django.db.models.signals import post_delete, pre_delete


class ReviewConfig(AppConfig):
    name = "apps.review"

    def ready(self) -> None:
        from apps.review import tallies

        # Erasure cascades from apps that cannot call this one, and the counts must follow it.
        pre_delete.connect(tallies.enrolment_ending, sender="accounts.Enrolment")
        post_delete.connect(tallies.submission_erased, sender="review.Submission")
