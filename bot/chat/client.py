"""The Discord client: wires the parts together, and turns gateway events into calls on them."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from itertools import islice

import discord

from bot.chat import commands, handlers, router, routes
from bot.chat.context import Context
from bot.chat.delivery.api import Api, DiscordError
from bot.chat.delivery.boards import Boards
from bot.chat.delivery.emoji import CardEmoji
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.sender import Sender
from bot.chat.gateway import Gateway
from bot.chat.languages import Languages
from bot.chat.membership import Membership
from bot.runtime.clock import Background, Clock, doubling
from bot.runtime.settings import Settings
from bot.store.database import Database
from bot.tables.housekeeping import Housekeeper
from bot.tables.service import TableService

log = logging.getLogger(__name__)
DRAIN_SECONDS = 1.5
MOST_SETUP_TRIES = 150  # about a day of them; the next start tries again

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Parlour has no use for voice


class Parlour(discord.AutoShardedClient):
    def __init__(self, settings: Settings, database: Database, clock: Clock, *, is_paced: bool) -> None:
        # Neither intent is privileged. Message events, which come without their text, tell when a table is buried.
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            shard_count=settings.shards,
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
        )
        self._connection.parsers["MESSAGE_UPDATE"] = lambda data: None  # each of the bot's own edits comes back
        self.api, background, languages = Api(self), Background(), Languages(database)
        sender = Sender(self.api, clock, is_paced=is_paced)
        self.tables = tables = TableService(database, clock, background, settings.pace)
        self.boards = Boards(self, tables, database, sender, CardEmoji(sender), languages, clock, background)
        self.context = Context(
            client=self,
            settings=settings,
            database=database,
            tables=tables,
            boards=self.boards,
            sender=sender,
            languages=languages,
            membership=Membership(sender, tables, clock, background),
            housekeeper=Housekeeper(database, tables, clock, background),
            clock=clock,
            background=background,
        )
        handlers.load()
        self.context.features.extend(kind(self.context) for kind in routes.FEATURES)
        self.line = Gateway(self, tables.timekeeper, clock)

    async def trouble(self) -> str | None:
        """Why the bot cannot take a move now, if it cannot."""
        if not self.line.is_up:
            return "not connected to Discord"
        return "Discord is not answering requests" if self.api.is_down else await self.context.database.trouble()

    async def setup_hook(self) -> None:
        self._set_up("the commands are not registered", lambda: commands.register(self.context.sender))
        self._set_up("the card faces are not uploaded", self.boards.emoji.upload_missing)

    def _set_up(self, lack: str, work: Callable[[], Awaitable[None]]) -> None:
        def note(error: DiscordError, pause: float) -> bool:
            log.warning("%s yet: %s", lack, error)
            return True

        pauses = islice(doubling(1, 600), MOST_SETUP_TRIES)
        self.context.background.spawn(
            self.context.clock.retry(work, DiscordError, pauses, note), lack, is_optional=True
        )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        reply = Reply(self.api, self.context.languages, interaction, self.context.clock.now())
        self.context.background.spawn(router.route(self.context, reply), "answering an interaction")

    async def on_shard_connect(self, shard_id: int) -> None:
        self.line.connected(shard_id)
        if self.line.is_up:
            self.context.background.spawn(self._carry_on(), "carrying on")

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.line.lost(shard_id)

    async def _carry_on(self) -> None:
        if self.line.is_up:
            await self.tables.timekeeper.release()
        await self.boards.refresh_all()
        for feature in self.context.features:
            await feature.carry_on()

    async def on_ready(self) -> None:
        log.info("ready, on %d servers with %d live tables", len(self.guilds), len(self.tables.live()))
        self.context.housekeeper.take_stock(lambda: {guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.context.housekeeper.joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.context.housekeeper.left(guild.id)
        for feature in self.context.features:
            feature.gone(guild.id)

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user and (board := self.boards.in_channel(message.channel.id)):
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
        if board := self.boards.in_channel(channel_id):
            board.deleted(message_ids)
        for feature in self.context.features:
            feature.deleted(channel_id, message_ids)

    def _channel_gone(self, channel_id: int) -> None:
        self.context.housekeeper.channel_gone(channel_id)
        for feature in self.context.features:
            feature.gone(channel_id)

    def _permissions_changed(self, server_id: int) -> None:
        for board in list(self.boards.by_table.values()):
            if board.scene.table.place.server_id == server_id:
                board.try_again()
        for feature in self.context.features:
            feature.permissions_changed(server_id)

    async def drain(self) -> None:
        """Lets answers and repaints that are under way finish, briefly."""
        self.tables.close()
        await self.context.background.finish(DRAIN_SECONDS)


@asynccontextmanager
async def open_parlour(settings: Settings, clock: Clock, *, is_paced: bool = True) -> AsyncIterator[Parlour]:
    """The bot with its tables loaded, not yet logged in."""
    async with Database(settings.database) as database:
        client = Parlour(settings, database, clock, is_paced=is_paced)
        try:
            await client.context.languages.load()
            await client.tables.load()
            await client.boards.load()
            for feature in client.context.features:
                await feature.load()
            yield client
        finally:
            await client.drain()
            for feature in client.context.features:
                await feature.close()
            await client.boards.close()
            await client.api.aclose()
