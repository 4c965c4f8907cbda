"""Backups beside erasures, and restores after them."""

import json
import zipfile
from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import transaction

from apps.accounts.models import User
from apps.core.engine.errors import Refusal
from apps.privacy import erased_list, erasure, tasks
from apps.privacy.backups import write_backup
from apps.privacy.erasure import erase_account, erase_resume
from apps.privacy.models import Receipt, UnlistedErasure
from apps.resumes.models import Resume
from apps.workspace.api.tokens import issue_token
from tests.privacy.lives import application, files_mentioning, resumide, upload_of
from tests.support.races import interleave

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("listing", [1, 2], ids=["before its snapshot", "in its snapshot"])
def test_a_backup_beside_an_erasure_has_the_file_of_each_row(owner, stranger, tmp_path, listing):
    kept = upload_of(stranger, "quixley")
    upload_of(owner, "zorblatt")
    listings = 0

    def files_are_listed(number, sql):
        nonlocal listings
        listings += sql.startswith('SELECT "evidence_upload"."file"')
        return listings == listing

    back_up = partial(write_backup, tmp_path / "backup.zip")
    missing, _ = interleave(back_up, partial(erase_account, owner), files_are_listed)
    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        named = [json.loads(line)["file"] for line in archive.open("rows/evidence_upload.jsonl")]
        assert kept.file.name in named
        assert all(archive.read(f"files/{name}") for name in named)
    assert missing == []


def test_a_file_that_is_really_lost_still_makes_the_backup_incomplete(owner, storage, tmp_path):
    name = upload_of(owner, "zorblatt").file.name
    (storage / name).unlink()
    assert write_backup(tmp_path / "backup.zip") == [name]


@pytest.mark.postgres_alone  # it restores into SQLite either way
def test_a_restore_brings_back_nothing_that_was_erased_since(owner, stranger, tmp_path, erased_folder):
    application(owner, "zorblatt")
    upload_of(owner, "zorblatt")
    issue_token(owner, "zorblatt")
    application(stranger, "quixley")
    doomed = application(stranger, "zorblatt").resume
    write_backup(tmp_path / "backup.zip")
    erase_resume(doomed)
    erase_account(owner)
    assert not files_mentioning("zorblatt", erased_folder) + files_mentioning(owner.email, erased_folder)

    restored = resumide(tmp_path / "new", "restore", tmp_path / "backup.zip")

    assert "Applied again: 2.\nThe store is sound. Resumes: 1." in restored.stdout, restored.stderr
    assert files_mentioning("quixley", tmp_path / "new")
    for trace in ("zorblatt", owner.email):
        assert not files_mentioning(trace, tmp_path / "new")
    assert {path.name for path in erased_folder.iterdir()} <= {
        path.name for path in (tmp_path / "new/erased").iterdir()
    }


def erase_again(*folders):
    said = StringIO()
    call_command("erase_again", *folders, stdout=said, stderr=said)
    return said.getvalue()


def test_an_id_that_is_used_again_after_its_erasure_is_left_alone(owner):
    erase_account(owner)
    User.objects.create(pk=owner.pk, email="back@example.com")
    assert "Applied again: 0." in erase_again()
    assert User.objects.exists()


def test_a_resume_that_went_with_a_master_newer_than_the_backup_is_erased_again(owner):
    resume = application(owner, "zorblatt").resume
    with transaction.atomic():  # rolled back, as a restore does
        Resume.objects.filter(pk=resume.pk).update(master=(master := application(owner, "master").resume))
        erase_resume(master)
        transaction.set_rollback(True)
    assert "Applied again: 1." in erase_again()
    assert not Resume.objects.exists()


def test_a_missing_or_damaged_list_is_never_passed_over_in_silence(erased_folder, owner):
    assert "No list of erasures was found" in erase_again()
    with pytest.raises(Refusal, match="not a folder"):
        call_command("restore", "backup.zip", "--erased", erased_folder / "typo")
    (erased_folder / f"{erase_account(owner).pk}.json").write_text("{")
    with pytest.raises(Refusal, match="damaged"):
        erase_again()


def test_a_data_folder_in_which_nothing_was_erased_has_an_empty_list(db, tmp_path):
    old = tmp_path / "old"
    old.mkdir()
    (old / "secret_key").write_text("key")
    assert "No list" not in erase_again(old / "erased")
    for typo in (old / "erazed", tmp_path / "odl" / "erased", tmp_path / "media" / "erased"):
        with pytest.raises(Refusal, match="not a folder"):
            erase_again(typo)


def test_an_erasure_that_could_not_be_listed_is_listed_later(owner, erased_folder):
    erased_folder.write_text("in the way")
    erase_account(owner)
    erased_folder.unlink()
    tasks.finish_erasures()
    assert [entry.subjects for entry in erased_list.entries(erased_list.own_list())] == [(owner.pk,)]
    assert not UnlistedErasure.objects.exists()


def test_a_restore_can_repeat_every_kind_of_erasure():
    assert set(erasure.SCOPES) == {scope for scope, _ in Receipt._meta.get_field("scope").choices}
