"""The table service. Every change, by a person, a computer or a clock, is committed here before anyone hears of it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Concatenate, ParamSpec

from bot import metrics
from bot.clock import Background, Clock, Timer
from bot.store import standings, tables
from bot.store.database import Database, StorageError
from bot.tables import lobby, model, opening, presence, saving, turns
from bot.tables.model import Ending, HouseRules, RefusedError, Table
from bot.tables.thinker import Thinker
from rules.game import AnyGame
from rules.state import Deal

P = ParamSpec("P")
log = logging.getLogger(__name__)
STORAGE_RETRY_SECONDS = 2.0
BUG_RETRY_SECONDS = 60.0
LOCK_WAIT_SECONDS = 1.2
TRIFLING_OUTAGE_SECONDS = 3.0
RESTARTS_AT_ONCE = 25  # few enough that a press never waits long behind them
CLOSED = "That table has closed. Start another with /play."


@dataclass
class _Entry:
    table: Table
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    timer: Timer | None = None
    thought: tuple[int, asyncio.Task[str]] | None = None  # with the number of the move it is about


class TableService:
    def __init__(self, database: Database, clock: Clock, background: Background, pace: float) -> None:
        self.thinker = Thinker()
        self.on_change: Callable[[Table], None] = lambda table: None
        self._database, self._clock, self._background, self._pace = database, clock, background, pace
        self._entries: dict[int, _Entry] = {}  # ended tables too, until they are forgotten
        self._live: dict[int, _Entry] = {}  # by channel
        self._held_since: float | None = float("-inf")
        self._holds = 0
        self._is_closed = False
        self._write_failed_at = float("-inf")

    async def load(self) -> None:
        """Takes up the stored tables. Their clocks stand still until `release`."""
        for table_id, loaded in await self._database.read(saving.load_all):
            if isinstance(loaded, Table):
                self._admit(loaded)
                continue
            metrics.ERRORS.labels("set_aside").inc()
            log.error("table %d cannot be loaded (%s), and is set aside", table_id, type(loaded).__name__)
            await self._database.write(tables.set_aside, table_id, self._clock.now())

    def close(self) -> None:
        self._is_closed = True
        for entry in self._entries.values():
            self._arm(entry)
        self.thinker.close()

    def get(self, table_id: int) -> Table | None:
        entry = self._entries.get(table_id)
        return entry.table if entry else None

    def require(self, table_id: int) -> Table:
        if (table := self.get(table_id)) is None or table.ending:
            raise RefusedError(CLOSED)
        return table

    def in_channel(self, channel_id: int) -> Table | None:
        entry = self._live.get(channel_id)
        return entry.table if entry else None

    def live(self) -> list[Table]:
        return [entry.table for entry in self._live.values()]

    def all(self) -> list[Table]:
        return [entry.table for entry in self._entries.values()]

    async def open(self, request: opening.Request, game: AnyGame, chosen: HouseRules) -> Table:
        return await self._open(await self._database.read(opening.new_table, request, self._clock.now(), game, chosen))

    async def rematch(self, request: opening.Request, game_id: int) -> Table:
        return await self._open(await self._database.read(opening.rematch, request, self._clock.now(), game_id))

    async def start(self, table_id: int, user_id: int, public_input: str) -> Table:
        table = self.require(table_id)
        new = await self._database.read(standings.newcomers, [person.id for person in table.people], table.game_key)
        return await self.change(table_id, lobby.start, user_id, public_input, new)

    async def move(self, table_id: int, user_id: int, move_number: int, move: str) -> Table:
        async with self._locked(table_id) as entry:
            moved = turns.move_by_person(self.require(table_id), self._clock.now(), user_id, move_number, move)
            await self._commit(entry, *moved)
            metrics.MOVES.labels("person").inc()
            return entry.table

    async def change(
        self, table_id: int, change: Callable[Concatenate[Table, float, P], Table], *args: P.args, **kw: P.kwargs
    ) -> Table:
        """Applies one of the changes in `lobby`, `presence` or `turns` to a live table."""
        async with self._locked(table_id) as entry:
            await self._commit(entry, change(self.require(table_id), self._clock.now(), *args, **kw))
            return entry.table

    async def end(self, table_id: int, ending: Ending) -> None:
        with suppress(RefusedError):
            await self.change(table_id, presence.close, ending)

    async def erase(self, user_id: int) -> None:
        for table in self.all():
            if presence.mentions(table, user_id) and (entry := self._entries.get(table.id)):
                async with entry.lock:
                    await self._commit(entry, presence.erase(entry.table, self._clock.now(), user_id))

    async def forget(self, table_id: int) -> None:
        """Drops an ended table, once there is nothing left to show of it."""
        await self._database.write(tables.delete, table_id)
        self._entries.pop(table_id, None)

    def hold(self) -> None:
        """Stops people's clocks, while their presses cannot arrive."""
        self._holds += 1
        if self._held_since is None:
            self._held_since = self._clock.now()

    async def release(self) -> None:
        if (since := self._held_since) is None:
            return
        holds = self._holds
        if self._clock.now() - since > TRIFLING_OUTAGE_SECONDS:
            # If storage fails here, `_after_lapse` gives the fresh deadline instead.
            live = self.live()
            for start in range(0, len(live), RESTARTS_AT_ONCE):
                restarts = (
                    self.change(table.id, turns.after_outage) for table in live[start : start + RESTARTS_AT_ONCE]
                )
                await asyncio.gather(*restarts, return_exceptions=True)
        if holds == self._holds:
            self._held_since = None
            for entry in self._live.values():
                self._arm(entry)

    async def _open(self, table: Table) -> Table:
        place = table.place
        if busy := self.in_channel(place.channel_id):
            raise opening.ChannelBusyError(busy)
        opening.check_limits(table, self.live())
        entry = self._admit(table)  # before the write, so that a second /play finds the channel taken
        async with entry.lock:
            try:
                await self._database.write(
                    tables.insert, table.id, place.server_id, place.channel_id, model.dump(table)
                )
            except BaseException:
                del self._entries[table.id]
                self._vacate(table)
                raise
        log.info("table %d opened: %s", table.id, table.game_key)
        self._arm(entry)
        return table

    def _admit(self, table: Table) -> _Entry:
        entry = self._entries[table.id] = _Entry(table)
        if not table.ending:
            self._live[table.place.channel_id] = entry
            metrics.LIVE_TABLES.set(len(self._live))
        return entry

    def _vacate(self, table: Table) -> None:
        del self._live[table.place.channel_id]
        metrics.LIVE_TABLES.set(len(self._live))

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

    async def _commit(self, entry: _Entry, after: Table, ended: Deal | None = None) -> None:
        before = entry.table
        if after is before:
            return
        after = replace(after, revision=before.revision + 1)
        try:
            await self._database.write(saving.save, before, after, model.dump(after), ended, self._clock.now())
        except StorageError:
            self._write_failed_at = self._clock.now()
            raise
        entry.table = after
        if after.ending and not before.ending:
            self._vacate(after)
            log.info("table %d ended: %s", after.id, after.ending)
        self._arm(entry)
        self.on_change(after)

    def _arm(self, entry: _Entry, not_for: float = 0.0) -> None:
        """The stored table says what is due; the timer is only a reminder to look."""
        table = entry.table
        due = None if self._is_closed else turns.next_due(table, self._pace)
        if entry.timer:
            entry.timer.cancel()
            entry.timer = None
        needs_thought = due is not None and due.what == "computer"
        if entry.thought and not (needs_thought and entry.thought[0] == table.moves):
            entry.thought[1].cancel()
            entry.thought = None
        if needs_thought and not entry.thought:
            # Thinking fills the pause rather than adding to it, so its length says nothing about the cards.
            entry.thought = (
                table.moves,
                self._background.spawn(self.thinker.choose(table), f"table {table.id}: thought"),
            )
        if due is None:
            return

        def look() -> None:
            self._background.spawn(self._act(entry), f"table {table.id}: its next step")

        if (wait := max(due.at - self._clock.now(), not_for)) > 0:
            entry.timer = self._clock.call_later(wait, look)
        elif needs_thought or self._held_since is None:
            look()

    async def _act(self, entry: _Entry) -> None:
        if thought := entry.thought:
            await asyncio.wait([thought[1]])
        async with entry.lock:
            table, now = entry.table, self._clock.now()
            due = None if self._is_closed else turns.next_due(table, self._pace)
            if due is None or entry.thought is not thought:
                return  # overtaken by a change, which armed the table anew
            try:
                if due.at > now + 0.001:
                    self._arm(entry)
                elif thought:
                    await self._commit(entry, *turns.move_by_computer(table, now, thought[1].result()))
                    metrics.MOVES.labels("computer").inc()
                elif due.what != "computer" and self._held_since is None:
                    await self._commit(entry, self._after_lapse(table, due, now))
            except StorageError as error:
                metrics.ERRORS.labels("storage").inc()
                log.warning("table %d waits, because %s", table.id, error)
                self._arm(entry, STORAGE_RETRY_SECONDS)
            except Exception:
                self._arm(entry, BUG_RETRY_SECONDS)
                raise

    def _after_lapse(self, table: Table, due: turns.Due, now: float) -> Table:
        # While storage was failing, a move made in time would have been refused.
        if due.what == "timeout" and self._write_failed_at > table.turn.began:
            return turns.fresh_clock(table, now)
        return turns.lapse(table, due)
