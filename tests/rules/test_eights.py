"""The play and wording of Crazy Eights, by example."""

from dataclasses import replace
from statistics import mean

import pytest

from rules.cards import PACK, name
from rules.eights import EIGHTS
from rules.eights.play import RESHUFFLES
from rules.record import write_deal
from rules.simulate import play_game
from tests.games.eights import check_shuffles, referee
from tests.rules.helpers import Stacked, Table


def table_with(*hands, top="7D", pack=None, discards="", **chosen):
    """Ann is on turn. Unless `pack` is given, it holds every other card."""
    table = Table(EIGHTS, len(hands), Stacked(len(hands) - 1, {}), **chosen)
    held, pile = tuple(tuple(hand.split()) for hand in hands), (*discards.split(), top)
    rest = [card for card in PACK if card not in sum(held, pile)] if pack is None else pack.split()
    table.state = replace(table.state, dealt=held, hands=held, discards=pile, suit=top[-1], pack=tuple(rest))
    return table


def without_reshuffles(table):
    table.state = replace(table.state, reshuffles=RESHUFFLES)
    return table


@pytest.mark.parametrize(("specials", "starter", "buried"), [(True, "5C", "8C 2C QC AC"), (False, "2C", "8C")])
def test_a_card_with_a_power_is_buried_instead_of_starting(specials, starter, buried):
    top = " ".join([*PACK[:14], "8C 2C QC AC 5C"])
    table = Table(EIGHTS, 2, Stacked(1, {"deal/1": top}), specials=specials)
    assert table.state.discards == (starter,)
    assert " ".join(table.state.pack).endswith(buried)
    assert write_deal(table.finish().deals[0])["starter"] == starter


def test_suit_rank_and_eights_fit_and_drawing_is_always_allowed():
    assert table_with("3D 7C 8S 9H", "4H").legal == {"play:3D", "play:7C", "play:8S", "draw"}


def test_after_one_draw_any_fitting_card_may_be_played_on_the_same_clock():
    table = table_with("3D 9H", "4H", pack="5D 6D").play("draw")
    assert table.legal == {"play:3D", "play:5D", "pass"}
    assert table.step.same_turn
    assert EIGHTS.play.automatic(table.view(0)) is None
    assert table.play("pass").state.turn == 1
    assert not table.step.same_turn


def test_an_eight_names_the_suit_unless_it_is_the_last_card():
    table = table_with("8S 9H", "4H 4S 8C").play("play:8S")
    assert table.legal == {"suit:S", "suit:H", "suit:D", "suit:C"}
    assert table.step.same_turn
    assert table.play("suit:H").legal == {"play:4H", "play:8C", "draw"}
    assert {"Top card: 8♠", "Suit to follow: ♥ Hearts"} <= set(table.hand(1).lines)
    assert table_with("8S", "4H").play("play:8S").state.turn is None


@pytest.mark.parametrize(
    ("size", "card", "specials", "turn"),
    [
        (4, "QD", True, 2),
        (2, "QD", True, 0),
        (4, "AD", True, 3),
        (2, "AD", True, 1),
        (4, "QD", False, 1),
        (4, "AD", False, 1),
    ],
)
def test_a_queen_skips_and_an_ace_reverses(size, card, specials, turn):
    table = table_with(f"{card} 9H", *["4H", "5H", "6H"][: size - 1], specials=specials)
    assert table.play(f"play:{card}").state.turn == turn


def test_twos_pile_up_and_the_penalty_is_one_press():
    table = table_with("2D 9H", "2S 4H", "8C 3S").play("play:2D")
    assert table.legal == {"play:2S", "draw"}
    assert table.play("play:2S").legal == {"draw"}
    assert table.hand(2).lines[-1] == "You have no two, so draw 4 cards and miss your turn."
    assert EIGHTS.play.automatic(table.view(2)) is None
    for _ in range(3):
        assert table.play("draw").step.same_turn
        assert EIGHTS.play.automatic(table.view(2)) == "draw"
        assert table.legal == {"draw"}
    assert table.play("draw").state.turn == 0
    assert not table.step.same_turn
    assert len(table.state.hands[2]) == 6
    assert table.text.news[-1] == "Cy picked up 4 cards."
    assert table.hand(2).news == "You drew A♠ 4♠ 5♠ 6♠."
    assert table.legal == {"draw"}
    assert table.play("draw").state.turn == 0


def test_a_penalty_is_cut_short_by_an_empty_pack():
    table = without_reshuffles(table_with("2D 9H", "4H", pack="5C")).play("play:2D draw")
    assert table.state.turn == 0
    assert table.held[1] == "4H 5C"


def test_passing_a_penalty_with_nothing_to_draw_does_not_block_the_deal():
    table = without_reshuffles(table_with("2D 9H", "4D 5C", pack="")).play("play:2D")
    assert table.hand(1).lines[-1].startswith("Only a two fits")
    assert table.play("pass pass").legal == {"play:4D"}


