"""The table service. Every change, by a person, a computer or a clock, is committed here before anyone hears of it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Concatenate, ParamSpec

from bot.runtime import metrics
from bot.runtime.clock import Clock
from bot.store import tables
from bot.store.database import Database, StorageError
from bot.tables import choosing, deadlines, lobby, opening, outcomes, presence, saving, snapshots, turns
from bot.tables.model import Ending, RefusedError, Table
from bot.tables.outages import Outages
from rules.state import Deal
from rules.text import tr

P = ParamSpec("P")
log = logging.getLogger(__name__)
LOCK_WAIT_SECONDS = 1.2
CLOSED = tr("That table has closed. Start another with `/play`.")


@dataclass(slots=True)
class _Entry:
    table: Table
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class TableService:
    def __init__(self, database: Database, outages: Outages, clock: Clock, on_ending: saving.OnEnding) -> None:
        self.watchers: list[Callable[[Table], None]] = []  # told of each table that is opened or changed
        self.recorders: list[saving.Recorder] = []
        self._database, self._outages, self._clock, self._on_ending = database, outages, clock, on_ending
        self._entries: dict[int, _Entry] = {}  # ended tables too, until they are forgotten
        self._by_channel: dict[int, _Entry] = {}

    async def load(self) -> None:
        """Takes up the stored tables."""
        for table_id, loaded in await self._database.write(saving.load_all, self._clock.now()):
            if isinstance(loaded, Table):
                self._admit(loaded)
            elif isinstance(loaded, snapshots.NotInstalledError):
                log.warning("table %d is kept until its game, %s, is installed again", table_id, loaded)
            else:
                metrics.ERRORS.labels("set_aside").inc()
                log.error("table %d cannot be loaded (%s), and is set aside", table_id, type(loaded).__name__)

    def get(self, table_id: int) -> Table | None:
        entry = self._entries.get(table_id)
        return entry.table if entry else None

    def require(self, table_id: int) -> Table:
        if (table := self.get(table_id)) is None or table.ending:
            raise RefusedError(CLOSED)
        return table

    def in_channel(self, channel_id: int) -> Table | None:
        entry = self._by_channel.get(channel_id)
        return entry.table if entry else None

    def live(self) -> list[Table]:
        return [entry.table for entry in self._entries.values() if not entry.table.ending]

    def all(self) -> list[Table]:
        return [entry.table for entry in self._entries.values()]

    async def open(self, table: Table) -> Table:
        """Takes up a table from `opening`, whether a lobby or a game already dealt."""
        if deadlines.yields_channel(table, table.opened) and self.in_channel(table.place.channel_id):
            table = presence.give_up_channel(table, table.opened)
        if table.venue.holds_channel:
            await self._claim_channel(table.place.channel_id)
        if table.id in self._entries:
            raise RefusedError(tr("That table is already open."))
        opening.check_limits(table, self.live())
        entry = self._admit(table)  # before the write, so that a second /play finds the channel taken
        text, now = snapshots.dump(table), self._clock.now()

        def insert(db: Connection) -> None:
            saving.insert(db, table, text)
            for record in self.recorders:
                record(db, None, table, None, now)

        async with entry.lock:
            try:
                await self._database.write(insert)
            except BaseException:
                del self._entries[table.id]
                self._vacate(table)
                raise
        log.info("table %d opened: %s", table.id, table.game_key)
        self._announce(table)
        return table

    async def start(self, table_id: int, user_id: int, public_input: str) -> Table:
        table = self.require(table_id)
        settings = await self._database.read(opening.require_allowed, table.place, table.game)
        newcomers = await self._database.read(opening.newcomers, table)

        def start(table: Table, now: float) -> Table:
            table = lobby.cap_timer(table, now, settings.timer_cap)
            return lobby.start(table, now, user_id, public_input, newcomers)

        return await self.change(table_id, start)

    async def move(self, table_id: int, user_id: int, number: int, move: str) -> Table:
        """`move` is one of the game's, or a step in choosing several cards."""
        step, _, subject = move.partition(":")
        if step in (choosing.PICK, choosing.PUT_BACK):
            change = choosing.pick if step == choosing.PICK else choosing.put_back
            return await self.change(table_id, change, user_id, number, subject)
        if move == choosing.CONFIRM:
            table = await self.change(table_id, choosing.confirm, user_id, number)
        else:
            table = await self.change(table_id, turns.move_by_person, user_id, number, move)
        metrics.MOVES.labels("person").inc()
        return table

    async def change(
        self,
        table_id: int,
        change: Callable[Concatenate[Table, float, P], Table | turns.Moved],
        *args: P.args,
        **kw: P.kwargs,
    ) -> Table:
        """Applies one of the changes in `lobby`, `presence`, `turns` or `deadlines` to a live table."""
        async with self._locked(table_id) as entry:
            made = change(self.require(table_id), self._clock.now(), *args, **kw)
            await self._commit(entry, *(made if isinstance(made, turns.Moved) else (made, None)))
            return entry.table

    async def end(self, table_id: int, ending: Ending) -> None:
        with suppress(RefusedError):
            await self.change(table_id, presence.close, ending)

    async def expel(self, server_id: int, user_id: int) -> None:
        """Removes someone from every table on a server that has a place for them."""
        for table in self.live():
            if table.venue.is_on_server(server_id) and presence.mentions(table, user_id):
                with suppress(RefusedError):
                    await self.change(table.id, presence.remove, user_id)
        await self._database.write(tables.stop_waiting, user_id, server_id)

    async def erase(self, user_id: int) -> None:
        for table in self.all():
            if presence.mentions(table, user_id) and (entry := self._entries.get(table.id)):
                async with entry.lock:
                    await self._commit(entry, presence.erase(entry.table, self._clock.now(), user_id), None)

    async def forget(self, table_id: int) -> None:
        """Drops an ended table, once there is nothing left to show of it."""
        await self._database.write(tables.delete, table_id)
        self._entries.pop(table_id, None)

    async def _claim_channel(self, channel_id: int) -> None:
        if (idle := self.in_channel(channel_id)) and deadlines.yields_channel(idle, self._clock.now()):
            await self.change(idle.id, presence.give_up_channel)
        if busy := self.in_channel(channel_id):
            raise opening.ChannelBusyError(busy)

    def _admit(self, table: Table) -> _Entry:
        entry = self._entries[table.id] = _Entry(table)
        if table.venue.holds_channel and not table.ending:
            self._by_channel[table.place.channel_id] = entry
        return entry

    def _vacate(self, table: Table) -> None:
        if (holder := self.in_channel(table.place.channel_id)) and holder.id == table.id:
            del self._by_channel[table.place.channel_id]

    @asynccontextmanager
    async def _locked(self, table_id: int) -> AsyncIterator[_Entry]:
        if (entry := self._entries.get(table_id)) is None:
            raise RefusedError(CLOSED)
        asked = self._clock.now()
        async with entry.lock:
            # Presses queued behind failing writes must not each wait their turn to fail too.
            if not self._database.is_writable and self._clock.now() - asked > LOCK_WAIT_SECONDS:
                raise StorageError("the database is not taking changes")
            yield entry

    async def _commit(self, entry: _Entry, after: Table, ended: Deal | None) -> None:
        before, deals = entry.table, []
        if after is before:
            return
        after = replace(presence.settle(after), revision=before.revision + 1)
        is_ending = bool(after.ending and not before.ending)
        if is_ending and after.state is not None:
            deals = [*await self._database.read(saving.finished_deals, after.id), *filter(None, [ended])]
            after = replace(after, outcome=outcomes.decide(after, deals))
        text, now = snapshots.dump(after), self._clock.now()

        def save(db: Connection) -> None:
            saving.save(db, before, after, text, ended)
            for record in self.recorders:
                record(db, before, after, ended, now)
            if is_ending:
                saving.end(db, after, deals, now)
                self._on_ending(db, after, deals, now)

        try:
            await self._database.write(save)
        except StorageError:
            self._outages.await_storage()
            raise
        entry.table = after
        if after.ending or not after.venue.holds_channel:
            self._vacate(after)
        if is_ending:
            log.info("table %d ended: %s", after.id, after.ending)
        self._announce(after)

    def _announce(self, table: Table) -> None:
        for watcher in self.watchers:
            watcher(table)
