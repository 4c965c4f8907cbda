"""Everything that we hold about a person, as the members of one zip."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from django.core.files.storage import default_storage
from django.db.models import Model
from django.utils.text import slugify
from django.utils.translation import gettext as _

from apps.accounts.downloads import Member
from apps.accounts.models import User
from apps.applications.scores.results import result_of
from apps.core.tables import Table, file_fields, in_pages, unless_erased
from apps.evidence.models import Upload
from apps.ledger.confidential import printable
from apps.privacy.backups import as_text
from apps.privacy.holdings import batches, holdings_of
from apps.resumes.engine import codec
from apps.resumes.engine.resume_v1 import to_resume_v1
from apps.scoring.engine.stored import RESULT

FORMAT = "resumide.takeout/1"
NAME_CHARACTERS = 60
ROWS_AT_ONCE = 10  # a row may hold a whole reading or resume
# What would let a reader of the zip sign in as the person, or open one of their links.
SECRET_WORDS = {"password", "token", "secret", "key"}
SECRET_FIELDS = {"mfa.Authenticator.data"}
SUFFIXES = {b"%PDF": ".pdf", b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg", b"RIFF": ".webp"}


def takeout_of(user: User) -> Iterator[Member]:
    readme = _(
        "Your data from Resumide\n\n"
        "resumes/    Each resume as it is now. Import resume.json to get it back whole.\n"
        "            resume_v1.json is for other tools, and leaves out notes and hidden lines.\n"
        "originals/  The files that you uploaded.\n"
        "postings/   The job postings.\n"
        "letters/    Each cover letter as it is now.\n"
        "scores/     Each application's scores as they are now.\n"
        "files/      Your downloads, the files that you sent, your photo, and pictures of pages.\n"
        "records/    Every record, one to a line, with all versions, changes and earlier scores.\n"
        "            Passwords and other secrets are left out.\n"
    )
    yield "README.txt", [readme.encode()]
    written: Counter[str] = Counter()
    for table, keys in holdings_of(User.objects.filter(pk=user.pk)).items():
        paths: dict[str, str] = {}
        yield from _files(table, keys, paths)
        yield f"records/{record_name(table)}.jsonl", _records(table, keys, paths, written)
    yield from _for_people(user)
    yield _json("manifest.json", {"format": FORMAT, "rows": written})


def _for_people(user: User) -> Iterator[Member]:
    for resume in in_pages(user.resumes.exclude(head=None).select_related("head"), ROWS_AT_ONCE):
        with unless_erased(resume):
            folder, content = f"resumes/{_stem(resume.name, resume)}", printable(resume.current)
            yield _json(f"{folder}/resume.json", codec.dump_resume(content))
            yield _json(f"{folder}/resume_v1.json", to_resume_v1(content))
    for posting in in_pages(user.postings.all(), ROWS_AT_ONCE):
        yield f"postings/{_stem(posting.title, posting)}.txt", [posting.text.encode()]
    analyses = user.analyses.exclude(resume__head=None).select_related("resume__head")
    for analysis in in_pages(analyses, ROWS_AT_ONCE):
        with unless_erased(analysis):
            result = RESULT.dump_python(result_of(analysis), mode="json")
            yield _json(f"scores/{_stem(analysis.resume.name, analysis)}.json", result)
            if letter := analysis.letters.last():
                yield f"letters/{_stem(analysis.resume.name, analysis)}.txt", [letter.text.encode()]


def _stem(name: str, row: Model) -> str:
    return f"{slugify(name[:NAME_CHARACTERS], allow_unicode=True)}-{str(row.pk)[:8]}".lstrip("-")


def _json(path: str, data: object) -> Member:
    return path, [json.dumps(data, ensure_ascii=False, indent=2).encode()]


def record_name(table: Table) -> str:
    """A model that moves to another app keeps its table's name, and so its name in a take-out."""
    first_app = table._meta.db_table.removesuffix(f"_{table._meta.model_name}")
    return f"{first_app}.{table._meta.object_name}"


def is_secret(table: Table, field: str) -> bool:
    return not SECRET_WORDS.isdisjoint(field.split("_")) or f"{table._meta.label}.{field}" in SECRET_FIELDS


def _files(table: Table, keys: set[Any], paths: dict[str, str]) -> Iterator[Member]:
    """Notes in `paths` where each stored file went."""
    for field in file_fields(table):
        for row in (row for rows in batches(table, keys) for row in in_pages(rows, ROWS_AT_ONCE)):
            if not (name := getattr(row, field).name) or name in paths:
                continue
            try:
                file = default_storage.open(name)
            except FileNotFoundError:  # a file that the storage has lost must not cost the person the rest
                continue
            with file, unless_erased(row):
                paths[name] = _path(row, name, file.read(4))
                yield paths[name], file.chunks()


def _records(table: Table, keys: set[Any], paths: dict[str, str], written: Counter[str]) -> Iterator[bytes]:
    columns = [field.attname for field in table._meta.concrete_fields if not is_secret(table, field.name)]
    files = file_fields(table)
    for rows in batches(table, keys):
        for values in in_pages(rows.values(*columns), ROWS_AT_ONCE):
            written[record_name(table)] += 1
            values |= {field: paths.get(values[field]) for field in files}
            yield json.dumps(values, ensure_ascii=False, default=as_text).encode() + b"\n"


def _path(row: Model, stored_name: str, start: bytes) -> str:
    given = PurePosixPath(str(getattr(row, "file_name", "") or getattr(row, "name", "")))
    known = next((suffix for magic, suffix in SUFFIXES.items() if start.startswith(magic)), "")
    suffix = known or f".{slugify(given.suffix)}".rstrip(".")
    if isinstance(row, Upload):
        return f"originals/{_stem(given.stem, row)}{suffix}"
    return f"files/{row._meta.model_name}/{PurePosixPath(stored_name).name}{suffix}"
