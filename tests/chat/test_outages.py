"""Nobody loses a turn or a game to our outage, and an outage gives back only the time that it took."""

import sqlite3
from contextlib import closing

import pytest

from bot.store import backups
from bot.tables import scoring
from tests.harness.messages import deadline_in, move_ids, moves, text

HOUR, DAY = 3600, 86400


async def game(world, timer, people=2):
    room = await world.room(people)
    await room.start("twenty-one", timer=timer, target=0)
    return room


async def disconnect(world, seconds):
    await world.simulation.bot.on_shard_disconnect(0)
    await world.wait(seconds)
    world.backend.emit("RESUMED", {"__shard_id__": 0})
    await world.settle()


async def test_no_turn_is_lost_while_every_request_fails(world):
    room = await game(world, 15, people=4)
    mover = room.on_turn
    world.fail("*", "*", 503, times=None)
    mover.send_press(mover.hand, move_ids(mover.hand)[0])
    await world.settle()
    await world.wait(60)
    assert await world.simulation.bot.trouble() == "Discord is not answering requests"
    world.backend.faults.clear()
    await world.until(lambda: room.movers == [room.players[(room.players.index(mover) + 1) % 4]], "no next turn", 11)
    assert len(moves(room.on_turn.hand, enabled=False)) == 13
    assert deadline_in(room.on_turn.hand) >= world.now + 14


async def test_a_hand_comes_in_the_channel_within_seconds_when_only_dms_fail(world):
    room = await world.room(2)
    for player in room.players:
        world.fail("POST", f"/channels/{world.backend.get_dm_channel(player.id).id}/messages", 503, times=None)
    await room.start("twenty-one", timer=15)
    await world.wait(3)
    assert [player.hand.is_ephemeral for player in room.players] == [True, True]
    await room.on_turn.move()
    world.backend.faults.clear()
    await world.wait(10)
    assert [len(player.dms) for player in room.players] == [1, 1]


async def test_a_short_disconnection_gives_back_only_its_own_length(world):
    room = await game(world, DAY)
    deadline, turn = deadline_in(room.table), move_ids(room.on_turn.hand)
    await world.wait(20 * HOUR)
    await disconnect(world, 5)
    assert deadline_in(room.table) == deadline + 5
    assert move_ids(room.on_turn.hand) == turn
    await world.wait(4 * HOUR + 1)
    assert move_ids(room.on_turn.hand) != turn


async def test_a_disconnection_of_days_closes_no_table_though_its_messages_are_behind(world):
    room = await game(world, 60, people=4)
    world.fail("PATCH", "*", 403, 50013, times=None)
    await room.on_turn.move()
    await world.simulation.bot.on_shard_disconnect(0)
    world.step_clock(2 * DAY)
    world.backend.faults.clear()
    await disconnect(world, 1)
    assert world.query("SELECT status FROM tables") == [("live",)]
    assert "the clock is off" in text(room.table)
    assert deadline_in(room.table) == world.now + DAY


async def test_a_clock_that_was_held_stays_held_through_a_restart(world):
    room = await game(world, 60, people=4)
    await room.deny(view_channel=True)
    world.fail("PATCH", "/webhooks/*", 401, 50027, times=None)
    await room.on_turn.move()
    waiting = room.on_turn
    await world.wait(1200)
    await world.restart()
    await room.deny()
    assert room.on_turn == waiting
    assert deadline_in(room.table) == world.now + 60


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_step_back_of_the_system_clock_in_a_computers_pause_freezes_nothing(open_world, restarts):
    world = await open_world(pace=2)
    room = await game(world, 60, people=1)
    await (await room.next_turn(20)).move()
    world.step_clock(-HOUR)
    if restarts:
        await world.restart()
    assert await room.next_turn(20) is room.host
    assert deadline_in(room.table) <= world.now + 60


async def test_a_step_forward_of_the_system_clock_takes_no_turn_early(world):
    room = await game(world, 60)
    turn = move_ids(room.on_turn.hand)
    world.step_clock(HOUR)
    await world.wait(59)
    assert move_ids(room.on_turn.hand) == turn
    await world.wait(2)
    assert move_ids(room.on_turn.hand) != turn


@pytest.mark.parametrize(("timer", "most_behind", "most_notes"), [(4 * HOUR, 24 * 60, 6), (0, DAY, 1)])
async def test_the_pulse_beats_only_as_often_as_the_timers_need(world, timer, most_behind, most_notes):
    await game(world, timer)
    await world.wait(600)  # the lobby's own
    notes = set()
    for _ in range(12):
        notes.add(noted := world.query("SELECT at FROM pulse")[0][0])
        assert world.now - noted <= most_behind
        await world.wait(600)
    assert len(notes) <= most_notes


@pytest.mark.logs_errors
async def test_a_result_is_posted_though_working_it_out_first_raised(world, monkeypatch, caplog):
    room = await world.room(1)
    await room.start("ranter", lives=1)
    with monkeypatch.context() as patch:
        patch.setattr(scoring, "summarise", lambda db, table: 1 / 0)
        await room.play_until(lambda: not room.live_copies)
    assert "its result failed" in caplog.text
    assert not room.is_over
    await world.wait(2)
    assert room.is_over


async def test_hands_and_tables_are_repainted_after_an_older_backup_is_restored(world, tmp_path):
    room = await game(world, 0, people=4)
    await world.wait(20 * 60)  # so that what they show has been noted, and every token has lapsed
    mover = room.on_turn
    with closing(sqlite3.connect(world.database)) as database:
        database.execute("VACUUM INTO ?", (str(tmp_path / "copy.db"),))
    await mover.move()
    open_bot = world.simulation._new_bot

    def restore_first():
        backups.restore(world.database, tmp_path / "copy.db")
        return open_bot()

    world.simulation._new_bot = restore_first
    await world.restart()
    assert not room.movers
    assert not room.live_copies
    for player in room.players:
        assert "restored from a backup" in text(player.hand)
