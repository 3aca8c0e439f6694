import sqlite3
from contextlib import closing

import pytest

from bot.events.club import store
from bot.store import seasons
from tests.chat.test_privacy import erase, export
from tests.events.club.purse import choose, purse, purses, void
from tests.harness.messages import labelled, moves, text, with_id

COUNTS, DOES_NOT = "This game counts for your purse", "does not count for purses"
CHIPS = {"sixteen": 10, "holdem": 200, "blackjack": 100}
DAY = 86400


def nets(world, room, game):
    scores = dict(world.query("SELECT user_id, score FROM results WHERE game_id = ?", int(room.table_id)))
    return [scores[player.id] - CHIPS[game] for player in room.players]


@pytest.mark.parametrize(("game", "people"), [("sixteen", 2), ("holdem", 3), ("blackjack", 1)])
async def test_a_purse_moves_by_the_net_of_a_game_and_a_void_reverses_it(world, game, people):
    room = await world.room(people)
    assert await purses(room) == [1000] * people
    await room.gather(game, **({} if game == "sixteen" else {"deals": 3}))
    assert COUNTS in text(room.table)
    await room.host.press_on_table("Start")
    await room.play_out()
    assert await purses(room) == [1000 + net for net in nets(world, room, game)]
    page = text(await room.host.slash("chips"))
    assert all(player.is_named_in(page) for player in room.players)
    await void(room.add_moderator(), room.table_id)
    assert await purses(room) == [1000] * people
    assert "voided" in text(await room.host.slash("chips"))


@pytest.mark.parametrize(
    ("game", "people", "computers", "options"),
    [("sixteen", 1, 1, {}), ("holdem", 2, 1, {"deals": 1}), ("blackjack", 1, 0, {"deals": 1, "chips": 1000})],
)
async def test_practice_moves_no_purse_and_the_lobby_says_so(world, game, people, computers, options):
    room = await world.room(people)
    await room.gather(game, **options)
    for _ in range(computers):
        await room.host.press_on_table("Add computer")
    assert DOES_NOT in text(room.table)
    await room.host.press_on_table("Start")
    await room.play_out()
    assert world.query("SELECT * FROM purse_ledger") == []


async def test_a_game_in_a_dm_moves_no_purse(world):
    await (await world.dm()).play("blackjack")
    assert world.query("SELECT * FROM purse_ledger") == []


async def test_purses_can_be_turned_off_under_an_open_lobby_and_on_again(world):
    room = await world.room(2)
    manager = room.add_player(manage_guild=True)
    await room.gather("sixteen")
    await choose(manager, "purses", "off")
    assert "purse" not in text(room.table)
    assert "turned off" in text(await room.host.slash("chips"))
    await room.host.press_on_table("Start")
    await choose(manager, "purses", "on")
    await room.play_out()
    assert await purses(room) == [1000, 1000]


@pytest.mark.parametrize("command", ["challenge", "tournament open"])
@pytest.mark.parametrize("game", CHIPS)
async def test_a_challenge_and_a_sign_up_say_that_they_count_while_purses_are_on(world, command, game):
    room = await world.room(2)
    manager = room.add_player(manage_guild=True)
    await choose(manager, "purses", "off")
    rival = {"player": room.players[1]} if command == "challenge" else {}
    message = await room.host.slash(command, game=game, **rival)
    assert "purse" not in text(message)
    await choose(manager, "purses", "on")
    assert COUNTS in text(message)
    await choose(manager, "purses", "off")
    assert "purse" not in text(message)


async def test_a_sign_up_with_other_chips_says_that_it_does_not_count(world):
    room = await world.room(2)
    sign_up = await room.host.slash("tournament open", game="holdem")
    await room.host.slash("tournament rules", rule="chips", value="500")
    assert DOES_NOT in text(sign_up)


async def test_a_challenge_to_a_game_without_chips_says_nothing_of_purses(world):
    room = await world.room(2)
    assert "purse" not in text(await room.host.slash("challenge", game="gin", player=room.players[1]))


async def leave(world, room):
    asked = await room.host.slash("leave")
    if labelled(asked, "Leave"):
        await room.host.press(asked, "Leave")


async def stop(world, room):
    await room.host.slash("stop")


async def be_removed(world, room):
    await room.add_moderator().slash("moderate remove", player=room.host)


async def be_barred(world, room):
    await room.add_moderator().slash("moderate bar", player=room.host)


async def let_it_expire(world, room):
    await world.wait(8 * DAY)


