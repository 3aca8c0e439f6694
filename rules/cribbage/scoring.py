"""What cards score in Cribbage, as they are played and when they are shown."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations
from math import prod
from typing import Literal, NamedTuple, TypeAlias

from rules.cards import RANK, Card, Cards

Ranks: TypeAlias = tuple[int, ...]

JACK = 11
LIMIT = 31
HAND_SIZE = 4
COUNT = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)  # by rank


class Score(NamedTuple):
    """One thing that a player calls out. The points of a run or of `alike` tell how many cards made it."""

    kind: Literal["fifteen", "thirty-one", "alike", "run", "flush", "nob", "go", "last card"]
    points: int


Scores: TypeAlias = tuple[Score, ...]

_FIFTEEN = Score("fifteen", 2)
_COUNTS_THAT_SCORE = {15: _FIFTEEN, LIMIT: Score("thirty-one", 2)}


def ranks_of(cards: Iterable[Card]) -> Ranks:
    return tuple([RANK[card] for card in cards])


def count_of(ranks: Ranks) -> int:
    return sum([COUNT[rank] for rank in ranks])


def total(scores: Scores) -> int:
    return sum([score.points for score in scores])


def pegged(pile: Ranks) -> Scores:
    """What the last card of the pile scores, apart from a go."""
    scores = [_COUNTS_THAT_SCORE[count]] if (count := count_of(pile)) in _COUNTS_THAT_SCORE else []
    alike = 1
    while alike < len(pile) and pile[-alike - 1] == pile[-1]:
        alike += 1
    if alike > 1:
        return (*scores, _alike(alike))
    for length in range(len(pile), 2, -1):
        latest = pile[-length:]
        if max(latest) - min(latest) + 1 == length == len(set(latest)):
            return (*scores, Score("run", length))
    return tuple(scores)


def shown(hand: Cards, starter: Card | None, *, is_crib: bool = False) -> Scores:
    """What four cards score with the starter, or before there is one."""
    scores = _by_rank(tuple(sorted(ranks_of((*hand, starter) if starter else hand))))
    suit = starter[-1] if starter else ""
    if len(suits := {card[-1] for card in hand}) == 1 and (suit in suits or not is_crib):
        scores += (Score("flush", len(hand) + 1 if suit in suits else len(hand)),)
    return (*scores, Score("nob", 1)) if f"J{suit}" in hand else scores


def rank_points(ranks: Ranks) -> int:
    """What up to five cards score without their suits."""
    return total(_by_rank(tuple(sorted(ranks))))


@cache
def _by_rank(ranks: Ranks) -> Scores:
    """The fifteens, pairs and runs among up to five ranks, which are in rising order."""
    counts, copies = [COUNT[rank] for rank in ranks], Counter(ranks)
    fifteens = [_FIFTEEN for size in range(2, 6) for some in combinations(counts, size) if sum(some) == 15]
    pairs = [_alike(number) for number in copies.values() if number > 1]
    for length in range(len(copies), 2, -1):
        if runs := sum(prod([copies[rank] for rank in range(low, low + length)]) for low in copies):
            return (*fifteens, *pairs, *[Score("run", length)] * runs)
    return (*fifteens, *pairs)


def _alike(cards: int) -> Score:
    return Score("alike", cards * (cards - 1))
