"""Everything that we hold about a person, as one zip."""

import json
import shutil
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.db.models import Model
from django.utils.text import slugify
from django.utils.translation import gettext as _

from apps.accounts.models import User
from apps.evidence.models import Upload
from apps.privacy.backups import as_text
from apps.privacy.holdings import Table, batches, file_fields, holdings_of
from apps.resumes.engine import codec
from apps.resumes.engine.resume_v1 import to_resume_v1
from apps.scoring.engine.stored import RESULT
from apps.scoring.results import result_of

FORMAT = "resumide.takeout/1"
NAME_CHARACTERS = 60
# What would let a reader of the zip sign in as the person, or open one of their links.
SECRET_WORDS = {"password", "token", "secret", "key"}
SECRET_FIELDS = {"mfa.Authenticator.data"}
SUFFIXES = {b"%PDF": ".pdf", b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg", b"RIFF": ".webp"}


def write_takeout(user: User, target: IO[bytes]) -> None:
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        held = holdings_of(User.objects.filter(pk=user.pk))
        for table, keys in held.items():
            _write_table(archive, table, keys)
        _write_for_people(archive, user)
        counts = {table._meta.label: len(keys) for table, keys in held.items()}
        _write_json(archive, "manifest.json", {"format": FORMAT, "rows": counts})
        archive.writestr(
            "README.txt",
            _(
                "Your data from Resumide\n\n"
                "resumes/    Each resume as it is now. Import resume.json to get it back whole.\n"
                "            resume_v1.json is for other tools, and leaves out notes and hidden lines.\n"
                "originals/  The files that you uploaded.\n"
                "postings/   The job postings.\n"
                "scores/     Each application's scores as they are now.\n"
                "files/      Your downloads, and pictures of your pages.\n"
                "records/    Every record, one to a line, with all versions, changes and earlier scores.\n"
                "            Passwords and other secrets are left out.\n"
            ),
        )


def _write_for_people(archive: ZipFile, user: User) -> None:
    for resume in user.resumes.exclude(head=None).select_related("head").iterator():
        folder, content = f"resumes/{_stem(resume.name, resume)}", resume.current.content
        _write_json(archive, f"{folder}/resume.json", codec.dump_resume(content))
        _write_json(archive, f"{folder}/resume_v1.json", to_resume_v1(content))
    for posting in user.postings.iterator():
        archive.writestr(f"postings/{_stem(posting.title, posting)}.txt", posting.text)
    for analysis in user.analyses.exclude(resume__head=None).select_related("resume__head").iterator(20):
        result = RESULT.dump_python(result_of(analysis), mode="json")
        _write_json(archive, f"scores/{_stem(analysis.resume.name, analysis)}.json", result)


def _stem(name: str, row: Model) -> str:
    return f"{slugify(name[:NAME_CHARACTERS], allow_unicode=True)}-{str(row.pk)[:8]}".lstrip("-")


def _write_json(archive: ZipFile, name: str, data: object) -> None:
    archive.writestr(name, json.dumps(data, ensure_ascii=False, indent=2))


def is_secret(table: Table, field: str) -> bool:
    return not SECRET_WORDS.isdisjoint(field.split("_")) or f"{table._meta.label}.{field}" in SECRET_FIELDS


def _write_table(archive: ZipFile, table: Table, keys: set[Any]) -> None:
    """The files go first, as a zip is written one member at a time."""
    paths: dict[str, str | None] = {}
    if fields := file_fields(table):
        for row in (row for rows in batches(table, keys) for row in rows):
            paths |= {name: _write_file(archive, row, name) for f in fields if (name := getattr(row, f).name)}
    columns = [field.attname for field in table._meta.concrete_fields if not is_secret(table, field.name)]
    with archive.open(f"records/{table._meta.label}.jsonl", "w", force_zip64=True) as member:
        for rows in batches(table, keys):
            for values in rows.values(*columns).iterator(100):
                values |= {field: paths.get(values[field]) for field in fields}
                member.write(json.dumps(values, ensure_ascii=False, default=as_text).encode() + b"\n")


def _write_file(archive: ZipFile, row: Model, name: str) -> str | None:
    """Returns its path in the zip. A file that the storage has lost must not cost the person the rest."""
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        return None
    with file:
        path = _path(row, name, file.read(4))
        file.seek(0)
        with archive.open(path, "w") as member:
            shutil.copyfileobj(file, member)
    return path


def _path(row: Model, stored_name: str, start: bytes) -> str:
    given = PurePosixPath(str(getattr(row, "file_name", "") or getattr(row, "name", "")))
    known = next((suffix for magic, suffix in SUFFIXES.items() if start.startswith(magic)), "")
    suffix = known or f".{slugify(given.suffix)}".rstrip(".")
    if isinstance(row, Upload):
        return f"originals/{_stem(given.stem, row)}{suffix}"
    return f"files/{row._meta.model_name}/{PurePosixPath(stored_name).name}{suffix}"
