"""The one post of a season's champions. It is owed from the season's end until it is there."""

from collections.abc import Callable, Sequence

from bot.chat import permissions
from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.messages import Message, Urgency, Wanted
from bot.chat.screens.layout import Screen
from bot.events.club import screens
from bot.store import seasons, servers
from bot.store.seasons import Season
from bot.tables.venue import Place

KIND = "club"


class SeasonBoard(Board):
    def __init__(self, context: Context, season: Season, on_done: Callable[[], object]) -> None:
        super().__init__(season.server_id, context.sender, context.clock, context.background)
        self._context, self._season, self._on_done = context, season, on_done
        self.place = Place(season.server_id, 0)
        self._screen: Screen | None = None
        self._is_read = False

    def read_again(self) -> None:
        """While a post is held up, the channel may be changed, and people barred or erased."""
        self._screen, self._is_read = None, False
        self.chore("reading", self._read)

    def plan(self) -> Sequence[Wanted]:
        if (screen := self._screen) is None:
            return []
        channel, language = self.place.channel_id, self._context.languages.of_place(self.place)
        message = Message("season", channel, channel, kind="lasting", serial=self._season.ends)
        mark, basis = f'"{screens.closing_button(self._season)["custom_id"]}"', (screen, language)
        return [Wanted(message.key, basis, lambda: screen.translated(language), Urgency.SPARE, message, mark=mark)]

    def progress(self) -> tuple[int, bool]:
        return 0, self._is_read

    async def store(self, text: str | None) -> None:
        """Only that it is done. Until then, a restart looks for the post before making it."""
        if text is None:
            await self._context.database.write(seasons.mark_posted, self._season)
            self._on_done()

    async def _read(self) -> None:
        context, season = self._context, self._season
        named = (await context.database.read(servers.settings, season.server_id)).event_channels.get(KIND)
        channels = filter(None, (named, await context.database.read(seasons.last_channel, season)))
        channel = next((each for each in channels if permissions.may_post(context.client, each)), 0)
        leaders = await context.events.leaders(season) if channel else []
        guild = context.client.get_guild(season.server_id)
        self.place = Place(season.server_id, channel, locale=guild.preferred_locale.value if guild else "")
        self._screen, self._is_read = screens.closing_screen(season, leaders) if leaders else None, True
