from random import Random

import pytest

from rules.cards import PACK
from rules.gin import GIN
from rules.gin.melds import arranged, cards_in, deadwood, knocked, knockers_gain, mask, points
from tests.rules.helpers import Stacked, Table

# Seat 0 is not the dealer. With the 2♣ that is turned up, and without its K♦, it has deadwood of 3.
KNOCKER = "7C 8C 9C 4S 4H 4D JH QH KH KD"
NEAR = "7C 8C 9C 4S 4H 4D JH QH KH AS"
OTHER = "10C JC 4C 2S 3S 5D 6D 7D 9S 6H"


def table(first=KNOCKER, second=OTHER, rest="2C", **chosen):
    dealt = [card for pair in zip(first.split(), second.split(), strict=True) for card in pair]
    return Table(GIN, 2, Stacked(1, {"deal/1": " ".join([*dealt, rest])}), **chosen)


def gain(knocker, other):
    return knockers_gain(*knocked(mask(knocker.split()), mask(other.split())))


def test_deadwood_equals_openspiels():
    melds, random = pytest.importorskip("pyspiel").gin_rummy.GinRummyUtils(13, 4, 10), Random(27)
    for number in range(3000):
        # Most hands come from a few ranks, so that melds are many and overlap.
        lowest = random.randrange(13)
        ranks = [(lowest + step) % 13 for step in range(3 + number % 11)]
        hand = random.sample([PACK[13 * suit + rank] for suit in range(4) for rank in ranks], 10)
        theirs = melds.min_deadwood([melds.card_int(card[:-1].replace("10", "T") + card[-1].lower()) for card in hand])
        layout = arranged(mask(hand))
        assert deadwood(mask(hand)) == points(layout.loose) == theirs, hand
        assert sorted(sum(layout.melds, cards_in(layout.loose))) == sorted(hand)


def test_the_first_card_is_offered_to_each_and_then_a_card_is_drawn_unasked():
    game = table()
    assert (game.state.turn, game.legal) == (0, {"take", "pass"})
    assert (game.play("pass").state.turn, game.legal) == (1, {"take", "pass"})
    assert (game.play("pass").state.turn, game.legal) == (0, {"draw"})
    assert GIN.play.automatic(game.view(0)) == "draw"
    assert game.play("draw").step.same_turn
    assert game.play("discard:KD").legal == {"draw", "take"}


def test_a_card_taken_may_not_go_straight_back_but_a_card_drawn_may():
    assert not {"discard:2C", "knock:2C"} & table().play("take").legal
    assert "discard:QS" in table(rest="2C QS").play("pass pass draw").legal


def test_deadwood_of_ten_may_knock_and_eleven_may_not():
    hand = "7C 8C 9C 4S 4H 4D AH 2H 5S KD"
    assert "knock:KD" in table(hand, rest="2D").play("take").legal
    assert "knock:KD" not in table(hand, rest="3D").play("take").legal


@pytest.mark.parametrize(
    ("knocker", "other", "points_gained"),
    [
        pytest.param(NEAR, OTHER, 19, id="a run is carried on by two cards, and a set by one"),
        pytest.param("7C 8C 9C 4S 4H 4D 10H JH QH KH", OTHER, 44 + 25, id="nothing is laid off on gin"),
        pytest.param("7C 8C 9C 4S 4H 4D JH QH KH 9D", "10C JC QC 2S 2H 2D 5D 6D 7D 5S", -29, id="an undercut"),
        pytest.param("7C 8C 9C 4S 4H 4D JH QH KH 5H", "10C JC QC 2S 2H 2D 5D 6D 7D 5S", -25, id="a tie undercuts"),
        pytest.param("7C 8C 9C 4S 4H 4D 10H JH QH KH", "AS AH AD AC 2S 2H 2D 5D 6D 7D", 25, id="gin beats a tie"),
        pytest.param(NEAR, "10C 10S 10D 10H JC 2S 2H 2D 9D 3D", 11, id="a set gives up a card to lay off more"),
        pytest.param(NEAR, "AH 2H 5D 6D 7D 2S 2D 10S 10D KS", 30, id="an ace does not follow a king"),
        pytest.param("5S 6S 7S 5H 6H 7H 5D 6D 7D AS", "8S 8H 4D 5C KS KH KD KC 2C 9C", 30, id="sets leave them more"),
    ],
)
def test_a_knock_is_scored(knocker, other, points_gained):
    assert gain(knocker, other) == points_gained


def test_nobody_scores_when_two_cards_are_left():
    game = table(target=0).play("pass pass")
    while game.state.turn is not None:
        game.play(f"discard:{game.play('draw').step.played.card}")
    assert len(game.state.pack) == 2
    assert GIN.winners(game.deals) == (0, 1)
    assert game.recap.lines == ("Nobody knocked in time, so nobody scores.",)


def test_nobody_scores_after_a_hundred_turns():
    game = table()
    for _ in range(100):
        assert not game.deals
        game.play(f"discard:{game.play('take').state.hands[game.state.turn][0]}")
    assert game.deals[0].scores == (0, 0)
    assert (game.state.number, game.state.dealer) == (2, 0)


def test_a_hand_is_shown_in_its_best_melds_with_its_deadwood():
    *melds, loose = table().play("take").scene(0).hand
    assert [" ".join(meld.cards) for meld in melds] == ["4S 4H 4D", "7C 8C 9C", "JH QH KH"]
    assert (loose.cards, loose.caption) == (("2C", "KD"), "Deadwood: 12")


def test_knocking_is_one_button_which_leaves_the_least_deadwood():
    game = table(NEAR, rest="2C QS").play("pass pass draw")
    assert {"knock:QS", "knock:AS"} <= game.legal
    assert [key[:2] for key in game.ask(0).apart] == [("knock:QS", "Knock with deadwood 1")]
    assert [key.label for key in table(rest="10H").play("take").ask(0).apart] == ["Gin!"]


def test_the_showdown_shows_what_was_laid_off():
    game = table().play("take knock:KD")
    assert game.recap.lines == (
        "Ann: 4♠ 4♥ 4♦ · 7♣ 8♣ 9♣ · J♥ Q♥ K♥ · 2♣ (Deadwood: 2)",
        "Bob: 5♦ 6♦ 7♦ · 4♣ 10♣ J♣ (Laid off) · 2♠ 3♠ 6♥ 9♠ (Deadwood: 20)",
        "Ann has less deadwood, and scores 20 − 2 = 18.",
    )
    assert [zone.cards for zone in game.recap.shown[1].groups if zone.label] == [("4C", "10C", "JC")]


def test_gins_and_undercuts_are_tallied():
    gin = table(rest="10H").play("take knock:KD")
    assert GIN.play.tallies({}, gin.deals, 0) == {"gins": 1, "undercuts": 0, "best_deal": 69}
    cut = table(second="10C JC QC 2S 2H 2D 5D 6D 7D 5S", rest="9D").play("take knock:KD")
    assert GIN.play.tallies({}, cut.deals, 1) == {"gins": 0, "undercuts": 1, "best_deal": 29}
    assert GIN.play.tallies({}, cut.deals, 0) == {"gins": 0, "undercuts": 0, "best_deal": 0}
