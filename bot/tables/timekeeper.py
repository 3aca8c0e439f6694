"""Runs the tables' clocks and computers. A clock stands still while its players could not act, and loses no time."""

import asyncio
import logging
import math
from contextlib import suppress
from dataclasses import dataclass

from bot.runtime import metrics
from bot.runtime.clock import Background, Clock, Timer
from bot.store import tables
from bot.store.database import Database, StorageError
from bot.tables import deadlines, turns
from bot.tables.model import RefusedError, Table
from bot.tables.outages import STORAGE_RETRY_SECONDS, TRIFLING_SECONDS, Outages
from bot.tables.service import TableService
from bot.tables.thinker import Thinker

log = logging.getLogger(__name__)
BUG_RETRY_SECONDS = 60.0
LEAST_PULSE_SECONDS = 600
PULSES_A_TURN = 10  # so that a crash gives back at most this part of a long turn too much
RESUMED_AT_ONCE = 25  # few enough that a press never waits long behind them


@dataclass(slots=True)
class _Watch:
    table: Table
    held_since: float | None = None  # stays set after a hold, until the time has been given back
    is_unseen: bool = False
    is_armed_for_hold: bool = False
    timer: Timer | None = None
    thought: tuple[tuple[int, int], asyncio.Task[str]] | None = None  # with the seat and the decision it is about


