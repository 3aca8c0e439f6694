"""Cribbage's play and wording, by example. The last seat deals, so seat 0 leads."""

import re
from dataclasses import replace

import pytest

from rules.cards import name
from rules.cribbage import CRIBBAGE
from rules.game import IllegalMoveError
from rules.wording import Race
from tests.rules.helpers import CARD, Stacked, Table, everything_shown, seeded

ANN, BOB = "4C 5H 6S KD 9C QC", "7D 8D 9H 9S AH 3S"
DISCARDS = "discard:9C discard:QC discard:AH discard:3S"
PLAYS = "play:6S play:9H play:KD play:4C play:7D play:5H play:8D play:9S"


def dealt(*hands, then="2H"):
    """`then` is what follows the hands in the pack."""
    cards = [card for each in zip(*map(str.split, hands), strict=True) for card in each]
    return Table(CRIBBAGE, len(hands), Stacked(len(hands) - 1, {"deal/1": " ".join([*cards, then])}))


def ready(*hands, then="2H"):
    """Everyone has discarded down to the first four cards listed."""
    table = dealt(*hands, then=then)
    for seat, hand in enumerate(hands):
        table.play(" ".join(f"discard:{card}" for card in hand.split()[4:]), seat)
    return table


def cards_seen(table, seat):
    view, *wording = everything_shown(CRIBBAGE, table.state, seat)
    return {*map(name, CARD.findall(repr(vars(view)))), *re.findall(r"\w+[♠♥♦♣]", repr(wording))}


def test_all_discard_at_once_on_one_clock():
    table = dealt(ANN, BOB)
    steps = [table.play(move, seat).step for seat, move in [(1, "discard:AH"), (0, "discard:9C"), (1, "discard:3S")]]
    assert [(step.state.acting, step.same_turn) for step in steps] == [((0, 1), True), ((0, 1), True), ((0,), True)]
    with pytest.raises(IllegalMoveError):
        table.play("discard:7D", 1)
    table.play("discard:QC")
    assert table.state.acting == (0,)
    assert not table.step.same_turn
    assert table.view().starter == "2H"


def test_the_crib_and_the_starter_are_secret_until_their_time():
    table = dealt("4C 5H 6S KD 9C", "7D 8D 9H 9S AH", "2C 3C 10C JC QS", then="KS 2H")
    crib = {"9♣", "A♥", "Q♠", "K♠"}
    table.play("discard:9C discard:AH")
    assert not any("2♥" in cards_seen(table, seat) for seat in (None, 0, 1, 2))
    table.play("discard:QS")
    while not table.deals:
        seen = [cards_seen(table, seat) & {*crib, "2♥"} for seat in (None, 0, 1, 2)]
        assert seen == [{"2♥"}, {"2♥", "9♣"}, {"2♥", "A♥"}, {"2♥", "Q♠"}]
        table.play(table.choice())
    assert crib <= cards_seen(table, None)
    assert dict(table.deals[0].turned) == {"starter": "2H", "kitty": "KS"}


@pytest.mark.parametrize("size", CRIBBAGE.seats)
def test_nothing_shown_depends_on_the_pack_or_on_the_discards_of_others(size):
    table = Table(CRIBBAGE, size, seeded(size))
    while not table.deals:
        state = table.state
        for seat in (None, *range(size)):
            own, spare = () if seat is None else state.dealt[seat], iter(state.pack[1:])
            crib = tuple(card if card in own else next(spare) for card in state.crib)
            twin = replace(state, crib=crib, pack=state.pack[::-1])
            assert everything_shown(CRIBBAGE, twin, seat) == everything_shown(CRIBBAGE, state, seat)
        table.play(table.choice())


def test_a_deal_is_pegged_and_counted_aloud():
    table = ready(ANN, BOB).play(PLAYS)
    assert table.recap.lines == (
        "Bob 9♠ → 29: one for the last card",
        "Points scored in play: Ann +1 · Bob +3",
        "Starter: 2♥",
        "Ann 4♣ 5♥ 6♠ K♦ +7: fifteen two, fifteen four, and a run of three is seven",
        "Bob 7♦ 8♦ 9♥ 9♠ +10: fifteen two, a pair is four, a run of three is seven, and a run of three is ten",
        "Bob's crib A♥ 3♠ 9♣ Q♣ +7: fifteen two, fifteen four, and a run of three is seven",
    )
    assert [(shown.seat, shown.caption) for shown in table.recap.shown] == [(0, "+7"), (1, "+10"), (1, "crib +7")]
    assert table.recap_for(1).own == ("You scored 20 points in this deal.",)
    assert table.scene().track == Race(121, pegs=(8, 20), back_pegs=(1, 13))
    assert table.state.number == 2
    assert table.state.dealer == 0


def test_a_player_who_cannot_play_is_skipped_and_leads_after_the_go():
    table = ready(ANN, BOB).play("play:6S play:9H play:KD")
    assert table.hand(0).news == "Ann played K♦, making 25. Bob could not play on 25."
    assert table.hand(0).centre[:2] == ("## Count: 25", "6♠ 9♥ K♦")
    table.play("play:4C")
    assert table.text.news[-1] == (
        "Ann played 4♣, making 29. Nobody could play on 29. Ann scored: one for the go (1 pegged in this deal)."
    )
    assert table.state.turn == 1
    assert table.view().count == 0
    assert table.state.scores == (1, 2)


