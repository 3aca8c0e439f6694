"""Cards. One is a short string, rank then suit: `10D`."""

from typing import TypeAlias

__all__ = ["KING", "PACK", "RANK", "RANKS", "SUITS", "Card", "Cards", "Hands", "name", "rank_in_words", "without"]

Card: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]
Hands: TypeAlias = tuple[Cards, ...]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
KING = 13

# Every shuffle starts from this order, so changing it would invalidate every record.
PACK: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

RANK = {card: RANKS.index(card[:-1]) + 1 for card in PACK}

_RANK_WORDS = {1: "an ace", 8: "an 8", 11: "a jack", 12: "a queen", 13: "a king"}


def name(card: Card) -> str:
    return card[:-1] + SUITS[card[-1]]


def rank_in_words(rank: int) -> str:
    return _RANK_WORDS.get(rank, f"a {rank}")


def without(cards: Cards, card: Card) -> Cards:
    return tuple([other for other in cards if other != card])
