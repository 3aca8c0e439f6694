"""What `hard` thinks of the seat's choices. Par and reviews rest on the same worths, each worked out once."""

import asyncio
import hashlib
from collections import OrderedDict
from collections.abc import Mapping
from random import Random
from typing import TypeAlias

from bot.events.daily.lines import SEAT, Line
from bot.runtime.clock import Background
from bot.runtime.workers import Edition
from bot.tables.thinker import Mistake, NoAnswerError, Priority, Thinker
from rules.coach import Advice
from rules.game import AnyGame
from rules.registry import EDITIONS
from rules.state import State, View

Worths: TypeAlias = Mapping[str, float]
REMEMBERED = 5000
MOST_AHEAD = 4  # jobs that nobody is waiting for; in a crowd, the rest wait until a review is asked for


class Judge:
    def __init__(self, thinker: Thinker, background: Background) -> None:
        self._thinker, self._background = thinker, background
        self._known: OrderedDict[str, Worths] = OrderedDict()
        self._pending: dict[str, asyncio.Task[Worths | None]] = {}

    def look_ahead(self, game: AnyGame, state: State) -> None:
        """While the player thinks, so that their review is ready as the deal ends."""
        is_wanted = len(self._pending) < MOST_AHEAD and _key(state) not in self._known
        if is_wanted and len(game.moves(game.view(state, SEAT))) > 1:
            self._start(game, state, Priority.REVIEW)

    async def par(self, dealt: Line) -> Line:
        game, line = dealt.game, dealt.answered()
        while not line.ended:
            moves = game.moves(line.view)
            best = _best(await self._worths(game, line.state, Priority.EVENT)) if moves[1:] else moves[0]
            line = line.after(best).answered()
        return line

    def is_ready(self, line: Line) -> bool:
        """Whether `costliest` has nothing more to start."""
        keys = (_key(choice.state) for choice in line.choices)
        return all(key in self._known or key in self._pending for key in keys)

    async def costliest(self, line: Line) -> Mistake | None:
        game, worst, most = line.game, None, line.game.computers.least_cost
        for state, made in line.choices:
            worths = await self._worths(game, state, Priority.REVIEW)
            if (cost := worths[best := _best(worths)] - worths[made]) > most:
                view, most = game.view(state, SEAT), cost
                worst = Mistake(view, made, Advice(best, game.computers.compare(view, worths, best, made), cost))
        return worst

    async def _worths(self, game: AnyGame, state: State, priority: Priority) -> Worths:
        if (key := _key(state)) in self._known:
            self._known.move_to_end(key)
            return self._known[key]
        if worths := await asyncio.shield(self._start(game, state, priority)):
            return worths
        raise NoAnswerError

    def _start(self, game: AnyGame, state: State, priority: Priority) -> asyncio.Task[Worths | None]:
        async def appraise() -> Worths | None:
            try:
                worths = await self._thinker.run(priority, _appraise, (game.key, game.version), game.view(state, SEAT))
            except NoAnswerError:
                return None
            finally:
                del self._pending[key]
            self._known[key] = worths
            if len(self._known) > REMEMBERED:
                self._known.popitem(last=False)
            return worths

        if (key := _key(state)) not in self._pending:
            self._pending[key] = self._background.spawn(appraise(), "judging a daily deal", is_optional=True)
        return self._pending[key]


def _key(state: State) -> str:
    """The rivals' moves follow from the cards and the seat's own."""
    own = (played.move for played in state.played if played.seat == SEAT)
    return hashlib.sha256(" ".join((repr(state.dealt), *own)).encode()).hexdigest()


def _best(worths: Worths) -> str:
    return max(worths, key=worths.__getitem__)


def _appraise(edition: Edition, view: View) -> Worths:
    # A fixed generator, so that a restart changes no verdict.
    return EDITIONS[edition].computers.appraise(view, Random(0))
