"""The published basic strategy for four to eight packs, when the bank stands on a soft 17 and looks for a blackjack
first, and a split hand may be doubled.

The facts are from the chart at high-rollercasinos.com/blackjack-basic-strategy-table. They agree with the one at
blackjack-hand-odds.blogspot.com (30 April 2009), but for its surrenders.
"""

from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

from rules.blackjack import BLACKJACK
from rules.blackjack.hands import Box
from rules.options import complete
from rules.shuffle import FairShuffler

ACE = 11
UPCARDS = range(2, ACE + 1)
# The bank's cards against which each move is made.
SPLITS = {2: range(2, 8), 3: range(2, 8), 4: (5, 6), 6: range(2, 7), 7: range(2, 8), 8: UPCARDS, ACE: UPCARDS}
SPLITS[9] = (2, 3, 4, 5, 6, 8, 9)
HARD_DOUBLES = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
SOFT_DOUBLES = {13: (5, 6), 14: (5, 6), 15: range(4, 7), 16: range(4, 7), 17: range(3, 7), 18: range(3, 7)}
HARD_STANDS = {12: range(4, 7)} | dict.fromkeys(range(13, 17), range(2, 7)) | dict.fromkeys(range(17, 21), UPCARDS)
SOFT_STANDS = {18: range(2, 9), 19: UPCARDS, 20: UPCARDS}


def published(low, high, upcard):
    doubles, stands = (SOFT_DOUBLES, SOFT_STANDS) if high == ACE else (HARD_DOUBLES, HARD_STANDS)
    if low == high and upcard in SPLITS.get(low, ()):
        return "split"
    if upcard in doubles.get(low + high, ()):
        return "double"
    return "stand" if upcard in stands.get(low + high, ()) else "hit"


def holding(counts, upcard):
    """A lone player's view."""
    cards = tuple(f"{'A' if count == ACE else count}S" for count in (*counts, upcard))
    view = BLACKJACK.view(BLACKJACK.play.start(1, complete(BLACKJACK.options, {}), FairShuffler("", "")), 0)
    return replace(view, hand=cards[:-1], boxes=(Box(0, cards[:-1], 10),), bank=cards[-1:])


def cells():
    """For every two cards but a blackjack, against every card of the bank's: `hard`'s move, and the table's."""
    return {
        (hand, upcard): (BLACKJACK.choose(holding(hand, upcard), "hard", Random(0)), published(*hand, upcard))
        for hand in combinations_with_replacement(UPCARDS, 2)
        for upcard in UPCARDS
        if sum(hand) != 21
    }


def agreement():
    moves = cells().values()
    return sum(ours == theirs for ours, theirs in moves) / len(moves)
