"""Rules of thumb for taking a trick and for avoiding one, where there are trumps. `normal` plays by them."""

from rules.cards import Card, Cards
from rules.kit.bidding import BiddingView
from rules.kit.tricks import voids

_LONG_TRUMPS = 4


class Reading:
    """What the seat on turn makes of the play so far."""

    def __init__(self, view: BiddingView, pack: Cards, playable: Cards, partner: int | None = None) -> None:
        assert view.trick
        self.trick, self.trumps, self.hand = view.trick, view.trick.trumps, view.hand
        self.partner = partner
        self.cards = sorted(playable, key=self.power)
        seen = {*view.hand, *view.gone, *view.discarded}
        self._out = tuple(card for card in pack if card not in seen)
        self._voids = voids(view.begun)
        self.behind = self.trick.order[len(self.trick.cards) + 1 :]
        self._rivals_behind = [seat for seat in self.behind if seat != partner]

    def power(self, card: Card) -> tuple[bool, int]:
        return self.trumps.is_trump(card), self.trumps.height(card)

    def length(self, card: Card) -> int:
        """Of its suit, in this hand."""
        return len(self.trumps.of_suit(self.hand, self.trumps.suit_of(card)))

    def out_in_suit(self, card: Card) -> Cards:
        """The cards of its suit that the seat has not seen."""
        return self.trumps.of_suit(self._out, self.trumps.suit_of(card))

    def is_master(self, card: Card) -> bool:
        """Whether no higher card of its suit is unseen."""
        return not any(self.trumps.beats(other, card) for other in self.out_in_suit(card))

    def beats(self, card: Card) -> bool:
        return not self.trick.cards or self.trumps.beats(card, self.trick.top)

    @property
    def is_partners(self) -> bool:
        """Whether the partner is taking the trick so far."""
        return bool(self.trick.cards) and self.trick.taker == self.partner

    @property
    def are_trumps_out(self) -> bool:
        return any(map(self.trumps.is_trump, self._out))

    def may_be_trumped(self, card: Card) -> bool:
        """Whether a rival who is still to play looks able to trump it."""
        if self.trumps.is_trump(card) or not self.are_trumps_out:
            return False
        suit, is_spent = self.trumps.suit_of(card), len(self.out_in_suit(card)) < len(self.behind)
        return any(
            (is_spent or (seat, suit) in self._voids) and (seat, self.trumps.suit) not in self._voids
            for seat in self._rivals_behind
        )

    def trumps_on_partners_winner(self) -> list[Card]:
        """Those that would trump a trick that the partner is sure of, or all but."""
        if not self.is_partners or (self._rivals_behind and not self.is_master(self.trick.top)):
            return []
        return [card for card in self.cards if self.trumps.is_trump(card) and self.trick.suit != self.trumps.suit]

    def to_win(self, *, draws_trumps: bool = False) -> Card:
        if not self.trick.cards:
            return self._attacking_lead(draws_trumps)
        winners = [card for card in self.cards if self.beats(card)]
        if not winners or self._is_left_to_partner(winners):
            return self.least_missed()
        if not self._rivals_behind or self.trumps.suit_of(winners[0]) != self.trick.suit:
            return winners[0]
        if self.may_be_trumped(winners[0]):
            return winners[0]
        if masters := [card for card in winners if self.is_master(card)]:
            return masters[0]
        # Second hand low and third hand high.
        return self.cards[0] if self.partner in self.behind else winners[-1]

    def to_lose(self) -> Card:
        if not self.trick.cards:
            return min(self.cards, key=self._exposure)
        if losers := [card for card in self.cards if not self.beats(card)]:
            return losers[-1]
        return self.cards[0] if self.behind else self.cards[-1]

    def least_missed(self) -> Card:
        """The card to throw away: a low one, from a short suit if that will let the seat trump."""
        plain = [card for card in self.cards if not self.trumps.is_trump(card)]
        spare = [card for card in plain if not self.is_master(card)] or plain or self.cards
        can_trump = len(plain) < len(self.hand) and any(map(self.trumps.is_trump, self.hand))
        return min(spare, key=lambda card: (can_trump and self.length(card) > 1, self.power(card)))

    def _is_left_to_partner(self, winners: list[Card]) -> bool:
        if not self.is_partners:
            return False
        top = self.trick.top
        if not self._rivals_behind or self.is_master(top) or self.trumps.suit_of(top) != self.trick.suit:
            return True
        return not any(self.trumps.beats(other, top) and self.trumps.beats(winners[-1], other) for other in self._out)

    def _attacking_lead(self, draws_trumps: bool) -> Card:
        trumps = [card for card in self.cards if self.trumps.is_trump(card)]
        plain = [card for card in self.cards if card not in trumps]
        if trumps and self.are_trumps_out and (draws_trumps or len(trumps) >= _LONG_TRUMPS):
            if self.is_master(trumps[-1]):
                return trumps[-1]
            if draws_trumps and len(trumps) > 1:
                return trumps[0]
        safe = [card for card in plain if not self.may_be_trumped(card)]
        if masters := [card for card in safe if self.is_master(card)]:
            return masters[-1]
        if not plain:
            return trumps[-1] if self.is_master(trumps[-1]) else trumps[0]
        if any(map(self.trumps.is_trump, self.hand)):
            return min(safe or plain, key=self.length)
        return max(safe or plain, key=self.length)

    def _exposure(self, card: Card) -> float:
        """How likely a lead is to take the trick."""
        out = self.out_in_suit(card)
        lower = sum(self.trumps.beats(card, other) for other in out)
        share = (lower + 0.5) / (len(out) + 0.5)
        return share * 1.5 if self.trumps.is_trump(card) else share
