"""How good two cards look, from 0 to 1: about the share of all other holdings that they are not behind."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from rules.cards import PACK, Cards
from rules.holdem.ranking import ACE, CODE, HEIGHT, code_of, power, straight_top

HOLDINGS: tuple[Cards, ...] = tuple(combinations(PACK, 2))
_CHANCE_AN_OUT = 0.021  # for each card to come
_FLUSH_OUTS = 9


def rating(hand: Cards, board: Cards) -> float:
    """A draw counts for its chance of coming good."""
    if not board:
        return _share_up_to(_openings(), _opening(hand))
    made = _share_up_to(_powers(board), power(code_of(hand + board)))
    return made + (1 - made) * _CHANCE_AN_OUT * (5 - len(board)) * _outs(hand, board)


def is_unbeaten(hand: Cards, board: Cards) -> bool:
    """Whether no other two cards are ahead as the board stands."""
    if not board:
        return rating(hand, board) == 1
    own, common = power(code_of(hand + board)), code_of(board)
    others = [CODE[card] for card in PACK if card not in hand + board]
    return all(power(common + first + second) <= own for first, second in combinations(others, 2))


def _share_up_to(ordered: Sequence[int], value: int) -> float:
    return bisect_right(ordered, value) / len(ordered)


@cache
def _opening(hand: Cards) -> int:
    low, high = sorted(HEIGHT[card] for card in hand)
    if low == high:
        return 2 * high + 27
    suited = 3 if hand[0][-1] == hand[1][-1] else 0
    return 2 * high + low + suited + max(3 - (high - low), 0)


@cache
def _openings() -> list[int]:
    return sorted(map(_opening, HOLDINGS))


@lru_cache(maxsize=64)
def _powers(board: Cards) -> list[int]:
    common, others = code_of(board), [CODE[card] for card in PACK if card not in board]
    return sorted([power(common + first + second) for first, second in combinations(others, 2)])


def _outs(hand: Cards, board: Cards) -> int:
    if len(board) == 5:
        return 0
    (first, second), (suits, heights) = hand, _texture(board)
    suits += first[-1] + second[-1]
    flush = _FLUSH_OUTS if 4 in (suits.count(first[-1]), suits.count(second[-1])) else 0
    return flush + _straight_outs(heights | 1 << HEIGHT[first] | 1 << HEIGHT[second]) - _straight_outs(heights)


@lru_cache(maxsize=64)
def _texture(board: Cards) -> tuple[str, int]:
    return "".join(card[-1] for card in board), sum({1 << HEIGHT[card] for card in board})


@cache
def _straight_outs(heights: int) -> int:
    return 4 * min(sum(straight_top(heights | 1 << height) > 0 for height in range(2, ACE + 1)), 2)
