"""How `hard` thinks in Hearts: it plays each move out on many deals that fit what it has seen.

A deal's cost is the points taken in it. Only the gap to the others matters, so a moon, which moves everyone's score,
costs what would open the same gap in an ordinary deal: 13 points, or minus 13 for the shooter.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

from rules.hearts import habits, moon
from rules.hearts.play import PASSED, HeartsView
from rules.hearts.position import OPENER, PENALTIES, Position, bits, each, named, points, suit_of
from rules.hearts.tricks import MOON, SEATS, TRICKS
from rules.hearts.unseen import likely_deals

_MOON_COST = MOON // 2
_WORK = 28_000  # for one move, in imagined plays of a card
_WORK_PER_PLAYOUT = 10
_ROUNDS = 3
_HEAD_START = 0.1  # points, for the habitual card, so that mere noise seldom overrules it
_MOST_DEALS = 120  # in a round
_MOON_TRIALS = 20
_WARY = 3  # the `Position.alarm` of those who face an attempt, since a moon that needs careless rivals is a poor bet
_FEWEST_MOONS = 2  # in those trials, for the moon to be worth more thought


class Plan(NamedTuple):
    card: int
    shoots: bool  # goes on by trying for the moon


Playout: TypeAlias = Callable[[Plan, Sequence[int]], int]  # the cost of a plan, given everyone's hand


def costs(view: HeartsView, random: Random) -> dict[str, float]:
    """The expected cost of the deal, by the card that is passed or played."""
    assert view.seat is not None
    position, hand, deals = Position.of(view), bits(view.hand), likely_deals(view, random)
    if view.trick:
        cards, playout, moon_card = position.playable(hand), _playing(position), moon.card_to_play(position, hand)
    else:
        cards, playout, moon_card = hand, _passing(view, position), moon.card_to_pass(position, hand)
        deals = _after_others_pass(view, position, deals)
    alike = _alike(cards, (position.live | position.pile) ^ hand, position.jack)
    plans = [Plan(card, False) for card in dict.fromkeys(alike.values())]
    trials = (playout(Plan(moon_card, True), hands) for hands in islice(deals, _MOON_TRIALS))
    if position.can_shoot(view.seat) and sum(cost <= -_MOON_COST for cost in trials) >= _FEWEST_MOONS:
        plans += [Plan(plan.card, True) for plan in plans]
    found = _race(plans, playout, deals, _WORK // (position.live.bit_count() + _WORK_PER_PLAYOUT))
    found[Plan(alike[habits.card_for(view)], False)] -= _HEAD_START
    return {named(card): min(found[plan] for plan in plans if plan.card == tried) for card, tried in alike.items()}


def _alike(cards: int, others: int, jack: int) -> dict[int, int]:
    """For each card, the lowest of its equals: those that count the same, with none of `others` between them."""
    first: dict[tuple[int, int, int], int] = {}
    return {
        card: first.setdefault((suit_of(card), others & (card - 1), points(card, jack)), card) for card in each(cards)
    }


def _race(plans: list[Plan], playout: Playout, deals: Iterator[list[int]], playouts: int) -> dict[Plan, float]:
    """Each plan's mean cost. All meet the same deals, so that luck cancels, and the worse half drop out each round."""
    results: dict[Plan, list[int]] = {plan: [] for plan in plans}
    for _ in range(_ROUNDS):
        for hands in islice(deals, min(playouts // (_ROUNDS * len(plans)), _MOST_DEALS)):
            for plan in plans:
                results[plan].append(playout(plan, hands))
        plans = sorted(plans, key=lambda plan: sum(results[plan]))[: max(2, (len(plans) + 1) // 2)]
    best = results[plans[0]]
    return {plan: fmean(best) + max(0.0, fmean(own) - fmean(best[: len(own)])) for plan, own in results.items()}


def _playing(start: Position) -> Playout:
    def playout(plan: Plan, dealt: Sequence[int]) -> int:
        position, hands = start.branch(), list(dealt)
        hands[start.turn] ^= plan.card
        position.play(plan.card)
        return _finish(position, hands, start.turn, plan.shoots)

    return playout


def _after_others_pass(view: HeartsView, start: Position, deals: Iterator[list[int]]) -> Iterator[list[int]]:
    """The deals with every pass made but the seat's own."""
    for dealt in deals:
        hands = dealt.copy()
        for seat in range(SEATS):
            if seat != view.seat:
                given = dealt[seat] ^ _keep(start, dealt[seat], habits.card_to_pass)
                hands[seat] ^= given
                hands[(seat + view.direction) % SEATS] |= given
        yield hands


def _passing(view: HeartsView, start: Position) -> Playout:
    seat, hand = view.seat, bits(view.hand)
    assert seat is not None
    kept = {
        Plan(card, shoots): _keep(start, hand ^ card, choose)
        for card in each(hand)
        for shoots, choose in ((False, habits.card_to_pass), (True, moon.card_to_pass))
    }
    chosen = bits(view.passed)

    def playout(plan: Plan, dealt: Sequence[int]) -> int:
        hands, given = list(dealt), hand ^ kept[plan]
        hands[seat] ^= given
        hands[(seat + view.direction) % SEATS] |= given | chosen
        leader = next(holder for holder, cards in enumerate(hands) if cards & OPENER)
        return _finish(Position(leader, view.jack), hands, seat, plan.shoots)

    return playout


def _keep(start: Position, hand: int, choose: Callable[[Position, int], int]) -> int:
    while hand.bit_count() > TRICKS - PASSED:
        hand ^= choose(start, hand)
    return hand


def _finish(position: Position, hands: list[int], seat: int, shoots: bool) -> int:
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
