"""The daily deal's part in the running bot: the end of a try, the close of a day, and its results in each channel."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import Any

from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.plan import Finale
from bot.chat.event import Event, Task
from bot.chat.screens.layout import Screen
from bot.events.daily import days, own, restoring, store
from bot.events.daily.posts import DailyResultsBoard
from bot.events.daily.service import KIND, DailyService, day_of, is_try, keep_try
from bot.events.daily.store import OwedPost
from bot.tables import turns
from bot.tables.model import Person, Table
from bot.tables.thinker import NoAnswerError
from bot.tables.venue import NO_SERVER, Place
from rules.state import Deal
from rules.text import tr

CATCHING_UP_SECONDS = 120  # after an outage, for which the workers are left to the tables
KEPT_READY_DAYS = 30  # after the last try, for which deals are still chosen ahead
REVIEW_SECONDS = 1.0  # for which a result waits for a review that is under way


class Daily(Event):
    kind = KIND
    help_line = tr("`/daily` is one deal a day, with the same cards for everyone.")
    no_channel = tr("No channel for daily results")
    stored = (tr("your tries at daily deals"),)

    def __init__(self, context: Context) -> None:
        self.context = context
        self.service = DailyService(
            context.database, context.tables, context.thinker, context.clock, context.background
        )
        self.starting: set[int] = set()  # people whose try is being looked for or laid
        self._posts: dict[OwedPost, DailyResultsBoard] = {}
        self._last_played: int | None = None
        self._chooses_at = 0.0

    async def load(self) -> None:
        await self.service.deals.load()
        self._last_played = await self.context.database.read(store.last_tried)
        for post in await self.context.database.read(store.posts_owed):
            self._add_post(post).restore(None, days.closing_time(post.day))

    def table_changed(self, table: Table) -> None:
        if not is_try(table):
            return
        if turns.awaited(table):
            self.service.judge.look_ahead(table.game, table.cards)
        day = day_of(table)
        if self._last_played is None or day > self._last_played:
            self._last_played = day
            self.context.events.wake(self)
        elif table.ending and days.closing_time(day) <= self.context.clock.now():
            self.context.events.wake(self)  # the day may have been held open for it alone

    def restored(self, db: Connection, later: Connection, played_on: Collection[str], now: float) -> None:
        restoring.close_overtaken(db, later, now)

    def table_ended(self, db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
        keep_try(db, table, deals, now)

    def agenda(self) -> Iterator[Task]:
        awaited = set(map(day_of, self.service.tries()))
        if open_days := awaited | self.service.deals.deadlines.keys():
            at, day = min((self._closes_at(day, awaited), day) for day in open_days)
            yield Task(at, "closing a day", partial(self._close, day))
        if self._last_played is not None and self.service.today - self._last_played <= KEPT_READY_DAYS:
            yield Task(self._chooses_at, "choosing deals", self._choose_ahead)

    async def resume(self, since: float) -> None:
        await self.service.deals.give_back(set(map(day_of, self.service.tries())), since, self.context.clock.now())
        if self._last_played is not None:
            self._chooses_at = max(self._chooses_at, self.context.clock.now() + CATCHING_UP_SECONDS)
        self._read_posts_again()

    def boards(self) -> list[tuple[Place, Board]]:
        return [(board.place, board) for board in self._posts.values()]

    async def export(self, user_id: int) -> dict[str, Any]:
        return await self.context.database.read_slowly(store.export, user_id)

    async def erase(self, user_id: int) -> None:
        await self.context.database.write(store.erase, user_id, self.context.clock.now())
        self._read_posts_again()

    async def result_screen(self, player: Person, day: int, server_id: int, *, must_review: bool = False) -> Screen:
        """Of a try that has ended."""
        if await self.context.database.read(store.tried, player.id, day) == ():
            return own.unfinished_screen()
        result, judge = await self.service.result(player.id, day), self.service.judge
        review: own.Review = "not ready"
        if must_review or judge.is_ready(result.own):
            with suppress(TimeoutError, NoAnswerError):
                async with asyncio.timeout(None if must_review else REVIEW_SECONDS):
                    review = await judge.costliest(result.own) or "flawless"
        return own.result_screen(result, player, review, has_board=server_id != NO_SERVER)

    async def finale(self, table: Table) -> Finale:
        if not table.people:
            return Finale(None)
        return Finale(await self.result_screen(table.people[0], day_of(table), table.place.server_id))

    def _closes_at(self, day: int, awaited: set[int]) -> float:
        """A day is held past its usual close only while somebody has a try to finish."""
        if day in awaited:
            return self.service.deals.deadlines.get(day, 0)  # a restore can close a day under its tries
        return days.closing_time(day)

    async def _close(self, day: int) -> None:
        for post in await self.service.close(day):
            self._add_post(post).read_again()

    async def _choose_ahead(self) -> None:
        """So that no day's first player waits for it."""
        today = self.service.today
        await self.service.deal(today)
        await self.service.deal(today + 1)
        self._chooses_at = days.midnight_after(today)

    def _add_post(self, post: OwedPost) -> DailyResultsBoard:
        board = self._posts[post] = DailyResultsBoard(self.context, post, lambda: self._posts.pop(post, None))
        return board

    def _read_posts_again(self) -> None:
        for board in self._posts.values():
            board.read_again()
