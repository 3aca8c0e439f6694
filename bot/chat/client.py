"""The Discord client: turns gateway events into calls on the services."""

import logging
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from itertools import islice

import discord

from bot.chat import commands, permissions, restoring, router
from bot.chat.context import Context
from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.reply import Reply
from bot.chat.gateway import Gateway
from bot.runtime.clock import doubling
from bot.runtime.settings import Settings

log = logging.getLogger(__name__)
DRAIN_SECONDS = 1.5
MOST_SETUP_TRIES = 150  # about a day of them; the next start tries again

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Parlour has no use for voice


class Parlour(discord.AutoShardedClient):
    context: Context
    gateway: Gateway

    def __init__(self, settings: Settings) -> None:
        # Neither intent is privileged. Message events, which come without their text, tell when a table is buried.
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            shard_count=settings.shards,
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
        )
        self._connection.parsers["MESSAGE_UPDATE"] = lambda data: None  # each of the bot's own edits comes back

    def serve(self, context: Context, gateway: Gateway) -> None:
        """Before the login. The services make their requests through this client, so they are built after it."""
        self.context, self.gateway = context, gateway

    async def trouble(self) -> str | None:
        """Why the bot cannot take a move now, if it cannot."""
        if not self.gateway.is_up:
            return "not connected to Discord"
        return (
            "Discord is not answering requests"
            if self.context.sender.api.is_down
            else await self.context.database.trouble()
        )

    async def setup_hook(self) -> None:
        await restoring.erase_again(self.context)
        register = partial(commands.register, self.context.sender, permissions.is_installable(self))
        self._set_up("the commands are not registered", register)
        self._set_up("the card faces are not uploaded", self.context.boards.emoji.upload_missing)

    def _set_up(self, lack: str, work: Callable[[], Awaitable[None]]) -> None:
        def note(error: DiscordError, pause: float) -> bool:
            log.warning("%s yet: %s", lack, error)
            return True

        pauses = islice(doubling(1, 600), MOST_SETUP_TRIES)
        self.context.background.spawn(
            self.context.clock.retry(work, DiscordError, pauses, note), lack, is_optional=True
        )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        reply = Reply(self.context.sender.api, self.context.languages, interaction, self.context.clock.now())
        self.context.background.spawn(router.route(self.context, reply), "answering an interaction")

    async def on_shard_connect(self, shard_id: int) -> None:
        self.gateway.connected(shard_id)
        if self.gateway.is_up:
            self.context.background.spawn(self._carry_on(), "carrying on")

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.gateway.lost(shard_id)

    async def _carry_on(self) -> None:
        if self.gateway.is_up:
            await self.context.outages.end()
        await self.context.repaint()

    async def on_ready(self) -> None:
        log.info("ready, on %d servers with %d live tables", len(self.guilds), len(self.context.tables.live()))
        self.context.housekeeper.take_stock(lambda: {guild.id for guild in self.guilds})
        for event in self.context.events:
            self.context.events.wake(event)  # it is now known which servers are gone

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.context.housekeeper.joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.context.housekeeper.left(guild.id)
        for event in self.context.events:
            event.place_gone(guild.id)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user and (board := self.context.boards.in_channel(message.channel.id)):
            board.count_chatter()

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._channel_gone(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._channel_gone(event.thread_id)

    async def on_guild_channel_update(self, before: object, after: discord.abc.GuildChannel) -> None:
        self._permissions_changed(after.guild.id)

    async def on_guild_role_update(self, before: object, after: discord.Role) -> None:
        self._permissions_changed(after.guild.id)

    async def on_member_update(self, before: object, after: discord.Member) -> None:
        self._permissions_changed(after.guild.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self._permissions_changed(event.guild_id)

    def _deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        if board := self.context.boards.in_channel(channel_id):
            board.deleted(message_ids)
        for place, placed in self.context.events.boards():
            if place.channel_id == channel_id:
                placed.deleted(message_ids)

    def _channel_gone(self, channel_id: int) -> None:
        self.context.housekeeper.channel_gone(channel_id)
        for event in self.context.events:
            event.place_gone(channel_id)

    def _permissions_changed(self, server_id: int) -> None:
        for board in list(self.context.boards.by_table.values()):
            if board.situation.table.place.server_id == server_id:
                board.try_again()
        for place, placed in self.context.events.boards():
            if place.server_id == server_id:
                placed.try_again()

    async def drain(self) -> None:
        """Lets answers and repaints that are under way finish, briefly."""
        self.context.timekeeper.close()
        self.context.events.close()
        self.context.thinker.close()
        await self.context.background.finish(DRAIN_SECONDS)
