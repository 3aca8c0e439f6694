"""Computer players for Ranter Go Round."""

from collections.abc import Mapping
from random import Random

from rules.cards import RANK
from rules.game import Computers
from rules.ranter.play import RanterView


class RanterComputers(Computers[RanterView]):
    def easy(self, view: RanterView) -> str:
        change = "draw" if view.seat == view.dealer else "swap"
        return change if RANK[view.hand[0]] <= 6 else "stand"

    def normal(self, view: RanterView) -> str:
        return self.easy(view)

    def appraise(self, view: RanterView, random: Random) -> dict[str, float]:
        raise NotImplementedError

    def compare(self, view: RanterView, worths: Mapping[str, float], best: str, other: str) -> str:
        raise NotImplementedError
