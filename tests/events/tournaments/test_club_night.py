"""An evening that announces itself: its time, its reminder, its scheduled event and its tables."""

import re
from datetime import datetime

import pytest

from bot.events.tournaments.listing import ACTIVE, CANCELLED, COMPLETED, SCHEDULED
from tests.events.club.purse import set_zone
from tests.events.tournaments.evening import Evening, grant
from tests.harness.messages import text, with_id

WEEK = 7 * 86400


def start_of(evening):
    return int(re.search(r"<t:(\d+)", text(evening.live))[1])


def utc(time):
    return int(datetime.fromisoformat(f"{time}Z").timestamp())


def reminders(evening):
    return [message for message in evening.room.public if with_id(message, "excuse:")]


async def test_a_time_of_day_is_in_the_zone_given_or_else_the_servers_and_is_never_guessed(world):
    evening = Evening(room := await world.room(1))
    assert "time zone" in text(await room.host.slash("tournament open", game="ranter", starts="20:00"))
    await set_zone(room.add_player(manage_guild=True), "Europe/Berlin")
    await room.host.slash("tournament open", game="ranter", starts="20:00")
    assert start_of(evening) == utc("2026-01-01T19:00")
    await room.host.slash("tournament move", starts="friday 8pm", zone="new york")
    assert start_of(evening) == utc("2026-01-03T01:00")
    assert "Only the organiser" in text(await room.add_player().slash("tournament move", starts="in 1h"))


async def test_suggestions_say_what_a_time_would_mean(world):
    room = await world.room(1)
    assert await room.host.suggestions("tournament open", "zone", "berl") == {"Europe/Berlin": "Europe/Berlin"}
    assert [*(await room.host.suggestions("tournament open", "starts", "")).values()] == ["in 20m", "in 1h"]
    await set_zone(room.add_player(manage_guild=True), "Tokyo")
    offered = await room.host.suggestions("tournament open", "starts", "Fri")
    assert offered == {"friday 8pm → 2026-01-02 20:00 Asia/Tokyo": "friday 8pm"}


async def miss_a_week(world, evening):
    await world.restart(start_of(evening) + 7200 - world.now)
    await world.wait(1)
    return start_of(evening)


async def test_a_series_returns_to_its_hour_after_the_clocks_skip_it_or_one_evening_is_moved(world):
    await world.restart(utc("2026-03-20T12:00") - world.now)
    evening = await Evening.signed_up(world, 1, starts="sunday 02:30", zone="Berlin", weekly=True)
    assert await miss_a_week(world, evening) == utc("2026-03-29T01:30")
    assert await miss_a_week(world, evening) == utc("2026-04-05T00:30")
    await evening.host.slash("tournament move", starts="friday 8pm")
    assert await miss_a_week(world, evening) == utc("2026-04-12T00:30")


async def test_a_series_stored_without_a_zone_keeps_its_times(world):
    await world.restart(utc("2026-03-26T12:00") - world.now)
    evening = await Evening.signed_up(world, 1, starts="in 1d", weekly=True)
    first, added = start_of(evening), "'$.zone', '$.first_held', '$.week', '$.reminded', '$.seats', '$.is_league'"
    world.query(f"UPDATE tournaments SET snapshot = json_remove(snapshot, {added})")
    await set_zone(evening.room.add_player(manage_guild=True), "Berlin")
    assert await miss_a_week(world, evening) == first + WEEK


async def test_entrants_are_reminded_once_even_across_a_restart(world):
    evening = await Evening.signed_up(world, 65, starts="in 1h", rounds=1)
    await evening.players[-1].press_on_table("Withdraw")
    posted = {}
    evening.room.watch = lambda m: with_id(m, "excuse:") and posted.setdefault(m.id, list(m.ping_user_ids))
    await world.wait(2900)
    assert not posted
    await world.wait(110)
    await world.restart(60)
    await evening.players[-1].press_on_table("Enter")
    await world.wait(60)
    assert sorted(each for part in posted.values() for each in part) == [player.id for player in evening.players[:-1]]
    assert "withdrawn" in text(await evening.host.press(reminders(evening)[0], "Withdraw"))
    await evening.host.slash("tournament stop")
    assert reminders(evening) == []


