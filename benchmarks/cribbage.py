"""`hard` against itself at Cribbage, to set beside the published figures. Run as `python -m benchmarks.cribbage`."""

import argparse
from collections.abc import Sequence

from benchmarks.strength.rows import mean_and_margin
from rules.cribbage import CRIBBAGE
from rules.record import Record
from rules.simulate import play_game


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=4116)
    parser.add_argument("--games", type=int, default=120)
    arguments = parser.parse_args()
    games = [
        play_game(CRIBBAGE, ["hard"] * 2, {"target": 121}, arguments.seed, each) for each in range(arguments.games)
    ]
    for role, as_dealer in (("The dealer", True), ("The other", False)):
        mean, margin = mean_and_margin(points := gains(games, as_dealer=as_dealer))
        print(f"{role}: {mean:.2f} ± {margin:.2f} points over {len(points)} deals")
    mean, margin = mean_and_margin([100 if game["deals"][0]["dealer"] in game["winners"] else 0 for game in games])
    print(f"The first dealer: {mean:.1f} ± {margin:.1f}% of {len(games)} games")


if __name__ == "__main__":
    main()
