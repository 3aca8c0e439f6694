"""How `hard` thinks in Hearts."""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from rules.cards import Card
from rules.hearts import habits, imagined, moon
from rules.hearts.imagined import SHOOTS
from rules.hearts.play import PASSED, HeartsView
from rules.hearts.position import ALL, HEARTS, OPENER, QUEEN, Position, bits, each, named
from rules.hearts.tricks import JACK, JACK_BONUS, MOON, MOST_DEALS, PENALTY, SEATS, TRICKS
from rules.hearts.tricks import QUEEN as QUEEN_CARD
from rules.hearts.unseen import clues_of
from rules.kit.sampling import Clues
from rules.kit.search.bits import Floats, Ints, count, layout, only
from rules.kit.search.deals import Deals
from rules.kit.search.search import Search
from rules.kit.search.stakes import Stakes, deals_to_go
from rules.kit.trumps import HEIGHT, NO_TRUMPS

_PACE, _SWING = 10.0, 4.5  # points a deal
_SHOOTERS = 0.08  # the share of imagined deals in which any one rival tries for the moon, with no sign of it
_LET_THROUGH = 40  # points more that a rival's moon is taken to cost, or each would leave stopping it to the others
_UNGUARDED = 1.5  # points, for a pass with no heart that can be beaten, which is what ends most moons
_LOW_HEARTS = HEARTS & bits(["QH"]) - 1
_SHORT_LIST = 6  # cards, every three of which are tried as a pass
_WORK_FOR_A_PASS = 1.5


class Pass(NamedTuple):
    cards: int
    shoots: bool = False


class HeartsSearch(Search[HeartsView]):
    imagined = 5000
    playouts = 14000

    def __init__(self, view: HeartsView, random: Random, effort: float) -> None:
        super().__init__(view, layout(NO_TRUMPS), random, effort)
        self.position, self.hand = Position.of(view), bits(view.hand)
        self.counting = (QUEEN_CARD, JACK) if view.jack else (QUEEN_CARD,)

    def clues(self) -> Clues:
        return clues_of(self.view)

    def at_first_lead(self, hands: Ints) -> Deals:
        shooters: Ints = self.random.integers(round(1 / _SHOOTERS), size=hands.shape[1:])
        if (suspect := self.position.suspect) is not None:
            shooters[1::4] = suspect
        if self.view.received and max(map(HEIGHT.__getitem__, self.view.received)) <= HEIGHT["8C"]:
            shooters[3::4] = (self.seat - self.view.direction) % SEATS  # who would pass such good cards
        if (threat := self.position.threat) is not None:
            shooters[::2] = threat
        aims = only(np.arange(SEATS)[:, None] == shooters, SHOOTS)
        aims[self.seat] = 0
        return Deals.dealt(hands, aims, (hands & OPENER).argmax(axis=0), ALL, 0, TRICKS)

    def other_aims(self) -> Sequence[int]:
        return (SHOOTS,) if moon.is_in_reach(self.position, self.hand, daring=True) else ()

    def policy(self, deals: Deals, hand: Ints) -> Ints:
        return imagined.card_to_play(deals, hand, self.position.jack, self.position.breakers, self.seat)

    def worth(self, deals: Deals) -> Floats:
        options = self.view.options
        costs = count(deals.won & HEARTS) + only(deals.won & QUEEN != 0, PENALTY[QUEEN_CARD])
        others = 0 if options["moon"] == "subtract" else MOON
        is_moon = (costs == MOON).any(axis=0)
        let_through = only(is_moon & (costs[self.seat] == 0), _LET_THROUGH)
        costs = np.where(is_moon, others - costs, costs)
        costs -= only(deals.won & self.position.jack != 0, JACK_BONUS)
        totals, target = np.array(self.view.scores)[:, None] + costs.astype(float), int(options["target"])
        left = deals_to_go(target - totals.max(axis=0), _PACE)
        if options["moon"] == "subtract":
            left = np.minimum(left, MOST_DEALS - self.view.number)
        worth = Stakes(self.seat, _SWING, 1 + target / _PACE).worth(-costs.astype(float), -totals, left)
        # A point taken is also one that the other three are spared.
        return worth * (1 - 1 / SEATS) - let_through

    def pass_worths(self) -> dict[Card, float]:
        """By card, the worth of the best pass that was tried with that card in it."""
        hands, weights = self.imagine()
        given, aims = np.zeros_like(hands), self.at_first_lead(hands).aims
        for seat in set(range(SEATS)) - {self.seat}:
            for _ in range(PASSED):
                given[seat] |= imagined.card_to_pass(hands[seat] ^ given[seat], aims[seat], self.position.jack)
        hands = hands ^ given | np.roll(given, self.view.direction, axis=0)

        def begin(plan: Pass, indexes: Ints) -> Deals:
            some = hands.take(indexes, axis=1)
            some[self.seat] ^= plan.cards
            some[(self.seat + self.view.direction) % SEATS] |= plan.cards | bits(self.view.passed)
            deals = self.at_first_lead(some)
            deals.aims = aims.take(indexes, axis=1)
            deals.aims[self.seat] = SHOOTS if plan.shoots else 0
            return deals

        passes = self._passes()
        worths = self.race(passes, passes[0], weights, begin, _WORK_FOR_A_PASS)
        if self.hand & _LOW_HEARTS and not bits(self.view.passed) & _LOW_HEARTS:
            worths |= {
                plan: worths[plan] - _UNGUARDED for plan in passes if not (plan.shoots or plan.cards & _LOW_HEARTS)
            }
        cards = reversed(each(self.hand))
        return {named(card): max(worths[plan] for plan in passes if plan.cards & card) for card in cards}

    def _passes(self) -> list[Pass]:
        """Those worth trying, the habitual one first."""
        left, hand = PASSED - len(self.view.passed), self.hand
        short_list = self._shed(hand, _SHORT_LIST - len(self.view.passed), habits.card_to_pass)
        usual = [self._shed(hand, left, habits.card_to_pass), *map(sum, combinations(each(short_list), left))]
        usual += [card | self._shed(hand ^ card, left - 1, habits.card_to_pass) for card in each(hand)]
        return [*map(Pass, dict.fromkeys(usual)), Pass(self._shed(hand, left, moon.card_to_pass), shoots=True)]

    def _shed(self, hand: int, number: int, choose: Callable[[Position, int], int]) -> int:
        kept = hand
        for _ in range(number):
            kept ^= choose(self.position, kept)
        return hand ^ kept
