"""Imagining the hidden cards, in keeping with all that one seat has seen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Self, TypeVar

from rules.cards import Card, Cards
from rules.kit.tricks import TrickView, voids

T = TypeVar("T")

_OPENING_SWAPS = 300


def walk(items: list[T], weights: Sequence[Mapping[T, float]], random: Random, swaps: int) -> Iterator[list[T]]:
    """The same list without end, in orders as likely as the product of each place's weight for the item in it.

    A Metropolis walk makes `swaps` tries between orders, so that few are wasted however much has been ruled out.
    """
    chance, size, tries = random.random, len(items), _OPENING_SWAPS
    while True:
        for _ in range(tries if items else 0):
            here, there = int(chance() * size), int(chance() * size)
            given, taken, giver, taker = items[here], items[there], weights[here], weights[there]
            if chance() * giver[given] * taker[taken] < giver[taken] * taker[given]:
                items[here], items[there] = taken, given
        yield items
        tries = swaps


class Clues:
    """What one seat knows or suspects of where the cards are that it cannot see. `search.imagining` deals by it."""

    def __init__(self, seat: int, hand: Cards, hidden: Iterable[Card], held: Sequence[int]) -> None:
        """`held` is the size of each seat's hand. Hidden cards beyond the other hands are undealt."""
        self.seat, self.hand, self.hidden = seat, hand, tuple(hidden)
        # The undealt cards are one more holder, after the last seat.
        self.room = [0 if other == seat else count for other, count in enumerate(held)]
        self.room.append(len(self.hidden) - sum(self.room))
        self._barred: list[set[Card]] = [set() for _ in self.room]
        self._doubts: list[dict[Card, float]] = [{} for _ in self._barred]

    @classmethod
    def from_tricks(cls, view: TrickView, pack: Cards, each: int, aside: Cards = ()) -> Self:
        """With every void that the tricks show. Each seat had `each` cards, and those `aside` are in no hand."""
        assert view.seat is not None
        seen = {*view.hand, *view.gone, *aside}
        held = [each - view.played_by(seat) for seat in range(view.size)]
        clues = cls(view.seat, view.hand, (card for card in pack if card not in seen), held)
        for seat, suit in voids(view.begun):
            clues.rule_out(seat, view.begun[0].trumps.of_suit(pack, suit))
        return clues

    def rule_out(self, seat: int, cards: Iterable[Card]) -> None:
        self._barred[seat].update(cards)

    def place(self, seat: int, cards: Cards) -> None:
        """The seat holds whichever of these are still hidden."""
        for holder, barred in enumerate(self._barred):
            if holder != seat:
                barred.update(cards)

    def doubt(self, seat: int, cards: Iterable[Card], weight: float) -> None:
        """The seat is only `weight` times as likely to hold each of these, which is above 0 and at most 1."""
        doubts = self._doubts[seat]
        for card in cards:
            doubts[card] = min(weight, doubts.get(card, 1.0))

    def likelihood(self, holder: int, card: Card) -> float:
        """From 0 to 1, of a hidden card."""
        return 0.0 if card in self._barred[holder] else self._doubts[holder].get(card, 1.0)
