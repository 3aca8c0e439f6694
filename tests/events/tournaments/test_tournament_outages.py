"""A minute, a night or three days in which nobody could reach the bot."""

import sqlite3
from contextlib import closing

import pytest

from bot.chat.membership import Membership
from tests.events.tournaments.evening import Evening
from tests.harness.messages import deadline_in, labelled, text

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 7 * 86400
NIGHT = 9 * HOUR


async def gateway_down(world, seconds):
    await world.simulation.bot.on_shard_disconnect(0)
    await world.wait(seconds)
    world.backend.emit("RESUMED", {"__shard_id__": 0})
    await world.settle()


async def bot_down(world, seconds):
    await world.restart(downtime=seconds)


either_outage = pytest.mark.parametrize("outage", [gateway_down, bot_down])


def games_dealt(world):
    return len(world.query("SELECT id FROM games"))


@either_outage
async def test_a_round_loses_no_time_to_an_outage_and_gains_none(world, outage):
    evening = await Evening.begun(world, 4, rounds=1, timer=0)
    limit = deadline_in(evening.live)
    await world.wait(10 * MINUTE)
    await outage(world, 20 * MINUTE)
    assert deadline_in(evening.live) == pytest.approx(limit + 20 * MINUTE, abs=2)
    await world.wait(4 * MINUTE)
    assert world.query("SELECT ending FROM games") == [(None,)]
    await world.wait(62)
    assert len(evening.crowns) == 1


@pytest.mark.logs_errors
async def test_a_round_loses_no_time_while_the_database_refuses_moves(world):
    evening = await Evening.begun(world, 4, rounds=1, timer=0)
    limit = deadline_in(evening.live)
    await world.wait(14 * MINUTE)
    with closing(sqlite3.connect(world.database)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await evening.move(next(filter(evening.turn_of, evening.players)))
        world.step_clock(5 * MINUTE)
    await world.wait(5)
    assert deadline_in(evening.live) >= limit + 5 * MINUTE
    assert world.query("SELECT ending FROM games") == [(None,)]


@either_outage
async def test_a_break_is_held_for_a_minute(open_world, outage):
    world = await open_world(pace=0.5)
    evening = await Evening.begun(world, 4, rounds=2)
    await evening.play_until(lambda: "next round begins" in text(evening.live), seconds=5)
    await outage(world, MINUTE)
    assert games_dealt(world) == 1
    await world.wait(11)
    assert evening.is_in_round(2)


@either_outage
async def test_after_a_night_only_those_who_answer_are_dealt_in(open_world, outage):
    world = await open_world(pace=0.01)
    evening = await Evening.begun(world, 4, rounds=2)
    await evening.play_table(evening.threads[0])
    await outage(world, NIGHT)
    await world.wait(HOUR)
    assert "paused" in text(evening.live)
    assert games_dealt(world) == 1
    assert "0 of the 2" in text(await evening.host.press_on_table("Begin"))
    *awake, _ = evening.players
    for player in awake:
        await player.press_on_table("Enter")
    await world.restart()
    await evening.host.press_on_table("Begin")
    assert evening.seated_in(evening.threads[0]) == awake


async def test_a_game_cut_by_a_night_can_be_finished_and_it_goes_on_once_all_have_answered(world):
    evening = await Evening.begun(world, 4, rounds=2, timer=0)
    await bot_down(world, NIGHT)
    await world.wait(HOUR)
    assert world.query("SELECT ending FROM games") == [(None,)]
    await evening.play_table(evening.threads[0])
    *staying, going = evening.players
    for player in staying:
        await player.press_on_table("Enter")
    assert games_dealt(world) == 1
    await going.press_on_table("Withdraw")
    assert evening.seated_in(evening.threads[0]) == staying


async def test_one_who_never_returns_to_a_paused_table_does_not_hold_up_those_who_have(world):
    evening = await Evening.begun(world, 4, rounds=2)
    await bot_down(world, NIGHT)
    *awake, _ = evening.players
    for player in awake:
        await player.press_on_table("Enter")
    await evening.host.press_on_table("Begin")
    await world.wait(15 * MINUTE + 1)
    assert evening.is_in_round(2)
    assert evening.seated_in(evening.threads[0]) == awake


async def test_a_restart_between_the_last_game_and_the_crown_crowns_once(world, monkeypatch):
    evening = await Evening.begun(world, 4, rounds=1)
    with monkeypatch.context() as patch:
        patch.setattr(Membership, "absent", lambda *asked: world.simulation.bot.context.clock.sleep(HOUR))
        await evening.play_table(evening.threads[0])
    assert evening.crowns == []
    await bot_down(world, 3 * DAY)
    await world.restart()
    assert len(evening.crowns) == 1


async def test_if_nobody_answers_it_ends_on_the_points_so_far(open_world):
    world = await open_world(pace=0.01)
    evening = await Evening.begun(world, 4, rounds=3)
    await evening.play_table(evening.threads[0])
    leader, *_ = await evening.points()
    await bot_down(world, 3 * DAY)
    await world.wait(12 * HOUR + 1)
    assert [crown.ping_user_ids for crown in evening.crowns] == [[leader.id]]
    assert games_dealt(world) == 1


async def test_computers_finish_no_rated_game_whose_players_never_came_back(world):
    await Evening.begun(world, 4, rounds=1, timer=60)
    await bot_down(world, NIGHT)
    await world.wait(13 * HOUR)
    assert world.query("SELECT ending FROM games") == [("interrupted",)]
    assert world.query("SELECT user_id FROM ratings") == []


@either_outage
async def test_a_start_waits_out_a_short_outage_and_happens_once(world, outage):
    evening = await Evening.signed_up(world, 4, starts="in 1m")
    await outage(world, 5 * MINUTE)
    assert evening.is_in_round(1)
    assert games_dealt(world) == 1


async def test_the_wait_for_a_fourth_is_given_back(world):
    evening = await Evening.signed_up(world, 3, starts="in 1m")
    await world.wait(25 * MINUTE)
    await gateway_down(world, 10 * MINUTE)
    await evening.room.add_player().press_on_table("Enter")
    assert evening.is_in_round(1)


@either_outage
@pytest.mark.parametrize("away", [NIGHT, 3 * DAY])
async def test_a_missed_start_is_called_off_and_the_series_keeps_its_hour(world, outage, away):
    evening = await Evening.signed_up(world, 4, starts="in 1h", weekly=True)
    starts = deadline_in(evening.live)
    await outage(world, away)
    await world.restart()
    _, notice, next_week = evening.posts
    assert "was offline" in text(notice)
    assert deadline_in(next_week) == starts + WEEK
    assert games_dealt(world) == 0


async def test_a_series_outlives_weeks_in_which_nobody_could_enter(world):
    evening = Evening(await world.room(1))
    await evening.host.slash("tournament open", game="ranter", starts="in 1h", weekly=True)
    starts = deadline_in(evening.live)
    await bot_down(world, 2 * WEEK + DAY)
    assert deadline_in(evening.live) == starts + 3 * WEEK


async def test_a_sign_up_left_for_three_days_cannot_be_begun(world):
    evening = await Evening.signed_up(world, 4)
    await bot_down(world, 3 * DAY)
    assert "was offline" in text(evening.posts[-1])
    assert not any(labelled(post, "Begin") for post in evening.posts)
