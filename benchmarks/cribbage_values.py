"""Works out rules/cribbage/values.py afresh. Run as `python -m benchmarks.cribbage_values`, then `ruff format`.

Players discard for the most points by the tables as they stand, so a second run refines the first.
"""

import argparse
from collections import Counter
from math import comb, prod
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from rules.cards import PACK, RANK, Cards
from rules.cribbage import CRIBBAGE, values
from rules.cribbage.discards import Split, crib_points, splits
from rules.cribbage.pegging import ALL_RANKS, favourite, play_out
from rules.cribbage.play import HEELS
from rules.cribbage.scoring import JACK, LIMIT, Ranks, rank_points, ranks_of, shown, total
from rules.shuffle import FairShuffler
from rules.state import playing_order

MOST_BARE_POINTS = 8
MODULE = '''"""What `hard` expects. Written by `python -m benchmarks.cribbage_values`, from simulated deals."""

# The average crib that holds two ranks, by the higher and then the lower, from the ace up.
OWN_CRIB = {own_crib}
OTHER_CRIB = {other_crib}

# What keeping a card of each rank adds to a player's own pegging, and then to the next player's.
LEADER_PEGGING = {leader_pegging}
FOLLOWER_PEGGING = {follower_pegging}

# How much likelier than by chance a player is to hold four ranks, by what they score alone. The last is "or more".
KEPT = {kept}

# By seats: the average pegging and hand at each place from the dealer's left, and the average crib.
USUAL: dict[int, tuple[tuple[float, ...], tuple[float, ...], float]] = {usual}
'''


class Sample(NamedTuple):
    """One deal. Each list is by place from the dealer's left."""

    splits: list[Split]
    pegging: list[int]
    hands: list[int]
    crib: int


def sample(size: int, random: Random, with_starter: dict[Ranks, list[int]]) -> Sample:
    state = CRIBBAGE.play.start(size, {"target": 121}, FairShuffler(str(random.random()), "0"))
    chosen = []
    for place, seat in enumerate(playing_order(state.dealer, size)):
        view, pegging = CRIBBAGE.view(state, seat), values.FOLLOWER_PEGGING if place else values.LEADER_PEGGING
        left = [4 - ranks_of(view.hand).count(rank) for rank in ALL_RANKS]
        worths = {}
        for split in splits(view):
            if (kept := ranks_of(split.kept)) not in with_starter:
                with_starter[kept] = [rank_points((*kept, rank)) for rank in ALL_RANKS]
            hand = fmean(with_starter[kept], left) + suit_points(split.kept)
            crib = crib_points(split.thrown, owns_crib=view.owns_crib) * (1 if view.owns_crib else -1)
            worths[split] = hand + crib + sum(pegging[0][rank - 1] - pegging[1][rank - 1] for rank in kept)
        chosen.append(max(worths, key=worths.__getitem__))
    starter, hands = state.pack[0], [list(ranks_of(split.kept)) for split in chosen]
    pegs = [0] * (size - 1) + [HEELS if RANK[starter] == JACK else 0]
    for place, gained in play_out(hands, (), 0, favourite(hands[0], (), LIMIT)):
        pegs[place] += gained
    crib_cards = (*state.crib, *(card for split in chosen for card in split.thrown))
    shows = [total(shown(split.kept, starter)) for split in chosen]
    return Sample(chosen, pegs, shows, total(shown(crib_cards, starter, is_crib=True)))


def suit_points(kept: Cards) -> float:
    """About what a flush and jacks add to a hand."""
    flush = 4.2 if len({card[-1] for card in kept}) == 1 else 0.0
    return flush + ranks_of(kept).count(JACK) / 4


def ways(ranks: Ranks, gone: Ranks = ()) -> int:
    return prod(comb(4 - gone.count(rank), ranks.count(rank)) for rank in set(ranks))


def crib_table(thrown: Counter[Ranks]) -> tuple[tuple[float, ...], ...]:
    """Over every starter, and every pair that the other player throws, as often as they throw it."""

    def average(own: Ranks) -> float:
        scores, weights = [], []
        for other, times in thrown.items():
            crib, likelihood = own + other, times * ways(other, own) / ways(other)
            for starter in ALL_RANKS:
                nob = 0.0 if starter == JACK else crib.count(JACK) / 4
                scores.append(rank_points((*crib, starter)) + nob)
                weights.append(likelihood * ways((starter,), crib))
        return round(fmean(scores, weights), 2)

    return tuple(tuple(average((low, high)) for low in range(1, high + 1)) for high in ALL_RANKS)


def pegging_table(deals: list[Sample], place: int) -> tuple[tuple[float, ...], ...]:
    """A least-squares fit of both players' pegging to the ranks that one of them kept."""
    held = np.array([[ranks_of(deal.splits[place].kept).count(rank) for rank in ALL_RANKS] for deal in deals])
    pegs = np.array([(deal.pegging[place], deal.pegging[1 - place]) for deal in deals])
    fitted = np.linalg.lstsq(held, pegs - pegs.mean(axis=0), rcond=None)[0]
    return tuple(tuple(round(float(value), 2) + 0.0 for value in row) for row in fitted.T)


def kept_table(deals: list[Sample], random: Random) -> tuple[float, ...]:
    def scores(hands: list[Cards]) -> Counter[int]:
        return Counter(min(rank_points(ranks_of(hand)), MOST_BARE_POINTS) for hand in hands)

    hands = [split.kept for deal in deals for split in deal.splits]
    kept, by_chance = scores(hands), scores([tuple(random.sample(PACK, 4)) for _ in hands])
    return tuple(round(kept[score] / (by_chance[score] or 1), 2) for score in range(MOST_BARE_POINTS + 1))


def usual(deals: list[Sample]) -> tuple[tuple[float, ...], tuple[float, ...], float]:
    def by_place(rows: list[list[int]]) -> tuple[float, ...]:
        return tuple(round(fmean(column), 2) for column in zip(*rows, strict=True))

    crib = round(fmean(deal.crib for deal in deals), 2)
    return by_place([deal.pegging for deal in deals]), by_place([deal.hands for deal in deals]), crib


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=30_000, help="between two; a fifth as many at larger tables")
    number, random, with_starter = parser.parse_args().deals, Random(121), {}
    deals = {
        size: [sample(size, random, with_starter) for _ in range(number if size == 2 else number // 5)]
        for size in CRIBBAGE.seats
    }
    by_leader, by_dealer = (Counter(ranks_of(deal.splits[place].thrown) for deal in deals[2]) for place in (0, 1))
    text = MODULE.format(
        own_crib=crib_table(by_leader),
        other_crib=crib_table(by_dealer),
        leader_pegging=pegging_table(deals[2], 0),
        follower_pegging=pegging_table(deals[2], 1),
        kept=kept_table(deals[2], random),
        usual={size: usual(each) for size, each in deals.items()},
    )
    Path(values.__file__).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
