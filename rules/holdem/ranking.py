"""Which of two poker hands is better.

Computers rank thousands of hands a move, so cards are numbers that add up: the sum of five to seven `CODE`s holds a
count of each suit, a count of each rank, and a bit for each card.
"""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from itertools import combinations

from rules.cards import PACK, RANK, SUITS, Card, Cards

ACE = 14
HEIGHT = {card: ACE if RANK[card] == 1 else RANK[card] for card in PACK}

_HEIGHTS = range(ACE, 1, -1)
_RANKS_AT, _CARDS_AT = 16, 64
_SUIT_MASK, _RANKS_MASK = 2**16 - 1, 2 ** (_CARDS_AT - _RANKS_AT) - 1
_THREE_EACH, _EIGHT_EACH = 0x3333, 0x8888  # a suit's count reaches 8, with 3 added, when it makes a flush


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


def _code(card: Card) -> int:
    suit, height = list(SUITS).index(card[-1]), HEIGHT[card]
    return (1 << 4 * suit) + (1 << _RANKS_AT + 3 * height) + (1 << _CARDS_AT + 16 * suit + height)


CODE = {card: _code(card) for card in PACK}


def code_of(cards: Iterable[Card]) -> int:
    return sum(map(CODE.__getitem__, cards))


def power(code: int) -> int:
    """Of the best five of the cards. A better hand has a higher number, and equal hands the same."""
    if flush := (code + _THREE_EACH) & _EIGHT_EACH:
        return _suited(code >> _CARDS_AT + 4 * (flush.bit_length() - 4) & _SUIT_MASK)
    return _unsuited(code >> _RANKS_AT & _RANKS_MASK)


def category_of(cards: Cards) -> Category:
    return Category(power(code_of(cards)) >> 20)


def best_five(cards: Cards) -> Cards:
    """In the order in which they count. Of equal cards, the earlier are used."""
    five = max(combinations(cards, 5), key=lambda each: power(code_of(each)))
    heights = [HEIGHT[card] for card in five]
    if sorted(heights) == [2, 3, 4, 5, ACE]:
        return tuple(sorted(five, key=lambda card: -RANK[card]))
    return tuple(sorted(five, key=lambda card: (-heights.count(HEIGHT[card]), -HEIGHT[card])))


def straight_top(heights: int) -> int:
    """The top of the best straight among a set of heights, a bit each, or 0."""
    heights |= heights >> ACE << 1
    starts = heights & heights >> 1 & heights >> 2 & heights >> 3 & heights >> 4
    return starts.bit_length() + 3 if starts else 0


@cache
def _suited(heights: int) -> int:
    if top := straight_top(heights):
        return _packed(Category.STRAIGHT_FLUSH, top)
    return _packed(Category.FLUSH, *[height for height in _HEIGHTS if heights >> height & 1][:5])


@cache
def _unsuited(counted: int) -> int:
    counts = {height: count for height in _HEIGHTS if (count := counted >> 3 * height & 7)}
    first, *rest = sorted(counts, key=lambda height: -counts[height])
    most, next_most = counts[first], counts[rest[0]] if rest else 0
    if most == 4:
        return _packed(Category.FOUR_OF_A_KIND, first, max(rest))
    if most == 3 and next_most > 1:
        return _packed(Category.FULL_HOUSE, first, rest[0])
    if top := straight_top(sum(1 << height for height in counts)):
        return _packed(Category.STRAIGHT, top)
    if most == 3:
        return _packed(Category.THREE_OF_A_KIND, first, *rest[:2])
    if next_most == 2:
        return _packed(Category.TWO_PAIR, first, rest[0], max(rest[1:]))
    return _packed(Category.PAIR, first, *rest[:3]) if most == 2 else _packed(Category.HIGH_CARD, first, *rest[:4])


def _packed(category: Category, *heights: int) -> int:
    return (category << 20) + sum(height << 16 - 4 * place for place, height in enumerate(heights))
