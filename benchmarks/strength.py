"""How often each level beats another, and what a `hard` move costs. Run as `python -m benchmarks.strength`."""

import argparse
import math
import statistics
import time
from collections import defaultdict
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import NamedTuple

from rules import options
from rules.cards import KING, RANKS
from rules.options import Options
from rules.ranter import RANTER
from rules.ranter.play import Event
from rules.registry import GAMES
from rules.shuffle import FairShuffler
from rules.simulate import play_game
from rules.verify import replay

SEATS = 4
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
    for side in range(game.sides or size):
        levels = [level if game.side_of(seat) == side else rivals for seat in range(size)]
        winners = play_game(game, levels, options.complete(game.options, trial.chosen), seed, index)["winners"]
        shares.append(levels.count(level) / len(winners) if side in winners else 0.0)
    return statistics.mean(shares)


def measured(pool: Executor, trial: Trial, size: int, pairing: tuple[str, str], seed: int, shuffles: float) -> str:
    number = max(round(shuffles), 2)
    play = partial(share_won, trial, size, *pairing, seed)
    shares = list(pool.map(play, range(number), chunksize=number // 50 + 1))
    margin = 1.96 * statistics.stdev(shares) / math.sqrt(number)
    return f"{statistics.mean(shares):.1%} ± {100 * margin:.1f} ({number * (GAMES[trial.game].sides or size)})"


class Sight(NamedTuple):
    """All that a Ranter player knows of a deal on their turn, with the default options."""

    swaps: tuple[bool, ...]  # by the players before
    rank: int
    parted_with: int  # 0 for nothing


@cache
def ranter_changes(level: str, players: int, sight: Sight) -> bool:
    state = RANTER.play.start(players, options.complete(RANTER.options, {}), FairShuffler("0", "0"))
    place = len(sight.swaps)
    view = replace(
        RANTER.view(replace(state, dealer=players - 1, turn=place), place),
        hand=(RANKS[sight.rank - 1] + "S",),
        parted_with=(RANKS[sight.parted_with - 1] + "H",) if sight.parted_with else (),
        events=tuple(
            Event(seat, "swapped", seat + 1) if swapped else Event(seat, "stood")
            for seat, swapped in enumerate(sight.swaps)
        ),
    )
    return RANTER.choose(view, level, Random(0)) != "stand"


@cache
def ranter_losses(rivals: str, players: int, own_place: int) -> dict[Sight, list[list[float]]]:
    """By sight at `own_place`, then standing or changing, then place: the chance of that sight and that loser."""
    losses: dict[Sight, list[list[float]]] = defaultdict(lambda: [[0.0] * players, [0.0] * players])
    left = dict.fromkeys(range(1, KING + 1), 4)

    def take_turn(sight: Sight, lowest: int, loser: int, chance: float, row: list[float]) -> None:
        place, cards = len(sight.swaps), sum(left.values())
        for changes in (False, True) if place == own_place else (ranter_changes(rivals, players, sight),):
            row = losses[sight][changes] if place == own_place else row
            for rank, copies in left.items():
                kept, onward = rank if changes else sight.rank, chance * copies / cards
                losing = place if kept <= lowest else loser
                if place == players - 1:
                    row[losing] += onward
                elif copies:
                    left[rank] -= 1
                    following = Sight((*sight.swaps, changes), *((sight.rank, rank) if changes else (rank, 0)))
                    take_turn(following, min(kept, lowest), losing, onward, row)
                    left[rank] += 1

    for first in left:
        left[first] -= 1
        take_turn(Sight((), first, 0), KING, 0, 1 / KING, [])
        left[first] += 1
    return losses


def ranter_share(level: str | None, rivals: str) -> float:
    """The exact chance of winning a default game. No `level` means the best possible reply to `rivals`."""

    @cache
    def wins(lives: tuple[int, ...], first: int) -> float:
        order = [seat % SEATS for seat in range(first, first + SEATS) if lives[seat % SEATS]]
        if not lives[0] or len(order) == 1:
            return float(lives[0] > 0)
        after = []
        for loser in order:
            remaining = tuple(life - (seat == loser) for seat, life in enumerate(lives))
            dealer = next(seat for seat in order if remaining[seat])
            after.append(wins(remaining, (dealer + 1) % SEATS))
        total = 0.0
        for sight, rows in ranter_losses(rivals, len(order), order.index(0)).items():
            worths = [sum(chance * worth for chance, worth in zip(row, after, strict=True)) for row in rows]
            total += worths[ranter_changes(level, len(order), sight)] if level else max(worths)
        return total

    starting = (int(options.complete(RANTER.options, {})["lives"]),) * SEATS
    return statistics.mean(wins(starting, first) for first in range(SEATS))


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
