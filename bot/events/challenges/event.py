"""Challenges as an event: making one, letting it lapse, and dealing its game once it is accepted."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import Any

from bot.chat import places
from bot.chat.context import Context
from bot.chat.delivery.board import Board
from bot.chat.delivery.messages import MAIN
from bot.chat.delivery.reply import Reply
from bot.chat.event import Event, Preference, Task
from bot.chat.screens.parts import Style, button, link
from bot.events.challenges import model, opening, store
from bot.events.challenges.board import ChallengeBoard
from bot.events.challenges.model import KIND, Challenge
from bot.store import codec, names, servers
from bot.store.games import PastGame
from bot.tables import pauses
from bot.tables.model import HouseRules, Person, RefusedError, Table
from bot.tables.opening import Request
from bot.tables.venue import Place
from rules.registry import GAMES
from rules.state import Deal
from rules.text import tr


class Challenges(Event):
    kind = KIND
    commands = ("challenge",)
    stored = (tr("your open challenges, and for a day those that were not taken up"),)

    def __init__(self, context: Context) -> None:
        self._context = context
        self._boards: dict[int, ChallengeBoard] = {}
        self._expires_at: float | None = 0.0  # when the oldest unanswered challenge is forgotten

    async def load(self) -> None:
        for challenge, display in await self._context.database.read(store.load):
            board = self._add(challenge if challenge.game_key in GAMES else replace(challenge, stage="closed"))
            board.restore(display, challenge.made)

    def restored(self, db: Connection, later: Connection, played_on: Collection[str], now: float) -> None:
        unchanged = [challenge for challenge, _ in store.load(later)]
        for challenge, _ in store.load(db):
            if challenge not in unchanged:
                store.save(db, replace(model.close(challenge), revision=challenge.revision + 1))

    def require(self, challenge_id: int) -> ChallengeBoard:
        if challenge_id not in self._boards:
            raise RefusedError(model.CLOSED)
        return self._boards[challenge_id]

    async def make(self, reply: Reply, place: Place, rival: Person, game_key: str, timer: int | None) -> None:
        """Two who challenge each other to the same game have agreed to it."""
        context, request = self._context, Request(reply.interaction.id, place, reply.person)
        new = await context.database.read(opening.new_challenge, request, context.clock.now(), rival, game_key, timer)
        if await context.membership.absent(place, [rival.id]):
            raise RefusedError(opening.UNAVAILABLE)
        if board := self._between(place.server_id, reply.user_id, rival.id):
            old = board.challenge
            if old.rival.id != reply.user_id or old.game_key != new.game_key or old.timer != new.timer:
                raise RefusedError(tr("There is already a challenge between you two: {link}", link=_link(board)))
            await self.accept(board, reply)
            await reply.say(tr("The challenge was accepted."))
            return
        await context.database.write(opening.add, new)
        board, self._expires_at = self._add(new), self._expires_at or new.lapses
        context.events.wake(self)
        if place.channel_id == reply.channel_id:
            async with board.answering("table", reply, is_new=True):
                return
        board.refresh()
        await reply.say(tr("Your challenge is posted: {link}", link=link(place)))

    async def accept(self, board: ChallengeBoard, reply: Reply) -> None:
        challenge = board.challenge
        model.accept(challenge, reply.person, reply.interaction.id)  # so that a stranger costs no request
        await self._context.database.read(opening.require_allowed, challenge)
        if await self._context.membership.absent(challenge.place, [challenge.challenger.id]):
            await board.change(model.close)
            raise RefusedError(model.CLOSED)
        await board.change(lambda it: model.accept(it, reply.person, reply.interaction.id))

    async def rematch(self, reply: Reply, place: Place, past: PastGame) -> bool:
        database = self._context.database
        if past.row.game not in GAMES or not await database.read(store.is_game_of_one, past.row.id):
            return False
        if past.seat_of(reply.user_id) is None:
            raise RefusedError(tr("Only the two who played can ask for a rematch. `/challenge` makes one of your own."))
        (rival_id,) = (result.user_id for result in past.results if result.user_id != reply.user_id)
        if rival_id is None:
            raise RefusedError(opening.UNAVAILABLE)
        known = await database.read(names.find, place.server_id, [rival_id])
        timer = codec.decode(HouseRules, past.row.rules).timer
        await self.make(reply, place, Person(rival_id, known[rival_id]), past.row.game, timer)
        return True

    def table_ended(self, db: Connection, table: Table, deals: Sequence[Deal], now: float) -> None:
        store.note_game(db, table.id)

    async def server_changed(self, server_id: int) -> None:
        settings = await self._context.database.read(servers.settings, server_id)
        for board in self._open():
            if board.challenge.place.server_id == server_id:
                await board.change(partial(model.follow_setting, has_purses=settings.has_purses))

    def agenda(self) -> Iterator[Task]:
        if self._expires_at is not None:
            yield Task(self._expires_at, "forgetting", self._expire)
        for challenge_id, board in self._boards.items():
            if board.challenge.stage == "open":
                yield Task(board.challenge.lapses, str(challenge_id), partial(board.change, model.lapse))
            elif board.challenge.stage == "accepted":
                yield Task(0, str(challenge_id), partial(self._deal, board))

    async def resume(self, since: float) -> None:
        """As for a lobby, a short outage is given back. After a long one, a challenge lapses when it said it would."""
        if (lost := self._context.clock.now() - since) <= pauses.LONG_SECONDS:
            for board in self._open():
                await board.change(lambda it: replace(it, lapses=it.lapses + lost))

    def boards(self) -> list[tuple[Place, Board]]:
        return [(board.challenge.place, board) for board in self._boards.values()]

    def place_gone(self, place_id: int) -> None:
        for board in list(self._boards.values()):
            if place_id in (board.challenge.place.server_id, board.challenge.place.channel_id):
                board.give_up()

    def preferences(self, db: Connection, user_id: int) -> list[Preference]:
        if store.refuses(db, user_id):
            switch = button(tr("Allow challenges"), "challenges", "on", style=Style.BLUE)
            return [Preference(tr("Nobody can challenge you."), switch)]
        return [Preference(tr("Others can challenge you."), button(tr("Refuse challenges"), "challenges", "off"))]

    async def refuse_all(self, user_id: int) -> None:
        for board in self._open():
            if board.challenge.rival.id == user_id:
                with suppress(RefusedError):
                    await board.change(lambda it: model.decline(it, user_id))

    async def export(self, user_id: int) -> dict[str, Any]:
        own = [board.challenge for board in self._boards.values() if board.challenge.involves(user_id)]
        listed = [_exported(challenge, user_id) for challenge in own]
        return {"challenges": listed, **await self._context.database.read(store.export, user_id)}

    async def erase(self, user_id: int) -> None:
        for board in list(self._boards.values()):
            if board.challenge.involves(user_id):
                await board.change(model.erase)
        await self._context.database.write(store.set_refusing, user_id, False)

    async def expel(self, server_id: int, channel_id: int | None, user_id: int) -> list[str]:
        if channel_id is None:
            await self.shut_out(server_id, user_id)
        return []

    async def shut_out(self, server_id: int, user_id: int) -> None:
        for board in list(self._boards.values()):
            if board.challenge.place.server_id == server_id and board.challenge.involves(user_id):
                await board.change(model.close)

    def _add(self, challenge: Challenge) -> ChallengeBoard:
        board = self._boards[challenge.id] = ChallengeBoard(self._context, challenge, self._changed)
        return board

    def _changed(self, board: ChallengeBoard) -> None:
        if board.is_settled:
            self._boards.pop(board.owner, None)
        self._context.events.wake(self)

    def _open(self) -> list[ChallengeBoard]:
        return [board for board in self._boards.values() if board.challenge.stage == "open"]

    def _between(self, server_id: int, one: int, other: int) -> ChallengeBoard | None:
        here = (board for board in self._open() if board.challenge.place.server_id == server_id)
        return next(
            (board for board in here if board.challenge.involves(one) and board.challenge.involves(other)), None
        )

    async def _expire(self) -> None:
        self._expires_at = await self._context.database.write(store.expire, self._context.clock.now())

    async def _deal(self, board: ChallengeBoard) -> None:
        """Each step is stored, so a restart carries on from the last."""
        context, challenge = self._context, board.challenge
        if challenge.table_place is None:
            place = await self._place_for(challenge)
            await board.change(lambda it: replace(it, table_place=place))
            return
        if not await context.database.read(store.was_dealt, challenge.id):
            now = context.clock.now()
            await context.tables.open(
                await context.database.read(opening.table_for, challenge, challenge.table_place, now)
            )
        await board.change(lambda it: replace(it, stage="dealt") if it.stage == "accepted" else it)

    async def _place_for(self, challenge: Challenge) -> Place:
        """A thread of its own. Where none can be made, the table stands beside whatever else is in the channel."""
        if challenge.place.parent_id is None:
            title = GAMES[challenge.game_key].title
            name = tr("{game} with {name}", game=title, name=challenge.challenger.names[0])
            with suppress(RefusedError):
                return await places.thread_for_table(self._context, challenge.place, name, title)
        return challenge.place


def _link(board: ChallengeBoard) -> str:
    message = board.messages.get(MAIN)
    return link(board.challenge.place, message.id if message else None)


def _exported(challenge: Challenge, user_id: int) -> dict[str, Any]:
    is_challenger = challenge.challenger.id == user_id
    person = challenge.challenger if is_challenger else challenge.rival
    return {
        "server_id": str(challenge.place.server_id),
        "game": challenge.game_key,
        "is_challenger": is_challenger,
        "names": person.names,
        "locale": person.locale,
        "made": challenge.made,
    }
