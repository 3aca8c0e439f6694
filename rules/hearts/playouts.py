"""Playing imagined deals of Hearts to their end, to find the cheapest of several plans.

A deal's cost is the points taken in it. Only the gap to the others matters, so a moon, which moves everyone's score,
costs what would open the same gap in an ordinary deal: 13 points, or minus 13 for the shooter.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from rules.hearts import habits, moon
from rules.hearts.position import PENALTIES, Position, points
from rules.hearts.tricks import MOON, SEATS

_MOON_COST = MOON // 2
_ROUNDS = 3
_MOST_DEALS = 120  # in a round
_MOON_TRIALS = 20
_FEWEST_MOONS = 2  # in those trials, for the moon to be worth more thought
_WARY = 3  # the `Position.alarm` of those who face an attempt, since a moon that needs careless rivals is a poor bet


class Plan(NamedTuple):
    cards: int  # to pass or to play
    shoots: bool = False  # goes on by trying for the moon


Deals: TypeAlias = Iterator[list[int]]
Playout: TypeAlias = Callable[[Plan, Sequence[int]], int]  # the cost of a plan, given everyone's hand


def finish(position: Position, hands: list[int], seat: int, shoots: bool) -> int:
    players = [habits.card_to_play] * SEATS
    if shoots:
        players[seat], position.alarm = moon.card_to_play, _WARY
    counting = PENALTIES | position.jack
    while (position.live | position.pile) & counting:
        turn = position.turn
        card = players[turn](position, hands[turn])
        hands[turn] ^= card
        position.play(card)
    cost = points(position.won[seat], position.jack)
    if position.threat is None:  # one that lasts to the end has shot the moon
        return cost
    return cost - MOON - _MOON_COST if position.threat == seat else cost + _MOON_COST


def is_promising(attempt: Plan, playout: Playout, deals: Deals) -> bool:
    return sum(playout(attempt, hands) <= -_MOON_COST for hands in islice(deals, _MOON_TRIALS)) >= _FEWEST_MOONS


def race(guesses: Mapping[Plan, float], trust: int, playout: Playout, deals: Deals, budget: int) -> dict[Plan, float]:
    """Each plan's mean cost, from about `budget` playouts. The gaps between `guesses` weigh as much as `trust` deals.

    All plans meet the same deals, so that luck cancels, and the worse half drop out after each round.
    """
    plans = list(guesses)
    results: dict[Plan, list[int]] = {plan: [] for plan in plans}

    def total(plan: Plan, count: int | None = None) -> float:
        return sum(results[plan][:count]) + trust * guesses[plan]

    for _ in range(_ROUNDS):
        for hands in islice(deals, min(budget // (_ROUNDS * len(plans)), _MOST_DEALS)):
            for plan in plans:
                results[plan].append(playout(plan, hands))
        plans = sorted(plans, key=total)[: max(2, (len(plans) + 1) // 2)]
    best = plans[0]
    least = sum(results[best]) / len(results[best])
    return {
        plan: least + max(0.0, total(plan) - total(best, len(own))) / (len(own) + trust)
        for plan, own in results.items()
    }
