"""People's tries at the daily deals, which are ordinary private tables."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Connection

from bot.events.daily import days, store
from bot.events.daily.deals import DailyDeals, line_of
from bot.events.daily.judge import Judge
from bot.events.daily.lines import RIVALS, SEAT, PlayLine
from bot.events.daily.store import DailyDeal, OwedPost, Streak
from bot.events.daily.terms import TERMS
from bot.runtime.clock import Background, Clock
from bot.store.database import Database
from bot.tables import opening, turns
from bot.tables.model import HouseRules, Origin, Person, RefusedError, Table
from bot.tables.service import TableService
from bot.tables.thinker import Thinker
from bot.tables.venue import Venue
from rules.game import AnyGame
from rules.state import Deal
from rules.text import tr

KIND = "daily"
CLOSED_EARLY = tr(
    "Today's deal closed early, because Parlour was restored from a backup or its clock was put back. Try tomorrow."
)
NOT_STORED = tr("That daily deal is not available. `/daily` has today's.")


@dataclass(frozen=True, repr=False)
class FinishedTry:
    """A finished try. Both lines show cards, so it is for its own player only."""

    day: int
    own: PlayLine
    par: PlayLine
    streak: Streak

    @property
    def margin(self) -> int:
        return self.own.merit - self.par.merit


class DailyService:
    def __init__(
        self, database: Database, tables: TableService, thinker: Thinker, clock: Clock, background: Background
    ) -> None:
        self._database, self._tables, self._clock = database, tables, clock
        self.judge = Judge(thinker, background)
        self.deals = DailyDeals(database, self.judge)

    @property
    def today(self) -> int:
        return days.day_at(self._clock.now())

    def tries(self) -> list[Table]:
        """Those in progress."""
        return [table for table in self._tables.live() if is_try(table)]

    def in_progress(self, user_id: int) -> Table | None:
        return next((table for table in self.tries() if table.host == user_id), None)

    async def deal(self, day: int) -> DailyDeal:
        is_begun = day in map(day_of, self.tries()) or await self._database.read(store.is_tried, day)
        return await self.deals.of(day, is_begun=is_begun)

    async def new_try(self, request: opening.Request, day: int) -> Table:
        deal = await self.deal(day)
        if deal.is_closed:
            raise RefusedError(CLOSED_EARLY)
        return await self._database.read(_lay, request, deal, line_of(deal, ()).game, self._clock.now())

    async def result(self, user_id: int, day: int) -> FinishedTry:
        deal, moves = await self._database.read(store.find, day), await self._database.read(store.tried, user_id, day)
        if not (deal and moves):
            raise RefusedError(NOT_STORED)
        streak = await self._database.read(store.streak, user_id, day)
        return FinishedTry(day, line_of(deal, moves), await self.deals.par(deal), streak)

    async def close(self, day: int) -> list[OwedPost]:
        """Tries end first, so that none is played with the seed known."""
        for table in self.tries():
            if day_of(table) == day:
                await self._tables.end(table.id, "expired")
        if await self._database.read(store.is_tried, day):
            with suppress(RefusedError):  # its game is no longer installed, say
                await self.deals.par(await self.deal(day))
        return await self.deals.close(day)


def seating(game: AnyGame, player: Person) -> list[Person | None]:
    return [player if seat == SEAT else None for seat in range(game.lone_seats)]


def day_of(table: Table) -> int:
    assert table.origin
    return int(table.origin.key)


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


def is_try(table: Table) -> bool:
    return table.origin is not None and table.origin.kind == KIND


def keep_try(db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
    is_finished = table.ending == "finished" and not table.stand_in_moves
    merit = table.game.merits(deals)[SEAT] if is_finished else None
    for person in table.people:  # none, after an erasure
        store.add_try(db, person.id, day_of(table), table.place.server_id, merit, table.cards.played)
