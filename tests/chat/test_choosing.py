"""Cards to pass or to lay in the crib are picked, put back and confirmed."""

import pytest

from tests.harness.messages import CARD, card_on, cards, confirm, label_on, moves, picked, text


def card_keys(player):
    return [button for button in moves(player.hand, enabled=False) if CARD.search(label_on(button))]


def picks(player):
    return [card_on(button) for button in picked(player.hand)]


def places(player):
    return [[label_on(button) for button in row["components"]] for row in player.hand.components if row["type"] == 1]


async def passing(world, **options):
    room = await world.room(4)
    await room.start("hearts", **{"target": 0, "timer": 0} | options)
    return room, room.host, [card_on(button) for button in card_keys(room.host)]


async def tap(player, *indexes):
    for index in indexes:
        await player.press(player.hand, card_keys(player)[index])


def held(player):
    return {card_on(button) for button in card_keys(player)}


@pytest.mark.parametrize(("game", "people", "count"), [("hearts", 4, 3), ("cribbage", 2, 2), ("cribbage", 3, 1)])
async def test_cards_are_picked_put_back_and_confirmed_and_no_button_moves(world, game, people, count):
    room = await world.room(people)
    await room.start(game, timer=0)
    player = room.host
    layout, dealt = places(player), [card_on(button) for button in card_keys(player)]
    for index in (*range(count), 0, count):
        assert bool(confirm(player.hand)) == (len(picks(player)) == count)
        await tap(player, index)
        assert places(player) == layout
    assert picks(player) == dealt[1 : count + 1]
    await player.press(player.hand, confirm(player.hand))
    assert held(player) == set(dealt) - set(dealt[1 : count + 1])
    assert player not in room.movers


async def test_quick_taps_on_one_copy_all_count_and_a_double_tap_counts_once(world):
    _, player, dealt = await passing(world)
    stale, keys = world.photograph(player.hand), card_keys(player)
    for index in (0, 0, 1, 2):
        player.send_press(player.hand, keys[index]["custom_id"], stale)
    await world.settle()
    assert picks(player) == dealt[:3]
    assert "picked enough" in text(await player.press_anyway(player.hand, keys[3]["custom_id"], stale))

    put_back, whole = picked(player.hand)[0]["custom_id"], confirm(player.hand)["custom_id"]
    for _ in range(2):
        await player.press_anyway(player.hand, put_back)
    assert picks(player) == dealt[1:3]
    assert "not picked enough" in text(await player.press_anyway(player.hand, whole))
    assert held(player) == set(dealt)


async def test_picks_survive_a_restart_and_the_moves_of_others_and_show_to_nobody_else(world):
    room, player, dealt = await passing(world)
    others = [room.table, *(each.hand for each in room.players[1:])]
    before = list(map(world.photograph, others))
    await tap(player, 4, 7)
    assert list(map(world.photograph, others)) == before
    await room.players[1].choose_cards()
    await world.restart()
    await tap(player, 9)
    assert picks(player) == [dealt[4], dealt[7], dealt[9]]
    assert not cards(room.table)


async def test_confirm_is_one_change_of_the_table_and_is_taken_once(world):
    _, player, _ = await passing(world)
    await tap(player, 0, 1, 2)
    (before,), whole = world.simulation.bot.context.tables.live(), confirm(player.hand)["custom_id"]
    await player.press_anyway(player.hand, whole)
    assert "earlier move" in text(await player.press_anyway(player.hand, whole))
    (after,) = world.simulation.bot.context.tables.live()
    assert after.moves == before.moves + 3
    assert after.revision == before.revision + 1


async def test_a_timeout_passes_what_was_picked(world):
    room, player, dealt = await passing(world, timer=30)
    await tap(player, 0, 1)
    for other in room.players[1:]:
        await other.choose_cards()
    await world.wait(31)
    assert len(set(dealt) - held(player)) == 3
    assert held(player).isdisjoint(dealt[:2])


async def test_a_button_from_before_there_were_picks_still_passes_its_card(world):
    _, player, dealt = await passing(world)
    await player.press_anyway(player.hand, card_keys(player)[0]["custom_id"].replace(":+:", ":"))
    assert held(player) == set(dealt[1:])
    await tap(player, 0, 1)
    await player.press(player.hand, confirm(player.hand))
    assert held(player) == set(dealt[3:])


async def test_a_card_that_is_not_held_or_not_asked_for_cannot_be_picked(world):
    room, player, _ = await passing(world)
    assert "can't make that" in text(await player.press_anyway(player.hand, card_keys(room.players[1])[0]["custom_id"]))
    for each in room.players:
        await each.choose_cards()
    leader = room.on_turn
    lead = moves(leader.hand)[0]["custom_id"]
    assert "can't make that" in text(await leader.press_anyway(leader.hand, lead.replace(":play:", ":+:play:")))
