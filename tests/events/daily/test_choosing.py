from random import Random
from statistics import fmean

import pytest

from bot.events.daily import choosing, days
from bot.events.daily.lines import PlayLine
from rules import verify
from rules.registry import GAMES

SEED = "5e" * 32
NEW_YEAR = days.day_at(1767225600)


async def hard_line(dealt):
    return dealt.played_out(lambda view: dealt.game.choose(view, "hard", Random(0)))


def test_days_are_those_of_utc():
    assert days.date_of(NEW_YEAR) == "2026-01-01"
    assert days.day_at(days.midnight_after(NEW_YEAR) - 0.001) == NEW_YEAR
    assert [len(days.month_so_far(NEW_YEAR + later)) for later in (-1, 0, 30, 31)] == [31, 1, 31, 1]


def test_the_game_changes_every_day():
    keys = [choosing.game_for(NEW_YEAR + later).key for later in range(6)]
    assert keys == ["twenty-one", "twenty-nine", "hearts", "spades", "oh-hell", "twenty-one"]


@pytest.mark.parametrize("game", choosing.games(), ids=lambda game: game.key)
async def test_par_clearly_beats_careless_lines_that_the_choice_did_not_see_and_they_verify(game):
    par = await choosing.choose(game, NEW_YEAR, SEED, hard_line)
    chosen, random = PlayLine.dealt(game, par.shuffler), Random(1)
    lines = [chosen.played_out(lambda view: random.choice(game.moves(view))) for _ in range(30)]
    assert len([line for line in lines if line.merit >= par.merit]) <= 5
    assert par.merit - fmean(line.merit for line in lines) >= 5
    assert len(list(verify.replay(lines[0].record("human")))) == len(lines[0].state.played)
    assert chosen.replayed(played[:2] for played in lines[0].state.played) == lines[0]


async def test_a_promising_deal_is_passed_over_when_its_real_par_turns_out_poor():
    game, tried = GAMES["twenty-nine"], []

    async def unlucky_at_first(dealt):
        tried.append(dealt.shuffler.public_input)
        if len(tried) > 1:
            return await hard_line(dealt)
        random = Random(2)
        lines = [dealt.played_out(lambda view: random.choice(game.moves(view))) for _ in range(10)]
        return min(lines, key=lambda line: line.merit)

    par = await choosing.choose(game, NEW_YEAR, SEED, unlucky_at_first)
    assert par.shuffler.public_input in tried[1:]
