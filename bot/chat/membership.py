"""Whether someone who plays by DM is still welcome on the server. Discord announces neither bans nor timeouts."""

from contextlib import suppress
from datetime import datetime

import discord

from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.messages import Urgency
from bot.chat.delivery.sender import Sender
from bot.runtime.clock import Background, Clock
from bot.runtime.gate import Pacer
from bot.tables.model import Place
from bot.tables.service import TableService

CHECK_SECONDS = 60
LONG_QUEUE = 250  # requests, behind which a check would wait for seconds
MOST_A_SECOND = 8
_UNKNOWN_MEMBER = 10007
_MEMBER = "/guilds/{guild_id}/members/{user_id}"


class Membership:
    def __init__(
        self, client: discord.Client, sender: Sender, service: TableService, clock: Clock, background: Background
    ) -> None:
        self._sender, self._service, self._clock, self._background = sender, service, clock, background
        self._client = client
        self._checked: set[tuple[int, int]] = set()  # lately, or being checked now
        self._allowance = Pacer(MOST_A_SECOND, 1, clock)

    async def member(self, guild: discord.Guild, user_id: int) -> discord.Member:
        """Raises `DiscordError`, if they are not one too."""
        found = await self._sender.call(Urgency.AWAITED_HAND, "GET", _MEMBER, guild_id=guild.id, user_id=user_id)
        return discord.Member(data=found, guild=guild, state=guild._state)

    async def can_see(self, place: Place, user_id: int) -> bool:
        channel = self._client.get_channel(place.parent_id or place.channel_id)
        if isinstance(channel, discord.abc.GuildChannel):
            with suppress(DiscordError):
                return channel.permissions_for(await self.member(channel.guild, user_id)).view_channel
        return False

    async def _is_welcome(self, server_id: int, user_id: int) -> bool:
        """When Discord will not say, they are."""
        try:
            member = await self._sender.call(Urgency.SPARE, "GET", _MEMBER, guild_id=server_id, user_id=user_id)
        except DiscordError as error:
            return error.code != _UNKNOWN_MEMBER
        until = member.get("communication_disabled_until")
        return not until or datetime.fromisoformat(until).timestamp() <= self._clock.now()

    def check_soon(self, server_id: int, user_id: int) -> None:
        """If a request can be spared, and then not again for a while. Otherwise a later press will ask."""

        async def check() -> None:
            try:
                await self._allowance.wait(0)
                if not await self._is_welcome(server_id, user_id):
                    await self._service.expel(server_id, user_id)
            finally:
                self._clock.call_later(CHECK_SECONDS, lambda: self._checked.discard((server_id, user_id)))

        is_due = (server_id, user_id) not in self._checked
        if is_due and self._allowance.free and self._sender.backlog("channel") < LONG_QUEUE:
            self._checked.add((server_id, user_id))
            self._background.spawn(check(), "checking a membership", is_optional=True)
