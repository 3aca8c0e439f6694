"""The public part of a deal, in a form that is quick to play forward.

A set of cards is a whole number with one bit for each, in the order of `tricks.ORDER`. So one card is a power of two,
and within a suit the higher card is the larger number.
"""

from collections.abc import Iterable
from copy import copy
from typing import Self

from rules.cards import Card
from rules.hearts import tricks
from rules.hearts.play import HeartsView
from rules.hearts.tricks import JACK_BONUS, ORDER, PENALTY, PLACE, SEATS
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
_ALARMING_HEARTS = 7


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
    __slots__ = (
        "alarm",
        "behind",
        "breakers",
        "jack",
        "lacks",
        "live",
        "pile",
        "suit",
        "taker",
        "threat",
        "top",
        "turn",
        "won",
    )

    def __init__(self, leader: int, options: Options) -> None:
        self.jack = JACK if options["jack"] else 0
        self.breakers = PENALTIES if options["queen_breaks"] else HEARTS  # one must be played before a heart is led
        self.live = ALL  # not yet played
        self.won = [0] * SEATS
        self.lacks = [0] * SEATS  # the suits that each seat has failed to follow
        self.threat: int | None = None  # who looks like shooting the moon
        self.alarm = _ALARMING_HEARTS  # how many make a threat of the only seat to have scored; Q♠ counts as two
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

    def branch(self) -> Self:
        branch = copy(self)
        branch.won, branch.lacks = self.won.copy(), self.lacks.copy()
        return branch

    @property
    def is_first_trick(self) -> bool:
        return self.live | self.pile == ALL

    def lacking(self) -> int:
        """The suits that someone still to play after `turn` is known to be out of."""
        suits = 0
        for seat in range(self.turn + 1, self.turn + 1 + self.behind):
            suits |= self.lacks[seat % SEATS]
        return suits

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
            return
        self.won[self.taker] |= self.pile
        if self.pile & PENALTIES:
            won = self.won[self.taker]
            is_alarming = (won & HEARTS).bit_count() + (2 if won & QUEEN else 0) >= self.alarm
            self.threat = self.taker if is_alarming and self.can_shoot(self.taker) else None
        self.turn, self.behind, self.pile = self.taker, LEADING, 0
