import re

import pytest

from rules.registry import GAMES as RULES
from tests.games import FACTS
from tests.harness.messages import cards, label_on, labelled, line_with, moves, text

every_game = pytest.mark.parametrize("game", FACTS)


async def test_help_names_every_game_and_leads_to_its_rules(world):
    room = await world.room(1)
    page = await room.host.slash("help")
    assert all(f"/play {game}" in text(page) for game in FACTS)
    assert "Not blackjack" in text(page)
    assert "Not blackjack" in text(await room.host.press(page, "Twenty-One"))
    assert labelled(await room.host.slash("rules"), "Sweet Sixteen")


@every_game
async def test_rules_fit_a_phone_with_an_example_and_this_tables_options(world, game):
    room = await world.room(1)
    await room.host.slash(f"play {game}", **FACTS[game].SHORT, timer=120)
    page = await room.host.press_on_table("Rules")
    assert page.is_ephemeral
    assert cards(page)
    assert len(text(page)) < 1300
    assert "**This table** has 2 min a turn." in text(page)
    assert all(f"**{name} {value}**" in text(page) for name, value in FACTS[game].SHORT.items())
    assert text(await room.host.slash("rules")) == text(page) == text(await room.host.slash("rules", game=game))
    assert not cards(room.table)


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
    assert re.search(r"\d", reason)
    assert "💡" not in text(await room.host.move())


async def test_a_hint_marks_the_game(world):
    room = await world.room(1)
    await room.start("ranter", lives=1, level="easy")
    await room.host.press(room.host.hand, "Hint")
    assert "Played with hints" in text(await room.play_out())
    assert "Solo, easy, hinted: played 1" in text(await room.host.slash("stats"))


async def test_there_are_no_hints_between_people(world):
    room = await world.room(2)
    await room.start("ranter")
    player = room.on_turn
    assert not labelled(player.hand, "Hint")
    custom_id = moves(player.hand)[0]["custom_id"].replace("move", "hint").removesuffix(":stand")
    assert "only for a table with one person" in text(await player.press_anyway(player.hand, custom_id))


async def test_a_review_privately_shows_the_costliest_decisions(world):
    room = await world.room(2)
    await room.start("ranter", lives=5)
    while room.live_copies:
        hand = room.on_turn.hand
        holds_low = re.search(r"## \S+ ([A2-6])[♠♥♦♣]", text(hand))
        await room.on_turn.press(hand, moves(hand)[0 if holds_low else 1])
    review = await room.host.press(room.result, "Review")
    assert review.is_ephemeral
    assert text(review).count("Better was") == 3
    assert "Only the people who played" in text(await room.add_player().press(room.result, "Review"))


async def test_a_review_leaves_out_the_moves_of_a_stand_in(world):
    room = await world.room(2)
    await room.start("ranter", lives=1)
    absent = room.on_turn
    await world.wait(61)
    await room.play_out()
    assert "no choices to make" in text(await absent.press(room.result, "Review"))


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
    assert (stats.is_ephemeral, len(stats.attachments)) == (True, 1)
    assert "💡" in text(await alone.host.press(alone.host.hand, "Hint"))
    await alone.host.move()
    assert [request.json["type"] for request in world.requests(path="/callback")] == [5, 5, 6, 7]
