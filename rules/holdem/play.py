"""The play of Texas Hold'em. `scores` stay as the deal began until it is settled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from rules.cards import PACK, Cards, Hands
from rules.game import Play
from rules.holdem.betting import BOARD_SIZES, RIVER, Action, Betting, big_blind
from rules.holdem.pots import Pot, awarded, paid_out, pots_of
from rules.holdem.ranking import code_of, power
from rules.holdem.reads import Habits, noted
from rules.kit.dealing import first_dealer
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import FORMALITY, Deal, Laid, Played, State, Step, View, playing_order


@dataclass(frozen=True)
class HoldemResult:
    """All that the table learns of a finished deal."""

    number: int
    actions: tuple[Action, ...]
    board: Cards
    shown: Hands  # by seat; empty for a hand that was not shown
    pots: tuple[Pot, ...]
    gains: tuple[int, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class HoldemState(State):
    betting: Betting
    habits: tuple[Habits, ...]  # from the finished deals
    board: Cards = ()
    last: HoldemResult | None = None

    def as_deal(self) -> Deal:
        return replace(super().as_deal(), laid=(Laid("board", self.board),))


@dataclass(frozen=True, kw_only=True, repr=False)
class HoldemView(View):
    betting: Betting
    habits: tuple[Habits, ...]
    board: Cards
    last: HoldemResult | None

    @property
    def mover(self) -> int:
        assert self.turn is not None
        return self.turn


class HoldemPlay(Play[HoldemState, HoldemView]):
    state_type = HoldemState
    bests = frozenset({"best deal"})

    def start(self, size: int, options: Options, shuffler: Shuffler) -> HoldemState:
        chips = (int(options["chips"]),) * size
        return _deal(options, first_dealer(size, shuffler), chips, (Habits(),) * size, None, shuffler)

    def view(self, state: HoldemState, seat: int | None) -> HoldemView:
        seen = state.seen_by(seat)
        return HoldemView(**seen, betting=state.betting, habits=state.habits, board=state.board, last=state.last)

    def legal(self, view: HoldemView) -> tuple[str, ...]:
        if self.automatic(view):
            return (FORMALITY,)
        raises = view.betting.raises(view.mover)
        plain = ("fold", "call") if view.betting.owed(view.mover) else ("check",)
        return plain + _raise_moves(raises.stop.bit_length())[raises.start : raises.stop]

    def automatic(self, view: HoldemView) -> str | None:
        """The blinds alone can leave nobody with a choice."""
        return FORMALITY if view.betting.speaker is None else None

    def advance(self, state: HoldemState, seat: int, move: str, shuffler: Shuffler) -> Step[HoldemState]:
        betting = state.betting.after(seat, move)
        while betting.speaker is None and len(betting.live) > 1 and betting.street < RIVER:
            betting = betting.next_street()
        more = BOARD_SIZES[betting.street] - len(state.board)
        state = replace(
            state,
            turn=betting.speaker,
            betting=betting,
            board=state.board + state.pack[:more],
            pack=state.pack[more:],
            played=(*state.played, Played(seat, move)),
        )
        return _settle(state, shuffler) if state.turn is None else Step(state)

    def is_in(self, state: HoldemState, seat: int) -> bool:
        return state.scores[seat] > 0

    def staked(self, state: HoldemState, seat: int) -> int:
        return 0 if state.turn is None else state.betting.paid[seat]

    def merits(self, deals: Sequence[Deal]) -> tuple[int, ...]:
        """Of those who lost every chip, whoever lasted longer did better."""
        return tuple(
            chips or -sum(not deal.scores[seat] for deal in deals) for seat, chips in enumerate(deals[-1].scores)
        )

    def usual_moves(self, size: int, options: Options) -> int:
        # The blinds soon end a game that nothing else does.
        lasts = max(4.2 * (size * int(options["chips"])).bit_length() - 21, 2)
        return round(min(int(options["deals"]) or lasts, lasts) * (1.7 + 1.1 * size))

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        chips = [int(options["chips"]), *(deal.scores[seat] for deal in deals)]
        gains = [after - before for before, after in pairwise(chips)]
        return {"deals won": sum(gain > 0 for gain in gains), "best deal": max(0, *gains), "net chips": sum(gains)}


@cache
def _raise_moves(bits: int) -> tuple[str, ...]:
    """By amount. A deep stack has thousands, which are too slow to write out for every look at a view."""
    return tuple(f"raise:{amount}" for amount in range(1 << bits))


def _deal(
    options: Options,
    dealer: int,
    chips: tuple[int, ...],
    habits: tuple[Habits, ...],
    last: HoldemResult | None,
    shuffler: Shuffler,
) -> HoldemState:
    number, order = last.number + 1 if last else 1, _with_chips(dealer, chips)
    pack, size = shuffler.shuffled(PACK, f"deal/{number}"), len(order)
    hands = tuple(pack[order.index(seat) : 2 * size : size] if held else () for seat, held in enumerate(chips))
    betting = Betting.with_blinds(chips, order, big_blind(number))
    return HoldemState(
        options=options,
        number=number,
        dealer=dealer,
        turn=dealer if betting.speaker is None else betting.speaker,
        scores=chips,
        dealt=hands,
        hands=hands,
        pack=pack[2 * size :],
        betting=betting,
        habits=habits,
        last=last,
    )


def _with_chips(dealer: int, chips: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in playing_order(dealer, len(chips)) if chips[seat])


def _settle(state: HoldemState, shuffler: Shuffler) -> Step[HoldemState]:
    betting = state.betting.closed()
    shown = tuple(
        hand if seat in betting.live and betting.rivals(seat) else () for seat, hand in enumerate(state.hands)
    )
    pots = pots_of(betting)
    if any(shown):
        pots = awarded(pots, {seat: power(code_of(shown[seat] + state.board)) for seat in betting.live})
    chips = paid_out(betting.stacks, pots)
    gains = tuple(after - before for before, after in zip(state.scores, chips, strict=True))
    last = HoldemResult(state.number, betting.actions, state.board, shown, pots, gains)
    ended, left = replace(state, scores=chips, last=last), _with_chips(state.dealer, chips)
    if len(left) == 1 or state.number == state.options["deals"]:
        return Step(ended, ended.as_deal())
    return Step(
        _deal(state.options, left[0], chips, noted(state.habits, betting.actions), last, shuffler), ended.as_deal()
    )
