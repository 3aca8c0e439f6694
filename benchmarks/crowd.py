"""Answers and a restart with 2,000 live tables. Run as `python -m benchmarks.crowd`.

Tables of four, in every game and language and each in a server of its own, are opened through the lobby. That takes
minutes, so they have no turn timer. One in twenty has a `hard` computer, so that the workers run. The pace is the
default, limits are on and latency is 50 ms. Each table moves every 20 s. After two moves each, the bot is killed in
mid-play.

The restart is timed from starting the process until a move is answered; people press again from the moment that it
connects.
"""

import asyncio
import time

from benchmarks.common import (
    LATENCY,
    NORMAL_PACE,
    SEATS,
    Sample,
    bench,
    mixture,
    new_parser,
    percentile,
    run,
    show,
)
from tests.harness.waiting import until

PERIOD = 20.0


def report(title: str, sample: Sample) -> None:
    print(f"{title}: {sample}")
    show("answer p99", 1000 * percentile(sample.answers, 0.99), " ms", 250, digits=0)
    show("handover, at worst", max(sample.handovers), " s", digits=0)
    show("presses unanswered in 3 s", sample.unanswered, most=0, digits=0)


async def measure(command: str | None, count: int, hard: int) -> None:
    async with bench(command, NORMAL_PACE, latency=LATENCY, limits=True) as world:
        tables = [
            await world.table(game, SEATS - 1, locale, level="hard", timer=0)
            if index < hard
            else await world.table(game, SEATS, locale, timer=0)
            for index, (game, locale) in enumerate(mixture(count))
        ]
        tables[0].room.random.shuffle(tables)
        await world.start()
        await world.open(tables)
        report(f"{count:,} tables", await world.play(tables, PERIOD, 2 * PERIOD, again=False))

        playing = asyncio.create_task(world.play(tables, PERIOD, PERIOD, again=False))
        await asyncio.sleep(3)
        await world.bot.stop()
        playing.cancel()
        await asyncio.wait([playing])

        began = time.perf_counter()
        await world.bot.launch()
        await until(lambda: world.wire.shards, "the bot did not connect", 60)
        connected = time.perf_counter()
        sample = await world.play(tables, PERIOD, PERIOD, again=False)
        report("After a SIGKILL", sample)
        show("from starting the process to connecting", connected - began, " s")
        show("from starting the process to a move answered", sample.first_answered - began, " s", 5)
        show("from starting the process to the last press missed", max(sample.last_missed - began, 0), " s", 5)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--tables", type=int, default=2000)
    parser.add_argument("--hard", type=int, help="tables with a hard computer; one in twenty by default")
    arguments = parser.parse_args()
    run(
        measure(
            arguments.command, arguments.tables, arguments.tables // 20 if arguments.hard is None else arguments.hard
        ),
        1800,
    )
