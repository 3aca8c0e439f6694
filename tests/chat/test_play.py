import hashlib
import re

import pytest

from bot.chat.router import MOST_AT_ONCE
from tests.chat.reading import prose
from tests.harness.messages import (
    card_buttons,
    cards,
    label_on,
    labelled,
    move_ids,
    moves,
    pictures,
    text,
)


async def test_the_start_press_is_mixed_into_the_shuffle(world):
    room = await world.room(2)
    await room.start("ranter", lives=1)
    start_press = max(world.backend.interactions)
    assert (await room.record(await room.play_out()))["shuffle"]["public_input"] == str(start_press)


async def test_a_hand_says_where_it_is_from_and_offers_the_turns_moves(world):
    room = await world.room(2)
    await room.start("ranter")
    hand = room.on_turn.hand
    where = f"https://discord.com/channels/{room.guild.id}/{room.channel.id}"
    assert hand.content.startswith(f"-# [Ranter Go Round](<{where}>) · Server 1 › #games")
    assert [label_on(button) for button in moves(hand)] == ["Stand", f"Swap {cards(hand).pop()}"]
    assert f"To play: {room.on_turn.shown}" in text(room.table)
    await room.on_turn.press(hand, "Stand")
    assert [label_on(button).split()[0] for button in moves(room.on_turn.hand)] == ["Stand", "Draw"]
    assert f"{room.on_turn.name}: 3 lives, dealer" in pictures(room.table)[0]["description"]


@pytest.mark.parametrize("game", ["ranter", "twenty-one"])
async def test_my_hand_is_the_same_hand_and_both_stay_in_step(world, game):
    room = await world.room(4)
    await room.start(game)
    player = room.on_turn
    private = await player.press_on_table("My hand")
    assert private.is_ephemeral
    assert cards(private) == cards(player.hand)
    assert move_ids(private) == move_ids(player.hand)
    await player.press(private, moves(private)[-1])
    assert cards(private) == cards(player.hand)
    assert move_ids(private) == move_ids(player.hand)


@pytest.mark.parametrize("game", ["ranter", "twenty-one"])
async def test_wrong_presses_change_nothing_and_say_why(world, game):
    room = await world.room(4)
    await room.start(game)
    mover, custom_id = room.on_turn, moves(room.on_turn.hand)[0]["custom_id"]
    waiting = next(player for player in room.players if player is not mover)

    async def refusal(player, message, pressed):
        before = world.query("SELECT snapshot FROM tables")
        answer = await player.press_anyway(message, pressed)
        assert world.query("SELECT snapshot FROM tables") == before
        assert answer.is_ephemeral
        return text(answer)

    assert "not your turn" in await refusal(waiting, waiting.hand, custom_id)
    assert "don't have a seat" in await refusal(room.add_player(), room.table, custom_id)
    assert "can't make that move" in await refusal(mover, mover.hand, re.sub("[a-z]+(:\\w+)?$", "fold", custom_id))
    for damaged in ("", "move", "move:x:1:stand", f"hand:{'9' * 40}", "rules:1:poker", "later:1"):
        assert "doesn't know that one" in await refusal(mover, mover.hand, damaged)
    await mover.press_anyway(mover.hand, custom_id)
    assert "earlier move" in await refusal(mover, mover.hand, custom_id)
    await room.add_moderator().slash("stop")
    assert "has closed" in await refusal(mover, mover.hand, custom_id)


async def test_a_doubled_press_makes_one_move(world):
    room = await world.room(4)
    await room.start("sixteen")
    await room.play_until(lambda: len(moves(room.on_turn.hand)) > 1)
    player = room.on_turn
    ((before,),) = world.query("SELECT snapshot ->> '$.table.moves' FROM tables")
    presses = [player.send_press(player.hand, moves(player.hand)[0]["custom_id"]) for _ in range(2)]
    await world.settle()
    assert [press.ephemeral for press in presses] == [False, True]
    assert world.query("SELECT snapshot ->> '$.table.moves' FROM tables") == [(before + 1,)]


async def test_the_last_showdown_stays_readable_in_the_next_deal(world):
    room = await world.room(3)
    await room.start("ranter")
    held = set().union(*(cards(player.hand) for player in room.players))
    assert len(held) == 3
    assert cards(room.table) == set()
    for _ in range(4):
        await room.on_turn.take_turn()
    assert "Deal 2" in text(room.table)
    assert cards(room.table) == held
    assert "lost a life" in text(room.table)


