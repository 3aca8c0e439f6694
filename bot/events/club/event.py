"""The club's part in the running bot: moving purses, and ending seasons."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from sqlite3 import Connection

from bot.chat import roll
from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.event import Event, Leader, Task
from bot.events.club import purses, screens, store
from bot.events.club.posts import KIND, SeasonBoard
from bot.events.club.store import Fortune
from bot.store import seasons, servers
from bot.store.seasons import Season
from bot.tables import stakes
from bot.tables.model import RefusedError, Table
from bot.tables.venue import Place
from rules.state import Deal
from rules.text import tr

LOOK_SECONDS = 3600  # for seasons in which something has counted for the first time
RICHEST_SHOWN = 10


class Club(Event):
    kind = KIND
    commands = ("chips", "season")
    no_channel = tr("A season's champions go where play was last")
    settings_page = tr("Club settings")
    stored = (tr("your purse on each server with its changes, any champion's role, and whether you have left"),)

    def __init__(self, context: Context) -> None:
        self._context = context
        self._posts: dict[Season, SeasonBoard] = {}
        self._looks_at = 0.0

    def table_saved(self, db: Connection, before: Table | None, after: Table, ended: Deal | None, now: float) -> None:
        purses.record(db, before, after, ended, now)

    def game_voided(self, db: Connection, game_id: int) -> None:
        store.reverse(db, game_id, self._context.clock.now())

    async def server_changed(self, server_id: int) -> None:
        tables, settings = self._context.tables, await self._context.database.read(servers.settings, server_id)
        for table in tables.live():
            if table.game.purse_needs and table.venue.is_on_server(server_id):
                with suppress(RefusedError):  # it has just closed
                    await tables.change(table.id, stakes.follow_setting, settings.has_purses)
        self._looks_at = 0.0
        self._context.events.wake(self)

    def agenda(self) -> Iterator[Task]:
        yield Task(self._looks_at, "ending seasons", self._end_seasons)

    def boards(self) -> list[tuple[Place, Board]]:
        return [(board.place, board) for board in self._posts.values()]

    async def leaders(self, season: Season) -> list[Leader]:
        richest = await self.richest(season)
        first = [each for each in richest if store.OPENING_CHIPS < each.chips == richest[0].chips]
        return [Leader(screens.RICHEST, each.person, screens.chips_text(each.chips)) for each in first]

    async def richest(self, season: Season) -> list[Fortune]:
        if not (await self._context.database.read(servers.settings, season.server_id)).has_purses:
            return []
        return await roll.without_absent(
            self._context,
            season.server_id,
            lambda db, gone: store.richest(db, season, RICHEST_SHOWN, gone),
            lambda richest: [each.person for each in richest],
        )

    async def erase(self, user_id: int) -> None:
        """Their purses have gone with their results."""
        for board in self._posts.values():
            board.read_again()

    async def _end_seasons(self) -> None:
        context, now = self._context, self._context.clock.now()
        for season in await context.database.read(seasons.unposted, now + 1):
            guild = context.client.get_guild(season.server_id)
            if guild and not guild.unavailable and season not in self._posts:
                board = self._posts[season] = SeasonBoard(context, season, partial(self._posts.pop, season, None))
                board.restore(None, season.ends)
                board.read_again()
        following = await context.database.read(seasons.next_end, now + 1)
        self._looks_at = min(following or seasons.NEVER, now + LOOK_SECONDS)
