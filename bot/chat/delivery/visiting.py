"""Tables where the bot is no member, so that its messages are written with the tokens that people's presses bring."""

from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

from bot.chat.delivery.api import DiscordError
from bot.chat.delivery.boards import Boards, TableBoard
from bot.chat.delivery.kept import KeptMessage
from bot.chat.delivery.loans import ORDINARY_POSTS, POSTS_WITH_RESULT, Loans
from bot.chat.delivery.messages import MAIN, RETIRED, Key, Message, Role, Token, Trouble, Wanted
from bot.chat.delivery.reply import Reply
from bot.chat.screens.parts import action_id
from bot.runtime.clock import Timer
from bot.store.people import Contact
from bot.tables.housekeeping import KEEP_SECONDS
from bot.tables.model import Table

LAST_CHANCE_SECONDS = 180  # before its token lapses, a table that changes is moved, while this copy can be deleted
RESULT: Key = "result", None


@dataclass
class _Visit:
    loans: Loans = field(default_factory=Loans)
    boards: list["VisitingBoard"] = field(default_factory=list)


class Visits:
    """The channels that have such tables. Whatever is pressed or typed in one lends its token to them all."""

    def __init__(self) -> None:
        self._by_channel: dict[int, _Visit] = {}

    def board_for(self, boards: Boards, table: Table) -> TableBoard:
        if not table.place.is_outside:
            return TableBoard(boards, table)
        visit = self._by_channel.setdefault(table.place.channel_id, _Visit())
        visit.boards.append(board := VisitingBoard(boards, table, self, visit.loans))
        return board

    def answered(self, reply: Reply) -> None:
        if (visit := self._by_channel.get(reply.channel_id)) and reply.can_follow_up:
            if not reply.is_kept_private:
                visit.loans.add(Token(reply.token, reply.token_expires))
            for board in visit.boards.copy():
                board.answered(reply)

    def leave(self, board: "VisitingBoard") -> None:
        channel_id = board.situation.table.place.channel_id
        self._by_channel[channel_id].boards.remove(board)
        if not self._by_channel[channel_id].boards:
            del self._by_channel[channel_id]


