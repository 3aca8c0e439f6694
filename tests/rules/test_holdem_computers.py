from dataclasses import replace
from random import Random

import pytest

from rules.ask import keys_of
from rules.coach import advise
from rules.holdem import HOLDEM
from rules.holdem.ranking import Category, category_of
from rules.holdem.ratings import is_unbeaten
from rules.holdem.reads import Habits, Turns
from tests.rules.helpers import Table, seeded, share_won
from tests.rules.test_holdem import dealt

above_easy = pytest.mark.parametrize("level", ["normal", "hard"])
TO_THE_RIVER = "call check check check check check"  # with two seats, of which 0 speaks first after the flop


def choices(table, level, times=12):
    return [table.choice(level, Random(seed)) for seed in range(times)]


@above_easy
@pytest.mark.parametrize(
    ("hand", "board", "moves"),
    [
        pytest.param("AS AH", "", "call raise:200", id="aces"),
        pytest.param("QS JH", "10D 9D 8C", "call check raise:196", id="the best straight on the flop"),
        pytest.param("AH 3H", "KH 9H 4H JC 2S", f"{TO_THE_RIVER} raise:196", id="the best flush"),
        pytest.param("2C 3D", "AS KS QS JS 10S", f"{TO_THE_RIVER} raise:196", id="a board that nobody can beat"),
        pytest.param("AC 3D", "8S 8H 8D 8C KS", f"{TO_THE_RIVER} raise:196", id="the best kicker"),
    ],
)
def test_the_best_possible_hand_is_never_folded(level, hand, board, moves):
    table = dealt(["7C 2D", hand], board).play(moves)
    assert is_unbeaten(table.state.hands[1], table.state.board)
    assert set(choices(table, level)) == {"call"}


@above_easy
def test_nor_is_it_at_a_full_table_that_is_all_in_or_with_the_game_already_won(level):
    random, found = Random(2), 0
    for number in range(2000):
        table = Table(HOLDEM, random.choice((2, 3, 9)), seeded(number), deals=1)
        last, board = table.state.dealer, table.state.pack[:3]
        hand = table.state.hands[last]
        if category_of(hand + board) < Category.THREE_OF_A_KIND or not is_unbeaten(hand, board):
            continue
        while not table.state.board:
            table.play(table.choice())
        table.play("raise:196")
        while table.state.turn != last:
            table.play("call")
        view = table.view(last)
        ahead = replace(view, scores=tuple(chips + 50 * (seat == last) for seat, chips in enumerate(view.scores)))
        assert {HOLDEM.choose(each, level, random) for each in (view, ahead)} == {"call"}
        if (found := found + 1) == 4:
            break
    assert found == 4


@above_easy
def test_rubbish_is_folded_to_a_large_bet_and_a_strong_hand_bets(level):
    assert set(choices(dealt(["AS KS", "7C 2D"]).play("call raise:200"), level)) == {"fold"}
    strong = dealt(["7C 2D", "KS KH"], "KD 9C 4S 2H 8D").play(f"{TO_THE_RIVER} check")
    assert all(move.startswith("raise:") for move in choices(strong, level))


def test_hard_bluffs_with_the_sizes_that_it_bets_for_value_but_not_someone_who_never_folds():
    weak, strong = (
        dealt(["7C 2D", hand], "KD 9C 4S JH 8D").play(f"{TO_THE_RIVER} check") for hand in ("3S 2H", "KS KH")
    )
    assert choices(weak, "hard") == choices(strong, "hard")
    assert len(set(choices(weak, "hard"))) == 3
    calls_all = Habits(later=Turns(taken=20, owing=15))
    weak.state = replace(weak.state, habits=(calls_all, Habits()))
    assert set(choices(weak, "hard")) == {"check"}


def test_a_hint_names_moves_that_have_buttons_and_a_review_prices_any_amount():
    view = dealt(["7C 2D", "3S 2H"], "KD 9C 4S JH 8D").play(f"{TO_THE_RIVER} raise:8").view(1)
    hint, names = advise(HOLDEM, view, Random(0)), [key.move for key in keys_of(HOLDEM.wording.ask(view))]
    assert hint.best == "fold"
    assert any(f"“{HOLDEM.wording.move_name(move)}”" in hint.reason for move in names)
    assert advise(HOLDEM, view, Random(0), made="raise:137").cost > 10
    assert "at least 33% of the time" in advise(HOLDEM, view, Random(0), made="call").reason


def test_a_hint_calls_the_first_raise_of_a_street_a_bet():
    view = dealt(["7C 2D", "3S 2H"], "KD 9C 4S JH 8D").play(f"{TO_THE_RIVER} check").view(1)
    assert "“Bet 100”" in advise(HOLDEM, view, Random(0), made="raise:100").reason


def test_normal_beats_easy():
    assert share_won(HOLDEM, "normal", 30, size=2) > 0.65
