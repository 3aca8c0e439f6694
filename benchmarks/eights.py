"""How often each level wins at Crazy Eights, and what a `hard` move costs. Run as `python -m benchmarks.eights`."""

import argparse
import math
import statistics
import time
from dataclasses import replace
from random import Random
from typing import NamedTuple

from rules import options
from rules.eights import EIGHTS
from rules.eights.computers import EightsComputers
from rules.eights.play import EightsView
from rules.simulate import play_game


class Trial(NamedTuple):
    level: str
    rivals: str
    size: int
    target: int
    shuffles: int


TRIALS = (
    Trial("normal", "easy", 2, 0, 3000),
    Trial("normal", "easy", 4, 0, 3000),
    Trial("hard", "normal", 2, 0, 120),
    Trial("hard", "normal", 4, 0, 160),
    Trial("hard", "normal", 2, 50, 40),
)


class Timed(EightsComputers):
    def __init__(self) -> None:
        self.seconds: list[float] = []

    def hard(self, view: EightsView, random: Random) -> str:
        began = time.process_time()
        move = super().hard(view, random)
        self.seconds.append(time.process_time() - began)
        return move


def row(trial: Trial, seed: int) -> str:
    """Each shuffle is played from every seat, and counts as one sample."""
    (level, rivals, size, target, shuffles), computers = trial, Timed()
    game, chosen = replace(EIGHTS, computers=computers), options.complete(EIGHTS.options, {"target": target})

    def share(index: int, seat: int) -> float:
        levels = [level if each == seat else rivals for each in range(size)]
        winners = play_game(game, levels, chosen, seed, index)["winners"]
        return 1 / len(winners) if seat in winners else 0.0

    shares = [statistics.mean(share(index, seat) for seat in range(size)) for index in range(shuffles)]
    margin, times = 1.96 * statistics.stdev(shares) / math.sqrt(shuffles), computers.seconds
    won = f"{statistics.mean(shares):.1%} ± {100 * margin:.1f} ({shuffles * size})"
    cost = f"{1000 * statistics.mean(times):.0f} ms, {1000 * max(times):.0f} ms" if times else ""
    return f"| `{level}` v `{rivals}` | {size} | {target} | {1 / size:.0%} | {won} | {cost} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4116)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    arguments = parser.parse_args()
    print(
        "| Pairing | Seats | `target` | Fair share | Games won | `hard` move: mean, worst |\n|---|---|---|---|---|---|"
    )
    for trial in TRIALS:
        shuffles = max(round(trial.shuffles * arguments.scale), 2)
        print(row(trial._replace(shuffles=shuffles), arguments.seed), flush=True)


if __name__ == "__main__":
    main()
