"""The public part of a deal, as the rules of thumb read it.

A set of cards is a whole number with one bit for each, in the order of `tricks.ORDER`. So one card is a power of two,
and within a suit the higher card is the larger number.
"""

from collections.abc import Iterable
from typing import Self

from rules.cards import Card
from rules.hearts import tricks
from rules.hearts.play import HeartsView
from rules.hearts.tricks import JACK_BONUS, ORDER, PENALTY, PLACE, SEATS
from rules.kit.trumps import HEIGHT
from rules.options import Options


def bits(cards: Iterable[Card]) -> int:
    return sum(1 << PLACE[card] for card in cards)


ALL = bits(ORDER)
SUITS = CLUBS, DIAMONDS, SPADES, HEARTS = tuple(bits(card for card in ORDER if card[-1] == suit) for suit in "CDSH")
OPENER, QUEEN, JACK = (bits([card]) for card in (tricks.OPENER, tricks.QUEEN, tricks.JACK))
PENALTIES = HEARTS | QUEEN
LOW_SPADES = SPADES & (QUEEN - 1)
LEADING = SEATS - 1  # the value of `Position.behind` for the leader

_QUEEN_PENALTY = PENALTY[tricks.QUEEN]
_HONOURS = bits(card for card in ORDER if HEIGHT[card] >= HEIGHT["10C"])
_SMALL = bits(card for card in ORDER if HEIGHT[card] <= HEIGHT["6C"])
# Signs of a try for the moon: a trick taken is one, and a heart two more. The weights are from a fit in self-play.
_SLIGHT, _TELLING, _ALARMING = 2, 6, 9


def named(card: int) -> Card:
    return ORDER[card.bit_length() - 1]


def suit_of(card: int) -> int:
    return SUITS[(card.bit_length() - 1) // 13]


def highest(cards: int) -> int:
    return 1 << cards.bit_length() - 1


def lowest(cards: int) -> int:
    return cards & -cards


def each(cards: int) -> list[int]:
    return [1 << place for place in range(cards.bit_length()) if cards >> place & 1]


def points(cards: int, jack: int = 0) -> int:
    total = (cards & HEARTS).bit_count()
    if cards & QUEEN:
        total += _QUEEN_PENALTY
    return total - JACK_BONUS if cards & jack else total


class Position:
    def __init__(self, leader: int, options: Options) -> None:
        self.jack = JACK if options["jack"] else 0
        self.breakers = PENALTIES if options["queen_breaks"] else HEARTS  # one must be played before a heart is led
        self.live = ALL  # not yet played
        self.won = [0] * SEATS
        self.lacks = [0] * SEATS  # the suits that each seat has failed to follow
        self._signs = [0] * SEATS
        self.turn = self.taker = leader
        self.behind = LEADING  # how many play to this trick after `turn`
        self.pile = self.suit = self.top = 0

    @classmethod
    def of(cls, view: HeartsView) -> Self:
        """During the pass, the position before any card is played, with a leader that means nothing."""
        if not view.trick:
            return cls(view.dealer, view.options)
        so_far = (*view.tricks, view.trick)
        position = cls(so_far[0].leader, view.options)
        for trick in so_far:
            for card in trick.cards:
                position.play(1 << PLACE[card])
        return position

    @property
    def is_first_trick(self) -> bool:
        return self.live | self.pile == ALL

    def lacking(self) -> int:
        """The suits that someone still to play after `turn` is known to be out of."""
        suits = 0
        for seat in range(self.turn + 1, self.turn + 1 + self.behind):
            suits |= self.lacks[seat % SEATS]
        return suits

    @property
    def suspect(self) -> int | None:
        """Of the seats that could still shoot the moon, the one that shows most signs of trying, if any does."""
        suspect = max(filter(self.can_shoot, range(SEATS)), key=self._signs.__getitem__, default=None)
        return suspect if suspect is not None and self._signs[suspect] > 0 else None

    @property
    def threat(self) -> int | None:
        """The suspect, once it is worth points to stop them."""
        suspect = self.suspect
        return suspect if suspect is not None and self._signs[suspect] >= _ALARMING else None

    def is_behind(self, seat: int) -> bool:
        """Whether the seat is still to play after `turn`."""
        return 0 < (seat - self.turn) % SEATS <= self.behind

    def can_shoot(self, seat: int) -> bool:
        return not PENALTIES & ~(self.live | self.pile | self.won[seat])

    def playable(self, hand: int) -> int:
        if self.behind != LEADING:
            return hand & self.suit or (self.is_first_trick and hand & ~PENALTIES) or hand
        if self.live & self.breakers != self.breakers:
            return hand
        return hand & OPENER or hand & ~HEARTS or hand

    def play(self, card: int) -> None:
        seat = self.turn
        self._signs[seat] += self._greed(card)
        self.live ^= card
        self.pile |= card
        if self.behind == LEADING:
            self.suit, self.top = suit_of(card), card
        elif not card & self.suit:
            self.lacks[seat] |= self.suit
        elif card > self.top:
            self.top, self.taker = card, seat
        if self.behind:
            self.turn, self.behind = (seat + 1) % SEATS, self.behind - 1
        else:
            self.won[self.taker] |= self.pile
            self._signs[self.taker] += 1 + _SLIGHT * (self.pile & HEARTS).bit_count()
            self.turn, self.behind, self.pile = self.taker, LEADING, 0

    def _greed(self, card: int) -> int:
        """The signs in a card that a player who feared points would seldom play."""
        is_dangerous = card & HEARTS & _HONOURS or (card & SPADES and card >= QUEEN and self.live & QUEEN)
        if self.behind == LEADING:
            if is_dangerous:
                return _TELLING
            if card & _SMALL:
                return -_SLIGHT
            return _SLIGHT if card & _HONOURS & ~LOW_SPADES else 0
        if not card & self.suit:
            return _TELLING if card & _SMALL & ~HEARTS else 0
        if card < self.top or not card & _HONOURS:
            return 0
        if self.pile & PENALTIES or (is_dangerous and self.behind):
            return _TELLING
        return _SLIGHT if self.behind and not self.is_first_trick else 0
