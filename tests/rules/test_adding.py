"""Twenty-One and Twenty-Nine."""

from random import Random

import pytest

from rules.adding import TWENTY_NINE, TWENTY_ONE
from rules.cards import PACK, RANKS
from rules.game import IllegalMoveError
from rules.state import leaders
from tests.rules.helpers import Stacked, Table, seeded

both_games = pytest.mark.parametrize("game", [TWENTY_ONE, TWENTY_NINE], ids=lambda game: game.key)

NOTHING_UNDER_7 = "10H 10D 10C 9H 9D 9C 8S 8H 8D 8C 7H 7D 7C"
EIGHT_TRICKS = " ".join(rank + suit for suit in "SHDC" for rank in ["10", *"98276543AJQK"])


def holding(game, *hands, **options):
    """Four seats, the last dealing, hold the cards named and any others needed to make 13."""
    named = [hand.split() for hand in (*hands, "", "", "")[:4]]
    spare = (card for card in PACK if not any(card in hand for hand in named))
    full = [hand + [next(spare) for _ in range(13 - len(hand))] for hand in named]
    pack = " ".join(card for one_each in zip(*full, strict=True) for card in one_each)
    return Table(game, 4, Stacked(3, {"deal/1": pack}), **options)


def plays(cards):
    return " ".join(f"play:{card}" for card in cards.split())


def eight_tricks(**options):
    """Dealt one at a time, the cards can be played in the order they were stacked."""
    return Table(TWENTY_NINE, 4, Stacked(3, {"deal/1": EIGHT_TRICKS}), **options)


def test_table_sizes():
    assert list(TWENTY_ONE.seats) == [4, 5, 6, 7]
    assert list(TWENTY_NINE.seats) == [4]


@both_games
@pytest.mark.parametrize(("rank", "count"), list(zip(RANKS, [*range(1, 11), 1, 1, 1], strict=True)))
def test_aces_and_court_cards_count_one_and_others_their_number(game, rank, count):
    assert holding(game, f"{rank}D").play(f"play:{rank}D").view().total == count


@both_games
def test_the_first_dealer_is_random_and_the_deal_passes_left(game):
    assert {Table(game, 4, seeded(number)).state.dealer for number in range(30)} == {0, 1, 2, 3}
    table = Table(game, 4, Stacked(2, {})).finish_deal().finish_deal()
    assert [(deal.dealer, deal.moves[0].seat) for deal in table.deals] == [(2, 3), (3, 0)]


@both_games
def test_each_adds_a_card_in_turn_and_the_total_is_announced(game):
    table = holding(game, "7D", "QH").play(plays("7D QH"))
    assert table.state.turn == 2
    assert table.text.centre == (f"## Total 8 of {game.play.limit}", "7♦ Q♥")
    assert table.text.news == ("Ann played 7♦.", "Bob played Q♥.")


@both_games
def test_a_hand_has_a_button_for_every_card_sorted_by_count(game):
    table = holding(game, "10S 2S KS 9S AS 3S QS 8S 4S JS 7S 5S 6S")
    assert " ".join(key.label for key in table.play("play:7S").hand(0).keys) == "A♠ J♠ Q♠ K♠ 2♠ 3♠ 4♠ 5♠ 6♠ 8♠ 9♠ 10♠"


@pytest.mark.parametrize(("game", "lead"), [(TWENTY_ONE, "10S 5S 3S"), (TWENTY_NINE, "10S 9S 7S")])
def test_the_limit_may_not_be_passed_and_whoever_can_play_must(game, lead):
    table = holding(game, *lead.split(), "KD 2D 3D 4D 5D 6D 7D 8D 9D 10D 8C 9C 10C").play(plays(lead))
    assert table.legal == {"play:KD", "play:2D", "play:3D"}
    limit, hand = game.play.limit, table.hand(3)
    assert [key.label for key in hand.keys[:4]] == [f"K♦ → {limit - 2}", f"2♦ → {limit - 1}", f"3♦ → {limit}", "4♦"]
    assert hand.centre == (f"## Total {limit - 3} of {limit}", lead.replace("S", "♠"))
    assert hand.prompt == f"Cards that would take it past {limit} can't be played."
    for refused in ("play:4D", "pass", "stop", "stand"):
        with pytest.raises(IllegalMoveError):
            table.play(refused)


