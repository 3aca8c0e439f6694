"""Crashes at every point where the bot waits, seeded and on virtual time. Run as `python -m benchmarks.crashes`.

The bot runs in this process, on real SQLite and SimCord's model of Discord. A point is the chain of lines in `bot/` at
which a task waits, taken as the wait begins and again as it ends: so just before a commit or a request takes effect,
and just after. At a crash nothing more reaches the database or Discord, and the write-ahead log is left as it is. A new
bot starts up to 5 s later, or one time in fifty after every token and nonce has lapsed. Half of the bots first pass up
to 400 points in safety. From then on, a point's chance is one in its crashes so far plus one. Every tenth bot is spared
until play has gone on everywhere, so that the next restart cannot hide a stall. A point that was never crashed at is
fatal in any case.

Each night has a new database, two tables, a group DM, a challenge, a tournament of two rounds and two tries at the
daily deal, all at once. It lasts until the day's results and the season's champions are posted. The games take turns,
in their shortest forms. Some people's DMs are closed, and now and then one asks for a hint or a new hand, buries or
deletes the table, or lets a turn run out. They repeat a move that got no answer. Each night is audited as the soak is.
Pictures are not drawn, `normal` stands in for `hard`, and no request fails. The seed fixes the whole run.
"""

import argparse
import time
from collections import Counter
from itertools import count

from benchmarks.common import show
from tests.games import FACTS
from tests.harness.crashing import FAULTS, crash_night
from tests.harness.points import Points, lines_in


def measure(crashes: int, seed: int, *, lists_points: bool) -> bool:
    """Whether nothing was found."""
    began, points, games = time.monotonic(), Points(), list(FACTS)
    seen: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    for night in count():
        if (left := crashes - seen["crashes"]) <= 0:
            break
        audit = crash_night(f"{seed}:{night}", [games[(night + step) % len(games)] for step in (0, 3)], points, left)
        seen += audit.seen
        for fault, cases in audit.faults.items():
            faults[fault] += len(cases)
            if cases:
                print(f"night {night}, {fault}: {cases[:3]}", flush=True)
    print(f"{seen.pop('crashes', 0):,} crashes with seed {seed}: {night} nights in {time.monotonic() - began:.0f} s")
    for name, number in (
        ("points at which the bot was seen waiting", len(points.seen)),
        ("points crashed at", len(points.hit)),
        ("source lines at which it was seen waiting", len(lines_in(points.seen))),
        ("source lines crashed at", len(lines_in(points.hit))),
        *sorted(seen.items()),
    ):
        show(name, number, digits=0)
    for fault in FAULTS:
        show(fault, faults[fault], most=0, digits=0)
    for point in sorted(points.seen) if lists_points else ():
        print(f"{points.hit[point]:>5} of {points.seen[point]:>7}  {point}")
    return not faults.total()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--crashes", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--points", action="store_true", help="list each point, with its crashes and its visits")
    arguments = parser.parse_args()
    if not measure(arguments.crashes, arguments.seed, lists_points=arguments.points):
        raise SystemExit("failed")
