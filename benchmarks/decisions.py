"""The speed of the rules alone. Run as `python -m benchmarks.decisions`, with the `benchmarks` extra installed.

Four random players play whole games under the standard rules, with fair shuffles and a record of each, as in `parlour
simulate`. Before and after each spell, RLCard's UNO is stepped with random legal actions for as long. A ratio is of
decisions in a second of CPU, taken within one repeat.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random

import rlcard

from benchmarks.common import SEATS, show_spread
from rules.game import AnyGame
from rules.options import complete
from rules.registry import GAMES
from rules.simulate import play_game

UNO = rlcard.make("uno", {"seed": 1})


def uno(number: int) -> int:
    random, before = Random(number), UNO.timestep
    state, _ = UNO.reset()
    while not UNO.is_over():
        state, _ = UNO.step(random.choice([*state["legal_actions"]]))
    return UNO.timestep - before


def ours(game: AnyGame, number: int) -> int:
    record = play_game(game, ["random"] * SEATS, complete(game.options, {}), 1, number)
    return sum(len(deal["moves"]) for deal in record["deals"])


def rate(play: Callable[[int], int], seconds: float) -> float:
    began, decisions, numbers = time.process_time(), 0, count()
    while (taken := time.process_time() - began) < seconds:
        decisions += play(next(numbers))
    return decisions / taken


def ratio(game: AnyGame, seconds: float) -> float:
    before, own, after = (rate(play, seconds) for play in (uno, partial(ours, game), uno))
    return 2 * own / (before + after)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.4, help="of each spell")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    print(f"Random decisions a second against UNO's {rate(uno, 1):,.0f}, median of {arguments.repeats}")
    for key, game in GAMES.items():
        show_spread(key, [ratio(game, arguments.seconds) for _ in range(arguments.repeats)], "×")
