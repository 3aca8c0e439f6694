from random import Random

import pytest

from bot.events.daily import choosing, days
from bot.events.daily.lines import Line
from rules import verify
from rules.shuffle import FairShuffler

SEED = "5e" * 32
NEW_YEAR = days.day_at(1767225600)


def test_days_are_those_of_utc():
    assert days.date_of(NEW_YEAR) == "2026-01-01"
    assert days.day_at(days.midnight_after(NEW_YEAR) - 0.001) == NEW_YEAR
    assert [len(days.month_so_far(NEW_YEAR + later)) for later in (-1, 0, 30, 31)] == [31, 1, 31, 1]


def test_the_game_changes_every_day():
    keys = [choosing.game_for(NEW_YEAR + later).key for later in range(4)]
    assert keys == ["twenty-one", "twenty-nine", "hearts", "twenty-one"]


@pytest.mark.parametrize("game", choosing.games(), ids=lambda game: game.key)
def test_the_first_candidate_on_which_choices_matter_is_played_and_its_lines_verify(game):
    date, _, number = choosing.public_input_for(game, NEW_YEAR, SEED).partition("/")
    *passed_over, chosen = (Line.dealt(game, FairShuffler(SEED, f"{date}/{n + 1}")) for n in range(int(number)))
    assert not any(map(choosing.do_choices_matter, passed_over))

    random = Random(1)
    lines = [chosen.played_out(lambda view: random.choice(game.moves(view))) for _ in range(8)]
    assert len({line.merit for line in lines}) > 2
    assert len(list(verify.replay(lines[0].record("human")))) == len(lines[0].state.played)
    assert chosen.replayed(played[:2] for played in lines[0].state.played) == lines[0]
