"""Tries out, in a real channel, what Parlour assumes of Discord, and then clears up. It needs no gateway login."""

import tempfile
from collections.abc import AsyncIterator, Awaitable
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import discord

from bot.chat import permissions, places
from bot.chat.delivery.api import Api, DiscordError
from bot.chat.delivery.emoji import CardEmoji
from bot.chat.delivery.messages import Message, Urgency
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.sender import Sender
from bot.chat.screens import notes
from bot.chat.screens.hand import Asides, hand_screen
from bot.chat.screens.layout import Screen
from bot.chat.screens.lobby import lobby_screen
from bot.chat.screens.result import result_screen
from bot.chat.screens.seats import seats_screen
from bot.chat.screens.table import table_screen
from bot.runtime.clock import Background, Clock
from bot.store.database import Database
from bot.tables import opening, scoring, turns, views
from bot.tables.model import HouseRules, Person, RefusedError, Table
from bot.tables.outages import Outages
from bot.tables.service import TableService
from bot.tables.venue import Place
from rules.registry import GAMES

_CHANNEL = "/channels/{channel_id}"
_RESULT = "A result with its picture"
_GROUP_DMS = 2  # among a command's contexts
_CURES = {
    "forbidden": "Give the bot the permissions of its invite link in that channel.",
    "channel_gone": "Copy the id of a text channel on a server that the bot is in.",
    "no_uploads": "The server's uploads are limited, so Parlour will do without pictures.",
}


class Attempt(NamedTuple):
    assumption: str
    failure: str = ""


async def rehearse(client: discord.Client, channel_id: int) -> AsyncIterator[Attempt]:
    """The client has logged in."""
    assert client.user
    async with aclosing(Api(client, Painter(has_worker=False))) as api:
        rehearsal = _Rehearsal(Sender(api, Clock(), is_paced=True), channel_id, Person(client.user.id, ("Parlour",)))
        yield (reach := await _tried("The bot can see the channel", rehearsal.call("GET", _CHANNEL, channel_id)))
        if not reach.failure:
            async for trial in rehearsal.trials():
                yield trial
        if permissions.is_installable(client):
            yield await _tried("Discord offers /play in group DMs", rehearsal.check_offered_anywhere())


