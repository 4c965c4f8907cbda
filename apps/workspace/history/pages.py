from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.resumes.access import version_of
from apps.resumes.models import Resume, Version
from apps.scoring.models import Analysis

NUMBER_DIGITS = 9


def page(
    request: HttpRequest, analysis: Analysis, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"analysis": analysis, "resume": analysis.resume, "tab": "history"}
    return render(request, f"workspace/history/{name}.html", context, status=status)


def numbered(resume: Resume, text: str) -> Version:
    """The version that a form or an address names. Anything else is not found."""
    return version_of(resume, int(text) if text.isdecimal() and len(text) <= NUMBER_DIGITS else 0)
