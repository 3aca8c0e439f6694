"""The play and wording of Spades, Euchre and Oh Hell, by example and against OpenSpiel."""

from itertools import pairwise

import pytest

from rules.euchre import EUCHRE
from rules.oh_hell import OH_HELL
from rules.scene import Mark
from rules.spades import SPADES
from tests.rules.bidding_oracle import check_game
from tests.rules.helpers import Stacked, Table, share_won
from tests.rules.test_hearts import plays, suit

EUCHRE_HANDS = "JH JD AH KH AS", "9S 10S 9C 10C 9D", "QS KS QC KC 10D", "JS JC AC QD 10H"


def dealt(game, *hands, starter="", size=4, **chosen):
    """The last seat deals these cards. Hands that are short or missing are filled from the rest, in pack order."""
    each = game.play.cards_each({"cards": 5} | chosen, 1)
    hands = [hand.split() for hand in (*hands, *[""] * size)[:size]]
    rest = (card for card in game.play.pack if card != starter and not any(card in hand for hand in hands))
    full = [hand + [next(rest) for _ in range(each - len(hand))] for hand in hands]
    pack = " ".join(card for cards in zip(*full, strict=True) for card in cards)
    return Table(game, size, Stacked(size - 1, {"deal/1": f"{pack} {starter}"}), **chosen)


def bids(numbers):
    return " ".join(f"bid:{number}" for number in numbers.split())


def all_spades_to_ann(**chosen):
    return dealt(SPADES, suit("S"), suit("H"), suit("D"), suit("C"), **chosen)


def test_euchres_legal_moves_and_scores_equal_openspiels():
    games = [check_game(EUCHRE, 4, index, target=15, stick=index % 2 == 0) for index in range(12)]
    gains = {max(new.scores[0] - old.scores[0], 0) for deals in games for old, new in pairwise(deals)}
    assert gains >= {0, 1, 2}
    moves = [[played.move for played in deal.moves] for deals in games for deal in deals]
    assert ["pass"] * 8 in moves
    assert sum("alone" in each for each in moves) > 10


@pytest.mark.parametrize("size", OH_HELL.seats)
def test_oh_hells_legal_moves_and_scores_equal_openspiels(size):
    assert [len(check_game(OH_HELL, size, index, cards=7)) for index in range(3)] == [7, 7, 7]


def test_a_sides_bids_stop_at_thirteen_and_nil_stands_apart():
    table = all_spades_to_ann().play(bids("11 3"))
    assert table.legal == set(bids("0 1 2").split())
    assert [key.label for key in table.ask(2).keys] == ["1", "2"]
    assert [key.label for key in table.ask(2).apart] == ["Nil: no tricks"]


@pytest.mark.parametrize(
    ("called", "before", "after", "told"),
    [
        ("12 1 1 1", 0, (130, -20), "bid 13 and took 13: +130."),
        ("11 0 0 2", 0, (212, 80), "Cy made nil."),
        ("0 1 12 1", 0, (21, -20), "Ann failed at nil."),
        ("9 1 1 1", 17, (20, -20), "Ten bags cost 100."),
        ("9 1 1 1", -23, (-20, -20), "Ten bags cost 100."),
        ("9 1 1 1", 16, (119, -20), "+103."),
    ],
)
def test_spades_scores_contracts_nils_and_bags(called, before, after, told):
    table = all_spades_to_ann(target=500).with_scores(before, 0, before, 0).play(bids(called)).finish_deal()
    assert table.state.scores == after * 2
    assert table.recap.lines[1].endswith(told)


def test_spades_ends_at_minus_the_target_too():
    table = all_spades_to_ann(target=200).with_scores(0, -180, 0, -180).play(bids("12 1 1 1")).finish_deal()
    assert table.state.turn is None
    assert SPADES.winners(table.deals) == (0, 2)


def test_no_spade_is_led_until_one_is_played():
    table = dealt(SPADES, suit("H").replace("2H", "2S"), suit("S").replace("2S", "3D"), "2H").play(bids("1 1 1 1"))
    assert "play:2S" not in table.legal
    assert table.scene(0).prompt == "Your side needs 2 more tricks. Your lead. No spades until one is played."
    assert {"play:AS", "play:3D"} <= table.play(plays("AH 3S 2H 2C")).legal


def test_euchres_second_jack_is_sorted_and_marked_as_a_trump():
    table = dealt(EUCHRE, *EUCHRE_HANDS, starter="9H").play("trump:H discard:QD partner")
    *_, trumps = table.scene(0).hand
    assert trumps.cards == ("KH", "AH", "JD", "JH")
    assert trumps.marks == (Mark("JD", "trump", "trump"),)


def test_the_dealer_keeps_the_card_turned_up_and_nobody_else_learns_the_discard():
    table = dealt(EUCHRE, *EUCHRE_HANDS, starter="9H").play("trump:H")
    assert table.legal == {f"discard:{card}" for card in EUCHRE_HANDS[3].split()}
    table.play("discard:QD alone").finish_deal()
    assert not any("QD" in repr(vars(table.view(seat))["last"]) for seat in (None, 0, 1, 2))


def test_a_lone_player_scores_four_for_all_five_while_the_partner_sits_out():
    table = dealt(EUCHRE, *EUCHRE_HANDS, starter="9H").play("trump:H discard:QD alone")
    assert table.scene().seats[2].is_out
    table.play(plays("JH 9S 9H JD 10S 10H")).finish_deal()
    assert table.state.scores == (4, 0, 4, 0)
    assert EUCHRE.play.tallies(table.state.options, table.deals, 0) == {"trumps made": 1, "marches": 1, "euchres": 0}


def test_oh_hells_dealer_is_told_why_a_bid_is_dead():
    table = dealt(OH_HELL, size=3, cards=3).play(bids("1 1"))
    assert table.legal == set(bids("0 2 3").split())
    assert [key.label for key in table.ask(2).keys] == ["0", "1", "2", "3"]
    assert "you can't bid 1" in table.scene(2).prompt


@pytest.mark.parametrize(
    ("game", "chosen", "least"),
    [(SPADES, {"target": 0}, 0.65), (EUCHRE, {"target": 3}, 0.65), (OH_HELL, {"cards": 7}, 0.35)],
    ids=["spades", "euchre", "oh-hell"],
)
def test_normal_beats_easy(game, chosen, least):
    assert share_won(game, "normal", 60, **chosen) > least
