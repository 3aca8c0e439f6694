"""What the computers of every registered game must do. `appraise` may be slow, so it is called sparingly."""

import re
from itertools import cycle
from random import Random

import pytest

from rules import options
from rules.cards import name
from rules.coach import advise
from rules.simulate import play_game
from rules.verify import replay
from tests.games import FACTS
from tests.rules.helpers import CARD
from tests.rules.sampling import careless_levels, every_game, every_table, sample_moments, telling_sizes


def choices(game, size, chosen):
    written = play_game(game, careless_levels(game, size), options.complete(game.options, chosen), 5, 0)
    views = (game.view(state, step.played.seat) for state, _, step in replay(written))
    return [view for view in views if len(game.moves(view)) > 1]


def known_cards(game, view):
    """Those in the view, and those that the rules name."""
    taught = re.findall(r"\w+[♠♥♦♣]", repr(game.wording.lesson_for(view.options).steps))
    return {*map(name, CARD.findall(repr(vars(view)))), *taught}


@every_table
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_rules_of_thumb_give_legal_moves(game, size, level):
    for _, (state, seat, *_) in sample_moments(game, size, 100):
        view = game.view(state, seat)
        assert game.choose(view, level, Random(0)) in game.moves(view)


@every_game
def test_every_variant_gets_an_appraisal_of_each_move_and_a_tidy_reason(game):
    for chosen, size in zip(FACTS[game.key].VARIANTS, cycle(telling_sizes(game)[::-1])):
        views = choices(game, size, chosen)
        assert all(game.computers.normal(view) in game.moves(view) for view in views)
        for view in (views[len(views) // 3], views[-1]):
            worths = game.computers.appraise(view, Random(1))
            assert sorted(worths) == sorted(game.moves(view))
            best, *others = sorted(worths, key=worths.get, reverse=True)
            for other in others:
                reason = game.computers.compare(view, worths, best, other)
                assert re.fullmatch(r"[A-Z\d].{20,300}[.!]", reason)
                assert set(re.findall(r"\w+[♠♥♦♣]", reason)) <= known_cards(game, view)


@every_game
def test_a_seed_gives_one_appraisal_and_a_hint_is_its_best_move(game):
    view = choices(game, game.lone_seats, FACTS[game.key].SHORT)[0]
    worths, advice = game.computers.appraise(view, Random(3)), advise(game, view, Random(3))
    assert worths == game.computers.appraise(view, Random(3))
    assert worths[advice.best] == max(worths.values())
    assert advice.cost == 0


@every_game
def test_the_usual_number_of_moves_is_near_that_of_normal_computers(game):
    for size, chosen in ((game.seats[-1], FACTS[game.key].VARIANTS[0]), (game.lone_seats, {})):
        usual = game.play.usual_moves(size, complete := options.complete(game.options, chosen))
        records = [play_game(game, ["normal"] * size, complete, 3, index) for index in range(min(800 // usual + 2, 20))]
        moves = sum(len(deal["moves"]) for written in records for deal in written["deals"])
        assert moves / len(records) == pytest.approx(usual, rel=0.3)
