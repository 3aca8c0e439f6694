from dataclasses import replace
from random import Random

import pytest

from rules.sixteen import SIXTEEN
from rules.sixteen.play import SixteenTurn
from tests.rules.helpers import Table, seeded, share_won


def first_turn(size):
    table = Table(SIXTEEN, size, seeded(0))
    return table.view(table.state.turn)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_sixteen_throws_the_high_card_of_a_bust(level):
    view = replace(first_turn(4), hand=("7S", "KH"))
    assert SIXTEEN.choose(view, level, Random(0)) == "exchange:KH"


def test_sixteen_expects_more_of_a_rival_who_exchanged_again_and_again():
    view = replace(first_turn(2), hand=("5S", "KH"))

    def worth_of_standing(exchanged):
        turns = (SixteenTurn(1 - view.seat, exchanged, drew=1), SixteenTurn(view.seat))
        return SIXTEEN.computers.appraise(replace(view, turns=turns), Random(0))["stand"]

    assert worth_of_standing(0) > worth_of_standing(8) + 2


def test_sixteen_values_a_bust_at_its_fine():
    view = replace(first_turn(4), hand=("9S", "KH"))
    computers = SIXTEEN.computers
    worths = computers.appraise(view, Random(0))
    assert worths["stand"] == -3
    assert computers.compare(view, worths, "exchange:KH", "stand").endswith("against −3.0 for “Stand”.")


@pytest.mark.parametrize(("games", "chosen", "bar"), [(200, {}, 0.35), (60, {"draws": False}, 0.5)])
def test_normal_beats_easy(games, chosen, bar):
    assert share_won(SIXTEEN, "normal", games, **chosen) > bar
