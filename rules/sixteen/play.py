"""The play of Sweet Sixteen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules.cards import PACK, RANK, Card, Cards, Hands, without
from rules.game import Play
from rules.options import Options
from rules.shuffle import Shuffler
from rules.sixteen.payments import GOAL, SIXTEEN_PACK, Payment, settle, total_of
from rules.state import Deal, Played, State, Step, View, playing_order, put


class Cut(NamedTuple):
    seat: int
    card: Card


class SixteenTurn(NamedTuple):
    """All that the table learns of a turn."""

    seat: int
    exchanged: int = 0
    drew: int = 0


@dataclass(frozen=True)
class SixteenShowdown:
    number: int
    order: tuple[int, ...]
    hands: Hands
    payments: tuple[tuple[Payment, ...], ...]
    turns: tuple[SixteenTurn, ...] = ()


@dataclass(frozen=True, kw_only=True, repr=False)
class SixteenState(State):
    cuts: tuple[tuple[Cut, ...], ...]  # the first by everyone, each later one by those tied
    turns: tuple[SixteenTurn, ...] = ()  # the last is the one in progress
    waste: Cards = ()
    last: SixteenShowdown | None = None
    crossed: tuple[int, ...] = ()  # the seats whose first two cards are laid out the other way round


@dataclass(frozen=True, kw_only=True, repr=False)
class SixteenView(View):
    cuts: tuple[tuple[Cut, ...], ...]
    turns: tuple[SixteenTurn, ...]
    waste: Cards  # what this seat has thrown away in the turn it is now taking
    pack_size: int
    last: SixteenShowdown | None
    laid_out: Cards = ()  # the hand, with each card that came by an exchange in the place of the one that went

    @property
    def total(self) -> int:
        return total_of(self.hand)


class SixteenPlay(Play[SixteenState, SixteenView]):
    state_type = SixteenState
    has_secret_stakes = True

    def start(self, size: int, options: Options, shuffler: Shuffler) -> SixteenState:
        cuts: list[tuple[Cut, ...]] = []
        cutting = list(range(size))
        while len(cutting) > 1:
            cuts.append(tuple(map(Cut, cutting, shuffler.shuffled(PACK, f"cut/{len(cuts) + 1}"))))
            lowest = min(RANK[cut.card] for cut in cuts[-1])
            cutting = [cut.seat for cut in cuts[-1] if RANK[cut.card] == lowest]
        return _deal(options, 1, cutting[0], (int(options["chips"]),) * size, tuple(cuts), None, shuffler)

    def view(self, state: SixteenState, seat: int | None) -> SixteenView:
        return SixteenView(
            **state.seen_by(seat),
            cuts=state.cuts,
            turns=state.turns,
            waste=state.waste if seat == state.turn else (),
            pack_size=len(state.pack),
            last=state.last,
            laid_out=() if seat is None else _laid_out(state, seat),
        )

    def legal(self, view: SixteenView) -> tuple[str, ...]:
        turn, total, most = view.turns[-1], view.total, int(view.options["exchanges"])
        if not view.pack_size or total == GOAL or (total > GOAL and (turn.exchanged or turn.drew)):
            return ("stand",)
        may_exchange = not turn.drew and (not most or turn.exchanged < most)
        draws = ["draw"] if total < GOAL and view.options["draws"] else []
        return ("stand", *draws, *(f"exchange:{card}" for card in view.hand if may_exchange))

    def advance(self, state: SixteenState, seat: int, move: str, shuffler: Shuffler) -> Step[SixteenState]:
        if move != "stand":
            return Step(_take_top_card(state, seat, move), same_turn=True)
        gathered = {*state.pack, *state.waste}
        pack = tuple(filter(gathered.__contains__, SIXTEEN_PACK))
        state = replace(state, pack=pack, waste=(), played=(*state.played, Played(seat, move)))
        if seat == state.dealer:
            return _show_down(state, shuffler)
        return Step(_begin_turn(state, (seat + 1) % len(state.hands), shuffler))

    def staked(self, state: SixteenState, seat: int) -> int:
        """What the hand would pay as it stands, and at least the chip for missing 16."""
        hand = state.hands[seat]
        return max(total_of(hand) - GOAL, 1) if hand and state.turn is not None else 0

    def usual_moves(self, size: int, options: Options) -> int:
        allowed = int(options["exchanges"]) or 10
        a_turn = min(2.3 + 0.27 * allowed, 3.7) if options["draws"] else min(1.15 + 0.43 * allowed, 5.0)
        return round(size * size * a_turn)

    def opening(self, state: SixteenState) -> dict[str, Any]:
        return {"cut": [[cut._asdict() for cut in cuts] for cuts in state.cuts]}

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        sixteens = sum(total_of(_final_hand(deal, seat)) == GOAL for deal in deals)
        return {"sixteens": sixteens, "net chips": deals[-1].scores[seat] - int(options["chips"])}


def _deal(
    options: Options,
    number: int,
    banker: int,
    chips: tuple[int, ...],
    cuts: tuple[tuple[Cut, ...], ...],
    last: SixteenShowdown | None,
    shuffler: Shuffler,
) -> SixteenState:
    empty = ((),) * len(chips)
    state = SixteenState(
        options=options,
        number=number,
        dealer=banker,
        turn=None,
        scores=chips,
        dealt=empty,
        hands=empty,
        pack=SIXTEEN_PACK,
        cuts=cuts,
        last=last,
    )
    return _begin_turn(state, (banker + 1) % len(chips), shuffler)


def _begin_turn(state: SixteenState, seat: int, shuffler: Shuffler) -> SixteenState:
    # Nine finished hands hold at most 225 of the pack's 292 points, so two cards are always left.
    turns = (*state.turns, SixteenTurn(seat))
    pack = shuffler.shuffled(state.pack, f"deal/{state.number}/turn/{len(turns)}")
    dealt, hands = put(state.dealt, seat, pack[:2]), put(state.hands, seat, pack[:2])
    return replace(state, turn=seat, turns=turns, dealt=dealt, hands=hands, pack=pack[2:])


def _laid_out(state: SixteenState, seat: int) -> Cards:
    """An exchange puts its new card last in the hand, so the first two change places whenever the first one goes."""
    hand = state.hands[seat]
    return (hand[1], hand[0], *hand[2:]) if seat in state.crossed else hand


def _after(hand: Cards, played: Played) -> Cards:
    return (*without(hand, played.move.removeprefix("exchange:")), played.card) if played.card else hand


def _take_top_card(state: SixteenState, seat: int, move: str) -> SixteenState:
    played, turn = Played(seat, move, state.pack[0]), state.turns[-1]
    thrown = () if move == "draw" else (move.removeprefix("exchange:"),)
    crosses = {seat} if thrown == state.hands[seat][:1] else set()
    return replace(
        state,
        crossed=tuple(sorted(crosses.symmetric_difference(state.crossed))),
        hands=put(state.hands, seat, _after(state.hands[seat], played)),
        pack=state.pack[1:],
        waste=state.waste + thrown,
        turns=(
            *state.turns[:-1],
            SixteenTurn(seat, turn.exchanged + len(thrown), turn.drew if thrown else turn.drew + 1),
        ),
        played=(*state.played, played),
    )


def _final_hand(deal: Deal, seat: int) -> Cards:
    hand = deal.hands[seat]
    for played in deal.moves:
        if played.seat == seat:
            hand = _after(hand, played)
    return hand


def _show_down(state: SixteenState, shuffler: Shuffler) -> Step[SixteenState]:
    size, payments = len(state.hands), settle(state.hands)
    chips = tuple(
        had + sum(payment.chips for payment in paid) for had, paid in zip(state.scores, payments, strict=True)
    )
    last = SixteenShowdown(state.number, playing_order(state.dealer, size), state.hands, payments, state.turns)
    ended = replace(state, turn=None, scores=chips, last=last)
    if state.number == size:
        return Step(ended, ended.as_deal())
    banker = (state.dealer + 1) % size
    return Step(_deal(state.options, state.number + 1, banker, chips, state.cuts, last, shuffler), ended.as_deal())
