"""The play of Oh Hell."""

from collections.abc import Iterable, Sequence

from rules.kit.bidding import BiddingPlay, BiddingState, BiddingView, bids_in
from rules.kit.tricks import tricks_of, tricks_taken
from rules.options import Options
from rules.state import Deal

EXACT_BONUS = 10


class OhHellPlay(BiddingPlay):
    def cards_each(self, options: Options, number: int) -> int:
        return int(options["cards"]) + 1 - number

    def legal_calls(self, view: BiddingView) -> Iterable[str]:
        return (f"bid:{bid}" for bid in range(len(view.hand) + 1) if bid != barred_bid(view))

    def gains(self, state: BiddingState) -> tuple[int, ...]:
        bids, taken = bids_in(state.played), tricks_taken(state.tricks, len(state.scores))
        return tuple(tricks + EXACT_BONUS if tricks == bids[seat] else tricks for seat, tricks in enumerate(taken))

    def is_over(self, state: BiddingState) -> bool:
        return state.number == deals_in(state.options)

    def usual_moves(self, size: int, options: Options) -> int:
        return size * sum(1 + self.cards_each(options, number + 1) for number in range(deals_in(options)))

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        taken = [
            tricks_taken(tricks_of(deal.moves, self.trumps(deal.turned[0].card, ())), len(deal.hands))[seat]
            for deal in deals
        ]
        exact = sum(bids_in(deal.moves)[seat] == tricks for deal, tricks in zip(deals, taken, strict=True))
        return {"tricks taken": sum(taken), "exact bids": exact}


def deals_in(options: Options) -> int:
    return int(options["cards"]) if options["countdown"] else 1


def barred_bid(view: BiddingView) -> int | None:
    """The dealer's bid that would make the bids add up to the tricks."""
    spare = len(view.hand) - sum(view.bids.values())
    return spare if view.seat == view.dealer and spare >= 0 else None
