"""Whether someone is still welcome on a server, and can see a channel. Discord announces neither bans nor timeouts."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeAlias

import discord

from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.messages import Urgency
from bot.chat.delivery.sender import Sender
from bot.runtime.clock import Background, Clock
from bot.runtime.gate import Pacer
from bot.tables.venue import Place

CHECK_SECONDS = 60
LONG_QUEUE = 250  # requests, behind which a check would wait for seconds
SHORT_QUEUE = 20  # requests, behind which a check is still answered while a press waits
MOST_A_SECOND = 8
PATIENCE_SECONDS = 1.0  # while a press waits for its answer
_UNKNOWN_MEMBER = 10007
_MEMBER = "/guilds/{guild_id}/members/{user_id}"

Expel: TypeAlias = Callable[[int, int], Awaitable[None]]  # from this server, this person


class Membership:
    def __init__(
        self, client: discord.Client, sender: Sender, expels: Sequence[Expel], clock: Clock, background: Background
    ) -> None:
        self._sender, self._expels, self._clock, self._background = sender, expels, clock, background
        self._client = client
        self._checked: set[tuple[int, int]] = set()  # lately, or being checked now
        self._allowance = Pacer(MOST_A_SECOND, 1, clock)

    async def member(self, guild: discord.Guild, user_id: int) -> discord.Member:
        """Raises `DiscordError`, if they are not one too."""
        found = await self._sender.call(Urgency.AWAITED_HAND, "GET", _MEMBER, guild_id=guild.id, user_id=user_id)
        return _member_of(guild, found)

    async def can_see(self, place: Place, user_id: int) -> bool:
        if channel := self._channel_of(place):
            with suppress(DiscordError):
                return channel.permissions_for(await self.member(channel.guild, user_id)).view_channel
        return False

    async def absent(self, place: Place, user_ids: Collection[int], seconds: float = PATIENCE_SECONDS) -> set[int]:
        """Those who cannot be there: gone, banned, timed out or shut out. If Discord is slow to say, they can."""

        async def check(user_id: int) -> None:
            if not await self._is_welcome(place.server_id, user_id, self._channel_of(place)):
                found.add(user_id)

        found: set[int] = set()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*map(check, user_ids))
        return found

    async def _is_welcome(self, server_id: int, user_id: int, channel: discord.abc.GuildChannel | None = None) -> bool:
        """When Discord will not say, they are."""
        try:
            member = await self._sender.call(Urgency.SPARE, "GET", _MEMBER, guild_id=server_id, user_id=user_id)
        except DiscordError as error:
            return error.code != _UNKNOWN_MEMBER
        until = member.get("communication_disabled_until")
        if until and datetime.fromisoformat(until).timestamp() > self._clock.now():
            return False
        return channel is None or channel.permissions_for(_member_of(channel.guild, member)).view_channel

    def _channel_of(self, place: Place) -> discord.abc.GuildChannel | None:
        channel = self._client.get_channel(place.parent_id or place.channel_id)
        return channel if isinstance(channel, discord.abc.GuildChannel) else None

    @property
    def can_spare_requests(self) -> bool:
        return self._sender.backlog("channel") < SHORT_QUEUE

    def check_soon(self, server_id: int, user_id: int) -> None:
        """If a request can be spared, and then not again for a while. Otherwise a later press will ask."""

        async def check() -> None:
            try:
                await self._allowance.wait(0)
                if not await self._is_welcome(server_id, user_id):
                    for expel in self._expels:
                        await expel(server_id, user_id)
            finally:
                self._clock.call_later(CHECK_SECONDS, lambda: self._checked.discard((server_id, user_id)))

        is_due = (server_id, user_id) not in self._checked
        if is_due and self._allowance.free and self._sender.backlog("channel") < LONG_QUEUE:
            self._checked.add((server_id, user_id))
            self._background.spawn(check(), "checking a membership", is_optional=True)


def _member_of(guild: discord.Guild, data: Any) -> discord.Member:
    return discord.Member(data=data, guild=guild, state=guild._state)
