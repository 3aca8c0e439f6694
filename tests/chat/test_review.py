import re

import pytest

from bot.tables.thinker import Thinker
from tests.games import FACTS
from tests.harness.messages import confirm, label_on, labelled, line_with, moves, text


@pytest.mark.parametrize("game", ["cribbage", "sixteen"])
async def test_a_review_finds_no_fault_with_hints_in_whatever_order_their_cards_are_picked(world, game):
    room = await world.room(1)
    await room.start(game, **FACTS[game].SHORT, level="easy")
    while player := await room.next_turn():
        hint = line_with(await player.press(player.hand, "Hint"), "💡")
        advised = [move.split()[-1] for move in re.search(r"\*\*(.+?)\*\*", hint)[1].split(", ")]
        for word in reversed(advised):
            await player.move(next(move for move in moves(player.hand) if word in label_on(move).split()))
        if advised[1:]:
            await player.move(confirm(player.hand))
    assert "finds nothing clearly better" in text(await room.host.press(room.result, "Review"))


async def test_a_review_from_a_hand_in_a_dm_names_the_moves_and_says_why(world):
    room = await world.room(2)
    await room.start("ranter", lives=4)
    while player := await room.next_turn():
        await player.move(labelled(player.hand, "Stand") or moves(player.hand)[0])
    (loser,) = set(room.players) - set(room.winners)
    review = text(await loser.press(loser.dms[-1], "Review"))
    assert 1 <= review.count("You chose: Stand. Better was: ") == review.count("You held ") <= 3
    assert ".." not in review


async def test_500_presses_of_review_queue_no_work_and_hold_up_nobody_else(world, monkeypatch):
    room, running, most, review = await world.room(2), [], [], Thinker.review
    await room.play("ranter")

    async def counted(thinker, record, seat):
        running.append(seat)
        most.append(running.count(seat))
        try:
            return await review(thinker, record, seat)
        finally:
            running.remove(seat)

    monkeypatch.setattr(Thinker, "review", counted)
    result = room.result
    presses = [room.host.send_press(result, f"review:{room.table_id}") for _ in range(500)]
    assert "Your review" in text(await room.players[1].press(result, "Review"))
    assert all(press.message_id for press in presses)
    assert max(most) == 1
    assert any("still working" in text(answer) for answer in room.host.private)
