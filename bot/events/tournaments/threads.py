"""A tournament's threads, one for each table. None is stored: they are found by name, so none is ever made twice."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot import locales
from bot.chat import places
from bot.chat.context import Context
from bot.chat.delivery.api import PASSING, DiscordError
from bot.chat.delivery.messages import Urgency
from bot.chat.screens.parts import Json
from bot.events.tournaments.model import MOST
from bot.runtime.clock import doubling
from bot.tables.venue import Place
from rules.text import tr

log = logging.getLogger(__name__)
ROUND_WAITS_SECONDS = 10 * 60  # for Discord, before it goes ahead with the threads that there are
RETRY_SECONDS = 5
RESULTS_SECONDS = 60  # for which archiving waits for the last results, since posting one would reopen its thread
MOST_ARCHIVED_PAGES = 10


class Thread(NamedTuple):
    id: int
    name: str
    is_archived: bool = False


class Threads:
    def __init__(self, context: Context, channel: Place, on_made: Callable[[], None]) -> None:
        self._context, self._channel, self._on_made = context, channel, on_made
        self._known: dict[int, Thread] = {}  # by table, from 1
        self._is_listed = False
        self.resting_until, self._rests = 0.0, doubling(60, 3600)
        self._round_waits_until: float | None = None

    def place(self, channel_id: int) -> Place:
        """Of one of the threads, or of the channel itself."""
        channel = self._channel
        if channel_id == channel.channel_id:
            return channel
        name = next((thread.name for thread in self._known.values() if thread.id == channel_id), channel.channel_name)
        return replace(channel, channel_id=channel_id, channel_name=name, parent_id=channel.channel_id)

    def due(self, wanted: int) -> float | None:
        """From when another may be made; None if there are enough."""
        return self.resting_until if len(self._known) < wanted else None

    async def prepare(self, wanted: int) -> None:
        """One more, ahead of a round, since Discord makes them slowly."""
        try:
            if not self._is_listed:
                await self._list()
            if len(self._known) < wanted:
                await self._make()
        except DiscordError as error:
            self._rest(error)

    async def for_round(self, wanted: int) -> list[int] | None:
        """Fewer than are wanted, if Discord will not make more. None if it is worth asking again when they are due."""
        now = self._context.clock.now()
        try:
            await self._list()
            await self._reopen(wanted)
            while len(self._known) < wanted:
                await self._make()
        except DiscordError as error:
            self._rest(error)
            self._round_waits_until = self._round_waits_until or now + ROUND_WAITS_SECONDS
            if error.fault in PASSING and self.resting_until <= self._round_waits_until:
                return None
        self._round_waits_until = None
        return [thread.id for _, thread in sorted(self._known.items())]

    async def archive(self, after: float, is_wanted_again: Callable[[], bool]) -> None:
        """Any that this misses, Discord archives after a day."""
        clock, tables = self._context.clock, self._context.tables
        if after:
            await clock.sleep(after)
        with suppress(DiscordError):
            await self._list()
            for thread in self._known.values():
                for _ in range(RESULTS_SECONDS):
                    here = [table for table in tables.all() if table.place.channel_id == thread.id]
                    if not any(table.ending for table in here):
                        break
                    await clock.sleep(1)
                if not (thread.is_archived or here or is_wanted_again()):
                    await self._set_archived(thread, Urgency.TIDYING, is_archived=True)

    async def _list(self) -> None:
        """The bot's own in the channel, those of earlier evenings too."""
        numbers = {name: number for number in range(1, MOST // 2 + 1) for name in self._names(number)}
        ours = str(self._channel.channel_id), str(self._context.client.user and self._context.client.user.id)
        found: dict[int, Thread] = {}
        async for thread in self._open_then_archived():
            state = thread["thread_metadata"]
            if (thread["parent_id"], thread["owner_id"]) == ours and thread["name"] in numbers and not state["locked"]:
                found.setdefault(numbers[thread["name"]], Thread(int(thread["id"]), thread["name"], state["archived"]))
        self._known, self._is_listed = found, True

    async def _open_then_archived(self) -> AsyncIterator[Json]:
        call, channel, urgency = self._context.sender.call, self._channel, Urgency.NEW_MESSAGE
        listed = await call(urgency, "GET", "/guilds/{guild_id}/threads/active", guild_id=channel.server_id)
        for thread in listed["threads"]:
            yield thread
        path, query = f"{places.THREADS}/archived/public", {"limit": "100"}
        for _ in range(MOST_ARCHIVED_PAGES):
            try:
                listed = await call(urgency, "GET", path, channel_id=channel.channel_id, query=query)
            except DiscordError as error:
                if error.fault in PASSING:
                    raise
                return  # it takes Read Message History
            for thread in listed["threads"]:
                yield thread
                query = query | {"before": thread["thread_metadata"]["archive_timestamp"]}
            if not listed.get("has_more"):
                return

    async def _reopen(self, wanted: int) -> None:
        """A post would do it too, but a server may be at its limit of open threads, and a table must not find out."""
        for number, thread in sorted(self._known.items())[:wanted]:
            if not thread.is_archived:
                continue
            try:
                await self._set_archived(thread, Urgency.NEW_MESSAGE, is_archived=False)
            except DiscordError as error:
                if error.fault == "too_many_threads":
                    self._known = {n: each for n, each in self._known.items() if not each.is_archived}
                if error.fault in (*PASSING, "too_many_threads"):
                    raise
            self._known[number] = thread._replace(is_archived=False)

    async def _set_archived(self, thread: Thread, urgency: Urgency, *, is_archived: bool) -> None:
        body = {"archived": is_archived}
        await self._context.sender.call(urgency, "PATCH", "/channels/{channel_id}", body, channel_id=thread.id)

    async def _make(self) -> None:
        number = min(set(range(1, len(self._known) + 2)) - self._known.keys())
        name, plain_name = self._names(number)
        made = await places.make_thread(self._context, self._channel, name, Urgency.TABLE, plain_name)
        self._known[number] = Thread(made.channel_id, made.channel_name)
        self._on_made()

    def _names(self, number: int) -> tuple[str, str]:
        """The second is for where AutoMod refuses the first."""
        name = tr("Tournament table {number}", number=number)
        return locales.say(name, self._context.languages.of_place(self._channel)), f"#{number}"

    def _rest(self, error: DiscordError) -> None:
        log.warning("a tournament in channel %d lacks threads: %s", self._channel.channel_id, error)
        seconds = max(error.wait, RETRY_SECONDS) if error.fault in PASSING else next(self._rests)
        self.resting_until = self._context.clock.now() + seconds
        self._is_listed = False  # a request that went unanswered may have made one
