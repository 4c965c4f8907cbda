from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from apps.accounts.access import signed_in
from apps.review.pilot.access import takes_part

PAGE_ROWS = 50


@login_required
def notifications(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if request.method == "POST":
        user.notifications.filter(unread=True).update(unread=False)
        return redirect(request.path)
    page = Paginator(user.notifications.order_by("-created_at"), PAGE_ROWS).get_page(request.GET.get("page"))
    return render(request, "review/inbox.html", {"page": page, "in_pilot": takes_part(user)})
