"""Each day's deal and par, and the tries at it, which are ordinary private tables."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from sqlite3 import Connection

from bot.events.daily import choosing, days, store
from bot.events.daily.judge import Judge
from bot.events.daily.lines import RIVALS, SEAT, Line
from bot.events.daily.store import DailyDeal, Moves, Streak
from bot.events.daily.terms import TERMS
from bot.runtime.clock import Background, Clock
from bot.store.database import Database, StorageError
from bot.tables import opening, turns
from bot.tables.model import HouseRules, Origin, Person, RefusedError, Table
from bot.tables.service import TableService
from bot.tables.thinker import NoAnswerError, Thinker
from bot.tables.venue import Venue
from rules.game import AnyGame
from rules.registry import EDITIONS
from rules.shuffle import FairShuffler
from rules.state import Deal
from rules.text import tr

KIND = "daily"
NOT_STORED = tr("That daily deal is not available. `/daily` has today's.")


@dataclass(frozen=True, repr=False)
class Result:
    """A finished try. Both lines show cards, so it is for its own player only."""

    day: int
    own: Line
    par: Line
    streak: Streak

    @property
    def margin(self) -> int:
        return self.own.merit - self.par.merit


class DailyService:
    def __init__(
        self, database: Database, tables: TableService, thinker: Thinker, clock: Clock, background: Background
    ) -> None:
        self._database, self._tables, self._clock, self._background = database, tables, clock, background
        self.judge = Judge(thinker, background)
        self._choosing = asyncio.Lock()
        self._preparing: asyncio.Task[None] | None = None

    @property
    def today(self) -> int:
        return days.day_at(self._clock.now())

    def in_progress(self, user_id: int) -> Table | None:
        return next((table for table in self._tables.live() if table.host == user_id and _is_try(table)), None)

    async def deal(self, day: int) -> DailyDeal:
        """Chosen now, if the day has none yet."""
        if found := await self._database.read(store.find, day):
            return found
        async with self._choosing:
            if found := await self._database.read(store.find, day):
                return found
            game, seed = choosing.game_for(day), secrets.token_hex(32)
            public_input = await asyncio.to_thread(choosing.public_input_for, game, day, seed)
            chosen = DailyDeal(day, game.key, game.version, seed, public_input)
            await self._database.write(store.add, chosen)
            return chosen

    async def new_try(self, request: opening.Request, day: int) -> Table:
        deal = await self.deal(day)
        if deal.is_closed:  # the system's clock has been put back
            raise RefusedError(NOT_STORED)
        if not deal.par and (self._preparing is None or self._preparing.done()):
            self._preparing = self._background.spawn(self._prepare(deal), "preparing daily deals", is_optional=True)
        return await self._database.read(_lay, request, deal, line_of(deal, ()).game, self._clock.now())

    async def result(self, user_id: int, day: int) -> Result:
        deal, moves = await self._database.read(store.find, day), await self._database.read(store.tried, user_id, day)
        if not (deal and moves):
            raise RefusedError(NOT_STORED)
        streak = await self._database.read(store.streak, user_id, day)
        return Result(day, line_of(deal, moves), await self._par(deal), streak)

    async def close_past_days(self) -> int | None:
        """Returns the first day that is still open. Tries end first, so that none is played with the seed known."""
        now = self._clock.now()
        for table in filter(_is_try, self._tables.live()):
            if days.closing_time(day_of(table)) <= now:
                await self._tables.end(table.id, "expired")
        for deal in await self._database.read(store.still_open):
            if days.closing_time(deal.day) > now:
                return deal.day
            await self._database.write(store.close, deal.day)
        return None

    async def _par(self, deal: DailyDeal) -> Line:
        if deal.par:
            return line_of(deal, deal.par)
        par = await self.judge.par(line_of(deal, ()))
        await self._database.write(store.set_par, deal.day, par.merit, par.state.played)
        return par

    async def _prepare(self, deal: DailyDeal) -> None:
        with suppress(NoAnswerError, StorageError):  # whoever needs either tries again
            await self.deal(deal.day + 1)
            await self._par(deal)

    def look_ahead(self, table: Table) -> None:
        if _is_try(table) and turns.awaited(table):
            self.judge.look_ahead(table.game, table.cards)


def seating(game: AnyGame, player: Person) -> list[Person | None]:
    return [player if seat == SEAT else None for seat in range(game.lone_seats)]


def day_of(table: Table) -> int:
    assert table.origin
    return int(table.origin.key)


@lru_cache(maxsize=8)
def line_of(deal: DailyDeal, moves: Moves) -> Line:
    if (game := EDITIONS.get((deal.game, deal.rules_version))) is None:
        raise RefusedError(tr("That day's game is no longer installed."))
    return Line.dealt(game, FairShuffler(deal.seed, deal.public_input)).replayed(moves)


def _lay(db: Connection, request: opening.Request, deal: DailyDeal, game: AnyGame, now: float) -> Table:
    table = opening.arranged(
        db,
        request.table_id,
        Venue.nowhere(request.place),
        now,
        game,
        HouseRules(game.one_deal or {}, timer=0, level=RIVALS),
        seating(game, request.host),
        deal.seed,
        deal.public_input,
        terms=TERMS,
        origin=Origin(KIND, str(deal.day)),
    )
    return turns.with_replies(turns.Moved(table, None), now).table


def _is_try(table: Table) -> bool:
    return table.origin is not None and table.origin.kind == KIND


def keep_try(db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
    is_finished = table.ending == "finished" and not table.stand_in_moves
    merit = table.game.merits(deals)[SEAT] if is_finished else None
    for person in table.people:  # none, after an erasure
        store.add_try(db, person.id, day_of(table), table.place.server_id, merit, table.cards.played)
