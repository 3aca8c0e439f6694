from dataclasses import replace
from random import Random

import pytest

from rules.coach import advise
from rules.gin import GIN
from rules.simulate import play_game
from tests.rules.test_gin import table

levels = pytest.mark.parametrize("level", ["easy", "normal", "hard"])
regulars = pytest.mark.parametrize("level", ["normal", "hard"])
ROUGH = "7C 8C 9C 4S 4H 4D KH KS QD 2H"
THEIRS = "10C JC 4C 2S 3S 5D 6D 7D 9S 6H"


@levels
def test_a_card_that_melds_is_taken_and_high_deadwood_is_left(level):
    assert table(ROUGH, rest="KC").choice(level) == "take"
    assert table(ROUGH, rest="10H").choice(level) == "pass"


@regulars
def test_a_high_card_is_not_taken_on_a_hope(level):
    assert table("JC QC KC AC 2D 3H 4H 4D JD KD", "10C JS 4C 2S 3S 5D 6D 7D 9S 6H", "JH").choice(level) == "pass"


@levels
def test_gin_is_never_missed(level):
    game = table(rest="10H")
    assert game.choice(level) == "take"
    assert game.play("take").choice(level) == "knock:KD"


def test_easy_discards_its_highest_deadwood_and_knocks_at_once():
    assert table(ROUGH, rest="AC").play("take").choice().startswith("discard:K")
    assert table(rest="10S").play("take").choice() == "knock:KD"


@regulars
def test_an_early_pair_is_kept_before_a_lone_card(level):
    assert table(ROUGH, rest="AC").play("take").choice(level) == "discard:QD"


@regulars
def test_the_rank_that_the_opponent_took_is_held_back(level):
    game = table("7C 8C 9C 4S 4H 4D KH QD 2H AS", "KS KD 4C 2S 3S 5D 6D 7D 9S 6H", "KC 5S")
    assert game.play("pass take discard:9S draw").choice(level) == "discard:QD"


@regulars
def test_a_weak_knock_is_not_made_late_unless_it_is_the_last_chance(level):
    game = table("7C 8C 9C 4S 4H 4D JH QH KH 9D", THEIRS, "QS AS AH AD AC 2H 2D 2C 3H 3D 3C 5S 5H KS").play("pass pass")
    for _ in range(12):
        game.play(f"discard:{game.play('draw').step.played.card}")
    view = game.play("draw").view(0)
    assert GIN.choose(view, level, Random(0)).startswith("discard:")
    assert GIN.choose(replace(view, in_pack=2), level, Random(0)) == "knock:KS"
    assert GIN.choose(replace(view, scores=(95, 0)), "hard", Random(0)) == "knock:KS"


@pytest.mark.parametrize(
    ("made", "idea"),
    [
        ("discard:KH", "Keeping K♥ gives you 2 more cards that would make a meld."),
        ("discard:8C", "8♣ is part of a meld, so keep it."),
        ("discard:2H", "It leaves you deadwood of 23, not 31."),
    ],
)
def test_a_hint_says_what_sets_two_discards_apart(made, idea):
    assert advise(GIN, table(ROUGH, rest="AC").play("take").view(0), Random(0), made).reason.startswith(idea)


def test_hard_wins_most_games_against_easy():
    """Each shuffle is played from both sides, since one side's luck swamps so few games."""
    sides = list(enumerate((["hard", "easy"], ["easy", "hard"])))
    won = [
        seat in play_game(GIN, seats, {"target": 100}, 7, index)["winners"]
        for index in range(15)
        for seat, seats in sides
    ]
    assert sum(won) / len(won) > 0.6
