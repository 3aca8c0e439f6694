"""SIGKILLs at random moments, under load and a failing Discord. Run as `python -m benchmarks.soak`.

A table of each game, with one, two or four people as the seed has it, a group DM, a challenge, a tournament and a daily
deal are opened and played without rest, with limits on and 50 ms of latency. Each tournament's season is ended at the
next kill. A share of all requests meets a 5xx, a cut connection, a hang or a 429, and as many again meet one of the
first three after taking effect. At each table of four, one person's DMs are closed. One kill in ten falls while the bot
starts, and the others up to 2 s after it connects. Every tenth first waits for a move at every table, so that the next
restart cannot hide a stall. People repeat a press that got no answer, and follow a ping that leads to their hand, but
on a server never ask for a repaint. After the last kill everything is played out, and what was pressed and answered is
compared with the records. The seed fixes the kills' delays; the shuffles and the scheduling differ from run to run.
"""

import asyncio
import signal
import sqlite3
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from itertools import cycle, islice, takewhile
from random import Random

from simcord.backend.models import Message

from benchmarks.common import LATENCY, Bench, Table, bench, new_parser, run, show
from tests.events.tournaments.evening import Evening
from tests.games import FACTS
from tests.harness.audit import FAULTS, LIVE, RESULTS, Audit
from tests.harness.messages import buttons, is_advice, moves, table_id_on, text, with_id
from tests.harness.parties import ChallengeParty, GroupParty
from tests.harness.player import Player
from tests.harness.presser import Presser
from tests.harness.room import Room
from tests.harness.waiting import FallsShortError, expect, until
from tests.loopback.wire import DROP, HANG, Wire

PATIENCE_SECONDS = 300  # while kills keep coming
STALL_SECONDS = 45
SHORT = {game: facts.SHORT for game, facts in FACTS.items()} | {"ranter": {"lives": 2}}
WITHOUT_DMS = slice(3, None)  # of a room's players
KEPT_GAMES = 40  # in a channel; the bot may still be looking for the result of one of them
LATE_FAULTS = (500, 502, 503, DROP, HANG)
_STORED = "SELECT t.snapshot, d.snapshot FROM tables t LEFT JOIN displays d ON table_id = id WHERE channel_id = ?"


