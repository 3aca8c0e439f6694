"""What the computers of Hearts know, choose and say."""

from random import Random

import pytest
from numpy.random import default_rng

from rules.coach import advise
from rules.hearts import HEARTS, habits, moon
from rules.hearts.ideas import idea
from rules.hearts.play import playable
from rules.hearts.position import QUEEN, Position, bits
from rules.hearts.search import HeartsSearch
from rules.hearts.unseen import clues_of
from rules.kit.search.bits import layout
from rules.kit.search.imagining import imagine
from rules.kit.trumps import NO_TRUMPS
from tests.rules.hearts_oracle import shoots_the_moon
from tests.rules.helpers import Table, seeded, share_won
from tests.rules.test_hearts import dealt, one_suit_each, pass_three, plays, suit

MIXED = (
    "2C 3C 4C 2D 3D 4D 2S 3S KS 2H 3H 4H 5H",
    "5C 6C 7C 5D 9D KD 4S 5S QS 6H 7H 8H 9H",
    "8C 9C 10C 6D 7D 8D 6S 7S 8S 10H JH QH JD",
    "JC QC KC AC 10D QD AD 9S 10S JS AS KH AH",
)


def moments(number, **chosen):
    table, random = Table(HEARTS, 4, seeded(number), target=0, **chosen), Random(number)
    while (seat := table.state.turn) is not None:
        yield table.state, table.view(seat)
        table.play(table.choice(random.choice(["random", "normal"]), random))


@pytest.mark.parametrize("number", range(6))
def test_the_quick_position_follows_the_rules(number):
    for state, view in moments(number, jack=number % 2 == 1, queen_breaks=number < 3):
        if view.trick:
            position, hand = Position.of(view), bits(view.hand)
            assert position.turn == view.seat
            assert position.live == sum(map(bits, state.hands))
            assert position.playable(hand) == bits(playable(view))
            for player in (habits, moon):
                assert player.card_to_play(position, hand) in {bits([card]) for card in playable(view)}


@pytest.mark.parametrize("number", range(3))
def test_imagined_deals_fit_the_voids_and_the_pass_and_the_true_deal_is_never_ruled_out(number):
    for state, view in moments(number):
        if not view.trick:
            continue
        clues, tricks = clues_of(view), [trick for trick in (*view.tricks, view.trick) if trick.cards]
        voids = [(seat, trick.suit) for trick in tricks for seat, card in trick.plays if card[-1] != trick.suit]
        assert all(clues.likelihood(seat, card) for seat in range(4) for card in state.hands[seat])
        for hands in imagine(clues, (), layout(NO_TRUMPS), 3, default_rng(0)).hands.T.tolist():
            assert [hand.bit_count() for hand in hands] == [len(hand) for hand in state.hands]
            assert hands[view.seat] == bits(view.hand)
            assert sum(hands) == sum(map(bits, state.hands))
            assert not any(hands[seat] & bits(suit(letter).split()) for seat, letter in voids)
            assert bits(view.passed) & sum(hands) & ~hands[(view.seat + 1) % 4] == 0


def test_whoever_could_have_dropped_the_queen_probably_does_not_hold_it():
    search = HeartsSearch(dealt(*MIXED).play(plays("2C 5C 8C AC AS 2S 4S")).view(2), Random(0), 1.0)
    deals, weights = search.deals_so_far()
    holding = [weights[hand & QUEEN != 0].sum() / weights.sum() for hand in deals.hands]
    assert holding[3] > 0.5 > 2 * holding[1]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_queen_goes_under_the_ace(level):
    assert dealt(*MIXED).play(plays("2C 5C 8C AC AS 2S")).choice(level) == "play:QS"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_bare_high_spades_are_passed_and_low_ones_kept(level):
    table = dealt("QS AS 2S 2C 3C 5C 7C 2D 4D 6D 2H 3H 5H", passing=True)
    for _ in range(3):
        table.play(table.choice(level))
    assert {"QS", "AS"} <= set(table.view(0).passed)
    assert "2S" in table.state.hands[0]


def test_normal_goes_for_a_trick_with_the_jack_when_it_counts():
    table = dealt(*MIXED[:2], MIXED[2].replace("8C", "AC"), MIXED[3].replace("AC", "8C"), jack=True)
    table.play(plays("2C 5C AC 8C JD 10D 2D"))
    assert table.choice("normal") == "play:KD"


