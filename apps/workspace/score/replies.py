"""The whole page, or for HTMX only the pieces that changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import quote
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from apps.authoring.desk import Desk
from apps.scoring.engine.result import Result
from apps.scoring.report import Report
from apps.scoring.results import is_legacy, result_of
from apps.workspace.access import analysis_for
from apps.workspace.score.screen import Screen

NOT_TYPED = ("csrfmiddlewaretoken", "base", "do", "adapting", "shown", "where", "no_number")
KEPT_COOKIE = "unsaved"
KEPT_CHARACTERS = 3_500  # browsers drop a cookie of over 4 kB
KEPT_SECONDS = 15 * 60
View = Callable[..., HttpResponse]


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def at_desk(view: View) -> View:
    """For the owner only. Text sent while signed out is handed back, and the server stores none of it."""

    @wraps(view)
    def checked(request: HttpRequest, analysis_id: UUID, **parts: str) -> HttpResponse:
        if request.user.is_authenticated:
            response = view(request, Desk(analysis_for(request, analysis_id)), **parts)
            if request.method == "POST" and KEPT_COOKIE in request.COOKIES:
                response.delete_cookie(KEPT_COOKIE, path=request.path)
            return response
        login = redirect_to_login(request.path if parts else reverse("workspace:score", args=[analysis_id]))
        typed = {name: text for name, text in request.POST.dict().items() if name not in NOT_TYPED}
        texts = list(filter(None, typed.values()))
        if not (parts and texts):
            return HttpResponseClientRedirect(login.url) if is_htmx(request) else login
        template = "signed_out_notice" if is_htmx(request) else "signed_out"
        packed = signing.dumps(typed, salt=request.path, compress=True)
        kept = "part" in parts and not is_htmx(request) and len(packed) <= KEPT_CHARACTERS
        context = {"login": login.url, "texts": texts, "kept": kept}
        response = render(request, f"authoring/{template}.html", context, status=401)
        if kept:
            response.set_cookie(
                KEPT_COOKIE, packed, KEPT_SECONDS, path=request.path,
                secure=request.is_secure(), httponly=True, samesite="Lax",
            )  # fmt: skip
        response["HX-Reswap"] = "afterbegin"
        return response

    return checked


def kept_text(request: HttpRequest) -> dict[str, str]:
    """What was typed into this address's form while signed out."""
    try:
        return dict(
            signing.loads(request.COOKIES.get(KEPT_COOKIE, ""), salt=request.path, max_age=KEPT_SECONDS)
        )
    except signing.BadSignature:
        return {}


def sent_data(request: HttpRequest) -> dict[str, str] | None:
    return request.POST.dict() if request.method == "POST" else None


def context_of(request: HttpRequest, desk: Desk) -> dict[str, Any]:
    screen = Screen(request, desk)
    return {"analysis": desk.analysis, "tab": "score", "desk": desk, "screen": screen, "root": screen.root}


def whole_page(request: HttpRequest, desk: Desk, status: int = 200, **context: Any) -> HttpResponse:
    report = Report(desk.analysis, result_to_show(desk))
    return render(
        request,
        "authoring/score.html",
        context_of(request, desk) | context | {"report": report},
        status=status,
    )


def result_to_show(desk: Desk) -> Result:
    return result_of(desk.analysis) if is_legacy(desk.analysis, desk.result) else desk.result


def piece(
    request: HttpRequest, desk: Desk, template: str, slot: str, status: int = 200, **context: Any
) -> HttpResponse:
    """`template` takes the place of the element `slot`. With `said`, the scores and the queue follow."""
    context |= context_of(request, desk) | {"piece": template and f"authoring/{template}.html"}
    response = render(request, "authoring/pieces.html", context, status=status)
    response["HX-Retarget"] = f'[id="{slot}"]'
    response["HX-Reswap"] = "outerHTML" if template else "none"
    if "said" in context:
        response["HX-Trigger-After-Settle"] = "scored"
    return response


def done(
    request: HttpRequest, desk: Desk, said: str, template: str, slot: str, *, focus: str = "", **context: Any
) -> HttpResponse:
    """After a write: the changed piece, or without HTMX the page again at the same place."""
    if is_htmx(request):
        return piece(request, desk, template, slot, said=said, focus=focus, **context)
    messages.success(request, said)
    return redirect(f"{Screen(request, desk).root}#{quote(focus or slot)}")
