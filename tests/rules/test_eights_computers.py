"""The computers of Crazy Eights. benchmarks/strength/eights.py measures their strength."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from rules.cards import PACK
from rules.coach import advise
from rules.eights import EIGHTS
from rules.eights.habits import BIT, OF_SUIT, EightsPosition, mask
from rules.eights.playout import Playout
from rules.eights.unseen import imagined_deals, likely_cards
from tests.rules.helpers import Stacked, Table, seeded
from tests.rules.test_eights import table_with


def dealt(ann, bob, rest):
    """A true deal for two, with Ann on turn. `rest` begins with the starter."""
    cards = [card for pair in zip(ann.split(), bob.split(), strict=True) for card in pair]
    return Table(EIGHTS, 2, Stacked(1, {"deal/1": " ".join([*cards, rest])}))


@pytest.mark.parametrize(
    ("hand", "moves"),
    [("3D KD 8S", ["play:KD"]), ("8S 8C 4C 3H 5H", ["play:8S", "suit:H"]), ("3H", ["draw", "pass"])],
)
def test_easy_plays_what_counts_most_and_eights_last(hand, moves):
    table = table_with(hand, "4S")
    for move in moves:
        assert table.choice("easy") == move
        table.play(move)


@pytest.mark.parametrize(
    ("hand", "rival", "discards", "move"),
    [
        ("8D 3D", "4S", "", "play:3D"),
        ("2D 3D", "4S 5S 6S", "", "play:3D"),
        ("2D 3D", "4S", "", "play:2D"),
        ("KD 7C 3C 4C 5C", "4S", "", "play:7C"),
        ("KD 7C", "4S", "3D 4D 5D", "play:KD"),
        ("KD KS 3D", "4S", "", "play:3D"),
    ],
)
def test_normal_follows_its_rules_of_thumb(hand, rival, discards, move):
    assert table_with(hand, rival, discards=discards).choice("normal") == move


@pytest.mark.parametrize("specials", [True, False])
@pytest.mark.parametrize("size", [2, 3, 7])
def test_a_playout_follows_the_real_play_of_normal_until_the_pack_runs_out(size, specials):
    for number in range(10):
        table = Table(EIGHTS, size, seeded(number), specials=specials)
        hands, pack = list(map(mask, table.state.hands)), [BIT[card] for card in reversed(table.state.pack)]
        playout = Playout(table.view(), EightsPosition(table.view()), hands, pack)
        while not playout.is_over and not table.state.reshuffles:
            assert playout.seat == table.state.turn
            assert playout.hands == list(map(mask, table.state.hands))
            playout.run(1)
            while table.play(table.choice("normal")).step.same_turn:
                pass
        assert table.state.reshuffles or table.state.turn is None


@pytest.mark.parametrize("size", [2, 5])
def test_inference_keeps_count_of_every_hand(size):
    for number in range(4):
        table = Table(EIGHTS, size, seeded(number))
        while table.state.turn is not None:
            assert [len(hand) for hand in likely_cards(table.view())] == list(table.view().held)
            table.play(table.choice("random" if number % 3 else "normal", Random(len(table.state.played))))


def test_imagined_deals_hold_each_card_once_and_mostly_respect_a_draw():
    table = dealt("3D 4D 5H 6H 9S 10S JS", "3C 4C 5C 6C 9H 10H JH", "7D KC").play("play:3D draw pass")
    deals = list(islice(imagined_deals(table.view(0), Random(1)), 200))
    for hands, pack in deals:
        assert hands[0] == mask(table.state.hands[0])
        assert hands[1].bit_count() == 8
        assert sum(hands) + sum(pack) + BIT["3D"] == mask(PACK)
    assert 160 < sum(not hands[1] & OF_SUIT["D"] for hands, _ in deals) < 200


def test_normal_keeps_to_the_suit_that_the_next_player_drew_on():
    hands = "3D 4D 3H 6H 9H 10S JS", "KH 4C 5C 6C 9C 10H JH"
    assert dealt(*hands, "7D KC").play("play:3D draw pass").choice("normal") == "play:4D"
    view = dealt(*hands, "7D KC").play("play:3D draw pass").view(0)
    assert EIGHTS.computers.normal(replace(view, turns=())) == "play:3H"


def test_a_hint_uses_the_suit_that_a_rival_lacks():
    table = dealt("3D 4D 3H 6S 9S 10S JS", "KH 4C 5C 6C 9H 10H JH", "7D KC").play("play:3D draw pass")
    worths = EIGHTS.computers.appraise(view := table.view(0), Random(1))
    assert worths["play:4D"] > worths["play:3H"]
    assert "the next player has no ♦" in EIGHTS.computers.compare(view, worths, "play:4D", "play:3H")


def test_hard_sees_a_sure_win_and_saves_its_eight():
    view = dealt("3D 8S 3H 6S 9S 10S JS", "KH 4C 5C 6C 9H 10H JH", "7D").view(0)
    advice = advise(EIGHTS, view, Random(1), made="play:8S")
    assert advice.best == "play:3D"
    assert advice.cost > EIGHTS.computers.least_cost
    assert advice.reason.startswith("An eight fits on any card")
    worths = EIGHTS.computers.appraise(table_with("QD QS", "4H 5H").view(0), Random(1))
    assert worths["play:QD"] == pytest.approx(1)
    assert worths["draw"] < 0.95


def test_going_out_is_worth_what_the_totals_make_it():
    def worth_of_going_out(*scores):
        view = table_with("3D", "4H", "5H", target=500).with_scores(*scores).view(0)
        return EIGHTS.computers.appraise(view, Random(1))["play:3D"]

    assert worth_of_going_out(400, 499, 0) == 0
    assert worth_of_going_out(0, 499, 20) == pytest.approx(1)


@pytest.mark.parametrize(
    ("hand", "best", "other", "idea"),
    [
        ("3D 2D", "play:3D", "play:2D", "A two kept in hand"),
        ("3D QD", "play:3D", "play:QD", "A queen or an ace"),
        ("3D QD", "play:QD", "play:3D", "The next player is nearly out"),
        ("3D AD", "play:AD", "play:3D", "Reversing play"),
        ("3D KD KS", "play:3D", "play:KD", "Cards of one rank"),
        ("3D 7C 9C", "play:7C", "play:3D", "You hold more cards in ♣"),
        ("3D 7C", "play:3D", "play:7C", "Fewer cards in ♦"),
        ("3D 8C", "play:8C", "play:3D", "An eight lets you"),
        ("3D 9S", "play:3D", "draw", "Every card played"),
        ("3D 9S", "draw", "play:3D", "The card is more use"),
        ("3D 4D", "play:3D", "play:4D", "Estimated chance"),
    ],
)
def test_a_hint_gives_an_idea_only_if_it_is_true_of_the_position(hand, best, other, idea):
    view = table_with(hand, "4H", "5H 6H 9H").view(0)
    assert EIGHTS.computers.compare(view, {best: 0.4, other: 0.3}, best, other).startswith(idea)
