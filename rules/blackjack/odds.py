"""What each move is worth, in bets, worked out for our rules. The best moves are what players call basic strategy.

The shoe is six packs less the hand and the bank's face-up card. Cards drawn after that are not taken out of it.
"""

from collections import Counter
from functools import lru_cache

from rules.blackjack.hands import BANK_STANDS, COUNT, GOAL, PACKS, Total

SHOE = Counter(list(COUNT.values()) * PACKS)
_BUST = GOAL + 1


class MoveOdds:
    def __init__(self, upcard: int, held: tuple[int, ...]) -> None:
        left = SHOE - Counter((upcard, *held))
        self._chances = {count: cards / left.total() for count, cards in left.items()}
        self._best: dict[Total, float] = {}
        self._ends = self._bank_ends(upcard)

    @property
    def bank_busts(self) -> float:
        return self._ends[_BUST]

    def busts(self, total: Total) -> float:
        """The chance that one more card passes 21."""
        return sum(chance for count, chance in self._chances.items() if total.low + count > GOAL)

    def of_standing(self, total: Total) -> float:
        if (own := total.best) > GOAL:
            return -1
        wins = sum(chance for end, chance in self._ends.items() if end < own or end == _BUST)
        return 2 * wins + self._ends.get(own, 0) - 1

    def of_hitting(self, total: Total) -> float:
        return sum(chance * self._of_playing_on(total.plus(count)) for count, chance in self._chances.items())

    def of_doubling(self, total: Total) -> float:
        return 2 * sum(chance * self.of_standing(total.plus(count)) for count, chance in self._chances.items())

    def of_splitting(self, count: int) -> float:
        alone = Total().plus(count)
        if count == 1:
            return self.of_doubling(alone)  # one card on each of two bets
        return 2 * sum(chance * self._of_two_cards(alone.plus(second)) for second, chance in self._chances.items())

    def _of_two_cards(self, total: Total) -> float:
        plain = self._of_playing_on(total)
        return plain if total.best == GOAL else max(plain, self.of_doubling(total))

    def _of_playing_on(self, total: Total) -> float:
        if total not in self._best:
            standing = self.of_standing(total)
            self._best[total] = standing if total.best >= GOAL else max(standing, self.of_hitting(total))
        return self._best[total]

    def _bank_ends(self, upcard: int) -> dict[int, float]:
        """The chance of each final total, given that the bank has no blackjack."""
        shown = Total().plus(upcard)
        seconds = {shown.plus(count): chance for count, chance in self._chances.items()}
        reached = {total: chance for total, chance in seconds.items() if total.best != GOAL}
        ends, whole = dict.fromkeys(range(BANK_STANDS, _BUST + 1), 0.0), sum(reached.values())
        while reached:
            so_far = reached.pop(total := min(reached))
            if total.best >= BANK_STANDS:
                ends[min(total.best, _BUST)] += so_far / whole
                continue
            for count, chance in self._chances.items():
                reached[total.plus(count)] = reached.get(total.plus(count), 0) + so_far * chance
        return ends


@lru_cache(maxsize=256)
def odds_of(upcard: int, held: tuple[int, ...]) -> MoveOdds:
    return MoveOdds(upcard, held)


@lru_cache(maxsize=4096)
def worths(upcard: int, held: tuple[int, ...]) -> dict[str, float]:
    """Of all four moves, legal or not, for cards of these counts."""
    odds, total = odds_of(upcard, held), Total(sum(held), 1 in held)
    return {
        "hit": odds.of_hitting(total),
        "stand": odds.of_standing(total),
        "double": odds.of_doubling(total),
        "split": odds.of_splitting(held[0]),
    }
