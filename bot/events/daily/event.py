"""The daily deal's part in the running bot: the end of a try, the close of a day, and its results in each channel."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from bot.chat.context import Context
from bot.chat.delivery.api import PASSING, DiscordError
from bot.chat.delivery.messages import Message, Urgency
from bot.chat.delivery.plan import Finale
from bot.chat.event import Event, Task
from bot.chat.screens.layout import Screen
from bot.events.daily import days, own, public, store
from bot.events.daily.service import KIND, DailyService, day_of, keep_try, line_of
from bot.tables.model import NO_SERVER, Person, Place, RefusedError, Table
from bot.tables.thinker import NoAnswerError
from rules.state import Deal
from rules.text import tr

log = logging.getLogger(__name__)
REVIEW_SECONDS = 1.0  # for which a result waits for a review that is under way


class Daily(Event):
    kind = KIND
    help_line = tr("`/daily` is one deal a day, with the same cards for everyone.")
    stored = (tr("your tries at daily deals"),)

    def __init__(self, context: Context) -> None:
        self.context = context
        self.service = DailyService(
            context.database, context.tables, context.thinker, context.clock, context.background
        )
        self.starting: set[int] = set()  # people whose try is being looked for or laid
        self._tends_at: float | None = None

    def table_changed(self, table: Table) -> None:
        self.service.look_ahead(table)

    def table_ended(self, db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
        keep_try(db, table, deals, now)

    def agenda(self) -> list[Task]:
        return [] if self._tends_at is None else [Task(self._tends_at, "closing a day", self._tend)]

    async def resume(self, since: float) -> None:
        self._tends_at = 0

    async def export(self, user_id: int) -> dict[str, Any]:
        return await self.context.database.read_slowly(store.export, user_id)

    async def erase(self, user_id: int) -> None:
        await self.context.database.write(store.erase, user_id)

    def watch_the_time(self) -> None:
        """With no day open there is no timer, so each try that begins calls this."""
        if self._tends_at is None:
            self._tends_at = days.closing_time(self.service.today)
            self.context.events.wake(self)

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

    async def _tend(self) -> None:
        open_day = await self.service.close_past_days()
        await self._post_results(self.service.today - 1)
        self._tends_at = None if open_day is None else days.closing_time(open_day)

    async def _post_results(self, day: int) -> None:
        """One server's trouble holds up no other's results."""
        deal, trouble = await self.context.database.read(store.find, day), None
        if not (deal and deal.is_closed):
            return
        for post in await self.context.database.read(store.posts_owed, day):
            try:
                await self._post(post, deal)
            except DiscordError as error:
                trouble = error
        if trouble:
            raise trouble

    async def _post(self, post: store.Post, deal: store.DailyDeal) -> None:
        context, day, server_id = self.context, deal.day, post.server_id
        boards = await context.database.read_slowly(store.boards, server_id, days.month_so_far(day), public.LEADERS)
        guild = context.client.get_guild(server_id)
        place = Place(server_id, post.channel_id, locale=guild.preferred_locale.value if guild else "")
        message = Message(
            "result", channel=post.channel_id, serial=day, doubted_since=days.closing_time(day), kind="lasting"
        )
        await context.database.write(store.note_post, server_id, day, is_done=False)
        try:
            screen = public.closing_screen(day, line_of(deal, deal.par), boards)
            async with context.sender.turn("channel", Urgency.SPARE):
                screen, mark = screen.translated(context.languages.of_place(place)), public.record_button(day)
                if not (post.is_doubtful and await context.sender.find(message, mark["custom_id"])):
                    await context.sender.put(server_id, message, "channel", screen)
        except (DiscordError, RefusedError) as error:
            if isinstance(error, DiscordError) and error.fault in PASSING:
                raise
            log.warning("server %d goes without the daily deal's results: %s", server_id, error)
        await context.database.write(store.note_post, server_id, day, is_done=True)
