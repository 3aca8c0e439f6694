"""Sends each request when Discord's limits allow and the more urgent have gone. It decides nothing."""

import hashlib
import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import discord

from bot.chat.delivery.api import PASSING, Api, DiscordError
from bot.chat.delivery.load import Load
from bot.chat.delivery.messages import Message, Route, Upload, Urgency
from bot.chat.screens.layout import Attachment, Screen
from bot.chat.screens.parts import Json
from bot.runtime import bugs
from bot.runtime.clock import Clock
from bot.runtime.gate import Gate, Pacer

# At most 44 in any second, which leaves room under Discord's 50 for requests that bunch up on the way.
BURST, BURST_SECONDS = 4, 0.092
# Token routes have no global limit, but a restart's thousands of repaints would use up sockets and starve the answers.
MOST_IN_FLIGHT = 64
MOST_DRAWINGS_WAITING = 12  # about a tenth of a second's work
MOST_ANSWERS_WAITING = 4  # for their pictures
PAGE = 100  # messages
CLOCK_SLACK_SECONDS = 600  # by which ours may be ahead of Discord's
_MESSAGES = "/channels/{channel_id}/messages"
_MESSAGE = _MESSAGES + "/{message_id}"


class Sender:
    """`put`, `find`, `delete` and `open_dm` are called within a `turn`. They and `call` raise `DiscordError`."""

    def __init__(self, api: Api, clock: Clock, *, is_paced: bool) -> None:
        """A simulated Discord has no limit to pace for."""
        self.api, self._in_flight = api, Gate(MOST_IN_FLIGHT)
        self._allowance = Pacer(BURST, BURST_SECONDS if is_paced else 0, clock)
        self._departures = Pacer(BURST, BURST_SECONDS if is_paced else 0, clock)
        self.is_paced, self.load = is_paced, Load(clock, self._fullness, is_watched=is_paced)

    @property
    def can_draw_an_answer(self) -> bool:
        """Soon enough. A sudden crowd would hold answers up before anything was shed."""
        return not self.is_paced or self.api.painter.answers_waiting < MOST_ANSWERS_WAITING

    @asynccontextmanager
    async def turn(self, route: Route, urgency: Urgency) -> AsyncIterator[Callable[[], None]]:
        """Waits until one request may go. Yields a way to give the turn back, if none is needed after all."""
        self.load.note_work()
        if route == "channel":
            yield await self._allowance.wait(urgency)
        else:
            async with self._in_flight.place(urgency):
                yield lambda: None

    async def keep_pace(self, route: Route, urgency: Urgency) -> None:
        """Just before sending. Drawing takes longer for some than others, so requests would leave in bunches."""
        if route == "channel":
            await self._departures.wait(urgency)

    def backlog(self, route: Route) -> int:
        """How many are waiting for a turn."""
        return (self._in_flight if route == "token" else self._allowance).waiting

    async def call(self, urgency: Urgency, method: str, path: str, body: Any = None, **ids: Any) -> Any:
        """Any other request as the bot, in its turn."""
        await self._allowance.wait(urgency)
        await self._departures.wait(urgency)
        return await self.api.as_bot(method, path, body, **ids)

    async def open_dm(self, user_id: int | None) -> int:
        return int((await self.api.as_bot("POST", "/users/@me/channels", {"recipient_id": str(user_id)}))["id"])

    async def put(
        self, owner: int, message: Message, route: Route, screen: Screen, pictures: list[Attachment]
    ) -> tuple[int, Upload | None]:
        """Posts or edits the message. Returns its id, and the picture that it now has."""
        api, token = self.api, message.token
        files = pictures or (None if message.is_new_to(route) else [])
        ids: Json = {"channel_id": message.channel, "message_id": message.id}
        if token and route == "token":
            sent = await api.by_token(
                "PATCH" if token.target else "POST",
                token.secret,
                token.target,
                screen.body,
                files,
                is_public=message.kind != "private",
            )
        elif message.is_new_to(route):
            # The same after a restart, so that for a few minutes Discord drops a repeated post.
            name = f"{owner}:{message.role}:{message.user}:{message.id or message.serial}"
            once = {"nonce": hashlib.sha256(name.encode()).hexdigest()[:25], "enforce_nonce": True}
            sent = await api.as_bot("POST", _MESSAGES, screen.body | once, files, **ids)
        else:
            sent = await api.as_bot("PATCH", _MESSAGE, screen.body, files, **ids)
        return int(sent["id"]), Upload.on(sent, screen)

    async def drawn(self, screen: Screen, rank: int) -> list[Attachment]:
        try:
            return [await self.api.painter.draw(screen.picture, rank)] if screen.picture else []
        except Exception as error:
            bugs.report(error, "a picture could not be drawn, so text goes alone")
            raise DiscordError("no_uploads", "it could not be drawn") from None

    async def delete(self, message: Message, route: Route) -> None:
        if message.token and route == "token":
            await self.api.by_token("DELETE", message.token.secret, message.token.target, None, None)
        elif message.id:
            await self.api.as_bot("DELETE", _MESSAGE, channel_id=message.channel, message_id=message.id)

    async def find(self, message: Message, mark: str) -> list[int]:
        """Our posts that bear the mark, however much has been said since the message came into doubt."""
        found, query = [], {"limit": PAGE}
        previous, since = message.id or message.serial, (message.doubted_since or 0) - CLOCK_SLACK_SECONDS
        while True:
            try:
                page = await self.api.as_bot("GET", _MESSAGES, channel_id=message.channel, query=query)
            except DiscordError as error:
                if error.fault in PASSING:
                    raise
                page = []  # it takes Read Message History, without which the nonce must do
            await self._allowance.wait(Urgency.NEW_MESSAGE)  # for the request that follows
            found += [int(each["id"]) for each in page if self._bears(each, mark)]
            oldest = min((int(each["id"]) for each in page), default=0)
            if len(page) < PAGE or oldest <= previous or discord.utils.snowflake_time(oldest).timestamp() < since:
                return [each for each in found if each > previous]
            query = {"limit": PAGE, "before": oldest}

    def _bears(self, post: Json, mark: str) -> bool:
        is_ours = int(post["author"]["id"]) == self.api.user_id
        return is_ours and bool(re.search(mark, json.dumps([post["content"], post.get("components")])))

    def _fullness(self) -> float:
        """Of the queues that shedding can shorten."""
        return max(self.api.painter.backlog / MOST_DRAWINGS_WAITING, self._in_flight.waiting / MOST_IN_FLIGHT)