class VisitingBoard(TableBoard):
    """Its messages have no channel, so no request for them can take the bot's own route."""

    def __init__(self, boards: Boards, table: Table, visits: Visits, loans: Loans) -> None:
        super().__init__(boards, table)
        self._visits, self._loans = visits, loans
        self._wanted: dict[Key, Wanted] = {}
        self._posted: dict[Key, int] = {}  # the serial of each ping or result that is out, and must not be repeated
        # For each person, the latest turn of theirs that they could have known of, and that they have looked at.
        self._told: dict[int, int] = {}
        self._looked: dict[int, int] = {}
        self._giving_up: Timer | None = None

    def answered(self, reply: Reply) -> None:
        hand = self.messages.get(("private", reply.user_id))
        if hand and hand.token and hand.token.secret == reply.token and reply.user_id in self._awaited():
            self._looked[reply.user_id] = self._told[reply.user_id] = self.situation.table.turn.first_move
        if reply.data.get("custom_id") == action_id("hand", self.owner) and not reply.is_on_private_message:
            # The answer was a new hand, but the token also reaches the table or the ping that was pressed.
            pressed = self._kept.with_id(reply.message_id) or self._kept.add(Message(RETIRED, id=reply.message_id))
            if not pressed.message.route(self._clock.now()):
                pressed.change(token=Token(reply.token, reply.token_expires, str(reply.message_id)), trouble=Trouble())
        self.refresh()

    @asynccontextmanager
    async def answering(self, role: Role, reply: Reply, *, is_new: bool = False) -> AsyncIterator[None]:
        try:
            async with super().answering(role, reply, is_new=is_new):
                yield
        except DiscordError as error:
            if error.fault == "malformed" and reply.interaction.id == self.owner:  # nobody will ever see the lobby
                await self._boards.service.end(self.owner, "gone")
            raise

    def is_replaced(self, reply: Reply) -> bool:
        """Earlier copies could not be deleted, so whichever is pressed becomes the table again."""
        return False

    def move_down(self) -> None:
        """It is posted again whenever its token has lapsed."""

    async def meet(self, contacts: Mapping[int, Contact]) -> None:
        """Nobody is sent a DM."""
        self.note(contacts={**self.situation.contacts, **contacts})

    def restore(self, text: str | bytes | None, opened: float) -> None:
        super().restore(text, opened)
        for kept in self._kept.all:
            if kept.message.token:  # how much it has posted is not stored, so it may post only a result
                self._loans.add(kept.message.token, posts=ORDINARY_POSTS)
        self._note_posted()

    def plan(self) -> Sequence[Wanted]:
        self._wanted = {wanted.key: wanted for wanted in self._adapted(super().plan())}
        return [*self._wanted.values()]

    def progress(self) -> tuple[int, bool]:
        """A result waits for the next press in its channel."""
        table = self.situation.table
        is_owed = table.state is not None and table.ending != "gone" and RESULT not in self._posted
        is_waiting = is_owed and self._clock.now() < table.touched + KEEP_SECONDS
        return table.revision, table.ending is not None and not is_waiting

    async def store(self, text: str | None) -> None:
        await super().store(text)
        if not text:
            self._visits.leave(self)
            if self._giving_up:
                self._giving_up.cancel()

    def refreshed(self, stale: Collection[Key]) -> None:
        table = self.situation.table
        self._note_posted()
        for wanted in self._wanted.values():
            kept = self._kept.with_key(wanted.key)
            if kept and wanted.key not in self._kept.claims and self._found_way(kept, wanted, wanted.key in stale):
                self.refresh()
                return
        untold = [user for user in self._awaited() if not self._is_told(user, stale)]
        self._boards.timekeeper.set_unseen(self.owner, bool(untold or self.situation.obstacle))
        if table.ending and not self.progress()[1] and not self._giving_up:
            wait = table.touched + KEEP_SECONDS - self._clock.now()
            self._giving_up = self._clock.call_later(wait + 1, self.refresh)

    def _adapted(self, plan: Sequence[Wanted]) -> Iterator[Wanted]:
        turn = self.situation.table.turn.first_move
        for wanted in plan:
            (role, user), opening = wanted.key, wanted.opening and replace(wanted.opening, channel=None)
            if role == "advice" or (role == "nudge" and user and self._looked.get(user) == turn):
                continue
            if role == "nudge" and opening:
                opening = replace(opening, serial=turn)  # by the time of a reminder, there is no token to send it
            yield wanted._replace(opening=opening)

    def _found_way(self, kept: KeptMessage, wanted: Wanted, is_stale: bool) -> bool:
        """Borrows a token for a public message that must be posted, or posted again. Whether it did."""
        message, now = kept.message, self._clock.now()
        if message.kind == "private" or self._posted.get(message.key) == message.serial:
            return False
        if message.key == MAIN and self.situation.table.ending:
            return False  # the result says it all
        if message.route(now):
            is_lapsing = message.token and message.token.expires < now + LAST_CHANCE_SECONDS
            is_due = message.key == MAIN and is_stale and is_lapsing
            token = self._loans.take(now + 2 * LAST_CHANCE_SECONDS) if is_due else None
        elif _shows(message, wanted):
            return False
        else:
            token = self._loans.take(now, POSTS_WITH_RESULT if message.key == RESULT else ORDINARY_POSTS)
        if token:
            kept.retire()
            self._kept.add(Message(message.role, message.user, kind=message.kind, serial=message.serial, token=token))
        return token is not None

    def _note_posted(self) -> None:
        for key, message in self.messages.items():
            if message.kind in ("ping", "lasting") and message.id and not message.is_retired:
                self._posted[key] = message.serial

    def _is_told(self, user: int, stale: Collection[Key]) -> bool:
        """Whether a ping, the table or their hand has at any time shown that this turn is theirs."""
        turn, messages = self.situation.table.turn.first_move, self.messages
        showing = (key for key in (MAIN, ("private", user)) if key in messages and key in self._wanted)
        if (
            self._told.get(user) == turn
            or self._posted.get(("nudge", user)) == turn
            or any(key not in stale and _shows(messages[key], self._wanted[key]) for key in showing)
        ):
            self._told[user] = turn
        return self._told.get(user) == turn

    def _awaited(self) -> list[int]:
        seats = self.situation.table.seats
        return [person.id for index in self.situation.awaited if (person := seats[index].person)]


def _shows(message: Message, wanted: Wanted) -> bool:
    if message.shown is None:
        return False
    screen = message.simplified(wanted.screen())
    return message.shown in (screen.digest, screen.without_picture().digest)
