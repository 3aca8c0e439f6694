"""What is given up when the bot cannot keep up, judged by its own lag and queues. Never a hand's buttons."""

import logging
import time
from collections.abc import Callable
from enum import IntEnum
from statistics import median_low

from bot.runtime import metrics
from bot.runtime.clock import Clock

log = logging.getLogger(__name__)
TICK_SECONDS = 0.04
SPELL_SECONDS, LEAST_TICKS = 0.5, 3  # a spell is judged by its middle tick, so one hitch sheds nothing
MOST_LAG_SECONDS = 0.025  # of the event loop, which an answer goes round several times
CALM = 0.5  # a strain under which there may be room for more
CALM_SECONDS, LONG_CALM_SECONDS = 2, 45
LULL = 0.6  # of the rate of changes that was too much


class Shed(IntEnum):
    """Each includes those before it."""

    NOTHING = 0
    FOLLOWING = 1
    TABLE_PICTURE = 2
    HAND_PICTURE = 3


class Load:
    def __init__(self, clock: Clock, queues: Callable[[], float], *, is_watched: bool) -> None:
        """`queues` tells how full the fullest is, where 1 is as long as people would not notice."""
        self.on_recovery: Callable[[], object] = lambda: None
        self._clock, self._queues, self._is_watched = clock, queues, is_watched
        self.shed = Shed.NOTHING
        self._shed_at: list[float] = []  # for each thing given up, the changes a second that were too many for it
        self._calm_seconds = 0.0
        self._strains: list[float] = []
        self._changes, self._has_worked = 0, False
        self._spell_began: float | None = None  # None while there is nothing to watch
        metrics.SHED.set(Shed.NOTHING)

    def note_change(self) -> None:
        """Of any table."""
        self._changes += 1
        self.note_work()

    def note_work(self) -> None:
        self._has_worked = True
        if self._is_watched and self._spell_began is None:
            self._spell_began = time.perf_counter()
            self._tick_soon()

    def judge(self, strain: float, rate: float, seconds: float) -> None:
        """After a spell of so many seconds, with `rate` changes a second. A strain above 1 is too much."""
        before = self.shed
        self._calm_seconds = self._calm_seconds + seconds if strain < CALM else 0
        if strain > 1 and before < Shed.HAND_PICTURE:
            self._shed_at.append(rate)
        # A calm that comes only of shedding would end with it, so that is put to the test but seldom.
        elif before and self._calm_seconds >= (CALM_SECONDS if rate <= LULL * self._shed_at[-1] else LONG_CALM_SECONDS):
            self._shed_at.pop()
            self._calm_seconds = 0
        self.shed = Shed(len(self._shed_at))
        if self.shed != before:
            metrics.SHED.set(self.shed)
            log.info("at %.0f changes a second, what is shed goes as far as: %s", rate, self.shed.name.lower())
        if self.shed < before:
            self.on_recovery()

    def _tick_soon(self) -> None:
        due = time.perf_counter() + TICK_SECONDS
        self._clock.call_later(TICK_SECONDS, lambda: self._tick(due))

    def _tick(self, due: float) -> None:
        assert self._spell_began is not None
        now = time.perf_counter()
        metrics.LAG_SECONDS.observe(now - due)
        self._strains.append(max((now - due) / MOST_LAG_SECONDS, self._queues()))
        if (seconds := now - self._spell_began) >= SPELL_SECONDS and len(self._strains) >= LEAST_TICKS:
            self.judge(median_low(self._strains), self._changes / seconds, seconds)
            self._spell_began = now if self._has_worked or self.shed else None
            self._strains, self._changes, self._has_worked = [], 0, False
        if self._spell_began is not None:
            self._tick_soon()
