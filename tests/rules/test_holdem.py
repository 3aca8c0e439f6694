import math
import warnings
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import StandardHighHand

from rules import record
from rules.cards import PACK, RANKS
from rules.game import STAND_IN
from rules.holdem import HOLDEM
from rules.holdem.betting import Betting
from rules.holdem.ranking import CODE, Category, best_five, code_of, power
from rules.state import FORMALITY, playing_order
from rules.verify import RecordError, verify
from tests.games.holdem import make, pokerkit_deal, referee, run_to_a_choice, spelt
from tests.rules.helpers import CARD, Stacked, Table, seeded


def dealt(hands, board="", chips=None, **chosen):
    """The last seat deals, so with three or more, seats 0 and 1 post the blinds."""
    hands = [hand.split() for hand in hands]
    top = " ".join([*(hand[place] for place in (0, 1) for hand in hands), board])
    table = Table(HOLDEM, len(hands), Stacked(len(hands) - 1, {"deal/1": top}), **chosen)
    return with_chips(table, chips) if chips else table


def with_chips(table, chips):
    betting = Betting.with_blinds(chips, playing_order(table.state.dealer, len(chips)), 4)
    turn = table.state.dealer if betting.speaker is None else betting.speaker
    table.state = replace(table.state, scores=chips, betting=betting, turn=turn)
    return table


def any_move(table, random):
    """Unlike the level `random`, this seldom raises, and then often by the least or the most."""
    moves = HOLDEM.moves(table.view(table.state.turn))
    return random.choice([*moves[:3], *moves[:2], table.choice("easy"), moves[-1], random.choice(moves)])


def test_all_five_card_hands_fall_into_the_known_counts():
    codes, powers = list(CODE.values()), Counter()
    pairs_from = [[a + b for a, b in combinations(codes[start:], 2)] for start in range(len(codes) + 1)]
    for first, second, third in combinations(range(len(codes)), 3):
        three = codes[first] + codes[second] + codes[third]
        powers.update([power(three + pair) for pair in pairs_from[third + 1]])
    counts = Counter()
    for each, hands in powers.items():
        counts[Category(each >> 20).name] += hands
    assert counts.total() == math.comb(52, 5) == 2_598_960
    assert len(powers) == 7462
    assert counts == {
        "STRAIGHT_FLUSH": 40,
        "FOUR_OF_A_KIND": 624,
        "FULL_HOUSE": 3744,
        "FLUSH": 5108,
        "STRAIGHT": 10_200,
        "THREE_OF_A_KIND": 54_912,
        "TWO_PAIR": 123_552,
        "PAIR": 1_098_240,
        "HIGH_CARD": 1_302_540,
    }


def test_seven_cards_rank_as_pokerkit_ranks_their_best_five():
    random = Random(1)
    packs = (PACK, PACK[:26], [card for card in PACK if card[:-1] in RANKS[:6]])  # for flushes, and full houses
    sevens = sorted((tuple(random.sample(pack, 7)) for pack in packs * 150), key=lambda cards: power(code_of(cards)))
    theirs = [StandardHighHand.from_game(spelt(cards)) for cards in sevens]
    for index, cards in enumerate(sevens[1:], 1):
        assert StandardHighHand(spelt(best_five(cards))) == theirs[index]
        is_tied = power(code_of(cards)) == power(code_of(sevens[index - 1]))
        assert theirs[index] == theirs[index - 1] if is_tied else theirs[index] > theirs[index - 1]


@pytest.mark.parametrize("size", [2, 3, 4, 6, 9])
def test_turns_prices_raises_and_pots_are_pokerkits(size):
    random, side_pots = Random(size), 0
    for number in range(60):
        chips = tuple(random.choice((1, 2, 3, 4, 5, 9, 14, 30, 31, 200)) for _ in range(size))
        table = with_chips(Table(HOLDEM, size, seeded(number), deals=1), chips)
        order, board = playing_order(table.state.dealer, size), table.state.pack[:5]
        with warnings.catch_warnings(action="ignore"):
            theirs = pokerkit_deal([chips[seat] for seat in order], [table.state.hands[seat] for seat in order], 1)
            while run_to_a_choice(theirs, board):
                betting, seat = table.state.betting, table.state.turn
                assert seat == order[theirs.actor_index]
                assert betting.owed(seat) == theirs.checking_or_calling_amount
                if raises := betting.raises(seat):
                    assert raises[0] == theirs.min_completion_betting_or_raising_to_amount
                    assert raises[-1] == theirs.max_completion_betting_or_raising_to_amount
                elif seat not in betting.spoken:  # pokerkit lets some short all-ins open the betting again
                    assert not theirs.can_complete_bet_or_raise_to()
                make(theirs, move := any_move(table, random))
                table.play(move)
        if not table.deals:
            table.play(FORMALITY)
        pots = table.state.last.pots
        odd_chips = size if any(len(pot.seats) > 1 for pot in pots) else 0
        assert [table.state.scores[seat] for seat in order] == pytest.approx(theirs.stacks, abs=odd_chips)
        side_pots += len(pots) - 1
    assert side_pots or size == 2


