"""How much to bet. No bet changes the bank's edge, but the right one does change the chance of winning the game."""

import math

import numpy as np
from numpy.typing import NDArray

from rules.blackjack.hands import BETS
from rules.blackjack.play import BlackjackView

# How often basic strategy gains each number of half bets in a deal. A test compares this with play.
RESULTS = {-4: 0.044, -2: 0.435, 0: 0.088, 2: 0.326, 3: 0.045, 4: 0.062}
_RIVALS_SWING = 9  # chips a deal, against one's own luck


def winning_chances(view: BlackjackView) -> dict[int, float]:
    """By bet, if every later bet is the best too. It works back from the last deal, for every number of chips."""
    left = int(view.options["deals"]) - view.number + 1
    chances = _at_the_end(view, np.arange(view.chips + 2 * BETS[-1] * left + 1), left)
    for _ in range(left - 1):
        best = np.max([_after(bet, chances) for bet in BETS], axis=0)
        chances[BETS[0] :] = best[BETS[0] :]
    return {bet: float(_after(bet, chances)[view.chips]) for bet in view.allowed_bets}


def _after(bet: int, chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """From the chances after a deal, those before it. They are 0 where the chips do not cover the bet."""
    chips = np.arange(len(chances))
    # Without chips for a second bet, nobody wins or loses two.
    gains = (np.where(chips < 2 * bet, min(max(halves, -2), 3), halves) * bet // 2 for halves in RESULTS)
    before = np.dot(list(RESULTS.values()), [chances.take(chips + gain, mode="clip") for gain in gains])
    return np.where(chips < bet, 0, before)


def _at_the_end(view: BlackjackView, chips: NDArray[np.int64], left: int) -> NDArray[np.float64]:
    if view.size == 1:
        return np.where(chips > int(view.options["chips"]), 1.0, 0.0)
    rivals = np.array([held for seat, held in enumerate(view.scores) if seat != view.seat])[:, None]
    swings = np.where(rivals < BETS[0], 0.5, _RIVALS_SWING * math.sqrt(left))
    return np.asarray(((1 + np.tanh((chips - rivals) / swings)) / 2).prod(axis=0))
