"""The one post of a season's champions. It is owed from the season's end until it is there."""

from collections.abc import Callable

from bot.chat import permissions
from bot.chat.context import Context
from bot.chat.owed import Draft, OwedBoard
from bot.events.club import screens
from bot.store import seasons, servers
from bot.store.seasons import Season

KIND = "club"


class SeasonBoard(OwedBoard):
    def __init__(self, context: Context, season: Season, on_done: Callable[[], object]) -> None:
        super().__init__(context, season.server_id, on_done)
        self._season = season

    async def draft(self) -> Draft | None:
        context, season = self.context, self._season
        named = (await context.database.read(servers.settings, season.server_id)).event_channels.get(KIND)
        channels = filter(None, (named, await context.database.read(seasons.last_channel, season)))
        channel = next((each for each in channels if permissions.may_post(context.client, each)), None)
        if channel and (leaders := await context.events.leaders(season)):
            return Draft(channel, screens.closing_screen(season, leaders), screens.closing_button(season), season.ends)
        return None

    async def settle(self) -> None:
        await self.context.database.write(seasons.mark_posted, self._season)
