"""The one owner of a table's or a tournament's messages: it plans, compares, sends, applies the outcome and saves."""

import asyncio
import json
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.chat.delivery import recovery
from bot.chat.delivery.api import ORIGINAL, UNANSWERED, DiscordError
from bot.chat.delivery.messages import NO_EMOJI, NO_PICTURE, Key, Message, Role, Route, Urgency, Wanted
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.sender import Sender, kept_picture
from bot.chat.screens.layout import Screen, notice
from bot.chat.screens.parts import Json
from bot.runtime import bugs
from bot.runtime.clock import Background, Clock, Timer, doubling
from bot.store.database import StorageError
from rules import snapshot
from rules.text import tr

log = logging.getLogger(__name__)
QUIET_SECONDS = 10
_OVER = notice(tr("That game is over."))


@dataclass(frozen=True)
class _Stored:
    messages: tuple[Message, ...] = ()
    revision: int | None = None  # of what they all show, if that is known


@dataclass(eq=False, repr=False, slots=True)
class _Tracked:
    message: Message
    basis: object = None  # of the screen that it is known to show
    wanted: Wanted | None = None  # the latest, until it is shown
    screen: Screen | None = None  # of `wanted`; not kept in a long queue, where thousands would fill the memory
    task: asyncio.Task[None] | None = None
    queued_for: tuple[Route, Urgency] | None = None
    rest: Timer | None = None
    writes: int = 0  # begun, so that two which overlap can tell

    def change(self, **fields: Any) -> None:
        self.message = replace(self.message, **fields)

    def laid_out(self) -> Screen | None:
        self.screen = self.screen or (self.wanted.screen() if self.wanted else None)
        return self.screen and _as_allowed(self.message, self.screen)

    def is_current(self) -> bool:
        shown = None if self.message.is_moving else self.message.shown
        return bool(shown and (screen := self.laid_out()) and screen.digest == shown)


