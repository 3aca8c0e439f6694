"""SIGKILLs at random moments under load. Run as `python -m benchmarks.soak`.

Tables of each game with one, two and four people open lobbies and play without rest, with limits on and 50 ms of
latency. At each table of four, one person's DMs are closed, and they press My hand once a game. One kill in ten falls
while the bot starts, and the others up to 1.5 s after it connects. Every tenth first waits for a move at every table,
so that the next restart cannot hide a stall. People repeat a press that got no answer, and never ask for a repaint.
After the last kill every game is played out, and what was pressed and answered is compared with the records. The seed
fixes the kills' delays and the people's choices; the shuffles and the scheduling differ from run to run.
"""

import asyncio
import json
import signal
import sqlite3
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from simcord.backend.models import Message

from benchmarks.common import LATENCY, Bench, Table, bench, is_taken, new_parser, run, show
from rules import verify
from tests.games import FACTS
from tests.harness.messages import buttons, labelled, moves, text
from tests.harness.player import Player
from tests.harness.room import Room
from tests.harness.waiting import FallsShortError, expect, until

PATIENCE_SECONDS = 300  # while kills keep coming
STALL_SECONDS = 20
SHORT = {game: facts.SHORT for game, facts in FACTS.items()} | {"ranter": {"lives": 2}, "twenty-nine": {"deals": 2}}
WITHOUT_DMS = slice(3, None)  # of a room's players
FAULTS = LOST, TWICE, UNASKED, RESULTS, LIVE, UNFINISHED, RECORDS, LEDGER, TOTALS, DAMAGE = (
    "answered moves lost",
    "moves answered twice",
    "people's moves that nobody pressed",
    "games without exactly one result message",
    "games with live buttons after the result",
    "games or tables left unfinished",
    "records that do not verify",
    "ledgers off zero, or off the final chips",
    "totals or ratings that differ from the results",
    "database faults",
)


class Press(NamedTuple):
    table: int
    number: int
    move: str
    user: int


@dataclass
class Soak:
    world: Bench
    is_up: asyncio.Event = field(default_factory=asyncio.Event)
    is_ending: bool = False
    pressed: set[Press] = field(default_factory=set)
    answered: list[Press] = field(default_factory=list)
    results: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))  # messages, by table
    seen: Counter[str] = field(default_factory=Counter)
    faults: defaultdict[str, list[object]] = field(default_factory=lambda: defaultdict(list))
    idle: set[Room] = field(default_factory=set)  # have yet to move since a restart
    slowest_recovery: float = 0.0

    async def kill_once(self, random: Random, awaited: list[Table]) -> None:
        wire, bot = self.world.wire, self.world.bot
        is_early, delay, process = random.random() < 0.1, random.random(), await bot.launch()
        if awaited or not is_early:
            await until(lambda: wire.shards or process.returncode is not None, "the bot did not connect", 30)
            self.is_up.set()
            self.idle, began = {table.room for table in awaited}, time.monotonic()
            with suppress(FallsShortError):
                await until(lambda: not self.idle, "", STALL_SECONDS)
            expect(not self.idle, "\n".join(("a table stalled after a restart", *map(self._describe, self.idle))))
            self.slowest_recovery = max(self.slowest_recovery, time.monotonic() - began)
        await asyncio.sleep(delay * (0.8 if is_early else 1.5))
        self.is_up.clear()
        expect(await bot.stop() == -signal.SIGKILL, "the bot ended by itself")
        await asyncio.sleep(LATENCY)  # answers already on their way still land
        for waiting in wire.answers.values():
            if not waiting.done():
                waiting.set_exception(TimeoutError())
        wire.answers.clear()

    def _describe(self, room: Room) -> str:
        shown = filter(None, (*room.public, *(player.hand for player in room.players)))
        with closing(sqlite3.connect(self.world.bot.database)) as db:
            stored = db.execute(_STORED, (room.channel.id,)).fetchall()
        return "\n".join((*(f"{message.id}: {text(message)!r}" for message in shown), *map(str, stored)))

    async def attend(self, table: Table) -> None:
        def watch(message: Message) -> None:
            if rematch := labelled(message, "Rematch"):
                self.results[int(rematch["custom_id"].split(":")[1])].add(message.id)

        room = table.room
        room.watch = watch
        while not self.is_ending:
            table.forget_old_games()
            await self._open(table)
            for player in room.players[WITHOUT_DMS]:
                await self._show_hand(player)
            while player := await room.next_turn(PATIENCE_SECONDS):
                await asyncio.sleep(room.random.uniform(0, 0.1))
                await self._move(player)
            shown = [*room.public, *(message for player in room.players for message in player.dms)]
            if live := [text(m) for m in shown if buttons(m) and m.id > table.since and not labelled(m, "Rematch")]:
                self.faults[LIVE].append(live)

    async def _open(self, table: Table) -> None:
        """Each step is chosen from what the channel shows, since any press may go unanswered."""
        room, host, last = table.room, table.room.host, table.room.table_id
        while True:
            await self.is_up.wait()
            if room.table_id != last and (room.newest_with("My hand") or room.is_over):
                return
            with suppress(FallsShortError):
                if not (lobby := room.newest_with("Start")):
                    await host.slash(f"play {table.game}", **table.options)
                elif absent := [player for player in room.players if player.shown not in text(lobby)]:
                    await absent[0].press(lobby, "Join")
                else:
                    await host.press(lobby, "Start")
            await asyncio.sleep(0.05)

    async def _show_hand(self, player: Player) -> None:
        while table := player.room.newest_with("My hand"):
            await self.is_up.wait()
            with suppress(FallsShortError):
                await player.press(table, "My hand")
                return

    async def _move(self, player: Player) -> None:
        if not (hand := player.hand) or not moves(hand):
            return
        button, shown = player.room.random.choice(moves(hand)), self.world.photograph(hand)
        _, table_id, number, move = button["custom_id"].split(":", 3)
        press, player.has_moved = Press(int(table_id), int(number), move, player.id), True
        self.pressed.add(press)
        for attempt in range(100):
            await self.is_up.wait()
            try:
                await player.press(hand, button, shown)
            except FallsShortError:
                self.seen["presses cut off by a kill, and repeated"] += 1
                continue
            if is_taken(player.last_answer):
                self.answered.append(press)
                self.idle.discard(player.room)
            else:
                self.seen["repeats refused as already made" if attempt else "stale presses refused"] += 1
            return
        raise FallsShortError(f"{press} is never answered")

    def audit(self, db: sqlite3.Connection) -> None:
        faults, made = self.faults, set()
        for game_id, game, written in db.execute("SELECT id, game, record FROM games JOIN records ON game_id = id"):
            self.seen[f"games of {game} finished"] += 1
            record, users = json.loads(written), dict(db.execute(_SEATS, (game_id,)))
            try:
                rules, steps = verify.game_of(record), list(verify.replay(record))
            except verify.RecordError as error:
                faults[RECORDS].append((game_id, error))
                continue
            for number, (state, move, _) in enumerate(steps):
                if state.turn in users and not rules.play.automatic(rules.view(state, state.turn)):
                    made.add(Press(game_id, number, move, users[state.turn]))
            chips = [chips for (chips,) in db.execute(_CHIPS, (game_id,))]
            if chips != (record["deals"][-1]["scores"] if rules.banked else []):
                faults[LEDGER].append(game_id)
        faults[LOST] += set(self.answered) - made
        faults[TWICE] += [key for key, times in Counter(press[:2] for press in self.answered).items() if times > 1]
        faults[UNASKED] += made - self.pressed
        started = {game_id for (game_id,) in db.execute("SELECT id FROM games")}
        faults[RESULTS] += [game_id for game_id in started | {*self.results} if len(self.results[game_id]) != 1]
        for fault, query in _MUST_BE_EMPTY:
            faults[fault] += db.execute(query)


