"""What a hand of Sweet Sixteen is worth."""

from typing import Literal, NamedTuple

from rules.cards import PACK, RANK, Cards, Hands

GOAL = 16
PRIZE_CARD = "8D"
BEST_HAND_PRIZE = 10
SIXTEEN_PACK = tuple(card for card in PACK if RANK[card] not in (6, 8) or card == PRIZE_CARD)
POINTS = {card: min(RANK[card], 10) for card in SIXTEEN_PACK}


class Payment(NamedTuple):
    """From the bank to a player; below zero, the other way."""

    reason: Literal["sixteen", "prize card", "under", "over", "best", "shared best"]
    chips: int


def total_of(hand: Cards) -> int:
    return sum(map(POINTS.__getitem__, hand))


def hand_payment(total: int, has_prize_card: bool, players: int) -> Payment:
    if total == GOAL:
        return Payment("prize card", 2 * players) if has_prize_card else Payment("sixteen", players)
    return Payment("under", -1) if total < GOAL else Payment("over", GOAL - total)


def settle(hands: Hands) -> tuple[tuple[Payment, ...], ...]:
    totals = [total_of(hand) for hand in hands]
    best = max((total for total in totals if total <= GOAL), default=None)
    sharing = sum(total == best for total in totals)
    bonus = Payment("best" if sharing == 1 else "shared best", BEST_HAND_PRIZE // max(sharing, 1))
    return tuple(
        (hand_payment(total, PRIZE_CARD in hand, len(hands)), *([bonus] if total == best else []))
        for hand, total in zip(hands, totals, strict=True)
    )
