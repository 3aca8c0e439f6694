"""Imagining the cards that the others kept, and trying each play against them."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, prod
from random import Random

from rules.cards import RANK, SUITS, Cards
from rules.cribbage.board import WORTH_OF_A_POINT, chance_before_crib
from rules.cribbage.pegging import ALL_RANKS, judged, play_out
from rules.cribbage.play import CribbageView, playable, side_of
from rules.cribbage.scoring import COUNT, HAND_SIZE, LIMIT, Ranks, rank_points, ranks_of, shown, total
from rules.cribbage.values import KEPT
from rules.state import playing_order

_IMAGINED_DEALS = {2: 160, 3: 100, 4: 80}  # by seats
_OVERLOOKED = 0.2  # the chance that a player passes up points


def unseen_ranks(view: CribbageView) -> dict[int, int]:
    """How many cards of each rank the seat has not seen in this deal."""
    assert view.starter
    seen = ranks_of((*view.hand, *view.discards, view.starter, *(laid.card for laid in view.plays)))
    return {rank: len(SUITS) - seen.count(rank) for rank in ALL_RANKS}


def plausibility(view: CribbageView, seat: int) -> dict[int, float]:
    """For each rank, how well holding it fits the seat's play: 0 after a go, and little after passing up points."""
    fits = dict.fromkeys(ALL_RANKS, 1.0)
    pile: Ranks = ()
    for laid in view.plays:
        before = laid.makes - COUNT[RANK[laid.card]]
        pile = pile if before else ()
        for rank in ALL_RANKS:
            if seat in laid.stuck and laid.makes + COUNT[rank] <= LIMIT:
                fits[rank] = 0.0
            elif seat == laid.seat and before + COUNT[rank] <= LIMIT and judged((*pile, rank))[1] > total(laid.scores):
                fits[rank] *= _OVERLOOKED
        pile = (*pile, RANK[laid.card])
    return fits


def likely_hands(view: CribbageView, seat: int, number: int, random: Random) -> list[Ranks]:
    """Ranks that the seat may still hold, each set about as often as it is likely, in a random order."""
    unseen, fits, played = unseen_ranks(view), plausibility(view, seat), ranks_of(_played(view, seat))
    ways = {(rank, copies): comb(unseen[rank], copies) * fits[rank] for rank in ALL_RANKS for copies in range(1, 5)}
    hands = _hands_of(HAND_SIZE - len(played))
    weights = [prod([ways[each] for each in copies]) * _kept(played + hand) for hand, copies in hands]
    # Evenly spaced picks cover the possibilities better than independent ones.
    spacing, offset, picks = sum(weights) / number, random.random(), list[Ranks]()
    for (hand, _), so_far in zip(hands, accumulate(weights), strict=True):
        picks += [hand] * (int(so_far / spacing + offset) - len(picks))
    random.shuffle(picks)
    return picks


def play_worths(view: CribbageView, random: Random) -> dict[str, float]:
    """The chance of winning after each play. All are tried on the same imagined hands, so that luck cancels out."""
    assert view.seat is not None
    assert view.starter
    cards, pile, order = playable(view.hand, view.pile), ranks_of(view.pile), playing_order(view.dealer, view.size)
    number = _IMAGINED_DEALS[view.size]
    by_seat = [
        [ranks_of(view.hand)] * number if seat == view.seat else likely_hands(view, seat, number, random)
        for seat in range(view.size)
    ]
    open_ranks = [(*ranks_of(_played(view, seat)), RANK[view.starter]) for seat in range(view.size)]
    own = total(shown((*view.hand, *_played(view, view.seat)), view.starter))
    worth, sums = _judge(view, side_of(view.seat, view.size)), dict.fromkeys(ranks_of(cards), 0.0)
    for hands, times in Counter(zip(*by_seat, strict=False)).items():
        shows = [(seat, own if seat == view.seat else rank_points(open_ranks[seat] + hands[seat])) for seat in order]
        for rank in sums:
            sums[rank] += times * worth([*play_out([list(hand) for hand in hands], pile, view.seat, rank), *shows])
    return {f"play:{card}": sums[RANK[card]] / number for card in cards}


def _judge(view: CribbageView, side: int) -> Callable[[list[tuple[int, int]]], float]:
    """Gives the worth of seats scoring points in some order, after which only the crib is to come."""
    size, lacking, side_by_seat = view.size, view.needs, [side_of(seat, view.size) for seat in range(view.size)]

    def worth(gains: list[tuple[int, int]]) -> float:
        needs, lead = list(lacking), 0
        for seat, points in gains:
            needs[scorer := side_by_seat[seat]] -= points
            lead += points if scorer == side else -points
            if needs[scorer] <= 0:
                return (1.0 if scorer == side else 0.0) + WORTH_OF_A_POINT * lead
        return chance_before_crib(side, tuple(needs), size, view.dealer) + WORTH_OF_A_POINT * lead

    return worth


def _played(view: CribbageView, seat: int) -> Cards:
    return tuple(laid.card for laid in view.plays if laid.seat == seat)


@lru_cache(maxsize=8192)
def _kept(ranks: Ranks) -> float:
    return KEPT[min(rank_points(ranks), len(KEPT) - 1)]


@cache
def _hands_of(size: int) -> list[tuple[Ranks, tuple[tuple[int, int], ...]]]:
    """Every set of so many ranks, with how many copies it has of each."""
    return [(hand, tuple(Counter(hand).items())) for hand in combinations_with_replacement(ALL_RANKS, size)]
