"""Databases frozen at each format, never to be regenerated. The notes beside one hold what its players could see."""

import json
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.store.files import migrations
from rules.verify import verify
from tests.chat.room import GAMES, Player, Room, text
from tests.loopback.players import cards

SAVED = sorted(Path(__file__).parents[1].glob("saved/*.db"))


def rebuild(env, notes):
    """The same server, channels and people, a day later and with every message lost."""
    env.backend.advance_clock(86400)

    def with_id(wanted, create, name):
        with patch.object(env.backend, "snowflake", lambda: wanted):
            return create(name)

    guild = env.create_guild("Old server", id=notes["server"])
    for table in notes["tables"]:
        channel = with_id(table["channel"], guild.create_text_channel, table["game"])
        users = [with_id(user_id, env.create_user, f"player{user_id}") for user_id in table["people"]]
        yield guild, channel, [(user, guild.add_member(user)) for user in users]


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.name)
async def test_a_database_from_a_release_opens_and_plays_to_the_end(open_world, tmp_path, saved):
    notes, places = json.loads(saved.with_suffix(".json").read_text("utf-8")), []
    shutil.copy(saved, tmp_path / "parlour.db")
    world = await open_world(prepare=lambda env: places.extend(rebuild(env, notes)))
    assert [table["game"] for table in notes["tables"]] == GAMES
    for (guild, channel, people), table in zip(places, notes["tables"], strict=True):
        room = Room(world, guild, channel)
        room.players = [Player(room, user, member) for user, member in people]
        assert "played 1" in text(await room.host.slash("stats"))
        mover = next(player for player in room.players if player.id == table["mover"])
        hand = await mover.press_on_table("My hand")
        assert sorted(cards(hand)) == table["cards"]
        assert await mover.press_anyway(hand, table["button"]) is hand
        await room.play_out()
    records = [json.loads(record) for (record,) in world.query("SELECT record FROM records")]
    assert len({verify(record) for record in records}) == 8
    assert world.query("SELECT sum(chips), count(DISTINCT game_id) FROM ledger") == [(0, 2)]


def test_every_format_has_a_frozen_database():
    assert {path.name for path in SAVED} == {f"format-{number + 1}.db" for number in range(len(migrations()))}
