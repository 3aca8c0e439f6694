"""What the computers of every game of calls and tricks have in common."""

from abc import abstractmethod
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING

from rules.cards import RANK, Card, card_of
from rules.kit.bid_wording import BiddingWording
from rules.kit.bidding import BiddingView, bid_of
from rules.kit.computers import TrickComputers
from rules.kit.habits import Reading
from rules.kit.trumps import HEIGHT, Trumps

if TYPE_CHECKING:
    from rules.kit.search.bids import CallSearch


class BiddingComputers(TrickComputers[BiddingView]):
    def __init__(self, wording: BiddingWording) -> None:
        self.wording, self.play = wording, wording.play

    @abstractmethod
    def easy_call(self, view: BiddingView) -> str: ...

    @abstractmethod
    def normal_call(self, view: BiddingView) -> str: ...

    @abstractmethod
    def normal_card(self, view: BiddingView, reading: Reading) -> Card: ...

    @abstractmethod
    def call_idea(self, view: BiddingView, best: str, other: str) -> str: ...

    @abstractmethod
    def card_idea(self, view: BiddingView, reading: Reading, best: Card, other: Card) -> str: ...

    @abstractmethod
    def search(self, view: BiddingView, random: Random) -> "CallSearch": ...

    def blunders(self, view: BiddingView, reading: Reading) -> Iterable[Card]:
        return reading.trumps_on_partners_winner()

    def partner(self, view: BiddingView) -> int | None:
        return None

    def easy(self, view: BiddingView) -> str:
        return f"play:{lowest(self.play.playable(view), view.trick.trumps)}" if view.trick else self.easy_call(view)

    def normal(self, view: BiddingView) -> str:
        return f"play:{self.normal_card(view, self.reading(view))}" if view.trick else self.normal_call(view)

    def appraise(self, view: BiddingView, random: Random) -> dict[str, float]:
        search, habit = self.search(view, random), self.normal(view)
        if not view.trick:
            return search.call_worths(habit)
        worths = search.card_worths(self.play.playable(view), card_of(habit), self.blunders(view, self.reading(view)))
        return {f"play:{card}": worth for card, worth in worths.items()}

    def merit(self, view: BiddingView, best: str, other: str) -> str:
        if not view.trick:
            return self.call_idea(view, best, other)
        return self.card_idea(view, self.reading(view), card_of(best), card_of(other))

    def reading(self, view: BiddingView) -> Reading:
        return Reading(view, self.play.pack, self.play.playable(view), self.partner(view))

    def easy_bid(self, view: BiddingView, least: int) -> str:
        """Its aces, kings and trumps above the ten, or the nearest legal bid below, or else above."""
        trumps = self.play.trumps(view.starter, view.calls)
        honours = (card for card in view.hand if RANK[card] in (1, 13) or (trumps.is_trump(card) and RANK[card] > 10))
        wanted = max(len(list(honours)), least)
        return min(self.play.legal(view), key=lambda move: (bid_of(move) > wanted, abs(bid_of(move) - wanted)))


def lowest(cards: Iterable[Card], trumps: Trumps) -> Card:
    """By rank. Of equals, one that is no trump."""
    return min(cards, key=lambda card: (trumps.height(card), trumps.is_trump(card)))


def heights(cards: Iterable[Card]) -> list[int]:
    """From the highest down."""
    return sorted((HEIGHT[card] for card in cards), reverse=True)