async def test_in_an_adding_game_no_held_card_is_shown_to_others(world):
    room = await world.room(4)
    await room.start("twenty-nine", deals=1, passing=True)
    for _ in range(20):
        for holder in room.players:
            elsewhere = [room.table, *(other.hand for other in room.players if other is not holder)]
            assert not card_buttons(holder.hand) & set().union(*map(cards, elsewhere))
        await room.on_turn.move()


async def test_a_last_card_is_played_for_its_holder(world):
    room = await world.room(4)
    await room.start("twenty-one", target=0)
    presses = 0
    while room.live_copies:
        await room.on_turn.move()
        presses += 1
    assert presses == 48


async def test_a_flood_of_presses_is_turned_away_but_for_the_first_and_the_next_is_taken(world):
    room = await world.room(2)
    await room.start("twenty-one", timer=0)
    player = await room.next_turn()
    presses = [player.send_slash("stats") for _ in range(3 * MOST_AT_ONCE)]
    await world.settle()
    assert all(press.responded for press in presses)
    assert sum("still working" in text(message) for message in player.private) == 2 * MOST_AT_ONCE
    assert await player.move() is player.hand


async def test_a_move_costs_a_request_for_each_message_and_none_is_globally_limited(world):
    room = await world.room(4)
    await room.start("twenty-one")
    for _ in range(4):
        await room.on_turn.move()
    world.backend.http_requests.clear()
    for _ in range(8):
        await room.on_turn.move()
    assert len(world.requests()) == len(world.requests(path="^/(interactions|webhooks)/")) == 8 * 5


async def test_when_tokens_expire_the_bot_edits_by_channel(world):
    room = await world.room(4)
    await room.start("twenty-one", timer=0)
    await world.wait(16 * 60)
    world.backend.http_requests.clear()
    await room.on_turn.move()
    assert len(world.requests("PATCH", f"^/channels/{room.channel.id}/")) == 1
    assert f"To play: {room.on_turn.shown}" in text(room.table)


async def test_computers_pause_until_the_last_person_is_out_and_then_finish_at_once(open_world):
    world = await open_world(pace=2)
    room = await world.room(1)
    await room.gather("ranter", lives=1)
    for _ in range(5):
        await room.host.press_on_table("Add computer")
    await room.host.press_on_table("Start")
    waited = 0
    while room.live_copies:
        assert "out of lives" not in text(room.host.hand)
        if room.on_turn:
            await room.host.press(room.host.hand, moves(room.host.hand)[-1])
        else:
            await world.wait(2)
            waited += 1
    assert waited >= 5
    assert room.winners == []


async def test_the_chip_ledger_balances_after_every_round_and_matches_the_table(world):
    room = await world.room(3)
    await room.start("sixteen", chips=25)
    while room.live_copies:
        ledger = dict(world.query("SELECT seat, sum(chips) FROM ledger GROUP BY seat"))
        assert sum(ledger.values()) == 0
        for seat, player in enumerate(room.players):
            assert f"{player.name}: {ledger[seat]} chip".replace("-", "−") in pictures(room.table)[0]["description"]
        await room.on_turn.move()
    final = (await room.record())["deals"][-1]["scores"]
    assert world.query("SELECT sum(chips) FROM ledger WHERE seat >= 0 GROUP BY seat") == [(chips,) for chips in final]


async def test_a_stopped_game_reveals_the_seed_that_the_lobby_committed_to(world):
    room = await world.room(2)
    await room.gather("ranter")
    commitment = await room.commitment()
    await room.host.press_on_table("Start")
    ((seed,),) = world.query("SELECT snapshot ->> '$.table.seed' FROM tables")
    assert not any(seed in repr(request.json) for request in world.requests())
    await room.add_moderator().slash("stop")
    assert seed in text(await room.host.press(room.result, "Record"))
    assert hashlib.sha256(seed.encode()).hexdigest() == commitment


async def test_names_stay_text_and_ping_nobody(world):
    name = "@everyone [x](https://a.example) **b** \u202e<#1>"
    room = await world.room(0, world.guild(name))
    room.players = [room.add_player(name), room.add_player("名前" * 16)]
    await room.start("ranter", lives=2)
    assert r"\@everyone \[x\]\(htt… › #games" in text(room.host.hand)
    await room.play_out()
    assert not any("everyone [" in prose(message) or message.mention_everyone for message in room.messages)
    assert room.pings == []
    assert room.result.ping_user_ids == [room.winners[0].id]
    assert labelled(room.result, "Rematch")
