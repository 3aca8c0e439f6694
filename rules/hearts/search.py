"""How `hard` thinks in Hearts: it plays each move out on many deals that fit what it has seen."""

from collections.abc import Callable, Sequence
from random import Random

from rules.hearts import habits, moon
from rules.hearts.play import PASSED, HeartsView
from rules.hearts.playouts import Deals, Plan, finish, is_promising, race
from rules.hearts.position import OPENER, Position, bits, each, points, suit_of
from rules.hearts.tricks import SEATS, TRICKS
from rules.hearts.unseen import likely_deals

_WORK = 28_000  # for a card to play, in imagined plays of a card
_WORK_PER_PLAYOUT = 10
_HEAD_START = 0.1  # points, for the habitual card, so that mere noise seldom overrules it

# A pass tells only over a whole deal, whose luck is large: it takes more playouts, and leans on the rules of thumb.
_PASS_PLAYOUTS = 900
_TRUST_IN_HABIT = 60  # deals


def play_costs(view: HeartsView, random: Random) -> dict[int, float]:
    """The expected cost of the deal, by the card that is played."""
    start, hand, deals = Position.of(view), bits(view.hand), likely_deals(view, random)

    def playout(plan: Plan, dealt: Sequence[int]) -> int:
        position, hands = start.branch(), list(dealt)
        hands[start.turn] ^= plan.cards
        position.play(plan.cards)
        return finish(position, hands, start.turn, plan.shoots)

    alike = _alike(start.playable(hand), (start.live | start.pile) ^ hand, start.jack)
    plans = [Plan(card) for card in dict.fromkeys(alike.values())]
    if start.can_shoot(start.turn) and is_promising(Plan(moon.card_to_play(start, hand), True), playout, deals):
        plans += [Plan(plan.cards, True) for plan in plans]
    costs = race(dict.fromkeys(plans, 0.0), 0, playout, deals, _WORK // (start.live.bit_count() + _WORK_PER_PLAYOUT))
    costs[Plan(alike[habits.card_to_play(start, hand)])] -= _HEAD_START
    return {card: _cheapest(costs, tried) for card, tried in alike.items()}


def pass_costs(view: HeartsView, random: Random) -> dict[int, float]:
    """The expected cost of the deal, by card, after the best pass that was tried with that card in it."""
    assert view.seat is not None
    seat, start, hand, chosen = view.seat, Position.of(view), bits(view.hand), bits(view.passed)
    deals = _after_others_pass(view, start, likely_deals(view, random))

    def playout(plan: Plan, dealt: Sequence[int]) -> int:
        hands = list(dealt)
        hands[seat] ^= plan.cards
        hands[(seat + view.direction) % SEATS] |= plan.cards | chosen
        leader = next(holder for holder, cards in enumerate(hands) if cards & OPENER)
        return finish(Position(leader, view.options), hands, seat, plan.shoots)

    passes = [card | _rest_of_pass(start, hand ^ card, habits.card_to_pass) for card in each(hand)]
    guesses = {Plan(cards): -habits.relief_of_pass(start, hand, cards) for cards in passes}
    if is_promising(attempt := Plan(_rest_of_pass(start, hand, moon.card_to_pass), True), playout, deals):
        guesses[attempt] = min(guesses.values())
    costs = race(guesses, _TRUST_IN_HABIT, playout, deals, _PASS_PLAYOUTS)
    return {card: _cheapest(costs, card) for card in reversed(each(hand))}


def _cheapest(costs: dict[Plan, float], card: int) -> float:
    return min(cost for plan, cost in costs.items() if plan.cards & card)


def _alike(cards: int, others: int, jack: int) -> dict[int, int]:
    """For each card, the lowest of its equals: those that count the same, with none of `others` between them."""
    first: dict[tuple[int, int, int], int] = {}
    return {
        card: first.setdefault((suit_of(card), others & (card - 1), points(card, jack)), card) for card in each(cards)
    }


def _after_others_pass(view: HeartsView, start: Position, deals: Deals) -> Deals:
    """The deals with every pass made but the seat's own."""
    for dealt in deals:
        hands = dealt.copy()
        for seat in range(SEATS):
            if seat != view.seat:
                given = _rest_of_pass(start, dealt[seat], habits.card_to_pass)
                hands[seat] ^= given
                hands[(seat + view.direction) % SEATS] |= given
        yield hands


def _rest_of_pass(start: Position, hand: int, choose: Callable[[Position, int], int]) -> int:
    kept = hand
    while kept.bit_count() > TRICKS - PASSED:
        kept ^= choose(start, kept)
    return hand ^ kept
