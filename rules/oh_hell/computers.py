"""Computer players for Oh Hell."""

from random import Random
from typing import TYPE_CHECKING

from rules.cards import Card
from rules.kit.bid_computers import BiddingComputers
from rules.kit.bidding import BiddingView, bid_of
from rules.kit.habits import Reading
from rules.kit.ideas import bid_idea, ducking_idea, taking_idea
from rules.oh_hell.counting import chance_of_trick

if TYPE_CHECKING:
    from rules.kit.search.bids import CallSearch


class OhHellComputers(BiddingComputers):
    least_cost = 0.6

    def search(self, view: BiddingView, random: Random) -> "CallSearch":
        from rules.oh_hell.search import OhHellSearch

        return OhHellSearch(self.play, view, random, self.effort)

    def easy_call(self, view: BiddingView) -> str:
        return self.easy_bid(view, least=0)

    def normal_call(self, view: BiddingView) -> str:
        tricks = self._tricks_in(view)
        return min(self.play.legal(view), key=lambda move: abs(bid_of(move) - tricks))

    def normal_card(self, view: BiddingView, reading: Reading) -> Card:
        return reading.to_lose() if _has_its_bid(view, reading.trick.turn) else reading.to_win()

    def call_idea(self, view: BiddingView, best: str, other: str) -> str:
        return bid_idea(self._tricks_in(view), bid_of(best), bid_of(other))

    def card_idea(self, view: BiddingView, reading: Reading, best: Card, other: Card) -> str:
        # A seat with winners to spare sheds one, rather than go over its bid.
        is_shedding = not reading.beats(best) and reading.power(best) > reading.power(other)
        idea = ducking_idea if is_shedding or _has_its_bid(view, reading.trick.turn) else taking_idea
        return idea(reading, best, other)

    def _tricks_in(self, view: BiddingView) -> float:
        trumps = self.play.trumps(view.starter, view.calls)
        return sum(
            chance_of_trick(trumps.height(card), trumps.is_trump(card), view.size, len(view.hand)) for card in view.hand
        )


def _has_its_bid(view: BiddingView, seat: int) -> bool:
    return view.bids[seat] == view.taken[seat]
