"""A closed day's results in one server's channel. They are owed from the close until they are there."""

import logging
from collections.abc import Callable, Sequence

from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.messages import Message, Urgency, Wanted
from bot.chat.screens.layout import Screen
from bot.events.daily import days, public, store
from bot.events.daily.deals import line_of
from bot.events.daily.service import KIND
from bot.events.daily.store import OwedPost
from bot.store import servers
from bot.tables.model import RefusedError
from bot.tables.venue import Place

log = logging.getLogger(__name__)


class DailyResultsBoard(Board):
    def __init__(self, context: Context, post: OwedPost, on_done: Callable[[], object]) -> None:
        super().__init__(post.server_id, context.sender, context.clock, context.background)
        self._context, self._post, self._on_done = context, post, on_done
        self.place = Place(post.server_id, 0)
        self._screen: Screen | None = None
        self._is_read = False

    def read_again(self) -> None:
        """While a post is held up, the channel may be changed, and people barred or erased."""
        self._screen, self._is_read = None, False
        self.chore("reading", self._read)

    def plan(self) -> Sequence[Wanted]:
        if (screen := self._screen) is None:
            return []
        day, channel, language = self._post.day, self.place.channel_id, self._context.languages.of_place(self.place)
        message = Message("result", channel, channel, kind="lasting", serial=day)  # another channel, another key
        mark = f'"{public.record_button(day)["custom_id"]}"'
        basis = screen, language
        return [Wanted(message.key, basis, lambda: screen.translated(language), Urgency.SPARE, message, mark=mark)]

    def progress(self) -> tuple[int, bool]:
        return 0, self._is_read

    async def store(self, text: str | None) -> None:
        """Only that it is done. Until then, a restart looks for the post before making it."""
        if text is None:
            await self._context.database.write(store.settle_post, self._post)
            self._on_done()

    def heard(self, message: Message) -> None:
        if message.trouble.fault:
            self.chore("reading", self._read)

    async def _read(self) -> None:
        database, (server_id, day) = self._context.database, self._post
        channel = (await database.read(servers.settings, server_id)).event_channels.get(KIND)
        deal = await database.read(store.find, day)
        rankings = await database.read_slowly(store.rankings, server_id, days.month_so_far(day), public.LEADERS)
        guild = self._context.client.get_guild(server_id)
        self.place = Place(server_id, channel or 0, locale=guild.preferred_locale.value if guild else "")
        self._screen, self._is_read = None, True
        if deal and channel and rankings.margins.size:
            try:
                self._screen = public.closing_screen(day, line_of(deal, deal.par), rankings)
            except RefusedError as error:
                log.warning("server %d goes without the daily deal's results: %s", server_id, error)
