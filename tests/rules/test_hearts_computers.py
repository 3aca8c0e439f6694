"""What the computers of Hearts know, choose and say."""

from itertools import islice
from random import Random

import pytest

from rules.coach import advise
from rules.hearts import HEARTS, habits, moon, playouts, search
from rules.hearts.ideas import idea
from rules.hearts.play import playable
from rules.hearts.position import QUEEN, Position, bits
from rules.hearts.unseen import clues_of, likely_deals
from tests.rules.helpers import Table, seeded, share_won
from tests.rules.test_hearts import dealt, one_suit_each, pass_three, plays, suit

MIXED = (
    "2C 3C 4C 2D 3D 4D 2S 3S KS 2H 3H 4H 5H",
    "5C 6C 7C 5D 9D KD 4S 5S QS 6H 7H 8H 9H",
    "8C 9C 10C 6D 7D 8D 6S 7S 8S 10H JH QH JD",
    "JC QC KC AC 10D QD AD 9S 10S JS AS KH AH",
)


@pytest.fixture(autouse=True)
def _less_thought(monkeypatch):
    monkeypatch.setattr(search, "_WORK", 6000)
    monkeypatch.setattr(search, "_PASS_PLAYOUTS", 200)
    monkeypatch.setattr(playouts, "_MOST_DEALS", 20)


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
        assert all(clues.may_hold(seat, card) for seat in range(4) for card in state.hands[seat])
        for hands in islice(likely_deals(view, Random(0)), 3):
            assert [hand.bit_count() for hand in hands] == [len(hand) for hand in state.hands]
            assert hands[view.seat] == bits(view.hand)
            assert sum(hands) == sum(map(bits, state.hands))
            assert not any(hands[seat] & bits(suit(letter).split()) for seat, letter in voids)
            assert bits(view.passed) & sum(hands) & ~hands[(view.seat + 1) % 4] == 0


def test_whoever_could_have_dropped_the_queen_probably_does_not_hold_it():
    view = dealt(*MIXED).play(plays("2C 5C 8C AC AS 2S 4S")).view(2)
    holders = [[hand & QUEEN for hand in hands].index(QUEEN) for hands in islice(likely_deals(view, Random(0)), 400)]
    assert holders.count(3) / len(holders) > 0.6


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


@pytest.mark.parametrize(("tricks", "card"), [("AH 2H 3H 4H", "8H"), ("AH 2H 3H 4H KH 5H 6H 7H", "JH")])
def test_normal_takes_hearts_only_to_stop_a_moon(tricks, card):
    position = Position(0, {"jack": False, "queen_breaks": True})
    for played in f"2C 2D 2S 3D {tricks} 10H".split():
        position.play(bits([played]))
    assert habits.card_to_play(position, bits(["8H", "JH"])) == bits([card])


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
