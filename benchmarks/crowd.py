"""Answers and a restart with 2,000 live tables. Run as `python -m benchmarks.crowd`.

Tables of four, in every game and language and each in a server of its own, are opened through the lobby. That takes
minutes, so they have no turn timer. One in twenty has a `hard` computer, so that the workers run. Limits are on and
latency is 50 ms. Each table moves every 30 s. The steady state begins after four or five moves each, when nearly every
hand has been pressed and so has a token. Handovers are those of tables without a computer, and the pace is 0, so that
they hold no thinking and no pause.

Then the bot is killed in mid-play. People press again from the moment that it connects, and a hand that was awaited is
timed from then.
"""

import asyncio
import time
from collections.abc import Sequence

from benchmarks.common import (
    LATENCY,
    LONGEST,
    QUEUED_SECONDS,
    SEATS,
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
from tests.harness.waiting import until

PERIOD = 30.0


async def spell(world: Bench, tables: Sequence[Table], title: str, most_wait: float) -> Sample:
    """A move at each table."""
    groups = [each for each in tables if not each.computers], [each for each in tables if each.computers]
    sample, others = await asyncio.gather(*(world.play(group, PERIOD, PERIOD, again=False) for group in groups))
    sample.answers += others.answers
    sample.unanswered += others.unanswered
    print(f"{title}: {sample}")
    show("answer p99", 1000 * percentile(sample.answers, 0.99), " ms", 250, digits=0)
    show("the slowest answer", 1000 * max(sample.answers), " ms", digits=0)
    show("handover p99", percentile(sample.handovers, 0.99), " s")
    show("handover, at worst", max(sample.handovers), " s", most_wait)
    show("presses unanswered in 3 s", sample.unanswered, most=0, digits=0)
    return sample


async def crowd_of(world: Bench, count: int, hard: int) -> list[Table]:
    """In the steady state."""
    tables = [
        await world.table(game, SEATS - 1, locale, level="hard", **LONGEST[game])
        if index < hard
        else await world.table(game, SEATS, locale, **LONGEST[game])
        for index, (game, locale) in enumerate(mixture(count))
    ]
    tables[0].room.random.shuffle(tables)
    await world.start()
    await world.open(tables)
    await world.play(tables, PERIOD, (SEATS + 1) * PERIOD, again=False)
    return tables


async def restart(world: Bench, tables: Sequence[Table]) -> None:
    async def first_turn(table: Table) -> float:
        await table.room.next_turn(QUEUED_SECONDS)
        return time.perf_counter()

    playing = asyncio.create_task(world.play(tables, PERIOD, PERIOD, again=False))
    await asyncio.sleep(3)
    await world.bot.stop()
    playing.cancel()
    await asyncio.wait([playing])

    began = time.perf_counter()
    await world.bot.launch()
    await until(lambda: world.wire.shards, "the bot did not connect", 60)
    connected = time.perf_counter()
    turns = asyncio.gather(*(first_turn(table) for table in tables))
    sample = await spell(world, tables, "After a SIGKILL", 10)
    show("the longest wait for a hand that was awaited", max(await turns) - connected, " s", 10)
    show("from starting the process to connecting", connected - began, " s")
    show("from starting the process to a move answered", sample.first_answered - began, " s")


async def measure(command: str | None, count: int, hard: int) -> None:
    async with bench(command, latency=LATENCY, limits=True) as world:
        tables = await crowd_of(world, count, hard)
        await spell(world, tables, f"{count:,} tables", 2)
        await restart(world, tables)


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
