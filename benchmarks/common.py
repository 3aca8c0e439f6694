"""What the benchmarks share: a loopback Discord that forgets old games, tables in play, and the figures' layout.

The bot is driven only from outside, so `--command` can name any installed Parlour in place of this checkout.

An answer is timed from the press leaving the loopback Discord until the bot's callback has taken effect there. A
handover is timed from the same moment until a person's move buttons are live. CPU and memory are read from /proc.
"""

import argparse
import asyncio
import gc
import logging
import math
import shlex
import signal
import statistics
import tempfile
import time
from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator, Collection, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import cycle, islice, pairwise
from pathlib import Path
from random import Random
from typing import Any, Self

from simcord.backend.models import Message

from rules.cards import PACK
from rules.registry import GAMES
from tests.games import FACTS
from tests.harness.loopback import Bot, LoopbackWorld
from tests.harness.player import Answer
from tests.harness.room import Room
from tests.harness.waiting import FallsShortError, expect, until
from tests.loopback.api import Request
from tests.loopback.wire import Wire

SEATS = 4
LATENCY = 0.05
MOVE_SECONDS = 1.2
STUCK_SECONDS = 60
QUEUED_SECONDS = 180  # 2,000 hands that have no token yet take 45 s at Discord's limit, and a retry queues again
NORMAL_PACE = 1.5
OPENED_AT_ONCE = 8
SECONDS_TO_START_A_TABLE = 0.0004
LONGEST: dict[str, dict[str, Any]] = {game: facts.LONG | {"timer": 0} for game, facts in FACTS.items()}
LONGEST["twenty-nine"]["passing"] = True  # so that every turn is a press
LOCALES = ("en-US", "de", "es-ES", "fr", "pt-BR", "ru", "tr", "ja")


