from contextlib import suppress
from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage, get_connection
from django.utils import timezone
from django.utils.translation import gettext as _

from apps.accounts.centres import join_address
from apps.accounts.models import Invitation
from apps.core.models import Run
from apps.core.runs import handler


@handler("accounts.mail_invitations")
def mail_invitations(run: Run) -> None:
    waiting = Invitation.objects.filter(centre=run.subject, mailed_at=None, accepted_by=None)
    with get_connection() as connection:
        for invitation in waiting.select_related("centre"):
            subject = _("Resumide: an invitation from %s") % " ".join(invitation.centre.name.split())
            body = _("%(centre)s invites you to Resumide. This link is for you alone:\n\n%(link)s\n") % {
                "centre": invitation.centre.name,
                "link": join_address(invitation.token),
            }
            # One address that the server refuses must not hold up the rest of the class.
            with suppress(SMTPRecipientsRefused):
                EmailMessage(subject, body, to=[invitation.email], connection=connection).send()
                Invitation.objects.filter(pk=invitation.pk).update(mailed_at=timezone.now())
