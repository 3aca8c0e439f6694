"""One interaction: who sent it, from where, and the answer that it is owed."""

import asyncio
import time
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

import discord

from bot import metrics
from bot.chat.delivery.api import ORIGINAL, Api, DiscordError, Fault, privately
from bot.chat.screens.layout import Screen, Upload
from bot.chat.screens.parts import Json
from bot.tables.model import Person, Place, RefusedError

T = TypeVar("T")
TOKEN_SECONDS = 14 * 60  # Discord allows 15, and the last minute is left for a request to arrive
DEFER_AFTER_SECONDS = 1.5
RETRY_PAUSES = (0.0, 0.2, 0.6)  # short enough that the last try is still within Discord's 3 s
_MESSAGE, _DEFERRED_MESSAGE, _DEFERRED_UPDATE, _UPDATE = 4, 5, 6, 7


class Reply:
    def __init__(self, api: Api, interaction: discord.Interaction, now: float) -> None:
        self._api, self.interaction = api, interaction
        self._received = time.perf_counter()
        self._answered_with: int | None = None
        self._is_thinking = False  # deferred, with the real answer still owed
        self.data = cast(Json, interaction.data or {})
        self.user_id, self.token, self.token_expires = interaction.user.id, interaction.token, now + TOKEN_SECONDS
        self.channel_id = interaction.channel_id or 0
        self.message_id = interaction.message.id if interaction.message else None
        self.is_on_private_message = bool(interaction.message and interaction.message.flags.ephemeral)

    @property
    def is_answered(self) -> bool:
        return self._answered_with is not None

    @property
    def person(self) -> Person:
        user = self.interaction.user
        return Person(user.id, tuple(dict.fromkeys((user.display_name, user.name))))

    @property
    def server_id(self) -> int:
        if self.interaction.guild_id is None:
            raise RefusedError("That only works in a server's channel.")
        return self.interaction.guild_id

    @property
    def place(self) -> Place:
        guild, channel = self.interaction.guild, self.interaction.channel
        thread = channel if isinstance(channel, discord.Thread) else None
        return Place(
            self.server_id,
            self.channel_id,
            guild.name or "" if guild else "",
            getattr(channel, "name", None) or "",
            thread.parent_id if thread else None,
            bool(thread and thread.is_private()),
        )

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        return list(self.data.get("values", ()))

    async def say(self, text: str) -> None:
        """A private line, whatever has been answered so far."""
        if self._is_thinking and self._answered_with == _DEFERRED_MESSAGE:
            await self.send(Screen(text))
        elif self.is_answered:
            await self._api.follow_up(self.token, Screen(text).body)
        else:
            await self.send(Screen(text))

    async def show(self, screen: Screen, *uploads: Upload, in_place: bool = False) -> None:
        """A private page with its picture: a new message, or in place of the one pressed."""
        if screen.picture:
            uploads = (*uploads, await self.wait_for(self._api.draw(screen.picture), in_place=in_place))
        await (self.update(screen, uploads) if in_place else self.send(screen, uploads or None))

    async def send(self, screen: Screen, uploads: Sequence[Upload] | None = None, *, public: bool = False) -> int:
        if self._is_thinking:
            return await self._finish_thinking(screen, uploads)
        answer = await self._answer(_MESSAGE, screen.body if public else privately(screen.body), uploads)
        return int(answer["interaction"]["response_message_id"])

    async def update(self, screen: Screen, uploads: Sequence[Upload] | None = None) -> None:
        await (
            self._finish_thinking(screen, uploads) if self._is_thinking else self._answer(_UPDATE, screen.body, uploads)
        )

    async def wait_for(self, work: Coroutine[Any, Any, T], *, in_place: bool = False) -> T:
        """Defers the answer if `work` is slow. Never for a move, which must be stored before any answer."""
        task = asyncio.ensure_future(work)
        patience = DEFER_AFTER_SECONDS - (time.perf_counter() - self._received)
        if not self.is_answered and patience > 0:
            await asyncio.wait([task], timeout=patience)
        if not (self.is_answered or task.done()):
            with suppress(DiscordError):
                kind, body = (_DEFERRED_UPDATE, {}) if in_place else (_DEFERRED_MESSAGE, privately({}))
                await self._answer(kind, body, None)
                self._is_thinking = True
        return await task

    async def _finish_thinking(self, screen: Screen, uploads: Sequence[Upload] | None) -> int:
        message_id = await self._api.edit_by_token(self.token, ORIGINAL, screen.body, uploads)
        self._is_thinking = False
        return message_id

    async def _answer(self, kind: int, body: Json, uploads: Sequence[Upload] | None) -> Any:
        for pause in (*RETRY_PAUSES, None):
            try:
                answer = await self._api.answer(self.interaction.id, self.token, kind, body, uploads)
                break
            except DiscordError as error:
                if error.fault is not Fault.PASSING or pause is None:
                    raise
            await asyncio.sleep(pause)  # a repeat is safe: if one did arrive, Discord refuses the next
        self._answered_with = kind
        metrics.ANSWER_SECONDS.observe(time.perf_counter() - self._received)
        return answer
