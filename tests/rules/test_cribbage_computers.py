"""Cribbage's computers, at positions where the right move is known."""

from dataclasses import replace
from random import Random

import pytest

from rules.cards import RANK, card_of
from rules.coach import advise
from rules.cribbage import CRIBBAGE
from rules.cribbage.board import Stage, chance_of_winning, usual_deal
from rules.cribbage.discards import Split, hand_chances
from rules.cribbage.pegging import play_out
from rules.cribbage.play import sides
from rules.cribbage.scoring import ranks_of, total
from rules.cribbage.unseen import likely_hands
from tests.rules.helpers import Table, seeded, share_won
from tests.rules.test_cribbage import ANN, BOB, dealt, ready


def thrown(level, hand, *, deals, scores=(0, 0)):
    table = dealt(hand, BOB).with_scores(*scores)
    table.state = replace(table.state, dealer=0 if deals else 1)
    for _ in range(2):
        table.play(table.choice(level, seat=0), 0)
    return set(table.view(0).discards)


def test_easy_keeps_the_most_points_whoever_has_the_crib():
    for deals in (True, False):
        assert thrown("easy", "2C 4C 6C 8C KD KH", deals=deals) == {"KD", "KH"}


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_five_goes_to_a_crib_of_ones_own_rather_than_to_another(level):
    hand = "5C 2D 7C 8H 9C KD"
    assert thrown(level, hand, deals=True) == {"5C", "KD"}
    assert "5C" not in thrown(level, hand, deals=False)


def test_hard_ignores_a_crib_that_will_come_too_late():
    hand = "2C 3C 4D 4H 5S 10D"
    assert thrown("hard", hand, deals=False) == {"2C", "10D"}
    assert thrown("hard", hand, deals=False, scores=(111, 110)) == {"5S", "10D"}


def test_hard_gives_up_a_good_hand_for_low_cards_when_only_pegging_can_win():
    hand = "5C 5D 10S JH 2C 2D"
    assert thrown("hard", hand, deals=True) == {"2C", "2D"}
    assert thrown("hard", hand, deals=True, scores=(118, 117)) == {"10S", "JH"}


def test_a_hand_is_weighed_over_the_starters_that_are_left():
    chances = hand_chances(Split(("5S", "5H", "5D", "JC"), ("2S", "3S")))
    assert chances[29] == pytest.approx(1 / 46)
    assert sum(chances.values()) == pytest.approx(1)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_five_is_not_led_and_a_fifteen_is_taken(level):
    table = ready(ANN, BOB)
    assert table.choice(level) in ("play:4C", "play:KD")
    assert RANK[card_of(table.play("play:6S").choice(level))] == 9


def test_hard_imagines_no_card_that_a_go_rules_out_or_that_it_has_seen():
    view = ready(ANN, "9H 9S 9D KS AH 3S").play("play:6S play:9H play:KD").view(0)
    hands = likely_hands(view, 1, 300, Random(0))
    assert len(hands) == 300
    assert {rank for hand in hands for rank in hand} == set(range(7, 14))
    assert max(hand.count(9) for hand in hands) == 2


@pytest.mark.parametrize("size", CRIBBAGE.seats)
def test_an_imagined_play_scores_as_the_real_one(size):
    for number in range(30):
        table, imagined = Table(CRIBBAGE, size, seeded(number)), [0] * size
        while not table.state.starter:
            table.play(table.choice())
        hands, lead = [list(ranks_of(hand)) for hand in table.state.hands], card_of(table.choice("normal"))
        for seat, points in play_out(hands, (), table.state.turn, RANK[lead]):
            imagined[seat] += points
        while not table.deals:
            table.play(table.choice("normal"))
        plays = table.state.last.plays
        assert imagined == [sum(total(laid.scores) for laid in plays if laid.seat == seat) for seat in range(size)]


def test_the_board_gives_the_first_dealer_the_published_edge():
    assert chance_of_winning(0, (121, 121), 2, 0, usual_deal(2, 0).stages) == pytest.approx(0.56, abs=0.01)


@pytest.mark.parametrize("size", CRIBBAGE.seats)
def test_chances_add_up_and_the_first_to_count_out_wins(size):
    needs, stages = (30, 12, 20)[: len(sides(size))], usual_deal(size, 0).stages
    assert sum(chance_of_winning(side, needs, size, 0, stages) for side in sides(size)) == pytest.approx(1)
    assert chance_of_winning(1, needs, size, 0, [Stage(1, sure=12), Stage(0, sure=30)]) == 1


def test_normal_beats_easy():
    assert share_won(CRIBBAGE, "normal", 100, size=2) > 0.5


def test_a_hint_gives_the_idea_and_the_odds():
    def reason(table, made):
        return advise(CRIBBAGE, table.view(table.state.turn), Random(0), made).reason

    assert reason(dealt(ANN, BOB), "discard:5H") == (
        "Keeping 4♣ 5♥ 6♠ Q♣ averages 9.7 in hand, and 4.0 in their crib. Keeping 4♣ 6♠ 9♣ Q♣ averages 3.6 and 7.1. "
        "Estimated chance of winning the game: 48%, against 32% for “Discard 5♥”."
    )
    assert reason(ready(ANN, BOB), "play:5H").startswith("6 unseen cards can score on it, against 17 on 5♥. ")
    assert reason(ready(ANN, BOB).play("play:6S"), "play:7D").startswith("It scores at once: fifteen two. ")
