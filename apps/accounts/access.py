"""Who is asking. For views under `login_required`, which sends anonymous visitors to sign in."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from apps.accounts.models import Centre, Cohort, User


def signed_in(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def require_staff(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.is_adviser:
        raise PermissionDenied
    return user


def require_admin(request: HttpRequest) -> User:
    user = signed_in(request)
    if not user.is_admin:
        raise PermissionDenied
    return user


def staff_centre(request: HttpRequest) -> Centre:
    centre = Centre.objects.filter(posts__user=require_staff(request)).first()
    if centre is None:
        raise PermissionDenied
    return centre


def cohort_for(request: HttpRequest, cohort_id: UUID) -> Cohort:
    return get_object_or_404(staff_centre(request).cohorts, pk=cohort_id)
