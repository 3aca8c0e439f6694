"""The idea behind a move in a game of tricks, for hints and reviews. Each sentence is true of the position."""

from rules.cards import Card, name
from rules.kit.habits import Reading
from rules.text import decimal, tr

BEATABLE = tr("It is less likely to take the trick.")
STILL_LOSES = tr("It still loses the trick, and keeps a lower card for later.")
SPEND = tr("High cards take tricks, so be rid of them while you can.")
SHORT_SUIT = tr("Once you run out of a suit, you can trump it.")


def bid_idea(tricks: float, best: int, other: int) -> str:
    """For a bid that is nearer than the other to what the hand is worth."""
    if abs(best - tricks) >= abs(other - tricks):
        return ""
    return tr("Counting high cards and trumps, your hand is worth about {tricks} tricks.", tricks=decimal(tricks))


def stays_under(top: Card) -> str:
    return tr("It stays under {card}, so you can't take this trick.", card=name(top))


def keeps(card: Card) -> str:
    return tr("It keeps {card} for a later trick.", card=name(card))


def taking_idea(reading: Reading, best: Card, other: Card) -> str:
    """For a seat that wants tricks."""
    trumps, is_lower = reading.trumps, reading.power(best) < reading.power(other)
    if not reading.beats(best):
        if reading.is_partners and is_lower:
            return tr("Your partner is taking the trick, so save your better cards.")
        return SHORT_SUIT if _empties_suit(reading, best) and not is_lower else keeps(other)
    if reading.trick.cards:
        if reading.beats(other) and is_lower:
            return tr("It beats {top}, and keeps {card} for later.", top=name(reading.trick.top), card=name(other))
        if not reading.behind:
            return tr("You play last, so it takes the trick.")
        if trumps.suit_of(best) != reading.trick.suit:
            return tr("A trump beats any card of another suit.")
    if reading.is_master(best):
        return tr("No other player can have a higher card of its suit.")
    if reading.trick.cards:
        return tr("The others must play higher to take the trick from you.")
    if trumps.is_trump(best) and not trumps.is_trump(other):
        return tr("Leading trumps draws out the other players' trumps.")
    return SHORT_SUIT if _empties_suit(reading, best) else keeps(other)


def ducking_idea(reading: Reading, best: Card, other: Card) -> str:
    """For a seat that wants no more tricks."""
    is_lower = reading.power(best) < reading.power(other)
    if reading.beats(best):
        return BEATABLE if is_lower and reading.behind else SPEND
    if reading.beats(other):
        return stays_under(reading.trick.top)
    return keeps(other) if is_lower else STILL_LOSES


def _empties_suit(reading: Reading, card: Card) -> bool:
    is_trump = reading.trumps.is_trump
    return reading.length(card) == 1 and not is_trump(card) and any(map(is_trump, reading.hand))
