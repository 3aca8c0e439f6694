"""Tricks, trumps and sampling, as the games that share them need them."""

from random import Random

import pytest
from numpy.random import default_rng

from bot.store import codec
from rules.cards import PACK, RANK
from rules.kit.dealing import deal_round
from rules.kit.sampling import Clues
from rules.kit.search.bits import layout
from rules.kit.search.imagining import imagine
from rules.kit.tricks import Trick, TrickState, TrickView, first_trick, open_play, play_card, tricks_of, tricks_taken
from rules.kit.trumps import NO_TRUMPS, Trumps

BITS = layout(NO_TRUMPS)
BOWERS = Trumps("H", ("JD", "JH"))
SHORT_PACK = tuple(card for card in PACK if RANK[card] == 1 or RANK[card] >= 9)


def cards(text):
    return tuple(text.split())


@pytest.mark.parametrize(
    ("trumps", "played", "top"),
    [
        (NO_TRUMPS, "5C AS KC 2H", "KC"),
        (NO_TRUMPS, "KC AC 2C 3C", "AC"),
        (Trumps("S"), "AC 2S KC 3S", "3S"),
        (Trumps("S"), "2S AC AH AD", "2S"),
        (BOWERS, "AH JD KH AD", "JD"),
        (BOWERS, "JD JH AH AD", "JH"),
        (BOWERS, "AD JD KD JS", "JD"),
    ],
)
def test_the_highest_trump_takes_a_trick_or_else_the_highest_of_the_suit_led(trumps, played, top):
    trick = Trick(2, cards(played), trumps=trumps)
    assert trick.top == top
    assert trick.taker == (2 + cards(played).index(top)) % 4


def test_the_second_jack_is_a_trump_in_every_way():
    hand = cards("JD 9D 9H AS")
    assert Trick(0, ("AD",), trumps=BOWERS).following(hand) == ("9D",)
    assert Trick(0, ("AH",), trumps=BOWERS).following(hand) == ("JD", "9H")
    assert Trick(0, ("JD",), trumps=BOWERS).following(cards("9D 9H")) == ("9H",)
    assert Trick(0, ("AD",), trumps=BOWERS).following(cards("JD AS")) == cards("JD AS")
    assert BOWERS.in_order(cards("JH JD AH 9D AS")) == cards("9D AS AH JD JH")


def test_a_seat_that_sits_out_neither_leads_nor_plays():
    assert first_trick(3, 4, BOWERS, sitting_out=0).order == (1, 2, 3)
    assert first_trick(1, 4, BOWERS, sitting_out=3).order == (2, 0, 1)


def test_a_trick_stored_without_seats_or_trumps_is_one_of_four_with_none():
    assert codec.convert(Trick, [3, ["2C", "AC"]]).taker == 0


def played_through(pack, size, each, trumps, sitting_out, seed):
    random = Random(seed)
    hands, rest = deal_round(tuple(random.sample(pack, len(pack))), 1, size, each)
    state = TrickState(options={}, number=1, dealer=1, turn=0, scores=(0,) * size, dealt=hands, hands=hands, pack=rest)
    states = [state := open_play(state, first_trick(1, size, trumps, sitting_out))]
    while not state.is_played_out:
        states.append(state := play_card(state, random.choice(state.trick.following(state.hands[state.turn]))))
    return states


def imagined(clues, pack, number):
    hands, _ = imagine(clues, (), BITS, number, default_rng(0))
    return [[tuple(card for card in pack if BITS[card] & hand) for hand in deal] for deal in hands.T]


every_shape = pytest.mark.parametrize(
    ("pack", "size", "each", "trumps", "sitting_out"),
    [
        (PACK, 4, 13, Trumps("S"), None),
        (SHORT_PACK, 4, 5, BOWERS, 2),
        (PACK, 3, 1, Trumps("C"), None),
        (PACK, 7, 7, Trumps("D"), None),
    ],
)


@every_shape
def test_a_deal_is_played_out_and_read_back_from_its_moves(pack, size, each, trumps, sitting_out):
    final = played_through(pack, size, each, trumps, sitting_out, 1)[-1]
    assert sum(tricks_taken(final.tricks, size)) == each
    assert [trick.leader for trick in final.tricks[1:]] == [trick.taker for trick in final.tricks[:-1]]
    assert tuple(tricks_of(final.played, trumps)) == final.tricks
    assert codec.decode(TrickState, codec.encode(final)) == final


@every_shape
def test_imagined_deals_fit_the_voids_and_the_known_cards(pack, size, each, trumps, sitting_out):
    for state in played_through(pack, size, each, trumps, sitting_out, 2)[:-1]:
        view, turned, known = TrickView(**state.seen_by(0)), state.pack[:1], state.dealt[1][:1]
        clues = Clues.from_tricks(view, pack, each, aside=turned)
        clues.place(1, known)
        for hands in imagined(clues, pack, 3):
            assert set(hands[0]) == set(view.hand)
            assert list(map(len, hands)) == list(map(len, state.hands))
            placed = sum(hands, turned + view.gone)
            assert len(set(placed)) == len(placed)
            assert known[0] in hands[1] + view.gone
            for trick in view.begun:
                for seat, card in trick.plays:
                    assert card in trick.following((card, *hands[seat])), f"seat {seat} would have revoked"


def test_deals_come_as_often_as_the_clues_make_them_likely():
    clues = Clues(0, (), cards("AS KS QS"), (0, 1, 1))
    clues.doubt(1, ["AS"], 0.5)
    clues.rule_out(1, ["QS"])
    hands, weights = imagine(clues, (), BITS, 1500, default_rng(0))
    assert set(hands[1]) == {BITS["AS"], BITS["KS"]}
    assert weights[hands[1] == BITS["AS"]].sum() / weights.sum() == pytest.approx(1 / 3, abs=0.04)


def test_clues_that_contradict_each_other_are_an_error_and_not_a_hang():
    clues = Clues(0, (), ("AS",), (0, 1))
    clues.rule_out(1, ["AS"])
    with pytest.raises(ValueError, match="no deal fits"):
        imagine(clues, (), BITS, 10, default_rng(0))
