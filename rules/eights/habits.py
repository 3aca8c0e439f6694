"""Rules of thumb for Crazy Eights. Sets of cards are bit masks, because `hard` uses them thousands of times a move."""

from collections.abc import Iterable

from rules.cards import PACK, RANK, SUITS, Card
from rules.eights.play import ACE, EIGHT, QUEEN, TWO, EightsView, fits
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
# The merits of a card to play, fitted to games against `easy` and against simpler rules.
FOR_KNOWN_OF_SUIT = 9  # for each in hand or discarded, which the others cannot hold
FOR_SAME_RANK = -5  # for each kept: they are a way of changing suit later
FOR_COVER = 1.3  # for each unseen card on which something that is kept would go
FOR_LACKED, FOR_NAMED = 24, -10  # the suit is one that the next to play drew on, or named
FOR_TWO = -13  # which would have been a defence
FOR_ATTACK = 44  # with a two, times how much nearer the next player is to going out
FOR_REVERSING = 8  # likewise with an ace, for the next player against the one before
FOR_FOLLOWING_QUEEN, FOR_FOLLOWING_TWO = 30, 15  # between two players, with a card to play on it next


def longest_suit(hand: int) -> str:
    """Eights are left out, since they go on any suit."""
    return max(OF_SUIT, key=lambda suit: (hand & OF_SUIT[suit] & ~EIGHT_CARDS).bit_count())


def weapons_at(options: Options) -> int:
    """The cards that cost the next player a turn."""
    return TWOS | QUEENS if options["specials"] else 0


class EightsPosition:
    """What everyone knows of a deal. A playout carries it on."""

    __slots__ = ("direction", "discards", "held", "lacked", "named", "seat", "weapons")

    def __init__(self, view: EightsView) -> None:
        self.seat, self.direction, self.held = view.current.seat, view.direction, list(view.held)
        self.discards, self.weapons = mask(view.discards), weapons_at(view.options)
        self.lacked, self.named = [0] * view.size, [0] * view.size  # by seat, the cards of those suits
        suit = view.starter[-1]
        for turn in (*view.turns, view.current):
            if turn.drawn:
                self.note_draw(turn.seat, OF_SUIT[suit], turn.owed)
            if turn.card:
                suit = turn.named or turn.card[-1]
                self.note_play(turn.seat, OF_SUIT[suit], is_named=bool(turn.named))

    def note_draw(self, seat: int, suit: int, owed: int) -> None:
        self.lacked[seat] = 0 if owed else self.lacked[seat] | suit
        if not owed:
            self.named[seat] &= ~suit

    def note_play(self, seat: int, suit: int, *, is_named: bool) -> None:
        self.named[seat] = suit if is_named else self.named[seat] & ~suit

    def pick(self, hand: int, fitting: int) -> int:
        """The card to play of those `fitting`: an eight only if there is no other."""
        choices = fitting & ~EIGHT_CARDS or fitting
        if not choices & (choices - 1):
            return choices
        merits = []
        while choices:
            card = choices & -choices
            choices ^= card
            merits.append((self._merit(card, hand ^ card), card))
        return max(merits)[1]

    def _merit(self, card: int, kept: int) -> float:
        seat, held, known = self.seat, self.held, kept | card | self.discards
        merit = FOR_COVER * (_covered(kept & ~EIGHT_CARDS) & ~known).bit_count()
        merit += FOR_KNOWN_OF_SUIT * (known & SAME_SUIT[card]).bit_count()
        merit += FOR_SAME_RANK * (kept & SAME_RANK[card]).bit_count()
        answering = following = (seat + self.direction) % len(held)
        if card & self.weapons:
            if len(held) == 2 and kept & (SAME_SUIT[card] | SAME_RANK[card]):
                merit += FOR_FOLLOWING_TWO if card & TWOS else FOR_FOLLOWING_QUEEN
            if card & TWOS:
                merit += FOR_TWO + FOR_ATTACK * (1 / held[following] - 1 / held[seat])
            else:
                answering = (following + self.direction) % len(held)
        elif self.weapons and card & ACES:
            answering = (seat - self.direction) % len(held)
            merit += FOR_REVERSING * (1 / held[following] - 1 / held[answering])
        if answering != seat and card & self.lacked[answering]:
            merit += FOR_LACKED
        if answering != seat and card & self.named[answering]:
            merit += FOR_NAMED
        return merit


def _covered(hand: int) -> int:
    """The cards that share a suit or a rank with one of the hand's."""
    covered = ((hand | hand >> 13 | hand >> 26 | hand >> 39) & OF_SUIT["S"]) * ACES
    for suit in OF_SUIT.values():
        if hand & suit:
            covered |= suit
    return covered
