from collections import Counter

import pytest

from rules.game import IllegalMoveError
from rules.sixteen import SIXTEEN
from rules.sixteen.lesson import COUNTING
from rules.state import leaders
from rules.verify import RecordError, verify
from tests.rules.helpers import Stacked, Table, everything_shown, simulated

GOING_OVER = "If a new card leaves you over 16, you must stand."
CUT = ["KS", "QS", "JS", "10S", "9S", "8S", "7S", "6S", "5S", "4S"]


def sixteen(*turns, **options):
    """Each of `turns` tops the pack for seat 0, 1, … in the first deal, which the last seat banks."""
    turns = (*turns, "")[: max(len(turns), 2)]
    tops = {f"deal/1/turn/{number}": cards for number, cards in enumerate(turns, 1)}
    return Table(SIXTEEN, len(turns), Stacked(None, tops | {"cut/1": " ".join(CUT)}), **options)


def showdown(*hands, **options):
    """Everyone draws to the hand given and stands."""
    return sixteen(*hands, **options).play(" ".join("draw " * (len(hand.split()) - 2) + "stand" for hand in hands))


def test_two_to_ten_play():
    assert list(SIXTEEN.seats) == list(range(2, 11))


def test_the_pack_has_45_cards_with_no_sixes_and_one_eight():
    state = sixteen("").state
    cards = state.pack + state.hands[0]
    assert Counter(card[:-1] for card in set(cards)) == dict.fromkeys(["10", *"A234579JQK"], 4) | {"8": 1}
    assert len(cards) == 45
    assert "8D" in cards


@pytest.mark.parametrize(("cards", "total"), [("AS 2S", 3), ("JS QS", 20), ("KS 10S", 20), ("8D 7S", 15)])
def test_aces_count_one_and_court_cards_ten(cards, total):
    assert sixteen(cards).view(0).total == total


def test_the_lowest_cut_from_the_full_pack_banks_first_and_the_ace_is_low():
    table = Table(SIXTEEN, 3, Stacked(None, {"cut/1": "6S AH 8C"}))
    assert table.state.dealer == 1
    assert table.state.turn == 2
    assert table.text.centre == ("-# Lowest cut is banker: Ann 6♠ · Bob A♥ · Cy 8♣",)


def test_those_tied_for_the_lowest_cut_again():
    table = Table(SIXTEEN, 3, Stacked(None, {"cut/1": "2S 9H 2C", "cut/2": "KS KH", "cut/3": "QD JD"}))
    assert table.state.dealer == 2
    assert table.text.centre[1:] == ("-# Cut again: Ann K♠ · Cy K♥", "-# Cut again: Ann Q♦ · Cy J♦")
    assert SIXTEEN.play.opening(table.state)["cut"][2] == [{"seat": 0, "card": "QD"}, {"seat": 2, "card": "JD"}]


def test_everyone_banks_once_and_the_banker_plays_last():
    deals = sixteen("", "", "").play("stand " * 9).deals
    assert [deal.dealer for deal in deals] == [2, 0, 1]
    assert [[played.seat for played in deal.moves] for deal in deals] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


def test_two_cards_are_dealt_when_a_turn_begins():
    table = sixteen("KS 4H", "9C 2D")
    assert table.held == ["KS 4H", ""]
    assert table.hand(1).lines[-1] == "Your two cards come when your turn begins."
    assert table.play("stand").held == ["KS 4H", "9C 2D"]


def test_an_exchange_replaces_a_card_with_the_top_of_the_pack_as_often_as_one_likes():
    table = sixteen("KS 4H 2C 3C 5C").play("exchange:KS exchange:2C exchange:4H")
    assert table.held[0] == "3C 5C"
    assert table.state.waste == ("KS", "2C", "4H")
    assert table.step.same_turn
    assert table.hand(0).lines == (
        f"-# {COUNTING} Thrown away: K♠ 2♣ 4♥",
        "You exchanged 4♥ for 5♣.",
        "## 3♣ 5♣",
        "Total 8, under 16",
        GOING_OVER,
    )


def test_a_hand_dealt_over_16_may_be_exchanged_but_not_drawn_to():
    table = sixteen("KS 9H")
    assert table.legal == {"stand", "exchange:KS", "exchange:9H"}
    assert table.hand(0).lines[-2:] == (
        "Total 19, over 16",
        f"Over 16, you can only exchange a card or stand. {GOING_OVER}",
    )


