"""Every game in the registry, played once to its end and then looked back on."""

import pytest

from rules.cards import name
from rules.verify import verify
from tests.games import FACTS
from tests.harness.messages import buttons, cards, labelled, text


async def play_with_every_press_taken(room):
    while player := await room.next_turn():
        assert await player.move() is player.hand


async def step_through_history(reader, record):
    page = await reader.press(await reader.slash("history"), "Game 1")
    assert reader.world.attached_json(await reader.press(page, "Record")) == record
    for number, deal in enumerate(record["deals"], 1):
        heading = f"Deal {number} of {len(record['deals'])}"
        assert heading in text(page)
        assert {name(card) for hand in deal["hands"] for card in hand} <= cards(page)
        while heading in text(page) and labelled(page, "Next"):
            await reader.press(page, "Next")
    assert not labelled(page, "Next")
    assert "Recent games" in text(await reader.press(page, "All games"))


@pytest.mark.parametrize("game", FACTS)
async def test_a_whole_game_takes_one_table_one_result_and_one_dm_each(world, game):
    room = await world.room(2)
    await room.gather(game, **FACTS[game].SHORT, level="easy")
    table, commitment = room.table, await room.commitment()
    await room.host.press_on_table("Start")
    await play_with_every_press_taken(room)
    assert room.public == [table, room.result]
    assert [len(player.dms) for player in room.players] == [1, 1]
    left_live = [button for message in (table, *(p.hand for p in room.players)) for button in buttons(message)]
    assert {button["label"] for button in left_live} == {"Rematch", "Review", "Record"}
    record = await room.record()
    assert verify(record) == commitment
    assert [player for seat, player in enumerate(room.players) if seat in record["winners"]] == room.winners
    assert record["shuffle"]["seed"] in text(await room.host.press(room.host.hand, "Record"))
    assert world.query("SELECT count(*) FROM tables") == [(0,)]
    assert "won of 1 game" in text(await room.host.slash("stats"))
    await step_through_history(room.add_player(), record)


async def test_the_largest_table_fits_discords_limits_through_a_showdown_and_a_result(world):
    room = await world.room(20)
    await room.start("ranter", lives=1)
    await room.play_until(lambda: "Deal 2" in text(room.table))
    assert all(player.shown in text(room.table) for player in room.players)
    assert len(room.table.attachments) == 1
    for player in room.players[1:]:
        await player.slash("leave")
    result = await room.play_out()
    assert all(player.shown in text(result) for player in room.players)
