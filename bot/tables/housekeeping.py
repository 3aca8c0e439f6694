"""Erasure on request, forgetting data that has outlived its time, and the daily backup."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.runtime.clock import Background, Clock, doubling
from bot.store import backups, personal, servers, tables
from bot.store.database import Database, StorageError
from bot.tables import consequences, opening
from bot.tables.service import TableService
from bot.tables.venue import Place

log = logging.getLogger(__name__)
KEEP_SECONDS = 30 * 86400
SWEEP_SECONDS = 3600


class Housekeeper:
    def __init__(self, database: Database, service: TableService, clock: Clock, background: Background) -> None:
        self._database, self._service, self._clock, self._background = database, service, clock, background
        self._is_sweeping = False

    async def erase(self, user_id: int) -> None:
        await self._database.write(consequences.keep, self._service.live(), user_id, self._clock.now())
        await self._service.erase(user_id)
        await self._database.write(personal.erase, user_id)

    def left(self, server_id: int) -> None:
        self._persevere(lambda: self._leave({server_id}))

    def joined(self, server_id: int) -> None:
        self._persevere(lambda: self._database.write(servers.mark_present, [server_id]))

    def channel_gone(self, channel_id: int) -> None:
        self._persevere(lambda: self._close(lambda place: channel_id in (place.channel_id, place.parent_id)))

    def take_stock(self, present: Callable[[], set[int]]) -> None:
        """Catches up with the servers that were joined or left while the bot was down."""
        self._persevere(lambda: self._take_stock(present))

    async def _take_stock(self, present: Callable[[], set[int]]) -> None:
        known = await self._database.read(servers.known)
        server_ids = present()
        await self._database.write(servers.mark_present, server_ids)
        await self._leave(known - server_ids)
        if not self._is_sweeping:
            self._is_sweeping = True
            self._sweep_hourly(present)

    async def _leave(self, server_ids: set[int]) -> None:
        await self._close(lambda place: place.server_id in server_ids)
        await self._database.write(servers.mark_left, server_ids, self._clock.now())

    async def _close(self, is_gone: Callable[[Place], bool]) -> None:
        for table in self._service.live():
            if is_gone(table.place) and table.venue.is_public:
                await self._service.end(table.id, "gone")

    def _persevere(self, work: Callable[[], Awaitable[None]]) -> None:
        self._background.spawn(self._clock.retry(work, StorageError, doubling(2, 60)), "housekeeping")

    def _sweep_hourly(self, present: Callable[[], set[int]]) -> None:
        self._clock.call_later(SWEEP_SECONDS, lambda: self._sweep_hourly(present))
        self._background.spawn(self._sweep(present()), "housekeeping")

    async def _sweep(self, present: set[int]) -> None:
        now = self._clock.now()
        try:
            # A purge cannot be undone, so it does not trust that every return was announced.
            await self._database.write(servers.mark_present, present)
            while await self._database.write(servers.purge_some, now - KEEP_SECONDS):
                pass
            await self._database.write(tables.expire, now - opening.QUEUE_SECONDS, now - KEEP_SECONDS)
            await self._database.expire_erasures(now)
            await asyncio.to_thread(backups.keep_daily, self._database.path, now)
        except (StorageError, OSError) as error:
            log.warning("housekeeping waits an hour, because %s", error)
