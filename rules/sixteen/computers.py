"""Computer players for Sweet Sixteen."""

from collections.abc import Mapping
from random import Random

from rules.game import Computers
from rules.sixteen.payments import GOAL, POINTS
from rules.sixteen.play import SixteenPlay, SixteenView


class SixteenComputers(Computers[SixteenView]):
    def easy(self, view: SixteenView) -> str:
        legal = SixteenPlay().legal(view)
        exchange = f"exchange:{max(view.hand, key=POINTS.__getitem__)}"
        if view.total > GOAL and exchange in legal:
            return exchange
        return "draw" if view.total <= 11 and "draw" in legal else "stand"

    def normal(self, view: SixteenView) -> str:
        return self.easy(view)

    def appraise(self, view: SixteenView, random: Random) -> dict[str, float]:
        raise NotImplementedError

    def compare(self, view: SixteenView, worths: Mapping[str, float], best: str, other: str) -> str:
        raise NotImplementedError
