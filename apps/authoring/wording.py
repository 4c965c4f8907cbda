"""An effect on the scores, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.authoring.engine.effect import Effect


def effect_phrases(effect: Effect) -> list[str]:
    phrases = [
        _("%(name)s %(points)+.1f") % {"name": name, "points": points}
        for name, points in (
            (_("Job Alignment"), effect.alignment),
            (_("ATS Compatibility"), effect.compatibility),
        )
        if points
    ]
    if checks := abs(effect.checks):
        better = ngettext("%d more writing check passed", "%d more writing checks passed", checks)
        worse = ngettext("%d more writing check failed", "%d more writing checks failed", checks)
        phrases.append((better if effect.checks > 0 else worse) % checks)
    return phrases or [_("no change in the scores")]


def describe_effect(effect: Effect) -> str:
    return _("Saved: %s.") % ", ".join(effect_phrases(effect))
