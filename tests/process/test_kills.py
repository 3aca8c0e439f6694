"""SIGKILL at the worst moments."""

import asyncio
import re
import signal
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import files
from bot.tables.outages import TRIFLING_SECONDS
from tests.harness.messages import card_buttons, card_on, moves, text, with_id
from tests.loopback.wire import HANG
from tests.process.harness import PARLOUR, PATIENCE, adding_game, eventually, held_by, helpers_of, query, workers_of

DOOMED = (sys.executable, str(Path(__file__).with_name("doomed.py")))


async def die_during(bot, work):
    (bot.folder / "armed").touch()
    task = asyncio.create_task(work)
    try:
        assert await asyncio.wait_for(bot.process.wait(), PATIENCE) == -signal.SIGKILL
    finally:
        task.cancel()
    await bot.stop()
    bot.command = PARLOUR


@pytest.mark.parametrize(("moment", "is_kept"), [("before", False), ("after", True)])
async def test_a_move_counts_once_if_committed_and_not_at_all_otherwise(world, moment, is_kept):
    world.bot.command = (*DOOMED, moment, "UPDATE tables SET snapshot")
    room = await adding_game(world)
    player = await room.next_turn()
    hand, button = player.hand, moves(player.hand)[0]
    before, shown = card_buttons(hand), world.photograph(hand)
    after = before - {card_on(button)}

    await die_during(world.bot, player.move(button))
    await world.bot.start()
    if is_kept:
        await eventually(lambda: card_buttons(hand) == after)  # repainted unasked
    assert await held_by(player) == (after if is_kept else before)

    again = await player.press(hand, button, shown)  # the press got no answer, so they try once more
    assert await held_by(player) == after
    if is_kept:
        assert "earlier move" in text(again)
    await eventually(lambda: sum(bool(moves(other.hand)) for other in room.players if other is not player) == 1)
    world.bot.check_database()


@pytest.mark.parametrize(("moment", "stored"), [("before", 0), ("after", 2)])
async def test_the_result_and_chips_are_paid_once(world, moment, stored):
    bot, room = world.bot, await world.room(2)
    bot.command = (*DOOMED, moment, "UPDATE tables SET status = 'ended'")
    await bot.start()
    await room.start("sixteen", timer=0)
    await die_during(bot, room.play_out())
    assert query(bot.database, "SELECT count(*) FROM results") == [(stored,)]

    await bot.start()
    await (room.showing("Rematch") if stored else room.play_out())
    await eventually(lambda: not query(bot.database, "SELECT id FROM tables"))

    assert sum("🏆" in text(message) for message in room.public) == 1
    assert query(bot.database, "SELECT played FROM totals") == [(1,), (1,)]
    assert query(bot.database, "SELECT played FROM ratings WHERE period = 'all'") == [(1,), (1,)]
    assert query(bot.database, "SELECT sum(chips) FROM ledger") == [(0,)]
    paid = query(bot.database, "SELECT seat, sum(chips) FROM ledger WHERE seat >= 0 GROUP BY seat")
    assert paid == query(bot.database, "SELECT seat, score FROM results ORDER BY seat")


async def test_a_kill_inside_the_first_migration_leaves_a_file_that_starts(world):
    bot = world.bot
    bot.command = (*DOOMED, "migrating", "CREATE TABLE records")
    assert await (await bot.launch()).wait() == -signal.SIGKILL
    assert query(bot.database, "SELECT name FROM sqlite_master") == []
    bot.command = PARLOUR
    await bot.start()
    assert query(bot.database, "PRAGMA user_version") == [(len(files.migrations()),)]


