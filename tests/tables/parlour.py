"""The table service on real SQLite, with no Discord."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count

from bot.runtime.clock import Background
from bot.store.database import Database
from bot.tables import lobby, opening, turns
from bot.tables.model import HouseRules, Person
from bot.tables.outages import Outages
from bot.tables.service import TableService
from bot.tables.thinker import Thinker
from bot.tables.timekeeper import Timekeeper
from bot.tables.venue import Place
from rules.registry import GAMES
from tests.tables.clock import ManualClock


class Parlour:
    def __init__(self, path, pace=0):
        self.path, self.pace, self.clock, self.ids = path, pace, ManualClock(), count(1000)

    async def __aenter__(self):
        self.database = await Database(self.path).__aenter__()
        background, self.thinker = Background(), Thinker()
        self.outages = Outages(self.database, self.clock, background)
        self.service = TableService(self.database, self.outages, self.clock, lambda *_: None)
        self.timekeeper = Timekeeper(
            self.service, self.thinker, self.outages, self.database, self.clock, background, self.pace
        )
        self.service.watchers.append(self.timekeeper.watch)
        self.outages.listeners.append(self.timekeeper)
        await self.outages.load()
        await self.service.load()
        self.timekeeper.load()
        await self.outages.end()
        await self.settle()
        return self

    async def __aexit__(self, *exception):
        self.timekeeper.close()
        self.thinker.close()
        await self.settle()
        await self.database.__aexit__()

    async def restart(self):
        await self.__aexit__()
        await self.__aenter__()

    async def settle(self):
        while others := asyncio.all_tasks() - {asyncio.current_task(), *self.clock.sleepers}:
            done, _ = await asyncio.wait(others, timeout=0.05)
            for task in done:
                if not task.cancelled():
                    task.result()

    async def wait(self, seconds):
        self.clock.advance(seconds)
        await self.settle()

    async def open(self, game, host=1, channel=1, timer=None, level=None, **options):
        request = opening.Request(next(self.ids), Place(1, channel), Person(host))
        house = HouseRules(options, timer, level)
        return await self.service.open(
            await self.database.read(opening.new_table, request, self.clock.now(), GAMES[game], house)
        )

    async def start(self, game, people, **choices):
        table = await self.open(game, **choices)
        for user_id in range(2, people + 1):
            await self.service.change(table.id, lobby.join, Person(user_id))
        return await self.service.start(table.id, 1, "start")

    def press(self, table, choice=0):
        """The move that a player on turn could press on seeing `table`."""
        awaited = turns.awaited(table)
        index = awaited[choice % len(awaited)]
        moves, user_id = table.game.moves(table.game.view(table.state, index)), table.seats[index].person.id
        return self.service.move(table.id, user_id, turns.decision(table, index), moves[choice % len(moves)])

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()
