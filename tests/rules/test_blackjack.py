from dataclasses import replace

import pytest

from rules.blackjack import BLACKJACK
from rules.game import STAND_IN
from tests.rules.helpers import CARD, Stacked, Table


def dealt(hand, bank, draws="", bet=10, **chosen):
    """A lone player's first deal."""
    (first, second), (upcard, hole) = hand.split(), bank.split()
    shuffler = Stacked(0, {"deal/1": f"{first} {upcard} {second} {hole} {draws}"})
    return Table(BLACKJACK, 1, shuffler, **chosen).play(f"bet:{bet}")


@pytest.mark.parametrize(
    ("hand", "bank", "draws", "moves", "gain"),
    [
        pytest.param("AS KH", "9C 7D", "", "", 15, id="a blackjack wins 3 for 2"),
        pytest.param("AS KH", "AC QD", "", "", 0, id="two blackjacks tie"),
        pytest.param("5S 6H", "QD AC", "", "", -10, id="the bank's blackjack ends the deal"),
        pytest.param("KS 8H", "AC 6D", "4C", "stand", 10, id="the bank stands on a soft 17"),
        pytest.param("KS 8H", "9C 9D", "", "stand", 0, id="a tie keeps the bet"),
        pytest.param("KS 6H", "QC 6D", "9C 9D", "hit", -10, id="a bust loses though the bank would bust"),
        pytest.param("5S 4H", "QC 6D", "2C 9D", "double", 20, id="a double takes one card"),
        pytest.param("AS AH", "QC 9D", "KC 5D", "split hit hit", 0, id="split aces get one card and no blackjack"),
        pytest.param("8S 8H", "QC 9D", "3C KD 8D", "split hit double hit stand", 10, id="a split hand may be doubled"),
    ],
)
def test_payments(hand, bank, draws, moves, gain):
    assert dealt(hand, bank, draws, deals=1).play(moves).state.scores == (100 + gain,)


def test_equal_counts_split_once_and_only_with_chips_to_cover_it():
    table = dealt("KS 10H", "9C 7D", "QC")
    assert table.legal == {"hit", "stand", "double", "split"}
    assert BLACKJACK.play.automatic(table.play("split").view(0)) == "hit"
    assert table.play("hit").legal == {"hit", "stand", "double"}
    assert BLACKJACK.play.staked(table.state, 0) == 20
    assert [zone.is_active for zone in table.scene(0).hand] == [True, False]
    assert dealt("KS 10H", "9C 7D", bet=12, chips=22).legal == {"hit", "stand"}


@pytest.mark.parametrize(("hand", "winners"), [("KS QH", (0,)), ("KS 9H", ()), ("KS 8H", ())])
def test_a_lone_player_wins_only_by_ending_ahead(hand, winners):
    assert BLACKJACK.winners(dealt(hand, "QC 9D", deals=1).play("stand").deals) == winners


def test_nobody_sees_a_card_or_anothers_bet_until_all_have_bet():
    table = Table(BLACKJACK, 3, Stacked(2, {})).play("bet:20", seat=1)
    other = Table(BLACKJACK, 3, Stacked(2, {})).play("bet:2", seat=1)
    assert table.state.acting == (0, 2)
    assert table.view(0) == other.view(0)
    assert not CARD.search(repr(vars(table.view(1))))
    assert table.play("bet:4 bet:6").view().bets == (4, 20, 6)


def test_the_last_bet_is_the_first_button_while_the_chips_cover_it():
    table = dealt("KS 8H", "QC 9D", bet=14).play("stand")
    assert [key.label for key in table.ask(0).presets] == ["Bet 14 again", "Bet 2", "Bet 6", "Bet 10", "Bet 20"]
    table.state = replace(table.state, scores=(9,))
    assert [key.label for key in table.ask(0).presets] == ["Bet 2", "Bet 6", "Bet 8"]


def test_a_stand_in_bets_the_least_and_never_adds_to_a_bet():
    assert Table(BLACKJACK, 1, Stacked(0, {})).choice(STAND_IN) == "bet:2"
    assert dealt("5S 6H", "6C 9D").choice(STAND_IN) == "hit"
    assert dealt("8S 8H", "6C 9D").choice(STAND_IN) == "stand"
