"""The play and wording of Hearts, by example and against OpenSpiel."""

from dataclasses import replace
from itertools import pairwise, permutations
from random import Random

import pytest

from rules.cards import PACK, RANKS
from rules.game import IllegalMoveError
from rules.hearts import HEARTS
from rules.hearts.tricks import shooter
from rules.kit.tricks import tricks_of
from tests.rules.hearts_oracle import check_game
from tests.rules.helpers import Stacked, Table, everything_shown, seeded


def suit(letter):
    return " ".join(rank + letter for rank in RANKS)


def dealt(*hands, **chosen):
    """Seat 3 deals these cards. Hands that are short or missing are filled from the rest, in pack order."""
    hands = [hand.split() for hand in (*hands, "", "", "")[:4]]
    rest = iter([card for card in PACK if not any(card in hand for hand in hands)])
    full = [hand + [next(rest) for _ in range(13 - len(hand))] for hand in hands]
    pack = " ".join(card for cards in zip(*full, strict=True) for card in cards)
    return Table(HEARTS, 4, Stacked(3, {"deal/1": pack}), **{"passing": False, "target": 0} | chosen)


def plays(cards):
    return " ".join(f"play:{card}" for card in cards.split())


def one_suit_each(**chosen):
    return dealt(suit("C"), suit("D"), suit("S"), suit("H"), **chosen)


def pass_three(table, *seats):
    for seat in seats:
        for _ in range(3):
            table.play(table.choice(seat=seat), seat)
    return table


def test_legal_moves_and_scores_equal_openspiels():
    deals = [deal for index in range(10) for deal in check_game(1, index)]
    assert len(deals) > 80
    assert any(shooter(tricks_of(deal.moves)) is not None for deal in deals)


def test_all_four_pass_at_once_and_cards_arrive_after_the_twelfth():
    table = one_suit_each(passing=True)
    assert table.state.acting == (0, 1, 2, 3)
    table.play("pass:QS pass:2S", 2).play("pass:AH", 3)
    assert [key.move for key in table.hand(2).keys] == list(HEARTS.moves(table.view(2)))
    assert len(table.hand(2).keys) == 11
    table.play("pass:3S", 2)
    assert table.state.acting == (0, 1, 3)
    assert table.step.same_turn
    with pytest.raises(IllegalMoveError):
        table.play("pass:4S", 2)
    table.play("pass:2C pass:3C pass:4C pass:2D pass:3D pass:4D pass:KH")
    assert [len(hand) for hand in table.state.hands] == [10, 10, 10, 11]
    table.play("pass:QH")
    assert table.state.acting == (1,)
    assert not table.step.same_turn
    assert table.legal == {"play:2C"}
    assert "-# You passed Q♥ K♥ A♥ to Ann. Cy passed you 2♠ 3♠ Q♠." in table.hand(3).lines


def test_the_pass_goes_left_right_across_and_then_nowhere():
    table = Table(HEARTS, 4, seeded(1), target=200)
    for taker in (1, 3, 2, None, 1):
        if taker is None:
            assert table.legal == {"play:2C"}
            assert "-# There is no pass in this deal." in table.hand(0).lines
        else:
            pass_three(table, 0, 1, 2, 3)
            assert set(table.view(0).passed) == set(table.view(taker).received) <= set(table.state.hands[taker])
        table.finish_deal()


def test_a_pass_is_known_only_to_its_giver_and_on_arrival_its_taker():
    first, second = (one_suit_each(passing=True) for _ in range(2))

    def who_can_tell():
        shown = [
            [everything_shown(HEARTS, table.state, seat) for seat in (None, 0, 1, 2, 3)] for table in (first, second)
        ]
        return [seat for seat, one, other in zip((None, 0, 1, 2, 3), *shown, strict=True) if one != other]

    for one, other in (("QS", "2S"), ("KS", "3S"), ("AS", "4S")):
        first.play(f"pass:{one}", 2), second.play(f"pass:{other}", 2)
        assert who_can_tell() == [2]
    pass_three(first, 0, 1, 3), pass_three(second, 0, 1, 3)
    assert who_can_tell() == [2, 3]


def test_the_taker_does_not_learn_the_order_of_a_pass():
    tables = [
        pass_three(one_suit_each(passing=True).play(" ".join(order), 2), 0, 1, 3)
        for order in permutations(["pass:QS", "pass:2S", "pass:7S"])
    ]
    assert all(table.view(3) == tables[0].view(3) for table in tables)


