"""Growth in memory over 50,000 presses. Run as `python -m benchmarks.memory`.

Forty tables of four, in every game with their standard rules, play as fast as they are answered, with no latency
or limits. Each starts a new game through the lobby when one ends. The bot's resident set is read after 8,000 moves of
warming up, and after each fifth of the measured moves. Lobby presses come on top of those counted.
"""

import math
from itertools import cycle

from benchmarks.common import bench, new_parser, run, show
from rules.registry import GAMES

STEPS = 5


async def measure(command: str | None, count: int, presses: int, warm_up: int) -> None:
    async with bench(command) as world:
        tables = [await world.table(game) for _, game in zip(range(count), cycle(GAMES))]
        await world.start()
        await world.open(tables)
        sizes = []
        for step in (warm_up, *[presses / STEPS] * STEPS):
            sample = await world.play(tables, 0, math.inf, presses=step)
            sizes.append(sum(world.bot.mebibytes()))
            print(f"{sizes[-1]:.1f} MiB after {sample}", flush=True)
        show(f"growth over {presses:,} moves after warming up", sizes[-1] - sizes[0], " MiB", 10, digits=1)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("--presses", type=int, default=50_000)
    parser.add_argument("--warm-up", type=int, default=8000)
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.tables, arguments.presses, arguments.warm_up), 1800)
