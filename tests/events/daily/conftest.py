import pytest

from bot.events.daily import choosing
from bot.events.daily.judge import Judge
from bot.events.daily.lines import PlayLine
from rules.shuffle import FairShuffler


@pytest.fixture
def any_deal(monkeypatch):
    """For tests in which days pass and par does not matter, since choosing each day's deal takes seconds."""

    async def choose(game, day, seed, par_of):
        return PlayLine.dealt(game, FairShuffler(seed, str(day))).played_out(lambda view: game.moves(view)[-1])

    monkeypatch.setattr(choosing, "choose", choose)
    monkeypatch.setattr(Judge, "look_ahead", lambda *_: None)
