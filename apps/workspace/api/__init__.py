"""The JSON API, and the page on which its tokens are made."""

from django.urls import path

from apps.workspace.api import tokens
from apps.workspace.api.v1 import api

urlpatterns = [
    path("account/tokens", tokens.tokens, name="tokens"),
    path("account/tokens/<uuid:token_id>/revoke", tokens.revoke, name="revoke_token"),
]

__all__ = ["api", "urlpatterns"]
