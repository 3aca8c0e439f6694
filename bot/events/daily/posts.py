"""A closed day's results in one server's channel. They are owed from the close until they are there."""

import logging
from collections.abc import Callable

from bot.chat.context import Context
from bot.chat.owed import Draft, OwedBoard
from bot.events.daily import days, public, store
from bot.events.daily.deals import line_of
from bot.events.daily.service import KIND
from bot.events.daily.store import OwedPost
from bot.store import servers
from bot.tables.model import RefusedError

log = logging.getLogger(__name__)


class DailyResultsBoard(OwedBoard):
    def __init__(self, context: Context, post: OwedPost, on_done: Callable[[], object]) -> None:
        super().__init__(context, post.server_id, on_done)
        self._post = post

    async def draft(self) -> Draft | None:
        database, (server_id, day) = self.context.database, self._post
        channel = (await database.read(servers.settings, server_id)).event_channels.get(KIND)
        deal = await database.read(store.find, day)
        rankings = await database.read_slowly(store.rankings, server_id, days.month_so_far(day), public.LEADERS)
        if not (deal and channel and rankings.margins.size):
            return None
        try:
            screen = public.closing_screen(day, line_of(deal, deal.par), rankings)
        except RefusedError as error:
            log.warning("server %d goes without the daily deal's results: %s", server_id, error)
            return None
        return Draft(channel, screen, public.record_button(day), day)

    async def settle(self) -> None:
        await self.context.database.write(store.settle_post, self._post)
