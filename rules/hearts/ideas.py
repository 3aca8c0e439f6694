"""The idea behind a move in Hearts, for hints and reviews. Each sentence is true of the position, or none is given."""

from rules.cards import Card
from rules.hearts import moon
from rules.hearts.habits import taking_chance
from rules.hearts.play import PASSED, HeartsView
from rules.hearts.position import (
    HEARTS,
    LEADING,
    LOW_SPADES,
    PENALTIES,
    QUEEN,
    SPADES,
    Position,
    bits,
    named,
    suit_of,
)
from rules.kit.ideas import BEATABLE, SPEND, STILL_LOSES, stays_under
from rules.kit.trumps import HEIGHT
from rules.text import tr

_HIGH = HEIGHT["10C"]
_PLENTY = 7  # cards of a suit in the other hands, for all three to be likely to follow

_EMPTYING = tr("Once you run out of a suit, you can throw bad cards on it.")
_JACK = tr("J♦ counts −10 for whoever takes it.")
_GUARDS = tr("Keep low spades: they protect you from Q♠.")


def idea(view: HeartsView, best: Card, other: Card) -> str:
    position = Position.of(view)
    card, rival, hand = bits([best]), bits([other]), bits(view.hand)
    if view.trick and moon.is_in_reach(position, hand) and card == moon.card_to_play(position, hand):
        return tr("You have a chance to shoot the moon by taking every heart and Q♠.")
    if not view.trick:
        return _shedding(position, card, rival, hand, PASSED - len(view.passed))
    if position.behind == LEADING:
        return _leading(position, card, rival, hand)
    if card & position.suit and card > position.top:
        return _overtaking(position, card, rival)
    if card == QUEEN:
        return tr("It gives the 13 points of Q♠ to someone else.")
    if not card & position.suit:
        return _shedding(position, card, rival, hand, 1)
    if rival < card:
        return STILL_LOSES
    return stays_under(named(position.top))


def _shedding(position: Position, card: int, rival: int, hand: int, chances: int) -> str:
    if card & SPADES and card >= QUEEN and position.live & QUEEN:
        return tr("A high spade could leave you with the 13 points of Q♠.")
    if rival == position.jack:
        return _JACK
    if (hand & suit_of(card)).bit_count() <= chances:
        return _EMPTYING
    if HEIGHT[named(card)] >= _HIGH:
        return SPEND
    if rival & LOW_SPADES and not card & SPADES and position.live & QUEEN:
        return _GUARDS
    return _EMPTYING if (hand & suit_of(card)).bit_count() <= chances + 2 else ""


def _leading(position: Position, card: int, rival: int, hand: int) -> str:
    suit = suit_of(card)
    others = position.live & suit & ~hand
    if card == position.jack and card > others:
        return _JACK
    if card & LOW_SPADES and others & QUEEN:
        return tr("A spade below Q♠ can't take it, and may force it out.")
    if others and not others & (card - 1):
        return tr("Nobody can play under it, so someone else must take the trick.")
    if hand & suit == card and others:
        return _EMPTYING
    is_followed = others.bit_count() >= _PLENTY and not position.lacking() & suit
    if HEIGHT[named(card)] >= _HIGH and is_followed and suit != HEARTS and not (card | others) & QUEEN:
        return tr("Spend a high card while everyone is likely to follow suit.")
    rival_chance = taking_chance(rival, position.live & suit_of(rival) & ~hand, LEADING)
    if taking_chance(card, others, LEADING) < rival_chance:
        return BEATABLE
    if rival & LOW_SPADES and not card & SPADES and hand & SPADES >= QUEEN and position.live & QUEEN:
        return _GUARDS
    return SPEND if HEIGHT[named(card)] >= _HIGH else ""


def _overtaking(position: Position, card: int, rival: int) -> str:
    pile = position.pile | card
    if pile & position.jack:
        return _JACK
    if position.threat not in (None, position.turn) and pile & PENALTIES and rival < card:
        return tr("Taking a point stops anyone else shooting the moon.")
    if rival == QUEEN and not pile & PENALTIES:
        return tr("Q♠ could take this trick, and its 13 points would be yours.")
    if card < rival:
        return BEATABLE if position.behind else tr("Either card takes this trick.")
    if not pile & PENALTIES:
        return tr("The trick holds no points so far: a good moment to spend a high card.")
    if rival > position.top:
        return tr("If you may have to take the trick, spend a high card on it.")
    return tr("It risks points now, but keeps a lower card to escape with later.")
