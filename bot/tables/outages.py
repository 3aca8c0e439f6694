"""Times at which no press can be taken, because Discord or the database is out of reach. Every clock waits for them."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.runtime.clock import Background, Clock, steadily
from bot.store import tables
from bot.store.database import Database, StorageError

STORAGE_RETRY_SECONDS = 2.0
TRIFLING_SECONDS = 3.0  # of an outage, or of a jump in the system's clock
GATEWAY, STORAGE = "gateway", "storage"


class Timed(Protocol):
    """Something with deadlines of its own."""

    def hold(self, since: float) -> None: ...

    async def release(self) -> None:
        """The last cause of the outage has passed."""


class Outages:
    """The bot starts in one, which began when it was last known to run."""

    def __init__(self, database: Database, clock: Clock, background: Background) -> None:
        self.listeners: list[Timed] = []
        self.probe: Callable[[], Awaitable[None]] | None = None  # begins an outage if the gateway has gone silent
        self.last_alive = 0.0  # before this start; it may be too early, but never too late
        self._database, self._clock, self._background = database, clock, background
        self._causes = {GATEWAY}

    @property
    def is_on(self) -> bool:
        return bool(self._causes)

    async def load(self) -> None:
        self.last_alive = min(await self._database.read(tables.last_alive), self._clock.now())

    def begin(self, cause: str = GATEWAY, since: float | None = None) -> None:
        self._causes.add(cause)
        for listener in self.listeners:
            listener.hold(self._clock.now() if since is None else since)

    async def end(self, cause: str = GATEWAY) -> None:
        self._causes.discard(cause)
        for listener in self.listeners:
            if not self.is_on:
                await listener.release()

    async def check(self) -> None:
        """Awaited before a deadline is enforced, so that an outage which has yet to be noticed costs nobody."""
        if self.probe:
            await self.probe()

    def await_storage(self) -> None:
        """Holds the clocks until the database takes a write again, since a move made in time would be refused."""

        async def wait() -> None:
            await self._clock.sleep(STORAGE_RETRY_SECONDS)
            await self._clock.retry(
                lambda: self._database.write(lambda db: None), StorageError, steadily(STORAGE_RETRY_SECONDS)
            )
            await self.end(STORAGE)

        if STORAGE not in self._causes:
            self.begin(STORAGE)
            self._background.spawn(wait(), "waiting for the database", is_optional=True)
