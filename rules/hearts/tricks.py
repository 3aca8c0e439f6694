"""Tricks in Hearts: who takes one, and what its cards count."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.cards import PACK, RANK, Card, Cards
from rules.state import Played

SEATS = 4
TRICKS = 13
OPENER, QUEEN, JACK = "2C", "QS", "JD"
MOON = 26
JACK_BONUS = 10

HEIGHT = {card: (rank - 2) % 13 for card, rank in RANK.items()}  # from 0 for a 2 to 12 for an ace
# Suits alternate in colour.
ORDER: Cards = tuple(sorted(PACK, key=lambda card: ("CDSH".index(card[-1]), HEIGHT[card])))
PLACE = {card: place for place, card in enumerate(ORDER)}
PENALTY = {card: int(card[-1] == "H") for card in PACK} | {QUEEN: 13}


class Trick(NamedTuple):
    leader: int
    cards: Cards = ()

    @property
    def plays(self) -> list[tuple[int, Card]]:
        return [((self.leader + place) % SEATS, card) for place, card in enumerate(self.cards)]

    @property
    def suit(self) -> str:
        return self.cards[0][-1]

    @property
    def top(self) -> Card:
        suit = self.suit
        return max([card for card in self.cards if card[-1] == suit], key=PLACE.__getitem__)

    @property
    def taker(self) -> int:
        """Of an unfinished trick, whoever is taking it so far."""
        return (self.leader + self.cards.index(self.top)) % SEATS


def card_of(move: str) -> Card:
    return move.partition(":")[2]


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=PLACE.__getitem__))


def tricks_of(moves: Sequence[Played]) -> list[Trick]:
    plays = moves[-SEATS * TRICKS :]
    return [
        Trick(plays[first].seat, tuple(card_of(play.move) for play in plays[first : first + SEATS]))
        for first in range(0, len(plays), SEATS)
    ]


def won_by(tricks: Iterable[Trick], seat: int) -> Cards:
    return tuple(card for trick in tricks if trick.taker == seat for card in trick.cards)


def points(cards: Cards, jack: bool = False) -> int:
    return sum(PENALTY[card] for card in cards) - JACK_BONUS * (jack and JACK in cards)


def shooter(tricks: Sequence[Trick]) -> int | None:
    """Who shot the moon, if anyone did."""
    return next((seat for seat in range(SEATS) if points(won_by(tricks, seat)) == MOON), None)


def gains(tricks: Sequence[Trick], jack: bool) -> tuple[int, ...]:
    """What a finished deal adds to each score."""
    taken = tuple(points(won_by(tricks, seat), jack) for seat in range(SEATS))
    if (moon := shooter(tricks)) is None:
        return taken
    return tuple(own - MOON if seat == moon else own + MOON for seat, own in enumerate(taken))
