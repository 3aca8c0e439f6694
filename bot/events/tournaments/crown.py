"""The role that a server's latest champion holds. It is kept apart from the tournaments, so it can stop none."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bot.chat import roles
from bot.chat.context import Context
from bot.chat.delivery.api import PASSING, DiscordError
from bot.chat.delivery.messages import Urgency
from bot.chat.event import Task
from bot.events.tournaments import records, store
from bot.events.tournaments.store import Crown
from bot.store import servers

log = logging.getLogger(__name__)
_ROLE = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"


class Crowns:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._doubts: dict[int, object] = {}  # servers where the role may be with the wrong person

    async def load(self) -> None:
        self._doubts = dict.fromkeys(await self._context.database.read(store.crowning_servers))

    def doubt(self, server_id: int) -> None:
        self._doubts[server_id] = object()

    def agenda(self) -> Iterator[Task]:
        for server_id in self._doubts:
            yield Task(0, f"crowning on {server_id}", partial(self._review, server_id))

    async def erase(self, user_id: int) -> None:
        """Once their id is gone, nobody could take the role back."""
        for crown in await self._context.database.read(store.crowns_of, user_id):
            with suppress(DiscordError):
                await self._ask("DELETE", crown)
            await self._context.database.write(store.uncrown, crown.server_id)

    async def _review(self, server_id: int) -> None:
        doubt, database = self._doubts[server_id], self._context.database
        wanted, held = await self._rightful(server_id), await database.read(store.crown, server_id)
        if held and held._replace(is_given=True) != wanted:
            await self._ask("DELETE", held)
            await database.write(store.uncrown, server_id)
        if wanted and wanted != held and roles.can_give(self._context.client, server_id, wanted.role_id):
            await database.write(store.note_crown, wanted._replace(is_given=False))  # a crash must not lose track of it
            if await self._ask("PUT", wanted):
                await database.write(store.note_crown, wanted)
        if self._doubts[server_id] is doubt:
            del self._doubts[server_id]

    async def _rightful(self, server_id: int) -> Crown | None:
        if role_id := (await self._context.database.read(servers.settings, server_id)).champion_role:
            for latest in await records.champions(self._context, server_id, 0, 1, league_only=True):
                if latest.standings and (champion := latest.standings[0].person):
                    return Crown(server_id, role_id, champion.id, is_given=True)
        return None

    async def _ask(self, method: str, crown: Crown) -> bool:
        """False if Discord refuses. Where trying again may help, it raises."""
        ids = {"guild_id": crown.server_id, "user_id": crown.user_id, "role_id": crown.role_id}
        try:
            await self._context.sender.call(Urgency.TIDYING, method, _ROLE, **ids)
        except DiscordError as error:
            if error.fault in PASSING:
                raise
            log.warning("server %d: the champion's role could not be changed: %s", crown.server_id, error)
            return False
        return True
