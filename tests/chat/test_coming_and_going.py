import pytest

from tests.games import FACTS
from tests.harness.messages import buttons, cards, labelled, line_with, moves, text

every_game = pytest.mark.parametrize("game", FACTS)


async def test_leaving_keeps_the_turn_where_it_was_and_the_seat_can_be_taken_back(world):
    room = await world.room(4)
    await room.start("twenty-one", **FACTS["twenty-one"].LONG)
    mover = room.on_turn
    leaver = next(player for player in room.players if player is not mover)
    held = cards(leaver.hand)
    farewell = await leaver.slash("leave")
    assert room.on_turn == mover
    assert farewell.is_ephemeral
    assert f"{leaver.shown} (left)" in text(room.table)
    assert "already left" in text(await leaver.press_on_table("Leave"))
    assert cards(await leaver.press(farewell, "Come back")) == cards(leaver.hand) == held
    assert not labelled(room.table, "Come back")


@every_game
async def test_a_computer_takes_the_turn_of_someone_who_leaves_on_it(world, game):
    room = await world.room(4)
    await room.start(game)
    leaver = room.on_turn
    await leaver.press_on_table("Leave")
    assert room.movers != []
    assert moves(leaver.hand) == []


async def test_the_table_closes_when_the_last_person_leaves(world):
    room = await world.room(2)
    await room.start("ranter", **FACTS["ranter"].LONG)
    table = room.table
    await room.players[0].press_on_table("Leave")
    assert "the table is closed" in text(await room.players[1].press_on_table("Leave"))
    assert buttons(table) == []
    assert "🏆" not in text(room.result)


async def test_being_knocked_out_is_not_leaving(world):
    room = await world.room(4)
    await room.start("ranter", lives=1)
    await room.play_until(lambda: "Deal 2" in text(room.table))
    for player in room.players:
        if "out of lives" not in text(player.hand) and room.live_copies:
            await player.press_on_table("Leave")
    assert "🏆" in text(room.result)


async def test_a_latecomer_queues_and_is_seated_in_the_next_lobby(world):
    room = await world.room(2)
    await room.start("ranter")
    late, fickle = room.add_player(), room.add_player()
    assert "don't have a seat" in text(await late.press_on_table("My hand"))
    for player in (late, fickle):
        await player.press_on_table("Join next game")
    assert "already queued" in text(await late.press_on_table("Join next game"))
    await fickle.press_on_table("Leave")
    assert line_with(room.table, "Queued") == f"-# Queued for the next game: {late.shown}"
    await room.add_moderator().slash("stop")
    lobby = await room.host.press(room.result, "Rematch")
    assert late.shown in text(lobby)
    assert late.shown not in line_with(lobby, "Invited")
    assert labelled(await room.players[1].press_on_table("Join"), "Start")


async def test_stopping_takes_most_of_the_people_still_at_the_table(world):
    room = await world.room(5)
    await room.start("twenty-one")
    host, second, third, leaver, _ = room.players
    assert "Only the people still in the game" in text(await room.add_player().slash("stop"))
    await leaver.slash("stop")
    await leaver.slash("leave")
    for voter in (host, host, second):
        await voter.slash("stop")
    assert "2 of the 3 needed" in text(room.table)
    assert "stopped" in text(await third.slash("stop"))
    assert "unscored" in text(room.result)
    assert world.query("SELECT user_id, won FROM totals") == [(leaver.id, 0)]


async def test_one_of_two_cannot_void_the_game_but_a_moderator_can(world):
    room = await world.room(2)
    await room.start("ranter")
    await room.host.slash("stop")
    assert labelled(room.table, "My hand")
    await room.add_moderator().slash("stop")
    assert room.live_copies == []


@pytest.mark.parametrize("command", ["table", "leave", "stop", "hand"])
async def test_table_commands_say_when_there_is_no_table(world, command):
    room = await world.room(1)
    answer = await room.host.slash(command)
    assert answer.is_ephemeral
    assert "`/play`" in text(answer)
