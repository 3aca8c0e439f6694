"""The play of Spades."""

from collections.abc import Iterable, Sequence

from rules.cards import Card, Cards
from rules.kit.bidding import BiddingPlay, BiddingState, BiddingView, bids_in, of_side, partner_of
from rules.kit.tricks import tricks_of, tricks_taken
from rules.kit.trumps import Trumps
from rules.options import Options
from rules.state import Deal, Played

SEATS, TRICKS = 4, 13
TRUMPS = Trumps("S")
NIL, NIL_BONUS = 0, 100
TRICK_POINTS = 10
BAG_LIMIT, BAG_PENALTY = 10, 100


class SpadesPlay(BiddingPlay):
    turns_up = False

    def cards_each(self, options: Options, number: int) -> int:
        return TRICKS

    def trumps(self, starter: Card | None, calls: Sequence[Played]) -> Trumps:
        return TRUMPS

    def legal_calls(self, view: BiddingView) -> Iterable[str]:
        assert view.seat is not None
        return (f"bid:{bid}" for bid in range(TRICKS + 1 - view.bids.get(partner_of(view.seat), 0)))

    def playable(self, view: BiddingView) -> Cards:
        if view.trick and not view.trick.cards and not are_spades_broken(view):
            return tuple(card for card in view.hand if not TRUMPS.is_trump(card)) or view.hand
        return super().playable(view)

    def gains(self, state: BiddingState) -> tuple[int, ...]:
        bids, taken = bids_in(state.played), tricks_taken(state.tricks, SEATS)
        return tuple(_gain(bids, taken, seat, bags_in(state.scores[seat])) for seat in range(SEATS))

    def is_over(self, state: BiddingState) -> bool:
        return max(map(abs, state.scores)) >= int(state.options["target"])

    def usual_moves(self, size: int, options: Options) -> int:
        return round(SEATS * (TRICKS + 1) * max(1.0, 0.3 + int(options["target"]) / 75))

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        results = [(bids_in(deal.moves), tricks_taken(tricks_of(deal.moves, TRUMPS), SEATS)) for deal in deals]
        return {
            "tricks taken": sum(taken[seat] for _, taken in results),
            "contracts made": sum(of_side(taken, seat) >= of_side(bids, seat) for bids, taken in results),
            "nils made": sum(bids[seat] == NIL and not taken[seat] for bids, taken in results),
        }


def are_spades_broken(view: BiddingView) -> bool:
    return any(map(TRUMPS.is_trump, view.gone))


def is_on_nil(view: BiddingView, seat: int) -> bool:
    """Whether the seat bid nil and has not yet failed."""
    return view.bids[seat] == NIL and not view.taken[seat]


def still_needed(view: BiddingView, seat: int) -> int:
    """The tricks that the seat's side lacks for its contract."""
    return of_side(view.bids, seat) - of_side(view.taken, seat)


def bags_in(score: int) -> int:
    """Those that count towards the next penalty. Everything else scores in tens."""
    return score % BAG_LIMIT


def _gain(bids: dict[int, int], taken: Sequence[int], seat: int, bags: int) -> int:
    contract = of_side(bids, seat)
    over = of_side(taken, seat) - contract
    gain = -TRICK_POINTS * contract
    if over >= 0:
        gain = TRICK_POINTS * contract + over - BAG_PENALTY * ((bags + over) // BAG_LIMIT)
    nils = (each for each in (seat, partner_of(seat)) if bids[each] == NIL)
    return gain + sum(-NIL_BONUS if taken[each] else NIL_BONUS for each in nils)