@pytest.mark.parametrize(("game", "lead"), [(TWENTY_ONE, "10S 5S 3S"), (TWENTY_NINE, "10S 9S 7S")])
def test_easy_plays_a_legal_card_of_the_highest_count(game, lead):
    table = holding(game, *lead.split(), "KD QD 2D 4D 5D 6D 7D 8D 9D 10D 8C 9C 10C").play(plays(lead))
    assert table.choice() == "play:2D"
    assert holding(game, "KS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS AS").choice() == "play:10S"


@both_games
def test_the_last_card_is_played_for_its_holder_and_no_other(game):
    table = Table(game, 4, Stacked(3, {"deal/1": EIGHT_TRICKS}))
    cards, automatic = EIGHT_TRICKS.split(), []
    while not table.deals:
        automatic.append(game.play.automatic(table.view(table.state.turn)))
        table.play(table.choice() if game is TWENTY_ONE else plays(cards.pop(0)))
    assert automatic == [None] * 48 + [played.move for played in table.deals[0].moves[48:]]


@pytest.mark.parametrize(
    ("size", "each", "aside"), [(4, 13, ""), (5, 10, "Q♣ K♣"), (6, 8, "10♣ J♣ Q♣ K♣"), (7, 7, "J♣ Q♣ K♣")]
)
def test_twenty_one_is_dealt_evenly_and_the_rest_lies_face_up(size, each, aside):
    table = Table(TWENTY_ONE, size, Stacked(0, {}))
    assert [len(hand) for hand in table.state.hands] == [each] * size
    assert table.text.centre[1:] == ((f"-# Set aside: {aside}",) if aside else ())
    assert sum(table.finish_deal().state.scores) == each * size


def stopped():
    return holding(TWENTY_ONE, "10S", "6S", NOTHING_UNDER_7).play(plays("10S 6S"))


def test_at_a_stop_the_player_on_the_right_takes_the_centre_and_the_stopped_player_leads():
    table = stopped()
    assert table.state.scores == (0, 2, 0, 0)
    assert table.state.turn == 2
    assert table.view().total == 0
    assert len(table.legal) == 13
    assert table.text.news[1:] == ("Bob played 6♠.", "Stop! Cy could not play on 16. Bob took 2 cards.")
    assert table.hand(2).news.endswith("Stop! You could not play on 16. Bob took 2 cards.")
    assert table.text.standing == ("0 points", "2 points", "0 points", "0 points")


def test_the_table_goes_on_showing_who_took_each_pile():
    assert stopped().play("play:7H").text.centre == ("## Total 7 of 21", "7♥", "-# Stops: Bob +2")


def test_a_stop_is_not_a_move():
    assert [played.move for played in stopped().state.played] == ["play:10S", "play:6S"]


def test_exactly_21_is_an_ordinary_stop():
    table = holding(TWENTY_ONE, "10S", "9S", "2S", "AC").play(plays("10S 9S 2S"))
    assert table.state.scores == (0, 0, 3, 0)
    assert table.state.turn == 3
    assert table.text.news[-1] == "Stop! Dee could not play on 21. Cy took 3 cards."


def test_a_hand_catches_up_on_the_plays_since_its_last_turn():
    table = holding(TWENTY_ONE, "10S", "6S", NOTHING_UNDER_7, "KC").play(plays("10S 6S 7H"))
    assert table.play("play:KC").hand(0).news == (
        "You played 10♠. Bob played 6♠. Stop! Cy could not play on 16. Bob took 2 cards. Cy played 7♥. Dee played K♣."
    )
    assert table.hand(0).centre == ("## Total 8 of 21", "7♥ K♣")
    assert table.hand(0).prompt == "Play any card."


def test_catching_up_begins_with_the_pile_that_ones_own_card_took():
    table = holding(TWENTY_ONE, "10S 2C", "6S", NOTHING_UNDER_7, "KC").play(plays("10S 6S 7H KC 2C"))
    assert table.hand(1).news == (
        "You played 6♠. Stop! Cy could not play on 16. You took 2 cards. Cy played 7♥. Dee played K♣. Ann played 2♣."
    )


def test_the_last_stop_of_a_deal_is_told_though_everyones_last_card_is_played_for_them():
    table = Table(TWENTY_ONE, 4, Stacked(3, {})).finish_deal()
    stops = [event for event in table.view().last.events if event.kind == "stop"]
    told = [item.text for item in table.scene(0).news if item.deal == 1 and item.text.startswith("Stop!")]
    assert len(told) == len(stops) > 0
    missed = [item for item in table.scene(0).news_since_turn() if item.by is not None]
    assert [item.by for item in missed] == [0, 1, 2, 3] * 2


