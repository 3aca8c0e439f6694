"""How often each level beats another, and what a `hard` move costs. Run as `python -m benchmarks.strength`."""

import argparse
import math
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

from rules import options
from rules.options import Options
from rules.registry import GAMES
from rules.simulate import play_game
from rules.verify import replay

SEATS = 4
QUICK_GAMES = 3000  # when nobody is `hard`
TIMED_GAMES = 4  # at each of the smallest and largest table


class Trial(NamedTuple):
    game: str
    chosen: Options
    games: dict[str, int]  # for `hard`, by its rivals' level


TRIALS = (
    Trial("ranter", {}, {"easy": 6000, "normal": 3000}),
    Trial("twenty-one", {"target": 0}, {"easy": 150, "normal": 100}),
    Trial("twenty-nine", {"deals": 1}, {"easy": 150, "normal": 80}),
    Trial("sixteen", {}, {"easy": 200, "normal": 100}),
)


def share_won(trial: Trial, level: str, rivals: str, seed: int, index: int) -> float:
    """The share of one game that goes to the side of seat 0."""
    game = GAMES[trial.game]
    levels = [level if game.side_of(seat) == 0 else rivals for seat in range(SEATS)]
    winners = play_game(game, levels, options.complete(game.options, trial.chosen), seed, index)["winners"]
    return levels.count(level) / len(winners) if 0 in winners else 0.0


def move_times(trial: Trial, seed: int) -> list[float]:
    """Milliseconds of CPU that `hard` takes over each choice in some games between `normal` players."""
    game, times = GAMES[trial.game], []
    for size in sorted({game.seats[0], game.seats[-1]}):
        for index in range(TIMED_GAMES):
            written = play_game(game, ["normal"] * size, options.complete(game.options, trial.chosen), seed, index)
            views = [game.view(state, state.turn) for state, _, _ in replay(written)]
            for view in [view for view in views if len(game.moves(view)) > 1][:60]:
                began = time.process_time()
                game.choose(view, "hard", Random(seed))
                times.append(1000 * (time.process_time() - began))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2029)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    arguments = parser.parse_args()
    print("| Game | `hard` v `easy` | `normal` v `easy` | `hard` v `normal` | `hard` move: mean, worst |")
    print("|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for trial in TRIALS:
            cells = [GAMES[trial.game].title]
            for level, rivals in (("hard", "easy"), ("normal", "easy"), ("hard", "normal")):
                games = max(round(arguments.scale * (trial.games[rivals] if level == "hard" else QUICK_GAMES)), 2)
                play = partial(share_won, trial, level, rivals, arguments.seed)
                shares = list(pool.map(play, range(games), chunksize=games // 50 + 1))
                margin = 1.96 * statistics.stdev(shares) / math.sqrt(games)
                cells.append(f"{statistics.mean(shares):.1%} ± {100 * margin:.1f} ({games})")
            times = move_times(trial, arguments.seed)
            cells.append(f"{statistics.mean(times):.1f} ms, {max(times):.0f} ms")
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
