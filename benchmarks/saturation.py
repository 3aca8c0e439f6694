"""Where one process saturates. Run as `python -m benchmarks.saturation`.

Tables of Twenty-Nine each move every 1.2 s, with limits on and 50 ms of latency. More join in steps until the
times of `benchmarks.load` are missed or the moves fall 10% short, and the process nearer to a full core is named. The
ceiling by CPU is one core divided by the CPU for a move in the last step that held. The same steps are then taken with
the tables' tokens expired. Last, whole standard games are played to count the globally limited requests that remain
with live tokens (first hands and results); that ceiling is the bot's paced allowance divided by the count.
"""

import asyncio
import math

from benchmarks.common import LATENCY, LONGEST, MOVE_SECONDS, SEATS, Sample, bench, new_parser, percentile, run
from rules.registry import GAMES

GAME = "twenty-nine"
LEISURELY_SECONDS = 10
MOST_LAG_SECONDS = 5
REQUESTS_A_SECOND = 42.0  # what the bot allows itself of Discord's global limit


def in_tables(rate: float) -> str:
    busy, leisurely = rate * MOVE_SECONDS, rate * LEISURELY_SECONDS
    return (
        f"{rate:,.0f} moves a second: {busy:,.0f} tables at {MOVE_SECONDS} s, {leisurely:,.0f} at {LEISURELY_SECONDS} s"
    )


async def climb(command: str | None, steps: range, seconds: float, *, has_tokens: bool) -> Sample | None:
    """The last step that held."""
    print(f"With the tables' tokens {'live' if has_tokens else 'expired'}")
    print("  tables  moves/s  answer p99  handover p95  worst lag   429s  bot CPU  loopback CPU")
    held = None
    async with bench(command, latency=LATENCY, limits=True) as world:
        tables = [await world.table(GAME, **LONGEST[GAME]) for _ in range(steps[-1])]
        await world.start()
        await world.open(tables)
        await world.play(tables, LEISURELY_SECONDS / 2, SEATS * LEISURELY_SECONDS / 2)  # so that every hand has a token
        if not has_tokens:
            world.wire.expire_table_tokens()
        for count in steps:
            await world.play(tables[:count], MOVE_SECONDS, MOVE_SECONDS)
            sample = await world.play(tables[:count], MOVE_SECONDS, seconds)
            rate, lag = sample.moves / sample.seconds, max(sample.lags)
            answer, handover = percentile(sample.answers, 0.99), percentile(sample.handovers, 0.95)
            bot, discord = sample.bot_cpu / sample.seconds, sample.discord_cpu / sample.seconds
            times = f"{1000 * answer:>9.0f} ms{1000 * handover:>11.0f} ms{lag:>9.1f} s"
            print(f"{count:>8}{rate:>9.0f}{times}{sample.counts['429']:>7}{bot:>9.0%}{discord:>14.0%}", flush=True)
            if answer > 0.25 or handover > 0.4 or sample.unanswered or rate < 0.9 * count / MOVE_SECONDS:
                busier = "the bot" if bot > discord else "the loopback Discord"
                cause = f"{busier} saturated" if max(bot, discord) > 0.8 else "neither process had a full core"
                print(f"  Times or moves fell short: {cause}.")
                break
            if lag > MOST_LAG_SECONDS:
                print(f"  A table lagged more than {MOST_LAG_SECONDS} s, while the hands kept up.")
                break
            held = sample
    print(f"  Held: {in_tables(held.moves / held.seconds) if held else 'no step'}")
    return held


async def whole_games(command: str | None) -> None:
    print(f"By Discord's global limit, of which the bot spends {REQUESTS_A_SECOND:g} requests a second")
    async with bench(command) as world:
        by_game = {game: [await world.table(game) for _ in range(3)] for game in GAMES}
        await world.start()
        for game, tables in by_game.items():
            before, opened = world.wire.counts["global"], sum(len(table.room.players) for table in tables)
            await world.open(tables)
            await asyncio.sleep(0.5)
            sample = await world.play(tables, 0, math.inf, again=False)
            cost = (world.wire.counts["global"] - before - opened) / sample.moves  # a DM is opened only once ever
            print(f"  {game}, tokens live, {cost:.3f} a move: {in_tables(REQUESTS_A_SECOND / cost)}")
    print(f"  tokens expired, every move painted: {in_tables(REQUESTS_A_SECOND)}")
    print(f"  tokens expired, repaints merged: {REQUESTS_A_SECOND * MOST_LAG_SECONDS:.0f} tables within 5 s of lag")


async def measure(command: str | None, step: int, most: int, seconds: float) -> None:
    if held := await climb(command, range(step, most + 1, step), seconds, has_tokens=True):
        print(f"By CPU, at {1000 * held.bot_cpu / held.moves:.2f} ms a move: {in_tables(held.moves / held.bot_cpu)}")
    await climb(command, range(step, min(3 * step, most) + 1, step // 2), seconds, has_tokens=False)
    await whole_games(command)


if __name__ == "__main__":
    parser = new_parser(__doc__)
    parser.add_argument("--step", type=int, default=100, help="tables added each time; half as many without tokens")
    parser.add_argument("--most", type=int, default=700, help="tables")
    parser.add_argument("--seconds", type=float, default=9.6, help="of each step")
    arguments = parser.parse_args()
    run(measure(arguments.command, arguments.step, arguments.most, arguments.seconds), 1800)