class _Rehearsal:
    def __init__(self, sender: Sender, channel_id: int, player: Person) -> None:
        self._sender, self._place, self._player = sender, Place(1, channel_id), player
        self._id = discord.utils.time_snowflake(discord.utils.utcnow())
        self._posted: dict[str, Message] = {}
        self._thread: int | None = None

    async def trials(self) -> AsyncIterator[Attempt]:
        emoji = CardEmoji(self._sender)
        yield await _tried("The card faces are uploaded as emoji", emoji.upload_missing())
        lobby, dealt, result = await _sample_game(self._id, self._place, self._player)
        table, hand = table_screen(views.of_table(dealt), emoji.ids), views.of_hand(dealt, 0)
        private_hand = hand_screen(hand, emoji.ids, Asides(), is_dm=False)
        yield (upload := await _tried(f"{_RESULT} can be posted", self._post(_RESULT, result)))
        dm_hand = hand_screen(hand, emoji.ids, Asides(), is_dm=True)
        if upload.failure:  # as the bot would, so that one cause does not fail every trial
            table, private_hand, dm_hand = (each.without_picture() for each in (table, private_hand, dm_hand))
        screens = {
            "A lobby": lobby_screen(views.of_lobby(lobby)),
            "A table": table,
            "A hand": private_hand,
            "A hand as sent by DM": dm_hand,
            "A ping": notes.advice_screen(dealt.id, self._player.id, is_dm_blocked=False),
            "A list of games": seats_screen([views.of_seat(dealt, self._player.id)], "Parlour's check", "hand"),
        }
        for name, screen in screens.items():
            yield await _tried(f"{name} can be posted", self._post(name, screen))
        yield await _tried("A post whose answer was lost can be found", self._find("A table"))
        yield await _tried("A post that is repeated appears once", self._repeat("A table", table))
        yield await _tried("A plain message can become components", self._edit("A hand as sent by DM", private_hand))
        yield await _tried("An edit keeps a picture", self._edit(_RESULT, replace(result, rows=())))
        yield await _tried("A thread can be made and posted in", self._use_thread(table))
        yield await _tried("The messages are deleted again, and the thread is archived", self._clear_up())

    async def check_offered_anywhere(self) -> None:
        known = await self._sender.call(Urgency.NEW_MESSAGE, "GET", f"{self._sender.api.application}/commands")
        is_offered = any(each["name"] == "play" and _GROUP_DMS in (each.get("contexts") or ()) for each in known)
        _require(is_offered, "Start or restart Parlour, which registers its commands, and try again.")

    async def call(self, method: str, path: str, channel_id: int, body: Any = None) -> Any:
        return await self._sender.call(Urgency.NEW_MESSAGE, method, path, body, channel_id=channel_id)

    async def _send(self, message: Message, screen: Screen) -> Message:
        pictures = message.kept_picture(screen) or await self._sender.drawn(screen, Urgency.NEW_MESSAGE)
        async with self._sender.turn("channel", Urgency.NEW_MESSAGE):
            posted, picture = await self._sender.put(self._id, message, "channel", screen, pictures)
        return replace(message, id=posted, picture=picture)

    async def _post(self, name: str, screen: Screen, thread: int | None = None) -> None:
        new = Message("table", channel=thread or self._place.channel_id, serial=len(self._posted))
        self._posted[name] = await self._send(new, screen)

    def _earlier(self, name: str) -> Message:
        _require(name in self._posted, "It could not be tried, since the message was not posted.")
        return self._posted[name]

    async def _repeat(self, name: str, screen: Screen) -> None:
        first = self._earlier(name)
        if (second := await self._send(replace(first, id=None), screen)).id != first.id:
            self._posted[f"{name}, repeated"] = second
        _require(second.id == first.id, "It appeared twice.")

    async def _find(self, name: str) -> None:
        posted, since = self._earlier(name), discord.utils.snowflake_time(self._id).timestamp()
        async with self._sender.turn("channel", Urgency.NEW_MESSAGE):
            found = await self._sender.find(replace(posted, id=None, doubted_since=since), f"leave:{self._id}")
        _require(posted.id in found, "Grant Read Message History, or a long outage may double a result.")

    async def _edit(self, name: str, screen: Screen) -> None:
        before = self._earlier(name)
        after = await self._send(before, screen)
        _require(after.picture == before.picture and bool(after.picture) == bool(screen.picture), "It was lost.")

    async def _use_thread(self, screen: Screen) -> None:
        made = await self.call("POST", places.THREADS, self._place.channel_id, places.new_thread("Parlour's check"))
        self._thread = int(made["id"])
        await self._post("A table in a thread", screen, self._thread)

    async def _clear_up(self) -> None:
        for message in self._posted.values():
            async with self._sender.turn("channel", Urgency.TIDYING):
                await self._sender.delete(message, "channel")
        if self._thread:  # deleting it would take Manage Threads
            await self.call("PATCH", _CHANNEL, self._thread, {"archived": True})


def _require(is_so: bool, failure: str) -> None:
    if not is_so:
        raise RefusedError(failure)


async def _tried(assumption: str, work: Awaitable[object]) -> Attempt:
    try:
        await work
    except DiscordError as error:
        return Attempt(assumption, f"Discord answered {error}. {_CURES.get(error.fault, '')}".rstrip())
    except RefusedError as error:
        return Attempt(assumption, error.text)
    return Attempt(assumption)


async def _sample_game(table_id: int, place: Place, player: Person) -> tuple[Table, Table, Screen]:
    """Its lobby, its first deal and its result, from a database of its own."""

    def move(table: Table, now: float) -> turns.Moved:
        seat = table.cards.acting[0]
        chosen = turns.unasked_move(table, seat) or table.game.computers.easy(table.game.view(table.cards, seat))
        return turns.move_by_computer(table, now, seat, chosen)

    with tempfile.TemporaryDirectory() as folder:
        async with Database(Path(folder) / "rehearsal.db") as database:
            clock, request = Clock(), opening.Request(table_id, place, player)
            # With no timekeeper, no clock or computer runs by itself.
            service = TableService(database, Outages(database, clock, Background()), clock, lambda *_: None)
            laid = await database.read(opening.new_table, request, clock.now(), GAMES["ranter"], HouseRules())
            lobby = await service.open(laid)
            dealt = table = await service.start(table_id, player.id, "rehearsal")
            while not table.ending:
                table = await service.change(table_id, move)
            return lobby, dealt, result_screen(views.of_table(table), await database.read(scoring.summarise, table))
