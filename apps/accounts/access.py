"""Who is asking. For views under `login_required`, which sends anonymous visitors to sign in."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from apps.accounts.models import User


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
