"""The play of Blackjack. `scores` stay as the deal began until it is settled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.blackjack.hands import BANK_STANDS, BETS, COUNT, GOAL, PACKS, Box, is_natural, total_of
from rules.cards import PACK, Cards
from rules.game import Play
from rules.kit.dealing import first_dealer
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import Deal, Laid, Played, State, Step, View, playing_order, put


class BoxMove(NamedTuple):
    verb: str
    box: Box  # as the move left it


@dataclass(frozen=True)
class BlackjackResult:
    number: int
    bets: tuple[int, ...]
    moves: tuple[BoxMove, ...]
    boxes: tuple[Box, ...]
    bank: Cards

    def gain(self, seat: int) -> int:
        return sum(box.gain(self.bank) for box in self.boxes if box.seat == seat)


@dataclass(frozen=True, kw_only=True, repr=False)
class BlackjackState(State):
    bets: tuple[int, ...]  # 0 until it is made
    boxes: tuple[Box, ...] = ()  # in playing order, once everyone has bet
    moves: tuple[BoxMove, ...] = ()
    bank: Cards = ()
    last: BlackjackResult | None = None

    @property
    def acting(self) -> tuple[int, ...]:
        if self.boxes:
            return super().acting
        return tuple(seat for seat in _with_chips(self.dealer, self.scores) if not self.bets[seat])

    def as_deal(self) -> Deal:
        par = int(self.options["chips"]) if len(self.scores) == 1 else None
        return replace(super().as_deal(), laid=(Laid("bank", self.bank),), par=par)


@dataclass(frozen=True, kw_only=True, repr=False)
class BlackjackView(View):
    bets: tuple[int, ...]  # only the seat's own, until everyone has bet
    boxes: tuple[Box, ...]
    moves: tuple[BoxMove, ...]
    bank: Cards  # face up
    last: BlackjackResult | None

    @property
    def box(self) -> Box:
        """The one being played."""
        return next(box for box in self.boxes if not box.is_finished)

    @property
    def chips(self) -> int:
        assert self.seat is not None
        return self.scores[self.seat]

    @property
    def allowed_bets(self) -> range:
        return BETS[: self.chips // BETS.step]


class BlackjackPlay(Play[BlackjackState, BlackjackView]):
    state_type = BlackjackState

    def start(self, size: int, options: Options, shuffler: Shuffler) -> BlackjackState:
        return _deal(options, first_dealer(size, shuffler), (int(options["chips"]),) * size, None, shuffler)

    def view(self, state: BlackjackState, seat: int | None) -> BlackjackView:
        return BlackjackView(
            **state.seen_by(seat),
            bets=tuple(bet if state.boxes or index == seat else 0 for index, bet in enumerate(state.bets)),
            boxes=state.boxes,
            moves=state.moves,
            bank=state.bank[:1],
            last=state.last,
        )

    def legal(self, view: BlackjackView) -> tuple[str, ...]:
        if not view.boxes:
            return tuple(f"bet:{bet}" for bet in view.allowed_bets)
        box = view.box
        if len(box.cards) == 1:
            return ("hit",)
        if len(box.cards) > 2 or _staked(view.boxes, box.seat) + box.stake > view.chips:
            return ("hit", "stand")
        if box.is_split or COUNT[box.cards[0]] != COUNT[box.cards[1]]:
            return ("hit", "stand", "double")
        return ("hit", "stand", "double", "split")

    def automatic(self, view: BlackjackView) -> str | None:
        return "hit" if view.boxes and len(view.box.cards) == 1 else None

    def advance(self, state: BlackjackState, seat: int, move: str, shuffler: Shuffler) -> Step[BlackjackState]:
        if state.boxes:
            state = _after_move(state, move)
        else:
            bets = put(state.bets, seat, int(move.removeprefix("bet:")))
            state = replace(state, bets=bets, played=(*state.played, Played(seat, move)))
            if state.acting:
                return Step(replace(state, turn=state.acting[0]), same_turn=True)
            state = _with_cards(state)
        turn = next((box.seat for box in state.boxes if not box.is_finished), None)
        if turn is None or is_natural(state.bank):
            return _settle(state, shuffler)
        return Step(replace(state, turn=turn), same_turn=turn == seat and bool(state.moves))

    def is_in(self, state: BlackjackState, seat: int) -> bool:
        return state.scores[seat] >= BETS[0]

    def staked(self, state: BlackjackState, seat: int) -> int:
        return 0 if state.turn is None else _staked(state.boxes, seat) or state.bets[seat]

    def usual_moves(self, size: int, options: Options) -> int:
        return round(2.25 * size * int(options["deals"]))

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        blackjacks = sum(is_natural(deal.hands[seat]) for deal in deals)
        return {"blackjacks": blackjacks, "net chips": deals[-1].scores[seat] - int(options["chips"])}


def _staked(boxes: Sequence[Box], seat: int) -> int:
    return sum(box.stake for box in boxes if box.seat == seat)


def _with_chips(dealer: int, chips: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in playing_order(dealer, len(chips)) if chips[seat] >= BETS[0])


def _deal(
    options: Options, dealer: int, chips: tuple[int, ...], last: BlackjackResult | None, shuffler: Shuffler
) -> BlackjackState:
    number, empty = last.number + 1 if last else 1, ((),) * len(chips)
    return BlackjackState(
        options=options,
        number=number,
        dealer=dealer,
        turn=_with_chips(dealer, chips)[0],
        scores=chips,
        dealt=empty,
        hands=empty,
        pack=shuffler.shuffled(PACK * PACKS, f"deal/{number}"),
        bets=(0,) * len(chips),
        last=last,
    )


def _with_cards(state: BlackjackState) -> BlackjackState:
    order = _with_chips(state.dealer, state.scores)
    places = len(order) + 1
    *held, bank = (state.pack[place : 2 * places : places] for place in range(places))
    boxes = tuple(Box(seat, cards, state.bets[seat]) for seat, cards in zip(order, held, strict=True))
    hands = tuple(_cards_of(boxes, seat) for seat in range(len(state.scores)))
    return replace(state, dealt=hands, hands=hands, boxes=boxes, bank=bank, pack=state.pack[2 * places :])


def _cards_of(boxes: Sequence[Box], seat: int) -> Cards:
    return tuple(card for box in boxes if box.seat == seat for card in box.cards)


def _after_move(state: BlackjackState, move: str) -> BlackjackState:
    place, box = next((place, box) for place, box in enumerate(state.boxes) if not box.is_finished)
    drawn = state.pack[:1] if move in ("hit", "double") else ()
    if move == "split":
        made = [box._replace(cards=(card,), is_split=True) for card in box.cards]
    else:
        stake = 2 * box.stake if move == "double" else box.stake
        made = [box._replace(cards=box.cards + drawn, stake=stake, has_stood=move != "hit")]
    boxes = (*state.boxes[:place], *made, *state.boxes[place + 1 :])
    return replace(
        state,
        boxes=boxes,
        hands=put(state.hands, box.seat, _cards_of(boxes, box.seat)),
        pack=state.pack[len(drawn) :],
        moves=(*state.moves, BoxMove(move, made[0])),
        played=(*state.played, Played(box.seat, move, *drawn)),
    )


def _settle(state: BlackjackState, shuffler: Shuffler) -> Step[BlackjackState]:
    bank, pack = state.bank, state.pack
    if any(box.total <= GOAL and not box.is_blackjack for box in state.boxes):
        while total_of(bank).best < BANK_STANDS:
            bank, pack = bank + pack[:1], pack[1:]
    last = BlackjackResult(state.number, state.bets, state.moves, state.boxes, bank)
    chips = tuple(had + last.gain(seat) for seat, had in enumerate(state.scores))
    ended = replace(state, turn=None, scores=chips, bank=bank, pack=pack, last=last)
    if not (left := _with_chips(state.dealer, chips)) or state.number == state.options["deals"]:
        return Step(ended, ended.as_deal())
    return Step(_deal(state.options, left[0], chips, last, shuffler), ended.as_deal())
