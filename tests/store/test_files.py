"""Checking, migrating and copying the database's file."""

import os
import sqlite3
from types import SimpleNamespace

import pytest

from bot.store import files
from tests.process.harness import query
from tests.store.unfit import UNFIT

FIRST = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('old');"
SECOND = "UPDATE notes SET text = 'new'; CREATE TABLE more (id);"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd name?#%.db"


def dump(path):
    plain = path.as_uri().removeprefix("file:")
    asked = ("PRAGMA user_version", "SELECT name FROM sqlite_master", "SELECT text FROM notes")
    return [value for sql in asked for (value,) in query(plain, sql)]


def test_a_new_file_is_private_and_needs_no_backup(path):
    files.prepare(path, [FIRST, SECOND])
    assert [(file, file.stat().st_mode & 0o777) for file in path.parent.iterdir()] == [(path, 0o600)]
    assert dump(path) == [2, "notes", "more", "new"]


def test_an_upgrade_follows_a_backup(path):
    files.prepare(path, [FIRST])
    files.prepare(path, [FIRST, SECOND])
    assert dump(path) == [2, "notes", "more", "new"]
    assert dump(path.with_name(f"{path.name}.format-1.backup")) == [1, "notes", "old"]


def test_a_failing_migration_undoes_those_before_it(path):
    files.prepare(path, [FIRST])
    with pytest.raises(files.DatabaseRefusedError, match=r"\(no such table: missing\)\. It is unchanged"):
        files.prepare(path, [FIRST, SECOND, "DELETE FROM missing;"])
    assert dump(path) == [1, "notes", "old"]


def test_there_is_no_upgrade_without_a_backup(path):
    files.prepare(path, [FIRST])
    path.with_name(f"{path.name}.format-1.backup").mkdir()
    with pytest.raises(files.DatabaseRefusedError, match="could not be copied"):
        files.prepare(path, [FIRST, SECOND])
    assert dump(path) == [1, "notes", "old"]
    assert list(path.parent.glob("*.partial")) == []


def test_a_restored_backup_goes_back_to_a_write_ahead_log(tmp_path):
    files.prepare(tmp_path / "a.db", [FIRST])
    files.back_up(tmp_path / "a.db", tmp_path / "b.db")
    assert query(tmp_path / "b.db", "PRAGMA journal_mode") == [("delete",)]
    files.prepare(tmp_path / "b.db", [FIRST])
    assert query(tmp_path / "b.db", "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("kind", UNFIT)
def test_an_unfit_file_is_refused_untouched(path, kind):
    make, cause = UNFIT[kind]
    make(path)
    before = path.read_bytes()
    with pytest.raises(files.DatabaseRefusedError) as refusal:
        files.prepare(path, files.migrations())
    assert cause in str(refusal.value)
    assert path.read_bytes() == before


def test_only_old_automatic_backups_expire(tmp_path):
    ages = {"p.db": 40, "p.db.format-1.backup": 31, "p.db.format-2.backup": 29, "p.db.mine.backup": 40}
    for name, days in ages.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, (100 - days) * 86400))
    files.expire_backups(tmp_path / "p.db", 100 * 86400)
    assert {file.name for file in tmp_path.iterdir()} == ages.keys() - {"p.db.format-1.backup"}


@pytest.fixture
def modes_bind(monkeypatch):
    """Root may write anything, so ask the permission bits instead."""
    monkeypatch.setattr(os, "access", lambda file, mode: bool(file.stat().st_mode & 0o200))


@pytest.mark.usefixtures("modes_bind")
def test_a_read_only_database_is_refused_before_it_gets_a_read_only_log(path):
    files.prepare(path, [FIRST])
    path.chmod(0o400)
    with pytest.raises(files.DatabaseRefusedError, match=r"may not write .*%\.db\. Fix the owner"):
        files.prepare(path, [FIRST])
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.usefixtures("modes_bind")
def test_a_read_only_log_is_named(path):
    files.prepare(path, [FIRST])
    for ending in ("-wal", "-shm"):
        files.beside(path, ending).touch(mode=0o400)
    with pytest.raises(files.DatabaseRefusedError, match=r"may not write .*\.db-wal or .*\.db-shm\. Fix"):
        files.prepare(path, [FIRST])


def sqlite_error(code):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = code
    return error


@pytest.mark.parametrize(
    ("error", "free", "said"),
    [
        (OSError(28, "No space left on device"), 1 << 30, "Failed: the disk is full. Make room on it."),
        (sqlite_error(sqlite3.SQLITE_FULL), 1 << 30, "Failed: the disk is full. Make room on it."),
        (sqlite_error(sqlite3.SQLITE_IOERR_SHMSIZE), 0, "Failed: the disk is full. Make room on it."),
        (sqlite_error(sqlite3.SQLITE_IOERR_READ), 1 << 30, "Failed (disk I/O error). Look."),
        (OSError(13, "Permission denied"), 0, "Failed (Permission denied). Look."),
    ],
)
def test_a_full_disk_is_told_from_other_faults(path, monkeypatch, error, free, said):
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=free))
    with pytest.raises(files.DatabaseRefusedError) as refusal, files.refusing(path, "Failed", "Look."):
        raise error
    assert str(refusal.value) == said
