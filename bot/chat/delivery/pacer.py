"""Spends Discord's global allowance of requests, most urgent first."""

import asyncio
from collections.abc import Callable, Hashable
from enum import IntEnum

from bot.clock import Clock, Timer

# Rate and burst together stay under Discord's 50 in any second, with room for requests that bunch up on the way.
REQUESTS_A_SECOND = 42.0
BURST = 4.0


class Urgency(IntEnum):
    AWAITED_HAND = 0
    NEW_MESSAGE = 1
    TABLE = 2
    TIDYING = 3
    ARTWORK = 4


class Backlog:
    """Requests that must wait: most urgent first, and then in the order that they came."""

    def __init__(self) -> None:
        self._queues: list[dict[Hashable, Callable[[], object]]] = [{} for _ in Urgency]

    def __bool__(self) -> bool:
        return any(self._queues)

    def add(self, key: Hashable, urgency: Urgency, start: Callable[[], object]) -> None:
        """Adding the same key again keeps its place."""
        if key not in self._queues[urgency]:
            self.withdraw(key)
        self._queues[urgency][key] = start

    def withdraw(self, key: Hashable) -> None:
        for queue in self._queues:
            queue.pop(key, None)

    def start_next(self) -> None:
        queue = next(filter(None, self._queues))
        queue.pop(next(iter(queue)))()


class Pacer:
    def __init__(self, clock: Clock, rate: float | None) -> None:
        """A `rate` of None is for a simulated Discord that has no limit."""
        self._clock, self._rate, self._backlog = clock, rate, Backlog()
        self._allowance, self._counted_at = BURST, 0.0
        self._timer: Timer | None = None

    def ask(self, key: Hashable, urgency: Urgency, start: Callable[[], object]) -> None:
        """Calls `start` when one request may go."""
        self._backlog.add(key, urgency, start)
        if self._timer is None:
            self._serve()

    def withdraw(self, key: Hashable) -> None:
        self._backlog.withdraw(key)

    async def turn(self, urgency: Urgency) -> None:
        granted = asyncio.Event()
        self.ask(granted, urgency, granted.set)
        await granted.wait()

    def _serve(self) -> None:
        self._timer = None
        while self._backlog:
            if self._rate:
                now = self._clock.now()
                self._allowance = min(BURST, self._allowance + max(now - self._counted_at, 0) * self._rate)
                self._counted_at = now
                if self._allowance < 1:
                    self._timer = self._timer or self._clock.call_later((1 - self._allowance) / self._rate, self._serve)
                    return
                self._allowance -= 1
            self._backlog.start_next()
