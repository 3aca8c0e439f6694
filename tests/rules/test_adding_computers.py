from dataclasses import replace
from random import Random

import pytest

from rules.adding import TWENTY_NINE, TWENTY_ONE
from rules.adding.play import AddingEvent
from rules.adding.unseen import highest_fits, likely_deals, plausibility, rooms_after, stop_chances, unseen_counts
from tests.rules.helpers import position, share_won


def test_imagined_hands_respect_a_stop():
    view = position(TWENTY_ONE, 4)
    view = replace(view, events=(AddingEvent(0, "stop", 2, 18, 1, 3),))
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
    view = replace(position(TWENTY_ONE, size), hand=("4S", "8S", "8H", "9S"))
    moves = [TWENTY_ONE.computers.normal(replace(view, total=total)) for total in (17, 12, 0)]
    assert moves == ["play:4S", "play:9S", "play:8S"]


def test_normal_plays_for_a_second_stop():
    view = replace(position(TWENTY_ONE, 4), hand=("2S", "2H", "7S"), total=11)
    stopped = replace(view, events=(AddingEvent(0, "stop", 1, 18, 0, 3),))
    assert [TWENTY_ONE.computers.normal(seen) for seen in (view, stopped)] == ["play:2S", "play:7S"]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_long_trick_of_twenty_nine_is_taken(level):
    opening = ("AS", "AH", "AD", "AC", "4S", "4H", "5S", "5H", "7S")
    view = position(TWENTY_NINE, 4, " ".join(opening), *(f"play:{card}" for card in opening[:8]), deals=1)
    assert TWENTY_NINE.choose(view, level, Random(0)) == "play:7S"


def test_equal_counts_have_equal_worths():
    view, computers = position(TWENTY_ONE, 4), TWENTY_ONE.computers
    worths = computers.appraise(view, Random(0))
    assert worths["play:AS"] == worths["play:KS"] != worths["play:5S"]
    assert computers.compare(view, worths, "play:AS", "play:KS") == "It is a close call: “Play K♠” does about as well."


@pytest.mark.parametrize(
    ("game", "level", "games", "chosen", "bar"),
    [
        (TWENTY_ONE, "normal", 400, {"target": 0}, 0.28),
        (TWENTY_NINE, "normal", 50, {"deals": 1}, 0.75),
        (TWENTY_NINE, "hard", 3, {"deals": 1}, 0.6),
    ],
)
def test_easy_is_beaten(game, level, games, chosen, bar):
    assert share_won(game, level, games, **chosen) > bar


@pytest.mark.parametrize(
    ("game", "total", "best", "other", "idea"),
    [
        (TWENTY_ONE, 12, "9S", "2S", "Making 21 forces a Stop"),
        (TWENTY_ONE, 10, "9S", "2S", "A total of 19 leaves the next player little room"),
        (TWENTY_ONE, 0, "9S", "2S", "This keeps the lower card"),
        (TWENTY_ONE, 0, "2S", "9S", "This keeps the higher card"),
        (TWENTY_ONE, 0, "5S", "9S", "You have another card that counts the same"),
        (TWENTY_NINE, 20, "9S", "2S", "Making 29 takes the trick"),
        (TWENTY_NINE, 15, "2S", "9S", "From 17, the next player can't make 29"),
        (TWENTY_NINE, 19, "5S", "9S", "Fewer unseen cards make 29 from 24 than from 28"),
    ],
)
def test_a_hint_gives_an_idea_that_is_true_and_then_the_odds(game, total, best, other, idea):
    view = replace(position(game, 4), hand=("2S", "5S", "5H", "9S"), total=total)
    worths = {f"play:{best}": 0.5, f"play:{other}": 0.25}
    hint = game.computers.compare(view, worths, *worths)
    assert hint.startswith(idea)
    assert hint.endswith(f"winning the game: 50%, against 25% for “Play {other[0]}♠”.")
    assert game.computers.compare(view, dict.fromkeys(worths, 0.5), *worths).startswith("It is a close call:")