def test_the_dealer_plays_the_last_card_and_takes_the_last_pile():
    table = holding(TWENTY_ONE, target=0)
    while len(table.state.played) < 51:
        table.play(table.choice())
    before, pile = table.state.scores, len(table.state.centre) + 1
    assert table.state.turn == table.state.dealer == 3
    assert table.finish().state.scores == (*before[:3], before[3] + pile)
    assert table.recap.lines[0] == f"The last pile goes to the dealer. Dee took {pile} card{'s' * (pile > 1)}."
    assert table.recap.lines[1] == "Ann +{} · Bob +{} · Cy +{} · Dee +{}".format(*table.state.scores)


def ending_a_deal_on(*scores, **options):
    gains = holding(TWENTY_ONE).finish_deal().state.scores
    before = (score - gain for score, gain in zip(scores, gains, strict=True))
    return holding(TWENTY_ONE, **options).with_scores(*before).finish_deal()


@pytest.mark.parametrize(
    ("scores", "winner"),
    [
        pytest.param((49, 40, 40, 40), None, id="49 plays on"),
        pytest.param((50, 49, 40, 40), 0, id="50 wins"),
        pytest.param((52, 55, 40, 40), 1, id="the highest of those past 50 wins"),
        pytest.param((50, 50, 40, 40), None, id="a tie at 50 plays another deal"),
        pytest.param((50, 50, 51, 40), 2, id="a tie for second place does not matter"),
    ],
)
def test_the_end_of_twenty_one(scores, winner):
    state = ending_a_deal_on(*scores).state
    assert state.scores == scores
    if winner is None:
        assert state.number == 2
        assert state.turn == 1
    else:
        assert state.turn is None
        assert leaders(state.scores) == (winner,)


def test_reaching_the_target_does_not_cut_the_deal_short():
    assert [len(deal.moves) for deal in holding(TWENTY_ONE).with_scores(99, 0, 0, 0).finish().deals] == [52]


def test_target_sets_the_points_to_reach():
    assert ending_a_deal_on(199, 40, 40, 40, target=200).state.turn == 1
    assert ending_a_deal_on(200, 40, 40, 40, target=200).state.turn is None


def test_target_zero_is_one_deal_and_a_tie_is_shared():
    state = ending_a_deal_on(20, 6, 20, 6, target=0).state
    assert state.turn is None
    assert leaders(state.scores) == (0, 2)


def test_twenty_nine_seats_partners_opposite_with_13_cards_each():
    table = eight_tricks()
    assert [TWENTY_NINE.side_of(seat, 4) for seat in range(4)] == [0, 1, 0, 1]
    assert table.view().held == (13, 13, 13, 13)
    assert [seat.side for seat in table.scene(0).seats] == [0, 1, 0, 1]
    assert table.text.standing[0] == "0 cards won"


def test_exactly_29_takes_the_trick_for_the_side_and_the_next_player_leads():
    table = eight_tricks().play(plays("10S 9S 8S 2S"))
    assert table.state.scores == (0, 4, 0, 4)
    assert table.state.turn == 0
    assert table.view().total == 0
    assert table.text.news[-2:] == ("Dee played 2♠.", "29! Dee took 4 cards.")
    assert table.hand(0).news.endswith("29! Dee took 4 cards.")


def test_the_whole_pack_makes_eight_tricks():
    table = eight_tricks(deals=1).play(plays(EIGHT_TRICKS))
    assert [event.taker for event in table.state.events] == [3, 0, 0, 1, 1, 2, 2, 3]
    assert table.recap.lines == (
        "29! Dee took 9 cards.",
        "The deal is drawn, with 26 cards to each side.",
    )


def test_there_are_never_exactly_seven_tricks():
    random, counts = Random(29), set()
    for number in range(120):
        table = Table(TWENTY_NINE, 4, seeded(number), deals=1, passing=number % 2 == 0)
        while table.state.turn is not None:
            table.play(table.choice("random", random))
        counts.add(sum(event.kind == "trick" for event in table.state.events))
    assert counts & {6, 7, 8, 9} == {6, 8}


