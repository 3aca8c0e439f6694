"""A tournament's threads, one for each table. None is stored: they are found by name, so none is ever made twice."""

import logging
from collections.abc import Callable
from dataclasses import replace

from bot import locales
from bot.chat import places
from bot.chat.context import Context
from bot.chat.delivery.api import PASSING, DiscordError
from bot.chat.delivery.messages import Urgency
from bot.tables.venue import Place
from rules.text import tr

log = logging.getLogger(__name__)
PAUSES = (1, 2, 4, 8, 15)  # for which a round waits, before it goes ahead with the threads that there are
REST_SECONDS = 60


class Threads:
    def __init__(self, context: Context, channel: Place, on_made: Callable[[], None]) -> None:
        self._context, self._channel, self._on_made = context, channel, on_made
        self._ids: dict[int, int] = {}  # by table, from 1
        self._resting_until = 0.0

    def place(self, channel_id: int) -> Place:
        """Of one of the threads, or of the channel itself."""
        if channel_id == self._channel.channel_id:
            return self._channel
        name = next((self._name(number) for number, known in self._ids.items() if known == channel_id), "")
        return replace(
            self._channel,
            channel_id=channel_id,
            channel_name=name or self._channel.channel_name,
            parent_id=self._channel.channel_id,
        )

    def due(self, wanted: int) -> float | None:
        """From when more may be made; None if there are enough."""
        return self._resting_until if self._lacking(wanted) else None

    async def prepare(self, wanted: Callable[[], int]) -> None:
        """Ahead of a round, since Discord makes them slowly. How many are wanted may change meanwhile."""
        try:
            await self._provide(wanted)
        except DiscordError as error:
            self._rest(error)

    async def for_round(self, wanted: Callable[[], int]) -> list[int]:
        """Fewer than are wanted, if Discord will not make more."""

        def is_worth_it(error: DiscordError, pause: float) -> bool:
            return error.fault in PASSING and error.wait <= sum(PAUSES)

        try:
            await self._context.clock.retry(lambda: self._provide(wanted), DiscordError, PAUSES, is_worth_it)
        except DiscordError as error:
            self._rest(error)
        return [thread_id for _, thread_id in sorted(self._ids.items())]

    async def _provide(self, wanted: Callable[[], int]) -> None:
        usable = await self._usable()
        self._ids = {number: known for number, known in self._ids.items() if known in usable}
        by_name = {name: thread_id for thread_id, name in usable.items()}
        while number := self._lacking(wanted()):
            name = self._name(number)
            if name not in by_name:
                by_name[name] = (await places.make_thread(self._context, self._channel, name, Urgency.TABLE)).channel_id
                self._on_made()
            self._ids[number] = by_name[name]

    async def _usable(self) -> dict[int, str]:
        """The names of the bot's own open threads in the channel, those of an earlier evening too."""
        context, path = self._context, "/guilds/{guild_id}/threads/active"
        listed = await context.sender.call(Urgency.NEW_MESSAGE, "GET", path, guild_id=self._channel.server_id)
        ours = str(self._channel.channel_id), str(context.client.user and context.client.user.id)
        return {
            int(thread["id"]): thread["name"]
            for thread in listed["threads"]
            if (thread["parent_id"], thread["owner_id"]) == ours and not thread["thread_metadata"]["locked"]
        }

    def _lacking(self, count: int) -> int | None:
        return next((number for number in range(1, count + 1) if number not in self._ids), None)

    def _name(self, number: int) -> str:
        name = tr("Tournament table {number}", number=number)
        return locales.say(name, self._context.languages.of_place(self._channel))

    def _rest(self, error: DiscordError) -> None:
        log.warning("a tournament in channel %d lacks threads: %s", self._channel.channel_id, error)
        self._resting_until = self._context.clock.now() + max(REST_SECONDS, error.wait)
