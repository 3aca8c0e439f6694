"""Computer players for Euchre."""

from random import Random
from typing import TYPE_CHECKING

from rules.cards import SUITS, Card, Cards, card_of, without
from rules.euchre.counting import TO_GO_ALONE, TO_MAKE, TURNED_UP, card_worth, hand_worth
from rules.euchre.play import MAJORITY, TRUMPS, contract_in, is_discarding, is_first_round
from rules.euchre.wording import ALONE
from rules.kit.bid_computers import BiddingComputers, lowest
from rules.kit.bidding import BiddingView, partner_of
from rules.kit.habits import Reading
from rules.kit.ideas import SHORT_SUIT, keeps, taking_idea
from rules.kit.trumps import Trumps
from rules.text import tr, trn

if TYPE_CHECKING:
    from rules.kit.search.bids import CallSearch


class EuchreComputers(BiddingComputers):
    least_cost = 0.12

    def partner(self, view: BiddingView) -> int:
        assert view.seat is not None
        return partner_of(view.seat)

    def search(self, view: BiddingView, random: Random) -> "CallSearch":
        from rules.euchre.search import EuchreSearch

        return EuchreSearch(self.play, view, random, self.effort)

    def easy_call(self, view: BiddingView) -> str:
        moves = self.play.legal(view)
        if contract := contract_in(view.calls):
            return f"discard:{lowest(map(card_of, moves), contract.trumps)}" if is_discarding(view) else "partner"
        lengths = {move: len(TRUMPS[move[-1]].of_suit(view.hand, move[-1])) for move in moves if move != "pass"}
        longest = max(lengths, key=lengths.__getitem__)
        return longest if lengths[longest] >= MAJORITY or "pass" not in moves else "pass"

    def normal_call(self, view: BiddingView) -> str:
        moves = self.play.legal(view)
        if contract := contract_in(view.calls):
            if is_discarding(view):
                return f"discard:{_discard(view.hand, tuple(map(card_of, moves)), contract.trumps)}"
            return "alone" if hand_worth(view.hand, contract.trumps) >= TO_GO_ALONE else "partner"
        worths = {move: self._worth(view, TRUMPS[move[-1]]) for move in moves if move != "pass"}
        best = max(worths, key=worths.__getitem__)
        return best if worths[best] >= TO_MAKE or "pass" not in moves else "pass"

    def normal_card(self, view: BiddingView, reading: Reading) -> Card:
        contract = contract_in(view.calls)
        assert contract
        return reading.to_win(draws_trumps=contract.is_makers(reading.trick.turn))

    def call_idea(self, view: BiddingView, best: str, other: str) -> str:
        if is_discarding(view):
            trumps, card = self.play.trumps(view.starter, view.calls), card_of(best)
            is_bare = len(trumps.of_suit(view.hand, trumps.suit_of(card))) == 1
            return SHORT_SUIT if is_bare else keeps(card_of(other))
        if best.startswith("trump:"):
            assert view.starter
            takes_it = view.seat == view.dealer and is_first_round(view.calls)
            held = TRUMPS[best[-1]].of_suit((*view.hand, view.starter) if takes_it else view.hand, best[-1])
            return trn(
                "With {suit} you would have {count} trump, jacks included.",
                "With {suit} you would have {count} trumps, jacks included.",
                len(held),
                suit=SUITS[best[-1]],
            )
        return {
            "pass": tr("If you make trumps and take fewer than three tricks, the others score 2."),
            "partner": tr("Your partner may take a trick that you would lose."),
            "alone": ALONE,
        }[best]

    def card_idea(self, view: BiddingView, reading: Reading, best: Card, other: Card) -> str:
        return taking_idea(reading, best, other)

    def _worth(self, view: BiddingView, trumps: Trumps) -> float:
        """Of the hand, were these made trumps now."""
        assert view.starter
        if not is_first_round(view.calls):
            return hand_worth(view.hand, trumps)
        if view.seat == view.dealer:
            hand = (*view.hand, view.starter)
            return hand_worth(without(hand, _discard(hand, view.hand, trumps)), trumps)
        gift = TURNED_UP * card_worth(view.starter, trumps)
        return hand_worth(view.hand, trumps) + (gift if self.partner(view) == view.dealer else -gift)


def _discard(hand: Cards, among: Cards, trumps: Trumps) -> Card:
    return max(among, key=lambda card: (round(hand_worth(without(hand, card), trumps), 2), -trumps.height(card)))
