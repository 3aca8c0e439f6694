"""Sends one request for a message, when Discord's limits allow and the more urgent have gone. It decides nothing."""

import hashlib
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from bot import metrics
from bot.chat.delivery.api import PASSING, Api, DiscordError
from bot.chat.delivery.messages import Message, Route, Urgency
from bot.chat.screens.layout import Attachment, Screen
from bot.chat.screens.parts import Json
from bot.clock import Clock
from bot.gate import Gate

log = logging.getLogger(__name__)
# At most 44 in any second, which leaves room under Discord's 50 for requests that bunch up on the way.
BURST, BURST_SECONDS = 4, 0.092
# Token routes have no global limit, but a restart's thousands of repaints would use up sockets and starve the answers.
MOST_IN_FLIGHT = 64
_MESSAGES = "/channels/{channel_id}/messages"
_MESSAGE = _MESSAGES + "/{message_id}"


class Sender:
    def __init__(self, api: Api, clock: Clock, *, is_paced: bool) -> None:
        """A simulated Discord has no limit to pace for."""
        self.api, self._clock, self._is_paced = api, clock, is_paced
        self._allowance, self._hands, self._others = Gate(BURST), Gate(MOST_IN_FLIGHT), Gate(MOST_IN_FLIGHT)

    @asynccontextmanager
    async def turn(self, route: Route, urgency: Urgency) -> AsyncIterator[None]:
        """Waits until one request may go."""
        if route == "token":
            async with (self._hands if urgency is Urgency.AWAITED_HAND else self._others).place(urgency):
                yield
        else:
            await self._pace(urgency)
            yield

    async def call(self, urgency: Urgency, method: str, path: str, body: Any = None, **ids: Any) -> Any:
        """Any other request as the bot, in its turn. Raises `DiscordError`."""
        await self._pace(urgency)
        return await self.api.as_bot(method, path, body, **ids)

    async def send(self, owner: int, message: Message, route: Route, screen: Screen | None, mark: str) -> Json:
        """The next step towards showing the screen, or with none, towards deleting the message.

        Returns the fields of the message that this changed, or raises `DiscordError`. Call it within `turn`.
        """
        api, token = self.api, message.token or ""
        ids: Json = {"channel_id": message.channel, "message_id": message.id}
        is_new = message.is_moving or not message.is_posted
        if screen is None:
            if route == "token":
                await api.by_token("DELETE", token, message.target, None, None)
            else:
                await api.as_bot("DELETE", _MESSAGE, **ids)
            return {"id": None, "target": None}
        if route == "channel" and message.channel is None:
            opened = await api.as_bot("POST", "/users/@me/channels", {"recipient_id": str(message.user)})
            return {"channel": int(opened["id"])}
        if route == "channel" and is_new and message.is_doubtful and mark:
            if found := await self.look_for(message, mark):
                return {"id": found, "shown": None, "picture": None, "is_doubtful": False}
            await self._pace(Urgency.NEW_MESSAGE)
        attachments = await self._attachments(message, screen, is_new)
        if route == "token":
            sent = await api.by_token(
                "PATCH" if message.target else "POST", token, message.target, screen.body, attachments
            )
        elif is_new:
            # The same after a restart, so that for a few minutes Discord drops a repeated post.
            name = f"{owner}:{message.role}:{message.user}:{message.id or message.serial}"
            once = {"nonce": hashlib.sha256(name.encode()).hexdigest()[:25], "enforce_nonce": True}
            sent = await api.as_bot("POST", _MESSAGES, screen.body | once, attachments, **ids)
        else:
            sent = await api.as_bot("PATCH", _MESSAGE, screen.body, attachments, **ids)
        kept = [int(each["id"]) for each in sent.get("attachments", ()) if each["filename"] == screen.picture_name]
        return {
            "id": int(sent["id"]),
            "target": message.target or (sent["id"] if route == "token" else None),
            # Discord answers a repeated nonce with the first message, which may show something older.
            "shown": None if is_new and message.is_doubtful else screen.digest,
            "picture": screen.picture_name if kept else None,
            "attachment": kept[0] if kept else None,
            "is_doubtful": False,
        }

    async def _pace(self, urgency: Urgency) -> None:
        if self._is_paced:
            await self._allowance.enter(urgency)
            self._clock.call_later(BURST_SECONDS, self._allowance.leave)

    async def look_for(self, message: Message, mark: str) -> int | None:
        """A nonce lapses, so a post that went unanswered is looked for before it is made again."""
        try:
            recent = await self.api.as_bot("GET", _MESSAGES, channel_id=message.channel, query={"limit": 50})
        except DiscordError as error:
            if error.fault in PASSING:
                raise
            recent = []  # it takes Read Message History, without which the nonce must do
        for found in recent:
            is_later = int(found["id"]) > (message.id or message.serial)
            if is_later and found["author"].get("bot") and mark in json.dumps(found.get("components")):
                return int(found["id"])
        return None

    async def _attachments(self, message: Message, screen: Screen, is_new: bool) -> list[Attachment] | None:
        if not screen.picture:
            return None if is_new or screen.is_plain else []
        if not is_new and (kept := kept_picture(message, screen)):
            return kept
        try:
            return [await self.api.draw(screen.picture)]
        except Exception:
            metrics.ERRORS.labels("bug").inc()
            log.exception("a picture could not be drawn, so text goes alone")
            raise DiscordError("no_uploads", "it could not be drawn") from None


def kept_picture(message: Message, screen: Screen) -> list[Attachment]:
    """The screen's picture, if the message has it already."""
    is_kept = message.picture and message.attachment and message.picture == screen.picture_name
    return [Attachment(message.picture or "", id=message.attachment)] if is_kept else []
