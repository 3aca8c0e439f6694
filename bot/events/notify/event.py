"""Telling those who asked that a lobby or a tournament has opened."""

import logging
from collections.abc import Collection

from bot.chat.context import Context
from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.messages import Urgency
from bot.chat.event import Event, SignUp
from bot.chat.handlers.opening import link_to
from bot.chat.handlers.tables import is_open
from bot.events.notify import store
from bot.events.notify.screens import ping_screen
from bot.store.database import StorageError
from bot.tables.model import Table
from bot.tables.venue import Place
from rules.registry import GAMES

log = logging.getLogger(__name__)
SETTLING_SECONDS = 20  # a lobby that starts or closes sooner was not waiting for anyone
RESTING_SECONDS = 600  # between calls to one game in one channel, since each costs a request a person
MOST_PINGED = 50


class Notify(Event):
    kind = "notify"
    commands = ("notify",)

    def __init__(self, context: Context) -> None:
        self.context = context
        self._resting: set[tuple[int, str | None]] = set()

    def sign_up_opened(self, sign_up: SignUp) -> None:
        self.call(sign_up.place, [sign_up.opener_id], sign_up.game_key, sign_up.link)

    def call(self, place: Place, present: Collection[int], game_key: str | None, link: str) -> None:
        subject = place.parent_id or place.channel_id, game_key
        # A ping in a private thread would add its reader to it.
        if not place.is_private_thread and subject not in self._resting:
            self._resting.add(subject)
            self.context.clock.call_later(RESTING_SECONDS, lambda: self._resting.discard(subject))
            self.context.background.spawn(self._ping(place, present, game_key, link), "notifying", is_optional=True)

    def table_changed(self, table: Table) -> None:
        if table.is_lobby and table.revision == 0:
            table_id = table.id
            self.context.clock.call_later(SETTLING_SECONDS, lambda: self._call_to_lobby(table_id))

    def _call_to_lobby(self, table_id: int) -> None:
        table = self.context.tables.get(table_id)
        if table and is_open(table):
            present = [*table.attending, *table.guests.removed]
            self.call(table.place, present, table.game_key, link_to(self.context, table))

    async def _ping(self, place: Place, present: Collection[int], game_key: str | None, link: str) -> None:
        context, now = self.context, self.context.clock.now()
        try:
            due = await context.database.read(store.due, place.server_id, game_key, now, MOST_PINGED)
            able = [
                user_id
                for user_id in due
                if user_id not in present and await context.membership.can_see(place, user_id)
            ]
            if able and (told := await context.database.write(store.claim, place.server_id, able, now)):
                screen = ping_screen(told, GAMES.get(game_key or ""), link)
                body = screen.translated(context.languages.of_place(place)).body
                path = "/channels/{channel_id}/messages"
                await context.sender.call(Urgency.SPARE, "POST", path, body, channel_id=place.channel_id)
        except (DiscordError, StorageError) as error:
            log.warning("nobody was notified of a new game, because of this: %s", error)
