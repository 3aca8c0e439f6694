import pytest

from rules.registry import GAMES
from tests.games import FACTS
from tests.harness.messages import cards, deadline_in, labelled, moves, text


@pytest.mark.parametrize("game", FACTS)
async def test_a_restart_keeps_the_hands_and_buttons_and_gives_back_the_time_that_it_took(world, game):
    room = await world.room(min(4, GAMES[game].seats[-1]))
    await room.start(game, **FACTS[game].SHORT)
    await room.on_turn.move()
    mover, held = room.on_turn, [cards(player.hand) for player in room.players]
    await world.restart(downtime=20 * 60)
    assert room.on_turn == mover
    assert [cards(player.hand) for player in room.players] == held
    assert deadline_in(room.table) == deadline_in(mover.hand) == world.now + 60
    assert await mover.move() is mover.hand
    assert len(room.public) == 1
    assert [len(player.dms) for player in room.players] == [1] * len(room.players)


async def test_a_restart_repaints_only_what_is_out_of_date(world):
    untouched, behind = await world.room(2), await world.room(2)
    for room in (untouched, behind):
        await room.start("twenty-one", timer=0)
    world.fail("PATCH", "*", 503, times=None)
    await behind.on_turn.move()
    world.backend.faults.clear()
    world.backend.http_requests.clear()
    await world.restart()
    assert f"To play: {behind.on_turn.shown}" in text(behind.table)
    assert len(world.requests("PATCH")) == 3


async def test_a_result_stays_as_it_is_when_a_restart_finds_the_hands_still_to_do(world):
    room = await world.room(2)
    await room.start("ranter", lives=1)
    world.fail("PATCH", f"/channels/{room.players[1].hand.channel_id}/*", 503, times=None)
    await room.add_moderator().slash("stop")
    result = room.result
    world.backend.faults.clear()
    await world.restart()
    assert result
    assert room.result == result
    assert world.requests("DELETE") == []
    assert world.query("SELECT id FROM tables") == []


async def test_a_lobby_and_a_private_hand_keep_working(world):
    room = await world.room(2)
    room.players[1].close_dms()
    await room.host.slash("play ranter")
    await world.restart()
    await room.players[1].press_on_table("Join")
    await room.host.press_on_table("Start")
    await world.restart()
    await room.play_to(room.players[1])
    assert moves(room.players[1].hand)


async def test_commands_are_registered_only_when_they_have_changed(world):
    await world.restart()
    assert len(world.requests("PUT", "/commands")) == 1
    next(iter(world.backend.commands[None].values()))["description"] = "from an older release"
    await world.restart()
    assert len(world.requests("PUT", "/commands")) == 2


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "damage",
    [
        "'{'",
        "CAST(x'ff00' AS TEXT)",
        "json_set(snapshot, '$.format', 99)",
        "json_set(snapshot, '$.table.state.turn', 9)",
        "json_set(snapshot, '$.table.state.hands[0][0]', 'XX')",
        "json_remove(snapshot, '$.table.seats[0]')",
    ],
)
async def test_a_table_that_cannot_be_loaded_is_set_aside_and_the_rest_go_on(world, caplog, damage):
    broken, sound = await world.room(4), await world.room(2)
    await broken.start("twenty-one")
    await sound.start("ranter", lives=1)
    ((table_id,),) = world.query(
        f"UPDATE tables SET snapshot = {damage} WHERE channel_id = ? RETURNING id", broken.channel.id
    )
    await world.restart()
    assert f"table {table_id} cannot be loaded" in caplog.text
    assert "🏆" in text(await sound.play_out())
    assert "has closed" in text(await broken.on_turn.move())
    assert labelled(await broken.host.slash("play ranter"), "Start")
    assert world.query("SELECT status FROM tables WHERE id = ?", table_id) == [("set aside",)]
