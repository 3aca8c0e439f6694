import re

import pytest

from bot.art import pictures as art
from bot.chat.screens.layout import MOST_PLAIN_TEXT, MOST_TEXT, Panel, Screen
from tests.chat.reading import prose
from tests.harness.messages import buttons, pictures, text
from tests.harness.world import fail


async def as_text(player):
    """Their hand, where Discord refuses its picture."""
    player.world.fail("POST", "*/callback", 403, 400001)
    return text(await player.press_on_table("My hand"))


async def test_faces_are_uploaded_once_resumably_and_text_serves_until_then(open_world):
    def half_uploaded_then_failing(backend):
        backend.create_application_emoji("card_AS")
        fail(backend, "POST", "*/emojis", 503, times=None)

    world = await open_world(half_uploaded_then_failing)
    room = await world.room(4)
    await room.start("ranter", timer=0)
    assert "<:card_" not in await as_text(room.on_turn)
    world.backend.faults.clear()
    await world.wait(5)
    names = [emoji.name for emoji in world.backend.application_emojis.values()]
    assert len(names) == len(set(names)) == 52
    world.backend.http_requests.clear()
    await world.restart()
    assert world.requests("POST", "/emojis") == []
    assert re.search(r"<:card_(\w+)[SHDC]:\d+> \1[♠♥♦♣]", await as_text(room.on_turn))


@pytest.mark.parametrize("game", ["ranter", "sixteen"])
@pytest.mark.draws
async def test_the_table_has_one_picture_that_follows_the_play_and_says_what_it_shows(world, game):
    room = await world.room(3)
    await room.start(game)
    table, uploads = room.table, set()
    assert all(player.is_named_in(pictures(table)[0]["description"]) for player in room.players)
    while room.live_copies:
        await room.on_turn.move()
        uploads |= {attachment["id"] for attachment in table.attachments}
        assert len(table.attachments) == len(pictures(table)) == 1
    assert len(uploads) > len((await room.record())["deals"])
    for message in (table, room.result):
        assert world.attached(message).startswith(b"\x89PNG")
        assert all(player.is_named_in(pictures(message)[0]["description"]) for player in room.winners)
    assert room.public == [table, room.result]


async def test_no_suit_is_left_to_be_drawn_as_an_emoji(world):
    room = await world.room(4)
    await room.start("twenty-one")
    await room.on_turn.move()
    example = await room.host.press(await room.host.press_on_table("Rules"), "Next")
    for message in (room.table, room.on_turn.hand, example):
        suits = re.findall("[♠♥♦♣](.?)", prose(message) + "".join(each["label"] for each in buttons(message)))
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
