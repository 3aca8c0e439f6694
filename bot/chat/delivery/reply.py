"""One interaction: who sent it, from where, and the answer that it is owed."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

import discord

from bot import locales
from bot.chat.delivery.api import ORIGINAL, PASSING, Api, DiscordError, Fault, Files, privately
from bot.chat.languages import Languages
from bot.chat.screens.form import Form, typed_in
from bot.chat.screens.layout import Attachment, Screen
from bot.chat.screens.parts import Json
from bot.runtime import metrics
from bot.runtime.clock import Clock
from bot.tables.model import Person, RefusedError
from bot.tables.venue import NO_SERVER, Place
from rules.text import tr

T = TypeVar("T")
TOKEN_SECONDS = 14 * 60  # Discord allows 15, and the last minute is left for a request to arrive
DEFER_AFTER_SECONDS = 1.5
ANSWER_PAUSES = (0.0, 0.2, 0.6)  # short enough that the last try is still within Discord's 3 s
EDIT_PAUSES = (0.2, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0)
_MESSAGE, _DEFERRED_MESSAGE, _DEFERRED_UPDATE, _UPDATE, _SUGGESTIONS, _FORM = 4, 5, 6, 7, 8, 9
_BY_SERVER, _BY_PERSON = 0, 1  # kinds of install
MOST_SUGGESTIONS = 25


class Reply:
    def __init__(self, api: Api, languages: Languages, interaction: discord.Interaction, now: float) -> None:
        self._api, self._languages, self.interaction = api, languages, interaction
        self._received = time.perf_counter()
        self._answered_with: int | None = None
        self._is_thinking = False  # deferred, with the real answer still owed
        self._is_thinking_in_public = False
        self.data = cast(Json, interaction.data or {})
        self.user_id, self.token, self.token_expires = interaction.user.id, interaction.token, now + TOKEN_SECONDS
        self.is_outside = _is_outside(interaction)  # so the bot has only this token, and no server's data applies
        self.server_id = NO_SERVER if self.is_outside else interaction.guild_id or NO_SERVER
        self.channel_id = interaction.channel_id or 0
        self.message_id = interaction.message.id if interaction.message else None
        self.is_on_private_message = bool(interaction.message and interaction.message.flags.ephemeral)

    @property
    def is_answered(self) -> bool:
        return self._answered_with is not None

    @property
    def patience(self) -> float:
        """For how many seconds more the answer can wait for something, and still be in time."""
        return DEFER_AFTER_SECONDS if self.is_answered else DEFER_AFTER_SECONDS - (time.perf_counter() - self._received)

    @property
    def can_follow_up(self) -> bool:
        return self._answered_with not in (None, _FORM, _SUGGESTIONS) and not self._is_thinking

    @property
    def is_in_own_dm(self) -> bool:
        """The bot's, with this person."""
        return self.server_id == NO_SERVER and not self.is_outside

    @property
    def is_kept_private(self) -> bool:
        """Whether Discord shows every answer to this person alone, whatever the bot asks."""
        granted, is_on_server = self.interaction.permissions, self.interaction.context.guild
        return self.is_outside and is_on_server and not (granted.use_external_apps or granted.administrator)

    @property
    def person(self) -> Person:
        user = self.interaction.user
        return Person(user.id, tuple(dict.fromkeys((user.display_name, user.name))), self.interaction.locale.value)

    @property
    def place(self) -> Place:
        guild, channel, locale = self.interaction.guild, self.interaction.channel, self.interaction.guild_locale
        if self.is_outside:
            spoken, name = (locale or self.interaction.locale).value, getattr(channel, "name", None) or ""
            around = self.interaction.guild_id or NO_SERVER
            return Place(NO_SERVER, self.channel_id, "", name, locale=spoken, is_outside=True, outside_server_id=around)
        thread = channel if isinstance(channel, discord.Thread) else None
        names = guild.name or "" if guild else "", getattr(channel, "name", None) or ""
        parent_id, is_private = (thread.parent_id, thread.is_private()) if thread else (None, False)
        return Place(self.server_id, self.channel_id, *names, parent_id, is_private, locale.value if locale else "")

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        return list(self.data.get("values", ()))

    @property
    def typed(self) -> str:
        """What was typed in a form."""
        return typed_in(self.data)

    async def open_form(self, form: Form) -> None:
        """Only as the first answer."""
        await self._answer(_FORM, form.body(self._languages.of_private_message(self.person, self.place)), None)

    async def suggest(self, names: Mapping[Any, str]) -> None:
        """The answer to an option that is being typed: the name of each value."""
        language = self._languages.of_person(self.person)
        choices = [{"name": locales.say(name, language), "value": value} for value, name in names.items()]
        await self._answer(_SUGGESTIONS, {"choices": choices[:MOST_SUGGESTIONS]}, None)

    def translated(self, screen: Screen) -> Screen:
        screen = screen.in_words() if self._languages.wants_words(self.user_id) else screen
        return screen.translated(self._languages.of_private_message(self.person, self.place))

    async def say(self, text: str) -> None:
        """A private line, whatever has been answered so far."""
        if self.is_answered and not (self._is_thinking and self._answered_with == _DEFERRED_MESSAGE):
            await self._api.by_token("POST", self.token, None, self.translated(Screen(text)).body, None)
        else:
            await self.show(Screen(text))

    async def show(self, screen: Screen, *files: Attachment, in_place: bool = False, is_public: bool = False) -> None:
        """A page with its picture, in its readers' language: a new message, or in place of the one pressed."""
        screen = screen.translated(self._languages.of_place(self.place)) if is_public else self.translated(screen)
        drawn = []
        if screen.picture:
            drawing = self._api.painter.draw(screen.picture)
            drawn.append(await self.wait_for(drawing, in_place=in_place, is_public=is_public))
        try:
            attachments = [*files, *drawn] if files or drawn or in_place else None
            await self.put(screen, attachments, in_place=in_place, is_public=is_public)
        except DiscordError as error:
            if error.fault != "no_uploads":
                raise
            if files:
                raise RefusedError(tr("Discord is refusing files here. Try again in a DM with Parlour.")) from None
            await self.put(screen.without_picture(), [], in_place=in_place, is_public=is_public)

    async def put(self, screen: Screen, files: Files, *, in_place: bool, is_public: bool) -> Json | None:
        """Answers with the screen just as it is. Returns the message, if it is new or has files."""
        if self._is_thinking and self._is_thinking_in_public and not is_public:
            # The first answer fixed who sees it, so a refusal that comes of the slow work needs a message of its own.
            # Until that answer is filled in, a follow-up would take its place, and be public.
            await self.put(Screen("…"), None, in_place=False, is_public=True)
            sent = await self._api.by_token("POST", self.token, None, screen.body, files)
            await self._api.by_token("DELETE", self.token, ORIGINAL, None, None)
            return cast(Json, sent)
        if self._is_thinking:
            edit = partial(self._api.by_token, "PATCH", self.token, ORIGINAL, screen.body, files)
            sent = await _insisting(edit, EDIT_PAUSES, PASSING)
            self._is_thinking = False
            return cast(Json, sent)
        body = screen.body if in_place or is_public else privately(screen.body)
        answer = await self._answer(_UPDATE if in_place else _MESSAGE, body, files)
        return None if in_place and not files else cast(Json, answer["resource"]["message"])

    async def wait_for(self, work: Coroutine[Any, Any, T], *, in_place: bool = False, is_public: bool = False) -> T:
        """Defers the answer, as one of the kind that is to come, if `work` is slow.

        Never for a move, which must be stored before any answer.
        """
        task = asyncio.ensure_future(work)
        if not self.is_answered and self.patience > 0:
            await asyncio.wait([task], timeout=self.patience)
        if not (self.is_answered or task.done()):
            with suppress(DiscordError):
                body = {} if in_place or is_public else privately({})
                await self._answer(_DEFERRED_UPDATE if in_place else _DEFERRED_MESSAGE, body, None)
                self._is_thinking, self._is_thinking_in_public = True, is_public and not in_place
        return await task

    async def _answer(self, kind: int, body: Json, files: Files) -> Any:
        # A repeat is safe: if one did arrive, Discord refuses the next. One that timed out has used up the 3 s.
        answer = partial(self._api.answer, self.interaction.id, self.token, kind, body, files)
        answered = await _insisting(answer, ANSWER_PAUSES, ["passing"])
        self._answered_with = kind
        metrics.ANSWER_SECONDS.observe(time.perf_counter() - self._received)
        return answered


def _is_outside(interaction: discord.Interaction) -> bool:
    """In a group DM, a DM between people, or a server that has the bot only through somebody's own install."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    installs = interaction._integration_owners  # the public way tells only of the presser's own
    is_member = _BY_SERVER in installs and interaction.client.get_guild(interaction.guild_id) is not None
    return _BY_PERSON in installs and not is_member


async def _insisting(request: Callable[[], Awaitable[T]], pauses: Sequence[float], faults: Sequence[Fault]) -> T:
    """On the real clock, since someone is waiting."""
    return await Clock().retry(request, DiscordError, pauses, lambda error, _: error.fault in faults)
