import pytest

from tests.games import FACTS
from tests.harness.messages import labelled, text


def advice(player):
    return [message for message in player.room.messages if "can't send you DMs" in text(message)]


def dm_requests(world, player):
    return world.requests(path=f"/channels/{world.backend.dm_channels[player.id]}/")


@pytest.mark.parametrize("code", [50007, 50278, 40003])
async def test_closed_dms_get_one_hint_and_are_not_retried_in_the_next_game(world, code):
    room = await world.room(2)
    closed = room.players[1]
    closed.close_dms(code)
    await room.start("ranter", lives=2)
    (hint,) = advice(closed)
    assert closed.private == [hint] == [closed.hand]
    await room.play_out()
    await room.play("ranter")
    assert len(dm_requests(world, closed)) == 1
    assert [message for message in room.public if message in advice(closed)] == []


async def test_closed_dms_are_tried_again_after_a_while_even_across_a_restart(world):
    room = await world.room(1)
    room.host.close_dms()
    await room.play("ranter")
    world.backend.faults.clear()
    await world.restart()
    await room.play("ranter")
    assert room.host.dms == []
    await world.wait(6 * 3600)
    await room.play("ranter")
    assert len(room.host.dms) == 1


async def test_dms_closed_mid_game_get_one_hint_in_the_channel(world):
    room = await world.room(4)
    await room.start("twenty-one", timer=0, target=0)
    await world.wait(20 * 60)
    mover = room.on_turn
    closed = room.players[(room.players.index(mover) + 1) % 4]
    closed.close_dms()
    await mover.move()
    (hint,) = advice(closed)
    assert hint.ping_user_ids == [closed.id]
    room.backend.messages[room.backend.dm_channels[closed.id]].clear()
    hand = await closed.press(hint, "Open my hand")
    assert advice(closed) == closed.private == [hand]
    for _ in range(8):
        await room.on_turn.move()
    assert len(dm_requests(world, closed)) == 2


async def test_with_dms_off_a_newcomer_is_playing_in_the_channel_in_two_steps(world):
    room = await world.room(1)
    page = await room.host.press(await room.host.slash("preferences"), "Turn DMs off")
    assert "**off**" in text(page)
    await room.start("ranter", **FACTS["ranter"].SHORT)
    assert room.host.hand.is_ephemeral
    await room.play_out()
    assert world.requests(path="/users/@me/channels") == []


async def test_the_preference_takes_effect_in_a_game_under_way(world):
    room = await world.room(1)
    await room.start("twenty-one")
    page = await room.host.press(await room.host.slash("preferences"), "Turn DMs off")
    assert room.host.dms == []
    assert room.on_turn == room.host
    await room.host.press(page, "Turn DMs on")
    assert not labelled(room.host.hand, "Refresh")
    assert room.on_turn is room.host


async def test_a_dm_channel_is_opened_only_once(world):
    room = await world.room(1)
    await room.play("ranter")
    await world.restart()
    await room.play("ranter")
    assert len(room.host.dms) == 2
    assert len(world.requests("POST", "/users/@me/channels")) == 1
