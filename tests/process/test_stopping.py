"""SIGTERM ends the bot with status 0 within five seconds, whatever it is doing."""

import asyncio
import signal
import socket
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from tests.harness.messages import card_buttons, card_on, moves
from tests.loopback.wire import HANG
from tests.process.harness import PATIENCE, adding_game, eventually, held_by, helpers_of, logged, workers_of


async def assert_stops(bot, how=signal.SIGTERM):
    began = time.monotonic()
    bot.process.send_signal(how)
    assert await asyncio.wait_for(bot.process.wait(), PATIENCE) == 0
    assert time.monotonic() - began < 5
    await eventually(lambda: not bot.wire.shards and not helpers_of(bot))
    assert "ERROR" not in bot.log.read_text()


async def test_in_play(world):
    room = await adding_game(world)
    player = await room.next_turn()
    before, button = card_buttons(player.hand), moves(player.hand)[0]
    await player.move(button)
    await assert_stops(world.bot)
    assert not (world.bot.folder / "parlour.db-wal").exists()  # so the database was closed properly
    await world.bot.start()
    assert await held_by(player) == before - {card_on(button)}
    await assert_stops(world.bot, signal.SIGINT)


async def test_while_a_hard_computer_thinks(world):
    room = await world.room(1)
    await world.bot.start()
    await room.start("twenty-nine", level="hard", passing=True)
    await (await room.next_turn()).move()
    await eventually(lambda: workers_of(world.bot))
    await assert_stops(world.bot)


async def test_while_discord_hangs_in_play_and_the_database_is_locked(world):
    room = await adding_game(world)
    player = await room.next_turn()
    world.wire.fault = lambda method, path: None if path.endswith("/callback") else HANG
    await player.move()
    await eventually(lambda: world.wire.counts[str(HANG)])
    with closing(sqlite3.connect(world.bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await assert_stops(world.bot)


async def test_while_discord_hangs_at_login(world):
    world.wire.fault = lambda method, path: HANG
    await world.bot.launch()
    await eventually(lambda: world.wire.counts[str(HANG)])
    await assert_stops(world.bot)


async def test_while_discord_is_unreachable(world):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        world.bot.settings["DISCORD_API_URL"] = f"http://127.0.0.1:{deaf.getsockname()[1]}/api/v10"
        await world.bot.launch()
        await logged(world.bot, "Check DISCORD_API_URL. Trying again in 1 s.")
        await assert_stops(world.bot)


async def test_while_it_is_still_loading(world):
    process = await world.bot.launch()
    await eventually(lambda: "aiohttp" in Path(f"/proc/{process.pid}/maps").read_text())
    await assert_stops(world.bot)
