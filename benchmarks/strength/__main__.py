"""Prints the table of strength in docs/computers.md. Run as `python -m benchmarks.strength`."""

import argparse
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from importlib import import_module
from random import Random
from statistics import fmean

from benchmarks.strength.rows import Row, mean_and_margin
from rules import options
from rules.game import AnyGame
from rules.registry import GAMES
from rules.simulate import play_game
from rules.verify import replay

TIMED_MOVES = 20  # at each of the smallest and largest table


def rows_of(game: AnyGame) -> Sequence[Row]:
    rows: Sequence[Row] = import_module(f"benchmarks.strength.{game.key.replace('-', '_')}").ROWS
    return rows


def measured(pool: Executor, row: Row, seed: int, scale: float) -> list[str]:
    number = 1 if row.samples == 1 else max(round(row.samples * scale), 2)
    samples = list(pool.map(partial(row.sample, seed), range(number), chunksize=number // 50 + 1))
    mean, margin = mean_and_margin(samples)
    digits = 1 if margin >= 1 else 2
    figure = f"{mean:.{digits}f} ± {margin:.{digits}f}" if number > 1 else f"{mean:.2f}"
    even, target = ("" if each is None else f"{each:.3g}" for each in (row.even, row.target))
    shuffles = f"{number:,}" if number > 1 else "exact"
    result = figure.replace("-", "−") + (row.unit if row.unit.startswith("%") else f" {row.unit}")
    return [row.pairing, result, even, target, shuffles, verdict(row, mean, margin)]


def verdict(row: Row, mean: float, margin: float) -> str:
    if (bar := row.even if row.target is None else row.target) is None:
        return ""
    lead = bar - mean if row.lower_is_better else mean - bar
    if lead > margin:
        return "met"
    return "met, within the margin" if lead >= 0 else f"missed by {-lead:.2g}"


def move_times(game: AnyGame, seed: int) -> Iterator[float]:
    """Milliseconds of CPU that `hard` takes over some choices from games between `normal` players."""
    for size in sorted({game.seats[0], game.seats[-1]}):
        written = play_game(game, ["normal"] * size, options.complete(game.options, {}), seed, 0)
        views = (game.view(state, step.played.seat) for state, _, step in replay(written))
        choices = [view for view in views if len(game.moves(view)) > 1]
        game.choose(choices[0], "hard", Random(seed))  # so that imports and tables are not timed
        for view in Random(seed).sample(choices, min(TIMED_MOVES, len(choices))):
            began = time.process_time()
            game.choose(view, "hard", Random(seed))
            yield 1000 * (time.process_time() - began)


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4116)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of shuffles")
    parser.add_argument("--game", choices=GAMES, action="append", help="measures this game alone; may be repeated")
    parser.add_argument("--only", default="", metavar="TEXT", help="measures the rows whose pairing has this text")
    parser.add_argument("--workers", type=int, help="processes; by default, one for each core")
    arguments = parser.parse_args()
    games = [GAMES[key] for key in arguments.game or GAMES]
    print("| Game | Pairing | Result | Even | Target | Shuffles | |\n|---|---|---|---|---|---|---|")
    with ProcessPoolExecutor(arguments.workers) as pool:
        for game in games:
            for row in rows_of(game):
                if arguments.only in row.pairing:
                    print_row(game.title, *measured(pool, row, arguments.seed, arguments.scale))
    if not arguments.only:
        print("\n| Game | `hard` move: mean | Worst |\n|---|---|---|")
        for game in games:
            times = list(move_times(game, arguments.seed))
            print_row(game.title, f"{fmean(times):.0f} ms", f"{max(times):.0f} ms")


if __name__ == "__main__":
    main()
