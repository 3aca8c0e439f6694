"""What a hand of Blackjack counts, and what it wins."""

from typing import NamedTuple

from rules.cards import PACK, RANK, Cards

PACKS = 6
GOAL, BANK_STANDS = 21, 17
BETS = range(2, 21, 2)
COUNT = {card: min(RANK[card], 10) for card in PACK}


class Total(NamedTuple):
    low: int = 0  # with every ace as 1
    has_ace: bool = False

    @property
    def is_soft(self) -> bool:
        return self.has_ace and self.low + 10 <= GOAL

    @property
    def best(self) -> int:
        return self.low + 10 if self.is_soft else self.low

    def plus(self, count: int) -> "Total":
        return Total(self.low + count, self.has_ace or count == 1)


def total_of(cards: Cards) -> Total:
    counts = [COUNT[card] for card in cards]
    return Total(sum(counts), 1 in counts)


def is_natural(cards: Cards) -> bool:
    return len(cards) == 2 and total_of(cards).best == GOAL


class Box(NamedTuple):
    """One hand with its bet. A seat that splits has two."""

    seat: int
    cards: Cards
    stake: int
    is_split: bool = False
    has_stood: bool = False

    @property
    def total(self) -> int:
        return total_of(self.cards).best

    @property
    def is_blackjack(self) -> bool:
        return is_natural(self.cards) and not self.is_split

    @property
    def is_finished(self) -> bool:
        is_split_ace = self.is_split and COUNT[self.cards[0]] == 1
        return self.has_stood or self.total >= GOAL or (is_split_ace and len(self.cards) == 2)

    def gain(self, bank: Cards) -> int:
        if is_natural(bank):
            return 0 if self.is_blackjack else -self.stake
        if self.is_blackjack:
            return self.stake * 3 // 2
        if self.total > GOAL or self.total < total_of(bank).best <= GOAL:
            return -self.stake
        return 0 if self.total == total_of(bank).best else self.stake
