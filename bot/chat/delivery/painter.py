"""Decides which messages each table needs, and has the courier keep them true.

It compares what should be showing with what was last shown, so a restart, a failed request and a deleted
message all heal the same way.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat import permissions
from bot.chat.delivery.api import Api, DiscordError, Fault
from bot.chat.delivery.courier import Courier
from bot.chat.delivery.display import Display
from bot.chat.delivery.emoji import CardEmoji
from bot.chat.delivery.keeper import Keeper
from bot.chat.delivery.pacer import Pacer
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.slot import Slot
from bot.chat.screens.layout import notice
from bot.clock import Background, Clock
from bot.store import people
from bot.store.database import Database, StorageError
from bot.tables import scoring, turns
from bot.tables.model import Table
from bot.tables.service import TableService

log = logging.getLogger(__name__)
BURIED_UNDER = 6  # messages
OLD_MESSAGE_SECONDS = 3600  # after which Discord allows far fewer edits
DMS_CLOSED_SECONDS = 6 * 3600
DMS_THROTTLED_SECONDS = 10 * 60


class Painter:
    def __init__(
        self,
        client: discord.Client,
        api: Api,
        service: TableService,
        database: Database,
        clock: Clock,
        background: Background,
        request_rate: float | None,
    ) -> None:
        self._client, self._service, self._database = client, service, database
        self._clock, self._background = clock, background
        pacer = Pacer(clock, request_rate)
        self.emoji = CardEmoji(api, pacer, clock, background)
        self._courier = Courier(api, pacer, clock, background, self)
        self.keeper = Keeper(service, database, clock, background)
        self.displays = self.keeper.displays
        service.on_change = self._changed

    def in_channel(self, channel_id: int) -> Display | None:
        table = self._service.in_channel(channel_id)
        return self.displays.get(table.id) if table else None

    # Answering an interaction with one of a table's messages

    async def open(self, table: Table, reply: Reply) -> None:
        display = self.displays[table.id] = Display(table)
        await self.answer(display, display.add_public("table"), reply, in_place=False)

    async def answer(self, display: Display, slot: Slot, reply: Reply, *, in_place: bool) -> None:
        """Call this with no `await` since the change was committed, so that the answer goes before any repaint."""
        # A press's token works only once it is answered, so it displaces no other way to the message until then.
        is_findable = in_place and (not slot.is_ephemeral or slot.live_token(self._clock.now()))
        if not is_findable:
            slot.take_token(reply.token, reply.token_expires)
        slot.stop_waiting()
        if slot.kind == "table":
            display.reach[reply.user_id] = reply.token, reply.token_expires
        try:
            with slot.writing():
                if not is_findable:
                    # Only this token will lead a restart to the message, so it is stored first.
                    with suppress(StorageError):
                        await self.keeper.save(display)
                screen = display.wanted(slot) or notice("This message has been replaced by a newer one.")
                if screen.picture_name != slot.picture:
                    screen = screen.without_picture()  # it follows in an edit, so that the answer is not kept waiting
                if in_place:
                    await reply.update(screen)
                    slot.take_token(reply.token, reply.token_expires)
                else:
                    slot.message = await reply.send(screen, public=not slot.is_ephemeral)
                slot.shown, slot.failures, slot.is_barred = screen.digest, 0, False
        finally:
            self.slot_done(display, slot)

    # Things that happen around a table

    def refresh(self, display: Display) -> None:
        if not self.keeper.holds(display):
            return
        table = display.table
        if table.state is not None:
            self._add_game_messages(display)
        if table.ending == "gone":
            self._drop_public(display)
        for slot in display.slots.copy():
            self._courier.sync(display, slot)
        self.keeper.tidy(display)

    def sync(self, display: Display, slot: Slot) -> None:
        self._courier.sync(display, slot)

    async def repaint_all(self) -> None:
        """After a start or a reconnection."""
        for display in list(self.displays.values()):
            for slot in display.slots:
                slot.stop_waiting()
            self.refresh(display)
            await asyncio.sleep(0)  # presses come first

    def try_again(self, display: Display) -> None:
        """Cuts short the wait of refused messages, when there is reason to think that the bar has been lifted."""
        for slot in [slot for slot in display.slots if slot.retry and slot.is_barred]:
            slot.stop_waiting()
            self._courier.sync(display, slot)

    def message_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        if (display := self.in_channel(channel_id)) and (slot := display.find("table")) and slot.message in message_ids:
            display.replace(slot)
            self._courier.drop(display, slot)
            self.refresh(display)

    def contact_changed(self, user_id: int, contact: people.Contact) -> None:
        for display in self.displays.values():
            if display.table.is_playing and display.table.seat_of(user_id) is not None:
                self._route_hand(display, user_id, contact)
                self.refresh(display)

    async def erase(self, user_id: int) -> None:
        for display in [display for display in self.displays.values() if display.erase(user_id)]:
            await self.keeper.save(display)
            self.refresh(display)

    # The courier's listener

    def slot_done(self, display: Display, slot: Slot) -> None:
        table = display.table
        if slot.kind == "table" and table.paused and slot.shown and not slot.failures:
            self._chore(display, "resume", lambda: self._service.change(table.id, turns.pause, None))
        waiting = [other for other in display.slots if other.is_stale and (not other.exists or other.kind == "old")]
        for each in dict.fromkeys((slot, *waiting)):
            self._courier.sync(display, each)
        self.keeper.tidy(display)

    def dm_channel_changed(self, user_id: int, channel_id: int | None) -> None:
        self._remember(people.remember_dm_channel, user_id, channel_id)

    def dms_failed(self, display: Display, user_id: int, fault: Fault) -> None:
        wait = DMS_THROTTLED_SECONDS if fault is Fault.DMS_THROTTLED else DMS_CLOSED_SECONDS
        self._remember(people.remember_closed_dms, user_id, self._clock.now() + wait)
        if user_id not in display.advised and display.table.is_playing:
            display.advised.append(user_id)
            if not display.add_follow_up("advice", user_id, self._clock.now()):
                display.add_public("advice", user_id)
            self._hand_in_channel(display, user_id)

    def table_failed(self, display: Display, error: DiscordError) -> None:
        table = display.table
        if (reason := permissions.obstacle(self._client, table.place, error)) != table.paused:
            log.warning("table %d is paused by %s", table.id, reason)
            self._chore(display, "pause", lambda: self._service.change(table.id, turns.pause, reason))

    def channel_gone(self, display: Display) -> None:
        self._drop_public(display)
        self._chore(display, "close", lambda: self._service.end(display.table.id, "gone"))

    def _drop_public(self, display: Display) -> None:
        display.is_channel_gone = True
        for slot in [slot for slot in display.slots if slot.channel == display.table.place.channel_id]:
            self._courier.drop(display, slot)

    def _changed(self, table: Table) -> None:
        if (display := self.displays.get(table.id)) is None:
            return
        display.table = table
        if "refresh" not in display.chores:
            # Soon rather than now: the press that caused the change is about to claim its own message.
            display.chores.add("refresh")
            asyncio.get_running_loop().call_soon(self._refresh_after_change, display)

    def _refresh_after_change(self, display: Display) -> None:
        display.chores.discard("refresh")
        self.refresh(display)

    def _add_game_messages(self, display: Display) -> None:
        table = display.table
        if table.ending:
            if display.summary is None:
                self._chore(display, "summary", lambda: self._summarise(display))
            return
        if not display.are_hands_sent:
            self._chore(display, "hands", lambda: self._send_hands(display))
        if display.deal != table.state.number:
            is_new_deal = display.deal > 0 or not table.moves  # rather than a restart
            display.deal, display.emoji, display.notice = table.state.number, self.emoji.ids, ""
            if is_new_deal and (slot := display.find("table")) and self._should_move(display, slot):
                display.replace(slot)
        if table.paused:
            display.notice = f"The clock was stopped by {table.paused}."
        turn = table.turn
        if turn.nudged and display.last_nudge != turn.first_move and (person := table.seats[table.state.turn].person):
            display.last_nudge = turn.first_move
            display.add_public("nudge", person.id, turn.first_move)

    def _should_move(self, display: Display, slot: Slot) -> bool:
        age = self._clock.now() - discord.utils.snowflake_time(slot.message).timestamp() if slot.message else 0
        is_brisk = display.table.timer < turns.NUDGE_AT_ONCE_FROM
        return display.chatter >= BURIED_UNDER or (is_brisk and age > OLD_MESSAGE_SECONDS and display.table.moves > 0)

    async def _send_hands(self, display: Display) -> None:
        contacts = await self._database.read(people.contacts, [person.id for person in display.table.people])
        for user_id, contact in contacts.items():
            self._route_hand(display, user_id, contact)
        display.are_hands_sent = True

    def _route_hand(self, display: Display, user_id: int, contact: people.Contact) -> None:
        slot = display.find("dm", user_id)
        if not contact.takes_dms(self._clock.now()):
            if slot:
                display.retire(slot)
            self._hand_in_channel(display, user_id)
        elif not slot:
            serial = display.table.revision if display.are_hands_sent else 0
            display.add(Slot("dm", user_id, contact.dm_channel_id, serial=serial))

    def _hand_in_channel(self, display: Display, user_id: int) -> None:
        if not display.find("private", user_id):
            display.add_follow_up("private", user_id, self._clock.now())

    async def _summarise(self, display: Display) -> None:
        display.summary = await self._database.read(scoring.summarise, display.table)
        if not (display.is_channel_gone or display.find("result")):
            display.add_public("result")

    def _remember(self, write: Callable[..., None], *arguments: object) -> None:
        async def attempt() -> None:
            with suppress(StorageError):  # it only saves a request later
                await self._database.write(write, *arguments)

        self._background.spawn(attempt(), "remembering how to reach someone")

    def _chore(self, display: Display, name: str, work: Callable[[], Awaitable[object]]) -> None:
        self.keeper.chore(display, name, work, self.refresh)
