"""What the result of a deal is worth to one side, given the state of the game."""

from dataclasses import dataclass

import numpy as np

from rules.kit.search.bits import Floats

_FOR_THE_GAME = 0.75  # the rest is for the points themselves, so that a game that is all but decided is still played


@dataclass(frozen=True)
class Stakes:
    side: int
    swing: float  # the lead that multiplies a side's odds of winning by e, when one deal is left
    deals: float  # in a usual game; with 1, only the points matter

    def worth(self, gains: Floats, totals: Floats, deals_left: Floats | float) -> Floats:
        """In points. `gains` and `totals` are by side, higher being better. With no deals left, the game is over."""
        sides = len(gains)
        lead: Floats = (sides * gains[self.side] - gains.sum(axis=0)) / (sides - 1)
        if self.deals <= 1:
            return lead
        odds = np.exp((totals - totals.max(axis=0)) / (self.swing * np.sqrt(deals_left) + 1e-3))
        # At level scores early in the game, a point more of lead is worth a point.
        whole_game = self.swing * np.sqrt(self.deals) * sides**2 / (sides - 1)
        worth: Floats = (1 - _FOR_THE_GAME) * lead + _FOR_THE_GAME * whole_game * odds[self.side] / odds.sum(axis=0)
        return worth


def deals_to_go(points_to_go: Floats, pace: float) -> Floats:
    """Until a target is reached, at about `pace` points a deal."""
    return np.where(points_to_go > 0, 0.6 + points_to_go / pace, 0.0)
