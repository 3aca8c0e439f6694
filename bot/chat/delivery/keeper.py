"""Holds every table's display, stores it when that matters, and forgets it once the table is done with."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat.delivery.display import Display
from bot.clock import Background, Clock
from bot.store import tables
from bot.store.database import Database, StorageError
from bot.tables.model import RefusedError, Table
from bot.tables.service import STORAGE_RETRY_SECONDS, TableService

log = logging.getLogger(__name__)
QUIET_SECONDS = 10


class Keeper:
    def __init__(self, service: TableService, database: Database, clock: Clock, background: Background) -> None:
        self._service, self._database, self._clock, self._background = service, database, clock, background
        self.displays: dict[int, Display] = {}

    async def load(self) -> None:
        stored = await self._database.read(tables.displays)
        for table in self._service.all():
            try:
                self.displays[table.id] = Display.load(table, stored.get(table.id))
            except (ValueError, TypeError, KeyError, AttributeError):
                log.error("table %d: the list of its messages cannot be read, so they are posted anew", table.id)
                self.displays[table.id] = Display.load(table, None)

    def holds(self, display: Display) -> bool:
        return self.displays.get(display.table.id) is display

    async def save(self, display: Display) -> None:
        outline, revision = display.outline, display.table.revision if display.is_painted else None
        await self._database.write(tables.save_display, display.table.id, display.dump(revision))
        display.saved_outline, display.saved_revision = outline, revision

    async def save_all(self) -> None:
        """So that the next start repaints only what needs it."""
        unsaved = [each for each in self.displays.values() if each.saved_revision != each.table.revision]
        await asyncio.gather(*map(self.save, unsaved), return_exceptions=True)

    def tidy(self, display: Display) -> None:
        """New messages are saved at once. What they show is saved only in a lull, so that a move costs one commit."""
        table = display.table
        if not self.holds(display):
            return
        if table.ending and display.is_settled:
            self.chore(display, "forget", lambda: self._forget(display), self.tidy)
        elif display.outline != display.saved_outline:
            self.chore(display, "save", lambda: self.save(display), self.tidy)
        elif not display.save_timer and display.is_settled and display.saved_revision != table.revision:
            display.save_timer = self._clock.call_later(QUIET_SECONDS, lambda: self._save_if_quiet(display, table))

    def chore(
        self, display: Display, name: str, work: Callable[[], Awaitable[object]], then: Callable[[Display], None]
    ) -> None:
        """Does `work` in the background, one of each name at a time, until storage takes it."""
        if name in display.chores:
            return
        display.chores.add(name)

        async def attempt() -> None:
            try:
                with suppress(RefusedError):  # the table has ended meanwhile
                    await work()
            except StorageError:
                self._clock.call_later(STORAGE_RETRY_SECONDS, start)
            else:
                display.chores.discard(name)
                then(display)

        def start() -> None:
            self._background.spawn(attempt(), f"table {display.table.id}: {name}")

        start()

    def _save_if_quiet(self, display: Display, earlier: Table) -> None:
        display.save_timer = None
        if display.table is earlier and display.is_settled:
            self.chore(display, "save", lambda: self.save(display), self.tidy)
        else:
            self.tidy(display)

    async def _forget(self, display: Display) -> None:
        await self._service.forget(display.table.id)
        del self.displays[display.table.id]
