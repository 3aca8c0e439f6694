import re
from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from benchmarks.strength import ranter_share
from rules import options
from rules.adding.play import Event
from rules.adding.unseen import highest_fits, likely_deals, plausibility, rooms_after, stop_chances, unseen_counts
from rules.cards import PACK, RANK, RANKS, name
from rules.registry import GAMES
from rules.shuffle import FairShuffler
from rules.simulate import play_game
from rules.sixteen.play import Turn
from rules.verify import replay

RANTER = GAMES["ranter"]
OPTIONS = {
    "ranter": [{"lives": 1}, {"lives": 2, "cry": True, "kings": True}, {"lives": 2, "ties": "all"}],
    "twenty-one": [{"target": 0}, {"target": 20}],
    "twenty-nine": [{"deals": 1}, {"deals": 2, "passing": True}],
    "sixteen": [{}, {"draws": False}, {"exchanges": 1}],
}


class Stacked:
    """Puts some cards on top of the pack, and makes the last seat deal."""

    def __init__(self, *top):
        self.top = top

    def shuffled(self, items, label):
        if label == "dealer":
            return tuple(reversed(items))
        return (*self.top, *(card for card in items if card not in self.top))


def position(key, size, shuffler, *moves, **chosen):
    game = GAMES[key]
    state = game.play.start(size, options.complete(game.options, chosen), shuffler)
    for move in moves:
        state = game.apply(state, move, shuffler).state
    return game.view(state, state.turn)


def choices(key, size, chosen, level="random", index=0):
    game = GAMES[key]
    written = play_game(game, [level] * size, options.complete(game.options, chosen), 5, index)
    views = (game.view(state, state.turn) for state, _, _ in replay(written))
    return [view for view in views if len(game.moves(view)) > 1]


def share_won(key, level, games, **chosen):
    game = GAMES[key]
    levels = [level if game.side_of(seat) == 0 else "easy" for seat in range(4)]
    results = (play_game(game, levels, options.complete(game.options, chosen), 7, index) for index in range(games))
    return sum(levels.count(level) / len(result["winners"]) for result in results if 0 in result["winners"]) / games


@pytest.mark.parametrize(("key", "size"), [(key, size) for key, game in GAMES.items() for size in game.seats])
def test_every_table_gets_legal_moves_and_tidy_reasons(key, size):
    game = GAMES[key]
    for chosen in OPTIONS[key]:
        views = choices(key, size, chosen)
        assert all(game.computers.normal(view) in game.moves(view) for view in views)
        for view in Random(size).sample(views, min(len(views), 8 if key == "ranter" else 3)):
            worths = game.computers.appraise(view, Random(1))
            assert tuple(worths) == game.moves(view)
            best, *_, worst = sorted(worths, key=worths.get, reverse=True)
            reason = game.computers.compare(view, worths, best, worst)
            assert re.fullmatch(r"([a-z\d]|[AJQK][♠♥♦♣]).{20,120}[^.]", reason)
            assert set(re.findall(r"\w+[♠♥♦♣]", reason)) <= set(map(name, view.hand))


@pytest.mark.parametrize("key", GAMES)
def test_a_seed_gives_one_appraisal(key):
    view, appraise = choices(key, 4, {})[0], GAMES[key].computers.appraise
    assert appraise(view, Random(3)) == appraise(view, Random(3))


def test_two_hard_players_reach_the_value_of_ranter():
    hard = cache(lambda *dealt, moves: RANTER.choose(position("ranter", 2, Stacked(*dealt), *moves), "hard", Random(0)))
    survived, chosen = 0, options.complete(RANTER.options, {"lives": 1})
    for first, second, top in ((a + "S", b + "H", c + "D") for a in RANKS for b in RANKS for c in RANKS):
        ways = 4 * (4 - (RANK[second] == RANK[first])) * (4 - [RANK[first], RANK[second]].count(RANK[top]))
        shuffler, opening = Stacked(first, second, top), hard(first, second, moves=())
        state = RANTER.play.start(2, chosen, shuffler)
        for move in (opening, hard(first, second, moves=(opening,))):
            state = RANTER.apply(state, move, shuffler).state
        survived += ways * state.scores[0]
    assert Fraction(survived, 52 * 51 * 50) == Fraction(9509, 16575)


def test_hard_is_close_to_the_best_possible_at_ranter():
    assert ranter_share("easy", "easy") == pytest.approx(0.25)
    assert 0.29 < ranter_share("normal", "easy") < ranter_share("hard", "easy")
    assert ranter_share("hard", "normal") > 0.25
    for rivals in ("easy", "normal"):
        assert 0 <= ranter_share(None, rivals) - ranter_share("hard", rivals) < 0.0025


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_ranter_stands_on_a_low_card_known_to_be_safe(level):
    handed_higher = position("ranter", 4, Stacked("3S", "2H"), "swap")
    after_a_cry = position("ranter", 4, Stacked("9S", "AH", "2D"), "swap", "stand", cry=True)
    unprotected = position("ranter", 4, Stacked("9S", "10H", "2D"), "stand", "stand")
    moves = [RANTER.choose(view, level, Random(0)) for view in (handed_higher, after_a_cry, unprotected)]
    assert moves == ["stand", "stand", "swap"]


