"""One message that is kept up to date, by a single writer with one request in flight."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from bot.chat.delivery import recovery, showing
from bot.chat.delivery.api import ORIGINAL, UNANSWERED, DiscordError
from bot.chat.delivery.messages import (
    FRESH_PICTURE,
    NO_PICTURE,
    Key,
    Message,
    Route,
    Token,
    Trouble,
    Upload,
    Urgency,
    Wanted,
)
from bot.chat.delivery.painter import ANSWER
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.sender import Sender
from bot.chat.delivery.showing import Showing
from bot.chat.screens.layout import Attachment, Screen
from bot.chat.screens.parts import Json
from bot.runtime import bugs
from bot.runtime.clock import Background, Clock, Timer

log = logging.getLogger(__name__)
PLAIN_SECONDS, MOST_PLAIN_SECONDS = 15.0, 1800.0  # for which a message goes without what Discord refused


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
        self._showing: Showing | None = None  # if that is known
        self._wanted: Wanted | None = None  # the latest, while it is stale
        self._writer: asyncio.Task[None] | None = None
        self._queued_for: tuple[Route, Urgency] | None = None
        self._rest: Timer | None = None
        self._writes = 0  # begun, so that an answer and a write which overlap can tell
        self._answers: list[asyncio.Future[None]] = []  # under way, the earliest first
        self._gathering: set[Urgency] = set()  # writes of these wait, since it has only just had one
        self._plain_seconds = PLAIN_SECONDS

    def change(self, **fields: Any) -> None:
        self.message = replace(self.message, **fields)

    def as_stored(self) -> Message:
        """With what lets a restart tell that it is still right, without laying it out."""
        if self._wanted or self._is_claimed():  # it is about to change
            return replace(self.message, shown=None, made_from=None)
        return replace(self.message, made_from=showing.digest(self._showing.basis)) if self._showing else self.message

    def bring_to(self, wanted: Wanted | None) -> bool:
        """Starts a writer if one is needed; with None, to delete it. Returns whether there is work still to do."""
        if self.message.made_from:
            if wanted and self.message.made_from == showing.digest(wanted.basis):
                self._showing = Showing(wanted.basis, wanted.detail)
            self.change(made_from=None)
        route, shed = self.message.route(self._keeping.clock.now()), self._keeping.sender.load.shed
        urgency = showing.need(self._showing, wanted, self.message, route, shed) if wanted else Urgency.TIDYING
        if self._queued_for not in (None, (route, urgency)):
            self.withdraw()
        if not self._writer and (urgency is None or not route):
            self._wanted = None
            return False
        self._wanted = wanted
        is_resting = self._rest or urgency in self._gathering
        if route and urgency is not None and not self._writer and not is_resting:
            self._queued_for = route, urgency
            self._writer = self._keeping.background.spawn(self._write(route, urgency), f"{self._keeping.owner}: write")
        return True

    async def answer(self, reply: Reply, wanted: Wanted, *, is_new: bool) -> None:
        """Shows its screen as the answer to a press or a command, whose token then leads to the message."""
        earlier, done = [*self._answers], asyncio.get_running_loop().create_future()
        self._answers.append(done)
        try:
            if earlier:  # quick taps are shown in their order
                await asyncio.wait(earlier, timeout=reply.patience)
            was_alone = self._writer is None and all(each.done() for each in earlier)
            await self._answer(reply, wanted, is_new=is_new, was_alone=was_alone)
        finally:
            self._answers.remove(done)
            done.set_result(None)

    def retire(self) -> None:
        self.message = self.message.retired()
        self.withdraw()

    def is_left_to_delete(self) -> bool:
        message, is_in_flight = self.message, bool(self._writer and not self._queued_for)
        may_exist = message.is_posted or bool(message.trace and message.doubted_since is not None)
        return is_in_flight or (may_exist and message.route(self._keeping.clock.now()) is not None)

    def mend(self, message: Message) -> None:
        """After a fault, when what it shows is no longer known."""
        self.message, self._showing = message, None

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

    async def _answer(self, reply: Reply, wanted: Wanted, *, is_new: bool, was_alone: bool) -> None:
        async def put(screen: Screen, pictures: list[Attachment]) -> Json | None:
            files = pictures or (None if is_new else [])
            return await reply.put(screen, files, in_place=not is_new, is_public=self.message.kind != "private")

        made: Showing | None
        screen, made = self._lay_out(wanted)
        pictures, writes = self.message.kept_picture(screen) if was_alone else [], self._begin_write()
        is_upload = not pictures
        self.change(shown=None, picture=None)
        try:
            if screen.picture and not pictures and self._keeping.sender.can_draw_an_answer:
                with suppress(TimeoutError):
                    async with asyncio.timeout(reply.patience):
                        pictures = await self._keeping.sender.drawn(screen, ANSWER)
            if screen.picture and not pictures:
                screen, made = screen.without_picture(), None  # it follows
            sent = await put(screen, pictures)
        except DiscordError as error:
            if not screen.picture or error.fault not in ("no_uploads", "malformed", "forbidden", *UNANSWERED):
                raise
            self._keep_plain(NO_PICTURE if is_upload else FRESH_PICTURE)
            if error.fault == "timeout":  # which has used up the time for an answer
                raise
            screen, made = screen.without_picture(), None
            sent = await put(screen, [])
        self.change(id=int(sent["id"]) if sent else self.message.id, token=token_of(reply))
        is_sure = was_alone and self._writes == writes
        self._showing = made if is_sure else None
        shown, picture = (screen.digest, Upload.on(sent, screen)) if is_sure else (None, None)
        self._succeed(shown=shown, picture=picture, doubted_since=None)

    async def _write(self, route: Route, urgency: Urgency) -> None:
        """The screen is laid out only when its turn comes, so changes that overtake each other cost one request."""
        try:
            async with self._keeping.sender.turn(route, urgency) as give_back:
                wanted = self._wanted
                # It can still be withdrawn while it is drawn, or it might land on top of a later answer.
                screen, made, pictures = await self._prepare(wanted, route, urgency) if wanted else (None, None, [])
                if not (self._is_claimed() or self._shows(screen)):
                    await self._keeping.sender.keep_pace(route, urgency)
                self._queued_for = None
                if self._is_claimed() or self._shows(screen):
                    give_back()
                else:
                    self._gather_changes(urgency)
                    await self._request(route, screen, pictures, wanted.mark if wanted else self.message.trace)
            if self._shows(screen):
                self._showing = made
        except Exception as error:
            bugs.report(error, f"{self._keeping.owner}: its {self.message.role} message cannot be written")
            trouble = replace(self.message.trouble, failures=self.message.trouble.failures + 1)
            self.change(shown=None, trouble=trouble)
            self._rest_for(recovery.pause("wait", trouble.failures))
        self._writer = self._queued_for = None
        self._keeping.on_idle()

    async def _prepare(
        self, wanted: Wanted, route: Route, urgency: Urgency
    ) -> tuple[Screen, Showing, list[Attachment]]:
        screen, made = self._lay_out(wanted)
        if self._is_claimed() or self._shows(screen) or self._lacks_channel(route):
            return screen, made, []  # it will not be sent
        try:
            return screen, made, self.message.kept_picture(screen) or await self._keeping.sender.drawn(screen, urgency)
        except DiscordError:
            self._keep_plain(NO_PICTURE)
            return *self._lay_out(wanted), []

    async def _request(self, route: Route, screen: Screen | None, pictures: list[Attachment], mark: str) -> None:
        """Takes the next step towards showing the screen or, with none, towards deleting the message."""
        before, writes = self.message, self._begin_write()
        try:
            if self._lacks_channel(route):
                self.change(channel=await self._keeping.sender.open_dm(before.user))
                self._keeping.on_outcome(self.message)
            elif found := await self._unheard_post(route, mark):
                self._arrive(before, id=found, shown=None, picture=None)
            elif screen:
                await self._put(before, route, screen, pictures, writes)
            else:
                await self._keeping.sender.delete(before, route)
                self._succeed(id=None, token=self._aimed(before, None), doubted_since=None)
        except DiscordError as error:
            log.info("%d: its %s message failed: %s", self._keeping.owner, before.role, error)
            has_picture = bool(screen and screen.picture)
            if (
                screen
                and has_picture
                and not before.kept_picture(screen)
                and recovery.blames_upload(before, error.fault)
            ):
                self._keep_plain(NO_PICTURE)
                if error.fault not in UNANSWERED:  # so nothing has happened, and the text can go at once
                    self.change(doubted_since=before.doubted_since, picture=None)
                    return
            self._fail(before, route, error, has_picture=has_picture)

    async def _unheard_post(self, route: Route, mark: str) -> int | None:
        """A nonce lapses, so a post that may have taken effect is looked for before it is made again."""
        message = self.message
        if route != "channel" or not message.is_new_to(route) or message.doubted_since is None or not mark:
            return None
        found = [each for each in await self._keeping.sender.find(message, mark) if not self._keeping.with_id(each)]
        # A retired ping is older than any that has taken its place.
        return min(found, default=None) if message.is_retired else max(found, default=None)

    async def _put(
        self, before: Message, route: Route, screen: Screen, pictures: list[Attachment], writes: int
    ) -> None:
        is_new = before.is_new_to(route)
        if is_new and before.doubted_since is None:
            self.change(doubted_since=self._keeping.clock.now())
        posted, picture = await self._keeping.sender.put(self._keeping.owner, before, route, screen, pictures)
        # Discord answers a repeated nonce with the first message, which may show something older.
        may_be_older = is_new and before.doubted_since is not None
        has_raced_an_answer = self._writes != writes or self._is_claimed()
        if is_new and route == "token":
            self.change(token=self._aimed(before, str(posted)))
        is_sure = not (may_be_older or has_raced_an_answer)
        self._arrive(before, id=posted, shown=screen.digest if is_sure else None, picture=picture if is_sure else None)

    def _arrive(self, before: Message, **fields: Any) -> None:
        if before.is_moving:
            self._keeping.add(before.retired())
            self.change(token=None, is_moving=False)
        self._succeed(**fields, doubted_since=None, trace="")

    def _succeed(self, **fields: Any) -> None:
        had_failed = self.message.trouble.failures > 0
        self.change(**fields, trouble=Trouble())
        if self.message.picture:
            self._plain_seconds = PLAIN_SECONDS
        self._keeping.on_outcome(self.message)
        if had_failed:  # whatever barred it may have barred the others
            self._keeping.end_rests()

    def _fail(self, before: Message, route: Route, error: DiscordError, *, has_picture: bool) -> None:
        self.change(shown=None)
        self._gathering.clear()  # nothing was written
        if (self.message.role, self.message.token, self.message.id) != (before.role, before.token, before.id):
            return  # an answer or a deletion has since given it a new role, or a new way to it
        if error.fault not in UNANSWERED:
            self.change(doubted_since=before.doubted_since)
        remedy = recovery.remedy(self.message, route, error.fault)
        if error.fault == "malformed" and remedy == "wait" and not before.is_token_only:  # which AutoMod may refuse
            log.error("%d: Discord refuses its %s message: %s", self._keeping.owner, before.role, error)
        mended = recovery.mended(self.message, remedy, error.fault, has_picture)
        if remedy == "simplify":
            self._keep_plain(mended.plainness)
        self.mend(mended)
        if pause := recovery.pause(remedy, self.message.trouble.failures):
            self._rest_for(max(pause, error.wait))
        self._keeping.on_outcome(self.message)

    def _aimed(self, before: Message, target: str | None) -> Token | None:
        """Its token with a new target, unless an answer has meanwhile brought another."""
        token = self.message.token
        return replace(token, target=target) if token and token == before.token else token

    def _lay_out(self, wanted: Wanted) -> tuple[Screen, Showing]:
        return showing.lay_out(wanted, self.message, self._keeping.sender.load.shed)

    def _keep_plain(self, plainness: int) -> None:
        """For a while, and longer each time, since refusals count towards a ban."""

        def try_again() -> None:
            if self.message.trouble.failures and (self._writer or self._rest):
                self._keeping.clock.call_later(self._plain_seconds, try_again)  # once the text gets through
            else:
                self.change(plainness=0)
                self._keeping.on_idle()

        if not self.message.plainness:
            self._keeping.clock.call_later(self._plain_seconds, try_again)
            self._plain_seconds = min(2 * self._plain_seconds, MOST_PLAIN_SECONDS)
        self.change(plainness=max(plainness, self.message.plainness), picture=None)

    def _gather_changes(self, urgency: Urgency) -> None:
        def wake() -> None:
            self._gathering.discard(urgency)
            self._keeping.on_idle()

        sender = self._keeping.sender
        if sender.is_paced and (seconds := showing.pause(urgency, self.message, sender.load.shed)):
            self._gathering.add(urgency)
            self._keeping.clock.call_later(seconds, wake)

    def _rest_for(self, seconds: float) -> None:
        def wake() -> None:
            self._rest = None
            self._keeping.on_idle()

        self._rest = self._keeping.clock.call_later(seconds, wake)

    def _begin_write(self) -> int:
        self._writes, self._showing = self._writes + 1, None
        self.change(made_from=None)
        return self._writes

    def _lacks_channel(self, route: Route) -> bool:
        return route == "channel" and self.message.channel is None

    def _is_claimed(self) -> bool:
        return self.message.key in self._keeping.claims

    def _shows(self, screen: Screen | None) -> bool:
        return screen is not None and screen.digest == self.message.shown and not self.message.is_moving


def token_of(reply: Reply) -> Token:
    return Token(reply.token, reply.token_expires, ORIGINAL)
