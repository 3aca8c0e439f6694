"""Which game a day gets, and which of its seed's deals. docs/daily.md publishes this, with its measurement."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from random import Random
from statistics import fmean

from bot.events.daily import days
from bot.events.daily.lines import RIVALS, PlayLine
from rules.game import AnyGame
from rules.registry import GAMES
from rules.shuffle import FairShuffler

CARELESS_LINES = 40
MOST_AS_GOOD = 2  # careless lines that may match or beat par
LEAST_EDGE = 7.0  # in points, over their average
# Only for a game from elsewhere in which skill hardly shows. None of Parlour's own comes near either.
MOST_CANDIDATES, MOST_PARS = 400, 20
_FIRST_TURN = 20454  # 2026-01-01, the first game's day


def games() -> list[AnyGame]:
    return [game for game in GAMES.values() if game.one_deal is not None]


def game_for(day: int) -> AnyGame:
    return games()[(day - _FIRST_TURN) % len(games())]


async def choose(game: AnyGame, day: int, seed: str, par_of: Callable[[PlayLine], Awaitable[PlayLine]]) -> PlayLine:
    """Par's line through the first candidate on which it clearly beats careless play, or failing that the last."""
    inputs = (f"{days.date_of(day)}/{number}" for number in range(1, MOST_CANDIDATES + 1))
    candidates = (PlayLine.dealt(game, FairShuffler(seed, each)) for each in inputs)
    par = None
    for _ in range(MOST_PARS):
        if (dealt := await asyncio.to_thread(_next_promising, candidates)) is None:
            break
        par = await par_of(dealt)
        if await asyncio.to_thread(beats_careless_play, dealt, par.merit):
            break
    return par or await par_of(PlayLine.dealt(game, FairShuffler(seed, f"{days.date_of(day)}/1")))


def beats_careless_play(dealt: PlayLine, merit: int) -> bool:
    game, random, careless = dealt.game, Random(0), list[int]()
    for _ in range(CARELESS_LINES):
        careless.append(dealt.played_out(lambda view: random.choice(game.moves(view))).merit)
        if len([each for each in careless if each >= merit]) > MOST_AS_GOOD:
            return False
    return merit - fmean(careless) >= LEAST_EDGE


def _next_promising(candidates: Iterator[PlayLine]) -> PlayLine | None:
    """Par is slow to work out, so a quick computer tries each candidate first. It also shows that par is no fluke."""
    for dealt in candidates:
        if beats_careless_play(dealt, _sound_merit(dealt)):
            return dealt
    return None


def _sound_merit(dealt: PlayLine) -> int:
    return dealt.played_out(lambda view: dealt.game.choose(view, RIVALS, Random(0))).merit
