"""How `hard` thinks in Oh Hell."""

from functools import cache

import numpy as np

from rules.kit.search import trumping
from rules.kit.search.bids import BidSearch
from rules.kit.search.bits import TRUMP_SUIT, WIDTH, Floats, Ints, card_table, count, first, highest, only, summed
from rules.kit.search.deals import Deals
from rules.kit.search.stakes import Stakes
from rules.oh_hell.counting import chance_of_trick
from rules.oh_hell.play import EXACT_BONUS, deals_in

_SWING = 4.0  # points a deal
_BID_SPREAD = 0.65  # tricks, between a bid and what its hand is worth


class OhHellSearch(BidSearch):
    def usual_bid(self, seat: int, hands: Ints, bids: Ints) -> Ints:
        worth = self._tricks_in(hands)
        bid = np.rint(worth).astype(np.int64)
        if seat != self.view.dealer:
            return bid
        goes_up = (bid == 0) | ((worth > bid) & (bid < self.tricks))
        return bid + only(bid + np.maximum(bids, 0).sum(axis=0) == self.tricks, np.where(goes_up, 1, -1))

    def fit(self, seat: int, hand: Ints) -> Floats:
        spread = 1.5 * _BID_SPREAD if seat == self.view.dealer else _BID_SPREAD
        return np.exp(-(((self._tricks_in(hand) - self.view.bids[seat]) / spread) ** 2))

    def policy(self, deals: Deals, hand: Ints) -> Ints:
        needed = deals.of(deals.aims - deals.taken, deals.turn)
        wants = (needed < 0) | (needed > count(trumping.masters(deals, hand) & TRUMP_SUIT))
        if not deals.place:
            winning = trumping.lead_to_win(deals, hand, hand, range(1, deals.size), needed > 0)
            return first(only(wants, winning), trumping.lead_to_lose(deals, hand, hand))
        winning = trumping.follow_to_win(deals, hand, False, not deals.behind, False)
        # The last trick that it wants is a good place for a high card.
        winning = first(only(needed == 1, highest(first(hand & deals.led, hand) & deals.beating())), winning)
        return first(only(wants, winning), trumping.follow_to_lose(deals, hand))

    def worth(self, deals: Deals) -> Floats:
        gains = (deals.taken + only(deals.taken == deals.aims, EXACT_BONUS)).astype(float)
        whole = deals_in(self.view.options)
        totals = np.array(self.view.scores)[:, None] + gains
        return Stakes(self.seat, _SWING, whole).worth(gains, totals, whole - self.view.number)

    def _tricks_in(self, hands: Ints) -> Floats:
        return summed(hands, _tables(self.view.size, self.tricks))


@cache
def _tables(size: int, each: int) -> tuple[Floats, Floats]:
    plain, trumps = (
        card_table(chance_of_trick(height, is_trump, size, each) for height in range(WIDTH))
        for is_trump in (False, True)
    )
    return plain, trumps
