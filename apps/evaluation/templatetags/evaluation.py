from collections.abc import Iterable

from django import template

from apps.accounts.models import User
from apps.evaluation.engine.verdicts import Verdict
from apps.evaluation.models import Document
from apps.governance.flags import is_on

register = template.Library()


@register.filter
def may_donate(user: User) -> bool:
    """Whoever has donated keeps the way to withdraw, whatever becomes of the approval."""
    return is_on("real_data_collection") or Document.objects.filter(analysis__owner=user).exists()


@register.filter
def having(verdicts: Iterable[Verdict], status: str) -> int:
    return sum(verdict.status == status for verdict in verdicts)
