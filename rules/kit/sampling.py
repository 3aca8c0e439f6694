"""Imagining the hidden cards, in keeping with all that one seat has seen."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, Self, TypeVar

from rules.cards import Card, Cards, Hands
from rules.kit.tricks import TrickView, voids

T = TypeVar("T")

_OPENING_SWAPS = 300
_SWAPS_PER_DEAL = 30
_DETOUR = 0.004  # the weight of an impossible holding, which the walk may pass through but never stops on
_MOST_MISSES = 10_000  # in a row, after which the clues must contradict each other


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


class ImaginedDeal(NamedTuple):
    hands: Hands  # by seat, in no order, the viewer's own among them
    undealt: Cards  # the hidden cards that are in no hand


class Clues:
    """What one seat knows or suspects of where the cards are that it cannot see."""

    def __init__(self, seat: int, hand: Cards, hidden: Iterable[Card], held: Sequence[int]) -> None:
        """`held` is the size of each seat's hand. Hidden cards beyond the other hands are undealt."""
        self._seat, self._hand, self._hidden = seat, hand, tuple(hidden)
        # The undealt cards are one more holder, after the last seat.
        self._places = [other for other, count in enumerate(held) if other != seat for _ in range(count)]
        self._places += [len(held)] * (len(self._hidden) - len(self._places))
        self._barred: list[set[Card]] = [set() for _ in range(len(held) + 1)]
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

    def may_hold(self, seat: int, card: Card) -> bool:
        """Of a hidden card."""
        return card not in self._barred[seat]

    def deals(self, random: Random) -> Iterator[ImaginedDeal]:
        """Without end, in proportion to the clues."""
        cards, misses = list(self._hidden), 0
        weights = [
            {card: _DETOUR if card in barred else doubts.get(card, 1.0) for card in cards}
            for barred, doubts in zip(self._barred, self._doubts, strict=True)
        ]
        random.shuffle(cards)
        for order in walk(cards, [weights[holder] for holder in self._places], random, _SWAPS_PER_DEAL):
            hands: list[list[Card]] = [[] for _ in self._barred]
            for holder, card in zip(self._places, order, strict=True):
                hands[holder].append(card)
            if all(map(set.isdisjoint, self._barred, hands)):
                hands[self._seat], misses = list(self._hand), 0
                yield ImaginedDeal(tuple(map(tuple, hands[:-1])), tuple(hands[-1]))
            elif (misses := misses + 1) > _MOST_MISSES:
                raise ValueError("no deal fits the clues")
