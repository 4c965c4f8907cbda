from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase


class PrivatePages:
    """Keep resumes out of shared caches, and off the disk of a library computer after sign-out."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response
