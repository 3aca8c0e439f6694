"""How often each level beats another, and what a `hard` move costs. Run as `python -m benchmarks.strength`."""

import argparse
import math
import statistics
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from rules import options
from rules.options import Options
from rules.registry import GAMES
from rules.simulate import play_game
from rules.verify import replay
from tests.rules.ranter_chances import SEATS, ranter_share

PAIRINGS = (("hard", "easy"), ("normal", "easy"), ("hard", "normal"))
TIMED_GAMES = 4  # at each of the smallest and largest table
LARGE_TABLE_SHUFFLES = {5: 200, 6: 1000, 7: 1127}  # by seats, for `normal` at Twenty-One


class Trial(NamedTuple):
    game: str
    chosen: Options
    shuffles: tuple[int, ...]  # for each of `PAIRINGS`; none when the result is calculated


TRIALS = (
    Trial("ranter", {}, ()),
    Trial("twenty-one", {"target": 0}, (40, 250, 27)),
    Trial("twenty-nine", {"deals": 1}, (35, 250, 20)),
    Trial("sixteen", {}, (296, 2000, 80)),
)


def share_won(trial: Trial, size: int, level: str, rivals: str, seed: int, index: int) -> float:
    """The mean share of a win over one game from each side of the table, all with the same shuffles."""
    game, shares = GAMES[trial.game], []
    for side in range(game.sides_at(size) or size):
        levels = [level if game.side_of(seat, size) == side else rivals for seat in range(size)]
        winners = play_game(game, levels, options.complete(game.options, trial.chosen), seed, index)["winners"]
        shares.append(levels.count(level) / len(winners) if side in winners else 0.0)
    return statistics.mean(shares)


def measured(pool: Executor, trial: Trial, size: int, pairing: tuple[str, str], seed: int, shuffles: float) -> str:
    number = max(round(shuffles), 2)
    play = partial(share_won, trial, size, *pairing, seed)
    shares = list(pool.map(play, range(number), chunksize=number // 50 + 1))
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(number)
    return f"{statistics.mean(shares):.1%} ± {100 * margin:.1f} ({number * (GAMES[trial.game].sides_at(size) or size)})"


def move_times(trial: Trial, seed: int) -> list[float]:
    """Milliseconds of CPU that `hard` takes over each choice in some games between `normal` players."""
    game, times = GAMES[trial.game], []
    for size in sorted({game.seats[0], game.seats[-1]}):
        for index in range(TIMED_GAMES):
            written = play_game(game, ["normal"] * size, options.complete(game.options, trial.chosen), seed, index)
            views = [game.view(state, step.played.seat) for state, _, step in replay(written)]
            for view in [view for view in views if len(game.moves(view)) > 1][:60]:
                began = time.process_time()
                game.choose(view, "hard", Random(seed))
                times.append(1000 * (time.process_time() - began))
    return times


def report(pool: Executor, trial: Trial, seed: int, scale: float) -> tuple[str, list[str]]:
    """A row of the table, and notes to go below it."""
    notes = []
    if trial.game == "ranter":
        cells = [f"{ranter_share(*pairing):.2%} (exact)" for pairing in PAIRINGS]
        notes = [f"Ranter, best possible v `{level}`: {ranter_share(None, level):.2%}" for level in ("easy", "normal")]
    else:
        cells = [
            measured(pool, trial, SEATS, pairing, seed, scale * shuffles)
            for pairing, shuffles in zip(PAIRINGS, trial.shuffles, strict=True)
        ]
    if trial.game == "twenty-one":
        for size, shuffles in LARGE_TABLE_SHUFFLES.items():
            share = measured(pool, trial, size, ("normal", "easy"), seed, scale * shuffles)
            notes.append(f"Twenty-One, `normal` v `easy` at {size} seats: {share}")
    times = move_times(trial, seed)
    cells.append(f"{statistics.mean(times):.1f} ms, {max(times):.0f} ms")
    return f"| {GAMES[trial.game].title} | {' | '.join(cells)} |", notes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4116)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    parser.add_argument("--game", choices=GAMES, help="measures this game alone")
    arguments = parser.parse_args()
    print("| Game | `hard` v `easy` | `normal` v `easy` | `hard` v `normal` | `hard` move: mean, worst |")
    print("|---|---|---|---|---|")
    footnotes = []
    with ProcessPoolExecutor() as pool:
        for trial in TRIALS:
            if arguments.game in (None, trial.game):
                row, notes = report(pool, trial, arguments.seed, arguments.scale)
                print(row, flush=True)
                footnotes += notes
    print("", *footnotes, sep="\n")


if __name__ == "__main__":
    main()
