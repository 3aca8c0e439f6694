"""How strong the Cribbage computers are, and what they cost. Run as `python -m benchmarks.cribbage`."""

import argparse
import time
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from rules.cribbage import CRIBBAGE
from rules.cribbage.play import side_of, sides
from rules.record import Record
from rules.shuffle import FairShuffler
from rules.simulate import play_game

OPTIONS = {"target": 121}
# Seats, a level, its rivals' level, and how many shuffles.
MATCHES = (
    (2, "hard", "easy", 400),
    (2, "normal", "easy", 800),
    (2, "hard", "normal", 140),
    (3, "hard", "easy", 20),
    (4, "hard", "easy", 20),
)
SELF_PLAY_GAMES = 120
TIMED_GAMES = 3


def with_margin(samples: Sequence[float], scale: float = 1, digits: int = 1) -> str:
    """The mean and its 95% margin of error."""
    margin = 1.96 * stdev(samples) / sqrt(len(samples))
    return f"{scale * fmean(samples):.{digits}f} ± {scale * margin:.{digits}f}"


def share_won(size: int, level: str, rivals: str, seed: int, index: int) -> float:
    """Over one game from each side of the table, all with the same shuffles."""

    def wins(side: int) -> bool:
        levels = [level if side_of(seat, size) == side else rivals for seat in range(size)]
        return side in play_game(CRIBBAGE, levels, OPTIONS, seed, index)["winners"]

    return fmean(map(wins, sides(size)))


def gains(games: Sequence[Record], *, as_dealer: bool) -> list[int]:
    """One player's points in each deal. A game's last deal is cut short, so it is left out."""
    found = []
    for game in games:
        before = [0, 0]
        for deal in game["deals"][:-1]:
            seat = deal["dealer"] if as_dealer else 1 - deal["dealer"]
            found.append(deal["scores"][seat] - before[seat])
            before = deal["scores"]
    return found


def move_times(size: int, seed: int) -> list[float]:
    """Milliseconds of CPU over each choice in games between `hard` players."""
    times, random = [], Random(seed)
    for index in range(TIMED_GAMES):
        state = CRIBBAGE.play.start(size, OPTIONS, shuffler := FairShuffler(str(seed), str(index)))
        while state.turn is not None:
            view, began = CRIBBAGE.view(state, state.turn), time.process_time()
            move = CRIBBAGE.choose(view, "hard", random)
            if len(CRIBBAGE.moves(view)) > 1:
                times.append(1000 * (time.process_time() - began))
            state = CRIBBAGE.apply(state, move, shuffler).state
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4116)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    arguments = parser.parse_args()

    def indexes(number: int) -> range:
        return range(max(round(number * arguments.scale), 2))

    for size in CRIBBAGE.seats:
        times = move_times(size, arguments.seed)
        print(f"{size} seats, `hard` move: mean {fmean(times):.1f} ms, worst {max(times):.0f} ms", flush=True)
    for size, level, rivals, shuffles in MATCHES:
        shares = [share_won(size, level, rivals, arguments.seed, index) for index in indexes(shuffles)]
        games = len(shares) * len(sides(size))
        print(f"{size} seats, `{level}` v `{rivals}`: {with_margin(shares, 100)}% of {games} games", flush=True)
    played = [play_game(CRIBBAGE, ["hard"] * 2, OPTIONS, arguments.seed, index) for index in indexes(SELF_PLAY_GAMES)]
    for role, as_dealer in (("the dealer", True), ("the other", False)):
        points = gains(played, as_dealer=as_dealer)
        print(f"`hard` v `hard`, {role}: {with_margin(points, digits=2)} points over {len(points)} deals")
    first_dealer_won = [game["deals"][0]["dealer"] in game["winners"] for game in played]
    print(f"`hard` v `hard`, the first dealer: {with_margin(first_dealer_won, 100)}% of {len(played)} games")


if __name__ == "__main__":
    main()
