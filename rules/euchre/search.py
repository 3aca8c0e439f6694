"""How `hard` thinks in Euchre. A seat's aim is 1 if its side made trumps."""

from functools import cache
from random import Random

import numpy as np

from rules.cards import SUITS, Card, card_of
from rules.euchre.counting import TO_GO_ALONE, TO_MAKE, TURNED_UP, VOID, card_worth
from rules.euchre.play import (
    SEATS,
    TRICKS,
    TRUMPS,
    EuchrePlay,
    contract_in,
    is_discarding,
    is_first_round,
    makers_points,
)
from rules.kit.bidding import BiddingPlay, BiddingView, partner_of
from rules.kit.sampling import Clues
from rules.kit.search import trumping
from rules.kit.search.bids import CallSearch
from rules.kit.search.bits import (
    TRUMP_SUIT,
    WIDTH,
    Flags,
    Floats,
    Ints,
    as_bits,
    card_table,
    first,
    layout,
    lowest,
    lowest_rank,
    only,
    shortest_suit,
    summed,
)
from rules.kit.search.deals import Deals
from rules.kit.search.imagining import tempered
from rules.kit.search.stakes import Stakes, deals_to_go

Calls = tuple[str, ...]  # the seat's own, from now until the first lead

_PACE, _SWING = 0.9, 1.0  # points a deal
_ODD_CALL = 0.04  # the likelihood of a call that the hand does nothing to explain
_SHARPNESS = 6.0  # of the line between making trumps and passing, for each trick
_KEPT = 0.6  # how much less likely a dealer who has discarded is to hold a low plain card
_RIVALS = range(1, SEATS, 2)
_LAYOUTS = {suit: layout(trumps, EuchrePlay.pack) for suit, trumps in TRUMPS.items()}
_PACK = sum(_LAYOUTS["S"].values())  # the same bits whatever the trumps
_ACES = as_bits(("AC", "AD", "AH"), _LAYOUTS["S"])
_POINTS = np.array([[makers_points(tricks, is_alone) for tricks in range(TRICKS + 1)] for is_alone in (False, True)])


