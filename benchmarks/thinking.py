"""Whether `hard` computers hold up other tables. Run as `python -m benchmarks.thinking`.

Fifty tables, in every game, each seat one person and three computers at the normal pace. The person moves as soon
as their buttons are live, and at most every 1.2 s. The load runs once with `easy` and once with `hard`, each in a new
process after 8 s of warming up. Limits are on. There is no latency by default, since it would hide a difference. The
wait between a person's turns shows whether the thinking keeps up with the pace.
"""

from itertools import cycle

from benchmarks.common import LONGEST, MOVE_SECONDS, NORMAL_PACE, bench, new_parser, percentile, run, show


async def answer_p99(command: str | None, level: str, count: int, seconds: float, latency: float) -> float:
    async with bench(command, NORMAL_PACE, latency=latency) as world:
        tables = [
            await world.table(game, 1, level=level, **LONGEST[game]) for _, game in zip(range(count), cycle(LONGEST))
        ]
        await world.start()
        await world.open(tables)
        world.wire.limits = True
        await world.play(tables, MOVE_SECONDS, 8)
        sample = await world.play(tables, MOVE_SECONDS, seconds)
        print(f"{count} tables of {level} computers: {sample}")
        show("answer, median", 1000 * percentile(sample.answers, 0.5), " ms", digits=1)
        show("answer p99", 1000 * percentile(sample.answers, 0.99), " ms", digits=1)
        show("wait for the person's next turn, median", percentile(sample.handovers, 0.5), " s")
        return percentile(sample.answers, 0.99)


async def measure(command: str | None, count: int, seconds: float, latency: float) -> None:
    easy, hard = [await answer_p99(command, level, count, seconds, latency) for level in ("easy", "hard")]
    show("answer p99, hard against easy", hard / easy, "×", 2)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=50, help="for each level")
    parser.add_argument("--latency", type=float, default=0.0, help="in seconds")
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.tables, arguments.seconds, arguments.latency))
