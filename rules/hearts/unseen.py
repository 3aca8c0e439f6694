"""What the pass and the play have revealed of the other hands in Hearts, and deals that fit it."""

from collections.abc import Iterator
from random import Random

from rules.hearts.play import HeartsView
from rules.hearts.position import LEADING, LOW_SPADES, PENALTIES, QUEEN, SPADES, Position, bits, each, named, suit_of
from rules.hearts.tricks import ORDER, SEATS, TRICKS
from rules.kit.sampling import Clues

_UNLIKELY = 0.15  # how much less likely a card is to be held by someone who would surely have played it
_DOUBTFUL = 0.4  # and by someone who would probably have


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
        seat, others = position.turn, each(position.live ^ card)
        clues.rule_out(seat, [named(other) for other in others if not position.playable(card | other) & card])
        for cards, weight in _passed_over(position, card):
            clues.doubt(seat, map(named, each(cards)), weight)
        position.play(card)
    return clues


def _passed_over(position: Position, card: int) -> Iterator[tuple[int, float]]:
    """Cards that a sensible player would have played rather than this one."""
    suit = suit_of(card)
    if position.behind == LEADING:
        if card & LOW_SPADES:
            yield QUEEN, _DOUBTFUL
    elif suit != position.suit:
        yield suit & -card, _DOUBTFUL
        if not position.is_first_trick:
            yield QUEEN, _UNLIKELY
    elif card < position.top:
        yield suit & -card & (position.top - 1), _DOUBTFUL
        if suit == SPADES and position.top > QUEEN:
            yield QUEEN, _UNLIKELY
    elif (position.pile | card) & PENALTIES:
        yield suit & (position.top - 1), _UNLIKELY
    elif suit == SPADES and card > QUEEN and position.behind and position.live & QUEEN:
        yield LOW_SPADES, _UNLIKELY


def likely_deals(view: HeartsView, random: Random) -> Iterator[list[int]]:
    """Every seat's hand, without end, in proportion to the clues."""
    return ([bits(hand) for hand in deal.hands] for deal in clues_of(view).deals(random))