class Discord(Wire):
    def __init__(self, **network: Any) -> None:
        super().__init__(**network)
        self._asked: defaultdict[int, deque[int]] = defaultdict(deque)  # interactions, by channel
        self.backend.subscribers.append(self._note)

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        (site,) = self._runner.sites
        with site._server.sockets[0].dup() as listener:
            listener.listen(4096)  # Discord would not drop a burst of new connections
        return self

    def forget(self, channel_id: int, before: int) -> None:
        """Drops a channel's messages and interactions with ids below `before`."""
        messages, asked = self.backend.messages[channel_id], self._asked[channel_id]
        for message_id in [message_id for message_id in messages if message_id < before]:
            del messages[message_id]
        while asked and asked[0] < before:
            del self.backend.interaction_tokens[self.backend.interactions.pop(asked.popleft()).token]

    async def sweep(self) -> None:
        backend = self.backend
        while True:
            await asyncio.sleep(2)
            backend.cdn._blobs.clear()
            backend._reserved_ids.clear()
            backend._sequences = dict([backend._sequences.popitem()] if backend._sequences else [])
            for key in [key for key, (ends, _) in self._windows.items() if ends < time.monotonic()]:
                del self._windows[key]
            for nonce, (_, sent) in list(self.api.nonces.items()):
                if int(sent["id"]) not in backend.messages[int(sent["channel_id"])]:
                    del self.api.nonces[nonce]

    def _note(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            self._asked[int(payload["channel_id"])].append(int(payload["id"]))

    def _serve(self, request: Request) -> tuple[int, Any]:
        self.backend.http_requests.clear()
        return super()._serve(request)


class Process(Bot):
    def family(self) -> list[int]:
        """The bot's process id, then those of its workers."""
        assert self.process
        found = [self.process.pid]
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int(stat.read_text().rpartition(")")[2].split()[1]) == self.process.pid:
                    found.append(int(stat.parent.name))
        return found

    def mebibytes(self, measure: str = "VmRSS") -> list[float]:
        """For each of the family: VmRSS, its peak VmHWM, or Pss, which divides shared pages among their users."""
        files = [Path(f"/proc/{pid}/{'smaps_rollup' if measure == 'Pss' else 'status'}") for pid in self.family()]
        return [int(file.read_text().partition(f"\n{measure}:")[2].split()[0]) / 1024 for file in files]


@dataclass(eq=False)
class Table:
    """A room, and the game that it plays again and again."""

    room: Room
    game: str
    options: dict[str, Any]
    computers: int = 0
    since: int = 0  # messages up to this id belong to earlier games

    def forget_old_games(self) -> None:
        """Before a new game: all but the latest, whose messages the bot may still be writing."""
        wire, room = self.room.world.wire, self.room
        assert isinstance(wire, Discord)
        for channel_id in filter(None, [room.channel.id, *(wire.backend.dm_channels.get(p.id) for p in room.players)]):
            wire.forget(channel_id, self.since)
        self.since = wire.backend.snowflake()

    async def open(self) -> None:
        self.forget_old_games()
        await self.room.start(self.game, self.computers, **self.options)


@dataclass
class Sample:
    """What was seen in one spell of play. Times are in seconds."""

    answers: list[float] = field(default_factory=list)  # one for each move that was taken
    handovers: list[float] = field(default_factory=list)
    lags: list[float] = field(default_factory=list)  # each table's longest time without a repaint
    counts: Counter[str] = field(default_factory=Counter)  # requests by kind, and by status
    unanswered: int = 0
    refused: int = 0
    games: int = 0
    first_answered: float = math.inf  # by `time.perf_counter`, as is the next
    last_missed: float = 0.0  # when the last unanswered press was made
    seconds: float = 0.0
    bot_cpu: float = 0.0
    discord_cpu: float = 0.0

    @property
    def moves(self) -> int:
        return len(self.answers)

    def a_move(self, *kinds: str) -> float:
        return sum(self.counts[kind] for kind in kinds) / self.moves

    def __str__(self) -> str:
        return (
            f"{self.moves:,} moves in {self.seconds:.0f} s ({self.moves / self.seconds:.0f} a second), "
            f"{self.games} games ended, {self.unanswered} presses unanswered, {self.refused} refused; of a core, "
            f"the bot used {self.bot_cpu / self.seconds:.0%} and the loopback {self.discord_cpu / self.seconds:.0%}"
        )


class Bench(LoopbackWorld):
    wire: Discord
    bot: Process

    async def table(self, game: str, humans: int = SEATS, locale: str = "en-US", **options: Any) -> Table:
        """In a server of its own, with computers in the seats left over. A game for two has two."""
        seats = min(SEATS, GAMES[game].seats[-1])
        humans = max(seats - (SEATS - humans), 1)
        room = await self.room(humans, locale=locale)
        room.random = Random(len(self.rooms))
        return Table(room, game, options, seats - humans)

    async def start(self) -> None:
        await self.bot.start()
        await until(lambda: len(self.wire.backend.application_emojis) >= len(PACK), "no card faces were uploaded", 60)

    async def fall_quiet(self) -> None:
        """Waits for a second without requests, for a minute at most."""
        for _ in range(STUCK_SECONDS):
            before = self.wire.counts.total()
            await asyncio.sleep(1)
            if self.wire.counts.total() == before:
                return

    async def open(self, opened: Sequence[Table]) -> None:
        """Through /play and the lobby, with limits off meanwhile, until every table awaits a person."""
        limits, self.wire.limits = self.wire.limits, False
        places = asyncio.Semaphore(OPENED_AT_ONCE)

        async def open_one(table: Table) -> None:
            async with places:  # the bot paces first hands, so more at once would only queue
                await table.open()
                await table.room.next_turn(STUCK_SECONDS)

        await asyncio.gather(*map(open_one, opened))
        await self.fall_quiet()
        self.wire.limits = limits

    async def play(
        self, played: Sequence[Table], period: float, seconds: float, *, presses: float = math.inf, again: bool = True
    ) -> Sample:
        """A random legal move at each table, `period` (± 8%) after its last, or as soon after as its buttons allow.

        It ends after `seconds` or `presses`. With `again`, a table whose game ends starts another.
        """
        sample, counts = Sample(), self.wire.counts.copy()
        gc.freeze()  # or collecting the loopback's heap would show as slow answers
        # Starting thousands of tasks holds up the loopback, which would show as a burst of slow answers.
        began = time.perf_counter() + len(played) * SECONDS_TO_START_A_TABLE
        bot_cpu, own_cpu = self.bot.cpu_seconds(), time.process_time()

        async def at(table: Table, due: float) -> None:
            room, pressed, painted = table.room, None, [due]

            def watch(_: Message) -> None:
                painted.append(time.perf_counter())

            room.watch = watch
            while True:
                player = await room.next_turn(QUEUED_SECONDS)
                if player and pressed:
                    sample.handovers.append(time.perf_counter() - pressed)
                elif pressed:
                    sample.games += 1
                pressed, due = None, max(due, time.perf_counter())
                if due > began + seconds or sample.moves >= presses or not (player or again):
                    break
                if not player:
                    await table.open()
                    continue
                await asyncio.sleep(due - time.perf_counter())
                if player not in room.movers:
                    continue
                now, due = time.perf_counter(), due + period * room.random.uniform(0.92, 1.08)
                try:
                    await player.move()
                except FallsShortError:
                    sample.unanswered, sample.last_missed = sample.unanswered + 1, now
                    continue
                if is_taken(answer := player.last_answer):
                    sample.answers.append(answer.seconds)
                    pressed, sample.first_answered = now, min(sample.first_answered, now + answer.seconds)
                else:
                    sample.refused += 1
            sample.lags.append(max(b - a for a, b in pairwise([*painted, time.perf_counter()])))
            room.watch = lambda _: None

        await asyncio.gather(*(at(table, began + period * i / len(played)) for i, table in enumerate(played)))
        sample.seconds, sample.counts = time.perf_counter() - began, self.wire.counts - counts
        sample.bot_cpu, sample.discord_cpu = self.bot.cpu_seconds() - bot_cpu, time.process_time() - own_cpu
        return sample


@asynccontextmanager
async def bench(command: str | None, pace: float = 0.0, **network: Any) -> AsyncIterator[Bench]:
    """On leaving, fails if Discord refused a request as malformed or the bot logged a traceback."""
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(**network) as wire:
            bot, sweeping = Process(wire, Path(folder)), asyncio.create_task(wire.sweep())
            bot.settings["PARLOUR_PACE"] = str(pace)
            if command:
                wire.api.checks_form = False  # which an earlier release may fail
                bot.command = ["env", "-u", "PYTHONPATH", *shlex.split(command)]  # or it might import this checkout
            bot.log.touch()
            try:
                yield Bench(bot)
                expect(not wire.rejected, f"Discord refused: {wire.rejected[:3]}")
                _, found, rest = bot.log.read_text().partition("Traceback")
                expect(not found, f"the bot logged a traceback{rest[:3000]}")
            except Exception:
                print(bot.log.read_text()[-2000:])
                raise
            finally:
                sweeping.cancel()
                await bot.stop()


def mixture(count: int) -> list[tuple[str, str]]:
    """A game and a locale for each of so many tables."""
    return list(islice(zip(cycle(LONGEST), cycle(LOCALES)), count))


def new_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--command", help="an installed `parlour`, by its full path, to run in place of this checkout")
    return parser


def is_taken(answer: Answer) -> bool:
    """A move is answered by rewriting the hand, and a refusal with a new message."""
    return bool(answer.record.response_kind == "update")


def percentile(values: Collection[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.nan


def show(name: str, value: float, unit: str = "", most: float | None = None, digits: int = 2) -> None:
    target = "" if most is None else f"target ≤ {most:g}{unit}: {'met' if value <= most else 'MISSED'}"
    print(f"  {name:<52}{f'{value:,.{digits}f}{unit}':>12}   {target}".rstrip(), flush=True)


def show_spread(name: str, values: list[float], unit: str, most: float | None = None) -> None:
    show(f"{name} ({min(values):.2f} to {max(values):.2f})", statistics.median(values), unit, most)


def run(benchmark: Coroutine[Any, Any, None], most_seconds: float = 900) -> None:
    def is_news(record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], ConnectionError))  # a killed bot's sockets

    for name in ("aiohttp.server", "asyncio"):
        logging.getLogger(name).addFilter(is_news)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))  # so that the bot is stopped too
    try:
        asyncio.run(asyncio.wait_for(benchmark, most_seconds))
    except FallsShortError as error:
        raise SystemExit(f"failed: {error}") from None
    except KeyboardInterrupt:
        raise SystemExit("interrupted") from None
    except TimeoutError:
        raise SystemExit(f"failed: not finished within {most_seconds:g} s") from None
