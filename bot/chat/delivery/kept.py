"""One message that is kept up to date, by a single writer with one request in flight."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from bot.chat.delivery import recovery
from bot.chat.delivery.api import ORIGINAL, UNANSWERED, DiscordError
from bot.chat.delivery.messages import Key, Message, Route, Token, Trouble, Urgency, Wanted
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.sender import Sender
from bot.chat.screens.layout import Screen
from bot.runtime import bugs
from bot.runtime.clock import Background, Clock, Timer

log = logging.getLogger(__name__)


@dataclass(eq=False, repr=False)
class Keeping:
    """What the messages of one board share."""

    owner: int
    sender: Sender
    clock: Clock
    background: Background
    on_outcome: Callable[[Message], None]
    on_idle: Callable[[], None]  # a writer has finished, or rested
    all: list["KeptMessage"] = field(default_factory=list)
    claims: list[Key] = field(default_factory=list)  # about to be written by an answer

    def add(self, message: Message) -> "KeptMessage":
        self.all.append(kept := KeptMessage(self, message))
        return kept

    def with_key(self, key: Key) -> "KeptMessage | None":
        return next((kept for kept in self.all if kept.message.key == key), None)

    def with_id(self, message_id: int | None) -> "KeptMessage | None":
        return next((kept for kept in self.all if message_id and kept.message.id == message_id), None)

    def end_rests(self) -> None:
        for kept in self.all:
            if kept.message.trouble.fault != "throttled":
                kept.end_rest()


class KeptMessage:
    def __init__(self, keeping: Keeping, message: Message) -> None:
        self._keeping, self.message = keeping, message
        self._basis: object = None  # of the screen that it is known to show
        self._wanted: Wanted | None = None  # the latest, while it is stale
        self._writer: asyncio.Task[None] | None = None
        self._queued_for: tuple[Route, Urgency] | None = None
        self._rest: Timer | None = None
        self._writes = 0  # begun, so that an answer and a write which overlap can tell

    def change(self, **fields: Any) -> None:
        self.message = replace(self.message, **fields)

    def bring_to(self, wanted: Wanted | None) -> bool:
        """Starts a writer if one is needed; with None, to delete it. Returns whether there is work still to do."""
        route = self.message.route(self._keeping.clock.now())
        urgency = wanted.urgency if wanted else Urgency.TIDYING
        if self._queued_for not in (None, (route, urgency)):
            self.withdraw()
        is_current = wanted and wanted.basis == self._basis and not self.message.is_moving
        if not self._writer and (is_current or not route):
            self._wanted = None
            return False
        self._wanted = wanted
        if route and not self._writer and not self._rest:
            self._basis, self._queued_for = None, (route, urgency)
            self._writer = self._keeping.background.spawn(self._write(route, urgency), f"{self._keeping.owner}: write")
        return True

    async def answer(self, reply: Reply, whole: Screen, basis: object, *, is_new: bool) -> None:
        """Shows the screen as the answer to a press or a command, whose token then leads to the message."""
        whole = self.message.simplified(whole)
        kept = self.message.kept_picture(whole)
        screen = whole.without_picture() if whole.picture and not kept else whole  # it follows, and delays no answer
        writes, was_alone = self._begin_write(), self._writer is None
        self.change(shown=None)
        files = None if is_new or screen.is_plain else kept
        posted = await reply.put(screen, files, in_place=not is_new, is_public=self.message.kind != "private")
        is_sure = was_alone and self._writes == writes
        if is_sure and screen is whole:
            self._basis = basis
        self.change(id=posted or self.message.id, token=token_of(reply), shown=screen.digest if is_sure else None)
        self._succeed(picture=self.message.picture if kept else None, doubted_since=None)

    def retire(self) -> None:
        self.message = self.message.retired()
        self.withdraw()

    def is_left_to_delete(self) -> bool:
        message, is_in_flight = self.message, bool(self._writer and not self._queued_for)
        may_exist = message.is_posted or bool(message.trace and message.doubted_since is not None)
        return is_in_flight or (may_exist and message.route(self._keeping.clock.now()) is not None)

    def mend(self, message: Message) -> None:
        """After a fault, when what it shows is no longer known."""
        self.message, self._basis = message, None

    def withdraw(self) -> None:
        """Ends whatever it is waiting for. A request that has gone cannot be called back."""
        self.end_rest()
        if self._writer and self._queued_for:
            self._writer.cancel()
            self._writer = self._queued_for = None

    def end_rest(self) -> None:
        if self._rest:
            self._rest.cancel()
        self._rest = None

    async def _write(self, route: Route, urgency: Urgency) -> None:
        """The screen is laid out only when its turn comes, so changes that overtake each other cost one request."""
        try:
            async with self._keeping.sender.turn(route, urgency) as give_back:
                self._queued_for, wanted = None, self._wanted
                screen = self.message.simplified(wanted.screen()) if wanted else None
                if self._is_claimed() or self._shows(screen):
                    give_back()
                else:
                    await self._request(route, screen, wanted.mark if wanted else self.message.trace)
            if wanted and self._shows(screen):
                self._basis = wanted.basis
        except Exception as error:
            bugs.report(error, f"{self._keeping.owner}: its {self.message.role} message cannot be written")
            trouble = replace(self.message.trouble, failures=self.message.trouble.failures + 1)
            self.change(shown=None, trouble=trouble)
            self._rest_for(recovery.pause("wait", trouble.failures))
        self._writer = self._queued_for = None
        self._keeping.on_idle()

    async def _request(self, route: Route, screen: Screen | None, mark: str) -> None:
        """Takes the next step towards showing the screen or, with none, towards deleting the message."""
        before, writes = self.message, self._begin_write()
        try:
            if route == "channel" and before.channel is None:
                self.change(channel=await self._keeping.sender.open_dm(before.user))
                self._keeping.on_outcome(self.message)
            elif found := await self._unheard_post(route, mark):
                self._arrive(before, id=found, shown=None, picture=None)
            elif screen:
                await self._put(before, route, screen, writes)
            else:
                await self._keeping.sender.delete(before, route)
                self._succeed(id=None, token=self._aimed(before, None), doubted_since=None)
        except DiscordError as error:
            log.info("%d: its %s message failed: %s", self._keeping.owner, before.role, error)
            self._fail(before, route, error, has_picture=bool(screen and screen.picture))

    async def _unheard_post(self, route: Route, mark: str) -> int | None:
        """A nonce lapses, so a post that may have taken effect is looked for before it is made again."""
        message = self.message
        if route != "channel" or not message.is_new_to(route) or message.doubted_since is None or not mark:
            return None
        found = [each for each in await self._keeping.sender.find(message, mark) if not self._keeping.with_id(each)]
        # A retired ping is older than any that has taken its place.
        return min(found, default=None) if message.is_retired else max(found, default=None)

    async def _put(self, before: Message, route: Route, screen: Screen, writes: int) -> None:
        is_new = before.is_new_to(route)
        if is_new and before.doubted_since is None:
            self.change(doubted_since=self._keeping.clock.now())
        posted, picture = await self._keeping.sender.put(self._keeping.owner, before, route, screen)
        # Discord answers a repeated nonce with the first message, which may show something older.
        may_be_older = is_new and before.doubted_since is not None
        has_raced_an_answer = self._writes != writes or self._is_claimed()
        if is_new and route == "token":
            self.change(token=self._aimed(before, str(posted)))
        shown = None if may_be_older or has_raced_an_answer else screen.digest
        self._arrive(before, id=posted, shown=shown, picture=picture)

    def _arrive(self, before: Message, **fields: Any) -> None:
        if before.is_moving:
            self._keeping.add(before.retired())
            self.change(token=None, is_moving=False)
        self._succeed(**fields, doubted_since=None, trace="")

    def _succeed(self, **fields: Any) -> None:
        had_failed = self.message.trouble.failures > 0
        self.change(**fields, trouble=Trouble())
        self._keeping.on_outcome(self.message)
        if had_failed:  # whatever barred it may have barred the others
            self._keeping.end_rests()

    def _fail(self, before: Message, route: Route, error: DiscordError, *, has_picture: bool) -> None:
        self.change(shown=None)
        if (self.message.role, self.message.token, self.message.id) != (before.role, before.token, before.id):
            return  # an answer or a deletion has since given it a new role, or a new way to it
        if error.fault not in UNANSWERED:
            self.change(doubted_since=before.doubted_since)
        remedy = recovery.remedy(self.message, route, error.fault)
        if error.fault == "malformed" and remedy == "wait":
            log.error("%d: Discord refuses its %s message: %s", self._keeping.owner, before.role, error)
        self.mend(recovery.mended(self.message, remedy, error.fault, has_picture))
        if pause := recovery.pause(remedy, self.message.trouble.failures):
            self._rest_for(max(pause, error.wait))
        self._keeping.on_outcome(self.message)

    def _aimed(self, before: Message, target: str | None) -> Token | None:
        """Its token with a new target, unless an answer has meanwhile brought another."""
        token = self.message.token
        return replace(token, target=target) if token and token == before.token else token

    def _rest_for(self, seconds: float) -> None:
        def wake() -> None:
            self._rest = None
            self._keeping.on_idle()

        self._rest = self._keeping.clock.call_later(seconds, wake)

    def _begin_write(self) -> int:
        self._writes, self._basis = self._writes + 1, None
        return self._writes

    def _is_claimed(self) -> bool:
        return self.message.key in self._keeping.claims

    def _shows(self, screen: Screen | None) -> bool:
        return screen is not None and screen.digest == self.message.shown and not self.message.is_moving


def token_of(reply: Reply) -> Token:
    return Token(reply.token, reply.token_expires, ORIGINAL)
