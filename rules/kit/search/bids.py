"""The search in a game whose deals begin with calls."""

from abc import abstractmethod
from random import Random

import numpy as np

from rules.kit.bidding import BiddingPlay, BiddingView, bid_of
from rules.kit.sampling import Clues
from rules.kit.search.bits import TRUMP_SUIT, Floats, Ints, as_bits, layout
from rules.kit.search.deals import Deals
from rules.kit.search.imagining import tempered
from rules.kit.search.search import Search
from rules.state import playing_order

_ODD_BID = 0.03  # the likelihood of a bid that the hand does nothing to explain


class CallSearch(Search[BiddingView]):
    @abstractmethod
    def call_worths(self, habit: str) -> dict[str, float]:
        """Of each move before the first lead."""


class BidSearch(CallSearch):
    """Everyone bids a number of tricks, which is then their aim."""

    def __init__(self, play: BiddingPlay, view: BiddingView, random: Random, effort: float) -> None:
        super().__init__(view, layout(play.trumps(view.starter, view.calls)), random, effort)
        self.play, self.tricks = play, play.cards_each(view.options, view.number)
        self.aside = (view.starter,) if view.starter else ()

    @abstractmethod
    def usual_bid(self, seat: int, hands: Ints, bids: Ints) -> Ints:
        """What the seat would bid. Those who have not yet bid have -1."""

    @abstractmethod
    def fit(self, seat: int, hand: Ints) -> Floats:
        """From 0 to 1, how well each hand explains the bid that the seat made."""

    def clues(self) -> Clues:
        return Clues.from_tricks(self.view, self.play.pack, self.tricks, self.aside)

    def evidence(self, hands: Ints) -> Floats:
        evidence = super().evidence(hands)
        for seat in self.view.bids:
            if seat != self.seat:
                evidence *= _ODD_BID + self.fit(seat, hands[seat])
        return evidence

    def at_first_lead(self, hands: Ints) -> Deals:
        return self._dealt(hands, self._bids(hands))

    def call_worths(self, habit: str) -> dict[str, float]:
        hands, weights = self.imagine()

        def begin(move: str, indexes: Ints) -> Deals:
            some = hands.take(indexes, axis=1)
            bids = self._bids(some)
            bids[self.seat] = bid_of(move)
            for seat in playing_order(self.view.dealer, self.view.size)[len(self.view.bids) + 1 :]:
                bids[seat] = self.usual_bid(seat, some[seat], bids)
            return self._dealt(some, bids)

        return self.race(self.play.legal(self.view), habit, tempered(weights, self.evidence(hands)), begin)

    def _bids(self, hands: Ints) -> Ints:
        made = [self.view.bids.get(seat, -1) for seat in range(self.view.size)]
        return np.array(made)[:, None].repeat(hands.shape[1], axis=1)

    def _dealt(self, hands: Ints, bids: Ints) -> Deals:
        pack = as_bits((card for card in self.bit_of if card not in self.aside), self.bit_of)
        return Deals.dealt(hands, bids, (self.view.dealer + 1) % self.view.size, pack, TRUMP_SUIT, self.tricks)
