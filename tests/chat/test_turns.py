import pytest

from rules.registry import GAMES
from tests.games import FACTS
from tests.harness.messages import deadline_in, labelled, moves, text

every_game = pytest.mark.parametrize("game", FACTS)


async def test_prompt_players_see_a_countdown_and_get_no_new_messages(world):
    room = await world.room(4)
    await room.start("twenty-one")
    for _ in range(6):
        assert deadline_in(room.table) == deadline_in(room.on_turn.hand) == world.now + 60
        await world.wait(9)
        await room.on_turn.take_turn()
    assert len(world.requests("POST", f"/channels/{room.channel.id}/")) == 0


async def test_a_slow_player_gets_one_ping_which_is_tidied_away(world):
    room = await world.room(4)
    await room.start("twenty-one")
    slow = room.on_turn
    await world.wait(58)
    (ping,) = room.pings
    assert ping.ping_user_ids == [slow.id]
    assert slow.mention in ping.content
    await slow.take_turn()
    assert room.public == [room.table]
    assert len(world.requests("POST", f"/channels/{room.channel.id}/")) == 1


async def test_with_a_long_timer_the_ping_comes_at_once_and_a_game_lasts_for_days(world):
    room = await world.room(2)
    await room.start("ranter", timer=86400, lives=2)
    while room.live_copies:
        await world.wait(1)
        assert [ping.ping_user_ids for ping in room.pings] == [[room.on_turn.id]]
        await world.wait(20 * 3600)
        await room.on_turn.move()
    assert (await room.record())["stand_in_moves"] == []


@pytest.mark.parametrize("game", ["ranter", "twenty-one"])
async def test_after_two_timeouts_a_computer_keeps_the_seat_until_one_press_takes_it_back(world, game):
    room = await world.room(4)
    await room.start(game, **FACTS[game].LONG)
    wanderer = room.on_turn
    await world.wait(59)
    assert room.on_turn is wanderer
    await world.wait(1.5)
    assert room.on_turn is not wanderer
    assert f"{wanderer.shown} (missed a turn)" in text(room.table)
    assert "a computer moved for you" in text(wanderer.hand)
    await room.play_to(wanderer)
    await world.wait(61)
    assert f"{wanderer.shown} (away)" in text(room.table)
    assert room.pings == []
    for _ in range(len(room.players) + 2):
        assert room.on_turn not in (None, wanderer)
        await room.on_turn.take_turn()
    await wanderer.press(wanderer.hand, "Come back")
    await room.play_to(wanderer)
    assert deadline_in(wanderer.hand) == world.now + 60


@every_game
async def test_a_computer_finishes_the_turn_of_everyone_whose_time_is_up(world, game):
    room = await world.room(min(4, GAMES[game].seats[-1]))
    await room.start(game, **FACTS[game].LONG)
    late = room.movers
    await world.wait(61)
    told = [player for player in room.players if "a computer moved for you" in text(player.hand)]
    assert told == [p for p in late if p not in room.movers]
    assert text(room.table).count("missed a turn") == len(late)
    assert deadline_in(room.table) == world.now + 59


async def test_timeouts_count_only_in_a_row(world):
    room = await world.room(4)
    await room.start("twenty-one")
    player = room.on_turn
    for _ in range(2):
        await world.wait(61)
        await room.play_to(player)
        await player.move()
        await room.play_to(player)
    assert "away" not in text(room.table)


async def test_a_timer_belongs_to_one_turn(world):
    room = await world.room(4)
    await room.start("twenty-one")
    await world.wait(55)
    await room.on_turn.take_turn()
    second, deadline = room.on_turn, deadline_in(room.table)
    await world.wait(20)
    other = next(player for player in room.players if player is not second)
    for label in ("My hand", "Leave", "Come back", "Rules"):
        await other.press_on_table(label)
    await other.slash("table")
    await other.slash("stop")
    await room.add_player().press_on_table("Join next game")
    assert room.on_turn == second
    assert deadline_in(room.table) == deadline
    await world.wait(41)
    assert f"{second.shown} (missed a turn)" in text(room.table)


async def test_in_sweet_sixteen_the_timer_covers_the_whole_turn(world):
    room = await world.room(6)
    await room.start("sixteen")
    await room.play_until(lambda: len(moves(room.on_turn.hand)) > 1)
    player, deadline = room.on_turn, deadline_in(room.table)
    await world.wait(40)
    await player.move(next(move for move in moves(player.hand) if move["label"] != "Stand"))
    assert deadline_in(player.hand) == deadline
    await world.wait(21)
    assert room.on_turn is not player
    assert f"{player.shown} (missed a turn)" in text(room.table)


async def test_a_lone_player_has_no_timer_and_an_untimed_game_expires(world):
    room = await world.room(1)
    await room.start("ranter")
    assert "The turn ends" not in text(room.table) + text(room.host.hand)
    await world.wait(6 * 86400 - 1)
    assert room.on_turn == room.host
    assert room.pings == []
    await world.wait(86400 + 2)
    assert "Nobody moved for a long time" in text(room.result)
    assert labelled(await room.host.slash("play ranter"), "Start")


async def test_the_table_closes_when_everyone_is_away(world):
    room = await world.room(2)
    await room.start("ranter", **FACTS["ranter"].LONG)
    await world.wait(5 * 60)
    assert room.live_copies == room.pings == []
    assert "Everyone left or was away" in text(room.result)
    assert world.query("SELECT played, won FROM totals") == [(1, 0)] * 2