def test_the_discards_are_reshuffled_only_when_a_card_is_wanted():
    table = table_with("9H", "4H", pack="5C", discards="3S 4S").play("draw pass")
    assert table.state.pack == ()
    assert table.state.reshuffles == 0
    table.play("draw pass")
    assert table.held[1] == "4H 3S"
    assert table.state.pack == ("4S",)
    assert table.state.discards == ("7D",)
    assert table.text.news[-3:] == ("The discards were reshuffled.", "Bob drew from the pack.", "Bob passed.")


def test_with_nothing_to_draw_a_player_must_play_and_a_round_of_passes_ends_the_deal():
    table = without_reshuffles(table_with("3D KH", "AS", "10C", pack="", discards="3S"))
    assert table.legal == {"play:3D"}
    assert table.play("play:3D pass pass").state.turn == 0
    assert table.play("pass").state.scores == (10, 1, 10)
    assert EIGHTS.winners(table.deals) == (1,)
    assert table.recap.lines[0].startswith("Nobody could play or draw.")


def test_cards_left_count_against_their_holder():
    table = table_with("2D", "8S KH AC", "5S").play("play:2D")
    assert table.state.scores == (0, 61, 5)
    assert EIGHTS.winners(table.deals) == (0,)
    assert table.recap.lines[1:] == ("Bob: 8♠ K♥ A♣ · 61 points", "Cy: 5♠ · 5 points")
    assert table.recap_for(1).own == ("Your cards cost you 61 points.",)


def test_the_game_goes_on_until_the_target_and_the_lowest_totals_share_the_win():
    table = table_with("3D", "KH", "5S", target=50).with_scores(5, 39, 0).play("play:3D")
    assert table.state.number == 2
    assert table.state.dealer == 0
    assert table.state.turn == 1
    table = table_with("3D", "KH", "5S", target=50).with_scores(5, 40, 0).play("play:3D")
    assert table.state.turn is None
    assert EIGHTS.winners(table.deals) == (0, 2)


def test_a_drawn_card_is_shown_to_its_holder_alone():
    table = table_with("9H", "4H", pack="KC 6D").play("draw")
    assert "You drew K♣." in table.hand(0).lines
    table.play("pass")
    for seat in (None, 1):
        assert "KC" not in repr(vars(table.view(seat)))
    assert "K♣" not in repr((table.text, table.hand(1)))


def test_a_hand_of_forty_is_all_in_the_text_and_only_what_fits_has_a_key():
    cards = sorted((card for card in PACK if card != "7D"), key=lambda card: card[-1] != "D" and card[0] not in "78")
    hand = table_with(" ".join(cards[:40]), cards[40]).hand(0)
    assert len(hand.keys) == 12 + 3 + 3 + 1
    assert hand.keys[-1].label == "Draw"
    (line,) = (line for line in hand.lines if line.startswith("You hold 40 cards"))
    assert len(line) < 170
    assert all(name(card) in line for card in cards[:40])


def test_counts_direction_and_a_last_card_are_on_the_table_and_in_the_hand():
    table = table_with("AD 9H", "4H 5H 6H", "3D 3S").play("play:AD")
    assert table.text.standing == ("❗last card", "3 cards", "2 cards")
    assert "-# 🔄 Reversed: Cy, then Bob" in table.text.centre
    assert "-# 🔄 Reversed: Cy, then Bob" in table.hand(2).lines
    assert "Play changed direction." in table.hand(2).news
    assert table.scene().direction == -1
    assert [key.move for key in table.hand(1).keys] == ["draw", "pass"]


def test_the_lesson_leaves_out_powers_that_are_off():
    def taught(specials):
        return " ".join(EIGHTS.wording.lesson_for({"target": 100, "specials": specials}).steps)

    assert "queen" in taught(True)
    assert "queen" not in taught(False)
    assert "100 points" in taught(False)


def test_tallies():
    table = table_with("8S 9H", "4C", pack="5C 6C").play("draw play:8S suit:C play:4C")
    assert [EIGHTS.play.tallies(table.state.options, table.deals, seat) for seat in (0, 1)] == [
        {"times gone out": 0, "eights played": 1, "biggest hand": 3},
        {"times gone out": 1, "eights played": 0, "biggest hand": 1},
    ]


def test_long_deals_pass_the_referee_and_follow_from_the_seed():
    records = [play_game(EIGHTS, ["random"] * 7, {"target": 0, "specials": True}, 2, index) for index in range(12)]
    assert max(sum("card" in move for move in written["deals"][0]["moves"]) for written in records) > 60
    for written in records:
        referee(written)
        check_shuffles(written)


@pytest.mark.parametrize(
    ("size", "target", "specials", "games"), [(2, 0, True, 60), (7, 0, False, 30), (4, 100, True, 12)]
)
def test_usual_moves_is_near_the_truth(size, target, specials, games):
    chosen = {"target": target, "specials": specials}
    records = (play_game(EIGHTS, ["normal"] * size, chosen, 1, index) for index in range(games))
    moves = mean(sum(len(deal["moves"]) for deal in written["deals"]) for written in records)
    assert EIGHTS.play.usual_moves(size, chosen) == pytest.approx(moves, rel=0.25)
