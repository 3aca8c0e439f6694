"""Sets of cards as bits, for many deals at once.

Each suit has 13 bits, from its lowest card up, and trumps have the top 13. So one card is a power of two, and of two
cards in a suit, or a trump and another, the higher is the larger number. An empty set is 0.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.cards import PACK, Card
from rules.kit.trumps import Trumps

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

WIDTH = 13
ONE_SUIT = (1 << WIDTH) - 1
SUITS = tuple(ONE_SUIT << WIDTH * place for place in range(4))
TRUMP_SUIT = SUITS[-1]
_TWOS = sum(suit & -suit for suit in SUITS)
# The exponent of a set, as a float, says which card is its highest.
_BIAS, _FRACTION = 1023, 52
_HIGHEST = np.array([0] * _BIAS + [1 << place for place in range(4 * WIDTH)])
_SUIT = np.array([0] * _BIAS + [suit for suit in SUITS for _ in range(WIDTH)])


@cache
def layout(trumps: Trumps, pack: tuple[Card, ...] = PACK) -> dict[Card, int]:
    """Each card's bit. With no trumps, hearts have the top suit."""
    suits = list(dict.fromkeys(map(trumps.suit_of, trumps.in_order(pack))))

    def place(card: Card) -> int:
        height = trumps.height(card) - len(trumps.top) if trumps.is_trump(card) else trumps.height(card)
        return WIDTH * suits.index(trumps.suit_of(card)) + height

    return {card: 1 << place(card) for card in pack}


def as_bits(cards: Iterable[Card], bit_of: dict[Card, int]) -> int:
    return sum(bit_of[card] for card in cards)


def only(condition: Flags | bool, cards: Ints | int) -> Ints:
    """The cards where the condition holds, and elsewhere none. It is much quicker than `np.where`."""
    return np.multiply(cards, condition, dtype=np.int64)


def first(*choices: Ints) -> Ints:
    """In each deal, the first of these sets that is not empty."""
    chosen = choices[0]
    for choice in choices[1:]:
        chosen = chosen | only(chosen == 0, choice)
    return chosen


def count(cards: Ints) -> Ints:
    return np.bitwise_count(cards).astype(np.int64)


def lowest(cards: Ints) -> Ints:
    return cards & -cards


def highest(cards: Ints) -> Ints:
    return _HIGHEST.take(_exponent(cards))


def suit_of(card: Ints) -> Ints:
    return _SUIT.take(_exponent(card))


def lowest_rank(cards: Ints) -> Ints:
    """One card, whatever its suit."""
    return lowest(cards & lowest(_ranks(cards)) * _TWOS)


def highest_rank(cards: Ints) -> Ints:
    return lowest(cards & highest(_ranks(cards)) * _TWOS)


def beaten_by(cards: Ints) -> Ints:
    """These, and every card below one of them in its suit."""
    for step in (1, 2, 4, 8):
        cards = cards | (cards >> step) & (ONE_SUIT >> step) * _TWOS
    return cards


def shortest_suit(cards: Ints) -> Ints:
    """Those of the cards that are in it."""
    keys = [(count(cards & suit) - 1 & 15) << _FRACTION | cards & suit for suit in SUITS]
    shortest: Ints = np.minimum.reduce(keys) & (1 << _FRACTION) - 1
    return shortest


@cache
def suit_tables(worth: Callable[[Sequence[int], bool], float]) -> tuple[Floats, Floats]:
    """The worth of every holding of a plain suit, and of trumps. A holding is its heights, from the highest down."""
    holdings: list[tuple[int, ...]] = [()]
    for height in range(WIDTH):
        holdings += [(height, *holding) for holding in holdings]
    plain, trumps = (np.array([worth(holding, is_trumps) for holding in holdings]) for is_trumps in (False, True))
    return plain, trumps


def card_table(worths: Iterable[float]) -> Floats:
    """The worth of every holding of a suit, where it is the sum of its cards'. `worths` are from the lowest up."""
    table = np.zeros(1)
    for worth in worths:
        table = np.concatenate((table, table + worth))
    return table


def summed(hands: Ints, tables: tuple[Floats, Floats]) -> Floats:
    """Each hand's worth, by tables for a plain suit and for trumps."""
    plain, trumps = tables
    total: Floats = trumps.take(hands >> 3 * WIDTH)
    for place in range(3):
        total += plain.take(hands >> place * WIDTH & ONE_SUIT)
    return total


def _exponent(cards: Ints) -> Ints:
    return cards.astype(np.float64).view(np.int64) >> _FRACTION


def _ranks(cards: Ints) -> Ints:
    halved = cards | cards >> 2 * WIDTH
    return (halved | halved >> WIDTH) & ONE_SUIT
