"""A player's chance of winning the game, judged from a position in which every hand is known.

The constants were fitted to deals played by the rules of thumb at two, four and seven seats.
"""

from math import exp, sqrt

from rules.eights.habits import EIGHT_CARDS, QUEENS, TWOS, mask
from rules.eights.play import POINTS, EightsView
from rules.eights.playout import Playout
from rules.state import leaders

FOR_EIGHT, FOR_TWO, FOR_QUEEN = 0.8, 0.45, 0.2  # in the logarithm of the odds of going out
USUAL_POINTS = 20  # left in a losing hand
_COUNTING = [(value, mask(card for card in POINTS if POINTS[card] == value)) for value in set(POINTS.values())]


def chance_of_winning(view: EightsView, position: Playout) -> float:
    """For the player on turn in `view`, from which `position` has followed."""
    seat, target = view.current.seat, int(view.options["target"])
    if position.is_over:
        going_out = [0.0 if hand else 1.0 for hand in position.hands]
    else:
        going_out = _chances_of_going_out(position)
    if not target:
        return going_out[seat]
    costs = [float(_points(hand)) for hand in position.hands]
    if not position.is_over:
        costs = [(1 - out) * (cost + USUAL_POINTS) / 2 for out, cost in zip(going_out, costs, strict=True)]
    totals = [score + cost for score, cost in zip(view.scores, costs, strict=True)]
    to_go = max(target - max(totals), 0)
    if position.is_over and not to_go:
        winners = leaders(tuple(-round(total) for total in totals))
        return 1 / len(winners) if seat in winners else 0.0
    # Luck to come grows with the square root of the points still to be scored.
    spread = 4.5 * sqrt(to_go + (0 if position.is_over else USUAL_POINTS / 2))
    return 1 / sum(exp((totals[seat] - total) / spread) for total in totals)


def _chances_of_going_out(position: Playout) -> list[float]:
    steepness, odds = 0.9 + 0.24 * len(position.hands), []  # a card more matters most among many rivals
    for seat, hand in enumerate(position.hands):
        cards, weapons = hand.bit_count(), hand & position.weapons
        if seat == position.seat:
            cards += -1 if hand & position.playable else position.owed or 1
        powers = (
            FOR_EIGHT * (hand & EIGHT_CARDS).bit_count()
            + FOR_TWO * (weapons & TWOS).bit_count()
            + FOR_QUEEN * (weapons & QUEENS).bit_count()
        )
        odds.append(exp(powers) / (cards + 0.5) ** steepness)
    total = sum(odds)
    return [each / total for each in odds]


def _points(hand: int) -> int:
    return sum(value * (hand & cards).bit_count() for value, cards in _COUNTING)