async def bet_20(world):
    """In a deal that a blackjack has not ended at once."""
    room = await world.room(1)
    await room.start("blackjack")
    while True:
        before = await purse(room.host)
        await room.host.move(next(each for each in moves(room.host.hand) if each["custom_id"].endswith(":20")))
        if labelled(room.host.hand, "Stand"):
            return room, before


@pytest.mark.parametrize("walk_away", [leave, stop, be_removed, be_barred, let_it_expire])
async def test_walking_away_loses_the_bet(world, walk_away):
    room, before = await bet_20(world)
    await walk_away(world, room)
    assert world.query("SELECT count(*) FROM tables WHERE status = 'live'") == [(0,)]
    assert await purse(room.host) == before - 20


async def test_a_moderator_who_is_not_playing_stops_a_game_at_no_cost_to_anyone(world):
    room, before = await bet_20(world)
    await room.add_moderator().slash("stop")
    assert await purse(room.host) == before


async def test_a_moderator_who_calls_off_their_own_game_loses_their_blind(world):
    room = await world.room(1)
    room.players.append(room.add_moderator())
    await room.start("holdem")
    await room.players[1].slash("stop")
    assert await purses(room) in ([1000, 998], [1000, 996])


async def test_whoever_times_out_wins_nothing_and_holdem_stops_counting_without_them(world):
    room = await world.room(2)
    await room.start("holdem", deals=8, timer=10)
    sleeper, awake = room.players
    walked = "SELECT min(deal) FROM purse_ledger WHERE cause = 'walked away'"
    for _ in range(300):
        if room.is_over:
            break
        if awake in room.movers:
            await awake.move(labelled(awake.hand, "Check") or with_id(awake.hand, "move:"))
        else:
            await world.wait(5)
    ((deal,),) = world.query(walked)
    assert world.query("SELECT max(deal) FROM purse_ledger") == [(deal,)]
    assert world.query("SELECT sum(chips) < 0 FROM purse_ledger WHERE deal = ? AND user_id = ?", deal, sleeper.id) == [
        (1,)
    ]
    assert sum(await purses(room)) <= 2000, "nothing was won from the stand-in"


async def test_leaving_sweet_sixteen_shows_nothing_of_the_hand(world):
    room = await world.room(3)
    await room.start("sixteen")
    await leave(world, room)
    assert await purses(room) == [999, 1000, 1000]


async def test_an_empty_purse_keeps_nobody_from_playing(world):
    room = await world.room(1)
    await room.play("blackjack")
    world.query("UPDATE purses SET chips = -30")
    assert await purse(room.host) == -30
    await room.play("blackjack")
    assert await purse(room.host) == -30 + nets(world, room, "blackjack")[0]


async def test_a_purse_is_exported_and_erased_and_its_successor_is_unlisted_for_30_days(world):
    room = await world.room(2)
    await choose(room.add_player(manage_guild=True), "seasons", "0")
    await room.play("sixteen")
    exported = world.attached_json(await export(room.host))
    assert [each["chips"] for each in exported["purses"]] == [await purse(room.host)]
    assert sum(each["chips"] for each in exported["purse_ledger"]) == await purse(room.host)
    await room.start("sixteen")
    await erase(room.host)
    for table in ("purses", "purse_ledger", "purse_stakes"):
        assert world.query(f"SELECT * FROM {table} WHERE user_id = ?", room.host.id) == [], table
    await room.play_out()
    assert await purse(room.host) == 1000
    await room.play("sixteen")
    assert not room.host.is_named_in(text(await room.players[1].slash("chips")))
    await world.restart(31 * DAY)
    await world.wait(3601)
    assert room.host.is_named_in(text(await room.players[1].slash("chips")))


async def test_no_query_of_a_purse_or_a_season_reads_a_whole_table(world):
    room = await world.room(2)
    await room.play("sixteen")
    with closing(sqlite3.connect(world.database)) as db:
        asked = []
        db.set_trace_callback(asked.append)
        season = seasons.enter(db, room.guild.id, world.now, None)
        own = store.Purse(room.guild.id, season.began, room.host.id)
        store.changes(db, own, 5), store.balance(db, own), store.richest(db, season, 10, ()), store.stakes(db, 1)
        store.reverse(db, int(room.table_id), world.now), seasons.unposted(db, world.now), seasons.next_end(db, 0)
        db.set_trace_callback(None)
        steps = {row[3] for query in asked if query != "BEGIN " for row in db.execute(f"EXPLAIN QUERY PLAN {query}")}
    assert {step for step in steps if step.startswith("SCAN")} <= {"SCAN identity", "SCAN entry"}
