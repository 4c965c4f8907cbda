from apps.core import runs
from apps.core.models import Run
from apps.resumes import imports
from apps.workspace import beginnings


@runs.handler(imports.HANDLER)
def import_file(run: Run) -> None:
    beginnings.finish_import(run)
