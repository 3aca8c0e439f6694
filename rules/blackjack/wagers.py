"""How much to bet. No bet changes the bank's edge, but the right one does change the chance of winning the game."""

import math
from functools import lru_cache

from rules.blackjack.hands import BETS
from rules.blackjack.play import BlackjackView

# How often basic strategy gains each number of half bets in a deal. A test compares this with play.
RESULTS = {-4: 0.044, -2: 0.435, 0: 0.088, 2: 0.326, 3: 0.045, 4: 0.062}
_HORIZON = 10  # deals; what lies further off is left out
_RIVALS_SWING = 9  # chips a deal, against one's own luck


def winning_chances(view: BlackjackView) -> dict[int, float]:
    """By bet, if every later bet is the best too."""
    left = min(int(view.options["deals"]) - view.number + 1, _HORIZON)
    rivals = tuple(sorted(chips for seat, chips in enumerate(view.scores) if seat != view.seat))
    race = _race(rivals, left if rivals else 0, int(view.options["chips"]))
    return {bet: race.after_bet(bet, view.chips, left) for bet in view.allowed_bets}


class ChipRace:
    """To end above every rival or, with none, above `par`."""

    def __init__(self, rivals: tuple[int, ...], deals: int, par: int) -> None:
        self._rivals, self._deals, self._par = rivals, deals, par
        self._known: dict[tuple[int, int], float] = {}

    def after_bet(self, bet: int, chips: int, left: int) -> float:
        if 2 * bet > chips:  # too few to double with
            return sum(p * self._chance(chips + min(max(h, -2), 3) * bet // 2, left - 1) for h, p in RESULTS.items())
        return sum([p * self._chance(chips + halves * bet // 2, left - 1) for halves, p in RESULTS.items()])

    def _chance(self, chips: int, left: int) -> float:
        if (known := self._known.get((chips, left))) is None:
            bets = BETS[: chips // BETS.step] if left else ()
            known = max([self.after_bet(bet, chips, left) for bet in bets]) if bets else self._at_the_end(chips)
            self._known[chips, left] = known
        return known

    def _at_the_end(self, chips: int) -> float:
        if not self._rivals:
            return float(chips > self._par)
        spread = _RIVALS_SWING * math.sqrt(2 * self._deals)
        return math.prod((1 + math.erf((chips - rival) / spread)) / 2 for rival in self._rivals)


_race = lru_cache(maxsize=4)(ChipRace)
