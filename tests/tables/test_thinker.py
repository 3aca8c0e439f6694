import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from bot.runtime import workers
from bot.tables import thinker
from rules.eights.computers import EightsComputers
from rules.options import complete
from rules.registry import GAMES
from tests.games.samples import old
from tests.rules.helpers import seeded


@pytest.fixture
def efforts(monkeypatch):
    """That of each hard move of Crazy Eights, on one worker."""
    noted = []

    def appraise(computers, view, random):
        noted.append(computers.effort)
        return {computers.normal(view): 1.0}

    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "pool", lambda size, is_background: ThreadPoolExecutor(size))
    monkeypatch.setattr(EightsComputers, "appraise", appraise)
    return noted


async def test_hard_thinks_less_the_more_tables_wait_for_it_and_fully_once_they_do_not(efforts):
    game, shared = GAMES["eights"], thinker.Thinker()
    state = game.play.start(2, complete(game.options, {}), seeded(1))
    view = game.view(state, state.turn)
    moves = await asyncio.gather(*(shared._choose_hard(table_id, game, view) for table_id in range(50)))
    assert set(moves) <= set(game.moves(view))
    assert efforts[:4] == [1, 1 / 2, 1 / 3, 1 / 4]
    assert (len(efforts), efforts[-1]) == (thinker.MOST_QUEUED, thinker.LEAST_EFFORT)
    await shared._choose_hard(0, game, view)
    assert efforts[-1] == game.computers.effort == 1


@pytest.mark.parametrize("game", [*GAMES.values(), old.GAME], ids=lambda game: game.key)
def test_a_hurried_computer_makes_a_legal_move_even_in_a_game_that_knows_nothing_of_effort(game):
    state = game.play.start(game.seats[0], complete(game.options, {}), seeded(1))
    view = game.view(state, state.turn)
    assert game.computers.with_effort(thinker.LEAST_EFFORT).hard(view, Random(0)) in game.moves(view)
