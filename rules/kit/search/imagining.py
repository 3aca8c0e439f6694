"""Dealing the hidden cards in keeping with all that one seat has seen, and weighing each deal by how likely it is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rules.cards import Card
from rules.kit.sampling import Clues
from rules.kit.search.bits import Floats, Ints, as_bits, only
from rules.kit.search.deals import Deals, Policy
from rules.kit.tricks import Trick

_SURPRISE = 0.4  # how much less likely a deal is for each card played that the rules of thumb would not have played
_FEWEST = 80  # deals' worth of weight, so that a few that happen to fit very well do not decide alone
_MOST_TRIES = 20


class Imagined(NamedTuple):
    hands: Ints  # by seat, as they were at the first lead
    weights: Floats


def imagine(
    clues: Clues, tricks: Sequence[Trick], bit_of: dict[Card, int], number: int, random: np.random.Generator
) -> Imagined:
    """Up to `number` deals. `tricks` are those begun."""
    for _ in range(_MOST_TRIES):
        hands, weights = _dealt(clues, bit_of, number, random)
        if (fitting := weights.nonzero()[0]).size:
            hands[clues.seat] = as_bits(clues.hand, bit_of)
            for seat, card in (play for trick in tricks for play in trick.plays):
                hands[seat] |= bit_of[card]
            return Imagined(hands[:-1].take(fitting, axis=1), weights[fitting])
    raise ValueError("no deal fits the clues")


def replay(deals: Deals, tricks: Sequence[Trick], bit_of: dict[Card, int], policy: Policy, viewer: int) -> Floats:
    """Plays the cards so far. Gives how well each deal explains the others' choices."""
    surprises = np.zeros(deals.count)
    for trick in tricks:
        for seat, card in trick.plays:
            while deals.turn[0] != seat:
                deals.play(np.zeros_like(deals.live))
            if seat != viewer:
                surprises += policy(deals, deals.hands[seat]) != bit_of[card]
            deals.play(np.full_like(deals.live, bit_of[card]))
    while deals.place and not deals.hands[deals.turn[0], 0]:
        deals.play(np.zeros_like(deals.live))
    return _SURPRISE**surprises


def tempered(weights: Floats, evidence: Floats) -> Floats:
    """The weights times the evidence, which is softened until enough deals count."""
    enough = min(_FEWEST, _effective(weights) / 4)
    while _effective(weights * evidence) < enough:
        evidence = evidence**0.8
    return weights * evidence


def drawn(weights: Floats, number: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Up to `number` different deals that stand for them all, and the share that each stands for."""
    totals = weights.cumsum()
    marks = (np.arange(number) + random.random()) * (totals[-1] / number)
    indexes, times = np.unique(totals[:-1].searchsorted(marks), return_counts=True)
    return indexes, times / number


def _effective(weights: Floats) -> float:
    shares = weights / weights.sum()
    return 1 / float((shares * shares).sum())


def _dealt(clues: Clues, bit_of: dict[Card, int], number: int, random: np.random.Generator) -> Imagined:
    """A card at a time, to a holder with room for it. The weights undo the bias of that, and are 0 at a dead end."""
    likelihoods = np.array(
        [[clues.likelihood(holder, card) for holder in range(len(clues.room))] for card in clues.hidden]
    )
    # A holder that has few cards left to choose from must take its share of them.
    urges = likelihoods / np.maximum(likelihoods[::-1].cumsum(axis=0)[::-1], 1e-9)
    room = np.array(clues.room, float)[:, None].repeat(number, axis=1)
    hands, weights = np.zeros(room.shape, np.int64), np.ones(number)
    for card, likelihood, urge in zip(clues.hidden, likelihoods, urges, strict=True):
        chances = room * urge[:, None]
        total = chances.sum(axis=0)
        mark, factor = random.random(number) * total, np.zeros(number)
        for holder in urge.nonzero()[0]:
            takes = (mark >= 0) & (mark < chances[holder])
            mark -= chances[holder]
            hands[holder] |= only(takes, bit_of[card])
            room[holder] -= takes
            factor += takes * (likelihood[holder] / urge[holder])
        weights *= total * factor
    return Imagined(hands, weights)
