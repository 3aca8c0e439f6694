"""Waiting in order of urgency, for something of which there is only so much."""

import asyncio
import heapq
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count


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
