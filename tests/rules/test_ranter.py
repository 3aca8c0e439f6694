from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import pytest

from rules.cards import PACK, RANK, RANKS, name
from rules.ranter import RANTER
from rules.state import leaders
from tests.rules.helpers import Stacked, Table, seeded


def ranter(cards, pack="", then="", **options):
    """`cards` go to seats 0, 1, … and the last seat deals. `then` tops the second deal."""
    size = len(cards.split())
    return Table(RANTER, size, Stacked(size - 1, {"deal/1": f"{cards} {pack}", "deal/2": then}), **options)


def is_told_safe(table, seat):
    return any("You are safe" in line for line in table.hand(seat).lines)


def test_two_to_twenty_play():
    assert list(RANTER.seats) == list(range(2, 21))


def test_everyone_starts_with_three_lives_and_one_card_of_the_52():
    table = ranter("3C 9H KD")
    assert table.state.scores == (3, 3, 3)
    assert table.held == ["3C", "9H", "KD"]
    assert sorted(table.state.pack + tuple(table.held)) == sorted(PACK)
    assert table.text.standing == ("3 lives",) * 3


@pytest.mark.parametrize("lives", [1, 5])
def test_lives_sets_the_starting_lives(lives):
    assert ranter("3C 9H", lives=lives).state.scores == (lives, lives)


def test_the_first_dealer_is_random():
    assert {Table(RANTER, 5, seeded(number)).state.dealer for number in range(40)} == {0, 1, 2, 3, 4}


def test_the_dealers_left_is_dealt_first_and_acts_first_and_the_dealer_last():
    table = Table(RANTER, 4, Stacked(1, {"deal/1": "2S 3S 4S 5S"}))
    assert table.held == ["4S", "5S", "2S", "3S"]
    assert [played.seat for played in table.play("stand stand stand stand").deals[0].moves] == [2, 3, 0, 1]


def test_a_player_may_stand_or_swap_and_the_dealer_stand_or_draw():
    table = ranter("3C 9H")
    assert table.legal == {"stand", "swap"}
    assert table.hand(0).lines == ("## 3♣", "Keep it, or swap with Bob.")
    assert [key.label for key in table.hand(0).keys] == ["Stand", "Swap 3♣"]
    assert table.play("stand").legal == {"stand", "draw"}
    assert [key.label for key in table.hand(1).keys] == ["Stand", "Draw"]


def test_both_see_a_swap_at_once_and_others_learn_only_that_it_happened():
    table = ranter("3C 9H KD").play("swap")
    assert table.held == ["9H", "3C", "KD"]
    assert table.hand(0).lines == ("You passed 3♣ to Bob.", "## 9♥")
    assert table.hand(1).lines[:2] == ("Ann took your 9♥.", "## 3♣")
    assert table.hand(2).lines == ("Ann swapped with Bob.", "## K♦")
    assert table.text.news == ("Ann swapped with Bob.",)


def test_a_card_can_be_passed_all_the_way_round():
    table = ranter("AC 9H 8D 7S").play("swap swap swap")
    assert table.held == ["9H", "8D", "7S", "AC"]
    assert table.hand(1).news == "Ann took your 9♥. You passed A♣ to Cy. Cy swapped with Dee."


def test_the_dealer_must_keep_a_drawn_card():
    table = ranter("3C 9H", pack="2D").play("stand draw")
    assert table.deals[0].moves[-1] == (1, "draw", "2D")
    assert table.recap.lines == ("Ann 3♣ · Bob 2♦", "Bob drew 2♦. Bob lost a life with the lowest card, 2♦.")
    assert [table.recap_for(seat).own for seat in (None, 0, 1)] == [
        (),
        ("You lost no life.",),
        ("You drew 2♦. You lost a life.",),
    ]


@pytest.mark.parametrize(("low", "high"), list(pairwise(RANKS)))
def test_the_lowest_loses_a_life_from_ace_up_to_king(low, high):
    assert ranter(f"{low}S {high}C").play("stand stand").state.scores == (2, 3)


@pytest.mark.parametrize("cards", ["4S 4C 9H", "4C 4S 9H"])
def test_of_equal_lowest_cards_the_last_turned_up_loses_whatever_the_suits(cards):
    table = ranter(cards).play("stand stand stand")
    assert table.state.scores == (3, 2, 3)
    assert table.recap.lines[1].endswith(
        f"Bob lost a life with the lowest card, {name(cards.split()[1])}. In a tie, the card turned up last loses."
    )
    assert [shown.mark for shown in table.recap.shown] == ["", "lost", ""]


def test_the_dealer_loses_every_tie_they_are_in():
    table = Table(RANTER, 3, Stacked(0, {"deal/1": "4S 4H 4D"})).play("stand stand stand")
    assert table.state.scores == (2, 3, 3)
    assert table.recap.lines[0] == "Bob 4♠ · Cy 4♥ · Ann 4♦"


