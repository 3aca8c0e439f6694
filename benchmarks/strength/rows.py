"""A row of the table of strength, and the commonest kind: one level against another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from statistics import fmean, stdev

from rules.options import Options, Value, complete
from rules.registry import GAMES
from rules.simulate import play_game

WINS = "% of games won"


@dataclass(frozen=True)
class Row:
    pairing: str
    unit: str  # of what `sample` gives
    sample: Callable[[int, int], float]  # by the seed and an index: one shuffle, played from every side; picklable
    samples: int  # 1 if the result is calculated exactly
    even: float | None = 0.0  # what equal players would get; None for a figure that is only reported
    target: float | None = None  # if there is more to reach than beating `even`
    lower_is_better: bool = False


def mean_and_margin(samples: Sequence[float]) -> tuple[float, float]:
    """The margin of error is for 95%."""
    return fmean(samples), 1.96 * stdev(samples) / sqrt(len(samples)) if samples[1:] else 0.0


def levels(
    key: str, level: str, rivals: str, shuffles: int, size: int = 4, goal: float | None = None, **options: Value
) -> Row:
    """One side of `level` against the rest of the table. `goal` is the row's target, in percent."""
    setting = "".join(f", `{name}={value}`" for name, value in options.items())
    seats = f", {size} seats" if len(GAMES[key].seats) > 1 else ""
    sample = partial(_percent_won, key, level, rivals, size, options)
    even = 100 / (GAMES[key].sides_at(size) or size)
    return Row(f"`{level}` v `{rivals}`{seats}{setting}", WINS, sample, shuffles, even, goal)


def _percent_won(key: str, level: str, rivals: str, size: int, options: Options, seed: int, index: int) -> float:
    """A shared win is split."""
    game, shares = GAMES[key], []
    for side in range(game.sides_at(size) or size):
        seats = [level if game.side_of(seat, size) == side else rivals for seat in range(size)]
        winners = play_game(game, seats, complete(game.options, options), seed, index)["winners"]
        shares.append(seats.count(level) / len(winners) if side in winners else 0.0)
    return 100 * fmean(shares)
