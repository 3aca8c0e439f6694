"""The steps from older formats give each stored table the venue and terms that it would be opened with today."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.events.daily.terms import TERMS as DAILY
from bot.events.tournaments.terms import TERMS as TOURNAMENT
from bot.store import codec
from bot.tables import snapshots
from bot.tables.model import Guests, Person, ServerRules
from bot.tables.terms import Terms
from rules.hearts import HEARTS
from rules.options import complete
from tests.rules.helpers import seeded

SAVED = Path(__file__).parents[1] / "saved"


@pytest.fixture
def stored(tmp_path):
    def read(number):
        with closing(sqlite3.connect(shutil.copy(SAVED / f"format-{number}.db", tmp_path))) as db:
            return [text for (text,) in db.execute("SELECT snapshot FROM tables")]

    return read


@pytest.fixture
def changed(stored):
    """An ordinary table of format 2, loaded with other values in some of its fields."""
    table = next(table for text in stored(2) if not (table := json.loads(text)["table"])["event"])
    return lambda **fields: snapshots.load(json.dumps({"format": 2, "table": table | fields}))


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (1, {"channel": Terms()}),
        (2, {"channel": Terms(), "thread": replace(TOURNAMENT, is_announced=False), "nowhere": DAILY}),
    ],
)
def test_each_released_table_gets_its_venue_and_terms_and_keeps_them(stored, number, expected):
    tables = [snapshots.load(text) for text in stored(number)]
    assert {(table.venue.kind, table.terms) for table in tables} == set(expected.items())
    for table in tables:
        assert table.venue.holds_channel == table.venue.is_public
        assert snapshots.load(snapshots.dump(table)) == table


def test_a_game_in_a_dm_stays_there(changed):
    assert changed(is_private=True).venue.reach == "this_dm"
    assert changed(is_private=True, holds_channel=False).venue.reach == "press"


def test_a_game_that_had_given_up_its_channel_is_still_public(changed):
    venue = changed(holds_channel=False).venue
    assert venue.is_public
    assert not venue.holds_channel


def test_guests_the_servers_rules_and_the_speed_are_kept(changed):
    rules = {"options": {}, "timer": 300, "level": "hard"}
    table = changed(invited=[{"id": 1}], queue=[{"id": 2}], removed=[3], server_rules=rules, timer_cap=600, tempo=0.5)
    assert table.guests == Guests(invited=(Person(1),), queue=(Person(2),), removed=(3,))
    assert table.server_rules == ServerRules(timer=300, level="hard", timer_cap=600)
    assert table.is_quick
    assert not changed(tempo=1.0).is_quick


def test_a_game_from_before_an_option_existed_goes_on_by_its_default(changed):
    chosen = {"target": 50, "passing": True, "jack": False}
    state = replace(HEARTS.play.start(4, complete(HEARTS.options, chosen), seeded(1)), options=chosen)
    seats = json.loads(snapshots.dump(changed()))["table"]["seats"][:1] * 4
    table = changed(game_key="hearts", house={"options": chosen}, seats=seats, state=json.loads(codec.encode(state)))
    assert table.cards.options == chosen | {"moon": "add", "queen_breaks": True}
