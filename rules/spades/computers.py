"""Computer players for Spades."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING

from rules.cards import SUITS, Card, Cards
from rules.kit.bid_computers import BiddingComputers, heights
from rules.kit.bidding import BiddingView, bid_of, partner_of
from rules.kit.habits import Reading
from rules.kit.ideas import bid_idea, ducking_idea, taking_idea
from rules.spades.counting import CAUTION, NIL_RISK, nil_risk, tricks_in
from rules.spades.play import BAG_LIMIT, NIL, SEATS, TRUMPS, is_on_nil, still_needed
from rules.spades.wording import ONLY_BAGS
from rules.text import tr

if TYPE_CHECKING:
    from rules.kit.search.bids import CallSearch


class SpadesComputers(BiddingComputers):
    least_cost = 4.0

    def partner(self, view: BiddingView) -> int:
        assert view.seat is not None
        return partner_of(view.seat)

    def search(self, view: BiddingView, random: Random) -> "CallSearch":
        from rules.spades.search import SpadesSearch

        return SpadesSearch(self.play, view, random, self.effort)

    def blunders(self, view: BiddingView, reading: Reading) -> Iterable[Card]:
        return () if is_on_nil(view, self.partner(view)) else super().blunders(view, reading)

    def easy_call(self, view: BiddingView) -> str:
        return self.easy_bid(view, least=1)

    def normal_call(self, view: BiddingView) -> str:
        if view.bids.get(self.partner(view)) != NIL and _summed(nil_risk, view.hand) < NIL_RISK:
            return f"bid:{NIL}"
        wanted = max(_summed(tricks_in, view.hand) - CAUTION, 1)
        return min(self.play.legal(view), key=lambda move: abs(bid_of(move) - wanted))

    def normal_card(self, view: BiddingView, reading: Reading) -> Card:
        seat, partner = reading.trick.turn, self.partner(view)
        if is_on_nil(view, seat):
            return reading.to_lose()
        if _must_cover(view, reading):
            return _cover(reading)
        if _can_break_nil(view, reading) or not (_wants_tricks(view, seat) or is_on_nil(view, partner)):
            return reading.to_lose()
        return reading.to_win()

    def call_idea(self, view: BiddingView, best: str, other: str) -> str:
        if bid_of(best) == NIL:
            return tr("Nil is worth 100, and your cards give you a chance of taking no trick.")
        return bid_idea(max(_summed(tricks_in, view.hand), 0), bid_of(best), bid_of(other))

    def card_idea(self, view: BiddingView, reading: Reading, best: Card, other: Card) -> str:
        seat, is_higher = reading.trick.turn, reading.power(best) > reading.power(other)
        if is_on_nil(view, seat):
            return ducking_idea(reading, best, other)
        if _must_cover(view, reading) and reading.beats(best) and (is_higher or not reading.beats(other)):
            return tr("Your partner bid nil, so take the tricks that they might be left with.")
        if _can_break_nil(view, reading) and not reading.beats(best):
            return tr("Leave the trick to the player who bid nil, to cost their side 100.")
        if still_needed(view, seat) <= 0 and reading.beats(other) and not reading.beats(best):
            return ONLY_BAGS
        return taking_idea(reading, best, other)


def _summed(worth: Callable[[Sequence[int], bool], float], hand: Cards) -> float:
    return sum(worth(heights(TRUMPS.of_suit(hand, suit)), suit == TRUMPS.suit) for suit in SUITS)


def _wants_tricks(view: BiddingView, seat: int) -> bool:
    """For its own contract, or to set the others' while they can spare few tricks. In a single deal, bags are gain."""
    left, ours, theirs = len(view.hand), still_needed(view, seat), still_needed(view, (seat + 1) % SEATS)
    are_bags_free = not view.options["target"] and 1 - ours < BAG_LIMIT
    return ours > 0 or are_bags_free or (theirs > 0 and 0 <= left - theirs <= 2)


def _must_cover(view: BiddingView, reading: Reading) -> bool:
    assert reading.partner is not None
    return is_on_nil(view, reading.partner) and (reading.is_partners or reading.partner in reading.behind)


def _cover(reading: Reading) -> Card:
    if not reading.trick.cards:
        return max(reading.cards, key=lambda card: (reading.is_master(card), reading.trumps.height(card)))
    winners = [card for card in reading.cards if reading.beats(card)]
    if not winners:
        return reading.cards[0]
    return (
        winners[0] if reading.is_partners or reading.trumps.suit_of(winners[0]) != reading.trick.suit else winners[-1]
    )


def _can_break_nil(view: BiddingView, reading: Reading) -> bool:
    """Whether a rival on nil is taking the trick, and this seat can leave it to them."""
    if not reading.trick.cards or reading.is_partners:
        return False
    return is_on_nil(view, reading.trick.taker) and not all(map(reading.beats, reading.cards))
