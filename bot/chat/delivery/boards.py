"""The board of each table, and finding it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import discord

from bot.chat import permissions
from bot.chat.delivery import plan
from bot.chat.delivery.api import UNANSWERED
from bot.chat.delivery.board import Board
from bot.chat.delivery.dms import DmGate
from bot.chat.delivery.emoji import CardEmoji
from bot.chat.delivery.messages import MAIN, Key, Message, Role, Token, Wanted
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.sender import Sender
from bot.chat.languages import Languages
from bot.chat.screens.result import result_screen
from bot.runtime.clock import Background, Clock
from bot.store import people, tables
from bot.store.database import Database
from bot.store.people import Contact
from bot.tables import scoring, turns, views
from bot.tables.model import Table
from bot.tables.service import TableService
from bot.tables.timekeeper import Timekeeper

log = logging.getLogger(__name__)
BURIED_UNDER = 6  # messages
OLD_MESSAGE_SECONDS = 3600  # after which Discord allows far fewer edits
FAILURES_UNTIL_PAUSE = 4
CATCH_UP_SECONDS, REFRESH_SECONDS = 0.08, 0.01  # for each table
DMS_CLOSED_SECONDS = 6 * 3600
DMS_THROTTLED_SECONDS = 10 * 60


@dataclass(eq=False)
class Boards:
    client: discord.Client
    service: TableService
    timekeeper: Timekeeper
    database: Database
    sender: Sender
    dms: DmGate
    emoji: CardEmoji
    languages: Languages
    clock: Clock
    background: Background
    finale_of: Callable[[Table], Awaitable[plan.Finale | None]]  # for a table whose event has one of its own
    board_for: Callable[["Boards", Table], "TableBoard"]
    by_table: dict[int, "TableBoard"] = field(default_factory=dict)
    _opening: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.sender.load.on_recovery = lambda: self.background.spawn(self._catch_up(), "catching up", is_optional=True)

    async def load(self) -> None:
        stored, loaded = await self.database.read(tables.displays), self.service.all()
        contacts = await self.database.read(people.contacts, {p.id for table in loaded for p in table.people})
        for table in loaded:
            board = self.by_table[table.id] = self.board_for(self, table)
            board.restore(stored.get(table.id), table.opened)
            if table.state:
                await board.meet({person.id: contacts[person.id] for person in table.people})

    async def close(self) -> None:
        await asyncio.gather(*(board.close() for board in self.by_table.values()), return_exceptions=True)

    def in_channel(self, channel_id: int) -> "TableBoard | None":
        table = self.service.in_channel(channel_id)
        return self.by_table.get(table.id) if table else None

    async def open(self, table: Table, reply: Reply) -> None:
        """Opens the table, and answers with its first message. One that the service alone opens is posted."""
        self._opening.add(table.id)
        try:
            await self.service.open(table)
        finally:
            self._opening.discard(table.id)
        board = self.by_table[table.id] = self.board_for(self, table)
        role: Role = "table" if table.venue.is_public else "dm" if reply.is_in_own_dm else "private"
        async with board.answering(role, reply, is_new=True):
            board.show(self.service.get(table.id) or table)

    async def refresh_all(self) -> None:
        """The latest to change come first, since a crash has most likely cut their hands off."""
        for board in sorted(self.by_table.values(), key=lambda board: -board.situation.table.touched):
            board.try_again()
            await asyncio.sleep(REFRESH_SECONDS if self.sender.is_paced else 0)  # presses come first

    async def contact_changed(self, user_id: int) -> None:
        contact = await self.database.read(people.contacts, [user_id])
        for board in list(self.by_table.values()):
            if user_id in board.situation.contacts:
                await board.meet(contact)
                board.refresh()

    def withhold_dms(self, besides: "TableBoard") -> None:
        """Those that wait for their turn, too. A hand that is in a DM already stays there."""
        for board in list(self.by_table.values()):
            if board is not besides:  # which is in the middle of a request, and refreshes itself
                board.note(withheld=frozenset(board.situation.contacts))
                board.refresh()

    async def erase(self, user_id: int) -> None:
        """Once the service has, so that the messages are already retired."""
        for board in list(self.by_table.values()):
            if user_id in board.situation.contacts:
                await board.save()

    async def _catch_up(self) -> None:
        """With what was shed, and slowly enough not to have it shed again."""
        shed = self.sender.load.shed
        for board in list(self.by_table.values()):
            if self.sender.load.shed != shed:
                return
            board.refresh()
            await self.clock.sleep(CATCH_UP_SECONDS)

    def table_changed(self, table: Table) -> None:
        if table.id not in self.by_table and table.id not in self._opening:
            self.by_table[table.id] = self.board_for(self, table)
        if board := self.by_table.get(table.id):
            board.show(table)


class TableBoard(Board):
    def __init__(self, boards: Boards, table: Table) -> None:
        super().__init__(table.id, boards.sender, boards.clock, boards.background)
        self._boards, self._chatter, self._deal = boards, 0, 0
        self.situation = plan.Situation(table, turns.awaited(table))

    def show(self, table: Table) -> None:
        self.note(table=table, awaited=turns.awaited(table), finale=None)
        self.refresh()

    def note(self, **facts: Any) -> None:
        """Fields of the situation."""
        self.situation = replace(self.situation, **facts)

    async def meet(self, contacts: Mapping[int, Contact]) -> None:
        """Learns how to reach these people, and asks whether those with no hand in a DM may be sent one."""
        dms, table, allowed = self._boards.dms, self.situation.table, dict(contacts)
        if table.is_playing and table.venue.is_public:
            allowed = await dms.admit({user: each for user, each in contacts.items() if self._must_ask(user, each)})
            if not dms.warning:
                allowed |= {user: each for user, each in contacts.items() if self._has_dm(user)}
        withheld = (self.situation.withheld | contacts.keys()) - allowed.keys()
        self.note(contacts={**self.situation.contacts, **contacts, **allowed}, withheld=frozenset(withheld))

    def count_chatter(self) -> None:
        self._chatter += 1

    @asynccontextmanager
    async def answering(self, role: Role, reply: Reply, *, is_new: bool = False) -> AsyncIterator[None]:
        async with super().answering(role, reply, is_new=is_new):
            yield
            if role == "table":
                self.note(reach={**self.situation.reach, reply.user_id: Token(reply.token, reply.token_expires)})
                if is_new:
                    self._chatter = 0

    def plan(self) -> Sequence[Wanted]:
        table, boards = self.situation.table, self._boards
        if table.state and table.state.number != self._deal:
            self._begin_deal(table)
        if table.is_playing and not self.situation.contacts:
            self.chore("hands", self._read_contacts)
        if table.ending and table.state and not self.situation.finale:
            self.chore("result", self._read_finale)
        return plan.plan(self.situation, self.messages, boards.languages, boards.clock.now())

    def progress(self) -> tuple[int, bool]:
        return self.situation.table.revision, self.situation.table.ending is not None

    async def store(self, text: str | None) -> None:
        if text:
            await self._boards.database.write(tables.save_display, self.owner, text)
        else:
            await self._boards.service.forget(self.owner)
            del self._boards.by_table[self.owner]

    def heard(self, message: Message) -> None:
        boards, table = self._boards, self.situation.table
        if message.trouble.fault == "quarantined":
            self._quarantined()
        if message.role == "dm" and message.user and message.user in self.situation.contacts and table.venue.is_public:
            self._remember(message.user, message)
        elif message.role == "table" and message.trouble.fault == "channel_gone":
            self.chore("closing", lambda: boards.service.end(table.id, "gone"))
        elif message.role == "table" and not message.is_moving:
            is_barred = (
                message.trouble.fault not in (None, *UNANSWERED) or message.trouble.failures >= FAILURES_UNTIL_PAUSE
            )
            obstacle = permissions.obstacle(boards.client, table.place, message.trouble.fault) if is_barred else ""
            if obstacle != self.situation.obstacle and (obstacle or not message.trouble.fault):
                log.log(logging.WARNING if obstacle else logging.INFO, "table %d: %s", table.id, obstacle or "resumed")
                self.note(obstacle=obstacle, past_obstacle=obstacle or self.situation.obstacle)

    def refreshed(self, stale: Collection[Key]) -> None:
        is_unseen = bool(stale) and plan.is_unseen(self.situation, self.messages, stale)
        self._boards.timekeeper.set_unseen(self.owner, is_unseen)

    def _begin_deal(self, table: Table) -> None:
        is_restart, self._deal = not self._deal and table.moves > 0, table.cards.number
        self.note(emoji=self._boards.emoji.ids, past_obstacle=self.situation.obstacle)
        message = self.messages.get(MAIN)
        age = (
            self._boards.clock.now() - discord.utils.snowflake_time(message.id).timestamp()
            if message and message.id
            else 0
        )
        is_old = not table.is_slow and age > OLD_MESSAGE_SECONDS and table.moves > 0
        if not is_restart and not table.ending and (is_old or self._chatter >= BURIED_UNDER):
            self._chatter = 0
            self.move_down()

    def _has_dm(self, user_id: int) -> bool:
        dm = self.messages.get(("dm", user_id))
        return bool(dm and dm.id)

    def _must_ask(self, user_id: int, contact: Contact) -> bool:
        """A newcomer who plays in the channel stays there for the game, unless they have just turned DMs on."""
        before, now = self.situation.contacts.get(user_id), self._boards.clock.now()
        is_in_channel = any((role, user_id) in self.messages for role in ("private", "advice"))
        is_settled = is_in_channel and not contact.has_had_dm and (before is None or before.takes_dms(now))
        return not is_settled and not self._has_dm(user_id)

    def _quarantined(self) -> None:
        self.note(withheld=frozenset(self.situation.contacts))
        if self._boards.dms.refused():
            self._boards.withhold_dms(besides=self)
        self.chore("note of the quarantine", self._boards.dms.save)

    def _remember(self, user_id: int, dm: Message) -> None:
        """Which saves requests, and refusals, in later games."""
        known, dms = self.situation.contacts[user_id], self._boards.dms
        is_news = not known.has_had_dm or dms.warning
        if is_news and dm.id and not dm.trouble.fault and user_id not in self.situation.withheld:
            self.chore(f"note of a first DM in {dm.channel}", partial(dms.arrived, user_id, known))
            known = replace(known, has_had_dm=True)
            self.note(contacts={**self.situation.contacts, user_id: known})
        wait = DMS_CLOSED_SECONDS if dm.trouble.fault in ("dms_closed", "channel_gone") else DMS_THROTTLED_SECONDS
        closed_until = self._boards.clock.now() + wait if dm.trouble.is_final else known.dms_closed_until
        if (dm.channel, closed_until) != (known.dm_channel_id, known.dms_closed_until):
            contact = replace(known, dm_channel_id=dm.channel, dms_closed_until=closed_until)
            self.note(contacts={**self.situation.contacts, user_id: contact})
            store = partial(self._boards.database.write, people.remember_dms, user_id, dm.channel, closed_until)
            self.chore(f"note of DM {dm.channel}, closed until {closed_until}", store)

    async def _read_contacts(self) -> None:
        user_ids = [person.id for person in self.situation.table.people] or [0]
        await self.meet(await self._boards.database.read(people.contacts, user_ids))

    async def _read_finale(self) -> None:
        table = self.situation.table
        finale = await self._boards.finale_of(table)
        if finale is None and not table.venue.is_public:
            finale = plan.Finale(None)
        elif finale is None:
            summary = await self._boards.database.read(scoring.summarise, table)
            finale = plan.Finale(result_screen(views.of_table(table), summary))
        if table is self.situation.table:
            self.note(finale=finale)
