from django.conf import settings
from django.core.mail import send_mail
from django.utils.translation import gettext as _

from apps.core.models import Run
from apps.core.runs import handler
from apps.review import vendors
from apps.review.models import Notification, Pack


@handler("review.mail")
def mail_notification(run: Run) -> None:
    waiting = Notification.objects.filter(pk=run.subject, to_mail=True)
    if notification := waiting.first():
        body = f"{notification.text}\n\n{settings.SITE_URL}{notification.address}\n"
        send_mail(_("Resumide: there is news in your inbox"), body, None, [notification.user.email])
        waiting.update(to_mail=False)


@handler("review.fill_pack")
def fill_pack(run: Run) -> None:
    if pack := Pack.objects.filter(pk=run.subject).first():
        vendors.fill_pack(pack)
