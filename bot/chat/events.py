"""All the events together: finding the one that a table belongs to, and doing what is on their agendas."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import TypeVar

from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.board import Board
from bot.chat.delivery.plan import Finale
from bot.chat.event import Event, Gathering, Leader, Task
from bot.runtime import bugs
from bot.runtime.clock import Background, Clock, Timer
from bot.store.database import StorageError
from bot.store.seasons import Season
from bot.tables.model import Table
from bot.tables.outages import Outages
from bot.tables.venue import Place
from rules.state import Deal

E = TypeVar("E", bound=Event)
log = logging.getLogger(__name__)
LONGEST_WAIT_SECONDS = 3600  # timers do not follow the system's clock
MOST_RETRY_SECONDS = 60


class Events:
    def __init__(self, outages: Outages, clock: Clock, background: Background) -> None:
        self._outages, self._clock, self._background = outages, clock, background
        self._schedulers: dict[str, Scheduler] = {}  # by kind

    def __iter__(self) -> Iterator[Event]:
        return (scheduler.event for scheduler in self._schedulers.values())

    def __getitem__(self, kind: type[E]) -> E:
        return next(event for event in self if isinstance(event, kind))

    def add(self, event: Event) -> None:
        scheduler = self._schedulers[event.kind] = Scheduler(event, self._outages, self._clock, self._background)
        self._outages.listeners.append(scheduler)

    def wake(self, event: Event) -> None:
        """Its agenda may have changed."""
        self._schedulers[event.kind].look()

    def close(self) -> None:
        for scheduler in self._schedulers.values():
            scheduler.close()

    def boards(self) -> list[tuple[Place, Board]]:
        return [placed for event in self for placed in event.boards()]

    def gatherings(self, server_id: int) -> list[Gathering]:
        return [gathering for event in self for gathering in event.gatherings(server_id)]

    async def server_changed(self, server_id: int) -> None:
        for event in self:
            await event.server_changed(server_id)

    async def leaders(self, season: Season) -> list[Leader]:
        return [leader for event in self for leader in await event.leaders(season)]

    async def shut_out(self, server_id: int, user_id: int) -> None:
        for event in self:
            await event.shut_out(server_id, user_id)

    def table_changed(self, table: Table) -> None:
        for event in self:
            event.table_changed(table)

    def table_saved(self, db: Connection, before: Table | None, after: Table, ended: Deal | None, now: float) -> None:
        for event in self:
            event.table_saved(db, before, after, ended, now)

    def table_ended(self, db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
        if event := self._owner_of(table):
            event.table_ended(db, table, deals, now)

    async def finale(self, table: Table) -> Finale | None:
        event = self._owner_of(table)
        return await event.finale(table) if event else None

    def _owner_of(self, table: Table) -> Event | None:
        return next((event for event in self if table.origin and table.origin.kind == event.kind), None)


class Scheduler:
    """Does one event's tasks when they are due. It stands still during an outage, as the tables' clocks do."""

    def __init__(self, event: Event, outages: Outages, clock: Clock, background: Background) -> None:
        self.event, self._outages, self._clock, self._background = event, outages, clock, background
        self._held_since: float | None = outages.last_alive  # stays set until the time has been given back
        self._is_resuming = self._is_closed = False
        self._running: set[str] = set()
        self._failures = Counter[str]()  # in a row
        self._timer: Timer | None = None

    @property
    def _is_held(self) -> bool:
        return self._held_since is not None or self._is_resuming or self._is_closed

    def hold(self, since: float) -> None:
        self._held_since = since if self._held_since is None else min(self._held_since, since)

    async def release(self) -> None:
        if self._is_resuming:
            return
        while self._held_since is not None and not self._outages.is_on:
            since, self._held_since, self._is_resuming = self._held_since, None, True
            try:
                await self.event.resume(since)
            except StorageError:
                self.hold(since)
                self._outages.await_storage()
            except Exception as error:
                bugs.report(error, f"{self.event.kind}: resuming failed")
            finally:
                self._is_resuming = False
        self.look()

    def close(self) -> None:
        self._is_closed = True
        self.look()

    def look(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._is_held:
            return
        waits = []
        for task in list(self.event.agenda()):
            if (wait := task.at - self._clock.now()) > 0.001:
                waits.append(wait)
            elif task.name not in self._running:
                self._running.add(task.name)
                self._background.spawn(self._do(task), f"{self.event.kind}: {task.name}", is_optional=True)
        if waits:
            self._timer = self._clock.call_later(min(*waits, LONGEST_WAIT_SECONDS), self.look)

    async def _do(self, task: Task) -> None:
        try:
            await self._outages.check()
            if not self._is_held:
                await task.work()
            del self._failures[task.name]
        except StorageError:
            self._outages.await_storage()
        except Exception as error:
            await self._rest(task, error)
        self._running.remove(task.name)
        self.look()

    async def _rest(self, task: Task, error: Exception) -> None:
        self._failures[task.name] += 1
        pause = min(2 ** self._failures[task.name], MOST_RETRY_SECONDS)
        failure = f"{self.event.kind}: {task.name} failed, and is tried again in {pause} s"
        if isinstance(error, DiscordError):
            log.warning("%s: %s", failure, error)
        else:
            bugs.report(error, failure)
        await self._clock.sleep(pause)
