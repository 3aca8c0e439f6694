"""What play has revealed of the other hands in an adding game, deals that fit it, and what may come next."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import mul
from random import Random
from typing import TypeAlias

from rules.adding.play import COUNT, AddingView
from rules.cards import PACK, Cards, card_of
from rules.kit.sampling import walk

Tally: TypeAlias = list[int]  # how many cards there are of each count, indexed by count
COUNTS = range(1, 11)

_OVERLOOKED = 0.15  # how much less likely a count is to be held by someone who could have hit the limit with it
_NEGLIGIBLE = 0.01  # a chance too small to be worth following
_SWAPS_PER_DEAL = 20


def tally(cards: Cards) -> Tally:
    counts = [COUNT[card] for card in cards]
    return [counts.count(count) for count in range(11)]


def unseen_counts(view: AddingView) -> list[int]:
    """The counts of the cards in the other hands, lowest first."""
    seen = {*view.hand, *view.aside, *(card_of(play.move) for play in view.plays)}
    return sorted(COUNT[card] for card in PACK if card not in seen)


def plausibility(view: AddingView) -> list[list[float]]:
    """By seat and count: 0 if a Stop or skip rules the count out, 1 if nothing speaks against it."""
    weights = [[1.0] * 11 for _ in view.held]
    piles_taken = {event.after for event in view.events if event.taker is not None}
    total = 0
    for index, play in enumerate(view.plays):
        total = 0 if index in piles_taken else total
        count, needed = COUNT[card_of(play.move)], view.limit - total
        if needed in COUNTS:
            weights[play.seat][needed] = _OVERLOOKED
        weights[play.seat][count] = 1.0
        total += count
    for event in view.events:
        if event.kind in ("stop", "skip"):
            for count in COUNTS[: view.limit - event.total]:
                weights[event.seat][count] = 0.0
    return weights


def stop_chances(counts: Sequence[int], held: int) -> list[float]:
    """By room, up to 10: the chance that none of `held` cards, each a random one of the sorted `counts`, fits."""
    return [(1 - bisect_right(counts, room) / max(len(counts), 1)) ** held for room in range(11)]


def highest_fits(counts: Sequence[int], held: int) -> list[list[tuple[int, float]]]:
    """By room, up to 10: each count with its chance of being the highest that fits, for the same sort of hand."""
    shares = [bisect_right(counts, count) / max(len(counts), 1) for count in range(11)]
    return [
        [
            (count, (1 - shares[room] + shares[count]) ** held - (1 - shares[room] + shares[count - 1]) ** held)
            for count in COUNTS[:room]
            if shares[count] > shares[count - 1]
        ]
        for room in range(11)
    ]


def rooms_after(
    turns: int, room: int, fits: Sequence[Sequence[tuple[int, float]]], stops: Sequence[float]
) -> list[float]:
    """The chance of each room in Twenty-One after some turns from `room`, each playing the highest count that fits."""
    chances = [1.0 if left == room else 0.0 for left in range(22)]
    for _ in range(turns):
        chances[21] += sum(map(mul, chances, stops))
        following = [0.0] * 22
        for left, chance in enumerate(chances):
            if chance > _NEGLIGIBLE:
                for count, share in fits[left if left < 10 else 10]:
                    following[left - count] += chance * share
        chances = following
    return chances


def likely_deals(view: AddingView, random: Random, number: int) -> Iterator[list[Tally]]:
    """Every seat's hand, `number` times, in proportion to `plausibility`."""
    weights = plausibility(view)
    # Only low counts are ever ruled out, so giving the lowest cards to the freest hands always fits.
    others = sorted((seat for seat in range(view.size) if seat != view.seat), key=lambda seat: weights[seat].count(0))
    holders = [seat for seat in others for _ in range(view.held[seat])]
    by_count = [dict(enumerate(each)) for each in weights]
    known = [tally(view.hand if seat == view.seat else ()) for seat in range(view.size)]
    orders = walk(unseen_counts(view), [by_count[seat] for seat in holders], random, _SWAPS_PER_DEAL)
    for counts in islice(orders, number):
        hands = [hand.copy() for hand in known]
        for seat, count in zip(holders, counts, strict=True):
            hands[seat][count] += 1
        yield hands
