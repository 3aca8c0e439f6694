"""The daily deal's part in the running bot: the end of a try, the close of a day, and its results in each channel."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from bot.chat import routes
from bot.chat.context import Context, Feature
from bot.chat.delivery.api import PASSING, DiscordError
from bot.chat.delivery.messages import Message, Urgency
from bot.chat.delivery.plan import Finale
from bot.chat.screens.layout import Screen
from bot.events.daily import days, own, public, store
from bot.events.daily.service import KIND, DailyService, day_of, line_of
from bot.runtime.clock import Timer
from bot.store.database import StorageError
from bot.tables.model import NO_SERVER, Person, Place, RefusedError, Table
from bot.tables.thinker import NoAnswerError

log = logging.getLogger(__name__)
REVIEW_SECONDS = 1.0  # for which a result waits for a review that is under way
RETRY_SECONDS = 60
LONGEST_WAIT_SECONDS = 3600  # timers do not follow the system's clock


@routes.feature
class Daily(Feature):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.service = DailyService(context.database, context.tables, context.clock, context.background)
        self.starting: set[int] = set()  # people whose try is being looked for or laid
        self._timer: Timer | None = None
        self._tending = asyncio.Lock()
        context.boards.finales[KIND] = self._finale

    async def carry_on(self) -> None:
        self._tend_soon()

    async def close(self) -> None:
        self._stop_timer()

    async def export(self, user_id: int) -> dict[str, Any]:
        return await self.context.database.read_slowly(store.export, user_id)

    async def erase(self, user_id: int) -> None:
        await self.context.database.write(store.erase, user_id)

    def watch_the_time(self) -> None:
        """With no day open there is no timer, so each try that begins calls this."""
        if self._timer is None:
            self._tend_in(days.closing_time(self.service.today) - self.context.clock.now())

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

    async def _finale(self, table: Table) -> Finale:
        if not table.people:
            return Finale(None)
        return Finale(await self.result_screen(table.people[0], day_of(table), table.place.server_id))

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _tend_in(self, seconds: float) -> None:
        self._stop_timer()
        self._timer = self.context.clock.call_later(min(seconds, LONGEST_WAIT_SECONDS), self._tend_soon)

    def _tend_soon(self) -> None:
        self._stop_timer()
        self.context.background.spawn(self._tend(), "closing a daily deal", is_optional=True)

    async def _tend(self) -> None:
        try:
            async with self._tending:
                if (open_day := await self.service.close_past_days()) is not None:
                    self._tend_in(days.closing_time(open_day) - self.context.clock.now())
                await self._post_results(self.service.today - 1)
        except (StorageError, DiscordError) as error:
            log.warning("the daily deal's results wait a minute, because of %s", error)
            self._tend_in(RETRY_SECONDS)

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
        message = Message("result", channel=post.channel_id, serial=day, is_doubtful=post.is_doubtful)
        await context.database.write(store.note_post, server_id, day, is_done=False)
        try:
            screen = public.closing_screen(day, line_of(deal, deal.par), boards)
            async with context.sender.turn("channel", Urgency.SPARE):
                screen, mark = screen.translated(context.languages.of_place(place)), public.record_button(day)
                await context.sender.send(server_id, message, "channel", screen, mark["custom_id"])
        except (DiscordError, RefusedError) as error:
            if isinstance(error, DiscordError) and error.fault in PASSING:
                raise
            log.warning("server %d goes without the daily deal's results: %s", server_id, error)
        await context.database.write(store.note_post, server_id, day, is_done=True)
