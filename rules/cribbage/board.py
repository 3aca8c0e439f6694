"""The chance of winning the race from a place on the board, given the order in which the seats will score."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, cycle
from math import erfc, prod, sqrt
from typing import NamedTuple

from rules.cribbage.play import side_of
from rules.cribbage.values import USUAL
from rules.state import playing_order

WORTH_OF_A_POINT = 1e-5  # too little to show, but keeps play sensible once a game is as good as decided
_NEGLIGIBLE = 1e-4


class Stage(NamedTuple):
    """A side's turn to score: `sure` points, and an unknown number more that average `likely`."""

    side: int
    sure: int = 0
    likely: float = 0.0


class Outlook(NamedTuple):
    """The stages of a deal, with pegging and hands in playing order."""

    pegging: tuple[Stage, ...]
    hands: tuple[Stage, ...]
    crib: Stage

    @property
    def stages(self) -> tuple[Stage, ...]:
        # The first card cannot score, so the leader's chance comes last.
        return (*self.pegging[1:], self.pegging[0], *self.hands, self.crib)


@cache
def usual_deal(size: int, dealer: int) -> Outlook:
    order = [side_of(seat, size) for seat in playing_order(dealer, size)]
    pegging, hands, crib = USUAL[size]

    def stages(averages: Sequence[float]) -> tuple[Stage, ...]:
        return tuple(Stage(side, likely=average) for side, average in zip(order, averages, strict=True))

    return Outlook(stages(pegging), stages(hands), Stage(order[-1], likely=crib))


def chance_of_winning(side: int, needs: Sequence[int], size: int, dealer: int, rest_of_deal: Iterable[Stage]) -> float:
    """`needs` are the points that each side lacks. Usual deals follow this one, and the sides score independently."""
    lacking, expected, still_short = list(needs), [0.0] * len(needs), [1.0] * len(needs)
    chance, undecided = 0.0, 1.0
    for scorer, sure, likely in chain(rest_of_deal, cycle(_deals_after(size, dealer))):
        lacking[scorer] -= sure
        expected[scorer] += likely
        still_short[scorer] = _falls_short(lacking[scorer], expected[scorer])
        before, undecided = undecided, prod(still_short)
        if scorer == side:
            chance += before - undecided
        if undecided < _NEGLIGIBLE:
            break
    return chance / (1 - undecided)


@lru_cache(maxsize=8192)
def chance_before_crib(side: int, needs: tuple[int, ...], size: int, dealer: int) -> float:
    return chance_of_winning(side, needs, size, dealer, [usual_deal(size, dealer).crib])


@cache
def _deals_after(size: int, dealer: int) -> tuple[Stage, ...]:
    """Until the same seat has dealt again."""
    return tuple(stage for seat in playing_order(dealer, size) for stage in usual_deal(size, seat).stages)


def _falls_short(need: int, mean: float) -> float:
    """The chance that points with this mean come to less than `need`.

    Pegging, hands and cribs all vary by about twice their mean, and so do sums of them, as in a chi-squared
    distribution. This is the Wilson-Hilferty approximation to that.
    """
    if need <= 0 or not mean:
        return 1.0 if need > 0 else 0.0
    variance = 2 / (9 * mean)
    return erfc((1 - variance - ((need - 0.5) / mean) ** (1 / 3)) / sqrt(2 * variance)) / 2
