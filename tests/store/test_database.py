"""Transactions, and the claim on the file."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store.database import Database, StorageError
from bot.store.files import DatabaseRefusedError


@pytest.fixture
async def database(tmp_path):
    async with Database(tmp_path / "parlour.db") as opened:
        yield opened


def add(connection, *user_ids):
    for user_id in user_ids:
        connection.execute("INSERT INTO people (id) VALUES (?)", (user_id,))
    return len(user_ids)


def people(connection):
    return [user_id for (user_id,) in connection.execute("SELECT id FROM people")]


async def test_a_failing_write_is_undone_whole_and_alone(database):
    writes = [database.write(add, 1), database.write(add, 2, 1), database.write(add, 3, 4)]
    first, second, third = await asyncio.gather(*writes, return_exceptions=True)
    assert first == 1
    assert type(second) is sqlite3.IntegrityError
    assert third == 2
    assert await database.read(people) == [1, 3, 4]


async def test_cancelling_a_write_neither_halves_it_nor_harms_its_neighbour(database):
    cancelled, kept = asyncio.create_task(database.write(add, 1, 2)), asyncio.create_task(database.write(add, 3))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await kept == 1
    assert await database.read(people) == [1, 2, 3]


async def test_a_full_disk_fails_the_whole_batch_and_passes(database):
    def limit(connection, pages):
        connection.execute(f"PRAGMA max_page_count = {pages}")

    await database.write(limit, 1)
    outcomes = await asyncio.gather(database.write(add, 0), database.write(add, *range(1, 999)), return_exceptions=True)
    assert [repr(outcome) for outcome in outcomes] == [repr(StorageError("the disk is full"))] * 2
    assert outcomes[0].cause == "full"
    assert not database.is_writable
    assert await database.read(people) == []
    await database.write(limit, 10_000)
    assert await database.write(add, *range(999)) == 999
    assert database.is_writable


async def test_trouble_is_found_before_any_move_has_failed(database):
    assert await database.trouble() is None
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await database.trouble() == "the database is locked by another program"
    assert await database.trouble() is None


async def test_a_slow_read_holds_up_neither_reads_nor_writes(database):
    finish = threading.Event()
    slow = asyncio.create_task(database.read_slowly(lambda connection: finish.wait(30)))
    await database.write(add, 1)
    assert await database.read(people) == [1]
    finish.set()
    assert await slow


async def test_commits_are_durable_and_keys_are_enforced(database):
    asked = ("synchronous", "journal_mode", "foreign_keys")
    assert await database.write(lambda db: [db.execute(f"PRAGMA {name}").fetchone()[0] for name in asked]) == [
        2,
        "wal",
        1,
    ]


async def test_one_owner_at_a_time_under_any_name(tmp_path):
    (tmp_path / "link.db").symlink_to("parlour.db")
    async with Database(tmp_path / "parlour.db") as first:
        await first.write(add, 1)
        with pytest.raises(DatabaseRefusedError, match="Another Parlour is already using"):
            Database(tmp_path / "link.db")
    async with Database(tmp_path / "link.db") as second:
        assert await second.read(people) == [1]


def test_a_missing_folder_names_the_setting(tmp_path):
    with pytest.raises(DatabaseRefusedError, match=r"does not exist\. Make it, or set PARLOUR_DB"):
        Database(tmp_path / "nowhere" / "parlour.db")
