"""What the pass and the play have revealed of the other hands in Hearts."""

from rules.hearts.play import HeartsView
from rules.hearts.position import LEADING, QUEEN, SPADES, Position, bits, each, named
from rules.hearts.tricks import ORDER, SEATS, TRICKS
from rules.kit.sampling import Clues

_UNLIKELY = 0.25  # how much less likely Q♠ is to be held by someone who passed up a chance to be rid of it


def clues_of(view: HeartsView) -> Clues:
    """During the pass, they are to the others' hands as dealt."""
    assert view.seat is not None
    if not view.trick:
        return Clues.from_tricks(view, ORDER, TRICKS, aside=view.passed)
    clues = Clues.from_tricks(view, ORDER, TRICKS)
    clues.place((view.seat + view.direction) % SEATS, view.passed)
    position = Position((*view.tricks, view.trick)[0].leader, view.options)
    for card in (bits([card]) for card in view.gone):
        # Voids apart, a card is ruled out if holding it would have made this one illegal.
        others = each(position.live ^ card)
        clues.rule_out(position.turn, [named(other) for other in others if not position.playable(card | other) & card])
        if _would_drop_the_queen(position, card):
            clues.doubt(position.turn, [named(QUEEN)], _UNLIKELY)
        position.play(card)
    return clues


def _would_drop_the_queen(position: Position, card: int) -> bool:
    if position.behind == LEADING or position.is_first_trick:
        return False
    return not card & position.suit or (position.suit == SPADES and position.top > QUEEN)
