"""The hand is the whole game, for someone who never looks at the channel."""

import re

import pytest

from tests.games import FACTS
from tests.harness.messages import buttons, cards, label_on, labelled, line_with, moves, text, with_id


async def test_every_hand_ends_with_the_showdown_the_winner_its_own_place_and_rematch(world):
    room = await world.room(3)
    await room.play("ranter")
    (winner,) = room.winners
    places = dict(world.query("SELECT user_id, place FROM results"))
    for player in room.players:
        assert line_with(player.hand, "🏆") == f"### 🏆 {winner.shown} wins Ranter Go Round!"
        assert ("You won!" if player is winner else f"Your place: {places[player.id]} of 3") in text(player.hand)
        assert len(cards(player.hand)) >= 2
        assert labelled(player.hand, "Rematch")


async def test_a_deals_end_stays_in_the_hand_until_its_owner_moves_again(world):
    room = await world.room(3)
    await room.start("ranter")
    held = set().union(*(cards(player.hand) for player in room.players))
    for _ in range(3):
        await room.on_turn.take_turn()
    first = room.on_turn
    assert all(held <= cards(player.hand) and "lost a life" in text(player.hand) for player in room.players)
    await first.take_turn()
    assert ["lost a life" in text(player.hand) for player in room.players] == [p is not first for p in room.players]


async def test_a_lone_players_knock_out_outlasts_the_computers_last_deals(world):
    room = await world.room(1)
    for _ in range(5):  # now and then the player lasts to the final deal
        await room.start("ranter", computers=12, lives=1)
        await room.play_out()
        lives = [deal["scores"][0] for deal in (await room.record())["deals"]]
        if 0 in lives[:-1]:
            break
    assert lives.index(0) + 1 < len(lives)
    assert re.findall(r"\*\*Showdown of deal (\d+)", text(room.host.hand)) == [str(lives.index(0) + 1), str(len(lives))]


async def test_that_time_ran_out_is_not_said_on_the_next_turn(world):
    room = await world.room(4)
    await room.start("twenty-one")
    slow = room.on_turn
    await world.wait(61)
    assert "Your time ran out" in text(slow.hand)
    await room.play_to(slow)
    assert "Your time ran out" not in text(slow.hand)


async def test_the_ping_comes_after_ten_idle_seconds_and_leads_to_the_hand(world):
    room = await world.room(2)
    await room.start("ranter")
    await world.wait(9)
    assert room.pings == []
    await world.wait(2)
    (ping,) = room.pings
    assert ping.ping_user_ids == [room.on_turn.id]
    assert room.on_turn.mention in ping.content
    assert moves(await room.on_turn.press(ping, "Open my hand"))


async def test_pings_can_be_turned_off(world):
    room = await world.room(2)
    for player in room.players:
        world.query("INSERT INTO people (id, wants_pings) VALUES (?, 0)", player.id)
    await room.start("ranter")
    await world.wait(59)
    assert room.pings == []


async def test_a_long_timer_gets_a_second_ping_before_the_deadline(world):
    room = await world.room(2)
    await room.start("ranter", timer=3600)
    await world.wait(2699)
    (first,) = room.pings
    await world.wait(2)
    (reminder,) = room.pings
    assert reminder.id > first.id
    assert reminder.ping_user_ids == [room.on_turn.id]


async def test_a_move_chosen_in_advance_is_made_kept_secret_and_survives_a_restart(world):
    room = await world.room(3)
    await room.start("ranter")
    first, table = room.on_turn, text(room.table)
    second = room.players[(room.players.index(first) + 1) % 3]
    assert "✅" in text(await second.press(second.hand, "early:"))
    assert moves(second.hand) == []
    assert text(room.table) == table
    await world.restart()
    await first.press(first.hand, "Stand")
    assert room.on_turn not in (first, second)
    await room.play_out()
    record = await room.record()
    assert record["deals"][0]["moves"][1]["move"] == "stand"
    assert record["stand_in_moves"] == []


@pytest.mark.parametrize("undone_by", ["taking it back", "a swap"])
async def test_a_choice_made_in_advance_lapses(world, undone_by):
    room = await world.room(3)
    await room.start("ranter")
    first = room.on_turn
    second = room.players[(room.players.index(first) + 1) % 3]
    early = with_id(second.hand, "early:")["custom_id"]
    await second.press_anyway(second.hand, early)
    if undone_by == "taking it back":
        await second.press(second.hand, "Take it back")
    await first.press(first.hand, "Swap" if undone_by == "a swap" else "Stand")
    assert room.on_turn == second
    assert "✅" not in text(second.hand)
    if undone_by == "a swap":
        assert "Your cards have changed" in text(await second.press_anyway(second.hand, early))


async def test_in_hearts_all_pass_at_once_on_one_clock_and_stale_nobodys_buttons(world):
    room = await world.room(4)
    await room.start("hearts", target=0)
    assert room.movers == room.players
    first, second, third, slow = room.players
    offered, held = moves(second.hand)[0], {player: cards(player.hand) for player in room.players}
    await first.choose_cards()
    assert first not in room.movers
    assert await second.move(offered) is second.hand
    assert all(cards(player.hand) <= held[player] for player in room.players)
    assert not cards(room.table)
    await world.wait(30)
    (ping,) = room.pings
    assert set(ping.ping_user_ids) == {second.id, third.id, slow.id}
    for player in (second, third):
        await player.choose_cards()
    await world.wait(31)
    assert [label_on(move) for move in moves(room.on_turn.hand)] == ["2♣"]
    assert text(room.table).count("missed a turn") == 1


