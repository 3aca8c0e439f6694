"""A hand is a picture, a few words and buttons, and yet nothing goes unseen. No Discord is needed for most of it."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.chat.screens.controls import even_rows
from bot.chat.screens.hand import Asides, hand_screen
from bot.chat.screens.sheet import sheet_screen
from bot.tables import views
from bot.tables.model import Person, Seat
from rules.cards import name
from rules.registry import GAMES
from tests.chat.reading import prose, rows_of
from tests.harness.messages import CARD, card_on, cards, label_on, labelled, moves, text
from tests.rules.sampling import sample_moments
from tests.tables.parlour import Parlour

EXTREMES = [(key, size) for key, game in GAMES.items() for size in sorted({game.seats[0], game.seats[-1]})]
MOMENTS = 25  # of each table, spread over its games


@pytest.fixture
async def table(tmp_path):
    """Any table in a channel, whose game, seats and cards each test replaces."""
    async with Parlour(tmp_path / "parlour.db") as parlour:
        return views.of_hand(await parlour.start("ranter", 2), 0)


def turns_at(hand, key, size):
    """The hands of newcomers with the longest names, on a server with the longest."""
    game = GAMES[key]
    people = (Person(seat, (f"{seat:02}" + "(W)" * 10, f"user{seat}")) for seat in range(size))
    seats = tuple(Seat(person, is_new=True) for person in people)
    place = replace(hand.table.place, server_name="S" * 100, channel_name="c" * 100)
    table = replace(hand.table, game=game, seats=seats, venue=replace(hand.table.venue, place=place))
    moments = [moment for _, moment in sample_moments(game, size)]
    for state, seat, *_ in moments[:: len(moments) // MOMENTS + 1]:
        public = replace(table, cards=game.view(state), awaited=dict.fromkeys(state.acting, 1e9))
        has_moved = any(played.seat == seat for played in state.played)
        yield replace(hand, table=public, seat=seat, cards=game.view(state, seat), has_moved=has_moved)


def sent(screen):
    body = screen.body
    return SimpleNamespace(content=body["content"], components=body["components"], embeds=[], attachments=[])


@pytest.mark.parametrize(("key", "size"), EXTREMES)
async def test_a_turn_has_a_picture_and_300_characters_in_any_language(table, key, size):
    for hand in turns_at(table, key, size):
        for language in ("en", "de"):
            screen = hand_screen(hand, {}, Asides(language=language), is_dm=True).translated(language)
            assert screen.picture
            assert len(prose(sent(screen))) <= 300, prose(sent(screen))


@pytest.mark.parametrize(("key", "size"), EXTREMES)
async def test_what_a_hand_has_no_room_for_is_one_press_away(table, key, size):
    for hand in turns_at(table, key, size):
        scene = hand.table.game.scene(hand.cards)
        page = sent(sheet_screen(hand.table, scene, [], 0, wants_words=False))
        assert {name(card) for item in scene.news_since_turn() for card in item.cards} <= cards(page)


@pytest.mark.parametrize(("key", "size"), EXTREMES)
async def test_the_grid_and_plain_words_each_show_the_cards_that_the_picture_does(table, key, size):
    for hand in turns_at(table, key, size):
        scene = hand.table.game.scene(hand.cards)
        drawn = {name(card) for zone in (*scene.zones, *scene.hand) for card in zone.cards}
        grid = prose(sent(hand_screen(hand, {}, Asides(), is_dm=False).without_picture()))
        assert drawn <= {rank + suit for rank, suit in CARD.findall(grid)}
        words = sent(hand_screen(hand, {}, Asides(wants_words=True), is_dm=False).in_words())
        assert not re.search(r"[♠♥♦♣]|Seat \d", text(words))
        assert len(set(re.findall(r"\w+ of (?:spades|hearts|diamonds|clubs)", prose(words)))) >= len(drawn)


@pytest.mark.parametrize(
    ("count", "width", "lengths"), [(13, 5, [4, 4, 5]), (7, 3, [2, 2, 3]), (6, 5, [3, 3]), (0, 3, [])]
)
def test_rows_are_even(count, width, lengths):
    assert [len(row) for row in even_rows(range(count), width)] == lengths


@pytest.mark.parametrize(("game", "options"), [("hearts", {"passing": False}), ("twenty-one", {})])
async def test_a_lone_player_is_shown_every_card_to_the_very_last(world, game, options):
    room, seen = await world.dm(), set()
    await room.start(game, target=0, level="easy", **options)
    while True:
        seen |= cards(room.host.hand)
        if not await room.next_turn():
            break
        assert prose(room.host.hand).count("Trick ") <= 1
        await room.host.move()
    assert len(seen | cards(room.host.hand)) == 52


async def test_the_score_sheet_has_each_deal_pages_back_and_keeps_secrets(world):
    room = await world.room(2)
    await room.start("ranter", lives=5, timer=0)
    assert "No deal has been scored yet" in text(await room.host.press(room.host.hand, "Scores"))
    await room.play_until(lambda: "· Deal 7" in text(room.table))
    held = card_on(labelled(room.on_turn.hand, "Swap"))
    page = await room.add_player().press(room.table, "Scores")
    assert page.is_ephemeral
    assert held not in cards(page) - cards(room.table)
    latest = text(page)
    reader = await room.host.press(room.host.hand, "Scores")
    while labelled(reader, "Previous"):
        await room.host.press(reader, "Previous")
    assert "`1` Deal" in text(reader)
    await room.play_out()
    deals = (await room.record())["deals"]
    assert "`2 │ 3 │ 4 │ 5 │ 6` Deal" in latest
    for seat, player in enumerate(room.players):
        assert f"`{' │ '.join(str(deal['scores'][seat]) for deal in deals[1:6])}` {player.shown}" in latest


async def test_plain_words_are_chosen_kept_exported_and_erased(world):
    room = await world.room(4)
    await room.start("hearts", target=0, passing=False, timer=0)
    reader, other = room.on_turn, next(player for player in room.players if player is not room.on_turn)
    assert reader.hand.attachments
    await reader.press(await reader.slash("preferences"), "Use plain words")
    await world.restart()
    assert not reader.hand.attachments
    assert [label_on(button) for button in moves(reader.hand)] == ["2 of clubs"]
    assert all(player.is_named_in(text(reader.hand)) for player in room.players)
    assert "queen of spades is still to come" in text(reader.hand)
    assert "queen of spades" in text(await reader.slash("rules"))
    assert other.hand.attachments
    assert len(rows_of(other.hand)) == 4
    export = world.attached_json(await reader.press(await reader.slash("privacy"), "Export my data"))
    assert export["preferences"][0]["wants_words"] == 1
    await reader.press(await reader.press(await reader.slash("privacy"), "Erase my data"), "Yes, erase it")
    assert labelled(await reader.slash("preferences"), "Use plain words")
