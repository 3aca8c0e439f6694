"""What a hand is worth in Euchre, in tricks."""

from collections.abc import Iterable

from rules.cards import Card
from rules.kit.trumps import HEIGHT, Trumps

_TRUMPS = {7: 0.45, 8: 0.47, 10: 0.52, 11: 0.58, 12: 0.67, 13: 0.8, 14: 1.0}  # by height, up to the two jacks
_OTHERS = {HEIGHT["AS"]: 0.5, HEIGHT["KS"]: 0.12}
VOID = 0.15  # for each other suit that the hand lacks
TURNED_UP = 0.4  # the share of that card's worth that counts for the dealer's partner, and against the others
TO_MAKE, TO_GO_ALONE = 2.15, 3.45


def card_worth(card: Card, trumps: Trumps) -> float:
    return _TRUMPS[trumps.height(card)] if trumps.is_trump(card) else _OTHERS.get(HEIGHT[card], 0.0)


def hand_worth(hand: Iterable[Card], trumps: Trumps) -> float:
    cards = list(hand)
    suits = {trumps.suit_of(card) for card in cards} | {trumps.suit}
    return sum(card_worth(card, trumps) for card in cards) + VOID * (4 - len(suits))
