import re

import pytest

from bot.art import pictures as art
from bot.chat.screens.layout import MOST_PLAIN_TEXT, MOST_TEXT, Panel, Screen
from tests.harness.messages import card_on, marked_up_text, moves, pictures, text
from tests.harness.world import fail


async def test_faces_are_uploaded_once_resumably_and_text_serves_until_then(open_world):
    def half_uploaded_then_failing(backend):
        backend.create_application_emoji("card_AS")
        fail(backend, "POST", "*/emojis", 503, times=None)

    world = await open_world(half_uploaded_then_failing)
    room = await world.room(4)
    await room.start("hearts", timer=0, passing=False)
    assert not any("emoji" in button for button in moves(room.on_turn.hand))
    world.backend.faults.clear()
    await world.wait(5)
    names = [emoji.name for emoji in world.backend.application_emojis.values()]
    assert len(names) == len(set(names)) == 52
    world.backend.http_requests.clear()
    await world.restart()
    assert world.requests("POST", "/emojis") == []
    await room.on_turn.move()
    for button in moves(room.on_turn.hand):
        assert button["emoji"]["name"] == "card_" + card_on(button).translate(str.maketrans("♠♥♦♣", "SHDC"))
    assert re.search(r"<:card_(\w+)[SHDC]:\d+> \1[♠♥♦♣]", text(room.table))


@pytest.mark.parametrize("game", ["ranter", "sixteen"])
async def test_a_showdown_is_one_rolling_picture_uploaded_only_when_a_deal_ends(world, game):
    room = await world.room(3)
    await room.start(game)
    table, uploads, moves_made = room.table, set(), 0
    while room.live_copies:
        await room.on_turn.move()
        uploads |= {attachment["id"] for attachment in table.attachments}
        moves_made += 1
        assert len(table.attachments) == len(pictures(table)) <= 1
    assert len(uploads) == len((await room.record())["deals"]) < moves_made
    for message in (table, room.result):
        assert world.attached(message).startswith(b"\x89PNG")
        assert re.search(r"Seat \d: ", pictures(message)[0]["description"])
    assert room.public == [table, room.result]


async def test_no_suit_is_left_to_be_drawn_as_an_emoji(world):
    room = await world.room(4)
    await room.start("twenty-one")
    await room.on_turn.move()
    for message in (room.table, room.on_turn.hand, await room.host.press_on_table("Rules")):
        suits = re.findall("[♠♥♦♣](.?)", marked_up_text(message))
        assert set(suits) == {"\N{VARIATION SELECTOR-15}"}


@pytest.mark.logs_errors
async def test_a_picture_that_cannot_be_drawn_does_not_hold_up_the_game(world, monkeypatch):
    monkeypatch.setattr(art, "draw", lambda subject: 1 / 0)
    room = await world.room(2)
    result = await room.play("ranter", lives=2)
    assert len(room.winners) == 1
    assert pictures(result) == []


@pytest.mark.parametrize(("is_plain", "limit"), [(True, MOST_PLAIN_TEXT), (False, MOST_TEXT)])
def test_an_overlong_screen_is_cut_between_words_and_keeps_its_short_parts(is_plain, limit):
    panel = Panel("Title", ["", "<@123> " * 2000, "", "word " * 500], footer="the end")
    body = Screen(panels=[panel], is_plain=is_plain).body
    shown = body.get("content") or "\n".join(
        p.get("content", "") for p in body["components"][0]["components"] if "content" in p
    )
    assert limit * 0.9 < len(shown) <= limit
    assert set(shown.split()) == {"###", "Title", "<@123>", "word", "…", "-#", "the", "end"}
