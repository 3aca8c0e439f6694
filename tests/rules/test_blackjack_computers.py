from collections import Counter
from random import Random

import pytest

from rules.blackjack import BLACKJACK
from rules.blackjack.wagers import RESULTS
from rules.coach import advise
from tests.rules.basic_strategy import cells, holding
from tests.rules.helpers import Stacked, Table


def test_hard_agrees_with_the_published_table_on_every_two_cards():
    assert len(found := cells()) == 540
    assert {cell: moves for cell, moves in found.items() if len(set(moves)) > 1} == {}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_no_level_above_easy_spoils_a_twenty_or_stands_where_no_card_can_bust_it(level):
    for upcard in range(2, 12):
        assert BLACKJACK.choose(holding((10, 10), upcard), level, Random(0)) == "stand"
        assert BLACKJACK.choose(holding((2, 4, 5), upcard), level, Random(0)) == "hit"
        assert BLACKJACK.choose(holding((2, 4, 11), upcard), level, Random(0)) == "hit"


@pytest.mark.parametrize(("chips", "bet"), [(110, "bet:2"), (81, "bet:20"), (85, "bet:16")])
def test_on_the_last_deal_hard_bets_just_what_it_takes_to_end_ahead(chips, bet):
    assert Table(BLACKJACK, 1, Stacked(0, {}), deals=1).with_scores(chips).choice("hard") == bet


class Shoe:
    """Quicker than a fair shuffle, since only the top matters."""

    def __init__(self):
        self.random = Random(1)

    def shuffled(self, items, label):
        return tuple(self.random.sample(items, min(len(items), 24)))


def test_the_results_that_bets_are_planned_on_are_those_of_basic_strategy():
    deals, shoe, halves = 2500, Shoe(), Counter()
    for _ in range(deals):
        table = Table(BLACKJACK, 1, shoe, deals=1).play("bet:2")
        while table.state.turn is not None:
            table.play(table.choice("hard", shoe.random))
        halves[min(max(table.state.scores[0] - 100, -4), 4)] += 1 / deals
    assert halves == pytest.approx(RESULTS, abs=0.03)  # three standard errors
    assert sum(RESULTS.values()) == pytest.approx(1)


def test_a_hint_says_why_a_poor_total_stands():
    advice = advise(BLACKJACK, holding((10, 3), 6), Random(0), made="hit")
    assert advice.reason == (
        "Let the bank take the risk: it goes bust 42% of the time. "
        "Estimated chips from this deal, on average: −1.5, against −2.4 for “Hit”."
    )