class Timekeeper:
    def __init__(
        self,
        service: TableService,
        thinker: Thinker,
        outages: Outages,
        database: Database,
        clock: Clock,
        background: Background,
        pace: float,
    ) -> None:
        self._service, self._thinker, self._outages, self._database = service, thinker, outages, database
        self._clock, self._background, self._pace = clock, background, pace
        self._watches: dict[int, _Watch] = {}
        self._released = 0.0  # when a hold on every clock last ended
        self._pulse: Timer | None = None
        self._pulse_seconds = math.inf
        self._is_closed = False

    def load(self) -> None:
        last_alive = self._outages.last_alive
        for table in self._service.live():
            # One that was overdue while the bot still ran was being held, and nobody noted since when.
            due = deadlines.next_due(table, self._pace)
            self._watches[table.id] = _Watch(table, table.turn.began if due and due.at < last_alive else last_alive)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._note_alive()
            for watch in self._watches.values():
                self._arm(watch)

    def watch(self, table: Table) -> None:
        if (watch := self._watches.get(table.id)) is None:
            watch = self._watches[table.id] = _Watch(table, self._clock.now() if self._outages.is_on else None)
        watch.table = table
        if _pulse_needed(table) < self._pulse_seconds:
            self._note_alive()
        self._arm(watch)
        if table.ending:
            del self._watches[table.id]

    def hold(self, since: float) -> None:
        for watch in self._watches.values():
            watch.held_since = since if watch.held_since is None else min(watch.held_since, since)

    async def release(self) -> None:
        self._released = self._clock.now()
        watches = list(self._watches.values())
        for start in range(0, len(watches), RESUMED_AT_ONCE):
            await asyncio.gather(*map(self._resume, watches[start : start + RESUMED_AT_ONCE]))
        self._note_alive()

    def set_unseen(self, table_id: int, is_unseen: bool) -> None:
        """Holds one table's clock for as long as those awaited cannot see that they are."""
        if (watch := self._watches.get(table_id)) is None or watch.is_unseen == is_unseen:
            return
        watch.is_unseen, now = is_unseen, self._clock.now()
        if watch.held_since is None:
            watch.held_since = now if is_unseen else None
        elif not self._is_held(watch) and not watch.is_armed_for_hold and now - watch.held_since <= TRIFLING_SECONDS:
            watch.held_since = None  # as after nearly every move
            return
        if not is_unseen:
            self._background.spawn(self._resume(watch), f"table {table_id}: resuming")

    def _is_held(self, watch: _Watch) -> bool:
        return watch.is_unseen or self._outages.is_on

    async def _resume(self, watch: _Watch) -> None:
        since: float | None = None

        def give_back(table: Table, now: float) -> Table:
            nonlocal since
            if watch.held_since is None or self._is_held(watch):
                return table
            since, watch.held_since = watch.held_since, None
            return deadlines.give_back(table, now, since) if now - since > TRIFLING_SECONDS else table

        try:
            with suppress(RefusedError):
                await self._service.change(watch.table.id, give_back)
        except StorageError:
            watch.held_since = watch.held_since if since is None else since
        self._arm(watch)

    def _note_alive(self) -> None:
        """So that the next start knows for how long the bot was down."""

        async def note() -> None:
            with suppress(StorageError):  # a stale note only gives back more time
                await self._database.write(tables.note_alive, self._clock.now())

        if self._pulse:
            self._pulse.cancel()
        self._pulse_seconds = min((_pulse_needed(watch.table) for watch in self._watches.values()), default=math.inf)
        if self._watches and not self._is_closed:
            self._pulse = self._clock.call_later(self._pulse_seconds, self._note_alive)
        if self._watches and not self._outages.is_on:
            self._background.spawn(note(), "noting the time")

    def _due(self, watch: _Watch) -> deadlines.Due | None:
        # Only a lasting fault of the table's own is a reason to give it up.
        held_since = None if watch.held_since is None else max(watch.held_since, self._released)
        due = None if self._is_closed else deadlines.next_due(watch.table, self._pace, held_since)
        return None if due and due.what == "abandon" and (self._outages.is_on or not watch.is_unseen) else due

    def _arm(self, watch: _Watch, not_for: float = 0.0) -> None:
        """The stored table says what is due; the timer is only a reminder to look."""
        table, due, now = watch.table, self._due(watch), self._clock.now()
        watch.is_armed_for_hold = watch.held_since is not None
        if watch.timer:
            watch.timer.cancel()
            watch.timer = None
        self._think(watch, due)
        if due is None:
            return
        wait = max(0 if _is_ahead(table, now) else due.at - now, not_for)

        def look() -> None:
            # Timers do not follow the system's clock, so a step in it shows as a timer that is early or late.
            self._background.spawn(self._act(watch, self._clock.now() - now - wait), f"table {table.id}: its next step")

        if wait > 0:
            watch.timer = self._clock.call_later(wait, look)
        else:
            look()

    def _think(self, watch: _Watch, due: deadlines.Due | None) -> None:
        """Thinking fills the pause rather than adding to it, so its length says nothing about the cards."""
        table = watch.table
        about = (due.seat, turns.decision(table, due.seat)) if due and due.what == "computer" else None
        if watch.thought and watch.thought[0] != about:
            watch.thought[1].cancel()
            watch.thought = None
        if about and not watch.thought:
            thinking = self._thinker.choose(table, about[0])
            watch.thought = about, self._background.spawn(thinking, f"table {table.id}: thought")

    async def _act(self, watch: _Watch, step: float) -> None:
        armed_for, due, thought = watch.table, self._due(watch), watch.thought
        if thought:
            await asyncio.wait([thought[1]])
        elif due and due.what in ("timeout", "expiry"):
            await self._outages.check()

        def take_step(table: Table, now: float) -> Table | turns.Moved:
            if table is not armed_for or watch.thought is not thought or (due := self._due(watch)) is None:
                return table
            if due.what == "computer" and thought and (due.at <= now + 0.001 or _is_ahead(table, now)):
                metrics.MOVES.labels("computer").inc()
                return turns.move_by_computer(table, now, due.seat, thought[1].result())
            if abs(step) > TRIFLING_SECONDS or _is_ahead(table, now):
                return deadlines.follow_clock(table, now, step)
            return deadlines.lapse(table, due) if due.at <= now + 0.001 else table

        try:
            with suppress(RefusedError):
                if await self._service.change(armed_for.id, take_step) is armed_for:
                    self._arm(watch)
        except StorageError as error:
            metrics.ERRORS.labels("storage").inc()
            log.warning("table %d waits, because %s", armed_for.id, error)
            self._arm(watch, STORAGE_RETRY_SECONDS)
        except Exception:
            self._arm(watch, BUG_RETRY_SECONDS)
            raise


def _is_ahead(table: Table, now: float) -> bool:
    return max(table.touched, table.turn.began) > now + TRIFLING_SECONDS


def _pulse_needed(table: Table) -> float:
    allowed = deadlines.lobby_seconds(table) if table.is_lobby else table.timer or deadlines.IDLE_GAME_SECONDS
    return max(allowed / PULSES_A_TURN, LEAST_PULSE_SECONDS)