@settings(max_examples=40, derandomize=True, deadline=None)
@given(size=st.integers(2, 9), chips=st.integers(20, 300), seed=st.integers(0, 2**32))
def test_chips_are_conserved(size, chips, seed):
    table, random = Table(HOLDEM, size, seeded(seed), chips=chips, deals=0), Random(seed)
    while (state := table.state).turn is not None:
        assert sum(state.betting.stacks) + state.betting.pot == size * chips
        assert sum(counter.value for counter in table.scene().counters) == state.betting.pot
        for seat in range(size):
            assert 0 <= HOLDEM.play.staked(state, seat) == state.scores[seat] - state.betting.stacks[seat]
        table.play(any_move(table, random))
    assert all(sum(deal.scores) == size * chips and min(deal.scores) >= 0 for deal in table.deals)
    assert max(table.state.scores) == size * chips


def test_a_short_all_in_does_not_let_those_who_have_acted_raise_again():
    table = dealt(["2C 3D", "4C 5D", "6C 7D"], chips=(13, 200, 200)).play("raise:10 raise:13")
    assert table.ask(1).least == 19
    assert table.play("call").legal == {"fold", "call"}


def test_side_pots_are_named_with_the_five_that_won_each():
    table = dealt(["AS AH", "KS KH", "QS JH"], "AD KD 9C 5C 2H", chips=(20, 50, 200), deals=1)
    table.play("raise:200 call call")
    assert table.state.scores == (60, 60, 150)
    assert table.recap.lines[-2:] == (
        "Main pot of 60 to Ann. Three of a kind: A♦ A♠ A♥ K♦ 9♣",
        "Side pot 1 of 60 to Bob. Three of a kind: K♦ K♠ K♥ A♦ 9♣",
    )


def test_the_odd_chips_of_a_split_go_to_the_first_winner_from_the_dealers_left():
    table = dealt(["2C 3D", "2D 3H", "2H 3C", "4C 5D"], "AS KS QS JS 10S", deals=1)
    table.play("call call call check raise:5 call call fold check check check check check check")
    assert table.state.scores == (202, 201, 201, 196)


def test_a_pot_that_all_fold_to_is_won_unseen_and_folded_hands_are_never_shown():
    unseen = dealt(["AS AH", "KS KH", "QS JH"], deals=1).play("raise:50 fold fold")
    assert unseen.state.scores == (198, 196, 206)
    assert not CARD.search(repr(vars(unseen.view())))
    shown = dealt(["AS AH", "KS KH", "QS JH"], "2C 3D 7H 8S 9C", deals=1).play("fold raise:200 call")
    assert not {"QS", "JH"} & set(CARD.findall(repr(vars(shown.view(0)))))
    assert record.write_deal(shown.deals[0])["hands"][2] == ["QS", "JH"]


def test_the_buttons_give_the_price_and_the_usual_raises():
    ask = dealt(["2C 3D", "4C 5D", "6C 7D"]).play("raise:12").ask(0)
    assert [key.label for key in ask.others] == ["Fold", "Call 10"]
    assert [key.label for key in ask.presets] == ["Raise to 20", "½ pot: 26", "Pot: 40", "All in: 200"]
    assert (ask.least, ask.most) == (20, 200)


def test_a_stand_in_checks_or_folds_even_with_aces():
    table = dealt(["AS AH", "AD AC", "KS KH"])
    assert table.choice(STAND_IN) == "fold"
    assert table.play("call call").choice(STAND_IN) == "check"


def test_a_deal_that_the_blinds_decide_has_no_moves_in_a_record_that_verifies():
    for number in range(100):
        table = Table(HOLDEM, 2, seeded(number), chips=20, deals=0).play("raise:19 call").finish_deal()
        if min(table.state.scores) == 1 and table.legal == {FORMALITY}:
            break
    written = record.write(HOLDEM, ["human"] * 2, table.finish().state, table.deals, table.shuffler)
    assert written["deals"][1]["moves"] == []
    assert len(written["deals"][1]["board"]) == 5
    referee(written)
    verify(written)
    written["deals"][1]["moves"] = [{"seat": written["deals"][1]["dealer"], "move": FORMALITY}]
    with pytest.raises(RecordError, match="after the end of the deal"):
        verify(written)


def test_of_those_who_lose_every_chip_the_later_ranks_higher():
    table = Table(HOLDEM, 4, seeded(3), chips=20, deals=0).finish()
    lasted = [sum(bool(deal.scores[seat]) for deal in table.deals) for seat in range(4)]
    merits = HOLDEM.merits(table.deals)
    assert len(set(lasted)) > 2
    assert sorted(range(4), key=merits.__getitem__) == sorted(range(4), key=lasted.__getitem__)
