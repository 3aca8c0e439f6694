"""What is stored of a board's messages, and the pictures that they keep."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.art.subjects import Chart, Series
from bot.chat.delivery import stored
from bot.chat.delivery.messages import Message, Token, Trouble, Upload
from bot.chat.screens.layout import Picture
from bot.store import codec
from tests.harness.messages import pictures
from tests.harness.mortal import run_mortal

FORMAT_2 = Path(__file__).parents[1] / "saved" / "format-2.db"
FLAT = {"role": "table", "user": None, "channel": 1, "id": 2, "is_ephemeral": False}
FLAT |= {"token": None, "expires": 0.0, "target": None, "picture": None, "failures": 0, "fault": None}


@pytest.mark.parametrize(
    ("old", "expected"),
    [
        ({"token": "t", "expires": 5.0, "target": "@original"}, {"token": Token("t", 5.0, "@original")}),
        ({"picture": "a.png", "attachment": 3}, {"picture": Upload("a.png", 3)}),
        ({"picture": "a.png"}, {"picture": None}),  # format 1 kept no id
        ({"is_abandoned": True, "failures": 4}, {"trouble": Trouble(is_final=True)}),
        ({"role": "result"}, {"kind": "lasting"}),
        ({"role": "nudge"}, {"kind": "ping"}),
        ({"role": "dm"}, {"kind": "dm"}),
        ({"role": "old", "is_ephemeral": True}, {"is_retired": True, "is_token_only": True}),
    ],
)
def test_a_message_of_format_2(old, expected):
    (message,) = stored.load(json.dumps({"messages": [FLAT | old]})).messages
    assert {name: getattr(message, name) for name in expected} == expected


def test_every_display_in_the_frozen_database_loads_whole():
    with closing(sqlite3.connect(f"file:{FORMAT_2}?immutable=1", uri=True)) as db:
        texts = db.execute("SELECT snapshot FROM displays UNION SELECT display FROM tournaments").fetchall()
    assert len(texts) > 2
    for (text,) in texts:
        assert [each.id for each in stored.load(text).messages] == [each["id"] for each in json.loads(text)["messages"]]


def test_a_display_comes_back_as_it_was_saved():
    message = Message("challenge", 7, 1, 2, token=Token("t", 5.0), picture=Upload("a.png", 3), doubted_since=4.0)
    display = stored.Display((message,), revision=6, complete_at=8.0)
    assert stored.load(codec.encode(display)) == display


@pytest.mark.parametrize("text", ["{", "[]", "3", "{}", '{"messages": [{}]}', '{"format": 3, "messages": 1}'])
def test_a_damaged_display_is_refused(text):
    with pytest.raises(ValueError):  # noqa: PT011
        stored.load(text)


def test_a_pictures_name_follows_what_is_drawn():
    def name(values, alt_text):
        return Picture(Chart("Lives", "Deal", (Series(("Ann",), values),)), alt_text).filename

    assert name((3, 2, 1), "Ann has 1") != name((3, 1, 1), "Ann has 1")
    assert name((3, 2, 1), "Ann has 1") == name((3, 2, 1), "Ann has one")


def test_a_picture_is_uploaded_once_though_discord_leaves_it_out_of_the_attachments():
    async def story(world):
        room = await world.room(4)
        await world.restart()
        await room.start("ranter", lives=3, timer=0)
        uploads = []
        while player := await room.next_turn():
            # A newcomer to the queue brings an edit that changes no picture.
            await (room.add_player().press_on_table("queue:") if len(uploads) in (1, 3, 5) else player.move())
            await world.wait(2)
            if room.live_copies and pictures(room.table):
                uploads += [(each["filename"], each["id"]) for each in room.table.attachments]
        names = {name for name, _ in uploads}
        assert len(uploads) > len(names) > 1, "some pictures must outlast an edit"
        assert len(set(uploads)) == len(names)

    run_mortal(story, 1)
