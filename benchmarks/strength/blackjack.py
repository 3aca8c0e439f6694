"""Blackjack with the standard options. The bank's edge is calculated, by the method of rules/blackjack/odds.py."""

from collections import Counter
from itertools import product

from benchmarks.strength.rows import WINS, Row, levels
from rules.blackjack.odds import SHOE, worths
from tests.rules.basic_strategy import agreement


def _banks_edge(seed: int, index: int) -> float:
    """In percent of the first bet, against basic strategy."""
    gain = 0.0
    for first, second, upcard in product(SHOE, repeat=3):
        left, chance = Counter(SHOE), 1.0
        for count in (first, second, upcard):
            chance *= left[count] / left.total()
            left[count] -= 1
        bank_has_it = left[11 - upcard] / left.total() if upcard in (1, 10) else 0
        if {first, second} == {1, 10}:
            gain += chance * (1 - bank_has_it) * 1.5
            continue
        moves = worths(upcard, (first, second))
        best = max(worth for move, worth in moves.items() if move != "split" or first == second)
        gain += chance * ((1 - bank_has_it) * best - bank_has_it)
    return -100 * gain


def _percent_agreeing(seed: int, index: int) -> float:
    return 100 * agreement()


def _alone(level: str, shuffles: int) -> Row:
    return Row(
        f"`{level}` alone", WINS, levels("blackjack", level, level, shuffles, size=1).sample, shuffles, even=None
    )


ROWS = (
    levels("blackjack", "normal", "easy", 500, size=2),
    levels("blackjack", "hard", "normal", 70, size=2),
    levels("blackjack", "hard", "normal", 25, size=4),
    _alone("normal", 150),
    _alone("hard", 80),
    Row("`hard` v the published table", "% of its cells agree", _percent_agreeing, 1, even=None, target=100),
    Row("The bank's edge over `hard`", "% of the first bet", _banks_edge, 1, even=None),
)