def test_a_beaten_ranter_dealer_counts_the_pack():
    view = position("ranter", 2, Stacked("4S", "9H"), "swap")
    worths = RANTER.computers.appraise(view, Random(0))
    assert worths == pytest.approx({"stand": -1, "draw": -34 / 50})
    reason = RANTER.computers.compare(view, worths, "draw", "stand")
    assert reason == "drawing loses this round about 68% of the time, standing about 100%"


def test_a_ranter_tie_that_hits_both_suits_whoever_has_more_lives():
    view = position("ranter", 2, Stacked("5S", "5H"), "swap", ties="all")
    moves = [RANTER.choose(replace(view, scores=lives), "hard", Random(0)) for lives in ((1, 2), (2, 1))]
    assert moves == ["stand", "draw"]


def test_imagined_hands_respect_a_stop():
    view = position("twenty-one", 4, Stacked())
    view = replace(view, events=(Event(0, "stop", 2, 18, 1, 3),))
    assert plausibility(view)[2][1:5] == [0, 0, 0, 1]
    for hands in likely_deals(view, Random(0), 50):
        assert hands[2][1:4] == [0, 0, 0]
        assert [sum(hand) for hand in hands] == [13] * 4
        assert [count for count in range(11) for hand in hands[1:] for _ in range(hand[count])] == unseen_counts(view)


def test_a_forecast_plays_the_highest_fit_and_leads_after_a_stop():
    fits, stops = highest_fits([3, 9], 2), stop_chances([3, 9], 2)
    assert {room: chance for room, chance in enumerate(rooms_after(1, 5, fits, stops)) if chance} == {
        2: 3 / 4,
        12: 1 / 4 * 3 / 4,
        18: 1 / 4 * 1 / 4,
    }


@pytest.mark.parametrize("size", [5, 6, 7])
def test_normal_makes_21_and_keeps_a_varied_hand_at_a_large_table(size):
    view = replace(position("twenty-one", size, Stacked()), hand=("4S", "8S", "8H", "9S"))
    moves = [GAMES["twenty-one"].computers.normal(replace(view, total=total)) for total in (17, 12, 0)]
    assert moves == ["play:4S", "play:9S", "play:8S"]


def test_normal_plays_for_a_second_stop():
    view = replace(position("twenty-one", 4, Stacked()), hand=("2S", "2H", "7S"), total=11)
    stopped = replace(view, events=(Event(0, "stop", 1, 18, 0, 3),))
    assert [GAMES["twenty-one"].computers.normal(seen) for seen in (view, stopped)] == ["play:2S", "play:7S"]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_long_trick_of_twenty_nine_is_taken(level):
    opening = ("AS", "AH", "AD", "AC", "4S", "4H", "5S", "5H", "7S")
    view = position("twenty-nine", 4, Stacked(*opening), *(f"play:{card}" for card in opening[:8]), deals=1)
    assert GAMES["twenty-nine"].choose(view, level, Random(0)) == "play:7S"


def test_equal_counts_have_equal_worths():
    view, computers = position("twenty-one", 4, Stacked(*PACK)), GAMES["twenty-one"].computers
    worths = computers.appraise(view, Random(0))
    assert worths["play:AS"] == worths["play:KS"] != worths["play:5S"]
    assert computers.compare(view, worths, "play:AS", "play:KS") == "A♠ and K♠ both count 1, so either will do"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_sixteen_throws_the_high_card_of_a_bust(level):
    view = replace(position("sixteen", 4, FairShuffler("0", "0")), hand=("7S", "KH"))
    assert GAMES["sixteen"].choose(view, level, Random(0)) == "exchange:KH"


def test_sixteen_expects_more_of_a_rival_who_exchanged_again_and_again():
    view = replace(position("sixteen", 2, FairShuffler("0", "0")), hand=("5S", "KH"))

    def worth_of_standing(exchanged):
        turns = (Turn(1 - view.seat, exchanged, drew=1), Turn(view.seat))
        return GAMES["sixteen"].computers.appraise(replace(view, turns=turns), Random(0))["stand"]

    assert worth_of_standing(0) > worth_of_standing(8) + 2


def test_sixteen_values_a_bust_at_its_fine():
    view = replace(position("sixteen", 4, FairShuffler("0", "0")), hand=("9S", "KH"))
    computers = GAMES["sixteen"].computers
    worths = computers.appraise(view, Random(0))
    assert worths["stand"] == -3
    assert computers.compare(view, worths, "exchange:KH", "stand").endswith("chips this round, standing about −3.0")


@pytest.mark.parametrize(
    ("key", "level", "games", "chosen", "bar"),
    [
        ("ranter", "normal", 800, {}, 0.265),
        ("twenty-one", "normal", 400, {"target": 0}, 0.28),
        ("twenty-nine", "normal", 100, {"deals": 1}, 0.75),
        ("sixteen", "normal", 400, {}, 0.35),
        ("sixteen", "normal", 60, {"draws": False}, 0.5),
        ("twenty-nine", "hard", 6, {"deals": 1}, 0.6),
    ],
)
def test_easy_is_beaten(key, level, games, chosen, bar):
    assert share_won(key, level, games, **chosen) > bar