def test_points_stay_off_the_first_trick_unless_there_is_nothing_else():
    table = one_suit_each().play(plays("2C 2D"))
    assert table.legal == set(plays(suit("S")).split()) - {"play:QS"}
    assert table.hand(2).lines[-1] == "You have no ♣. Hearts and Q♠ can't go on the first trick."
    assert len(table.play("play:2S").legal) == len(table.hand(3).keys) == 13


@pytest.mark.parametrize(
    ("thrown", "queen_breaks", "may_lead"),
    [("3S", True, False), ("QS", True, True), ("3H", True, True), ("QS", False, False), ("3H", False, True)],
)
def test_a_heart_or_the_queen_breaks_hearts(thrown, queen_breaks, may_lead):
    spades, hearts = suit("S").replace("KS", "3H"), "KS 2D 3D"
    table = dealt(
        suit("C").replace("3C", "2H"),
        "3C 4D 5D 6D 7D 8D 9D 10D JD QD KD AD AH",
        spades,
        hearts,
        queen_breaks=queen_breaks,
    )
    table.play(plays(f"2C 3C 2S 2D AD {thrown} 3D 4C"))
    assert ("play:AH" in table.legal) == may_lead
    assert ("No hearts until" in table.hand(1).lines[-1]) != may_lead


def test_only_a_last_card_is_played_for_you():
    table, random = Table(HEARTS, 4, seeded(3), target=0), Random(3)
    while (seat := table.state.turn) is not None:
        assert bool(HEARTS.play.automatic(table.view(seat))) == (len(table.state.tricks) == 12)
        table.play(table.choice("random", random))


@pytest.mark.parametrize(("jack", "scores"), [(False, (0, 26, 26, 26)), (True, (-10, 26, 26, 26))])
def test_a_moon_scores_for_the_others_and_the_jack_counts_regardless(jack, scores):
    table = one_suit_each(jack=jack).finish()
    assert table.state.scores == scores
    assert HEARTS.winners(table.deals) == (0,)
    assert "Ann shot the moon" in table.recap.lines[1]
    tallies = [HEARTS.play.tallies(table.state.options, table.deals, seat) for seat in (0, 1)]
    assert tallies == [{"moons shot": moons, "clean deals": 0, "queens taken": 0} for moons in (1, 0)]


def test_a_moon_may_subtract_and_then_the_fortieth_deal_is_the_last():
    table = one_suit_each(moon="subtract", target=50)
    table.state = replace(table.state, number=40)
    assert table.finish_deal().state.scores == (-26, 0, 0, 0)
    assert table.state.turn is None
    assert "count as −26" in table.recap.lines[1]


@pytest.mark.parametrize(("highest", "winners"), [(23, None), (24, (0, 1))])
def test_the_game_ends_when_someone_reaches_the_target_and_a_tie_is_shared(highest, winners):
    table = one_suit_each(target=50).with_scores(26, 0, 1, highest).finish_deal()
    assert (HEARTS.winners(table.deals) if table.state.turn is None else None) == winners


def test_tallies_agree_with_the_scores_of_ordinary_deals():
    table = Table(HEARTS, 4, seeded(5), target=60).finish()
    totals = [(0,) * 4, *(deal.scores for deal in table.deals)]
    tallies = [HEARTS.play.tallies(table.state.options, table.deals, seat) for seat in range(4)]
    assert sum(tally["queens taken"] + tally["moons shot"] for tally in tallies) == len(table.deals)
    for seat, tally in enumerate(tallies):
        unchanged = sum(old[seat] == new[seat] for old, new in pairwise(totals))
        assert tally["clean deals"] + tally["moons shot"] == unchanged


def test_the_hand_holds_the_trick_and_the_last_and_follows_the_cards_after_ones_own():
    table = one_suit_each().play(plays("2C 2D 2S 2H 3C 3D"))
    assert table.hand(2).centre == (
        "Last trick: Ann 2♣ · Bob 2♦ · Cy 2♠ · Dee 2♥ → Ann took it, with 1 point.",
        "Trick 2 of 13: Ann 3♣ · Bob 3♦",
    )
    assert table.hand(2).prompt == "You have no ♣: play any card. It can't take the trick."
    assert table.hand(0).news == "You played 3♣. Bob played 3♦."
    assert table.text.standing[:2] == ("0 points · +1 this deal", "0 points")


def test_the_table_shows_who_has_passed_but_not_how_far_the_others_are():
    table = one_suit_each(passing=True)
    untouched = table.view()
    assert table.play("pass:AH pass:KH", 3).view() == untouched
    assert table.play("pass:QH", 3).text.standing == (*["0 points"] * 3, "0 points · ready")
