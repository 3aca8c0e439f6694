"""Databases frozen at each format, never to be regenerated. The notes beside one hold what its players could see."""

import json
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.store.files import migrations
from rules.verify import verify
from tests.harness.messages import cards, text
from tests.harness.room import Room
from tests.harness.world import upload_faces

SAVED = sorted(Path(__file__).parents[1].glob("saved/*.db"))


def rebuild(backend, notes):
    """The same server, channels and people, a day later and with every message lost."""
    backend.advance_clock(86400)

    def with_id(wanted, create, *arguments):
        with patch.object(backend, "snowflake", lambda: wanted):
            create(*arguments)

    guild = backend.create_guild("Old server", id=notes["server"])
    for table in notes["tables"]:
        with_id(table["channel"], backend.create_channel, guild.id, table["game"])
        for user_id in table["people"]:
            with_id(user_id, backend.make_user, f"player{user_id}")
    upload_faces(backend)


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.name)
async def test_a_database_from_a_release_opens_and_plays_to_the_end(open_world, tmp_path, saved):
    notes = json.loads(saved.with_suffix(".json").read_text("utf-8"))
    shutil.copy(saved, tmp_path / "parlour.db")
    world = await open_world(prepare=lambda backend: rebuild(backend, notes))
    for table in notes["tables"]:
        room = Room(world, world.backend.channels[table["channel"]])
        room.players = [room.admit(world.backend.users[user_id]) for user_id in table["people"]]
        assert "won of 1 game" in text(await room.host.slash("stats"))
        mover = next(player for player in room.players if player.id == table["mover"])
        hand = await mover.press_on_table("My hand")
        assert set(table["cards"]) <= cards(hand)
        assert await mover.press_anyway(hand, table["button"]) is hand
        await room.play_out()
    records = [json.loads(record) for (record,) in world.query("SELECT record FROM records")]
    assert len({verify(record) for record in records}) == 8
    assert world.query("SELECT sum(chips), count(DISTINCT game_id) FROM ledger") == [(0, 2)]


def test_every_format_has_a_frozen_database():
    assert {path.name for path in SAVED} == {f"format-{number + 1}.db" for number in range(len(migrations()))}