def test_after_a_draw_there_are_more_draws_but_no_exchanges():
    table = sixteen("2S 4H 3C 5C").play("draw")
    assert table.legal == {"stand", "draw"}
    assert table.hand(0).news == "You drew 3♣."
    assert table.hand(0).lines[-1].startswith("After a draw you can't exchange")
    assert table.play("draw").held[0] == "2S 4H 3C 5C"


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        pytest.param("9S 7H", "", id="dealt 16"),
        pytest.param("9S 2H 7H", "exchange:2H", id="16 by an exchange"),
        pytest.param("9S 2H 5H", "draw", id="16 by a draw"),
        pytest.param("9S 2H KH", "exchange:2H", id="over by an exchange"),
        pytest.param("KS QH JH", "exchange:KS", id="still over after an exchange"),
        pytest.param("9S 2H KH", "draw", id="over by a draw"),
    ],
)
def test_only_stand_is_left_and_the_player_must_press_it(cards, moves):
    table = sixteen(cards).play(moves)
    assert table.state.turn == 0
    assert table.legal == {"stand"}
    assert SIXTEEN.play.automatic(table.view(0)) is None
    reason = "At 16 your hand is finished." if table.view(0).total == 16 else "Your new card left you over 16."
    assert table.hand(0).lines[-1] == f"{reason} Press Stand: nobody else can see your total."


def test_only_stand_is_left_when_the_pack_is_empty_and_the_next_player_gets_it_back():
    table = sixteen("AS 2S")
    for _ in range(43):
        table.play(f"exchange:{table.state.hands[0][1]}")
    assert table.state.pack == ()
    assert table.view(0).total == 11
    assert table.legal == {"stand"}
    assert table.hand(0).lines[-1].startswith("The pack is empty.")
    assert len(table.play("stand").state.pack) == 41


def test_the_table_shows_only_how_many_cards_were_exchanged_and_drawn():
    table = sixteen("KS 4H 2C 3C 5C", "9S 7H", "2D 3D 4D").play("exchange:KS exchange:2C draw stand stand draw")
    assert table.text.news[1:] == (
        "Ann stood: 2 cards exchanged and 1 card drawn.",
        "Bob stood.",
        "Cy, so far: 1 card drawn.",
    )


@pytest.mark.parametrize(
    ("hands", "moves"),
    [
        (["9S 7H", "9S 2H", "9S KH"], "stand"),
        (["9S 2H 7H", "9S 2H 3H", "9S 2H KH"], "exchange:2H stand"),
        (["5S 3H 8D", "5S 3H 2D", "5S 3H KD", "KS 5H AD"], "draw stand"),
    ],
)
def test_nothing_shown_to_others_tells_a_16_or_a_bust_from_any_other_hand(hands, moves):
    def watched(cards):
        table = sixteen(cards, "2C 3C", "4C 5C")
        for move in [*moves.split(), "stand"]:
            yield SIXTEEN.play.automatic(table.view(table.state.turn))
            yield table.play(move).step.same_turn
            yield [everything_shown(SIXTEEN, table.state, seat) for seat in (None, 1, 2)]

    first, *others = (list(watched(cards)) for cards in hands)
    assert others == [first] * len(others)


def test_the_waste_goes_back_into_the_pack_and_finished_hands_stay_out():
    table = sixteen("KS 4H 2C", "KS 3D").play("exchange:KS stand")
    assert table.held == ["4H 2C", "KS 3D"]
    assert table.state.waste == ()
    assert len(table.state.pack) == 41
    assert not {"4H", "2C"} & set(table.state.pack)
    assert table.recap is None


def test_a_16_wins_a_chip_for_each_player_and_under_costs_one_and_over_one_a_point():
    table = showdown("9S 7H", "KS 5H", "2S 3S", "KH 9H")
    assert table.state.scores == (24, 9, 9, 7)
    assert table.recap.lines == (
        "Ann 9♠ 7♥ = 16 · wins 14 chips",
        "Bob K♠ 5♥ = 15 · pays 1 chip",
        "Cy 2♠ 3♠ = 5 · pays 1 chip",
        "Dee K♥ 9♥ = 19 · pays 3 chips",
        "Best hand: Ann, with 16.",
    )
    assert [(shown.caption, shown.mark) for shown in table.recap.shown[::3]] == [
        ("16 · +14", "won"),
        ("19 · −3", "lost"),
    ]
    assert [table.recap_for(seat).own for seat in (0, 3)] == [
        ("You won 4 chips for exactly 16. The best hand won you 10 chips.",),
        ("You paid 3 chips for being over 16.",),
    ]


def test_16_with_the_eight_of_diamonds_wins_two_for_each_player_instead():
    table = showdown("8D 5S 3S", "2S 2H", "3H 3D")
    assert table.state.scores == (26, 9, 9)
    assert table.recap_for(0).own == ("You won 6 chips for 16 with 8♦. The best hand won you 10 chips.",)


