"""What is given up when the bot cannot keep up, judged by its own lag and queues. Never a hand's buttons."""

import logging
import math
import time
from collections.abc import Callable
from enum import IntEnum
from statistics import median_low
from typing import NamedTuple

from bot.runtime import metrics
from bot.runtime.clock import Clock

log = logging.getLogger(__name__)
TICK_SECONDS = 0.04
SPELL_SECONDS, LEAST_TICKS = 0.5, 3  # a spell is judged by its middle tick, so one hitch sheds nothing
MOST_LAG_SECONDS = 0.025  # of the event loop, which an answer goes round several times
SWAMPED = 3  # a strain at which there is no time to try each level in turn
CALM = 0.5  # a strain under which there may be room for more
CALM_SECONDS, LONG_CALM_SECONDS = 2.0, 60.0
IDLE = 0.15  # of a core
ROOM_FOR_MORE = 0.35  # of a core: each level that is given back about doubles the work
RELAPSE_SECONDS = 10


class Shed(IntEnum):
    """Each includes those before it."""

    NOTHING = 0
    FOLLOWING = 1
    TABLE_PICTURE = 2
    HAND_PICTURE = 3


class _Moment(NamedTuple):
    wall: float
    cpu: float

    @classmethod
    def now(cls) -> "_Moment":
        return cls(time.perf_counter(), time.process_time())


class Load:
    def __init__(self, clock: Clock, queues: Callable[[], float], *, is_watched: bool) -> None:
        """`queues` tells how full the fullest is, where 1 is as long as people would not notice."""
        self.on_recovery: Callable[[], object] = lambda: None
        self._clock, self._queues, self._is_watched = clock, queues, is_watched
        self.shed = Shed.NOTHING
        self._calm_seconds, self._patience, self._since_recovery = 0.0, CALM_SECONDS, math.inf
        self._strains: list[float] = []
        self._has_worked = False
        self._spell: _Moment | None = None  # its start; None while there is nothing to watch
        metrics.SHED.set(Shed.NOTHING)

    def note_work(self) -> None:
        self._has_worked = True
        if self._is_watched and self._spell is None:
            self._spell = _Moment.now()
            self._tick_soon()

    def judge(self, strain: float, core_share: float, seconds: float) -> None:
        """After a spell of so many seconds. A strain above 1 is too much."""
        has_room = core_share < ROOM_FOR_MORE
        self._calm_seconds = self._calm_seconds + seconds if strain < CALM and has_room else 0
        self._since_recovery += seconds
        if strain > 1 and self.shed < Shed.HAND_PICTURE:
            is_relapse = self._since_recovery < RELAPSE_SECONDS
            self._patience = min(4 * self._patience, LONG_CALM_SECONDS) if is_relapse else CALM_SECONDS
            self._set(Shed.HAND_PICTURE if strain > SWAMPED else Shed(self.shed + 1))
        elif self.shed and self._calm_seconds >= self._calm_needed(core_share):
            self._calm_seconds = self._since_recovery = 0
            self._set(Shed(self.shed - 1))
            self.on_recovery()

    def _calm_needed(self, core_share: float) -> float:
        """A calm that comes only of shedding would end with it, so that is seldom put to the test."""
        return CALM_SECONDS if core_share < IDLE else self._patience

    def _set(self, shed: Shed) -> None:
        self.shed = shed
        metrics.SHED.set(shed)
        log.info("shedding: %s", shed.name.lower())

    def _tick_soon(self) -> None:
        due = time.perf_counter() + TICK_SECONDS
        self._clock.call_later(TICK_SECONDS, lambda: self._tick(due))

    def _tick(self, due: float) -> None:
        assert self._spell
        now = _Moment.now()
        metrics.LAG_SECONDS.observe(now.wall - due)
        self._strains.append(max((now.wall - due) / MOST_LAG_SECONDS, self._queues()))
        if (seconds := now.wall - self._spell.wall) >= SPELL_SECONDS and len(self._strains) >= LEAST_TICKS:
            self.judge(median_low(self._strains), (now.cpu - self._spell.cpu) / seconds, seconds)
            self._spell = now if self._has_worked or self.shed else None
            self._strains, self._has_worked = [], False
        if self._spell:
            self._tick_soon()
