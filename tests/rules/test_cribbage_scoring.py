"""Cribbage's scoring, against a published count and two programs that we did not write."""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from random import Random

import pyspiel
import pytest
from cribbage_scorer import cribbage_scorer

from rules.cards import PACK, RANK, RANKS, card_of
from rules.cribbage import CRIBBAGE
from rules.cribbage.calls import spoken
from rules.cribbage.play import playable
from rules.cribbage.scoring import Score, pegged, ranks_of, shown, total
from tests.rules.helpers import Stacked, Table


def patterns(starter):
    """Hands that stand for all those beside a spade starter, each with how many it stands for.

    The other three suits differ only in whether they make a flush, so a pattern is the ranks and which are spades.
    """
    for ranks in combinations_with_replacement(RANKS, 4):
        copies = Counter(ranks)
        free = [rank for rank in copies if rank != starter]
        for spades in (some for size in range(len(free) + 1) for some in combinations(free, size)):
            others = {rank: number - (rank in spades) for rank, number in copies.items()}
            ways = prod(comb(3, number) for number in others.values())
            hand = [rank + "S" for rank in spades] + [rank + suit for rank in others for suit in "HDC"[: others[rank]]]
            if len(copies) == 4 and not spades:
                yield tuple(hand), 3
                hand[0], ways = ranks[0] + "D", ways - 3
            if ways:
                yield tuple(hand), ways


def test_every_hand_and_crib_adds_up_to_the_published_table():
    hands, cribs, scorings = Counter(), Counter(), set()
    for starter in RANKS:
        for cards, ways in patterns(starter):
            scorings.add(scores := shown(cards, starter + "S"))
            hands[total(scores)] += 4 * ways
            cribs[total(shown(cards, starter + "S", is_crib=True))] += 4 * ways
    for counted, row, mean in (
        (hands, [1_009_008, 2_813_796, 2_855_676, 4], 4.769152),
        (cribs, [1_022_208, 2_839_800, 2_868_960, 4], 4.734819),
    ):
        assert counted.total() == 12_994_800
        assert [counted[points] for points in (0, 2, 4, 29)] == row
        assert round(sum(points * ways for points, ways in counted.items()) / counted.total(), 6) == mean
    assert len(set(map(spoken, scorings))) == len(scorings)


def theirs(cards):
    return [(RANK[card], card[-1]) for card in cards]


def packs(random):
    """The whole pack, and parts of it that are rich in flushes, or in pairs and runs."""
    low = random.randrange(1, 10)
    return PACK, PACK[:26], [card for card in PACK if low <= RANK[card] < low + 5]


def test_shows_score_as_in_cribbage_scorer():
    random = Random(29)
    for pack in (pack for _ in range(1000) for pack in packs(random)):
        starter, *hand = random.sample(pack, 5)
        for is_crib in (False, True):
            expected, _ = cribbage_scorer.show_calc_score(*theirs([starter]), theirs(hand), is_crib)
            assert total(shown(tuple(hand), starter, is_crib=is_crib)) == expected, (hand, starter, is_crib)


def test_piles_score_as_in_cribbage_scorer_and_can_all_be_called():
    random, seen = Random(31), set()
    for pack in (pack for _ in range(500) for pack in (*packs(random), PACK[:7], PACK[:2] + PACK[13::13])):
        pile = ()
        for card in random.sample(pack, 5 if len(pack) < 7 else 7):
            if playable((card,), pile):
                pile += (card,)
                seen.add(scores := pegged(ranks_of(pile)))
                assert total(scores) == cribbage_scorer.play_score_ongoing(theirs(pile))[1], pile
    assert {Score("run", 7), Score("alike", 12), Score("thirty-one", 2)} <= {each for scores in seen for each in scores}
    assert len({spoken((*scores, Score("go", 1))) for scores in seen}) == len(seen)


def spiel_cards(state, action):
    return [word.replace("T", "10") for word in state.action_to_string(action).split()[1:]]


def spiel_scores(state):
    return tuple(map(int, str(state).partition("Scores:")[2].splitlines()[0].split()))


@pytest.mark.parametrize("size", CRIBBAGE.seats)
def test_the_play_goes_as_in_openspiel(size):
    """Turns, legal cards and points, up to the last card. There it counts the hands, and gets crib flushes wrong."""
    game, random = pyspiel.load_game("cribbage", {"players": size}), Random(size)
    for _ in range(150):
        state, pack, discards = game.new_initial_state(), [], []
        while state.is_chance_node() or "Phase: Play" not in str(state):
            seat, action = state.current_player(), random.choice(state.legal_actions())
            if state.is_chance_node():
                pack += spiel_cards(state, action)
            else:
                discards += [(seat, card) for card in spiel_cards(state, action)]
            state.apply_action(action)
        table = same_deal(size, pack, discards)
        while not table.deals:
            offered = {card: action for action in state.legal_actions() for card in spiel_cards(state, action)}
            if not offered:
                state.apply_action(*state.legal_actions())
                continue
            assert state.current_player() == table.state.turn
            assert spiel_scores(state) == table.state.scores
            assert set(offered) == set(map(card_of, table.legal))
            card = random.choice(sorted(offered))
            state.apply_action(offered[card])
            table.play(f"play:{card}")
        while not state.is_chance_node():
            state.apply_action(*state.legal_actions())
        if len({card[-1] for card in table.state.last.shows[-1].cards}) > 1:
            assert spiel_scores(state) == table.state.scores


def same_deal(size, pack, discards):
    """OpenSpiel's seat 0 deals, and gives each seat in turn a whole hand."""
    each = 6 if size == 2 else 5
    hands = [pack[seat * each : (seat + 1) * each] for seat in (*range(1, size), 0)]
    stacked = [card for cards in zip(*hands, strict=True) for card in cards] + pack[size * each :]
    table = Table(CRIBBAGE, size, Stacked(0, {"deal/1": " ".join(stacked)}))
    for seat, card in discards:
        table.play(f"discard:{card}", seat)
    return table


@pytest.mark.parametrize(
    ("cards", "call"),
    [
        ("2S 4H 6D 8C KS", "no score"),
        ("2S 4H 6D JC 8C", "one for his nob"),
        ("2S 5H 9D QC KS", "fifteen two, fifteen four"),
        ("2S 4S 8S JS QS", "a flush is five, and one for his nob is six"),
        ("AS AH AD 9C 9S", "three of a kind is six, and a pair is eight"),
        ("9S 10H JD QC KS", "a run of five is five"),
        (
            "5S 5H 5D JC 5C",
            "fifteen two, fifteen four, fifteen six, fifteen eight, fifteen ten, fifteen twelve, fifteen fourteen, "
            "fifteen sixteen, four of a kind is twenty-eight, and one for his nob is twenty-nine",
        ),
    ],
)
def test_a_hand_is_called_with_its_running_total(cards, call):
    *hand, starter = cards.split()
    assert spoken(shown(tuple(hand), starter)) == call
