"""Computer moves, hints and reviews, kept off the event loop when they are slow. Play comes first."""

import asyncio
import logging
import multiprocessing
import secrets
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass
from enum import IntEnum
from random import Random
from typing import TypeVar

from bot.runtime import bugs, workers
from bot.runtime.gate import Gate
from bot.tables import turns
from bot.tables.model import RefusedError, Table
from rules import coach, verify
from rules.game import AnyGame
from rules.record import Record
from rules.state import View
from rules.text import tr

T = TypeVar("T")
log = logging.getLogger(__name__)
MOST_WORKERS = 4
JOB_SECONDS = 8.0  # many times what any job takes, so a worker that needs more is stuck
REVIEWED_MOVES = 3


class Priority(IntEnum):
    PLAY = 0
    EVENT = 1  # what an event needs worked out
    HINT = 2
    REVIEW = 3


class NoAnswerError(RefusedError):
    def __init__(self) -> None:
        super().__init__(tr("The computer could not work that out just now. Try again in a moment."))


@dataclass(frozen=True)
class Mistake:
    view: View
    made: str
    advice: coach.Advice


class Thinker:
    def __init__(self) -> None:
        self._size = min(max(workers.cores() - 1, 1), MOST_WORKERS)
        self._pool: Executor | None = None
        self._gate = Gate(self._size)

    async def choose(self, table: Table, index: int) -> str:
        """The move to make for a seat that may act."""
        if unasked := turns.unasked_move(table, index):
            return unasked
        if picked := turns.picks_of(table, index):
            return picked[0]  # whoever ran out of time had chosen this much
        game, level = table.game, turns.computer_level(table, index)
        view = game.view(table.cards, index)
        try:
            if level == "hard" and len(game.moves(view)) > 1:
                return await self._choose_hard(table.id, game, view)
            return game.choose(view, level, Random(0))
        except Exception as error:
            # A weak move is better than a stuck table.
            bugs.report(error, f"table {table.id}: the {level} computer failed, so an easy one moved")
            return game.computers.easy(view)

    async def advise(
        self, game: AnyGame, view: View, made: str | None = None, priority: Priority = Priority.HINT
    ) -> coach.Advice:
        return await self.run(priority, workers.advise, (game.key, game.version), view, made)

    async def review(self, record: Record, seat: int) -> tuple[int, list[Mistake]]:
        """How many decisions the seat made, and the costliest of them."""
        game, decisions = verify.game_of(record), await asyncio.to_thread(list, coach.decisions(record, seat))
        judged = [Mistake(view, made, await self.advise(game, view, made, Priority.REVIEW)) for view, made in decisions]
        costly = [each for each in judged if each.advice.cost > game.computers.least_cost]
        return len(decisions), sorted(costly, key=lambda each: -each.advice.cost)[:REVIEWED_MOVES]

    async def run(self, priority: Priority, job: Callable[..., T], *arguments: object) -> T:
        """In a worker. One that dies or hangs is replaced, and the job is tried once more, unless it is play."""
        async with self._gate.place(priority):
            for _ in range(1 if priority is Priority.PLAY else 2):
                pool = self._pool = self._pool or workers.pool(self._size)
                try:
                    async with asyncio.timeout(JOB_SECONDS):
                        return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
                except (BrokenExecutor, TimeoutError):
                    log.warning("a worker gave no answer, so the workers are started anew")
                    if pool is self._pool:
                        self.close()
        raise NoAnswerError

    def close(self) -> None:
        """Stops the workers. The next job starts others."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
            for worker in multiprocessing.active_children():
                worker.kill()

    async def _choose_hard(self, table_id: int, game: AnyGame, view: View) -> str:
        try:
            async with asyncio.timeout(2 * JOB_SECONDS):  # the wait for a worker too
                edition = game.key, game.version
                return await self.run(Priority.PLAY, workers.choose, edition, view, secrets.randbits(128))
        except (NoAnswerError, TimeoutError):
            log.warning("table %d: the hard computer gave no answer, so a normal one moved", table_id)
            return game.computers.normal(view)
