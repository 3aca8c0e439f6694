"""The daily backup, and erasing someone while a backup is being made."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from bot.store import backups, files
from bot.store.database import Database, StorageError
from tests.process.harness import eventually, query
from tests.store.unfit import damaged, run

DAY, NAME = 86400, "Zenobia Quartermaine"


@pytest.fixture
def path(tmp_path):
    files.prepare(tmp_path / "p.db", files.migrations())
    run(tmp_path / "p.db", f"CREATE TABLE guests (name); INSERT INTO guests VALUES ('{NAME}')")
    return tmp_path / "p.db"


def kept(path):
    return [file.name for file in files.automatic_backups(path)]


def test_one_backup_a_day_and_a_week_of_them(path):
    for hours in range(0, 240, 12):
        backups.keep_daily(path, hours * 3600)
    assert kept(path) == [f"p.db.daily-1970-01-{day:02}.backup" for day in range(4, 11)]
    assert query(path.with_name(kept(path)[-1]), "SELECT name FROM guests") == [(NAME,)]


def test_damage_is_not_backed_up_and_good_backups_last_until_they_must_go(path):
    backups.keep_daily(path, 0)
    damaged(path)
    for days, left in ((20, ["p.db.daily-1970-01-01.backup"]), (30, [])):
        with pytest.raises(StorageError, match="is damaged"):
            backups.keep_daily(path, days * DAY)
        assert kept(path) == left


def test_a_backup_does_not_take_the_last_of_the_disk(path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=backups.LEAST_FREE_BYTES))
    with pytest.raises(StorageError, match="too full for a backup"):
        backups.keep_daily(path, 0)
    assert kept(path) == []


def naming(path):
    return [file.name for file in path.parent.iterdir() if NAME.encode() in file.read_bytes()]


async def erase(database):
    await database.write(lambda connection: connection.execute("DELETE FROM guests").rowcount)
    await database.scrub()


@contextmanager
def long_read(path):
    with closing(sqlite3.connect(files.address(path, "ro"), uri=True, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM guests;")
        yield


async def test_a_scrub_waits_for_a_reader_while_moves_go_on(path):
    async with Database(path) as database:
        with long_read(path):
            erasing = asyncio.create_task(erase(database))
            await eventually(files.beside(path, ".erased").exists)
            assert await database.trouble() is None
            assert not erasing.done()
        await erasing
        assert naming(path) == []


async def test_a_scrub_that_cannot_wait_says_so_and_finishes_later(path, monkeypatch):
    monkeypatch.setattr("bot.store.database.SCRUB_ATTEMPTS", 1)
    monkeypatch.setattr("bot.store.database.PATROL_SECONDS", 0.01)
    async with Database(path) as database:
        with long_read(path), pytest.raises(StorageError, match="still reading"):
            await erase(database)
        assert await eventually(lambda: naming(path) == [])


async def test_a_scrub_cut_off_by_a_stop_finishes_at_the_next_start(path, monkeypatch):
    monkeypatch.setattr("bot.store.database.SCRUB_ATTEMPTS", 1)
    with long_read(path):
        async with Database(path) as database:
            with pytest.raises(StorageError):
                await erase(database)
    assert naming(path)
    async with Database(path):
        assert naming(path) == []


async def test_a_copy_begun_before_an_erasure_is_made_again(path, monkeypatch):
    loop, copy = asyncio.get_running_loop(), files.copy_checked

    def copy_then_erase(connection, partial):
        copy(connection, partial)
        monkeypatch.undo()
        asyncio.run_coroutine_threadsafe(erase(database), loop).result()

    async with Database(path) as database:
        monkeypatch.setattr(files, "copy_checked", copy_then_erase)
        await asyncio.to_thread(backups.keep_daily, path, 0)
        assert len(kept(path)) == 1
        assert naming(path) == []
