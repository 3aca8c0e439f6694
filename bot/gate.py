"""Waiting in order of urgency, for something of which there is only so much."""

import asyncio
import heapq
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count

from bot.clock import Clock


class Gate:
    """A semaphore that lets the lowest `rank` through first, and equals in the order that they came."""

    def __init__(self, places: int) -> None:
        self.free = places
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._arrivals = count()

    async def enter(self, rank: int) -> None:
        if self.free:
            self.free -= 1
            return
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (rank, next(self._arrivals), granted))
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self.leave()
            raise

    def leave(self) -> None:
        while self._waiting:
            if not (granted := heapq.heappop(self._waiting)[2]).cancelled():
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


class Pacer:
    """Lets `burst` through in any `seconds`, in the same order as a gate. With no seconds, nobody waits."""

    def __init__(self, burst: int, seconds: float, clock: Clock) -> None:
        self._gate, self._seconds, self._clock = Gate(burst), seconds, clock

    async def wait(self, rank: int) -> None:
        if self._seconds:
            await self._gate.enter(rank)
            self._clock.call_later(self._seconds, self._gate.leave)

    @asynccontextmanager
    async def place(self, rank: int) -> AsyncIterator[None]:
        await self.wait(rank)
        yield
