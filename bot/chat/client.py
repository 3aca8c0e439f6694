"""The Discord client: wires the parts together, and turns gateway events into calls on them."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.chat import commands, router
from bot.chat.context import Context
from bot.chat.delivery.api import Api, DiscordError
from bot.chat.delivery.courier import backoff
from bot.chat.delivery.pacer import REQUESTS_A_SECOND
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.reply import Reply
from bot.chat.screens.parts import mention
from bot.clock import Background, Clock
from bot.settings import Settings
from bot.store.database import Database, StorageError
from bot.tables.housekeeping import Housekeeper
from bot.tables.service import TableService

log = logging.getLogger(__name__)
DRAIN_SECONDS = 1.5

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Parlour has no use for voice


class Parlour(discord.AutoShardedClient):
    context: Context  # from login onwards

    def __init__(self, settings: Settings, database: Database, clock: Clock, request_rate: float | None) -> None:
        # Neither intent is privileged. Message events, which come without their text, tell when a table is buried.
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            shard_count=settings.shards,
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
        )
        self._settings, self._database, self._clock = settings, database, clock
        self.background, self.api = Background(), Api(self)
        self.tables = TableService(database, clock, self.background, settings.pace)
        self.painter = Painter(self, self.api, self.tables, database, clock, self.background, request_rate)
        self._housekeeper = Housekeeper(database, self.tables, clock, self.background)
        self._connected: set[int] = set()

    async def trouble(self) -> str | None:
        """Why the bot cannot take a move now, if it cannot."""
        if len(self._connected) != self.shard_count:
            return "not connected to Discord"
        try:
            if not self._database.is_writable:
                await self._database.write(lambda connection: None)
        except StorageError as error:
            return str(error)
        return None

    async def setup_hook(self) -> None:
        assert self.application
        team = self.application.team
        owner = (team and team.owner_id) or self.application.owner.id
        contact = self._settings.contact or f"this bot's operator, {mention(owner)}"
        self.context = Context(self._database, self.tables, self.painter, self._housekeeper, self._clock, contact)
        self._register_commands()
        self.painter.emoji.start()

    def _register_commands(self, failures: int = 0) -> None:
        async def attempt() -> None:
            try:
                await commands.register(self.api)
            except DiscordError as error:
                log.warning("the commands are not registered yet: %s", error)
                self._clock.call_later(
                    backoff(failures + 1, failures > 5), lambda: self._register_commands(failures + 1)
                )

        self.background.spawn(attempt(), "registering the commands", is_optional=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        reply = Reply(self.api, interaction, self._clock.now())
        self.background.spawn(router.route(self.context, reply), "answering an interaction")

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        if len(self._connected) == self.shard_count:
            self.background.spawn(self._carry_on(), "carrying on")

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self.tables.hold()

    async def _carry_on(self) -> None:
        await self.tables.release()
        await self.painter.repaint_all()

    async def on_ready(self) -> None:
        log.info("ready, on %d servers with %d live tables", len(self.guilds), len(self.tables.live()))
        self._housekeeper.take_stock(lambda: {guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._housekeeper.joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._housekeeper.left(guild.id)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user and (display := self.painter.in_channel(message.channel.id)):
            display.chatter += 1

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.painter.message_deleted(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.painter.message_deleted(event.channel_id, event.message_ids)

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

    def _channel_gone(self, channel_id: int) -> None:
        for display in list(self.painter.displays.values()):
            if channel_id in (display.table.place.channel_id, display.table.place.parent_id):
                self.painter.channel_gone(display)

    def _permissions_changed(self, server_id: int) -> None:
        for display in list(self.painter.displays.values()):
            if display.table.place.server_id == server_id:
                self.painter.try_again(display)

    async def drain(self) -> None:
        """Lets answers and repaints that are under way finish, briefly."""
        self.tables.close()
        await self.background.finish(DRAIN_SECONDS)


@asynccontextmanager
async def open_parlour(
    settings: Settings, clock: Clock, request_rate: float | None = REQUESTS_A_SECOND
) -> AsyncIterator[Parlour]:
    """The bot with its tables loaded, not yet logged in."""
    async with Database(settings.database) as database:
        client = Parlour(settings, database, clock, request_rate)
        try:
            await client.tables.load()
            await client.painter.keeper.load()
            yield client
        finally:
            await client.drain()
            await client.painter.keeper.save_all()
            await client.api.close()
