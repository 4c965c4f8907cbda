from apps.authoring import drafts
from apps.authoring.models import Draft
from apps.core import runs
from apps.core.models import Run


@runs.handler(drafts.HANDLER)
def draft_line(run: Run) -> None:
    if draft := Draft.objects.filter(pk=run.subject, after="").select_related("resume__head").first():
        drafts.write_draft(draft)