class Soak:
    def __init__(self, world: Bench, random: Random) -> None:
        world.random, world.is_up = random, asyncio.Event()  # as the parties expect of a world that crashes
        self.world, self.audit = world, Audit()
        self._presser = Presser(world, self.audit)
        self.is_ending = False
        self.idle: set[Room] = set()  # have yet to move since a restart
        self.slowest_recovery = 0.0
        self._crowned: list[Room] = []  # whose season ends at the next kill
        self.seasons_ended: list[Room] = []

    async def kill_once(self, random: Random, awaited: list[Table]) -> None:
        wire, bot = self.world.wire, self.world.bot
        is_early, delay, process = random.random() < 0.1, random.random(), await bot.launch()
        if awaited or not is_early:
            await until(lambda: wire.shards or process.returncode is not None, "the bot did not connect", 30)
            self.world.is_up.set()
            self.idle, began = {table.room for table in awaited}, time.monotonic()
            with suppress(FallsShortError):
                await until(lambda: not self.idle, "", STALL_SECONDS)
            expect(not self.idle, "\n".join(("a table stalled after a restart", *map(self._describe, self.idle))))
            self.slowest_recovery = max(self.slowest_recovery, time.monotonic() - began)
        await asyncio.sleep(delay * (0.8 if is_early else 2))
        self.world.is_up.clear()
        expect(await bot.stop() == -signal.SIGKILL, "the bot ended by itself")
        await asyncio.sleep(LATENCY)  # answers already on their way still land
        for waiting in wire.answers.values():
            if not waiting.done():
                waiting.set_exception(TimeoutError())
        wire.answers.clear()
        while self._crowned:
            self.seasons_ended.append(room := self._crowned.pop())
            self.world.query("UPDATE seasons SET ends = ? WHERE server_id = ?", int(time.time()) + 1, room.guild.id)

    def _describe(self, room: Room) -> str:
        told = [message for player in room.players for message in (player.hand, *player.private[-2:])]
        shown = filter(None, (*room.public[-4:], *told))
        with closing(sqlite3.connect(self.world.bot.database)) as db:
            stored = db.execute(_STORED, (room.channel.id,)).fetchall()
        return "\n".join((*(f"{message.id}: {text(message)!r}" for message in shown), *map(str, stored)))

    async def attend(self, table: Table) -> None:
        room = table.room
        room.watch = self._note_result

        def live() -> list[str]:
            shown = [*room.public, *(message for player in room.players for message in player.dms)]
            return [text(m) for m in shown if m.id > table.since and buttons(m) and not with_id(m, "rematch:")]

        starts: list[int] = []
        while not self.is_ending:
            starts.append(self.world.backend.snowflake())
            table.since = starts[-KEPT_GAMES:][0]
            table.forget_old_games()
            await self._open(table)
            while player := await self._next_turn(room):
                await self._move(player, player.hand)
            with suppress(FallsShortError):
                await until(lambda: not live(), "", PATIENCE_SECONDS)
            self.audit.faults[LIVE] += live()

    async def attend_tournaments(self) -> None:
        while not self.is_ending:
            await self._attend_tournament(Evening(await self.world.room(6)))

    async def _attend_tournament(self, evening: Evening) -> None:
        room, host = evening.room, evening.host
        await evening.appoint_host()
        await self._insist(partial(host.slash, "tournament open", game="ranter", rounds=2), lambda: evening.live)
        await self._insist(partial(host.slash, "tournament rules", rule="lives", value="1"))
        for player in evening.players:
            await self._insist(partial(player.press_on_table, "enter:"))
        await self._insist(partial(host.press_on_table, "begin:"), lambda: not room.newest_with("begin:"))

        def turns() -> list[tuple[Player, Message]]:
            return [(player, hand) for player in evening.players for hand in player.hands if moves(hand)]

        while not evening.crowns:
            await until(lambda: evening.crowns or turns(), "a tournament stalled", PATIENCE_SECONDS)
            await asyncio.gather(*(self._move(*turn) for turn in turns()))
        self._note_results_in(evening.threads)
        self._crowned.append(room)
        self.audit.faults[RESULTS] += evening.crowns[1:]
        self.audit.seen["tournaments finished"] += 1

    async def attend_challenges(self) -> None:
        while not self.is_ending:
            room = await self.world.room(2)
            await ChallengeParty(room, self.audit, "ranter").play(PATIENCE_SECONDS)
            self._note_results_in([room, *room.threads])

    async def attend_group_dms(self) -> None:
        for game in takewhile(lambda _: not self.is_ending, cycle(SHORT)):
            room = await self.world.group(2)
            await GroupParty(room, self.audit, game, timer=0).play(PATIENCE_SECONDS)
            self._note_result(room.result)  # the last alone, since there a crash may double it
            self.audit.seen["games in group DMs"] += 1

    async def attend_daily_deals(self, room: Room) -> None:
        while not self.is_ending:
            await self._try_daily_deal(room.add_player())
            self.audit.seen["daily deals finished"] += 1

    async def _try_daily_deal(self, player: Player) -> None:
        def newest() -> Message | None:
            return next((message for message in reversed(player.private) if buttons(message)), None)

        while not with_id(newest(), "share:"):
            await self._insist(partial(player.slash, "daily"), newest)
            await self._move(player, newest())

    def _note_results_in(self, rooms: Iterable[Room]) -> None:
        for room in rooms:
            room.watch = self._note_result
            for message in room.public:
                self._note_result(message)

    def _note_result(self, message: Message) -> None:
        if button := with_id(message, ("record:", "rematch:")):
            self.audit.results[int(table_id_on(button))].add(message.id)

    async def _insist(self, act: Callable[[], Awaitable[object]], is_done: Callable[[], object] | None = None) -> None:
        """Until it shows, or failing a way to see that, until it is answered."""
        while not (is_done and is_done()):
            await self.world.is_up.wait()
            with suppress(FallsShortError):
                await act()
                if not is_done:
                    return
            await asyncio.sleep(0.05)

    async def _open(self, table: Table) -> None:
        room, host, last = table.room, table.room.host, table.room.table_id

        async def next_step() -> None:
            if not (lobby := room.newest_with("start:")):
                await host.slash(f"play {table.game}", **table.options)
            elif absent := [player for player in room.players if player.shown not in text(lobby)]:
                await absent[0].press(lobby, "join:")
            else:
                await host.press(lobby, "start:")

        await self._insist(next_step, lambda: room.table_id != last and (room.newest_with("My hand") or room.is_over))

    async def _next_turn(self, room: Room) -> Player | None:
        """Meanwhile, those who are told to play from the channel do so."""
        for _ in range(PATIENCE_SECONDS):
            with suppress(FallsShortError):
                return await room.next_turn(1)
            for ping in room.pings:
                if is_advice(ping) and self.world.is_up.is_set():
                    with suppress(FallsShortError):
                        await next(p for p in room.players if p.id in ping.ping_user_ids).press(ping, "hand:")
        raise FallsShortError(f"nobody has a move\n{self._describe(room)}")

    async def _move(self, player: Player, hand: Message | None) -> None:
        await asyncio.sleep(player.room.random.uniform(0.05, 0.15))
        if hand and moves(hand):
            player.has_moved = True
            if await self._presser.move(player, hand):
                self.idle.discard(player.room)