class Board(ABC):
    """A subclass says what should be showing and where it is stored, and calls `refresh` when that may have changed."""

    def __init__(self, owner: int, sender: Sender, clock: Clock, background: Background) -> None:
        self._owner, self._sender, self._clock, self._background = owner, sender, clock, background
        self._tracked: list[_Tracked] = []
        self._claims: list[Key] = []  # about to be written by an answer
        self._chores: list[str] = []
        self._plan: Sequence[Wanted] = ()  # kept while it is being carried out, and nothing surprising has happened
        self._is_restored = self._is_painted = self._is_forgotten = False
        self._saved: tuple[object, int | None] = ((), None)
        self._lull: Timer | None = None

    @abstractmethod
    def plan(self) -> Sequence[Wanted]:
        """Every message that should exist. Any other is deleted, unless it is the result."""

    @abstractmethod
    def progress(self) -> tuple[int, bool]:
        """The revision of what is shown, and whether that is over for good."""

    @abstractmethod
    async def store(self, text: str | None) -> None:
        """With None, everything is shown and over, and nothing more need be kept."""

    @abstractmethod
    def heard(self, message: Message) -> None:
        """Of each request's outcome, which is in the message's `fault`."""

    @abstractmethod
    def refreshed(self, stale: Collection[Key]) -> None: ...

    @property
    def messages(self) -> dict[Key, Message]:
        return {each.message.key: each.message for each in self._tracked}

    def restore(self, text: bytes | None) -> None:
        try:
            stored = snapshot.load(_Stored, json.loads(text or "{}"))
        except ValueError:
            log.error("%d: the list of its messages cannot be read, so they are posted anew", self._owner)
            stored = _Stored()
        for message in stored.messages:
            shown = message.shown if stored.revision == self.progress()[0] else None
            is_doubtful = message.is_moving or message.id is None
            fresh = replace(message, shown=shown, is_doubtful=is_doubtful, failures=0, fault=None)
            self._tracked.append(_Tracked(fresh if shown else replace(fresh, picture=None)))
        self._is_restored, self._saved = True, (self._outline(), stored.revision)

    async def save(self) -> None:
        saved = self._outline(), self.progress()[0] if self._is_painted else None
        await self.store(snapshot.dumps(_Stored(tuple(each.message for each in self._tracked), saved[1])))
        self._saved = saved

    async def close(self) -> None:
        """So that the next start repaints only what needs it."""
        if self._saved != (self._outline(), self.progress()[0]):
            await self.save()

    @asynccontextmanager
    async def answering(self, role: Role, reply: Reply, *, is_new: bool = False) -> AsyncIterator[None]:
        """Claims the pressed message, or a new one, while the body makes its change. Then answers with it."""
        key = role, None if role == "table" else reply.user_id
        self._claims.append(key)
        try:
            yield
            await self._answer(key, reply, is_new)
        finally:
            self._claims.remove(key)
            self._catch_up()

    def is_replaced(self, reply: Reply) -> bool:
        """Whether the press was on an earlier copy of the table, which is then seen to be deleted."""
        is_retired = any(each.message.role == "old" and each.message.id == reply.message_id for each in self._tracked)
        table = self._find(("table", None))
        if not is_retired and table and table.message.id not in (None, reply.message_id):
            self._tracked.append(_Tracked(Message("old", channel=reply.channel_id, id=reply.message_id)))
            self.refresh()
            return True
        return is_retired

    def move_down(self) -> None:
        if (table := self._find(("table", None))) and table.message.id:
            table.change(is_moving=True)

    def deleted(self, message_ids: Collection[int]) -> None:
        if (table := self._find(("table", None))) and table.message.id in message_ids:
            table.message, table.basis = recovery.mended(table.message, "post_again", "message_gone"), None
            self.refresh()

    def try_again(self) -> None:
        """Cuts short the wait of refused messages, when there is reason to think that the bar has been lifted."""
        for each in self._tracked:
            if each.rest and each.message.fault != "throttled":
                each.rest.cancel()
                each.rest = None
        self.refresh()

    def chore(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """Does `work` in the background, one of each name at a time, until it is done."""

        def note(error: Exception, pause: float) -> bool:
            if not isinstance(error, StorageError):
                bugs.report(error, f"{self._owner}: its {name} failed, and is tried again in {pause:g} s")
            return True

        async def see_through() -> None:
            await self._clock.retry(work, Exception, doubling(2, 60), note)
            self._chores.remove(name)
            self.refresh()

        if name not in self._chores:
            self._chores.append(name)
            self._background.spawn(see_through(), f"{self._owner}: {name}")

    def refresh(self) -> None:
        self._plan = ()
        self._catch_up()

    def _catch_up(self) -> None:
        """Starts a task for each message that is not as the plan wants it."""
        if self._is_forgotten:
            return
        now, plan, stale = self._clock.now(), self._plan or self.plan(), []
        under_way = {role for role, _ in self._claims}
        self._retire_all_but(plan, now)
        tracked = {each.message.key: each for each in self._tracked}
        for wanted in plan:
            each = tracked.get(wanted.key)
            if wanted.key in self._claims or (not each and wanted.opening and under_way.intersection(wanted.after)):
                stale.append(wanted.key)
                continue
            if not each and wanted.opening:
                self._tracked.append(each := _Tracked(replace(wanted.opening, is_doubtful=self._is_restored)))
            if each and self._tend(each, wanted, now):
                stale.append(wanted.key)
                under_way |= set() if each.message.failures else {wanted.key[0]}
        stale += [old.message.key for old in self._tracked if old.message.role == "old" and self._tend(old, None, now)]
        self._is_painted = not stale and not self._claims
        self._plan = plan if stale and not self._sender.is_congested("channel") else ()
        self._is_restored &= bool(stale or self._chores)
        self.refreshed(stale)
        self._tidy()

    def _find(self, key: Key) -> _Tracked | None:
        return next((each for each in self._tracked if each.message.key == key), None)

    def _retire_all_but(self, plan: Sequence[Wanted], now: float) -> None:
        editions = {wanted.key: wanted.opening for wanted in plan}
        for each in self._tracked.copy():
            message, opening = each.message, editions.get(each.message.key)
            is_outdated = message.role == "nudge" and opening and opening.serial != message.serial
            if message.role not in ("old", "result") and (message.key not in editions or is_outdated):
                self._retire(each)
            may_exist = (message.is_posted or (message.is_doubtful and message.trace)) and each.message.route(now)
            if each.message.role == "old" and not may_exist and (each.queued_for or not each.task):
                self._withdraw(each)
                self._tracked.remove(each)

    def _retire(self, each: _Tracked) -> None:
        is_lost = each.message.is_abandoned and each.message.fault != "post_anew"
        each.change(role="old", user=None, is_moving=False, is_abandoned=is_lost, failures=0)
        self._withdraw(each)

    def _withdraw(self, each: _Tracked) -> None:
        """Ends whatever the message is waiting for. A request that has gone cannot be called back."""
        if each.rest:
            each.rest.cancel()
        if each.task and each.queued_for:
            each.task.cancel()
            each.task = each.queued_for = None
        each.rest = None

    def _tend(self, each: _Tracked, wanted: Wanted | None, now: float) -> bool:
        """Whether the message is stale, and can be mended."""
        route, urgency = each.message.route(now), wanted.urgency if wanted else Urgency.TIDYING
        if each.queued_for not in (None, (route, urgency)):
            self._withdraw(each)
        if not each.task and (not route or (wanted and wanted.basis == each.basis and not each.message.is_moving)):
            return False
        if route and not each.task and self._can_wait(route, urgency, now):
            each.wanted = each.screen = None
            return True
        if not (wanted and each.wanted and wanted.basis == each.wanted.basis):
            each.wanted, each.screen = wanted, None
        if route and not each.task and not each.rest:
            each.basis, each.queued_for = None, (route, urgency)
            each.task = self._background.spawn(self._write(each, route, urgency), f"{self._owner}: delivery")
        return True

    def _can_wait(self, route: Route, urgency: Urgency, now: float) -> bool:
        """In a long queue, a board holds a place only for its most urgent message. The rest follow it."""
        held = [each.queued_for[1] for each in self._tracked if each.queued_for and each.message.route(now) == route]
        return bool(held) and min(held) <= urgency and self._sender.is_congested(route)

    async def _write(self, each: _Tracked, route: Route, urgency: Urgency) -> None:
        try:
            await self._sender.turnstile.wait(urgency)
            if not each.is_current():
                each.screen = each.screen if route == "token" else None
                async with self._sender.turn(route, urgency):
                    each.queued_for = None  # changes that overtook each other in the queue cost only one request
                    if each.message.key not in self._claims:
                        await self._send(each, route)
            if each.wanted and each.is_current():
                each.basis, each.wanted, each.screen = each.wanted.basis, None, None
        except Exception as error:
            bugs.report(error, f"{self._owner}: its {each.message.role} message cannot be written")
            each.change(shown=None, failures=each.message.failures + 1)
            self._plan = ()
            self._rest(each, recovery.pause("wait", each.message.failures))
        each.task = each.queued_for = None
        self._catch_up()

    async def _send(self, each: _Tracked, route: Route) -> None:
        before, wanted, screen = each.message, each.wanted, each.laid_out()
        writes = each.writes = each.writes + 1
        try:
            changes = await self._sender.send(self._owner, before, route, screen, wanted.mark if wanted else "")
        except DiscordError as error:
            log.info("%d: its %s message failed: %s", self._owner, before.role, error)
            each.change(shown=None, is_doubtful=before.is_doubtful or (before.is_new and error.fault in UNANSWERED))
            # An answer or a deletion may since have given the message a new role or a new way to it.
            if (each.message.role, each.message.token, each.message.id) == (before.role, before.token, before.id):
                self._recover(each, route, error, bool(screen and screen.picture))
            return
        if before.is_moving and "id" in changes:
            self._tracked.append(_Tracked(replace(before, role="old", user=None, is_moving=False, failures=0)))
            changes |= {"token": None, "target": None, "is_moving": False}
        elif each.message.target != before.target:
            changes.pop("target", None)
        if not screen and changes["id"] and any(other.message.id == changes["id"] for other in self._tracked):
            changes = {"serial": changes["id"]}  # its trace led to another ping, so the search goes on from there
        if each.writes != writes or before.key in self._claims:
            changes["shown"] = None  # nobody knows whether this or the answer landed last
        self._succeed(each, changes)

    def _succeed(self, each: _Tracked, changes: Json) -> None:
        before = each.message
        each.change(**changes | ({"failures": 0, "fault": None} if "id" in changes else {}))
        self.heard(each.message)
        if before.failures > each.message.failures:
            self.try_again()
        elif before.id != each.message.id:
            self._plan = ()

    def _recover(self, each: _Tracked, route: Route, error: DiscordError, has_picture: bool) -> None:
        remedy = recovery.remedy(each.message, route, error.fault)
        if error.fault == "malformed" and remedy == "wait":
            log.error("%d: Discord refuses its %s message: %s", self._owner, each.message.role, error)
        each.message, self._plan = recovery.mended(each.message, remedy, error.fault, has_picture), ()
        if pause := recovery.pause(remedy, each.message.failures):
            self._rest(each, max(pause, error.wait))
        self.heard(each.message)

    def _rest(self, each: _Tracked, seconds: float) -> None:
        def wake() -> None:
            each.rest = None
            self.refresh()

        each.rest = self._clock.call_later(seconds, wake)

    def _adopt(self, key: Key, reply: Reply, is_new: bool) -> _Tracked:
        """The message that was pressed, or a new one. Any other with its key is retired."""
        each, pressed = self._find(key), None if is_new else reply.message_id
        known = next((other for other in self._tracked if pressed and other.message.id == pressed), None)
        # A press can arrive before the reply that tells the message's id, or while the message is being deleted.
        if each is None or is_new or (each.message.id != pressed and (each.message.id or known)):
            if each:
                self._retire(each)
            each = known or _Tracked(Message(*key, serial=reply.interaction.id, is_ephemeral=key[0] == "private"))
            self._tracked += [] if known else [each]
        self._withdraw(each)
        channel = None if each.message.is_ephemeral else reply.channel_id
        each.change(role=key[0], user=key[1], channel=channel, id=pressed, is_abandoned=False)
        return each

    async def _answer(self, key: Key, reply: Reply, is_new: bool) -> None:
        if not is_new and key[0] == "table" and self.is_replaced(reply):
            await reply.say(tr("Done. The table has moved to the foot of the channel."))
            return
        each, self._plan = self._adopt(key, reply, is_new), ()
        token: Json = {"token": reply.token, "expires": reply.token_expires, "target": ORIGINAL}
        # A press's token works only once it is answered, so it displaces no other way to the message until then.
        if is_new or not each.message.route(self._clock.now()):
            each.change(**token)
            with suppress(StorageError):
                await self.save()  # only this token will lead a restart to the message
        self._plan = self.plan()
        wanted = next((wanted for wanted in self._plan if wanted.key == key), None)
        whole = _as_allowed(each.message, wanted.screen() if wanted else reply.translated(_OVER))
        kept = kept_picture(each.message, whole)
        screen = whole.without_picture() if whole.picture and not kept else whole  # it follows, and delays no answer
        writes, is_alone = each.writes + 1, each.task is None
        each.writes, each.basis = writes, None
        each.change(shown=None)
        files = None if is_new or screen.is_plain else kept
        posted = await reply.put(screen, files, in_place=not is_new, is_public=not each.message.is_ephemeral)
        if (is_sure := is_alone and each.writes == writes) and wanted and screen is whole:
            each.basis, each.wanted, each.screen = wanted.basis, None, None
        shown: Json = {"id": posted or each.message.id, "shown": screen.digest if is_sure else None}
        self._succeed(each, token | shown | ({} if kept else {"picture": None}))

    def _outline(self) -> object:
        """What must be saved at once, because a restart could not find it out again."""
        messages = (each.message for each in self._tracked)
        return tuple((m.role, m.channel, m.id, m.role != "dm" and m.token) for m in messages)

    def _tidy(self) -> None:
        """New messages are saved at once. What they show is saved only in a lull, so that a move costs one commit."""
        revision, is_over = self.progress()

        def save_if_quiet() -> None:
            self._lull = None
            if self._is_painted and self.progress()[0] == revision:
                self.chore("save", self.save)
            else:
                self.refresh()

        async def forget() -> None:
            await self.store(None)
            self._is_forgotten = True

        if is_over and self._is_painted and not self._chores:
            self.chore("forget", forget)
        elif self._outline() != self._saved[0]:
            self.chore("save", self.save)
        elif self._is_painted and not self._lull and not self._chores and self._saved[1] != revision:
            self._lull = self._clock.call_later(QUIET_SECONDS, save_if_quiet)


def _as_allowed(message: Message, screen: Screen) -> Screen:
    """As plain as Discord's refusals have shown that the message must be."""
    screen = screen.without_picture() if message.plainness >= NO_PICTURE else screen
    return screen.without_emoji() if message.plainness >= NO_EMOJI else screen