async def test_rematch_in_a_dm_opens_the_lobby_in_the_channel_and_seats_the_second_to_press_it(world):
    room = await world.room(3)
    await room.play("ranter")
    first, second, third = room.players
    assert f"/{room.channel.id}" in text(await second.press(second.hand, "Rematch"))
    await third.press(room.result, "Rematch")
    assert line_with(room.table, "· host").startswith(second.shown)
    assert third.shown in text(room.table)
    assert line_with(room.table, "Invited") == f"Invited back: {first.shown}"


async def test_rematch_in_a_dm_is_refused_to_someone_who_has_lost_the_channel(world):
    room = await world.room(2)
    await room.play("ranter")
    await world.overwrite(room.channel.id, room.host.id, view_channel=True)
    assert "can't be done from here" in text(await room.host.press(room.host.hand, "Rematch"))
    assert room.live_copies == []


async def test_people_are_named_as_text_and_namesakes_are_told_apart(world):
    room = await world.room(0)
    room.players = [room.add_player(name) for name in ("Sam", "sam", "# 🏆 🤖 Oak")]
    await room.start("ranter")
    shown = text(room.table)
    assert all(f"{player.name} ({player.user.name})" in shown for player in room.players[:2])
    assert "<@" not in shown
    assert r"\# Oak" in shown
    assert "🏆" not in shown
    assert "🤖" not in shown


async def test_no_hash_is_on_show_but_the_commitment_is_one_press_away(world):
    room, seen = await world.room(2), []
    room.watch = lambda message: seen.append(text(message))
    await room.gather("ranter", lives=1)
    before = re.search("[0-9a-f]{64}", text(await room.host.press_on_table("Fair deal")))[0]
    await room.host.press_on_table("Start")
    during = await room.host.press_on_table("Fair deal")
    assert before in text(during)
    assert with_id(during, "hand:")
    await room.play_out()
    assert (await room.record())["shuffle"]["commitment"] == before
    assert not re.search("[0-9a-f]{32}", "".join(seen))


async def test_a_big_lobby_is_told_its_length_and_offered_the_short_form(world):
    room = await world.room(14)
    await room.gather("ranter")

    def minutes():
        return int(re.search(r"About (\d+) minutes", text(room.table))[1])

    long = minutes()
    await room.host.press_on_table("Short game")
    assert 25 < long < 45
    assert minutes() < long * 0.7
    assert labelled(room.table, "Short game") is None


@pytest.mark.parametrize("game", FACTS)
async def test_alone_in_a_dm_a_game_starts_at_once_in_one_message_and_survives_a_restart(world, game):
    room = await world.dm()
    await room.start(game, **FACTS[game].SHORT, level="easy")
    await room.host.move()
    if game == "ranter":
        await world.restart()
    result = await room.play_out()
    assert room.public == [result]
    assert "🏆" in text(result)
    assert world.query("SELECT server_id, played FROM totals") == [(0, 1)]


async def test_alone_the_commands_make_sense_and_leaving_warns_that_it_ends_the_game(world):
    room = await world.dm()
    await room.start("twenty-one")
    assert "already have a game here" in text(await room.host.slash("play ranter"))
    moved = await room.host.slash("hand")
    assert room.public == [moved]
    await world.restart()
    await room.host.move()
    warning = await room.host.slash("leave")
    assert "ends the game" in text(warning)
    assert moves(room.host.hand)
    await room.host.press(warning, "Leave")
    assert moves(room.host.hand) == []
    await room.host.press(room.host.hand, "Rematch")
    assert len(room.public) == 2
    assert moves(room.host.hand)


async def test_a_lone_player_can_speed_the_computers_up_and_nobody_else_can(open_world):
    world = await open_world(pace=2)
    room, pair = await world.dm(), await world.room(2)
    await room.start("twenty-nine")
    await room.next_turn(20)

    async def seconds_until_my_turn():
        await room.host.move()
        began = world.now
        await room.next_turn(20)
        return world.now - began

    slow = await seconds_until_my_turn()
    await room.host.press(room.host.hand, "Faster")
    assert slow == 6
    assert await seconds_until_my_turn() == 1
    await pair.start("ranter")
    assert not any(with_id(player.hand, "speed:") for player in pair.players)
    assert "only at a table with one" in text(await pair.host.press_anyway(pair.host.hand, f"speed:{pair.table_id}:1"))


async def test_a_busy_channel_and_a_full_lobby_offer_a_new_table_in_a_thread(world):
    room = await world.room(4)
    await room.gather("twenty-nine", deals=2)
    late, later = room.add_player(), room.add_player()
    await late.press(await late.press_on_table("Join"), "New table")
    await later.press(await later.slash("play ranter", lives=1, timer=30), "New table")
    first, second = room.threads
    assert "`deals` 2" in text(first.table)
    assert f"{late.shown} · host" in text(first.table)
    assert "`lives` 1 · `timer` 30 s" in text(second.table)
    assert {button["label"] for button in buttons(room.table)} >= {"Start"}
