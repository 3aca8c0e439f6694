"""The tournament service. Every change is committed here before anyone hears of it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Concatenate, ParamSpec, Protocol

from bot.events.tournaments import entries, opening, rounds, saving, store
from bot.events.tournaments.model import KIND, Ending, Match, Tournament
from bot.runtime.clock import Background, Clock, doubling
from bot.store import servers
from bot.store.database import Database, StorageError
from bot.tables import presence
from bot.tables.model import RefusedError, Table
from bot.tables.service import TableService
from bot.tables.venue import Place

P = ParamSpec("P")
log = logging.getLogger(__name__)
STUCK_SECONDS = 60


class Watcher(Protocol):
    def opened(self, tournament: Tournament) -> None: ...

    def changed(self, tournament: Tournament) -> None: ...

    def forgotten(self, tournament_id: int) -> None: ...


class TournamentService:
    def __init__(
        self, database: Database, tables: TableService, clock: Clock, background: Background, watcher: Watcher
    ) -> None:
        self._database, self._tables, self._clock, self._background = database, tables, clock, background
        self._watcher = watcher
        self._known: dict[int, Tournament] = {}  # ended ones too, until they are forgotten

    async def load(self) -> None:
        self._known = {each.id: each for each in await self._database.write(saving.load_all, self._clock.now())}

    def get(self, tournament_id: int) -> Tournament | None:
        return self._known.get(tournament_id)

    def require(self, tournament_id: int) -> Tournament:
        if (tournament := self.get(tournament_id)) is None or tournament.ending:
            raise RefusedError(entries.OVER)
        return tournament

    def all(self) -> list[Tournament]:
        return list(self._known.values())

    def live_on(self, server_id: int) -> list[Tournament]:
        return [each for each in self.all() if each.place.server_id == server_id and not each.ending]

    def at(self, place: Place) -> Tournament | None:
        """The live tournament of a channel, or of a thread's."""
        here = (each for each in self.all() if each.place.channel_id in (place.channel_id, place.parent_id))
        return next((each for each in here if not each.ending), None)

    def is_played_out(self, tournament_id: int) -> bool:
        """Whether no card that follows from its secret is hidden any longer, or will be."""
        tournament = self.get(tournament_id)
        return bool(not tournament or tournament.ending) and not self.live_tables(tournament_id)

    async def open(self, tournament: Tournament) -> None:
        await self._database.write(saving.insert, tournament)
        self._admit(tournament)

    async def change(
        self,
        tournament_id: int,
        change: Callable[Concatenate[Tournament, float, P], Tournament],
        *args: P.args,
        **kw: P.kwargs,
    ) -> Tournament:
        """Applies one of the changes in `entries` or `rounds` to a live tournament."""
        now = self._clock.now()

        def apply(tournament: Tournament) -> Tournament:
            if tournament.ending:
                raise RefusedError(entries.OVER)
            return change(tournament, now, *args, **kw)

        if (changed := self._adopt(await self._database.write(saving.change, tournament_id, now, apply))) is None:
            raise RefusedError(entries.OVER)
        return changed

    async def begin(self, tournament_id: int, press_id: int | None = None) -> None:
        """With no press, because its time has come."""
        settings = await self._database.read(servers.settings, self.require(tournament_id).place.server_id)
        await self.change(tournament_id, opening.begin, settings, press_id)

    async def end(self, tournament_id: int, ending: Ending) -> None:
        with suppress(RefusedError):
            await self.change(tournament_id, entries.close, ending)

    async def remove(self, tournament: Tournament, user_id: int) -> None:
        """From their table too."""
        await self.change(tournament.id, entries.remove, user_id)
        for table in self.live_tables(tournament.id):
            if table.seat_of(user_id) is not None:
                with suppress(RefusedError):
                    await self._tables.change(table.id, presence.remove, user_id)

    async def reload(self, tournament_id: int) -> Tournament | None:
        """After a transaction of somebody else's has changed it."""
        return self._adopt(await self._database.read(saving.load, tournament_id))

    async def erase(self, user_id: int) -> None:
        now = self._clock.now()
        for known in self.all():
            if entries.mentions(known, user_id):
                self._adopt(await self._database.write(saving.erase, known.id, user_id, now))
        await self._database.write(store.erase, user_id)

    async def forget(self, tournament_id: int) -> None:
        """Drops an ended tournament, once there is nothing left to show of it, and opens next week's."""
        following = await self._database.write(saving.forget, tournament_id, self._clock.now())
        del self._known[tournament_id]
        self._watcher.forgotten(tournament_id)
        if following:
            self._admit(following)

    def undealt(self, tournament: Tournament) -> list[Match]:
        return [match for match in tournament.matches if self._is_undealt(match)]

    def _is_undealt(self, match: Match) -> bool:
        return not (match.points or self._tables.get(match.table_id))

    async def open_tables(self, tournament: Tournament, place_of: Callable[[int], Place]) -> None:
        """Those of the latest round that are still to be dealt. One at a time, so that no press waits behind them."""
        for match in tournament.matches:
            latest = self._known[tournament.id]
            if not latest.ending and self._is_undealt(match):
                await self._open_table(latest, match, place_of(match.channel_id))

    async def hurry(self, tournament: Tournament) -> None:
        """A table that even the computers cannot finish is stopped. They never finish one that an outage emptied."""
        for table in self.live_tables(tournament.id):
            if table.is_paused:
                await self._tables.end(table.id, "interrupted")
            elif not table.is_hurried:
                with suppress(RefusedError):
                    await self._tables.change(table.id, rounds.hurry, tournament.rounds[-1].resumed)
            elif self._clock.now() - max(table.touched, tournament.rounds[-1].resumed) >= STUCK_SECONDS:
                await self._tables.end(table.id, "stopped")

    async def stop_tables(self, tournament: Tournament) -> None:
        for table in self.live_tables(tournament.id):
            await self._tables.end(table.id, "gone" if tournament.ending == "gone" else "stopped")

    async def _open_table(self, tournament: Tournament, match: Match, place: Place) -> None:
        table = None
        # One that was dealt, and is not here, has either been scored just now or been set aside as unreadable.
        if match in tournament.matches and not await self._database.read(store.was_dealt, match.table_id):
            table = await self._database.read(opening.table_for, tournament, match, place, self._clock.now())
        if table:
            if self._tables.in_channel(place.channel_id):
                table = replace(table, venue=table.venue.without_channel())
            await self._tables.open(table)
            return
        with suppress(RefusedError):
            await self.change(tournament.id, rounds.write_off, match)

    def live_tables(self, tournament_id: int) -> list[Table]:
        return [table for table in self._tables.live() if table.origin == (KIND, str(tournament_id))]

    def table_changed(self, table: Table) -> None:
        if table.ending and table.origin and table.origin.kind == KIND:
            tournament_id = int(table.origin.key)
            reloading = self._clock.retry(lambda: self.reload(tournament_id), StorageError, doubling(2, 60))
            self._background.spawn(reloading, f"tournament {tournament_id}: reading a result")

    def _admit(self, tournament: Tournament) -> None:
        log.info("tournament %d opened: %s", tournament.id, tournament.game_key)
        self._known[tournament.id] = tournament
        self._watcher.opened(tournament)

    def _adopt(self, stored: Tournament | None) -> Tournament | None:
        """Reads and writes may come back out of order."""
        if stored and (known := self.get(stored.id)) and stored.revision > known.revision:
            self._known[stored.id] = stored
            self._watcher.changed(stored)
        return stored
