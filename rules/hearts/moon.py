"""Rules of thumb for shooting the moon, which `hard` starts from when it weighs a try."""

from rules.hearts import habits
from rules.hearts.position import HEARTS, LEADING, PENALTIES, SUITS, Position, each, highest, lowest


def is_in_reach(position: Position, hand: int, *, daring: bool = False) -> bool:
    """Whether nobody else has a point, and the seat on turn has few cards that can be beaten.

    With `daring`, whether a try is even worth a search.
    """
    out = position.live ^ hand
    beatable = sum(bool(out & suit & -card) for suit in SUITS for card in each(hand & suit))
    is_strong = beatable <= hand.bit_count() * (0.75 if daring else 0.34) or (
        daring and position.threat == position.turn
    )
    return position.can_shoot(position.turn) and bool(position.live & PENALTIES) and is_strong


def card_to_pass(position: Position, hand: int) -> int:
    # A low heart would lose a trick with a point in it, which ends the attempt.
    return _weakest(hand, position.live ^ hand, hearts_first=True)


def card_to_play(position: Position, hand: int) -> int:
    """Go for every point, until someone else takes one."""
    if not position.can_shoot(position.turn):
        return habits.card_to_play(position, hand)
    cards, out = position.playable(hand), position.live ^ hand
    if position.behind == LEADING:
        tops = ((highest(cards & suit), suit) for suit in SUITS if cards & suit)
        return min(tops, key=lambda top: ((out & top[1] & -top[0]).bit_count(), top[1] == HEARTS))[0]
    if not cards & position.suit:
        return _weakest(cards & ~PENALTIES or cards, out, hearts_first=False)
    is_wanted = position.pile & PENALTIES or (position.behind and not position.is_first_trick)
    return highest(cards) if is_wanted and cards > position.top else lowest(cards)


def _weakest(cards: int, out: int, hearts_first: bool) -> int:
    """The lowest card of the suit in which the most losers are to be feared."""

    def weakness(suit: int) -> int:
        beaten_by = (out & suit & -lowest(cards & suit)).bit_count() - (cards & suit).bit_count()
        return beaten_by + 2 if hearts_first and suit == HEARTS else beaten_by

    return lowest(cards & max((suit for suit in SUITS if cards & suit), key=weakness))
