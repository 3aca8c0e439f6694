"""A database that is taken, locked, full, backed up or unfit."""

import asyncio
import resource
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.store import files
from tests.harness.messages import card_buttons, card_on, moves, text
from tests.process.harness import adding_game, beside, held_by, monitor, query
from tests.store.unfit import UNFIT


async def test_a_second_process_is_refused(world):
    room = await adding_game(world)
    second = await beside(world.bot, "run")
    assert second.returncode == 2
    assert second.stderr.startswith(f"parlour: Another Parlour is already using {world.bot.database}. Stop that one")
    assert world.wire.counts["gateway"] == 1
    assert len(await held_by(room.players[0])) == 13


@pytest.mark.parametrize("kind", ["newer", "damaged", "foreign"])
async def test_an_unfit_database_is_refused_untouched(world, kind):
    make, cause = UNFIT[kind]
    make(world.bot.database)
    before = world.bot.database.read_bytes()
    ran = await beside(world.bot, "run")
    assert ran.returncode == 2
    assert ran.stderr.count("\n") == 1
    assert cause in ran.stderr
    assert world.bot.database.read_bytes() == before
    assert not world.wire.counts


def test_a_first_start_that_cannot_write_leaves_nothing_that_looks_damaged(tmp_path):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with pytest.raises(files.DatabaseRefusedError):
            files.prepare(tmp_path / "new.db", files.migrations())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(tmp_path.iterdir()) == []


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot):
    """The kernel refuses to let the write-ahead log grow."""
    limits = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    size = Path(f"{bot.database}-wal").stat().st_size
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (size, limits[1]))
    yield
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("fault", "cause"), [(locked, "the database is locked by another program"), (full, "the disk is full or failing")]
)
async def test_a_move_that_cannot_be_saved_is_refused_and_nothing_is_lost(world, fault, cause):
    get = monitor(world.bot)
    room = await adding_game(world)
    player = await room.next_turn()
    hand, button = player.hand, moves(player.hand)[0]
    before = card_buttons(hand)

    with fault(world.bot):
        refusal = await player.press(hand, button)
        assert refusal.is_ephemeral
        assert f"That could not be saved, because {cause}. Nothing changed" in text(refusal)
        assert await get("/healthz") == (503, f"{cause}\n")
    assert await get("/healthz") == (200, "ok\n")
    assert card_buttons(hand) == before

    await player.press(hand, button)
    await world.bot.stop()
    await world.bot.start()
    assert await held_by(player) == before - {card_on(button)}
    world.bot.check_database()


async def test_a_backup_taken_during_play_restores_as_the_docs_say(world):
    bot, room = world.bot, await adding_game(world)
    await (await room.next_turn()).move()
    held = [await held_by(player) for player in room.players]
    busy = await world.room(2)
    await busy.start("ranter", lives=5, timer=0)

    backup = asyncio.create_task(beside(bot, "backup", "copy.db"))
    while not backup.done():
        if player := await busy.next_turn():
            await player.move()
        else:
            await busy.start("ranter")
    assert backup.result().returncode == 0
    assert backup.result().stdout == f"Copied {bot.database} to copy.db.\n"
    assert query(bot.folder / "copy.db", "PRAGMA integrity_check") == [("ok",)]

    await bot.stop()
    assert (await beside(bot, "restore", "copy.db")).returncode == 0
    await bot.start()
    assert [await held_by(player) for player in room.players] == held
    await room.play_out()
    assert await bot.stop(signal.SIGTERM) == 0
    bot.check_database()


async def test_a_game_survives_the_deletion_of_its_database(world):
    bot, get = world.bot, monitor(world.bot)
    room = await adding_game(world)
    await (await room.next_turn()).move()
    player = await room.next_turn()
    held = [await held_by(player) for player in room.players]

    for part in bot.folder.glob("parlour.db*"):
        part.unlink()
    refusal = await player.press(player.hand, moves(player.hand)[0])
    assert "Nothing can be saved until" in text(refusal)
    assert await get("/healthz") == (503, "the database was deleted or moved while in use\n")

    await bot.stop()
    (rescued,) = bot.folder.glob("*.rescued-*.backup")
    ran = await beside(bot, "run")
    assert ran.returncode == 2
    assert f"restore {rescued}`" in ran.stderr
    assert (await beside(bot, "restore", str(rescued))).returncode == 0
    await bot.start()
    assert [await held_by(player) for player in room.players] == held
