"""Choosing which four cards to keep."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from rules.cards import PACK, RANK, Cards
from rules.cribbage import values
from rules.cribbage.board import WORTH_OF_A_POINT, Stage, chance_of_winning, usual_deal
from rules.cribbage.play import CribbageView, in_order, side_of
from rules.cribbage.scoring import HAND_SIZE, rank_points, ranks_of, shown, total
from rules.state import playing_order, put

_LEAST_PEGGING = 0.5


class Split(NamedTuple):
    kept: Cards
    thrown: Cards  # with any that are in the crib already


class Prospect(NamedTuple):
    split: Split
    hand: float  # average points
    crib: float
    net: float  # the hand, with the crib for or against
    worth: float


def splits(view: CribbageView) -> list[Split]:
    return [
        Split(kept, in_order((*view.discards, *(card for card in view.hand if card not in kept))))
        for kept in combinations(view.hand, HAND_SIZE)
    ]


def bare_points(split: Split) -> int:
    return total(shown(split.kept, None))


def rough_points(split: Split, *, owns_crib: bool) -> float:
    """The points in sight, and something for fives and close ranks, which a starter is likely to improve."""

    def promise(cards: Cards) -> float:
        ranks = ranks_of(cards)
        close = sum({1: 0.7, 2: 0.3}.get(high - low, 0) for low, high in combinations(ranks, 2))
        return close + ranks.count(5)

    crib = rank_points(ranks_of(split.thrown)) + 1.5 * promise(split.thrown)
    return bare_points(split) + 0.6 * promise(split.kept) + 0.8 * (crib if owns_crib else -crib)


def hand_chances(split: Split) -> dict[int, float]:
    """The chance of each score, over every starter that could be turned up."""
    starters = [card for card in PACK if card not in split.kept and card not in split.thrown]
    ways = Counter(total(shown(split.kept, starter)) for starter in starters)
    return {points: number / len(starters) for points, number in ways.items()}


def crib_points(thrown: Cards, *, owns_crib: bool) -> float:
    """The average crib that holds these cards. Beside a single card, any rank is taken to be as likely as another."""
    table = values.OWN_CRIB if owns_crib else values.OTHER_CRIB
    first = RANK[thrown[0]]
    seconds = ranks_of(thrown[1:]) or range(1, len(table) + 1)
    return sum(table[max(first, second) - 1][min(first, second) - 1] for second in seconds) / len(seconds)


def prospect(view: CribbageView, split: Split) -> Prospect:
    """A split's worth is the chance of winning the game, so near the finish sure points may beat a higher average."""
    assert view.seat is not None
    side, place = side_of(view.seat, view.size), playing_order(view.dealer, view.size).index(view.seat)
    usual, chances = usual_deal(view.size, view.dealer), hand_chances(split)
    hand = sum(points * chance for points, chance in chances.items())
    crib = crib_points(split.thrown, owns_crib=view.owns_crib)
    pegging = usual.pegging
    for offset, by_card in enumerate(values.LEADER_PEGGING if place == 0 else values.FOLLOWER_PEGGING):
        stage = pegging[pegger := (place + offset) % view.size]
        likely = stage.likely + sum(by_card[RANK[card] - 1] for card in split.kept)
        pegging = put(pegging, pegger, stage._replace(likely=max(likely, _LEAST_PEGGING)))
    outlook = usual._replace(pegging=pegging, crib=usual.crib._replace(likely=crib))
    net = hand + (crib if view.owns_crib else -crib)
    worth = WORTH_OF_A_POINT * net
    for points, chance in chances.items():
        stages = outlook._replace(hands=put(usual.hands, place, Stage(side, points))).stages
        worth += chance * chance_of_winning(side, view.needs, view.size, view.dealer, stages)
    return Prospect(split, hand, crib, net, worth)


def best_prospects(view: CribbageView) -> dict[str, Prospect]:
    """For each move, the best split that it leaves open."""
    prospects = sorted((prospect(view, split) for split in splits(view)), key=lambda each: -each.worth)
    return {f"discard:{card}": next(each for each in prospects if card in each.split.thrown) for card in view.hand}
