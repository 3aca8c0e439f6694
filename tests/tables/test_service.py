import asyncio
import json
import sqlite3

import pytest

from bot.store.database import StorageError
from bot.tables import deadlines, opening, presence, turns, views
from bot.tables.model import HouseRules, Person, RefusedError
from bot.tables.terms import Terms
from bot.tables.venue import Place, Venue
from rules.registry import GAMES
from rules.verify import verify
from tests.tables.parlour import Parlour


@pytest.fixture
def parlour(tmp_path):
    return Parlour(tmp_path / "parlour.db")


@pytest.mark.parametrize("head_start", range(6))
async def test_a_press_racing_its_timeout_makes_exactly_one_move(parlour, head_start):
    async with parlour:
        table = await parlour.start("twenty-one", 4)
        await parlour.wait(59.9)
        parlour.clock.advance(0.2)
        for _ in range(head_start):
            await asyncio.sleep(0)
        lost = False
        try:
            await parlour.press(table)
        except RefusedError:
            lost = True
        await parlour.settle()
        after = parlour.service.get(table.id)
        assert (head_start, lost) not in ((0, True), (5, False))
        assert after.moves == 1
        assert after.seats[table.state.turn].timeouts == lost
        assert len(after.stand_in_moves) == lost


async def test_two_plays_at_once_open_one_table(parlour):
    async with parlour:
        outcomes = await asyncio.gather(parlour.open("ranter"), parlour.open("sixteen", host=2), return_exceptions=True)
        assert [isinstance(outcome, RefusedError) for outcome in outcomes] == [False, True]
        assert parlour.query("SELECT count(*) FROM tables") == [(1,)]


async def test_a_thought_is_dropped_when_its_player_comes_back(tmp_path):
    async with Parlour(tmp_path / "parlour.db", pace=5) as parlour:
        table = await parlour.start("twenty-one", 4)
        user_id = table.seats[table.state.turn].person.id
        await parlour.service.change(table.id, presence.leave, user_id)
        await parlour.wait(4)
        await parlour.service.change(table.id, presence.come_back, user_id)
        await parlour.wait(10)
        assert parlour.service.get(table.id).moves == 0


async def test_a_computers_pauses_are_the_same_whatever_it_holds(tmp_path):
    async with Parlour(tmp_path / "parlour.db", pace=2) as parlour:
        table, pauses = await parlour.start("sixteen", 10, timer=0), set()
        for user_id in range(2, 11):
            await parlour.service.change(table.id, presence.leave, user_id)
        while (table := parlour.service.get(table.id)).is_playing:
            if turns.awaited(table):
                await parlour.press(table)
                continue
            pause = deadlines.next_due(table, 2).at - parlour.clock.now()
            pauses.add((not table.state.played, table.moves == table.turn.first_move, pause))
            await parlour.wait(pause)
        # Only what everyone knows sets the pause: whether a round or a turn has just begun.
        assert pauses - {(True, True, 2)} == {(True, True, 4), (False, True, 2), (False, False, 0.5)}


async def test_nobody_times_out_while_the_gateway_is_down(parlour):
    async with parlour:
        table = await parlour.start("ranter", 2)
        parlour.outages.begin()
        await parlour.wait(600)
        await parlour.outages.end()
        after = parlour.service.get(table.id)
        assert after.moves == 0
        assert deadlines.deadline(after, 0) == parlour.clock.now() + 60


async def test_a_brief_reconnection_does_not_reset_a_timer(parlour):
    async with parlour:
        table = await parlour.start("ranter", 2)
        await parlour.wait(20)
        parlour.outages.begin()
        await parlour.wait(1)
        await parlour.outages.end()
        assert deadlines.deadline(parlour.service.get(table.id), 0) == deadlines.deadline(table, 0)


async def test_a_locked_database_refuses_the_move_and_nobody_is_timed_out_for_it(parlour):
    async with parlour:
        table = await parlour.start("ranter", 2)
        await parlour.wait(45)
        other = sqlite3.connect(parlour.path, isolation_level=None)
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="locked"):
            await parlour.press(table)
        await parlour.wait(20)
        other.close()
        await parlour.wait(2)
        assert deadlines.deadline(parlour.service.get(table.id), 0) == parlour.clock.now() + 15
        assert (await parlour.press(table)).moves == 1
        assert parlour.service.get(table.id).stand_in_moves == ()


async def test_the_bot_can_open_and_start_a_table_with_given_seats(parlour):
    async with parlour:
        people, house = [Person(7), None, Person(8)], HouseRules({"lives": 1})
        laying = 5, Venue.at(Place(1, 1)), parlour.clock.now(), GAMES["ranter"], house, people, "0" * 64, "round/1"
        await parlour.service.open(await parlour.database.read(opening.arranged, *laying, terms=Terms(), origin=None))
        await parlour.restart()
        while (table := parlour.service.get(5)).is_playing:
            await parlour.press(table)
            await parlour.settle()
        record = json.loads(parlour.query("SELECT record FROM records")[0][0])
        assert [seat["player"] for seat in record["seats"]] == ["human", "normal", "human"]
        assert verify(record)
        assert record["shuffle"]["public_input"] == "round/1"


async def test_a_view_of_a_table_holds_neither_its_seed_nor_another_seats_cards(parlour):
    def strings(value):
        if isinstance(value, str):
            return {value}
        parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple | list) else ()
        named = [getattr(value, name) for name in getattr(value, "__dataclass_fields__", ()) if name != "game"]
        return set().union(*map(strings, (*parts, *named)))

    async with parlour:
        lobby = await parlour.open("ranter", channel=2)
        table = await parlour.start("twenty-nine", 4)
        assert lobby.seed not in strings(views.of_lobby(lobby))
        secrets = {table.seed, *(card for hand in table.state.hands for card in hand)}
        assert strings(views.of_table(table)) & secrets == set()
        assert strings(views.of_hand(table, 1)) & secrets == set(table.state.hands[1])