def test_the_deal_passes_left():
    assert [deal.dealer for deal in ranter("3C 9H KD", lives=5).finish().deals[:4]] == [2, 0, 1, 2]


def test_a_player_with_no_lives_gets_no_card_and_does_not_deal():
    table = ranter("2C 9H KD", then="5S 6S", lives=1).play("stand stand stand")
    assert table.state.dealer == 1
    assert table.state.turn == 2
    assert table.held == ["", "6S", "5S"]
    assert [RANTER.play.is_in(table.state, seat) for seat in range(3)] == [False, True, True]
    assert table.recap.lines[1] == "Cy stood. Ann lost a life with the lowest card, 2♣. Out: Ann."
    assert table.text.standing[0] == "out in deal 1"
    assert table.hand(0).keys == ()


def test_a_swap_is_with_the_next_living_player():
    table = ranter("9H KD 2C QS", then="5S 6S 7S", lives=1).play("stand stand stand stand")
    assert table.hand(1).lines[-1] == "Keep it, or swap with Dee."
    assert table.play("swap").held == ["7S", "6S", "", "5S"]


def test_the_last_one_left_wins_and_the_others_rank_by_how_long_they_lasted():
    table = ranter("2C 9H KD", then="5S 6S", lives=1).play("stand stand stand stand stand")
    assert table.state.turn is None
    assert leaders(table.state.scores) == (1,)
    assert RANTER.play.merits(table.deals) == (0, 2, 1)
    assert [RANTER.play.tallies(table.state.options, table.deals, seat)["lives lost"] for seat in range(3)] == [1, 0, 1]


@pytest.mark.parametrize(("cards", "safe"), [("9H 3C KD", True), ("3C 9H KD", False), ("9H 9C KD", False)])
def test_only_a_player_handed_a_higher_card_is_told_they_are_safe(cards, safe):
    table = ranter(cards).play("swap")
    assert [is_told_safe(table, seat) for seat in range(3)] == [False, safe, False]


def test_a_safe_player_is_not_forced_to_stand():
    assert ranter("9H 3C KD").play("swap").legal == {"stand", "swap"}


@pytest.mark.parametrize(
    ("cards", "cry", "ending"),
    [
        ("9H AC", True, ", who cried out: An ace!"),
        ("3H 2C", True, ", who cried out: A two!"),
        ("4H 3C", True, ", who cried out: A three!"),
        ("9H 4C", True, "."),
        ("3H 3C", True, "."),
        ("AH 2C", True, "."),
        ("9H AC", False, "."),
    ],
)
def test_cry_calls_out_an_ace_two_or_three_given_up_for_a_higher_card(cards, cry, ending):
    assert ranter(cards, cry=cry).play("swap").text.news == (f"Ann swapped with Bob{ending}",)


def test_a_cry_stays_in_the_news_when_other_old_turns_drop_out():
    table = ranter("9H AC 4S 5S 6S 7S 8S 9S 10S", cry=True).play("swap" + " stand" * 7)
    assert table.text.news[:2] == ("Ann swapped with Bob, who cried out: An ace!", "Dee stood.")
    assert table.hand(8).lines[0] == "Ann swapped with Bob, who cried out: An ace!"


def test_without_kings_a_king_is_swapped_and_drawn_like_any_card():
    assert ranter("3C KH", pack="KD").play("swap draw").recap.lines[0] == "Ann K♥ · Bob K♦"


def test_with_kings_a_neighbour_shows_a_king_and_the_swap_fails():
    table = ranter("3C KH 9D", kings=True).play("swap")
    assert table.held == ["3C", "KH", "9D"]
    assert table.state.turn == 1
    assert table.text.news == ("Ann tried to swap, but Bob showed K♥.",)
    assert table.hand(0).news == "Bob showed a king, so you keep your card."
    assert table.hand(1).news == "Ann tried to swap, so you showed your king."


def test_with_kings_a_king_can_still_be_given_away():
    assert ranter("KH 3C", kings=True).play("swap").held == ["3C", "KH"]


def test_with_kings_a_dealer_who_draws_one_shows_it_and_keeps_the_old_card():
    assert ranter("9H 3C", pack="KD", kings=True).play("stand draw").recap.lines == (
        "Ann 9♥ · Bob 3♣",
        "Bob drew K♦, so kept the old card. Bob lost a life with the lowest card, 3♣.",
    )


def test_with_ties_all_every_holder_of_the_lowest_rank_loses():
    table = ranter("4S 9H 4C", ties="all").with_scores(1, 3, 3).play("stand stand stand")
    assert table.state.scores == (0, 3, 2)
    assert table.recap.lines[1] == "Cy stood. Ann and Cy tied for the lowest card, and each lost a life. Out: Ann."


