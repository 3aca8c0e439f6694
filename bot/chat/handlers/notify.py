"""Telling those who asked that a lobby or a tournament has opened."""

import logging
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.chat import commands, routes
from bot.chat.context import Context, Feature
from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.messages import Urgency
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.opening import link_to
from bot.chat.handlers.tables import is_open
from bot.chat.screens.notify import ping_screen, subscribed_screen
from bot.store import subscriptions
from bot.store.database import StorageError
from bot.tables.model import Place, Table
from rules.registry import GAMES
from rules.text import tr

log = logging.getLogger(__name__)
SETTLING_SECONDS = 20  # a lobby that starts or closes sooner was not waiting for anyone
RESTING_SECONDS = 600  # between calls to one game in one channel, since each costs a request a person
MOST_PINGED = 50


@routes.command(
    "notify", tr("Get a ping when a lobby or tournament opens on this server"), lambda: [commands.game_option()]
)
async def notify(context: Context, reply: Reply, game: str | None = None) -> None:
    await context.database.write(subscriptions.subscribe, reply.server_id, reply.user_id, game)
    await reply.show(subscribed_screen(GAMES.get(game or "")))


@routes.button("unnotify")
async def stop_notifying(context: Context, reply: Reply) -> None:
    await context.database.write(subscriptions.unsubscribe, reply.server_id, reply.user_id)
    await reply.say(tr("You won't be pinged about new games on this server. `/notify` turns that on again."))


def announce(context: Context, place: Place, opener_id: int, game_key: str | None, link: str) -> None:
    """For a tournament's sign-up. One of several games has no key."""
    context.feature(Crier).call(place, [opener_id], game_key, link)


@routes.feature
class Crier(Feature):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._resting: set[tuple[int, str | None]] = set()

    async def load(self) -> None:
        self.context.tables.watchers.append(self._watch)

    def call(self, place: Place, present: Collection[int], game_key: str | None, link: str) -> None:
        subject = place.parent_id or place.channel_id, game_key
        # A ping in a private thread would add its reader to it.
        if not place.is_private_thread and subject not in self._resting:
            self._resting.add(subject)
            self.context.clock.call_later(RESTING_SECONDS, lambda: self._resting.discard(subject))
            self.context.background.spawn(self._ping(place, present, game_key, link), "notifying", is_optional=True)

    def _watch(self, table: Table) -> None:
        if table.is_lobby and table.revision == 0:
            table_id = table.id
            self.context.clock.call_later(SETTLING_SECONDS, lambda: self._call_to_lobby(table_id))

    def _call_to_lobby(self, table_id: int) -> None:
        table = self.context.tables.get(table_id)
        if table and is_open(table):
            present = [*table.attending, *table.removed]
            self.call(table.place, present, table.game_key, link_to(self.context, table))

    async def _ping(self, place: Place, present: Collection[int], game_key: str | None, link: str) -> None:
        context, now = self.context, self.context.clock.now()
        try:
            due = await context.database.read(subscriptions.due, place.server_id, game_key, now, MOST_PINGED)
            able = [user_id for user_id in due if user_id not in present and await self._can_see(place, user_id)]
            if able and (told := await context.database.write(subscriptions.claim, place.server_id, able, now)):
                screen = ping_screen(told, GAMES.get(game_key or ""), link)
                body = screen.translated(context.languages.of_place(place)).body
                path = "/channels/{channel_id}/messages"
                await context.sender.call(Urgency.SPARE, "POST", path, body, channel_id=place.channel_id)
        except (DiscordError, StorageError) as error:
            log.warning("nobody was notified of a new game, because of this: %s", error)

    async def _can_see(self, place: Place, user_id: int) -> bool:
        channel = self.context.client.get_channel(place.parent_id or place.channel_id)
        if isinstance(channel, discord.abc.GuildChannel):
            with suppress(DiscordError):
                member = await self.context.membership.member(channel.guild, user_id)
                return channel.permissions_for(member).view_channel
        return False