def test_the_eight_of_diamonds_earns_nothing_without_16():
    assert showdown("8D 7S", "9S 7H").state.scores == (9, 22)


def test_the_best_hand_may_be_under_16_and_still_pays_its_chip():
    table = showdown("2S 2H", "KS 7H")
    assert table.recap_for(0).own == ("You paid 1 chip for being under 16. The best hand won you 10 chips.",)


def test_a_shared_best_hand_is_rounded_down():
    table = showdown("KS 5S", "QS 5H", "JS 5D", "2S 2H")
    assert table.state.scores == (12, 12, 12, 9)
    assert table.recap.lines[-1] == "Best hand: Ann, Bob and Cy, with 15."


def test_the_prize_card_does_not_break_a_tie_for_the_best_hand():
    assert showdown("8D 5S 3S", "9S 7H").state.scores == (19, 17)


def test_when_all_are_bust_the_best_hand_is_unpaid():
    table = showdown("KS 7S", "KH 5H QH")
    assert table.state.scores == (9, 1)
    assert table.recap.lines[-1] == "Everyone was over 16, so the prize for the best hand is unpaid."


def test_chips_sets_the_start_and_can_fall_into_debt():
    assert sixteen("").state.scores == (10, 10)
    assert showdown("KS 7S", "KH QH", chips=0).text.standing == ("−1 chip", "−4 chips")


def test_most_chips_after_the_last_deal_wins():
    table = showdown("9S 7H", "KH QH").play("stand stand")
    assert table.state.turn is None
    assert table.state.scores == (31, 5)
    assert leaders(table.state.scores) == (0,)
    assert SIXTEEN.play.tallies(table.state.options, table.deals, 0) == {"sixteens": 1, "net chips": 21}


def test_equal_chips_share_the_win():
    table = showdown("2S 3S", "KH 5H").play("stand stand")
    assert table.state.turn is None
    assert table.state.scores == (18, 18)
    assert leaders(table.state.scores) == (0, 1)


def test_with_draws_off_there_are_only_exchanges():
    table = sixteen("2S 3S", draws=False)
    assert table.legal == {"stand", "exchange:2S", "exchange:3S"}
    assert [key.label for key in table.hand(0).keys] == ["Stand", "Exchange 2♠", "Exchange 3♠"]


def test_exchanges_limits_each_turn_and_leaves_draws():
    table = sixteen("2S 3S 4S 5S", "2H 3H", exchanges=2).play("exchange:2S exchange:3S")
    assert table.legal == {"stand", "draw"}
    assert table.hand(0).lines[-1].startswith("You have no exchanges left: draw, or stand.")
    with pytest.raises(IllegalMoveError):
        table.play("exchange:4S")
    assert "exchange:2H" in table.play("stand").legal


@pytest.mark.parametrize(
    ("cards", "moves", "options", "choice"),
    [
        ("9H KS", "", {}, "exchange:KS"),
        ("9H 8D", "", {}, "exchange:9H"),
        ("9H KS QS", "exchange:KS", {}, "stand"),
        ("9H 2S", "", {}, "draw"),
        ("2H 3S 4S", "draw", {}, "draw"),
        ("9H 2S", "", {"draws": False}, "stand"),
        ("9H 3S", "", {}, "stand"),
        ("9H 7S", "", {}, "stand"),
    ],
)
def test_easy_exchanges_its_higher_card_over_16_and_draws_at_11_or_less(cards, moves, options, choice):
    assert sixteen(cards, **options).play(moves).choice() == choice


def test_a_record_with_a_changed_cut_is_refused():
    with pytest.raises(RecordError, match="'cut' is"):
        verify(simulated("sixteen", 3) | {"cut": []})


def test_a_new_card_takes_the_place_of_the_old_and_no_other_button_moves():
    table = sixteen("KS 4H 2C 3C 5C AD")
    places = [
        [key.card or key.move for key in table.play(move).hand(0).keys]
        for move in ("exchange:KS", "exchange:2C", "exchange:4H", "draw", "stand")
    ]
    cards = ["2C 4H", "3C 4H", "3C 5C", "3C 5C AD", "3C 5C AD"]
    assert places == [["stand", "draw", *held.split()] for held in cards]


def test_a_replay_shows_every_card_and_total():
    table = sixteen("KS 9H 4C 3D")
    assert [table.replayed(move) for move in ("exchange:KS", "draw", "stand")] == [
        "Ann exchanged K♠ for 4♣, making 13.",
        "Ann drew 3♦, making 16.",
        "Ann stood on **16**.",
    ]
