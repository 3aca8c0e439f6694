"""Databases frozen at each format, never to be regenerated. The notes beside one hold what its players could see."""

import json
import re
import shutil
from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.store.files import migrations
from rules.registry import GAMES
from rules.verify import verify
from tests.events.daily.conftest import any_deal  # noqa: F401
from tests.events.tournaments.evening import Evening
from tests.harness.messages import cards, labelled, moves, text
from tests.harness.room import Room
from tests.harness.world import GROUP_DM, upload_faces

FOLDER = Path(__file__).parents[1] / "saved"
SAVED = sorted(path.stem for path in FOLDER.glob("*.db"))


def rebuild(backend, notes):
    """The same server, channels and people, a day later and with every message lost."""
    backend.advance_clock(86400)

    def with_id(wanted, create, *arguments):
        with patch.object(backend, "snowflake", lambda: wanted):
            create(*arguments)

    guild = backend.create_guild("Old server", id=notes["server"])
    for place in filter(None, [*notes["tables"], notes.get("tournament"), notes.get("daily"), notes.get("challenge")]):
        with_id(place["channel"], backend.create_channel, guild.id, "games")
        if "thread" in place:
            with_id(place["thread"], backend.create_thread, place["channel"], "table", backend.bot_user.id)
        for user_id in place["people"]:
            with_id(user_id, backend.make_user, f"player{user_id}")
    if group := notes.get("group"):
        with_id(group["channel"], partial(backend.create_channel, type=GROUP_DM), None, "friends")
        for user_id in group["people"]:
            with_id(user_id, backend.make_user, f"player{user_id}")
    upload_faces(backend)


@pytest.fixture
def reopen(open_world, tmp_path, any_deal):  # noqa: F811
    async def start(name):
        notes = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
        shutil.copy(FOLDER / f"{name}.db", tmp_path / "parlour.db")
        return await open_world(prepare=lambda backend: rebuild(backend, notes)), notes

    return start


def room_at(world, place):
    room = Room(world, world.backend.channels[place["channel"]])
    room.players = [room.admit(world.backend.users[user_id]) for user_id in place["people"]]
    return room


@pytest.mark.parametrize("name", SAVED)
async def test_a_database_from_a_release_opens_and_plays_to_the_end(reopen, name):
    world, notes = await reopen(name)
    ((finished,),) = world.query("SELECT count(*) FROM records")
    for table in notes["tables"]:
        room = room_at(world, table)
        assert "won of 1 game" in text(await room.host.slash("stats"))
        mover = next(player for player in room.players if player.id == table["mover"])
        hand = await mover.press_on_table("My hand")
        assert set(table["cards"]) <= cards(hand)
        assert await mover.press_anyway(hand, table["button"]) is hand
        await room.play_out()
    records = [json.loads(record) for (record,) in world.query("SELECT record FROM records")]
    assert len({verify(record) for record in records}) == finished + len(notes["tables"])
    banked = [table for table in notes["tables"] if GAMES[table["game"]].banked]
    assert world.query("SELECT sum(chips) FROM ledger GROUP BY game_id") == [(0,)] * (2 * len(banked))


@pytest.mark.parametrize("name", SAVED[1:])
async def test_its_tournament_and_its_daily_deal_go_on(reopen, name):
    world, notes = await reopen(name)
    evening = Evening(room_at(world, notes["tournament"]))
    assert evening.is_in_round(2)
    await evening.play_out()
    assert world.query("SELECT count(*), sum(points) FROM placings") == [(4, 2 * 4 * 60)], "both rounds count"

    _, halfway = room_at(world, notes["daily"]).players
    hand = await halfway.slash("daily")
    assert moves(hand)[0]["custom_id"] == notes["daily"]["button"]
    while moves(hand):
        await halfway.press(hand, moves(hand)[0])
    assert labelled(hand, "Share")
    assert world.query("SELECT count(merit), count(DISTINCT day) FROM daily_tries") == [(2, 1)]


@pytest.mark.parametrize("name", SAVED[2:])
async def test_its_challenge_its_group_dm_and_its_purses_go_on(reopen, name):
    world, notes = await reopen(name)
    room = room_at(world, notes["challenge"])
    await room.players[1].press_anyway(room.newest_with("Accept"), notes["challenge"]["button"])
    assert room.threads[0].newest_with("My hand")

    group = room_at(world, notes["group"])
    world.outside.installers[group.channel.id] = group.host.id
    mover = next(player for player in group.players if player.id == notes["group"]["mover"])
    assert moves(await mover.slash("hand"))[0]["custom_id"] == notes["group"]["button"]

    sixteen = room_at(world, next(table for table in notes["tables"] if table["game"] == "sixteen"))
    (record,) = (json.loads(each) for (each,) in world.query("SELECT record FROM records") if '"sixteen"' in each)
    for player, chips in zip(sixteen.players, record["deals"][-1]["scores"], strict=True):
        purse = re.search(r"\d[\d,]*", text(await player.slash("chips")))[0]
        assert int(purse.replace(",", "")) == 1000 + chips - record["options"]["chips"]


def test_every_format_has_a_frozen_database():
    assert set(SAVED) == {f"format-{number + 1}" for number in range(len(migrations()))}
