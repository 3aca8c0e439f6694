import pytest

from bot.events.notify.event import RESTING_SECONDS, SETTLING_SECONDS
from tests.harness.messages import text


@pytest.fixture
async def room(world):
    return await world.room(1)


async def subscriber(room, **options):
    player = room.add_player()
    await player.slash("notify", **options)
    return player


async def called_to(room, game="ranter"):
    """Who is pinged for a lobby that stays open a while."""
    before = len(room.pings)
    await room.host.slash(f"play {game}")
    await room.world.wait(SETTLING_SECONDS)
    await room.host.slash("stop")
    return {user_id for ping in room.pings[before:] for user_id in ping.ping_user_ids}


async def test_those_who_asked_for_this_game_or_all_get_one_plain_ping_with_a_link(world, room):
    for_all, for_ranter = await subscriber(room), await subscriber(room, game="ranter")
    await subscriber(room, game="hearts")
    await subscriber(await world.room(0))
    await room.host.slash("notify")
    await world.restart()
    assert await called_to(room) == {for_all.id, for_ranter.id}
    assert f"/{room.channel.id}/{room.public[0].id}" in room.pings[0].content


async def test_a_host_cannot_ping_anyone_twice_in_four_hours(world, room):
    keen, other = await subscriber(room), await world.room(1, room.guild)
    assert await called_to(room) == {keen.id}
    await keen.slash("notify")
    await world.restart(downtime=3.9 * 3600)
    assert await called_to(other, "hearts") == set()
    await world.wait(RESTING_SECONDS)
    assert await called_to(room) == {keen.id}


async def test_a_lobby_that_closes_or_starts_at_once_calls_nobody(world, room):
    await subscriber(room)
    await room.host.slash("play ranter")
    await room.host.slash("stop")
    await room.start("ranter")
    await world.wait(SETTLING_SECONDS)
    assert not room.pings


async def test_one_press_stops_it_for_the_presser_alone(world, room):
    leaver, stayer = await subscriber(room), await subscriber(room)
    await called_to(room)
    assert (await leaver.press(room.pings[0], "Stop these pings")).is_ephemeral
    await world.restart(downtime=4 * 3600)
    assert await called_to(room) == {stayer.id}


async def test_nobody_is_told_of_a_place_that_they_cannot_see_or_loses_their_ping_to_it(world, room):
    keen, hidden = await subscriber(room), await world.room(1, room.guild)
    await world.overwrite(hidden.channel.id, keen.id, view_channel=True)
    for place in (hidden, await world.thread(hidden, 1), await world.thread(room, 1, private=True)):
        await called_to(place)
        assert not any(keen.mention in text(message) for message in place.public)
    assert await called_to(room) == {keen.id}


async def test_a_tournament_is_announced(world, room):
    keen = await subscriber(room)
    await room.host.slash("tournament open", game="mixed")
    await world.wait(SETTLING_SECONDS)
    assert [ping.ping_user_ids for ping in room.pings] == [[keen.id]]
