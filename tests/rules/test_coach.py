from dataclasses import replace
from random import Random

import pytest

from rules import options
from rules.coach import Advice, advise, decisions
from rules.registry import GAMES
from rules.simulate import play_game


def record_of(key, size=4):
    return play_game(GAMES[key], ["normal"] * size, options.complete(GAMES[key].options, {}), 11, 0)


def test_a_review_prices_a_blunder():
    view = next(
        GAMES["ranter"].view(state, 0) for state, _ in decisions(record_of("ranter", 2), 0) if state.dealer == 1
    )
    advice = advise(GAMES["ranter"], replace(view, hand=("AS",)), Random(0), made="stand")
    assert advice.best == "swap"
    assert advice.reason == (
        "This card is too likely to be the lowest, so take your chance on another. "
        "Estimated chance of losing a life: 47%, against 96% for “Stand”."
    )
    assert advice.cost == pytest.approx(0.49, abs=0.01)


def test_a_forced_move_needs_no_comparison():
    view = GAMES["sixteen"].view(next(decisions(record_of("sixteen"), 0)).state, 0)
    advice = advise(GAMES["sixteen"], replace(view, hand=("7S", "9H")), Random(0))
    assert advice == Advice("stand", "It is the only move you have.")


def test_a_review_leaves_out_the_moves_of_a_stand_in():
    written = record_of("ranter")
    moves = [move for deal in written["deals"] for move in deal["moves"]]
    own = [index for index, move in enumerate(moves) if move["seat"] == 0]
    reviewed = [move for _, (move,) in decisions(written | {"stand_in_moves": own[:2]}, 0)]
    assert reviewed == [moves[index]["move"] for index in own[2:]]
