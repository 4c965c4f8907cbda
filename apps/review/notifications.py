from django.conf import settings
from django.db.models import Model

from apps.accounts.models import User
from apps.core import runs
from apps.review.models import Notification


def notify(user: User, text: str, address: str, *, mail: bool = True, **about: Model) -> None:
    """`about` is the submission, link or application. What is still unread is not said twice."""
    if user.notifications.filter(unread=True, text=text, address=address).exists():
        return
    to_mail = mail and bool(settings.EMAIL_HOST)
    notification = Notification.objects.create(
        user=user, text=text, address=address, to_mail=to_mail, **about
    )
    if to_mail:
        runs.enqueue("review.mail", notification.pk, user, "render")
