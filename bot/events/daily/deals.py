"""Each day's deal and par: chosen ahead, open until the close, and held open for tries that an outage cut short."""

import asyncio
import secrets
from collections.abc import Collection
from functools import lru_cache

from bot.events.daily import choosing, days, store
from bot.events.daily.judge import Judge
from bot.events.daily.lines import PlayLine
from bot.events.daily.store import DailyDeal, Moves, OwedPost
from bot.store.database import Database
from bot.tables.deadlines import DAY
from bot.tables.model import RefusedError
from rules.registry import EDITIONS, GAMES
from rules.shuffle import FairShuffler
from rules.text import tr


class DailyDeals:
    def __init__(self, database: Database, judge: Judge) -> None:
        self._database, self._judge = database, judge
        self._choosing = asyncio.Lock()
        self.deadlines: dict[int, float] = {}  # for the tries of each day that is still open

    async def load(self) -> None:
        self.deadlines = {deal.day: deal.deadline for deal in await self._database.read(store.still_open)}

    async def of(self, day: int, *, is_begun: bool) -> DailyDeal:
        """Chosen now, if need be. One that format 2 chose without its par is chosen again, unless it is begun."""

        def stands(deal: DailyDeal) -> bool:
            return bool(deal.par) or deal.is_closed or is_begun

        if (found := await self._database.read(store.find, day)) and stands(found):
            return found
        async with self._choosing:
            while not ((found := await self._database.read(store.find, day)) and stands(found)):
                seed = found.seed if found else secrets.token_hex(32)  # its commitment may have been shown
                game = (found and GAMES.get(found.game)) or choosing.game_for(day)  # and so may its game
                par = await choosing.choose(game, day, seed, self._judge.par)
                await self._database.write(store.add, day, par)
                self.deadlines[day] = days.closing_time(day)
        return found

    async def par(self, deal: DailyDeal) -> PlayLine:
        if deal.par:
            return line_of(deal, deal.par)
        par = await self._judge.par(line_of(deal, ()))
        await self._database.write(store.set_par, deal.day, par.merit, par.state.played)
        return par

    async def give_back(self, unfinished: Collection[int], since: float, now: float) -> None:
        """An outage that reaches a day's last hour leaves its unfinished tries the time that they had, up to a day."""
        for day in unfinished:
            deadline = self.deadlines.get(day, 0)
            if since < deadline < now + days.GRACE_SECONDS:
                held_until = now + min(deadline - since, DAY)
                await self._database.write(store.hold, day, held_until)
                self.deadlines[day] = held_until

    async def close(self, day: int) -> list[OwedPost]:
        if day not in self.deadlines:
            return []
        owed = await self._database.write(store.close, day)
        del self.deadlines[day]
        return owed


@lru_cache(maxsize=8)
def line_of(deal: DailyDeal, moves: Moves) -> PlayLine:
    if (game := EDITIONS.get((deal.game, deal.rules_version))) is None:
        raise RefusedError(tr("That day's game is no longer installed."))
    return PlayLine.dealt(game, FairShuffler(deal.seed, deal.public_input)).replayed(moves)
