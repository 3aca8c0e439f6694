import re
from dataclasses import replace

import pytest

from bot.chat import routes
from bot.chat.screens.parts import shown_value
from rules.registry import GAMES as RULES
from tests.games import FACTS
from tests.harness.messages import CARD, cards, label_on, labelled, line_with, menus, moves, text

every_game = pytest.mark.parametrize("game", FACTS)


async def learn(player, page, game):
    return await player.pick(page, menus(page)[0], [game])


async def all_pages(player, page):
    read = [text(page)]
    while labelled(page, "Next"):
        read.append(text(await player.press(page, "Next")))
    return "\n".join(read)


async def test_help_names_every_game_and_command_helps_to_choose_and_leads_to_the_rules(world):
    room = await world.room(1)
    page = await room.host.slash("help")
    assert all(f"/play {game}" in text(page) for game in FACTS)
    assert {f"/{name}" for name in routes.COMMANDS if " " not in name} - {"/help", "/rules"} <= set(
        re.findall(r"/\w+", text(page))
    )
    assert "Not blackjack" in text(await learn(room.host, page, "twenty-one"))
    assert "Not blackjack" in text(await room.host.press_anyway(page, "lesson:twenty-one"))
    assert "Not blackjack" in text(await room.host.slash("rules"))


async def test_help_in_a_dm_names_only_what_works_there(world):
    named = set(re.findall(r"`/(\w+)", text(await (await world.dm()).host.slash("help"))))
    assert {"play", "hand", "privacy"} <= named
    assert [name for name in named if name in routes.COMMANDS and not routes.COMMANDS[name].in_dms] == []


async def test_the_pages_hold_twenty_five_games(open_world, monkeypatch):
    for number in range(25 - len(RULES)):
        key = f"a-game-with-the-longest-key-{number:04}"
        monkeypatch.setitem(RULES, key, replace(RULES["ranter"], key=key, title=f"A Game With A Long Name {number}"))
    manager = (await (await open_world()).room(1)).add_player(manage_guild=True)
    for command in ("help", "rules", "settings"):
        page = await manager.slash(command)
        assert "…" not in text(page)
        assert 25 in [len(menu.get("options", ())) for menu in menus(page)]
    assert list(RULES)[-1] in text(await manager.slash("help"))


@every_game
async def test_rules_are_short_with_an_example_and_this_tables_options(world, game):
    room = await world.room(1)
    assert "(standard: " in await all_pages(room.host, await room.host.slash("rules", game=game))
    await room.host.slash(f"play {game}", **FACTS[game].SHORT, timer=120)
    page = await room.host.press_on_table("Rules")
    assert page.is_ephemeral
    assert len(text(page)) < 800
    assert "\n1. " in text(page)
    assert text(await room.host.slash("rules")) == text(page) == text(await room.host.slash("rules", game=game))
    whole = await all_pages(room.host, page)
    assert CARD.search(whole.partition("**Example.**")[2])
    assert "**This table** · 2 min a turn" in whole
    assert all(f"`{name}` {shown_value(value)}" in whole for name, value in FACTS[game].SHORT.items())
    assert not cards(room.table)


@pytest.mark.parametrize(("kings", "ties"), [(False, "last"), (True, "all")])
async def test_rules_are_true_of_this_table_and_say_each_thing_once(world, kings, ties):
    room = await world.room(1)
    await room.host.slash("play ranter", kings=kings, ties=ties)
    page = await all_pages(room.host, await room.host.slash("rules"))
    assert page.count("blocks the swap") == (1 if kings else 0)
    assert page.count("like any other card") == (0 if kings else 1)
    assert page.count("all the lowest cards lose") == (1 if kings else 0)
    assert page.count("turned up last loses") == (0 if kings else 1)


async def test_pages_lead_back_to_the_hand_of_someone_who_is_playing(world):
    room = await world.room(2)
    onlooker = room.add_player()
    await room.start("ranter")
    for command in ("rules", "help", "preferences", "privacy", "tables"):
        assert not labelled(await onlooker.slash(command), "Open my hand")
        assert moves(await room.on_turn.press(await room.on_turn.slash(command), "Open my hand"))


async def test_only_a_first_time_player_is_told_what_to_do(world):
    room, line = await world.room(1), RULES["ranter"].wording.lesson.first_time
    await room.start("ranter", lives=1)
    assert line in text(room.host.hand)
    await room.play_out()
    await room.start("ranter")
    assert line not in text(room.host.hand)


@every_game
async def test_a_hint_names_a_live_move_with_a_reason(world, game):
    room = await world.room(1)
    await room.start(game, **FACTS[game].SHORT, level="easy")
    await room.play_until(lambda: len(moves(room.host.hand)) > 1)
    hand = await room.host.press(room.host.hand, "Hint")
    advised, reason = re.fullmatch(r"💡 \*\*(.+?)\*\*: (.+)", line_with(hand, "💡")).groups()
    assert advised.split()[-1] in [word for button in moves(hand) for word in label_on(button).split()]
    assert len(reason.split()) > 3
    is_picking = any(":+:" in button["custom_id"] for button in moves(hand))
    assert "💡" not in text(await (room.host.choose_cards() if is_picking else room.host.move()))


async def test_a_hint_marks_the_game(world):
    room = await world.room(1)
    await room.start("ranter", lives=1, level="easy")
    await room.host.press(room.host.hand, "Hint")
    assert "Played with hints" in text(await room.play_out())
    assert world.query("SELECT level, hinted, played FROM totals") == [("easy", 1, 1)]


async def test_there_are_no_hints_between_people(world):
    room = await world.room(2)
    await room.start("ranter")
    player = room.on_turn
    assert not labelled(player.hand, "Hint")
    custom_id = moves(player.hand)[0]["custom_id"].replace("move", "hint").removesuffix(":stand")
    assert "only for a table with one person" in text(await player.press_anyway(player.hand, custom_id))


async def test_hard_computers_play_a_game_through(world):
    room = await world.room(1)
    await room.play("ranter", level="hard")
    assert [seat["player"] for seat in (await room.record())["seats"]] == ["human", "hard", "hard", "hard"]


async def test_slow_pages_are_deferred_and_then_filled_in_but_a_move_never_is(world, monkeypatch):
    pair, alone = await world.room(2), await world.room(1)
    await pair.play("ranter")
    await alone.start("ranter")
    monkeypatch.setattr("bot.chat.delivery.reply.DEFER_AFTER_SECONDS", 0)
    world.backend.http_requests.clear()
    assert "Your review" in text(await pair.host.press(pair.result, "Review"))
    stats = await pair.host.slash("stats")
    assert stats.is_ephemeral
    assert len(stats.attachments) == 1
    assert "💡" in text(await alone.host.press(alone.host.hand, "Hint"))
    await alone.host.move()
    assert [request.json["type"] for request in world.requests(path="/callback")] == [5, 5, 6, 7]
