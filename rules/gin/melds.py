"""Melds, deadwood and laying off. Sets of cards are bit masks, because `hard` arranges thousands of hands a move.

Each suit has 16 bits, ace lowest, so that a run is a row of bits and the spare ones keep kings from aces.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rules.cards import PACK, RANK, SUITS, Card, Cards, Hands

MOST_TO_KNOCK = 10  # deadwood
BONUS = 25  # for gin, or an undercut

BIT = {card: 1 << (16 * list(SUITS).index(card[-1]) + RANK[card] - 1) for card in PACK}
CARD_AT = {bit: card for card, bit in BIT.items()}
POINTS = {bit: min(RANK[card], 10) for card, bit in BIT.items()}
WHOLE_PACK = sum(CARD_AT)
_ONE_SUIT = (1 << 13) - 1
_ACES = 0x0001_0001_0001_0001  # times some ranks of one suit, those ranks in every suit

_SUIT_POINTS = [0]
for _rank in range(1, 14):
    _SUIT_POINTS += [lower + min(_rank, 10) for lower in _SUIT_POINTS]


class Layout(NamedTuple):
    """One way to arrange a hand."""

    sets: int
    runs: int
    loose: int  # the deadwood
    laid_off: int = 0

    @property
    def melds(self) -> Hands:
        sets = (tuple(same) for _, same in groupby(cards_in(self.sets), RANK.__getitem__))
        runs = (cards_in(_joined_to(first, self.runs)) for first in each(self.runs & ~(self.runs << 1)))
        return tuple(sorted((*sets, *runs), key=lambda meld: RANK[meld[0]]))


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def each(cards: int) -> Iterator[int]:
    while cards:
        yield (card := cards & -cards)
        cards ^= card


def cards_in(cards: int) -> Cards:
    """From the lowest rank up."""
    return tuple(sorted((CARD_AT[card] for card in each(cards)), key=RANK.__getitem__))


def points(cards: int) -> int:
    table = _SUIT_POINTS
    return table[cards & 0xFFFF] + table[cards >> 16 & 0xFFFF] + table[cards >> 32 & 0xFFFF] + table[cards >> 48]


def same_rank(cards: int) -> int:
    """Every card of the ranks that these have."""
    return ((cards | cards >> 16 | cards >> 32 | cards >> 48) & _ONE_SUIT) * _ACES


def beside(cards: int) -> int:
    """The cards that come next to these in their suits."""
    return (cards << 1 | cards >> 1) & WHOLE_PACK


def highest(cards: int) -> int:
    ranks = (cards | cards >> 16 | cards >> 32 | cards >> 48) & _ONE_SUIT
    tied = cards & _ACES << ranks.bit_length() - 1
    return tied & -tied


def melding_with(hand: int) -> int:
    """The other cards that would make a meld with two of the hand's."""
    a, b, c, d = hand, hand >> 16, hand >> 32, hand >> 48
    pairs, adjoining = (a & b | c & d | (a | b) & (c | d)) & _ONE_SUIT, hand & hand >> 1
    return (pairs * _ACES | adjoining >> 1 | adjoining << 2 | hand << 1 & hand >> 1) & WHOLE_PACK & ~hand


def layouts(hand: int) -> Iterator[Layout]:
    """For each choice of sets, with every run that the other cards make."""
    for sets in _choices_of_sets(hand):
        runs = _in_runs(hand ^ sets)
        yield Layout(sets, runs, hand ^ sets ^ runs)


def arranged(hand: int) -> Layout:
    """With the least deadwood."""
    return min(layouts(hand), key=lambda layout: points(layout.loose))


def loose_in(hand: int) -> int:
    """`arranged(hand).loose`, but quicker."""
    return _loose_beside_sets(hand) if _ranks_of_sets(hand) else hand ^ _in_runs(hand)


def deadwood(hand: int) -> int:
    return points(loose_in(hand))


def joins_a_meld(card: int, hand: int) -> bool:
    """In every best layout: one that only trades a meld for another as good does not."""
    return deadwood(hand | card) < deadwood(hand) + POINTS[card]


def knocked(knocker: int, other: int) -> tuple[Layout, Layout]:
    """Both hands as they are laid down. Of the knocker's best layouts, it is the one that leaves the other most."""
    least = deadwood(knocker)
    best = (layout for layout in layouts(knocker) if points(layout.loose) == least)
    return max(((layout, _answer(layout, other)) for layout in best), key=lambda both: points(both[1].loose))


def knockers_gain(knocker: Layout, other: Layout) -> int:
    """Below 0 for an undercut, which the other scores."""
    lead = points(other.loose) - points(knocker.loose)
    if not knocker.loose:
        return lead + BONUS
    return lead if lead > 0 else lead - BONUS


def _answer(knocker: Layout, hand: int) -> Layout:
    if not knocker.loose:
        return arranged(hand)

    def laying_off(layout: Layout) -> Layout:
        fitting = layout.loose & (_joined_to(knocker.runs, layout.loose) | same_rank(knocker.sets))
        return Layout(layout.sets, layout.runs, layout.loose ^ fitting, fitting)

    return min(map(laying_off, layouts(hand)), key=lambda layout: (points(layout.loose), layout.laid_off.bit_count()))


def _joined_to(run: int, cards: int) -> int:
    """The run, with as many of the cards as carry it on."""
    while more := beside(run) & cards & ~run:
        run |= more
    return run


def _in_runs(hand: int) -> int:
    firsts = hand & hand >> 1 & hand >> 2
    return firsts | firsts << 1 | firsts << 2


def _ranks_of_sets(hand: int) -> int:
    b, c, d = hand >> 16, hand >> 32, hand >> 48
    return (hand & b & (c | d) | c & d & (hand | b)) & _ONE_SUIT


def _choices_of_sets(hand: int) -> list[int]:
    choices = [0]
    for rank in each(_ranks_of_sets(hand)):
        held = hand & rank * _ACES
        threes = [held ^ card for card in each(held)] if held.bit_count() == 4 else []
        choices = [chosen | more for chosen in choices for more in (held, *threes, 0)]
    return choices


@lru_cache(maxsize=4096)
def _loose_beside_sets(hand: int) -> int:
    return min([hand ^ sets ^ _in_runs(hand ^ sets) for sets in _choices_of_sets(hand)], key=points)
