from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from apps.exports.models import Artifact
from apps.workspace.access import analysis_for


def artifact_for(request: HttpRequest, analysis_id: UUID, artifact_id: UUID) -> Artifact:
    """The user's own export, once it has its file."""
    return get_object_or_404(analysis_for(request, analysis_id).artifacts.exclude(file=""), pk=artifact_id)


def checklist_url(artifact: Artifact) -> str:
    return reverse("workspace:export_artifact", args=[artifact.analysis_id, artifact.pk]) + "?ready#ready"


def page(request: HttpRequest, artifact: Artifact, name: str, **context: Any) -> HttpResponse:
    """A POST that comes here was not accepted."""
    context |= {
        "analysis": artifact.analysis,
        "artifact": artifact,
        "tab": "export",
        "back": checklist_url(artifact),
    }
    status = 422 if request.method == "POST" else 200
    return render(request, f"workspace/ready/{name}.html", context, status=status)
