"""Sends one request for a message, when Discord's limits allow and the more urgent have gone. It decides nothing."""

import hashlib
import json
import re
from contextlib import AbstractAsyncContextManager
from typing import Any

from bot.chat.delivery.api import PASSING, Api, DiscordError, Files
from bot.chat.delivery.messages import Message, Route, Urgency
from bot.chat.screens.layout import Attachment, Screen
from bot.chat.screens.parts import Json
from bot.runtime import bugs
from bot.runtime.clock import Clock
from bot.runtime.gate import Gate, Pacer, Turnstile

# At most 44 in any second, which leaves room under Discord's 50 for requests that bunch up on the way.
BURST, BURST_SECONDS = 4, 0.092
# Token routes have no global limit, but a restart's thousands of repaints would use up sockets and starve the answers.
MOST_IN_FLIGHT = 64
LONG_QUEUE = 250
_MESSAGES = "/channels/{channel_id}/messages"
_MESSAGE = _MESSAGES + "/{message_id}"


class Sender:
    def __init__(self, api: Api, clock: Clock, *, is_paced: bool) -> None:
        """A simulated Discord has no limit to pace for."""
        self.api, self.turnstile, self._in_flight = api, Turnstile(2), Gate(MOST_IN_FLIGHT)
        self._allowance = Pacer(BURST, BURST_SECONDS if is_paced else 0, clock)

    def turn(self, route: Route, urgency: Urgency) -> AbstractAsyncContextManager[None]:
        """Waits until one request may go."""
        return (self._in_flight if route == "token" else self._allowance).place(urgency)

    def is_congested(self, route: Route) -> bool:
        return self.turnstile.waiting + (self._in_flight if route == "token" else self._allowance).waiting > LONG_QUEUE

    async def call(self, urgency: Urgency, method: str, path: str, body: Any = None, **ids: Any) -> Any:
        """Any other request as the bot, in its turn. Raises `DiscordError`."""
        await self._allowance.wait(urgency)
        return await self.api.as_bot(method, path, body, **ids)

    async def send(self, owner: int, message: Message, route: Route, screen: Screen | None, mark: str) -> Json:
        """The next step towards showing the screen, or with none, towards deleting the message.

        Returns the fields of the message that this changed, or raises `DiscordError`. Call it within `turn`.
        """
        api, token, is_new = self.api, message.token or "", message.is_new or (route == "channel" and not message.id)
        ids: Json = {"channel_id": message.channel, "message_id": message.id}
        if screen is None:
            found = await self.look_for(message, message.trace) if is_new and message.trace else None
            if route == "token":
                await api.by_token("DELETE", token, message.target, None, None)
            elif not is_new:
                await api.as_bot("DELETE", _MESSAGE, **ids)
            return {"id": found, "target": None, "is_doubtful": False}
        if route == "channel" and message.channel is None:
            opened = await api.as_bot("POST", "/users/@me/channels", {"recipient_id": str(message.user)})
            return {"channel": int(opened["id"])}
        if route == "channel" and is_new and message.is_doubtful and mark:
            if found := await self.look_for(message, mark):
                return {"id": found, "shown": None, "picture": None, "is_doubtful": False}
            await self._allowance.wait(Urgency.NEW_MESSAGE)
        files = await self._files(message, screen)
        if route == "token":
            sent = await api.by_token("PATCH" if message.target else "POST", token, message.target, screen.body, files)
        elif is_new:
            # The same after a restart, so that for a few minutes Discord drops a repeated post.
            name = f"{owner}:{message.role}:{message.user}:{message.id or message.serial}"
            once = {"nonce": hashlib.sha256(name.encode()).hexdigest()[:25], "enforce_nonce": True}
            sent = await api.as_bot("POST", _MESSAGES, screen.body | once, files, **ids)
        else:
            sent = await api.as_bot("PATCH", _MESSAGE, screen.body, files, **ids)
        kept = [int(each["id"]) for each in sent.get("attachments", ()) if each["filename"] == screen.picture_name]
        return {
            "id": int(sent["id"]),
            "target": message.target or (sent["id"] if route == "token" else None),
            # Discord answers a repeated nonce with the first message, which may show something older.
            "shown": None if is_new and message.is_doubtful else screen.digest,
            "picture": screen.picture_name if kept else None,
            "attachment": kept[0] if kept else None,
            "is_doubtful": False,
            "trace": "",
        }

    async def look_for(self, message: Message, mark: str) -> int | None:
        """A nonce lapses, so a post that went unanswered is looked for before it is made again."""
        try:
            recent = await self.api.as_bot("GET", _MESSAGES, channel_id=message.channel, query={"limit": 50})
        except DiscordError as error:
            if error.fault in PASSING:
                raise
            recent = []  # it takes Read Message History, without which the nonce must do
        for found in reversed(recent) if message.role == "old" else recent:
            is_ours = found["author"].get("bot") and int(found["id"]) > (message.id or message.serial)
            if is_ours and re.search(mark, json.dumps([found["content"], found.get("components")])):
                return int(found["id"])
        return None

    async def _files(self, message: Message, screen: Screen) -> Files:
        if not screen.picture:
            return None if message.is_new or screen.is_plain else []
        try:
            return kept_picture(message, screen) or [await self.api.painter.draw(screen.picture)]
        except Exception as error:
            bugs.report(error, "a picture could not be drawn, so text goes alone")
            raise DiscordError("no_uploads", "it could not be drawn") from None


def kept_picture(message: Message, screen: Screen) -> list[Attachment]:
    """The screen's picture, if the message has it already."""
    is_kept = message.attachment and message.picture and not message.is_new and message.picture == screen.picture_name
    return [Attachment(message.picture or "", id=message.attachment)] if is_kept else []
