"""Waiting in order of urgency, for something of which there is only so much."""

import asyncio
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.runtime.clock import Clock


class Gate:
    """A semaphore that lets the lowest `rank` through first, and equals in the order that they came."""

    def __init__(self, places: int) -> None:
        self.free = places
        self._queues: defaultdict[int, deque[asyncio.Future[None]]] = defaultdict(deque)  # by rank

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    def waiting_at(self, rank: int) -> int:
        return len(self._queues[rank])

    async def enter(self, rank: int) -> None:
        if self.free:
            self.free -= 1
            return
        granted, queue = asyncio.get_running_loop().create_future(), self._queues[rank]
        queue.append(granted)
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self.leave()
            elif granted in queue:
                queue.remove(granted)
            raise

    def leave(self) -> None:
        for _, queue in sorted(self._queues.items()):
            while queue:
                if not (granted := queue.popleft()).cancelled():
                    granted.set_result(None)
                    return
        self.free += 1

    @asynccontextmanager
    async def place(self, rank: int) -> AsyncIterator[None]:
        await self.enter(rank)
        try:
            yield
        finally:
            self.leave()


class Pacer(Gate):
    """Lets `burst` through in any `seconds`. With no seconds, nobody waits."""

    def __init__(self, burst: int, seconds: float, clock: Clock) -> None:
        super().__init__(burst)
        self._seconds, self._clock = seconds, clock

    async def wait(self, rank: int) -> Callable[[], None]:
        """Returns a way to give the place back at once, for one who finds no use for it."""
        if not self._seconds:
            return lambda: None
        await self.enter(rank)
        timer = self._clock.call_later(self._seconds, self.leave)

        def give_back() -> None:
            timer.cancel()
            self.leave()

        return give_back