def test_thirty_one_scores_two_and_no_go():
    table = ready(ANN, BOB).play("play:KD play:8D play:4C play:9H")
    assert table.text.news[-1] == "Bob played 9♥, making 31. Bob scored: thirty-one for two (2 pegged in this deal)."
    assert table.state.turn == 0
    assert table.state.scores == (0, 2)


def test_buttons_say_what_a_card_would_make_and_why_one_is_dead():
    table = ready(ANN, BOB).play("play:6S")
    assert [key.label for key in table.hand(1).keys] == ["7♦ → 13", "8♦ → 14", "9♥ → 15 (+2)", "9♠ → 15 (+2)"]
    table.play("play:9H play:5H play:7D")
    assert [key.label for key in table.hand(0).keys] == ["4♣ → 31 (+2)", "K♦"]
    assert table.hand(0).lines[-1] == "The count may not pass 31."


def test_only_a_last_card_is_played_without_asking():
    table = ready(ANN, BOB).play("play:6S play:9H play:5H play:7D")
    assert table.legal == {"play:4C"}
    assert CRIBBAGE.play.automatic(table.view(0)) is None
    assert CRIBBAGE.play.automatic(table.play("play:4C play:8D").view(0)) == "play:KD"


def test_a_jack_as_starter_scores_for_the_dealer_and_can_win():
    assert ready(ANN, BOB, then="JH").text.news[-1] == "The starter is a jack: two for his heels to Bob."
    table = dealt(ANN, BOB, then="JH").with_scores(120, 120).play(DISCARDS)
    assert table.state.scores == (120, 121)
    assert table.state.turn is None
    assert table.recap.shown == ()
    assert "two for his heels" in table.recap.lines[1]
    assert cards_seen(table, None) == {"J♥"}


def test_the_game_ends_in_the_middle_of_the_play():
    table = ready(ANN, BOB).with_scores(120, 120).play("play:6S play:9H")
    assert table.state.scores == (120, 121)
    assert CRIBBAGE.winners(table.deals) == (1,)
    assert cards_seen(table, None) == {"6♠", "9♥", "2♥"}


def test_the_leader_counts_out_before_the_dealer_shows():
    table = ready(ANN, BOB).with_scores(115, 117).play(PLAYS)
    assert table.state.scores == (121, 120)
    assert [shown.seat for shown in table.recap.shown] == [0]
    assert table.recap.lines[-1] == "The game ended at 121, so nothing more was counted."
    assert not cards_seen(table, None) & {"9♣", "Q♣", "A♥", "3♠"}


def test_a_count_that_is_cut_short_by_the_target_says_so():
    cut_short = "A score stops at 121, so the last points did not all count."
    for score, is_cut_short in ((101, False), (103, True)):
        table = ready(ANN, BOB)
        table.state = replace(table.state, scores=(0, score), opening_scores=(0, score))
        assert (cut_short in table.play(PLAYS).recap.lines) == is_cut_short


def test_partners_share_a_score_a_lane_and_the_crib():
    hands = ("5S 2C 3C 4C 6C", "10S 2D 3D 4D 6D", "10H 7C 8C 9C KC", "AS 7D 8D 9D KD")
    assert dealt(*hands).hand(1).lines[-1] == "Choose 1 card for the crib. It scores for your side."
    table = ready(*hands).play("play:5S play:10S")
    assert table.state.scores == (0, 2, 0, 2)
    assert table.scene().track == Race(121, (0, 2), (0, 0))
    assert table.text.standing == ("0 points", "2 points", "0 points", "2 points")


def test_tallies_hold_only_what_was_counted():
    def tallies(*scores):
        table = ready(ANN, BOB).with_scores(*scores).play(PLAYS)
        return CRIBBAGE.play.tallies({"target": 121 - scores[0]}, table.deals, 1)

    assert tallies(0, 0).items() > {"best_hand": 10, "best_crib": 7, "points_pegged": 3}.items()
    assert tallies(115, 115).items() > {"best_hand": 0, "best_crib": 0, "points_pegged": 3}.items()
    assert CRIBBAGE.play.bests < tallies(0, 0).keys() == CRIBBAGE.wording.tally_names.keys()


@pytest.mark.parametrize(
    ("target", "score", "said", "skunks", "doubles"),
    [
        (121, 91, "91 points", 0, 0),
        (121, 90, "90 points (skunked)", 1, 0),
        (121, 61, "61 points (skunked)", 1, 0),
        (121, 60, "60 points (double skunked)", 1, 1),
        (120, 10, "10 points", 0, 0),
    ],
)
def test_a_skunk_is_in_the_result_and_both_players_statistics(target, score, said, skunks, doubles):
    table = ready(ANN, BOB)
    table.state = replace(table.state, options={"target": target}, scores=(score, target - 1))
    table.play("play:6S play:9H")
    assert [CRIBBAGE.wording.final_score(table.view(), seat) for seat in (0, 1)] == [said, f"{target} points"]
    # The tallies play the deal again from nothing, so it is given one that is played to its end.
    (whole,) = ready(ANN, BOB).play(PLAYS).deals
    deals = [replace(whole, scores=table.state.scores)]
    loser, winner = (CRIBBAGE.play.tallies({"target": target}, deals, seat) for seat in (0, 1))
    assert (winner["skunks"], winner["double_skunks"], winner["times_skunked"]) == (skunks, doubles, 0)
    assert (loser["skunks"], loser["double_skunks"], loser["times_skunked"]) == (0, 0, skunks)
