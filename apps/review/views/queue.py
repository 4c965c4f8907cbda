from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from apps.accounts.access import require_staff, staff_centre
from apps.accounts.models import Centre
from apps.review import submissions
from apps.review.access import submitted_to
from apps.review.forms import QueueFilter

PAGE_ROWS = 50


@login_required
def queue(request: HttpRequest) -> HttpResponse:
    adviser = require_staff(request)
    if not Centre.objects.filter(posts__user=adviser).exists():
        return render(request, "review/no_centre.html")
    centre = staff_centre(request)
    form = QueueFilter(centre, adviser, request.GET)
    if request.method == "POST":
        assignee = next((each for each in form.advisers if str(each.pk) == request.POST.get("to")), None)
        ticked = list(submitted_to(centre).filter(pk__in=_ids(request.POST.getlist("submission"))))
        for submission in ticked:
            submissions.assign(submission, assignee, adviser)
        messages.info(
            request, _("Assignment saved.") if ticked else _("Tick the submissions to assign first.")
        )
        return redirect(request.get_full_path())
    rows = form.submissions().select_related("candidate", "cohort", "assignee")
    light = rows.defer("stored_result", "posting_text", "findings", "unmet", "note", "message")
    page = Paginator(light, PAGE_ROWS).get_page(request.GET.get("page"))
    return render(request, "review/queue.html", {"centre": centre, "form": form, "page": page})


def _ids(values: list[str]) -> list[UUID]:
    try:
        return [UUID(value) for value in values]
    except ValueError:
        return []
