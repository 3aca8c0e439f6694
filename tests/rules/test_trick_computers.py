"""Positions that a club player would get right in Spades, Euchre and Oh Hell, and the search behind `hard`."""

from random import Random

import numpy as np
import pytest

from rules.cards import card_of
from rules.coach import advise
from rules.euchre import EUCHRE
from rules.hearts import HEARTS
from rules.hearts.search import HeartsSearch
from rules.oh_hell import OH_HELL
from rules.spades import SPADES
from tests.rules.helpers import Table, seeded
from tests.rules.test_bidding_games import EUCHRE_HANDS, bids, dealt
from tests.rules.test_hearts import plays

above_easy = pytest.mark.parametrize("level", ["normal", "hard"])
SPADES_HANDS = (
    "AH KH 5H AD 4D 3D KC 4C 3C AS 4S 3S 2S",
    "QH 7H 6H 4H KD 6D 5D QC 6C 5C KS 6S 5S",
    "QD JD 8D 7D 2D JC 9C 8C 7C 2C QS 8S 7S",
    "JH 10H 9H 8H 3H 2H 10D 9D AC 10C JS 10S 9S",
)
LOW_HAND = "2S 3S 2H 3H 5H 8H 2D 4D 5D 2C 3C 6C 7C"


@above_easy
def test_in_spades_a_partners_winner_is_not_trumped(level):
    table = dealt(SPADES, *SPADES_HANDS).play(bids("4 2 2 2")).play(plays("AH 4H"))
    assert not table.choice(level).endswith("S")


@above_easy
def test_in_spades_a_trick_that_is_needed_is_trumped(level):
    table = dealt(SPADES, *SPADES_HANDS).play(bids("5 2 3 2")).play(plays("5H QH"))
    assert table.choice(level) in plays("7S 8S")


@above_easy
def test_nil_is_bid_with_low_cards_and_not_with_the_ace_of_spades(level):
    assert dealt(SPADES, LOW_HAND).choice(level) == "bid:0"
    assert dealt(SPADES, LOW_HAND.replace("3S", "AS")).choice(level) != "bid:0"


@above_easy
def test_a_partners_nil_is_covered(level):
    table = dealt(SPADES, *SPADES_HANDS).play(bids("0 3 3 3")).play(plays("5H 4H"))
    assert table.choice(level).endswith("S")


@above_easy
def test_a_trick_is_left_to_a_rival_on_nil(level):
    table = dealt(SPADES, *SPADES_HANDS).play(bids("4 2 0 2")).play(plays("3C 5C JC"))
    assert table.choice(level) == "play:10C"


@pytest.mark.parametrize(("target", "takes_it"), [(0, True), (500, False)])
def test_normal_takes_a_bag_only_where_it_can_cost_nothing(target, takes_it):
    table = dealt(SPADES, *SPADES_HANDS, target=target).play(bids("1 1 1 1"))
    table.play(plays("AH 4H 2D 2H  AD 5D 7D 9D  5H QH"))
    assert table.choice("normal").endswith("S") == takes_it


def test_hard_minds_its_bags():
    def bags_taken(number, target):
        table = Table(SPADES, 4, seeded(number), target=target).with_scores(107, 107, 107, 107).play(bids("1 1 1 1"))
        while not table.deals:
            view = table.view(table.state.turn)
            hurried = SPADES.computers.with_effort(0.05)
            table.play(hurried.hard(view, Random(0)) if view.seat % 2 else table.choice("easy"))
        return sum(trick.taker % 2 for trick in table.state.last.tricks) - 2

    assert sum(bags_taken(number, 500) for number in range(2)) < sum(bags_taken(number, 0) for number in range(2)) - 2


@above_easy
def test_in_euchre_a_partners_ace_is_not_trumped(level):
    table = dealt(EUCHRE, "AS KS JH AH KH", "9S 10S 9C 10C 9D", "QH 10H QC KC 10D", starter="9H")
    table.play("trump:H").play(table.choice("normal")).play("partner").play(plays("AS 9S"))
    assert not table.choice(level).endswith("H")


@above_easy
def test_in_euchre_the_last_player_takes_a_sure_trick_as_cheaply_as_they_can(level):
    table = dealt(EUCHRE, "KS 9C 10C 9D AH", "9S 10S QC KC 10D", "QS JS JC AC JD", "JH 10H QD KD 9H", starter="QH")
    table.play("pass pass pass trump:H discard:QD partner").play(plays("KS 9S JS"))
    assert table.choice(level) in plays("9H 10H QH")


@above_easy
def test_in_euchre_a_great_hand_goes_alone_and_a_poor_one_passes(level):
    table = dealt(EUCHRE, *EUCHRE_HANDS, starter="9H")
    assert table.choice(level) == "trump:H"
    assert table.play("trump:H discard:QD").choice(level) == "alone"
    assert dealt(EUCHRE, *EUCHRE_HANDS, starter="9H").play("pass").choice(level) == "pass"


@above_easy
@pytest.mark.parametrize(("bid", "card"), [(0, "2C"), (1, "KC")])
def test_in_oh_hell_the_last_player_takes_a_trick_only_if_they_need_it(level, bid, card):
    table = dealt(OH_HELL, "9C AD", "5C AH", "KC 2C", starter="3S", size=3, cards=2, countdown=False)
    assert table.play(bids(f"2 1 {bid}")).play(plays("9C 5C")).choice(level) == f"play:{card}"


def test_a_hint_gives_the_idea_and_what_the_other_move_costs():
    table = dealt(SPADES, *SPADES_HANDS).play(bids("4 2 0 2")).play(plays("3C 5C JC"))
    reason = advise(SPADES, table.view(3), Random(0)).reason
    assert reason.startswith("Leave the trick to the player who bid nil")
    assert reason.endswith("points more than “Play A♣”.")


@pytest.mark.parametrize(
    ("game", "size", "chosen"),
    [
        (HEARTS, 4, {"target": 0, "jack": True, "queen_breaks": False}),
        (SPADES, 4, {"target": 0}),
        (EUCHRE, 4, {"target": 5}),
        (OH_HELL, 7, {"cards": 7, "countdown": False}),
        (OH_HELL, 3, {"cards": 3}),
    ],
    ids=lambda value: getattr(value, "key", ""),
)
def test_imagined_players_follow_the_rules(game, size, chosen):
    """The search stands where the game does, and its policy plays a legal card."""
    table, random = Table(game, size, seeded(9), **chosen), Random(9)
    while (seat := table.state.turn) is not None:
        if (view := table.view(seat)).trick:
            search = HeartsSearch(view, random, 0.01) if game is HEARTS else game.computers.search(view, random)
            search.effort = 0.01
            deals, _ = search.deals_so_far()
            named = {bit: card for card, bit in search.bit_of.items()}
            assert set(deals.turn) == {seat}
            assert deals.taken[:, 0].tolist() == [[t.taker for t in view.tricks].count(s) for s in range(size)]
            for aim in (0, 1):
                deals.aims[seat] = aim
                chosen_cards = {named[bit] for bit in np.unique(search.policy(deals, deals.hands[seat])).tolist()}
                assert chosen_cards <= set(map(card_of, table.legal))
        table.play(table.choice(random.choice(["random", "normal"]), random))
