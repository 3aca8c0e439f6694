"""The database's files are deleted, moved or replaced under a running bot."""

# ruff: noqa: ASYNC240

import shutil
from pathlib import Path

import pytest

from bot.store import backups, files
from bot.store.database import Database, StorageError
from bot.store.files import DatabaseRefusedError
from tests.process.harness import eventually
from tests.store.test_database import add, people

PATH, LOG, COPY = Path("data/p.db"), Path("data/p.db-wal"), Path("copy.db")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PATH.parent.mkdir()


@pytest.fixture
async def database(folder):
    """It holds 1 and 2, the second only in its log. The copy holds 1."""
    opened = await Database(PATH).__aenter__()
    await opened.write(add, 1)
    await opened.scrub()
    files.back_up(PATH, COPY)
    await opened.write(add, 2)
    yield opened
    await opened.__aexit__()


async def held_in(path):
    async with Database(path) as opened:
        return await opened.read(people)


def rescued():
    return files.automatic_backups(PATH, "rescued-.*")


LOSSES = {
    "deleted": (PATH.unlink, "the database was deleted or moved", None),
    "all deleted": (lambda: [part.unlink() for part in [*PATH.parent.iterdir()]], "deleted or moved", None),
    "folder deleted": (lambda: shutil.rmtree(PATH.parent), "deleted or moved", None),
    "replaced": (lambda: COPY.replace(PATH), "the database was replaced", [1]),
    "log deleted": (LOG.unlink, "-wal file was deleted or moved", [1, 2]),
    "log replaced": (lambda: COPY.replace(LOG), "-wal file was replaced", [1, 2]),
}


@pytest.mark.parametrize("kind", LOSSES)
async def test_a_loss_refuses_moves_and_rescues_the_rest(database, caplog, kind):
    lose, cause, at_restart = LOSSES[kind]
    lose()
    with pytest.raises(StorageError, match=cause) as refusal:
        await database.write(add, 3)
    assert refusal.value.cause == "replaced"
    assert cause in await database.trouble()
    await database.__aexit__()

    (rescue,) = rescued()
    assert f"restore {rescue}`" in caplog.text
    if at_restart:
        assert await held_in(PATH) == at_restart
    else:
        with pytest.raises(DatabaseRefusedError, match=f"is missing. Go on from .* restore {rescue}`"):
            Database(PATH)
    backups.restore(PATH, rescue)
    assert await held_in(PATH) == [1, 2]


async def test_a_moved_database_takes_its_last_moves_along(database):
    PATH.rename("elsewhere.db")
    await database.__aexit__()
    assert await held_in(Path("elsewhere.db")) == [1, 2]


@pytest.mark.parametrize("content", [COPY.read_bytes, bytes])
async def test_a_file_written_over_the_database_is_left_as_it_is(database, content):
    PATH.write_bytes(content())
    assert await database.trouble() == "the database was overwritten while in use"
    await database.__aexit__()
    assert PATH.read_bytes() == content()
    assert not LOG.exists()


async def test_a_loss_is_noticed_while_nobody_plays(monkeypatch):
    monkeypatch.setattr("bot.store.database.PATROL_SECONDS", 0.01)
    async with Database(PATH):
        PATH.unlink()
        assert await eventually(rescued)


async def test_a_rescue_that_fails_is_tried_again(database, caplog):
    shutil.rmtree(PATH.parent)
    PATH.parent.touch()
    assert await database.trouble()
    assert "Nothing has been rescued yet" in caplog.text
    PATH.parent.unlink()
    await database.trouble()
    assert await held_in(*rescued()) == [1, 2]


async def test_growth_and_a_touch_are_no_loss(database):
    await database.write(add, *range(3, 5000))
    await database.scrub()
    PATH.touch()
    assert await database.trouble() is None


async def test_a_backup_copied_in_after_a_crash_does_not_get_the_old_log(database, caplog):
    other = Path("other.db")
    shutil.copy(LOG, files.beside(other, "-wal"))
    shutil.copy(COPY, other)
    assert await held_in(other) == [1]
    assert "belongs to a database that has been replaced" in caplog.text
