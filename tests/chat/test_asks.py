"""Any ask becomes controls that lose no move."""

from dataclasses import replace

import pytest

from rules import registry
from rules.ask import MOST_KEYS, Amount, Key, OneOf
from tests.games.samples import together
from tests.harness.messages import buttons, label_on, menus, move_ids, text, with_id


def bids(numbers):
    return tuple(Key(f"bid:{number}", str(number)) for number in numbers)


@pytest.fixture
def asking(monkeypatch, open_world):
    """Starts one deal between two people, in which both are asked this, and any of `legal` is a move."""

    async def start(ask, legal):
        play = type("Bidding", (together.SuitPlay,), {"legal": lambda self, view: tuple(key.move for key in legal)})
        wording = type("Asking", (together.SuitWording,), {"ask": lambda self, view: ask})
        game = replace(together.GAME, play=play(), wording=wording())
        monkeypatch.setitem(registry.GAMES, game.key, game)
        monkeypatch.setitem(registry.EDITIONS, (game.key, game.version), game)
        room = await (await open_world()).room(2)
        await room.start(game.key, deals=1, timer=0)
        return room

    return start


def offered(hand):
    ids = move_ids(hand) + [option["value"] for menu in menus(hand) for option in menu["options"]]
    return [each.split(":", 3)[3] for each in ids]


async def moves_made(room):
    await room.play_out()
    return [made["move"] for made in (await room.record())["deals"][0]["moves"]]


@pytest.mark.parametrize("count", [1, 13, 20, 21, 25, 26, 52, MOST_KEYS])
async def test_every_key_is_offered_in_order_beside_the_hands_own_controls(asking, count):
    keys = bids(range(count))
    room = await asking(OneOf(keys), keys)
    hand = await room.host.slash("hand")
    assert offered(hand) == [key.move for key in keys]
    assert with_id(hand, "refresh:")


async def test_a_move_chosen_from_a_menu_is_made_once(asking):
    keys = bids(range(60))
    room = await asking(OneOf(keys), keys)
    for player in room.players:
        hand = await player.slash("hand")
        menu = menus(hand)[-1]
        assert await player.pick(hand, menu, [menu["options"][-1]["value"]]) is hand
        if player is room.players[0]:
            assert "earlier move" in text(await player.pick(hand, menu, [menu["options"][0]["value"]]))
    assert await moves_made(room) == ["bid:59", "bid:59"]


async def test_dead_keys_give_way_before_live_ones_go_into_menus(asking):
    room = await asking(OneOf(bids(range(40))), bids([0, 39]))
    assert [label_on(each) for each in buttons(room.host.hand, enabled=False)] == ["0", "39", "Scores", "Rules"]


def test_an_ask_that_no_message_could_hold_is_refused():
    with pytest.raises(ValueError, match="100 keys at most"):
        OneOf(bids(range(MOST_KEYS + 1)))


async def test_a_key_that_is_set_apart_shares_no_row_with_the_others(asking):
    room = await asking(OneOf(bids(range(1, 14)), apart=(Key("bid:0", "Nil"),)), bids(range(14)))
    hand = await room.host.slash("hand")
    rows = [[label_on(each) for each in row["components"]] for row in hand.components if row["type"] == 1]
    (with_nil,) = [row for row in rows if "Nil" in row]
    assert not any(label.isdigit() for label in with_nil)
    assert len(offered(hand)) == 14


@pytest.fixture
async def raising(asking):
    fold = Key("fold", "Fold")
    ask = Amount("bid", "Raise to", 4, 2000, bids([4, 2000]), step=2, others=(fold,))
    return await asking(ask, (fold, *bids(ask.amounts)))


@pytest.mark.parametrize("typed", ["1200", " 1200 ", "1,200", "1.200", "1 200", "１２００"])
async def test_an_amount_is_a_preset_or_typed_as_people_write_it(raising, typed):
    first, second = raising.players
    assert offered(first.hand) == ["fold", "bid:4", "bid:2000"]
    assert await first.type_amount(typed) is first.hand
    await second.press(second.hand, "2000")
    assert await moves_made(raising) == ["bid:1200", "bid:2000"]


async def test_a_wrong_amount_is_told_why_and_the_turn_stays_open(raising):
    allowed = "Type a number from 4 to 2000, in steps of 2."
    for typed in ("lots", "4.5", "-4", "²"):
        assert text(await raising.host.type_amount(typed)) == f"That is not a whole number. {allowed}"
    for typed in ("2", "5", "2002", "9" * 20):
        assert text(await raising.host.type_amount(typed)) == f"You can't choose {typed}. {allowed}"
    assert raising.host in raising.movers


async def test_a_form_from_an_earlier_move_is_refused(raising):
    hand = raising.host.hand
    stale = with_id(hand, "amount:")["custom_id"]
    await raising.host.press(hand, "Fold")
    assert not with_id(hand, "amount:")
    assert "earlier move" in text(await raising.host.press_anyway(hand, stale))
