"""Cards. One is a short string, rank then suit: `10D`."""

from typing import TypeAlias

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
Hands: TypeAlias = tuple[Cards, ...]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
KING = 13

# Every shuffle starts from this order, so changing it would invalidate every record.
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK = {card: RANKS.index(card[:-1]) + 1 for card in PACK}


def name(card: Card) -> str:
    return card[:-1] + SUITS[card[-1]]


def card_of(move: str) -> Card:
    """Of a move such as `play:7D`."""
    return move.partition(":")[2]


def without(cards: Cards, card: Card) -> Cards:
    """Less one copy of the card, if there is one."""
    if card not in cards:
        return cards
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
