from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from rules import options
from rules.cards import RANK, RANKS
from rules.ranter import RANTER
from tests.rules.helpers import Stacked, position
from tests.rules.ranter_chances import ranter_share


def test_two_hard_players_reach_the_value_of_ranter():
    hard = cache(lambda *dealt, moves: RANTER.choose(position(RANTER, 2, " ".join(dealt), *moves), "hard", Random(0)))
    survived, chosen = 0, options.complete(RANTER.options, {"lives": 1})
    for first, second, top in ((a + "S", b + "H", c + "D") for a in RANKS for b in RANKS for c in RANKS):
        ways = 4 * (4 - (RANK[second] == RANK[first])) * (4 - [RANK[first], RANK[second]].count(RANK[top]))
        shuffler, opening = Stacked(1, {"deal/1": f"{first} {second} {top}"}), hard(first, second, moves=())
        state = RANTER.play.start(2, chosen, shuffler)
        for move in (opening, hard(first, second, moves=(opening,))):
            state = RANTER.apply(state, move, shuffler).state
        survived += ways * state.scores[0]
    assert Fraction(survived, 52 * 51 * 50) == Fraction(9509, 16575)


def test_hard_is_close_to_the_best_possible_at_ranter():
    assert ranter_share("easy", "easy") == pytest.approx(0.25)
    assert 0.29 < ranter_share("normal", "easy") < ranter_share("hard", "easy")
    assert 0 <= ranter_share(None, "easy") - ranter_share("hard", "easy") < 0.0025


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_ranter_stands_on_a_low_card_known_to_be_safe(level):
    handed_higher = position(RANTER, 4, "3S 2H", "swap")
    after_a_cry = position(RANTER, 4, "9S AH 2D", "swap", "stand", cry=True)
    unprotected = position(RANTER, 4, "9S 10H 2D", "stand", "stand")
    moves = [RANTER.choose(view, level, Random(0)) for view in (handed_higher, after_a_cry, unprotected)]
    assert moves == ["stand", "stand", "swap"]


def test_a_beaten_ranter_dealer_counts_the_pack():
    view = position(RANTER, 2, "4S 9H", "swap")
    worths = RANTER.computers.appraise(view, Random(0))
    assert worths == pytest.approx({"stand": -1, "draw": -34 / 50})
    reason = RANTER.computers.compare(view, worths, "draw", "stand")
    assert reason == (
        "The card taken from you is no lower than this one, so it can't save you. "
        "Estimated chance of losing a life: 68%, against 100% for “Stand”."
    )


def test_a_ranter_tie_that_hits_both_suits_whoever_has_more_lives():
    view = position(RANTER, 2, "5S 5H", "swap", ties="all")
    moves = [RANTER.choose(replace(view, scores=lives), "hard", Random(0)) for lives in ((1, 2), (2, 1))]
    assert moves == ["stand", "draw"]
