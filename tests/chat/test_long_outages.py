"""After a long outage nobody is dealt into a game, or loses one, at an hour that they did not agree to."""

import pytest

from tests.chat.test_outages import DAY, HOUR, disconnect, game
from tests.harness.messages import deadline_in, labelled, move_ids, text

NIGHT = 8 * HOUR


@pytest.fixture(params=["gateway", "process"])
def outage(request, world):
    async def be_away(seconds):
        if request.param == "process":
            await world.restart(downtime=seconds)
            return
        await disconnect(world, seconds)

    return be_away


async def test_a_minute_away_is_given_back_to_a_turn_a_vote_and_a_lobby_and_keeps_the_queue(world, outage):
    room, waiting = await game(world, 600, people=3), await world.room(2)
    await waiting.gather("ranter")
    late = room.add_player()
    await late.press_on_table("queue:")
    await room.host.slash("stop")
    turn_ends, lobby_closes = deadline_in(room.table), deadline_in(waiting.table)
    await outage(60)
    assert deadline_in(room.table) == turn_ends + 60
    assert deadline_in(waiting.table) == lobby_closes + 60
    assert late.shown in text(room.table)
    await world.wait(590)
    assert "Votes to stop: 1" in text(room.table)


@pytest.mark.parametrize("away", [NIGHT, DAY + HOUR])
async def test_a_game_waits_with_its_clock_off_and_then_closes_with_no_loser(world, outage, away):
    room = await game(world, 60, people=3)
    await room.on_turn.move()
    await room.add_player().press_on_table("queue:")
    await room.host.slash("stop")
    mover = room.on_turn
    turn = move_ids(mover.hand)
    await outage(away)
    assert "the clock is off" in text(mover.hand)
    assert "Queued" not in text(room.table)
    assert "Votes to stop" not in text(room.table)
    await world.wait(DAY - 60)
    assert move_ids(mover.hand) == turn
    assert [ping.ping_user_ids for ping in room.pings][-1] == [mover.id]
    await world.wait(120)
    assert "play did not resume" in text(room.result)
    assert world.query("SELECT * FROM totals") == []
    assert "from the queue" not in text(await room.host.slash("play ranter"))


async def test_the_clock_runs_again_only_once_everyone_is_playing_at_the_same_time(world, outage):
    room = await game(world, 60)
    await outage(NIGHT)
    early = room.on_turn
    await early.move()
    late = room.on_turn
    await world.wait(5 * HOUR)
    await world.restart()
    await late.move()
    assert room.on_turn is early
    assert "the clock is off" in text(room.table), "the first has had five hours in which to go again"
    await world.wait(120)
    await early.move()
    assert "the clock is off" not in text(room.table)
    assert deadline_in(room.table) == world.now + 60


async def test_a_turn_missed_just_before_the_outage_is_no_loss_when_play_never_resumes(world, outage):
    room = await game(world, 60)
    await world.wait(61)
    assert "missed a turn" in text(room.table)
    await outage(NIGHT)
    await world.wait(DAY + 1)
    assert "counts as a loss" not in text(room.result)


async def test_a_turn_of_a_day_is_only_put_back(world, outage):
    room = await game(world, DAY)
    await outage(3 * DAY)
    assert "the clock is off" not in text(room.table)
    assert deadline_in(room.table) == world.now + DAY


async def test_a_paused_game_leaves_its_channel_to_a_new_one(world, outage):
    room = await game(world, 60)
    await outage(NIGHT)
    assert labelled(await room.add_player().slash("play ranter"), "Start")


@pytest.mark.parametrize("away", [NIGHT, DAY + HOUR])
async def test_last_nights_lobby_closes_and_its_promised_seats_lapse(world, outage, away):
    room = await game(world, 60)
    late = room.add_player()
    await late.press_on_table("queue:")
    await room.add_moderator().slash("stop")
    lobby = await room.host.slash("play ranter")
    assert late.shown in text(lobby)
    await outage(away)
    assert "Parlour was away" in text(lobby)
    assert room.live_copies == []
    assert late.shown not in text(await room.host.slash("play ranter"))
