import pytest

from bot.events.notify.event import RESTING_SECONDS, SETTLING_SECONDS
from bot.store import barred, servers
from bot.tables.deadlines import IDLE_LOBBY_SECONDS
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
    pinged = {user_id for ping in room.pings[before:] for user_id in ping.ping_user_ids}
    await room.host.slash("stop")
    return pinged


async def test_those_who_asked_for_this_game_or_all_get_one_plain_ping_with_a_link(world, room):
    for_all, for_ranter = await subscriber(room), await subscriber(room, game="ranter")
    await subscriber(room, game="hearts")
    await subscriber(await world.room(0))
    await room.host.slash("notify")
    await world.restart()
    await room.host.slash("play ranter")
    await world.wait(SETTLING_SECONDS)
    assert [set(ping.ping_user_ids) for ping in room.pings] == [{for_all.id, for_ranter.id}]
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
    await room.host.slash("play ranter")
    await world.wait(SETTLING_SECONDS)
    assert (await leaver.press(room.pings[0], "Stop these pings")).is_ephemeral
    await room.host.slash("stop")
    await world.restart(downtime=4 * 3600)
    assert await called_to(room) == {stayer.id}


async def test_nobody_is_told_of_a_place_that_they_cannot_see_or_loses_their_ping_to_it(world, room):
    keen, hidden = await subscriber(room), await world.room(1, room.guild)
    await world.overwrite(hidden.channel.id, keen.id, view_channel=True)
    for place in (hidden, await world.thread(hidden, 1), await world.thread(room, 1, private=True)):
        await place.host.slash("play ranter")
        await world.wait(SETTLING_SECONDS)
        assert not any(keen.mention in text(message) for each in (place, hidden, room) for message in each.public)
    assert await called_to(room) == {keen.id}


async def test_a_tournament_is_announced(world, room):
    keen = await subscriber(room)
    await room.host.slash("tournament open", game="mixed")
    await world.wait(SETTLING_SECONDS)
    assert [ping.ping_user_ids for ping in room.pings] == [[keen.id]]


async def test_a_lobby_in_a_thread_is_called_from_its_channel_so_that_nobody_is_added_to_the_thread(world, room):
    keen, thread = await subscriber(room), await world.thread(room, 1)
    await thread.host.slash("play ranter")
    await world.wait(SETTLING_SECONDS)
    assert not thread.pings
    (ping,) = room.pings
    assert ping.ping_user_ids == [keen.id]
    assert f"/{thread.channel.id}/{thread.table.id}" in ping.content


async def test_it_rests_only_after_it_has_called_somebody(world, room):
    assert await called_to(room) == set()
    keen = await subscriber(room)
    assert await called_to(room) == {keen.id}
    later = await subscriber(room)
    assert await called_to(room) == set()
    await world.wait(RESTING_SECONDS)
    assert await called_to(room) == {later.id}


async def test_a_second_game_is_added_to_the_first_and_one_press_narrows_it(world, room):
    both, narrowed, everything = [await subscriber(room, game="ranter") for _ in range(3)]
    assert "Ranter Go Round and Hearts" in text(await both.slash("notify", game="hearts"))
    answer = await narrowed.slash("notify", game="hearts")
    await narrowed.press(answer, "Only Hearts")
    assert "Ranter" not in text(answer)
    await everything.slash("notify")
    assert "any lobby" in text(await everything.slash("notify", game="hearts"))
    assert await called_to(room) == {both.id, everything.id}


async def test_no_call_is_promised_to_the_barred_or_for_a_game_that_is_off(world, room):
    database, outcast = world.simulation.bot.context.database, await subscriber(room)
    await database.write(barred.add, room.guild.id, outcast.id)
    assert "barred" in text(await outcast.slash("notify"))
    assert await called_to(room) == set()

    keen = await subscriber(room, game="hearts")
    await room.host.slash("play hearts")
    await database.write(servers.change_settings, room.guild.id, games_off=("hearts",))
    await world.wait(SETTLING_SECONDS)
    assert not room.pings
    assert "turned off" in text(await keen.slash("notify", game="hearts"))
    assert "Hearts" not in text(await keen.slash("notify", game="ranter"))


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("ending", ["starts", "is stopped", "expires"])
async def test_a_ping_goes_with_its_lobby(world, room, ending, restarts):
    await subscriber(room)
    await room.host.slash("play ranter")
    await room.host.press_on_table("add:")
    await world.wait(SETTLING_SECONDS)
    (ping,) = room.pings
    if restarts:
        await world.restart()
        assert room.pings == [ping]
    if ending == "starts":
        await room.host.press_on_table("start:")
    elif ending == "is stopped":
        await room.host.slash("stop")
    else:
        await world.wait(IDLE_LOBBY_SECONDS)
    assert not room.newest_with("Stop these pings")
    assert world.query("SELECT * FROM calls") == []


async def test_a_ping_goes_with_its_sign_up(world, room):
    await subscriber(room)
    await room.host.slash("tournament open", game="mixed")
    await world.restart(downtime=60)
    assert len(room.pings) == 1
    await room.host.slash("tournament stop")
    assert not room.newest_with("Stop these pings")


@pytest.mark.parametrize(("downtime", "pings"), [(0, 1), (60, 1), (9 * 3600, 0)])
async def test_a_restart_in_a_lobbys_first_moments_loses_the_call_only_once_it_is_stale(world, room, downtime, pings):
    await subscriber(room)
    await room.host.slash("play ranter")
    await world.wait(5)
    await world.restart(downtime=downtime)
    await world.wait(SETTLING_SECONDS)
    assert len(room.pings) == pings


async def test_a_ping_that_discord_fails_to_take_is_sent_again(world, room):
    keen = await subscriber(room)
    await room.host.slash("play ranter")
    world.fail("POST", f"/channels/{room.channel.id}/messages", 503)
    await world.wait(SETTLING_SECONDS + 5)
    assert [ping.ping_user_ids for ping in room.pings] == [[keen.id]]
