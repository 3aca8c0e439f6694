"""The close of a day and its results, when the bot or the channel cannot be reached."""

import pytest

from bot.events.daily import days
from bot.store import barred
from tests.events.daily.test_daily import DAY, finish, send_results_to, today
from tests.harness.messages import cards, labelled, moves, text

MINUTE, NIGHT = 60, 9 * 3600
pytestmark = pytest.mark.usefixtures("any_deal")


async def played_in(world, people=1):
    room = await world.room(people)
    await send_results_to(room)
    await finish(room.host)
    return room


@pytest.mark.parametrize("away", [MINUTE, NIGHT, 3 * DAY])
async def test_results_that_fell_due_while_the_bot_was_away_are_posted_once(world, away):
    room = await played_in(world)
    await world.restart(downtime=days.closing_time(today(world)) - 30 - world.now)
    assert room.public == []
    await world.restart(downtime=away)
    (post,) = room.public
    assert "2026-01-01" in text(post)
    await world.restart()
    assert room.public == [post]


async def test_two_days_that_closed_meanwhile_are_both_posted_in_order(world):
    room = await played_in(world)
    await world.wait(days.midnight_after(today(world)) + 60 - world.now)
    await finish(room.host)
    await world.restart(downtime=3 * DAY)
    first, second = room.public
    assert "2026-01-01" in text(first)
    assert "2026-01-02" in text(second)


async def test_a_post_that_failed_is_made_again_and_one_that_went_unheard_is_not(world):
    room, day = await played_in(world), today(world)
    world.fail("POST", f"/channels/{room.channel.id}/messages", 503)
    await world.restart(downtime=days.closing_time(day) + 600 - world.now)
    await world.wait(5)
    assert len(room.public) == 1

    world.query("INSERT INTO daily_posts_owed VALUES (?, ?)", room.guild.id, day)
    await world.restart(downtime=3600)
    assert len(room.public) == 1
    assert len(world.requests("POST", f"/channels/{room.channel.id}/messages")) == 2
    assert world.query("SELECT * FROM daily_posts_owed") == []


async def test_results_that_a_channel_refuses_hold_up_no_other_and_follow_the_setting_without_the_barred(world):
    room, elsewhere = await played_in(world, 2), await world.room(0)
    await finish(room.players[1])
    await room.host.at(elsewhere).slash("daily")
    await send_results_to(elsewhere)
    world.fail("POST", f"/channels/{room.channel.id}/messages", 403, 50013, times=None)
    await world.wait(days.closing_time(today(world)) + 1 - world.now)
    assert len(elsewhere.public) == 1

    await world.simulation.bot.context.database.write(barred.add, room.guild.id, room.host.id)
    await send_results_to(better := await world.room(0, room.guild))
    await world.wait(60)
    (post,) = better.public
    assert [player.is_named_in(text(post)) for player in room.players] == [False, True]
    assert world.query("SELECT * FROM daily_posts_owed") == []


@pytest.mark.parametrize("away", [NIGHT, 3 * DAY])
async def test_a_try_keeps_its_time_through_an_outage_and_the_day_closes_as_it_ends(world, away):
    room, day = await played_in(world, 2), today(world)
    await world.wait(days.midnight_after(day) - 600 - world.now)
    late = room.players[1]
    dealt = cards(await late.slash("daily"))
    await world.restart(downtime=away)
    await world.wait(3600)
    await world.restart()
    assert room.public == []
    assert not (await room.host.press_anyway(await room.host.slash("privacy"), f"dailyrecord:{day}")).attachments
    hand = await late.slash("daily")
    assert cards(hand) == dealt
    await finish(late, hand)
    assert labelled(hand, "Share")
    (post,) = room.public
    assert late.is_named_in(text(post))


async def test_a_try_gets_back_no_more_time_than_it_lost(world):
    room, day = await played_in(world, 2), today(world)
    await world.wait(days.midnight_after(day) - 600 - world.now)
    hand = await room.players[1].slash("daily")
    await world.wait(days.closing_time(day) - 30 - world.now)
    await world.restart(downtime=MINUTE)
    assert room.public == []
    await world.wait(35)
    assert len(room.public) == 1
    assert "closed" in text(await room.players[1].press(hand, moves(hand)[0]))
