"""The one owner of a table's or an event's messages: it compares them with its plan, has them mended, and saves."""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from bot.chat.delivery import recovery, stored
from bot.chat.delivery.chores import Chores
from bot.chat.delivery.kept import Keeping, KeptMessage, token_of
from bot.chat.delivery.messages import MAIN, RETIRED, Key, Kind, Message, Role, Trouble, Urgency, Wanted
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.sender import Sender
from bot.chat.screens.layout import notice
from bot.runtime.clock import Background, Clock, Timer
from bot.store import codec
from bot.store.database import StorageError
from rules.text import tr

log = logging.getLogger(__name__)
QUIET_SECONDS = 2  # a crash leaves in doubt only the boards that changed within this time
_OVER = notice(tr("That game is over."))
_PERSONAL: dict[Role, Kind] = {"dm": "dm", "private": "private"}  # roles of which each person has their own


class Board(ABC):
    """A subclass says what should be showing and where it is stored, and calls `refresh` when that may have changed."""

    def __init__(self, owner: int, sender: Sender, clock: Clock, background: Background) -> None:
        self.owner, self._clock = owner, clock
        self._kept = Keeping(owner, sender, clock, background, self.heard, self.refresh)
        self._chores = Chores(owner, clock, background, self.refresh)
        self.chore = self._chores.start
        self._saved = stored.Display()
        self._doubted_since: float | None = None  # after a restart, until it has caught up
        self._is_painted = self._is_forgotten = False
        self._lull: Timer | None = None
        self._rested_at: int | None = None  # the revision at which what is showing was last saved

    @abstractmethod
    def plan(self) -> Sequence[Wanted]:
        """Every message that should exist. Any other is deleted, unless it is of the lasting kind."""

    @abstractmethod
    def progress(self) -> tuple[int, bool]:
        """The revision of what is shown, and whether that is over for good."""

    @abstractmethod
    async def store(self, text: str | None) -> None:
        """With None, everything is shown and over, and nothing more need be kept."""

    def heard(self, message: Message) -> None:  # noqa: B027
        """Of each request's outcome, which is in the message's `trouble`."""

    def refreshed(self, stale: Collection[Key]) -> None:  # noqa: B027
        """Of the messages that are still behind the plan."""

    @property
    def messages(self) -> dict[Key, Message]:
        return {kept.message.key: kept.message for kept in self._kept.all}

    def refresh(self) -> None:
        """Sets a writer to work on each message that is not as the plan wants it."""
        if self._is_forgotten:
            return
        plan = self.plan()
        self._retire_all_but(plan)
        stale = self._carry_out(plan)
        stale += [kept.message.key for kept in self._kept.all if kept.message.is_retired and kept.bring_to(None)]
        self._is_painted = not stale and not self._kept.claims
        if not stale and not self._chores.under_way:
            self._doubted_since = None
        self.refreshed(stale)
        self._save_when_due()

    @asynccontextmanager
    async def answering(self, role: Role, reply: Reply, *, is_new: bool = False) -> AsyncIterator[None]:
        """Claims the pressed message, or a new one, while the body makes its change. Then answers with it."""
        key = role, reply.user_id if role in _PERSONAL else None
        self._kept.claims.append(key)
        try:
            yield
            if key == MAIN and not is_new and self.is_replaced(reply):
                await reply.say(tr("Done. The table has moved to the foot of the channel."))
            else:
                await self._answer(key, reply, is_new)
        finally:
            self._kept.claims.remove(key)
            self.refresh()

    def is_replaced(self, reply: Reply) -> bool:
        """Whether the press was on an earlier copy of the main message, which is then seen to be deleted."""
        if pressed := self._kept.with_id(reply.message_id):
            return pressed.message.is_retired
        main = self._kept.with_key(MAIN)
        if main is None or main.message.id is None:
            return False
        self._kept.add(Message(RETIRED, channel=reply.channel_id, id=reply.message_id))
        self.refresh()
        return True

    def move_down(self) -> None:
        if (main := self._kept.with_key(MAIN)) and main.message.id:
            main.change(is_moving=True)

    def deleted(self, message_ids: Collection[int]) -> None:
        if (main := self._kept.with_key(MAIN)) and main.message.id in message_ids:
            main.mend(recovery.mended(main.message, "post_again", "message_gone"))
            self.refresh()

    def try_again(self) -> None:
        """Cuts short the wait of refused messages, when there is reason to think that the bar has been lifted."""
        self._kept.end_rests()
        self.refresh()

    def let_go(self) -> None:
        """Forgets its messages without deleting them, as when their channel is gone."""
        while self._kept.all:
            self._kept.all.pop().withdraw()

    def restore(self, text: str | bytes | None, opened: float) -> None:
        """From what `store` was given. None of its messages is older than `opened`."""
        try:
            self._saved = stored.load(text) if text else stored.Display()
        except ValueError:
            log.error("%d: the list of its messages cannot be read, so they are looked for", self.owner)
        self._doubted_since, self._rested_at = self._saved.complete_at or opened, self._saved.revision
        for message in self._saved.messages:
            if not message.shown or self._saved.revision != self.progress()[0]:
                message = replace(message, shown=None, made_from=None)
            since, trouble = message.doubted_since or self._doubted_since, Trouble(is_final=message.trouble.is_final)
            # A later write may have dropped its picture, and Discord refuses an edit that keeps one which is gone.
            self._kept.add(replace(message, doubted_since=since, trouble=trouble, plainness=0, picture=None))

    async def save(self) -> None:
        display = replace(self._display(), messages=tuple(kept.as_stored() for kept in self._kept.all))
        await self.store(codec.encode(display))
        self._saved = display

    async def close(self) -> None:
        """So that the next start repaints only what needs it."""
        messages = tuple(kept.as_stored() for kept in self._kept.all)
        if self._saved.messages != messages or self._saved.revision != self.progress()[0]:
            await self.save()

    def _retire_all_but(self, plan: Sequence[Wanted]) -> None:
        openings = {wanted.key: wanted.opening for wanted in plan}
        for kept in self._kept.all.copy():
            message, opening = kept.message, openings.get(kept.message.key)
            is_outdated = message.kind == "ping" and opening and opening.serial != message.serial
            if not message.is_retired and message.kind != "lasting" and (message.key not in openings or is_outdated):
                kept.retire()
            if kept.message.is_retired and not kept.is_left_to_delete():
                kept.withdraw()
                self._kept.all.remove(kept)

    def _carry_out(self, plan: Sequence[Wanted]) -> list[Key]:
        """Returns what is still stale."""
        by_key, claims = {kept.message.key: kept for kept in self._kept.all}, self._kept.claims
        stale, under_way = [], {role for role, _ in claims}
        for wanted in plan:
            kept, opening = by_key.get(wanted.key), wanted.opening
            if wanted.key in claims or (opening and not kept and under_way.intersection(wanted.after)):
                stale.append(wanted.key)
                continue
            if opening and not kept:
                trace = wanted.mark if opening.kind == "ping" else ""
                kept = self._kept.add(replace(opening, doubted_since=self._doubted_since, trace=trace))
            if kept and kept.bring_to(wanted):
                stale.append(wanted.key)
                if not kept.message.trouble.failures:  # one that is failing holds up no other
                    under_way.add(kept.message.role)
        return stale

    async def _answer(self, key: Key, reply: Reply, is_new: bool) -> None:
        kept = self._adopt(key, reply, None if is_new else reply.message_id)
        if is_new:
            kept.change(doubted_since=self._clock.now())
        # A press's token works only once it is answered, so it displaces no other way to the message until then.
        if is_new or not kept.message.route(self._clock.now()):
            kept.change(token=token_of(reply))
            with suppress(StorageError):
                await self.save()  # only this token will lead a restart to the message
        if wanted := next((wanted for wanted in self.plan() if wanted.key == key), None):
            await kept.answer(reply, wanted, is_new=is_new)
        else:
            await kept.answer(reply, Wanted(key, None, lambda: reply.translated(_OVER), Urgency.SPARE), is_new=is_new)

    def _adopt(self, key: Key, reply: Reply, pressed: int | None) -> KeptMessage:
        """The message that was pressed, or with None a new one. Any other with its key is retired."""
        (role, user), holder, kept = key, self._kept.with_key(key), self._kept.with_id(pressed)
        if pressed and not kept and holder and holder.message.id is None:
            kept = holder  # a press can arrive before the reply that tells the message's id
        if holder and holder is not kept:
            if holder.message.id is None and holder.message.channel:  # it may be there, and then has to be looked for
                holder.change(trace=next((wanted.mark for wanted in self.plan() if wanted.key == key), ""))
            holder.retire()
        kept = kept or self._kept.add(Message(role, kind=_PERSONAL.get(role, "live"), serial=reply.interaction.id))
        kept.withdraw()
        channel = None if kept.message.kind == "private" or reply.is_outside else reply.channel_id
        trouble = replace(kept.message.trouble, is_final=False)
        kept.change(role=role, user=user, channel=channel, id=pressed, trouble=trouble)
        return kept

    def _display(self) -> stored.Display:
        messages = tuple(kept.message for kept in self._kept.all)
        return stored.Display(messages, self.progress()[0], self._doubted_since or self._clock.now())

    def _save_when_due(self) -> None:
        """New messages are saved at once. What they show is saved only in a lull, so that a move costs one commit."""
        revision, is_over = self.progress()
        is_at_rest = self._is_painted and not self._chores.under_way

        def save_if_quiet() -> None:
            self._lull = None
            if self.progress()[0] == revision:
                self._rested_at = revision
                self.chore("save", self.save)
            else:
                self.refresh()

        async def forget() -> None:
            await self.store(None)
            self._is_forgotten = True

        if is_over and is_at_rest:
            self.chore("forget", forget)
        elif self._display().outline != self._saved.outline:
            self.chore("save", self.save)
        elif not self._lull and not self._chores.under_way and self._rested_at != revision:
            self._lull = self._clock.call_later(QUIET_SECONDS, save_if_quiet)
