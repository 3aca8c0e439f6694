"""Calling those who asked to a lobby or a sign-up, and taking the call back once nobody more is wanted."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from bot.chat import permissions
from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.event import Event, SignUp, Task
from bot.chat.handlers.opening import link_to
from bot.chat.handlers.tables import is_open
from bot.events.notify import store
from bot.events.notify.board import CallBoard
from bot.events.notify.store import Call
from bot.tables.model import Table
from bot.tables.venue import Place

SETTLING_SECONDS = 20  # a lobby that starts or closes sooner was not waiting for anyone
STALE_SECONDS = 600  # after an outage this long, a lobby's host has probably gone
RESTING_SECONDS = 600  # after a call to one game in one channel, so that opening it again does not ping 50 more
MOST_PINGED = 50


class Notify(Event):
    kind = "notify"
    commands = ("notify",)

    def __init__(self, context: Context) -> None:
        self._context = context
        self._due: dict[int, float] = {}  # calls yet to be made, by their lobby's or sign-up's id
        self._calls: dict[int, CallBoard] = {}
        self._resting: dict[tuple[int, str | None], float] = {}  # until when, by channel and game

    async def load(self) -> None:
        for call in await self._context.database.read(store.calls):
            self._add(call).restore(call.display, call.made)
        for table in self._context.tables.live():
            if table.is_lobby and table.id not in self._calls:
                self._due[table.id] = table.opened + SETTLING_SECONDS

    async def resume(self, since: float) -> None:
        oldest = self._context.clock.now() - STALE_SECONDS
        for call_id, at in list(self._due.items()):
            if at < oldest and self._context.tables.get(call_id):
                del self._due[call_id]
        for call_id in list(self._calls):
            self._show(call_id)

    def table_changed(self, table: Table) -> None:
        if table.is_lobby and table.revision == 0:
            self._call_at(table.id, table.opened + SETTLING_SECONDS)
        elif table.id in self._calls:
            self._show(table.id)

    def sign_up_opened(self, sign_up: SignUp) -> None:
        self._call_at(sign_up.id, self._context.clock.now())

    def sign_up_changed(self, sign_up_id: int) -> None:
        if sign_up_id in self._calls:
            self._show(sign_up_id)

    def agenda(self) -> Iterator[Task]:
        for call_id, at in self._due.items():
            yield Task(at, f"calling to {call_id}", partial(self._call, call_id))

    def boards(self) -> Iterable[tuple[Place, Board]]:
        return [(board.call.place, board) for board in self._calls.values()]

    async def export(self, user_id: int) -> dict[str, Any]:
        return {"subscriptions": await self._context.database.read(store.export, user_id)}

    async def erase(self, user_id: int) -> None:
        await self._context.database.write(store.erase, user_id)
        for board in list(self._calls.values()):
            board.leave_out(user_id)

    def _call_at(self, call_id: int, at: float) -> None:
        self._due[call_id] = at
        self._context.events.wake(self)

    def _add(self, call: Call) -> CallBoard:
        board = self._calls[call.id] = CallBoard(self._context, call, lambda: self._calls.pop(call.id, None))
        return board

    def _show(self, call_id: int) -> None:
        self._calls[call_id].follow(self._still_open(call_id))
        self._calls[call_id].refresh()

    def _still_open(self, call_id: int) -> SignUp | None:
        context = self._context
        if (table := context.tables.get(call_id)) and is_open(table):
            present = (*table.attending, *table.guests.removed)
            return SignUp(table.id, table.place, present, table.game_key, link_to(context, table))
        return next((each for event in context.events for each in event.sign_ups() if each.id == call_id), None)

    async def _call(self, call_id: int) -> None:
        if sign_up := self._still_open(call_id):
            await self._ping(sign_up)
        self._due.pop(call_id, None)

    async def _ping(self, sign_up: SignUp) -> None:
        context, place, now = self._context, sign_up.place, self._context.clock.now()
        self._resting = {subject: until for subject, until in self._resting.items() if until > now}
        channel_id = place.parent_id or place.channel_id  # a ping in a thread would add its readers to it
        if place.is_private_thread or not permissions.may_post(context.client, channel_id):
            return
        if (channel_id, sign_up.game_key) in self._resting:
            return
        due = await context.database.read(store.due, place.server_id, sign_up.game_key, sign_up.present, now)
        able = [user_id for user_id in due[:MOST_PINGED] if await context.membership.can_see(place, user_id)]
        if not (able and self._still_open(sign_up.id)):
            return
        where = Place(place.server_id, channel_id, locale=place.locale)
        if call := await context.database.write(store.add_call, sign_up.id, where, able, now):
            self._resting[channel_id, sign_up.game_key] = now + RESTING_SECONDS
            self._add(call)
            self._show(call.id)
