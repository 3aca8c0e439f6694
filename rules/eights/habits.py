"""Rules of thumb for Crazy Eights. Sets of cards are bit masks, because `hard` uses them thousands of times a move."""

from collections.abc import Iterable

from rules.cards import PACK, RANK, SUITS, Card
from rules.eights.play import ACE, EIGHT, QUEEN, TWO, fits
from rules.options import Options

BIT = {card: 1 << place for place, card in enumerate(PACK)}
CARD_AT = {bit: card for card, bit in BIT.items()}


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


OF_SUIT = {suit: mask(card for card in PACK if card[-1] == suit) for suit in SUITS}
OF_RANK = {rank: mask(card for card in PACK if RANK[card] == rank) for rank in set(RANK.values())}
ACES, TWOS, EIGHT_CARDS, QUEENS = (OF_RANK[rank] for rank in (ACE, TWO, EIGHT, QUEEN))
FITS = {BIT[top]: mask(card for card in PACK if fits(card, RANK[top], top[-1])) for top in PACK}
AFTER_NAMING = {suit: OF_SUIT[suit] | EIGHT_CARDS for suit in SUITS}
SAME_SUIT = {BIT[card]: OF_SUIT[card[-1]] & ~EIGHT_CARDS for card in PACK}
SAME_RANK = {BIT[card]: OF_RANK[RANK[card]] for card in PACK}

NEARLY_OUT = 2  # cards
# The merits of a card to play, each in about half a percent of the chance of winning.
FOR_KNOWN_OF_SUIT = 3  # for each in hand or discarded, which the next player cannot hold
FOR_SAME_RANK = -3  # for each in hand: they are a way of changing suit later
FOR_ATTACK = 8  # a two or queen, when the next player is nearly out
FOR_EARLY_TWO = -6  # which would have been a defence


def longest_suit(hand: int) -> str:
    """Eights are left out, since they go on any suit."""
    return max(OF_SUIT, key=lambda suit: (hand & OF_SUIT[suit] & ~EIGHT_CARDS).bit_count())


def weapons_at(options: Options) -> int:
    """The cards that cost the next player a turn."""
    return TWOS | QUEENS if options["specials"] else 0


def pick(hand: int, fitting: int, discards: int, weapons: int, next_holds: int) -> int:
    """The card to play of those `fitting`: an eight only if there is no other."""
    choices = fitting & ~EIGHT_CARDS or fitting
    if not choices & (choices - 1):
        return choices
    known, merits = hand | discards, []
    while choices:
        card = choices & -choices
        choices ^= card
        merit = FOR_KNOWN_OF_SUIT * (known & SAME_SUIT[card]).bit_count()
        merit += FOR_SAME_RANK * (hand & SAME_RANK[card]).bit_count()
        if card & weapons and next_holds <= NEARLY_OUT:
            merit += FOR_ATTACK
        elif card & weapons & TWOS:
            merit += FOR_EARLY_TWO
        merits.append((merit, card))
    return max(merits)[1]
