"""How cards rank in a trick: ace high, with or without trumps."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.cards import RANK, Card, Cards

HEIGHT = {card: (rank - 2) % 13 for card, rank in RANK.items()}  # from 0 for a 2 to 12 for an ace
_ABOVE_THE_ACE = 13
# By trumps, which come last. Suits alternate in colour.
_SUIT_ORDERS = {"": "CDSH", "H": "CDSH", "S": "DCHS", "D": "CHSD", "C": "DSHC"}


class Trumps(NamedTuple):
    suit: str = ""  # empty when there are none
    top: Cards = ()  # trumps above the ace, whatever suit they show, lowest first: the two jacks of Euchre

    def suit_of(self, card: Card) -> str:
        """The suit that the card belongs to in play."""
        return self.suit if card in self.top else card[-1]

    def height(self, card: Card) -> int:
        """Of two cards of one suit, the higher wins."""
        return _ABOVE_THE_ACE + self.top.index(card) if card in self.top else HEIGHT[card]

    def is_trump(self, card: Card) -> bool:
        return self.suit_of(card) == self.suit

    def beats(self, card: Card, best: Card) -> bool:
        """Whether the card takes a trick from the best one so far."""
        if self.suit_of(card) == self.suit_of(best):
            return self.height(card) > self.height(best)
        return self.is_trump(card)

    def of_suit(self, cards: Iterable[Card], suit: str) -> Cards:
        return tuple(card for card in cards if self.suit_of(card) == suit)

    def in_order(self, cards: Iterable[Card]) -> Cards:
        """As a hand is held: suit by suit with trumps last, each from low to high."""
        suits = _SUIT_ORDERS[self.suit]
        return tuple(sorted(cards, key=lambda card: (suits.index(self.suit_of(card)), self.height(card))))


NO_TRUMPS = Trumps()
