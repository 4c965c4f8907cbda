import os
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import transaction
from django.urls import reverse

from apps.core import strays, sweeper
from apps.evidence.models import Upload
from tests.privacy.activities import RESUME
from tests.privacy.lives import files_mentioning, resumide, upload_of
from tests.support.people import client_of
from tests.support.races import at_sql, interleave

RANDOM = "ab" * 16
NOT_OURS = [
    "notes.txt", "photos/ab/cat.jpg", "upload/report.pdf", "upload/ab/report.pdf", f"upload/cd/{RANDOM}",
    f"invoice/ab/{RANDOM}", f"upload/ab/{RANDOM}.bak", f"staging/upload/ab/{RANDOM}",
]  # fmt: skip


def aged(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.utime(path, (0, 0))
    return path


def left_by_a_killed_process(owner, storage):
    with transaction.atomic():
        name = upload_of(owner, "zorblatt").file.name
        transaction.set_rollback(True)
    return storage / name


@pytest.fixture
def files(owner, storage):
    return {
        "named": aged(storage / upload_of(owner, "kept").file.name),
        "young": left_by_a_killed_process(owner, storage),
        "this database": aged(left_by_a_killed_process(owner, storage)),
        "another database": aged(storage / f"upload/ab/{RANDOM}-00000000"),
        "an earlier release": aged(storage / f"pageimage/ab/{RANDOM}"),
        **{name: aged(storage / name) for name in NOT_OURS},
    }


def deleted(files):
    return {kind for kind, path in files.items() if not path.exists()}


def test_a_workers_chores_delete_only_this_databases_old_strays(files):
    sweeper.do_chores()
    assert deleted(files) == {"this database"}


def test_verify_store_reports_strays_and_deletes_none_that_is_anothers(files, storage):
    report = StringIO()
    call_command("verify_store", stdout=report)
    assert set(report.getvalue().splitlines()[:-1]) == {
        f"No row names the file {files[kind].relative_to(storage)}, stored for {kind}"
        for kind in ("this database", "another database", "an earlier release")
    }
    assert not deleted(files)
    call_command("verify_store", "--delete-strays", stdout=StringIO())
    assert deleted(files) == {"this database", "an earlier release"}


@pytest.mark.postgres_alone  # the new database is SQLite either way
def test_a_new_database_on_the_same_files_takes_none_for_its_own(owner, tmp_path, settings):
    settings.MEDIA_ROOT = tmp_path / "site/files"
    path = aged(settings.MEDIA_ROOT / upload_of(owner, "kept").file.name)
    script = (
        "from django.core.management import call_command; call_command('migrate');"
        "call_command('verify_store', '--delete-strays')"
    )
    done = resumide(tmp_path / "site", "shell", "-c", script)
    assert "stored for another database" in done.stdout, done.stderr
    assert path.exists()


@pytest.mark.django_db(transaction=True)
def test_a_file_whose_row_is_about_to_commit_is_kept_however_long_that_takes(owner, storage):
    def sweep():
        (path,) = files_mentioning("zorblatt", storage)
        aged(path)
        strays.delete_own_strays()

    interleave(transaction.atomic(lambda: upload_of(owner, "zorblatt")), sweep, at_sql("INSERT"))
    assert Upload.objects.get().file.read() == b"zorblatt"


def test_a_request_that_fails_takes_its_file_away_at_once(owner, storage, monkeypatch):
    monkeypatch.setattr("apps.core.runs.enqueue", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        client_of(owner).post(reverse("workspace:upload"), {"file": SimpleUploadedFile("cv.txt", RESUME)})
    assert (storage / "upload").is_dir()
    assert not files_mentioning("Olu Marsh", storage)