def test_hard_shoots_the_moon_with_the_cards_for_it_and_says_so():
    table = dealt("AC KC 3C AD KD AS KS QS AH KH QH JH 10H", "2C 4C 5C 2D 3D 2S 3S 2H 3H", "6C 7C 8C 4D 5D 4S 5S 4H 5H")
    table.play(plays("2C 6C 9C"))
    assert "shoot the moon" in advise(HEARTS, table.view(0), Random(0)).reason
    while (seat := table.state.turn) is not None:
        table.play(table.choice("normal" if seat else "hard"))
    assert table.state.scores == (0, 26, 26, 26)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_last_player_stops_a_moon_with_the_ace(level):
    """Ann has all 17 points so far and leads J♥, and Dee holds A♥ and 2♥."""
    table = dealt(
        "2C AC KC QC AS KS KH QH JH 10H AD KD QD",
        "3C 4C 5C 2S 3S QS 3H 4H 8H 3D 4D 5D 6D",
        "6C 7C 8C 4S 5S 6S 7S 8S 5H 6H 9H 8D 9D",
        "9C 10C JC 9S 10S JS AH 2H 7H 2D 7D 10D JD",
    )
    table.play(plays("2C 3C 6C 9C  9S KS QS 4S  KH 3H 5H 7H  JH 4H 6H"))
    assert table.view(3).taken == (17, 0, 0, 0)
    assert table.choice(level) == "play:AH"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_hearts_that_can_stop_a_moon_are_not_thrown_on_the_shooters_trick(level):
    table = dealt(
        "JC AC 7S 9S JS QS KS AS 7H 9H 10H JH KH",
        "3C 4C 2D 4D 10D JD AD 2S 4S 8S 3H 5H 8H",
        "5C 6C 7C 9C 3D 5D 6D 7D KD 5S 6S 2H 6H",
        "2C 8C 10C QC KC 8D 9D QD 3S 10S 4H QH AH",
    )
    table.play(plays("2C JC 4C 9C  AC 3C 7C KC  AS 2S 6S 10S  KS 8S 5S 3S  QS 4S 3D"))
    assert table.choice(level) not in ("play:AH", "play:QH")


def test_normal_ducks_a_heart_when_nobody_can_shoot_the_moon():
    position = Position(0, {"jack": False, "queen_breaks": True})
    for played in "2C 2D 2S 3D  3H 4H 2H 5H  6C 7H AC 7C  10H".split():  # noqa: SIM905
        position.play(bits([played]))
    assert habits.card_to_play(position, bits(["8H", "JH"])) == bits(["8H"])


def test_normal_does_not_take_the_queen_from_a_bold_player_who_has_no_points():
    position = Position(0, {"jack": False, "queen_breaks": True})
    for played in "2C 3C 4C AC  AD 2D 3D 4D  KC 5C 6C 7C  QC 8C 9C 10C  JD QS".split():  # noqa: SIM905
        position.play(bits([played]))
    assert position.threat == 3
    assert habits.card_to_play(position, bits(["5D", "KD"])) == bits(["5D"])


def test_a_simple_shooter_seldom_gets_past_normal():
    assert sum(shoots_the_moon("normal", seeded(number), Random(0)) for number in range(150)) <= 12


def test_hard_plays_for_the_game_and_spares_a_player_whose_points_would_end_it():
    def worth_of_dropping_the_queen(*scores):
        table = dealt(*MIXED, target=50).with_scores(*scores).play(plays("2C 5C 8C AC AS 2S"))
        worths = HEARTS.computers.appraise(table.view(1), Random(0))
        return worths["play:QS"] - worths["play:4S"]

    assert worth_of_dropping_the_queen(20, 10, 20, 37) > 5
    assert worth_of_dropping_the_queen(20, 10, 20, 37) > worth_of_dropping_the_queen(0, 20, 20, 37) + 5


def test_a_review_prices_a_missed_chance_to_drop_the_queen():
    view = dealt(*MIXED).play(plays("2C 5C 8C AC AS 2S")).view(1)
    advice = advise(HEARTS, view, Random(0), made="play:4S")
    assert advice.reason.startswith("It gives the 13 points of Q♠ to someone else. With the scores as they stand, ")
    assert advice.cost > HEARTS.computers.least_cost


@pytest.mark.parametrize(
    ("cards", "best", "other", "words"),
    [
        ("2C 5C 8C AC", "JS", "AS", "may force it out"),
        ("2C 5C 8C AC", "AD", "10D", "likely to follow suit"),
        ("2C 5C 8C", "AC", "JC", "holds no points so far"),
        ("2C 5C 8C AC QD 2D", "9D", "KD", "stays under Q♦"),
        ("2C 5C 8C AC QD 2D", "9D", "5D", "keeps a lower card"),
        ("2C 5C 8C AC 9S KS 4S 6S", "2D", "4D", "Nobody can play under it"),
    ],
)
def test_a_hint_gives_the_idea_behind_the_move(cards, best, other, words):
    table = dealt(*MIXED).play(plays(cards))
    assert {f"play:{best}", f"play:{other}"} <= table.legal
    assert words in idea(table.view(table.state.turn), best, other)


def test_equal_cards_have_equal_worth():
    table = pass_three(one_suit_each(passing=True), 0, 1, 2, 3).play(plays("2C"))
    worths = HEARTS.computers.appraise(table.view(1), Random(0))
    assert len(worths) == 3
    assert worths["play:KC"] == worths["play:QC"]


def test_every_card_of_the_best_pass_has_its_worth():
    worths = HEARTS.computers.appraise(dealt(*MIXED, passing=True).view(0), Random(0))
    assert list(worths.values()).count(max(worths.values())) >= 3


def test_normal_beats_easy():
    assert share_won(HEARTS, "normal", 80, target=0) > 0.33
