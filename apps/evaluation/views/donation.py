from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from apps.accounts.access import signed_in
from apps.evaluation import corpora
from apps.evaluation.forms import DonationForm
from apps.evaluation.models import Document
from apps.governance.flags import is_on


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def donate(request: HttpRequest) -> HttpResponse:
    owner, offered = signed_in(request), is_on("real_data_collection")
    form = DonationForm(owner, request.POST if request.method == "POST" else None)
    if offered and form.is_valid():
        corpora.donate(form.cleaned_data["analysis"])
        messages.success(request, _("Thank you. You can take it back here at any time."))
        return redirect(request.path)
    context = {
        "form": form,
        "offered": offered,
        "has_files": corpora.lendable(owner).exists(),
        "lent": Document.objects.filter(analysis__owner=owner).select_related("analysis__resume"),
    }
    return render(request, "evaluation/donate.html", context)


@login_required
@require_POST
def withdraw(request: HttpRequest, document_id: UUID) -> HttpResponse:
    corpora.withdraw(get_object_or_404(Document, pk=document_id, analysis__owner=signed_in(request)))
    messages.success(request, _("It is withdrawn, and the labels made from it are erased."))
    return redirect("evaluation:donate")
