"""Computer moves, hints and reviews, kept off the event loop when they are slow. Play comes first."""

import asyncio
import logging
import secrets
from collections.abc import Callable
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
REVIEWED_MOVES = 3
LEAST_EFFORT = 0.1
MOST_QUEUED = 20  # hard moves for each worker: about the pause that a computer's move has anyway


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
        self._workers = workers.Workers(self._size, is_background=True)
        self._gate = Gate(self._size)
        self._hard_moves = 0  # being worked out, or waiting to be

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

    async def hint(self, table: Table, index: int) -> list[coach.Advice]:
        """One for each move that the seat must now choose."""
        game, state = table.game, table.cards
        view = game.view(state, index)
        advice = [await self._advise(Priority.HINT, game, view)]
        for _ in range(coach.moves_at_once(game, view) - 1):
            state = coach.after_picking(game, state, index, advice[-1].best)
            advice.append(await self._advise(Priority.HINT, game, game.view(state, index)))
        return advice

    async def review(self, record: Record, seat: int) -> tuple[int, list[Mistake]]:
        """How many decisions the seat made, and the costliest of them."""
        game, decisions = verify.game_of(record), await asyncio.to_thread(list, coach.decisions(record, seat))
        mistakes = [mistake for decision in decisions for mistake in await self._mistakes(game, seat, decision)]
        return len(decisions), sorted(mistakes, key=lambda each: -each.advice.cost)[:REVIEWED_MOVES]

    async def run(self, priority: Priority, job: Callable[..., T], *arguments: object) -> T:
        """In a worker. If that dies or hangs, the job is tried once more, unless it is play."""
        async with self._gate.place(priority):
            try:
                return await self._workers.run(job, *arguments, tries=1 if priority is Priority.PLAY else 2)
            except workers.WorkerError:
                raise NoAnswerError from None

    def close(self) -> None:
        self._workers.close()

    async def _advise(self, priority: Priority, game: AnyGame, view: View, made: str | None = None) -> coach.Advice:
        return await self.run(priority, workers.advise, (game.key, game.version), view, made)

    async def _mistakes(self, game: AnyGame, seat: int, decision: coach.Decision) -> list[Mistake]:
        """Cards that were chosen together are taken in a hint's order, so the order of picking them costs nothing."""
        state, left, mistakes = decision.state, list(decision.made), []
        while left:
            view = game.view(state, seat)
            advice = await self._advise(Priority.REVIEW, game, view, left[0])
            left.remove(made := advice.best if advice.best in left else left[0])
            if advice.cost and made != advice.best:
                mistakes.append(Mistake(view, made, advice))
            if left:
                state = coach.after_picking(game, state, seat, made)
        return mistakes

    async def _choose_hard(self, table_id: int, game: AnyGame, view: View) -> str:
        """The more moves are waiting for a worker, the less it thinks. Past that, a normal one moves at once."""
        if self._hard_moves >= MOST_QUEUED * self._size:
            return game.computers.normal(view)
        self._hard_moves += 1
        effort = min(max(self._size / self._hard_moves, LEAST_EFFORT), 1.0)
        try:
            async with asyncio.timeout(2 * workers.JOB_SECONDS):  # the wait for a worker too
                edition = game.key, game.version
                return await self.run(Priority.PLAY, workers.choose, edition, view, secrets.randbits(128), effort)
        except (NoAnswerError, TimeoutError):
            log.warning("table %d: the hard computer gave no answer, so a normal one moved", table_id)
            return game.computers.normal(view)
        finally:
            self._hard_moves -= 1
