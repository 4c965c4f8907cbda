from uuid import UUID, uuid4, uuid5

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.accounts.models import User
from apps.core.engine import limits


class NameForm(forms.Form):
    """Names a resume that is about to be made."""

    name = forms.CharField(
        label=_("Name"),
        help_text=_("For your own list. It is not printed."),
        max_length=limits.NAME_CHARACTERS,
        error_messages={"required": _("Enter a name.")},
    )
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)

    def new_id(self, owner: User) -> UUID:
        """The same for a double submit, so that it makes one resume."""
        return uuid5(self.cleaned_data["token"] or uuid4(), f"{owner.pk} {self.cleaned_data['name']}")
