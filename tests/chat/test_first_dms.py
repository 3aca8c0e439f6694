"""The rate of first DMs, and a quarantine."""

import logging

import pytest

from tests.harness.messages import text

OPENING = "/users/@me/channels"


async def dealt(world, people):
    room = await world.room(people)
    await room.start("twenty-one", timer=0, target=0)
    return room


def by_dm(room):
    assert all(player.hand for player in room.players), "someone has no hand"
    return sum(not player.hand.is_ephemeral for player in room.players)


def dm_attempts(world):
    paths = [OPENING, *(f"/channels/{channel}/messages$" for channel in world.backend.dm_channels.values())]
    return len(world.requests("POST", "|".join(paths)))


async def test_those_over_the_rate_play_in_the_channel_at_once_and_get_dms_in_a_later_game(open_world):
    world = await open_world(first_dms=3)
    first, second = await dealt(world, 2), await dealt(world, 2)
    assert by_dm(first) == 2
    assert by_dm(second) == 1
    assert "can't send" not in text(second.players[1].hand)
    await world.wait(61)
    await second.play_out()
    assert second.players[1].dms == []
    await second.start("twenty-one")
    assert by_dm(second) == 2


async def test_someone_who_has_had_a_dm_does_not_count(open_world):
    world = await open_world(first_dms=2)
    regulars = await dealt(world, 2)
    await regulars.play_out()
    await world.restart(downtime=61)
    assert by_dm(await dealt(world, 2)) == 2
    await regulars.start("twenty-one")
    assert by_dm(regulars) == 2


async def test_a_channel_that_was_opened_but_never_written_in_still_counts(open_world):
    world = await open_world(first_dms=1)
    room = await world.room(1)
    room.host.close_dms(40003)
    await room.play("ranter")
    world.backend.faults.clear()
    await world.wait(601)
    await dealt(world, 1)
    await room.start("ranter")
    assert by_dm(room) == 0


async def test_a_restart_neither_resets_the_rate_nor_moves_a_hand(open_world):
    world = await open_world(first_dms=2)
    room = await dealt(world, 3)
    await world.restart()
    assert by_dm(await dealt(world, 2)) == 0
    await world.restart(downtime=61)
    assert by_dm(room) == 2
    await room.play_out()


async def test_a_tournament_shares_the_rate_and_calls_the_others_to_their_hands(open_world):
    world = await open_world(first_dms=3)
    await dealt(world, 1)
    room = await world.room(8)
    await room.host.slash("tournament open", game="twenty-one", timer=0)
    for player in room.players:
        await player.press_on_table("Enter")
    await room.host.press_on_table("Begin")
    written_to = {player.id for player in room.players if player.dms}
    calls = [ping for thread in room.threads for ping in thread.pings]
    assert len(written_to) == 2
    for player in room.players:
        (call,) = (each for each in calls if player.id in each.ping_user_ids)
        if player.id not in written_to:
            assert (await player.press(call, "Open my hand")).is_ephemeral
            assert player.hands
    assert len(world.requests("POST", OPENING)) == 3


@pytest.mark.parametrize("refused", ["opening", "sending"])
async def test_a_quarantine_stops_all_dms_outlasts_a_restart_and_ends_by_itself(world, caplog, refused):
    regulars, room = await dealt(world, 2), await world.room(1)
    await regulars.play_out()
    sending = f"/channels/{world.backend.get_dm_channel(room.host.id).id}/messages"
    world.fail("POST", OPENING if refused == "opening" else sending, 403, 20026, times=None)
    await room.play("ranter")
    assert any("20026" in each.getMessage() and each.levelno >= logging.WARNING for each in caplog.records)
    tried = dm_attempts(world)
    await world.restart()
    await regulars.start("twenty-one", target=0)
    assert by_dm(regulars) == 0
    await regulars.play_out()
    assert dm_attempts(world) == tried

    await world.wait(3600)
    await room.play("ranter")
    assert dm_attempts(world) > tried
    assert by_dm(await dealt(world, 2)) == 0

    world.backend.faults.clear()
    await world.wait(3600)
    assert by_dm(await dealt(world, 2)) == 1
    assert world.query("SELECT * FROM quarantine") == []
    assert by_dm(await dealt(world, 2)) == 2


async def test_a_hand_that_is_already_in_a_dm_stays_there(world):
    room = await dealt(world, 2)
    world.fail("POST", OPENING, 403, 20026, times=None)
    await dealt(world, 1)
    await room.on_turn.move()
    assert by_dm(room) == 2
    assert world.query("SELECT count(*) FROM quarantine") == [(1,)]