class EuchreSearch(CallSearch):
    def __init__(self, play: BiddingPlay, view: BiddingView, random: Random, effort: float) -> None:
        assert view.starter
        self.play, self.starter, self.contract = play, view.starter, contract_in(view.calls)
        self.suit = self.contract.trumps.suit if self.contract else view.starter[-1]
        self.is_taken = bool(self.contract) and is_first_round(view.calls)
        super().__init__(view, _LAYOUTS[self.suit], random, effort)

    def clues(self) -> Clues:
        view = self.view
        aside = view.discarded if self.is_taken else (self.starter,)
        clues = Clues.from_tricks(view, self.play.pack, TRICKS, aside)
        if self.is_taken and view.dealer != self.seat:
            clues.place(view.dealer, (self.starter,))
            clues.doubt(
                view.dealer, (card for card, bit in self.bit_of.items() if not bit & (TRUMP_SUIT | _ACES)), _KEPT
            )
        return clues

    def evidence(self, hands: Ints) -> Floats:
        evidence, worths = super().evidence(hands), self._worths(hands)
        for number, (seat, move, _) in enumerate(self.view.calls):
            if seat == self.seat or move == "discard":
                continue
            if move in ("alone", "partner"):
                margin = summed(hands[seat], _tables()) - TO_GO_ALONE
            else:
                suits = self._offered(number) if move == "pass" else move[-1]
                margin = np.maximum.reduce([worths[suit][seat] for suit in suits]) - TO_MAKE
            if move in ("pass", "partner"):
                margin = -margin
            evidence *= _ODD_CALL + 1 / (1 + np.exp(-_SHARPNESS * margin))
        return evidence

    def at_first_lead(self, hands: Ints) -> Deals:
        assert self.contract
        number = hands.shape[1]
        return self._dealt(hands, np.full(number, self.contract.maker), np.full(number, self.contract.is_alone))

    def call_worths(self, habit: str) -> dict[str, float]:
        hands, weights = self.imagine()
        moves = self.play.legal(self.view)
        plans = [plan for move in moves for plan in self._plans(move)]
        worths = self.race(
            plans,
            self._plans(habit)[0],
            tempered(weights, self.evidence(hands)),
            lambda plan, indexes: self._after(plan, hands.take(indexes, axis=1)),
        )
        return {move: max(worths[plan] for plan in self._plans(move)) for move in moves}

    def policy(self, deals: Deals, hand: Ints) -> Ints:
        if not deals.place:
            return trumping.lead_to_win(deals, hand, hand, _RIVALS, deals.of(deals.aims, deals.turn) == 1)
        later = [deals.of(deals.hands, deals.seat(step + 1)) != 0 for step in range(deals.behind)]
        is_last = ~later[0] & ~later[-1] if later else True
        return trumping.follow_to_win(deals, hand, deals.taker == deals.seat(2), is_last, False)

    def worth(self, deals: Deals) -> Floats:
        makers = deals.aims[:2]
        is_alone = np.bitwise_count(deals.won.sum(axis=0)) < SEATS * TRICKS
        points = _POINTS[is_alone.astype(int), (deals.taken * deals.aims).sum(axis=0)]
        gains = only(makers.sum(axis=0) > 0, np.maximum(np.where(makers, points, -points), 0)).astype(float)
        totals, target = np.array(self.view.scores[:2])[:, None] + gains, int(self.view.options["target"])
        left = deals_to_go(target - totals.max(axis=0), _PACE)
        return Stakes(self.seat % 2, _SWING, 1 + target / _PACE).worth(gains, totals, left)

    def _plans(self, move: str) -> list[Calls]:
        is_maker = self.contract and self.contract.maker == self.seat
        if move.startswith("trump:") or (is_maker and is_discarding(self.view)):
            return [(move, "partner"), (move, "alone")]
        return [(move,)]

    def _offered(self, number: int) -> list[str]:
        """The suits that may be made trumps by the call of this number."""
        return [suit for suit in SUITS if (suit == self.starter[-1]) == (number < SEATS)]

    def _as_trumps(self, hands: Ints, suit: str) -> Ints:
        """The hands, in that suit's layout, once it is made trumps."""
        if suit != self.suit:
            hands = np.bitwise_or.reduce(
                [only(hands & bit != 0, _LAYOUTS[suit][card]) for card, bit in self.bit_of.items()]
            )
        if suit == self.starter[-1] and not self.is_taken:
            hands, dealer = hands.copy(), self.view.dealer
            hands[dealer] ^= _discard(hands[dealer]) | _LAYOUTS[suit][self.starter]
        return hands

    def _worths(self, hands: Ints) -> dict[str, Floats]:
        """Of each seat's hand, by the suit that might be made trumps."""
        worths = {suit: summed(self._as_trumps(hands, suit), _tables()) for suit in SUITS}
        turned, dealer = self.starter[-1], self.view.dealer
        gift = TURNED_UP * card_worth(self.starter, TRUMPS[turned])
        worths[turned][partner_of(dealer)] += gift
        worths[turned][1 - dealer % 2 :: 2] -= gift
        return worths

    def _after(self, plan: Calls, hands: Ints) -> Deals:
        """The deals at the first lead, when the others call by rule of thumb."""
        if plan == ("pass",):
            makers, hands = self._made_by_another(hands)
        else:
            makers = np.full(hands.shape[1], self.contract.maker if self.contract else self.seat)
            hands = self._as_trumps(hands, self.suit if self.contract else plan[0][-1]).copy()
        if plan[0].startswith("discard:"):
            hands[self.seat] ^= self.bit_of[card_of(plan[0])]
        is_alone = summed(hands[makers, np.arange(len(makers))], _tables()) >= TO_GO_ALONE
        if plan[-1] in ("alone", "partner"):
            is_alone[:] = plan[-1] == "alone"
        return self._dealt(hands, makers, is_alone)

    def _made_by_another(self, hands: Ints) -> tuple[Ints, Ints]:
        """After a pass: who makes trumps, or -1, and the hands in their layout."""
        worths, laid = self._worths(hands), {suit: self._as_trumps(hands, suit) for suit in SUITS}
        makers, chosen = np.full(hands.shape[1], -1), hands
        for number in range(len(self.view.calls) + 1, 2 * SEATS):
            seat, suits = (self.view.dealer + 1 + number) % SEATS, self._offered(number)
            best = np.maximum.reduce([worths[suit][seat] for suit in suits])
            is_stuck = number == 2 * SEATS - 1 and bool(self.view.options["stick"])
            for suit in suits:
                makes = (makers < 0) & (worths[suit][seat] == best) & ((best >= TO_MAKE) | is_stuck)
                makers, chosen = np.where(makes, seat, makers), np.where(makes, laid[suit], chosen)
        return makers, chosen

    def _dealt(self, hands: Ints, makers: Ints, is_alone: Flags) -> Deals:
        seats = np.arange(SEATS)[:, None]
        sits_out = is_alone & (seats == (makers + 2) % SEATS)
        leader = (self.view.dealer + 1) % SEATS
        leaders = np.where(sits_out[leader], (leader + 1) % SEATS, leader)
        aims = only(makers >= 0, 1 - (seats + makers) % 2)
        return Deals.dealt(only(~sits_out, hands), aims, leaders, _PACK, TRUMP_SUIT, TRICKS)


def _discard(hand: Ints) -> Ints:
    """A bare card that is no ace, or else the lowest."""
    plain = hand & ~TRUMP_SUIT
    short = shortest_suit(plain)
    return first(only(short & short - 1 == 0, short & ~_ACES), lowest_rank(plain), lowest(hand))


@cache
def _tables() -> tuple[Floats, Floats]:
    def table(cards: list[Card], place: int) -> Floats:
        worths = {_LAYOUTS["S"][card] >> place * WIDTH: card_worth(card, TRUMPS["S"]) for card in cards}
        return card_table(worths.get(1 << height, 0.0) for height in range(WIDTH))

    plain = table([card for card, bit in _LAYOUTS["S"].items() if bit < 1 << WIDTH], 0)
    plain[0] = VOID
    return plain, table([card for card, bit in _LAYOUTS["S"].items() if bit & TRUMP_SUIT], 3)