async def test_a_kill_inside_an_upgrade_changes_nothing_and_the_game_goes_on(world):
    bot, room, version = world.bot, await adding_game(world), len(files.migrations())
    player = await room.next_turn()
    before = card_buttons(player.hand)
    await bot.stop()
    added = "SELECT name FROM sqlite_master WHERE name LIKE 'added%'"

    bot.command = (*DOOMED, "migrating", "CREATE TABLE added_last")
    assert await (await bot.launch()).wait() == -signal.SIGKILL
    assert query(bot.database, "PRAGMA user_version") == [(version,)]
    assert query(bot.database, added) == []
    assert query(f"{bot.database}.format-{version}.backup", "SELECT status FROM tables") == [("live",)]

    bot.command = (*DOOMED, "never", "-")
    await bot.start()
    assert query(bot.database, added) == [("added",), ("added_last",)]
    assert await held_by(player) == before


async def test_the_player_on_turn_gets_back_the_time_since_the_last_pulse(world):
    room = await world.room(2)
    await world.bot.start()
    await room.start("ranter", timer=300)
    player = await room.next_turn()

    def deadline():
        table = room.newest_with("My hand")
        return max(map(int, re.findall(r"<t:(\d+):R>", text(table) if table else "")), default=0)

    old = await eventually(deadline)
    await world.bot.stop()
    await eventually(lambda: time.time() + 300 > old + 1 + TRIFLING_SECONDS)  # `old` is rounded down
    restarted = int(time.time())
    await world.bot.start()
    await eventually(lambda: deadline() != old)
    assert restarted + 300 <= deadline() <= time.time() + 301
    assert room.on_turn is player


async def test_no_worker_outlives_a_kill_of_the_bot_alone(world):
    room = await world.room(1)
    await world.bot.start()
    await room.start("twenty-nine", level="hard", passing=True)
    await (await room.next_turn()).move()
    await eventually(lambda: workers_of(world.bot))
    world.bot.process.kill()
    await eventually(lambda: not helpers_of(world.bot))


async def test_a_hand_that_was_posted_but_never_noted_is_brought_up_to_date_and_not_doubled(world):
    """Discord answers the repeated post with the first message, which shows an earlier move."""
    room = await world.room(4)
    await world.bot.start()
    await room.start("twenty-nine", timer=0)
    await eventually(lambda: all(player.hand for player in room.players))
    mover = await room.next_turn()
    world.wire.fault = lambda method, path: 503 if method == "PATCH" else None
    await mover.move()
    await world.bot.stop()
    world.wire.fault = lambda method, path: None
    with closing(sqlite3.connect(world.bot.database)) as database, database:
        database.execute("DELETE FROM displays")
    hands = [player.hand for player in room.players]
    await world.bot.start()
    assert await room.next_turn() is room.players[(room.players.index(mover) + 1) % 4]
    assert [player.hand.id for player in room.players] == [hand.id for hand in hands]


async def test_a_hand_shown_in_the_channel_just_before_a_kill_is_kept_up_to_date(world):
    room = await adding_game(world)
    mover = await room.next_turn()
    waiting = room.players[(room.players.index(mover) + 1) % 4]
    world.wire.late_fault = lambda method, path: HANG if path.endswith("/callback") else None
    hand = await waiting.press_on_table("My hand")
    await world.bot.stop()
    world.wire.late_fault = lambda method, path: None
    await world.bot.start()
    await mover.move()
    await eventually(lambda: moves(hand))


async def test_a_kill_between_start_and_its_answer_still_leads_to_a_hand_with_dms_off(world):
    room = await world.room(1)
    await world.bot.start()
    await room.host.press(await room.host.slash("preferences"), "Turn DMs off")
    lobby = await room.host.slash("play twenty-one")
    world.wire.fault = lambda method, path: HANG if path.endswith("/callback") else None
    room.host.send_press(lobby, with_id(lobby, "start:")["custom_id"])
    await eventually(lambda: world.wire.counts[str(HANG)])
    await world.bot.stop()
    world.wire.fault = lambda method, path: None
    await world.bot.start()
    advice = await room.showing("Open my hand")
    assert advice.ping_user_ids == [room.host.id]
    assert card_buttons(await room.host.press(advice, "Open my hand"))
