"""What the scene of every registered game must be. That it keeps secrets is in test_secrecy.py."""

import re
from collections import Counter
from dataclasses import replace

from rules.ask import keys_of
from rules.cards import name
from rules.scene import News, Scene, numbered
from rules.text import tr, translate
from rules.voice import voiced, who
from tests.rules.helpers import VOICE, texts_in
from tests.rules.sampling import deals_of, every_table, sample_games, sample_moments

MARKDOWN = re.compile(r"[*_`\n]|^-?#")
MOST_MOMENTS = 80


def scenes_of(game, size):
    for _, (state, seat, _, step) in sample_moments(game, size, 10):
        for each, reader in ((state, seat), (step.state, None), (step.state, (seat + 1) % size)):
            view = game.view(each, reader)
            yield each, view, game.scene(view)


def across_the_first_deals_end(game, size):
    for _, moments in sample_games(game, size)[:2]:
        first, *later = deals_of(moments)
        yield from first[-MOST_MOMENTS:]
        yield from later[0][:10] if later else ()


@every_table
def test_a_scene_is_plain_data(game, size):
    for _, view, scene in scenes_of(game, size):
        hash(scene)
        texts = texts_in(scene) + ([] if view.seat is None else texts_in(game.wording.ask(view)))
        assert [text for text in texts if MARKDOWN.search(text)] == []
        assert all(item.text for item in scene.news)


@every_table
def test_a_scene_shows_the_table_as_it_is(game, size):
    for state, view, scene in scenes_of(game, size):
        assert len(scene.seats) == size
        assert all(seat.counters or seat.badges for seat in scene.seats)
        assert all(len(zone.by) in (0, len(zone.cards)) for zone in scene.zones)
        assert all(mark.card in zone.cards for zone in (*scene.zones, *scene.hand) for mark in zone.marks)
        if state.turn is None:
            continue
        assert Counter(card for zone in scene.hand for card in zone.cards) == Counter(view.hand)
        for index, seat in enumerate(scene.seats):
            assert seat.is_out or game.play.is_in(state, index)
            # How far a seat has got with a choice that all make at once is not told.
            if len(state.acting) == 1 and index not in state.acting and not seat.is_out:
                assert sum(len(zone.cards) + zone.hidden for zone in seat.zones) == len(state.hands[index])


@every_table
def test_only_a_seat_on_turn_is_prompted_to_play_and_no_playable_card_is_dimmed(game, size):
    for _, view, scene in scenes_of(game, size):
        if view.seat is None:
            assert not any([scene.hand, scene.reminders, scene.prompt])
        if not view.on_turn:
            assert not scene.unplayable
            continue
        assert 0 < len(voiced(scene.prompt, VOICE)) <= 160
        live = {key.card for key in keys_of(game.wording.ask(view)) if key.move in game.moves(view)}
        assert set(scene.unplayable) <= set(view.hand) - live


@every_table
def test_news_is_only_added_to_and_every_open_move_makes_some(game, size):
    moments = [moment for _, moments in sample_games(game, size) for moment in moments]
    at_once = {moment.move.partition(":")[0] for moment in moments if len(moment.state.acting) > 1}
    for state, seat, move, step in across_the_first_deals_end(game, size):
        verb = move.partition(":")[0]
        before, after = (game.scene(game.view(each)) for each in (state, step.state))
        numbers = [item.number for item in after.news]
        assert numbers == sorted(set(numbers))
        assert {item.deal for item in after.news} <= {after.deal - 1, after.deal}
        kept = tuple(item for item in before.news if item.deal == state.number or not step.ended)
        assert after.news[: len(kept)] == kept
        fresh = after.news[len(kept) :]
        goes_on = step.state.turn == seat and game.play.automatic(game.view(step.state, seat))
        if not goes_on and verb not in at_once:
            assert seat in [item.by for item in fresh], f"{step.played.move} is missing from the news"
        if step.ended:
            assert after.showdown.deal == state.number
        own = game.scene(game.view(step.state, seat))
        assert [(item.number, item.by) for item in own.news] == [(item.number, item.by) for item in after.news]


@every_table
def test_a_card_played_is_named_in_the_news_even_if_it_ends_the_deal(game, size):
    for state, seat, move, step in across_the_first_deals_end(game, size):
        seen = max((item.number for item in game.scene(game.view(state)).news), default=0)
        fresh = game.scene(game.view(step.state)).news_after(seen)
        if move.startswith("play:"):
            (item, *_) = [item for item in fresh if item.by == seat]
            assert move.removeprefix("play:") in item.cards
            assert item.is_automatic == bool(game.play.automatic(game.view(state, seat)))


def test_a_reader_gets_their_last_turn_and_all_since_without_what_was_told_again():
    first = [News("a", 1), News("b", 0), News("c", 0), News("d", 1), News("e", 0, is_automatic=True)]
    second = [News("f", 1, is_interim=True), News("g", 1, is_interim=True)]
    scene = Scene(seats=(), news=numbered(1, first) + numbered(2, second), reader=0)
    assert "".join(item.text for item in scene.news_since_turn()) == "bcdeg"
    assert "".join(item.text for item in scene.news_since_turn(or_automatic=True)) == "eg"
    assert "".join(item.text for item in replace(scene, reader=2).news_since_turn()) == "abcdeg"


def test_a_voice_fills_seats_cards_and_suits_in_the_readers_language_and_leaves_names_alone():
    class Aloud:
        def seat(self, seat):
            return "K♠ ⟦0⟧"

        def card(self, card):
            return tr("the card {card}", card=card)

    class Backwards:
        def gettext(self, message):
            return " ".join(reversed(message.split()))

    text = voiced(
        tr("{name} played {card} on {suit}", name=who(1), card=name("10H"), suit="♣"), Aloud(), {"C": "suit C"}
    )
    assert text == "K♠ ⟦0⟧ played the card 10H on suit C"
    assert translate(text, Backwards()) == "suit C on 10H card the played K♠ ⟦0⟧"
