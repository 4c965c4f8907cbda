from collections.abc import Iterable, Sequence
from io import BytesIO

from django.http import FileResponse

from apps.accounts.engine.tables import write_csv


def csv_download(name: str, rows: Iterable[Sequence[object]]) -> FileResponse:
    content = BytesIO(write_csv(rows))
    return FileResponse(content, as_attachment=True, filename=name, content_type="text/csv; charset=utf-8")
