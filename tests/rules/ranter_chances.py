"""The exact chance that one level of computer beats others at Ranter."""

import statistics
from collections import defaultdict
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from rules import options
from rules.cards import KING, RANKS
from rules.ranter import RANTER
from rules.ranter.play import RanterEvent
from rules.shuffle import FairShuffler

SEATS = 4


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
            RanterEvent(seat, "swapped", seat + 1) if swapped else RanterEvent(seat, "stood")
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
