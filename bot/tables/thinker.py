"""Computer moves, hints and reviews, kept off the event loop when they are slow."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass
from typing import TypeVar

from bot import metrics, workers
from bot.tables import turns
from bot.tables.model import Table
from rules import coach, verify
from rules.game import AnyGame
from rules.record import Record
from rules.state import View

T = TypeVar("T")
log = logging.getLogger(__name__)
MOST_WORKERS = 4
REVIEWED_MOVES = 3


@dataclass(frozen=True)
class Mistake:
    view: View
    made: str
    advice: coach.Advice


class Thinker:
    def __init__(self) -> None:
        self._pool: Executor | None = None
        self._reviewing = asyncio.Lock()

    async def choose(self, table: Table) -> str:
        """The move to make for the seat on turn."""
        game, level = table.game, turns.computer_level(table)
        view = game.view(table.state, table.state.turn)
        if automatic := game.play.automatic(view):
            return automatic
        try:
            if level == "hard":
                return await self._run(workers.choose, (game.key, game.version), view, level)
            return workers.choose((game.key, game.version), view, level)
        except Exception:
            # A weak move is better than a stuck table.
            metrics.ERRORS.labels("bug").inc()
            log.exception("table %d: the %s computer failed, so an easy one moved", table.id, level)
            return game.computers.easy(view)

    async def advise(self, game: AnyGame, view: View, made: str | None = None) -> coach.Advice:
        return await self._run(workers.advise, (game.key, game.version), view, made)

    async def review(self, record: Record, seat: int) -> tuple[int, list[Mistake]]:
        """How many decisions the seat made, and the costliest of them."""
        game, decisions = verify.game_of(record), await asyncio.to_thread(list, coach.decisions(record, seat))
        judged = []
        for view, made in decisions:
            # One job at a time among all reviews, so that live tables never wait behind them.
            async with self._reviewing:
                judged.append(Mistake(view, made, await self.advise(game, view, made)))
        costly = sorted((each for each in judged if each.advice.cost > 0), key=lambda each: -each.advice.cost)
        return len(decisions), costly[:REVIEWED_MOVES]

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def _run(self, job: Callable[..., T], *arguments: object, is_retry: bool = False) -> T:
        pool = self._pool = self._pool or workers.pool(min(max(workers.cores() - 1, 1), MOST_WORKERS))
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
        except BrokenExecutor:
            if pool is self._pool:
                self.close()
            if is_retry:
                raise
            return await self._run(job, *arguments, is_retry=True)
