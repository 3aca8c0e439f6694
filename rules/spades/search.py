"""How `hard` thinks in Spades."""

import numpy as np

from rules.kit.bidding import partner_of
from rules.kit.sampling import Clues
from rules.kit.search import trumping
from rules.kit.search.bids import BidSearch
from rules.kit.search.bits import TRUMP_SUIT, Floats, Ints, count, first, highest_rank, only, suit_tables, summed
from rules.kit.search.deals import Deals
from rules.kit.search.stakes import Stakes, deals_to_go
from rules.spades.counting import CAUTION, NIL_RISK, nil_risk, tricks_in
from rules.spades.play import BAG_LIMIT, BAG_PENALTY, NIL, NIL_BONUS, SEATS, TRICK_POINTS, TRICKS, TRUMPS, bags_in

_PACE, _SWING = 70.0, 45.0  # points a deal
_BAGS_A_DEAL = 1.3
_BID_SPREAD = 0.8  # tricks, between a bid and what its hand is worth
_RIVALS = range(1, SEATS, 2)


class SpadesSearch(BidSearch):
    def clues(self) -> Clues:
        clues, is_broken = super().clues(), False
        for trick in self.view.begun:
            if trick.suit == TRUMPS.suit and not is_broken:
                clues.rule_out(trick.leader, (card for card in self.play.pack if not TRUMPS.is_trump(card)))
            is_broken = is_broken or any(map(TRUMPS.is_trump, trick.cards))
        return clues

    def usual_bid(self, seat: int, hands: Ints, bids: Ints) -> Ints:
        partners = bids[partner_of(seat)]
        wanted = np.rint(summed(hands, suit_tables(tricks_in)) - CAUTION).astype(np.int64)
        is_nil = (summed(hands, suit_tables(nil_risk)) < NIL_RISK) & (partners != NIL)
        return only(~is_nil, np.minimum(np.maximum(wanted, 1), TRICKS - partners))

    def fit(self, seat: int, hand: Ints) -> Floats:
        nil: Floats = 1 / (1 + np.exp((summed(hand, suit_tables(nil_risk)) - NIL_RISK) * 6))
        if (bid := self.view.bids[seat]) == NIL:
            return nil
        worth = np.maximum(summed(hand, suit_tables(tricks_in)) - CAUTION, 1)
        fit: Floats = (1 - 0.7 * nil) * np.exp(-(((worth - bid) / _BID_SPREAD) ** 2))
        return fit

    def policy(self, deals: Deals, hand: Ints) -> Ints:
        on_nil = (deals.aims == NIL) & (deals.taken == 0)
        short = deals.aims - deals.taken
        needs = np.tile(short[:2] + short[2:], (2, 1))
        partner, rival = deals.seat(2), deals.seat(1)
        ours, theirs = deals.of(needs, deals.turn), deals.of(needs, rival)
        covers = deals.of(on_nil, partner)
        may_set = (theirs > 0) & (theirs <= deals.tricks_left) & (theirs >= deals.tricks_left - 2)
        least = 0 if self.view.options["target"] else 1 - BAG_LIMIT  # in a single deal, bags are gain
        wants = ((ours > least) | may_set | covers) & ~deals.of(on_nil, deals.turn)
        if not deals.place:
            cards = first(only(deals.live & TRUMP_SUIT == TRUMP_SUIT, hand & ~TRUMP_SUIT), hand)
            high = highest_rank(first(cards & trumping.masters(deals, hand), cards))
            winning = trumping.lead_to_win(deals, hand, cards, _RIVALS, count(hand & TRUMP_SUIT) >= 4)
            hunts = (deals.of(on_nil, rival) | deals.of(on_nil, deals.seat(3))) & (ours <= 1) & ~covers
            return first(
                only(wants & ~hunts, first(only(covers, high), winning)), trumping.lead_to_lose(deals, hand, cards)
            )
        is_partners, is_partner_behind = deals.taker == partner, deals.place < 2
        winning = trumping.follow_to_win(
            deals, hand, is_partners & ~covers, not deals.behind, ~covers & is_partner_behind
        )
        leaves_it = deals.of(on_nil, deals.taker) & ~is_partners
        return first(only(wants & ~leaves_it, winning), trumping.follow_to_lose(deals, hand))

    def worth(self, deals: Deals) -> Floats:
        scores, target = np.array(self.view.scores[:2])[:, None], int(self.view.options["target"])
        bags = np.array([bags_in(score) for score in self.view.scores[:2]])[:, None]
        contracts = deals.aims[:2] + deals.aims[2:]
        over = deals.taken[:2] + deals.taken[2:] - contracts
        made = TRICK_POINTS * contracts + over - BAG_PENALTY * ((bags + over) // BAG_LIMIT)
        nils = only(deals.aims == NIL, np.where(deals.taken == 0, NIL_BONUS, -NIL_BONUS))
        gains = np.where(over >= 0, made, -TRICK_POINTS * contracts) + nils[:2] + nils[2:]
        totals = scores + gains
        left = deals_to_go(target - abs(totals).max(axis=0), _PACE)
        # Bags cost only if the game lasts until the tenth.
        excess = (totals % BAG_LIMIT + _BAGS_A_DEAL * left - BAG_LIMIT + 0.5) / (0.8 * np.sqrt(left) + 0.1)
        looming = np.where(left > 0, BAG_PENALTY / (1 + np.exp(-excess)), 0.0)
        return Stakes(self.seat % 2, _SWING, 1 + target / _PACE).worth(gains - looming, totals - looming, left)
