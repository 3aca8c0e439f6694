"""The play of Euchre."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.cards import PACK, RANK, SUITS, Card, card_of, without
from rules.kit.bidding import BiddingPlay, BiddingState, BiddingView, of_side, partner_of
from rules.kit.tricks import Trick, first_trick, open_play, tricks_of, tricks_taken
from rules.kit.trumps import NO_TRUMPS, Trumps
from rules.options import Options
from rules.state import Deal, Played, put

SEATS, TRICKS, MAJORITY = 4, 5, 3
MADE, MARCH, LONE_MARCH, EUCHRED = 1, 2, 4, 2  # points
TRUMPS = {suit: Trumps(suit, (f"J{twin}", f"J{suit}")) for suit, twin in zip("SHDC", "CDHS", strict=True)}


class Contract(NamedTuple):
    maker: int
    trumps: Trumps
    is_alone: bool

    @property
    def sitting_out(self) -> int | None:
        return partner_of(self.maker) if self.is_alone else None

    def is_makers(self, seat: int) -> bool:
        return seat % 2 == self.maker % 2

    def tricks_made(self, tricks: Iterable[Trick]) -> int:
        return of_side(tricks_taken(tricks, SEATS), self.maker)


class EuchrePlay(BiddingPlay):
    pack = tuple(card for card in PACK if RANK[card] == 1 or RANK[card] >= 9)

    def cards_each(self, options: Options, number: int) -> int:
        return TRICKS

    def trumps(self, starter: Card | None, calls: Sequence[Played]) -> Trumps:
        return contract.trumps if (contract := contract_in(calls)) else NO_TRUMPS

    def legal_calls(self, view: BiddingView) -> Iterable[str]:
        assert view.starter
        if is_discarding(view):
            return (f"discard:{card}" for card in view.hand if card != view.starter)
        if contract_in(view.calls):
            return "partner", "alone"
        if is_first_round(view.calls):
            return f"trump:{view.starter[-1]}", "pass"
        suits = [f"trump:{suit}" for suit in SUITS if suit != view.starter[-1]]
        return suits if view.options["stick"] and view.seat == view.dealer else [*suits, "pass"]

    def after_call(self, state: BiddingState, call: Played) -> BiddingState:
        if not (contract := contract_in(state.played)):
            return replace(state, turn=(call.seat + 1) % SEATS if len(state.played) < 2 * SEATS else None)
        trumps = contract.trumps
        state = replace(state, hands=tuple(map(trumps.in_order, state.hands)))
        hand = state.hands[state.dealer]
        assert state.starter
        if call.move == f"trump:{state.starter[-1]}":
            hands = put(state.hands, state.dealer, trumps.in_order((*hand, state.starter)))
            return replace(state, hands=hands, pack=state.pack[1:], turn=state.dealer)
        if call.move.startswith("discard:"):
            hands = put(state.hands, state.dealer, without(hand, card := card_of(call.move)))
            return replace(state, hands=hands, pack=(*state.pack, card), turn=contract.maker)
        if call.move.startswith("trump:"):
            return state
        return open_play(state, first_trick(state.dealer, SEATS, trumps, contract.sitting_out))

    def gains(self, state: BiddingState) -> tuple[int, ...]:
        if not (contract := contract_in(state.played)):
            return (0,) * SEATS
        points = makers_points(contract.tricks_made(state.tricks), contract.is_alone)
        return tuple(max(points if contract.is_makers(seat) else -points, 0) for seat in range(SEATS))

    def is_over(self, state: BiddingState) -> bool:
        return max(state.scores) >= int(state.options["target"])

    def usual_moves(self, size: int, options: Options) -> int:
        return round(25 * max(1.0, 1.28 * int(options["target"]) - 0.5))

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        contracts = ((contract_in(deal.moves), deal.moves) for deal in deals)
        results = [(each, each.tricks_made(tricks_of(moves, each.trumps))) for each, moves in contracts if each]
        return {
            "trumps made": sum(each.maker == seat for each, _ in results),
            "marches": sum(each.is_makers(seat) and made == TRICKS for each, made in results),
            "euchres": sum(not each.is_makers(seat) and made < MAJORITY for each, made in results),
        }


def contract_in(moves: Sequence[Played]) -> Contract | None:
    """Once trumps are made."""
    making = next((played for played in moves if played.move.startswith("trump:")), None)
    return making and Contract(making.seat, TRUMPS[making.move[-1]], any(played.move == "alone" for played in moves))


def is_first_round(calls: Sequence[Played]) -> bool:
    """Whether the card that was turned up is still on offer, or was taken."""
    return sum(call.move == "pass" for call in calls) < SEATS


def is_discarding(view: BiddingView) -> bool:
    return max(view.held) > TRICKS


def makers_points(tricks: int, is_alone: bool) -> int:
    """Below zero, the points are the other side's."""
    if tricks < TRICKS:
        return MADE if tricks >= MAJORITY else -EUCHRED
    return LONE_MARCH if is_alone else MARCH
