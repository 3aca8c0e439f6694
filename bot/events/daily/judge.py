"""What `hard` thinks of the seat's choices. Par and reviews rest on the same worths, each worked out once."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias

from async_lru import alru_cache

from bot.events.daily.lines import SEAT, PlayLine
from bot.runtime.clock import Background
from bot.runtime.workers import Edition
from bot.tables.thinker import Mistake, NoAnswerError, Priority, Thinker
from rules import coach
from rules.game import AnyGame
from rules.registry import EDITIONS
from rules.state import State, View

Worths: TypeAlias = Mapping[str, float]
REMEMBERED = 5000
MOST_AHEAD = 4  # jobs that nobody is waiting for; in a crowd, the rest wait until a review is asked for


@dataclass(frozen=True, repr=False)
class _Question:
    """What each of the seat's moves is worth. It is the same question whoever asks, and however urgently."""

    edition: Edition
    position: str
    view: View = field(compare=False)
    priority: Priority = field(compare=False)

    @classmethod
    def about(cls, game: AnyGame, state: State, priority: Priority = Priority.REVIEW) -> "_Question":
        # The rivals' moves follow from the cards and the seat's own.
        own = (played.move for played in state.played if played.seat == SEAT)
        return cls((game.key, game.version), " ".join((repr(state.dealt), *own)), game.view(state, SEAT), priority)


class Judge:
    def __init__(self, thinker: Thinker, background: Background) -> None:
        self._thinker, self._background = thinker, background
        self._worths = alru_cache(REMEMBERED)(self._work_out)
        self._ahead: set[_Question] = set()

    def look_ahead(self, game: AnyGame, state: State) -> None:
        """While the player thinks, so that their review is ready as the deal ends."""
        question = _Question.about(game, state)

        async def ask() -> None:
            with suppress(NoAnswerError):
                await self._worths(question)
            self._ahead.discard(question)

        if len(self._ahead) < MOST_AHEAD and len(game.moves(question.view)) > 1 and not self._is_asked(question):
            self._ahead.add(question)
            self._background.spawn(ask(), "judging a daily deal", is_optional=True)

    async def par(self, dealt: PlayLine) -> PlayLine:
        game, line = dealt.game, dealt.answered()
        while not line.ended:
            best, *others = game.moves(line.view)
            if others:
                best = _best(await self._worths(_Question.about(game, line.state, Priority.EVENT)))
            line = line.after(best).answered()
        return line

    def is_ready(self, line: PlayLine) -> bool:
        """Whether `costliest` has nothing more to start."""
        return all(self._is_asked(_Question.about(line.game, choice.state)) for choice in line.choices)

    async def costliest(self, line: PlayLine) -> Mistake | None:
        game, worst, most = line.game, None, line.game.computers.least_cost
        for state, made in line.choices:
            worths = await self._worths(_Question.about(game, state))
            if (cost := max(worths.values()) - worths[made]) > most:
                view, most = game.view(state, SEAT), cost
                worst = Mistake(view, made, coach.judge(game, view, worths, made))
        return worst

    def _is_asked(self, question: _Question) -> bool:
        return question in self._ahead or self._worths.cache_contains(question)

    async def _work_out(self, question: _Question) -> Worths:
        return await self._thinker.run(question.priority, _appraise, question.edition, question.view)


def _best(worths: Worths) -> str:
    return max(worths, key=worths.__getitem__)


def _appraise(edition: Edition, view: View) -> Worths:
    # A fixed generator, so that a restart changes no verdict.
    return EDITIONS[edition].computers.appraise(view, Random(0))