def afflict(wire: Wire, dice: Random, share: float) -> None:
    """Logging in is spared, or most runs would end before they had connected."""

    def roll(faults: tuple[int, ...], method: str, path: str) -> int | None:
        is_play = path.startswith(("/channels/", "/webhooks/", "/interactions/", "/users/@me/channels"))
        return dice.choice(faults) if is_play and dice.random() < share else None

    long_wait = 429, {"message": "You are being rate limited.", "retry_after": 6, "global": False}
    wire.fault, wire.late_fault = partial(roll, (*LATE_FAULTS, 429)), partial(roll, LATE_FAULTS)
    wire.refusal = lambda request: long_wait if roll((0, 0, 0, 0, 429), request.method, request.path) else None


async def measure(command: str | None, kills: int, share: float, seed: int) -> None:
    began, random = time.monotonic(), Random(seed)
    async with bench(command, pace=0.02, latency=LATENCY, limits=True) as world:
        soak, daily_room = Soak(world, Random(seed)), await world.room(0)
        world.outside.is_allowed = True
        people = islice(cycle((4, 2, 1)), seed, seed + len(SHORT))
        tables = [
            await world.table(game, humans, **options)
            for (game, options), humans in zip(SHORT.items(), people, strict=True)
        ]
        for table in tables:
            table.room.random.seed(random.random())
            for player in table.room.players[WITHOUT_DMS]:
                player.close_dms()
        await world.start()
        await world.bot.stop()
        afflict(world.wire, Random(seed), share)

        async def kill() -> None:
            for number in range(1, kills + 1):
                await soak.kill_once(random, [] if number % 10 else tables)
            soak.is_ending = True
            await world.bot.start()
            world.is_up.set()

        events = soak.attend_tournaments(), soak.attend_daily_deals(daily_room)
        elsewhere = soak.attend_challenges(), soak.attend_group_dms()
        await asyncio.gather(kill(), *events, *elsewhere, *map(soak.attend, tables))
        with suppress(FallsShortError):  # the audit names what is left
            await until(lambda: not world.query("SELECT id FROM tables"), "", STALL_SECONDS)
        expect(await world.bot.stop(signal.SIGTERM) == 0, "the bot did not stop cleanly")
        audit, counts = soak.audit, world.wire.counts
        with closing(sqlite3.connect(world.bot.database)) as db:
            audit.compare(db)
        posts = [sum(bool(with_id(each, "seasonof:")) for each in room.public) for room in soak.seasons_ended]
        audit.faults[RESULTS] += [f"a season had {count} posts" for count in posts if count != 1]
        audit.seen["seasons ended"] = len(posts)
        expect(not world.outside.trespasses, f"requests made without the right: {world.outside.trespasses[:3]}")
        print(f"{kills} kills with seed {seed}, at {len(tables)} tables, in {time.monotonic() - began:.0f} s")
        show("requests that failed", sum(counts[str(fault)] for fault in (*LATE_FAULTS, 429)), digits=0)
        for name, count in (("moves answered", len(audit.answered)), *sorted(audit.seen.items())):
            show(name, count, digits=0)
        show("slowest from connecting to a move at every table", soak.slowest_recovery, " s", digits=1)
        for fault in FAULTS:
            show(fault, len(audit.faults[fault]), most=0, digits=0)
        found = {fault: cases[:3] for fault, cases in audit.faults.items() if cases}
        expect(not found, str(found))


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--faults", type=float, default=0.03, help="the share of requests that fail outright")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.kills, arguments.faults, arguments.seed), 400 + 10 * arguments.kills)