async def test_nobody_is_reminded_of_a_start_that_has_passed(world):
    evening = await Evening.signed_up(world, 2, starts="in 20m")
    await world.restart(21 * 60)
    assert reminders(evening) == []


async def listed(world, **options):
    evening = Evening(room := await world.room(4))
    await grant(world, room.guild, world.backend.bot_user.id, manage_events=True)
    await room.host.slash("tournament open", game="ranter", rounds=1, starts="in 1h", **options)
    await room.host.slash("tournament rules", rule="lives", value="1")
    await evening.enter_all()
    return evening


def events(evening):
    return list(evening.room.guild.scheduled_events.values())


async def test_a_scheduled_event_follows_the_tournament_and_next_weeks_gets_its_own(world):
    evening = await listed(world, weekly=True)
    await evening.host.slash("tournament move", starts="in 30m")
    (event,) = events(evening)
    assert datetime.fromisoformat(event.scheduled_start_time).timestamp() == start_of(evening)
    assert (event.name, event.status) == ("Tournament: Ranter Go Round", SCHEDULED)
    await world.wait(1801)
    assert event.status == ACTIVE
    await evening.play_out()
    assert [each.status for each in events(evening)] == [COMPLETED, SCHEDULED]
    await evening.host.slash("tournament stop")
    assert [each.status for each in events(evening)] == [COMPLETED, CANCELLED]
    assert world.query("SELECT * FROM listings") == []


async def test_an_event_that_discord_has_started_is_replaced_when_the_tournament_is_put_off(world):
    evening = await listed(world)
    await evening.host.press_on_table("Withdraw")
    await world.wait(3700)
    events(evening)[0].status = ACTIVE
    await evening.host.slash("tournament move", starts="in 1d")
    assert [each.status for each in events(evening)] == [COMPLETED, SCHEDULED]


@pytest.mark.parametrize("forgetting", ["UPDATE listings SET shown = ''", "DELETE FROM listings"])
async def test_a_crash_doubles_no_scheduled_event(world, forgetting):
    evening = await listed(world)
    world.query(forgetting)
    await world.restart()
    assert len(events(evening)) == 1
    await evening.host.slash("tournament stop")
    assert [each.status for each in events(evening)] == [CANCELLED]


async def test_a_scheduled_event_is_closed_once_discord_answers_again(world):
    evening = await listed(world)
    world.fail("*", "/guilds/*/scheduled-events*", 503, times=None)
    await evening.host.slash("tournament stop")
    await world.restart()
    world.backend.faults.clear()
    await world.wait(61)
    assert [each.status for each in events(evening)] == [CANCELLED]


async def test_a_refused_scheduled_event_is_asked_for_once_and_stops_nothing(world):
    world.fail("POST", "/guilds/*/scheduled-events", 400, 30038, times=None)
    evening = await listed(world)
    await world.wait(3601)
    await evening.play_out()
    assert len(world.requests("POST", "scheduled-events")) == 1


async def test_without_the_permission_no_scheduled_event_is_asked_for(world):
    await Evening.signed_up(world, 1, starts="in 1h")
    assert world.requests(path="scheduled-events") == []


@pytest.mark.parametrize(("game", "people", "sizes"), [("cribbage", 4, [2, 2]), ("ranter", 7, [3, 2, 2])])
async def test_seats_is_the_size_of_table_aimed_for(world, game, people, sizes):
    evening = await Evening.begun(world, people, game, rounds=1, seats=2)
    assert [len(evening.seated_in(thread)) for thread in evening.threads] == sizes


async def test_a_size_that_the_game_lacks_is_refused(world):
    room = await world.room(1)
    assert "`seats` takes 4" in text(await room.host.slash("tournament open", game="spades", seats=2))