_STORED = "SELECT t.snapshot, d.snapshot FROM tables t LEFT JOIN displays d ON table_id = id WHERE channel_id = ?"
_SEATS = "SELECT seat, user_id FROM results WHERE game_id = ?"
_CHIPS = "SELECT sum(chips) FROM ledger WHERE game_id = ? AND seat >= 0 GROUP BY seat ORDER BY seat"
_SUMS = "SELECT user_id, game, count(*), sum(won) FROM results {} GROUP BY 1, 2 EXCEPT SELECT user_id, game, {}"
_MUST_BE_EMPTY = (
    (UNFINISHED, "SELECT id FROM games EXCEPT SELECT game_id FROM records UNION SELECT id FROM tables"),
    (LEDGER, "SELECT game_id FROM ledger GROUP BY game_id, deal HAVING sum(chips) != 0"),
    (TOTALS, _SUMS.format("", "sum(played), sum(won) FROM totals GROUP BY 1, 2")),
    (TOTALS, _SUMS.format("WHERE rating IS NOT NULL", "played, won FROM ratings WHERE period = 'all'")),
    (DAMAGE, "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'"),
    (DAMAGE, "PRAGMA foreign_key_check"),
)


async def measure(command: str | None, kills: int, seed: int) -> None:
    began, random = time.monotonic(), Random(seed)
    async with bench(command, pace=0.02, latency=LATENCY, limits=True) as world:
        soak = Soak(world)
        tables = [await world.table(game, humans, **options) for game, options in SHORT.items() for humans in (1, 2, 4)]
        for table in tables:
            table.room.random.seed(random.random())
            for player in table.room.players[WITHOUT_DMS]:
                player.close_dms()
        await world.bot.start()
        await world.bot.stop()

        async def kill() -> None:
            for number in range(1, kills + 1):
                await soak.kill_once(random, [] if number % 10 else tables)
            soak.is_ending = True
            await world.bot.start()
            soak.is_up.set()

        await asyncio.gather(kill(), *map(soak.attend, tables))
        await asyncio.sleep(2)  # time for a second result to show itself
        expect(await world.bot.stop(signal.SIGTERM) == 0, "the bot did not stop cleanly")
        with closing(sqlite3.connect(world.bot.database)) as db:
            soak.audit(db)
        print(f"{kills} kills with seed {seed}, at {len(tables)} tables, in {time.monotonic() - began:.0f} s")
        for name, count in (("moves answered", len(soak.answered)), *sorted(soak.seen.items())):
            show(name, count, digits=0)
        show("slowest from connecting to a move at every table", soak.slowest_recovery, " s", digits=1)
        for fault in FAULTS:
            show(fault, len(soak.faults[fault]), most=0, digits=0)
        found = {fault: cases[:3] for fault, cases in soak.faults.items() if cases}
        expect(not found, str(found))


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.kills, arguments.seed), 180 + 6 * arguments.kills)