def test_a_tie_that_would_put_everyone_out_costs_nobody_a_life():
    table = ranter("8S 8C", ties="all", lives=1).play("stand stand")
    assert table.state.scores == (1, 1)
    assert table.state.number == 2
    assert table.recap.lines[1] == "Bob stood. Everyone tied on their last life, so nobody loses it."


def test_a_tie_of_everyone_counts_when_someone_survives_it():
    table = ranter("8S 8C", ties="all").with_scores(2, 1).play("stand stand")
    assert table.state.scores == (1, 0)
    assert table.state.turn is None


@pytest.mark.parametrize(("rank", "changes"), [(rank, index < 6) for index, rank in enumerate(RANKS)])
def test_easy_swaps_or_draws_with_a_six_or_lower(rank, changes):
    table = ranter(f"{rank}S {rank}H")
    assert table.choice() == ("swap" if changes else "stand")
    assert table.play("stand").choice() == ("draw" if changes else "stand")


@pytest.mark.parametrize(
    ("swaps_up_to", "draws_up_to", "chance"), [(7, 8, 2828), (7, 7, 2838), (6, 8, 2834), (6, 7, 2828)]
)
def test_the_published_figures_of_le_her(swaps_up_to, draws_up_to, chance):
    higher = 0
    for first, second, top in product(RANKS, repeat=3):
        ways = 4 * (4 - (second == first)) * (4 - (top == first) - (top == second))
        table = ranter(f"{first}S {second}H", pack=f"{top}D", kings=True, lives=1)
        table.play("swap" if RANK[table.view(0).hand[0]] <= swaps_up_to else "stand")
        dealer = table.view(1)
        held = RANK[dealer.hand[0]]
        draws = held < RANK[dealer.parted_with[0]] if dealer.parted_with else held <= draws_up_to
        first_card, dealers_card = table.play("draw" if draws else "stand").held
        higher += ways * (RANK[first_card] > RANK[dealers_card])
    assert Fraction(higher, 52 * 51 * 50) == Fraction(chance, 5525)


def test_the_deal_that_put_a_player_out_stays_in_their_hand_to_the_end():
    table = ranter("9H KD 8S 7C", pack="2D", lives=1).play("stand stand stand draw")
    knockout = table.recap_for(3)
    assert knockout.title == "Showdown of deal 1"
    assert knockout.own == ("You drew 2♦. You lost a life.",)
    assert table.finish().recap_for(3) == knockout
    assert table.recap.title == "Showdown of deal 3"
    assert table.hand(3).prompt == "You are out of lives."
    finals = sorted(RANTER.wording.final_score(table.view(), seat) for seat in range(4))
    assert finals == ["1 life left", "out in deal 1", "out in deal 2", "out in deal 3"]


def test_an_earlier_life_lost_is_not_taken_for_the_knockout():
    table = ranter("2S 2H 9C", then="9S 3S", ties="all").with_scores(1, 2, 3).play("stand stand stand")
    table.play("stand stand")
    assert table.state.scores == (0, 0, 3)
    assert [table.recap_for(seat).lines[1].partition("Out: ")[2] for seat in (0, 1)] == ["Ann.", "Bob."]


def test_a_game_stored_without_its_knockouts_still_says_who_is_out():
    view = replace(ranter("2C 9H KD", lives=1).play("stand " * 5).view(0), knockouts=())
    assert RANTER.wording.final_score(view, 0) == "out"
    assert RANTER.scene(view).showdown.title == "Showdown of deal 2"
    assert RANTER.scene(view).showdown.own == ()


def test_only_those_whose_turn_is_still_to_come_may_choose_early():
    table = ranter("2C 9H KD 5S 6S", lives=1).play("stand " * 6)
    assert table.state.turn == 3
    assert table.state.dealer == 1
    early = [RANTER.play.early(table.view(seat)) for seat in (None, *range(5))]
    assert early == [(), (), ("stand", "draw"), (), (), ("stand", "swap")]
    assert [key.label for key in table.hand(4).early] == [
        "Stand, unless my card changes",
        "Swap, unless my card changes",
    ]
    assert not any(RANTER.play.early(table.finish().view(seat)) for seat in range(5))


def test_a_replay_shows_every_card():
    table = ranter("3C 9H KD 5S", pack="2D", kings=True)
    assert [table.replayed(move) for move in ("swap", "swap", "stand", "draw")] == [
        "Ann swapped 3♣ for 9♥.",
        "Bob tried to swap, but Cy showed K♦.",
        "Cy kept K♦.",
        "Dee drew 2♦ in place of 5♠.",
    ]
