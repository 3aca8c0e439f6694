"""Busy tables inside Discord's limits. Run as `python -m benchmarks.load`.

Tables of four, of every game and language in turn, with hands by DM, are opened through the lobby. At each, someone
presses every 1.2 s, with limits on and 50 ms of latency. A pick counts as a move. After some moves to warm up, which
put the tables out of step, one spell is measured. Then the loopback Discord expires every token that came from a
server's channel, and another spell is measured. A table's lag is its longest time without a repaint. What is shed is
read from the bot's metrics, twice a second. Last, play stops, and the bot is timed until it sheds nothing.
"""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Sequence

from benchmarks.common import (
    LATENCY,
    LONGEST,
    MOVE_SECONDS,
    SEATS,
    STUCK_SECONDS,
    Bench,
    Sample,
    Table,
    bench,
    mixture,
    new_parser,
    percentile,
    run,
    show,
)
from bot.chat.delivery.load import Shed
from tests.process.harness import monitor

FEW_TABLES = 20  # at which nothing may be shed
WARMING_MOVES = 10


def report(title: str, sample: Sample, *, has_tokens: bool) -> None:
    print(f"{title}: {sample}")
    show("globally limited requests a move", sample.a_move("global"), most=0.3 if has_tokens else None)
    show("all requests a move", sample.a_move("global", "interaction"), most=6)
    show("answer p99", 1000 * percentile(sample.answers, 0.99), " ms", 250, digits=0)
    show("handover p95", 1000 * percentile(sample.handovers, 0.95), " ms", 400, digits=0)
    show("CPU a move", 1000 * sample.bot_cpu / sample.moves, " ms", digits=1)
    show("429s, as a share of moves", 100 * sample.a_move("429"), "%", 2)
    show("presses unanswered", sample.unanswered, most=0, digits=0)
    show("lag of the worst table", max(sample.lags), " s", digits=1)


class Watch:
    """Of what the bot sheds."""

    def __init__(self, world: Bench) -> None:
        self._world, self._read = world, monitor(world.bot)

    async def shed(self) -> Shed:
        found = re.search(r"^parlour_shed (\d)", (await self._read("/metrics"))[1], re.MULTILINE)
        return Shed(int(found[1])) if found else Shed.NOTHING

    async def spell(self, title: str, tables: Sequence[Table], seconds: float, *, has_tokens: bool) -> None:
        playing, seen = asyncio.create_task(self._world.play(tables, MOVE_SECONDS, seconds)), Counter[Shed]()
        while not playing.done():
            seen[await self.shed()] += 1
            await asyncio.wait([playing], timeout=0.5)
        report(title, playing.result(), has_tokens=has_tokens)
        for shed in list(Shed)[1:]:
            share = sum(times for level, times in seen.items() if level >= shed) / seen.total()
            most = 0 if len(tables) <= FEW_TABLES else None
            show(f"share of the time that it shed: {shed.name.lower()}", 100 * share, "%", most, digits=0)

    async def recovery(self) -> None:
        began = time.perf_counter()
        for _ in range(STUCK_SECONDS):
            if not await self.shed():
                break
            await asyncio.sleep(1)
        show("from the end of play until nothing is shed", time.perf_counter() - began, " s", digits=1)


async def measure(command: str | None, game: str | None, count: int, seconds: float, *, is_brief: bool) -> None:
    async with bench(command, latency=LATENCY) as world:
        watch, tables = Watch(world), []
        for key, locale in [(game, "en-US")] * count if game else mixture(count):
            tables.append(await world.table(key, SEATS, locale, **LONGEST[key]))
        await world.start()
        await world.open(tables)
        world.wire.limits = True
        for ahead in range(1, SEATS):  # or every table would reach its showdown in the same second
            await world.play([t for i, t in enumerate(tables) if i % SEATS >= ahead], MOVE_SECONDS, MOVE_SECONDS)
        await world.play(tables, MOVE_SECONDS, WARMING_MOVES * MOVE_SECONDS)
        await watch.spell(f"{count} tables of {game or 'mixed games'}", tables, seconds, has_tokens=True)
        if not is_brief:
            world.wire.expire_table_tokens()
            await watch.spell("With their tokens expired", tables, seconds, has_tokens=False)
            await watch.recovery()


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--game", choices=LONGEST, help="this alone, in English")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=20, help="of each spell")
    parser.add_argument("--brief", action="store_true", help="the first spell alone")
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.game, arguments.tables, arguments.seconds, is_brief=arguments.brief))