def stuck_on_24(**options):
    """Dee takes a trick of four cards, then has nothing to play on 24."""
    table = holding(TWENTY_NINE, "10S 9S", "6S 9H", "5S 6H AC", NOTHING_UNDER_7.replace("9H", "7S"), **options)
    return table.play(plays("10S 6S 5S 8S 9S 9H 6H"))


def test_the_deal_ends_when_the_player_on_turn_cannot_play_and_the_cards_left_score_nothing():
    table = stuck_on_24()
    assert table.state.number == 2
    assert table.state.scores == (0, 4, 0, 4)
    assert table.recap.lines == (
        "Dee could not play on 24. The cards left over score for nobody.",
        "Bob and Dee won the deal, 4 cards to 0.",
    )
    assert table.recap_for(3).lines[0].startswith("You could not play on 24.")
    assert table.recap_for(3).own == (
        "Your side took 4 cards in this deal. You and Bob have won 4 cards in all, and the other side 0.",
    )


def test_cards_win_the_deal_and_not_tricks():
    long_trick, short_tricks = "AS JS QS KS AH JH QH KH AD JD QD 10S 8S", "10H 10D 9S 9H 9D 8H 3S"
    cards, dead_end = f"{long_trick} {short_tricks}", "KD AC JC QC KC 10C 9C 4S"
    table = Table(TWENTY_NINE, 4, Stacked(3, {"deal/1": f"{cards} {dead_end}"})).play(plays(cards))
    assert [event.taker for event in table.state.events] == [0, 3, 3]
    assert table.play(plays(dead_end)).recap.lines[1] == "Ann and Cy won the deal, 13 cards to 7."


def test_a_game_is_four_deals_one_by_each_player_and_most_cards_in_all_wins():
    table = stuck_on_24().finish()
    first, second = table.state.scores[:2]
    assert [deal.dealer for deal in table.deals] == [3, 0, 1, 2]
    assert table.state.scores == (first, second, first, second)
    assert leaders(table.state.scores) == ((0, 2) if first > second else (1, 3))


def test_cards_from_earlier_deals_count_towards_the_win():
    table = eight_tricks(deals=1).with_scores(1, 0, 1, 0).play(plays(EIGHT_TRICKS))
    assert table.state.scores == (27, 26, 27, 26)
    assert leaders(table.state.scores) == (0, 2)


def test_equal_totals_are_a_shared_win():
    state = eight_tricks(deals=1).play(plays(EIGHT_TRICKS)).state
    assert state.turn is None
    assert leaders(state.scores) == (0, 1, 2, 3)


@pytest.mark.parametrize("deals", [1, 8])
def test_deals_sets_the_length_of_the_game(deals):
    assert len(eight_tricks(deals=deals).finish().deals) == deals


def test_with_passing_a_player_who_cannot_play_is_skipped():
    table = stuck_on_24(passing=True)
    assert table.state.number == 1
    assert table.state.turn == 0
    assert table.view().total == 24
    assert table.text.news[-2:] == ("Cy played 6♥.", "Dee could not play on 24.")
    assert len(table.state.played) == 7


def test_with_passing_the_deal_ends_when_nobody_can_play():
    ones = [rank + suit for suit in "SHDC" for rank in "AJQK"]
    cards = " ".join([*ones, "10S", "3S", "10H", "10D", "8S"])
    table = Table(TWENTY_NINE, 4, Stacked(3, {"deal/1": cards}), passing=True).play(plays(cards))
    assert table.state.number == 2
    assert table.state.scores == (0, 18, 0, 18)
    assert table.recap.lines[0] == "Nobody could play on 28. The cards left over score for nobody."


def test_a_replay_shows_totals_stops_and_scores():
    table = holding(TWENTY_ONE, "10S", "6S", NOTHING_UNDER_7)
    assert [table.replayed(move) for move in ("play:10S", "play:6S")] == [
        "Ann 10♠ → 10",
        "Bob 6♠ → 16 · Stop! Cy could not play on 16. Bob took 2 cards. (2 points)",
    ]


@pytest.mark.parametrize("deals", [1, 2])
def test_a_replay_shows_the_trick_that_ends_a_deal(deals):
    table = eight_tricks(deals=deals)
    *_, last = map(table.replayed, plays(EIGHT_TRICKS).split())
    assert last == "Dee K♣ → 29 · 29! Dee took 9 cards. (26 cards won)"
