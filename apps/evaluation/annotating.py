"""Two staff members label each document without seeing each other's work, and a third settles the rest."""

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.core.engine.errors import Refusal
from apps.evaluation import corpora
from apps.evaluation.engine import labels
from apps.evaluation.engine.labels import Labels
from apps.evaluation.engine.partitions import PARTITIONS, TEST
from apps.evaluation.models import Annotation, Document


def labels_of(document: Document) -> list[Labels]:
    return [annotation.labels for annotation in document.annotations.all()]


def gold_of(document: Document) -> Labels | None:
    return labels.settled(labels_of(document))


def open_to(staff: User) -> QuerySet[Document]:
    """Frozen documents that are not their own, and that they have not labelled."""
    documents = corpora.usable().filter(partition__in=PARTITIONS).exclude(analysis__owner=staff)
    return documents.exclude(annotations__annotator=staff)


def queue_for(staff: User) -> list[Document]:
    """Those nearest to being finished come first."""
    documents = open_to(staff).annotate(done=Count("annotations")).order_by("-done", "created_at")
    return [each for each in documents.prefetch_related("annotations") if gold_of(each) is None]


@transaction.atomic
def save_labels(document: Document, staff: User, given: Labels, *, adjudicating: bool) -> None:
    Document.objects.select_for_update().filter(pk=document.pk).first()
    if not open_to(staff).filter(pk=document.pk).exists():
        raise Refusal(_("You have labelled this resume already, or it has been withdrawn."))
    turn = Annotation.objects.filter(document=document).count()
    if turn > Annotation.Turn.ADJUDICATION or adjudicating != (turn == Annotation.Turn.ADJUDICATION):
        raise Refusal(
            _("Someone else finished this step while you worked. Go back and take the next resume.")
        )
    kept = {item: value for item, value in given.items() if value or adjudicating}
    Annotation.objects.create(document=document, annotator=staff, turn=turn, labels=kept)
    if document.partition == TEST:
        corpora.log_locked_use("annotation", staff)


def agreement() -> dict[str, float | None]:
    everything = [labels_of(each) for each in corpora.usable().prefetch_related("annotations")]
    pairs = [(given[0], given[1]) for given in everything if len(given) > 1]
    return {
        "documents": len(pairs),
        "settled": sum(labels.settled(given) is not None for given in everything),
        "fields": labels.alpha(pairs, requirements=False),
        "requirements": labels.alpha(pairs, requirements=True),
    }
