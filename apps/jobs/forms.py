from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from apps.core.engine import limits
from apps.core.engine.errors import Refusal
from apps.jobs.engine.rubric import Importance, Kind
from apps.jobs.engine.source import check_posting, pasted_text

KINDS = {
    Kind.SKILL: _("Skill"),
    Kind.EXPERIENCE_YEARS: _("Years of experience"),
    Kind.EDUCATION: _("Education"),
    Kind.EQUIVALENT_EXPERIENCE: _("Experience instead of a degree"),
    Kind.CERTIFICATION: _("Certificate or licence"),
    Kind.LOCATION: _("Location"),
    Kind.AUTHORIZATION: _("Right to work"),
    Kind.LANGUAGE: _("Language"),
    Kind.RESPONSIBILITY: _("Duty"),
}
IMPORTANCES = {
    Importance.REQUIRED: _("Required"),
    Importance.PREFERRED: _("Preferred"),
    Importance.CONTEXTUAL: _("Only mentioned"),
}


class PostingForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the posting"),
        help_text=_(
            "Copy the whole advert, with the job title on the first line. We do not open web addresses."
        ),
        widget=forms.Textarea(attrs={"rows": 10}),
        required=False,
    )
    file = forms.FileField(
        label=_("Or upload it"),
        help_text=_("A PDF, Word, web page or text file."),
        widget=forms.FileInput(attrs={"accept": ".pdf,.docx,.html,.htm,.txt,.md"}),
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        text, file = self.cleaned_data.get("text"), self.cleaned_data.get("file")
        if text and file:
            self.add_error("file", _("Paste the posting or upload it, not both."))
        elif file and file.size > limits.UPLOAD_BYTES:
            self.add_error(
                "file",
                _("The file is over %d MB. Paste its text instead.")
                % (limits.UPLOAD_BYTES // limits.MEGABYTE),
            )
        elif not file and not self.errors:
            try:
                check_posting(pasted_text(text or ""))
            except Refusal as refusal:
                self.add_error("text", refusal.message)
        return self.cleaned_data


class ChangeForm(forms.Form):
    type = forms.TypedChoiceField(label=_("Type"), choices=KINDS.items(), coerce=Kind)
    importance = forms.TypedChoiceField(label=_("Importance"), choices=IMPORTANCES.items(), coerce=Importance)


class AddForm(ChangeForm):
    phrase = forms.CharField(
        label=_("Words from the posting"),
        help_text=_("Type or paste them as they appear there."),
        error_messages={"required": _("Enter the words from the posting that ask for it.")},
    )
    field_order = ["phrase"]
