"""Rules of thumb for Gin Rummy, and what a player remembers of the other's play."""

from typing import NamedTuple, Self

from rules.cards import RANK, Card, card_of
from rules.gin.melds import (
    BIT,
    CARD_AT,
    MOST_TO_KNOCK,
    POINTS,
    WHOLE_PACK,
    beside,
    each,
    loose_in,
    mask,
    melding_with,
    same_rank,
)
from rules.gin.play import GinView, with_tops

# The merits of a discard, in points of deadwood.
_FOR_EACH_HOPE = 2  # an unseen card that would meld what is kept; half as much late in the deal
_FOR_SAFETY = 2  # its rank has been discarded before; as much against a neighbour of a card that they took
_LATE, _MIDDLE, _LAST_CHANCE = 14, 21, 3  # cards in the pack
_MOST_TO_KNOCK_LATER = 5  # by the middle of the deal, more is too likely to be undercut


class Memory(NamedTuple):
    unseen: int
    theirs: int  # taken from the pile, and still held
    shunned: int  # discarded by the other, or left on the pile

    @classmethod
    def of(cls, view: GinView) -> Self:
        theirs = shunned = 0
        for (seat, move, _), top in with_tops(view.starter, view.moves):
            if seat == view.seat:
                continue
            if move == "take":
                theirs |= BIT[top]
            else:
                shunned |= (card := BIT[card_of(move) or top])
                theirs &= ~card
        return cls(WHOLE_PACK & ~mask(view.hand + view.discards) & ~theirs, theirs, shunned)


def dares_to_knock(view: GinView, deadwood: int) -> bool:
    return deadwood <= (_MOST_TO_KNOCK_LATER if _LAST_CHANCE < view.in_pack <= _MIDDLE else MOST_TO_KNOCK)


def card_to_discard(view: GinView) -> Card:
    """High deadwood that has few hopes, and that the other is unlikely to want."""
    memory, loose, spare = Memory.of(view), loose_in(mask(view.hand)), mask(view.spare)
    wanted, safe = same_rank(memory.theirs) | beside(memory.theirs), same_rank(mask(view.discards))
    for_each_hope = _FOR_EACH_HOPE if view.in_pack > _LATE else _FOR_EACH_HOPE / 2

    def merit(card: int) -> tuple[float, int]:
        worth = POINTS[card] + for_each_hope * (melding_with(loose ^ card) & memory.unseen).bit_count()
        if card & wanted:
            worth -= _FOR_SAFETY
        if card & safe:
            worth += _FOR_SAFETY
        return worth, RANK[CARD_AT[card]]

    return CARD_AT[max(each(loose & spare or spare), key=merit)]
