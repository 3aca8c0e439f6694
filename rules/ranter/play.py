"""The play of Ranter Go Round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rules.cards import KING, PACK, RANK, Card, Cards, Hands
from rules.game import Play
from rules.kit.dealing import first_dealer
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import Deal, Played, State, Step, View, playing_order, put

HIGHEST_CRY = 3


class RanterEvent(NamedTuple):
    """A turn as everyone sees it."""

    seat: int
    kind: Literal["stood", "swapped", "blocked", "drew", "drew king"]
    neighbour: int | None = None
    king: Card | None = None
    cry: int | None = None


@dataclass(frozen=True)
class RanterShowdown:
    number: int
    order: tuple[int, ...]
    cards: Cards  # in the same order
    lowest: tuple[int, ...]
    losers: tuple[int, ...]  # empty when the tie would have put everyone out
    closing: RanterEvent
    events: tuple[RanterEvent, ...] = ()  # every turn of the deal; kept only for the latest


@dataclass(frozen=True, kw_only=True, repr=False)
class RanterState(State):
    parted_with: Hands  # by seat, oldest first; known to that seat alone
    discard: Cards = ()
    events: tuple[RanterEvent, ...] = ()
    last: RanterShowdown | None = None
    knockouts: tuple[RanterShowdown, ...] = ()  # each showdown that put someone out


@dataclass(frozen=True, kw_only=True, repr=False)
class RanterView(View):
    order: tuple[int, ...]  # of the seats that were dealt in
    parted_with: Cards
    events: tuple[RanterEvent, ...]
    last: RanterShowdown | None
    knockouts: tuple[RanterShowdown, ...] = ()

    def knockout(self, seat: int) -> RanterShowdown | None:
        """The showdown that put the seat out. A game stored without its `knockouts` may have forgotten."""
        latest_first = () if self.scores[seat] else (self.last, *reversed(self.knockouts))
        return next((showdown for showdown in latest_first if showdown and seat in showdown.losers), None)

    @property
    def is_safe(self) -> bool:
        """On turn, the player before holds a card that this seat gave up, and it is lower than its own."""
        return self.on_turn and bool(self.parted_with) and RANK[self.parted_with[0]] < RANK[self.hand[0]]


class RanterPlay(Play[RanterState, RanterView]):
    state_type = RanterState

    def start(self, size: int, options: Options, shuffler: Shuffler) -> RanterState:
        dealer = first_dealer(size, shuffler)
        return _deal(options, 1, dealer, (int(options["lives"]),) * size, None, (), shuffler)

    def view(self, state: RanterState, seat: int | None) -> RanterView:
        return RanterView(
            **state.seen_by(seat),
            order=_order(state),
            parted_with=() if seat is None else state.parted_with[seat],
            events=state.events,
            last=state.last,
            knockouts=state.knockouts,
        )

    def legal(self, view: RanterView) -> tuple[str, ...]:
        return ("stand", "draw" if view.seat == view.dealer else "swap")

    def advance(self, state: RanterState, seat: int, move: str, shuffler: Shuffler) -> Step[RanterState]:
        order = _order(state)
        neighbour = order[(order.index(seat) + 1) % len(order)]
        played = (*state.played, Played(seat, move, state.pack[0] if move == "draw" else None))
        if move == "stand":
            event = RanterEvent(seat, "stood")
        else:
            state, event = _draw(state, seat) if move == "draw" else _swap(state, seat, neighbour)
        state = replace(state, turn=neighbour, played=played, events=(*state.events, event))
        return _show_down(state, shuffler) if seat == state.dealer else Step(state)

    def early(self, view: RanterView) -> tuple[str, ...]:
        return self.legal(view) if view.seat in view.order[len(view.events) + 1 :] else ()

    def usual_moves(self, size: int, options: Options) -> int:
        with_one_life = size * (size + 1) // 2 - 1
        saved_by_ties = size / 80 if options["ties"] == "all" else 0
        return round(with_one_life * (1 + 1.53 * (int(options["lives"]) - 1)) * (1 - saved_by_ties))

    def is_in(self, state: RanterState, seat: int) -> bool:
        return state.scores[seat] > 0

    def merits(self, deals: Sequence[Deal]) -> tuple[int, ...]:
        """How many deals each seat came through alive."""
        return tuple(sum(map(bool, lives)) for lives in zip(*(deal.scores for deal in deals), strict=True))

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        return {"lives lost": int(options["lives"]) - deals[-1].scores[seat]}


def _order(state: RanterState) -> tuple[int, ...]:
    return tuple(filter(state.dealt.__getitem__, playing_order(state.dealer, len(state.dealt))))


def _deal(
    options: Options,
    number: int,
    dealer: int,
    lives: tuple[int, ...],
    last: RanterShowdown | None,
    knockouts: tuple[RanterShowdown, ...],
    shuffler: Shuffler,
) -> RanterState:
    pack = shuffler.shuffled(PACK, f"deal/{number}")
    living = [seat for seat in playing_order(dealer, len(lives)) if lives[seat]]
    hands = tuple((pack[living.index(seat)],) if life else () for seat, life in enumerate(lives))
    return RanterState(
        options=options,
        number=number,
        dealer=dealer,
        turn=living[0],
        scores=lives,
        dealt=hands,
        hands=hands,
        pack=pack[len(living) :],
        parted_with=((),) * len(lives),
        last=last,
        knockouts=knockouts,
    )


def _take(state: RanterState, seat: int, card: Card) -> RanterState:
    parted_with = put(state.parted_with, seat, state.parted_with[seat] + state.hands[seat])
    return replace(state, hands=put(state.hands, seat, (card,)), parted_with=parted_with)


def _swap(state: RanterState, seat: int, neighbour: int) -> tuple[RanterState, RanterEvent]:
    (given,), (taken,) = state.hands[seat], state.hands[neighbour]
    if state.options["kings"] and RANK[taken] == KING:
        return state, RanterEvent(seat, "blocked", neighbour, king=taken)
    cries = state.options["cry"] and RANK[taken] <= HIGHEST_CRY and RANK[given] > RANK[taken]
    event = RanterEvent(seat, "swapped", neighbour, cry=RANK[taken] if cries else None)
    return _take(_take(state, seat, taken), neighbour, given), event


def _draw(state: RanterState, seat: int) -> tuple[RanterState, RanterEvent]:
    top = state.pack[0]
    if state.options["kings"] and RANK[top] == KING:
        return replace(state, pack=state.pack[1:], discard=(top,)), RanterEvent(seat, "drew king", king=top)
    return replace(_take(state, seat, top), pack=state.pack[1:], discard=state.hands[seat]), RanterEvent(seat, "drew")


def _show_down(state: RanterState, shuffler: Shuffler) -> Step[RanterState]:
    order = _order(state)
    cards = tuple(state.hands[seat][0] for seat in order)
    low = min(RANK[card] for card in cards)
    lowest = tuple(seat for seat, card in zip(order, cards, strict=True) if RANK[card] == low)
    losers = lowest if state.options["ties"] == "all" else lowest[-1:]
    lives = tuple(life - 1 if seat in losers else life for seat, life in enumerate(state.scores))
    if not any(lives):
        losers, lives = (), state.scores
    last = RanterShowdown(state.number, order, cards, lowest, losers, state.events[-1], state.events)
    living = [seat for seat in order if lives[seat]]
    knockouts = (*state.knockouts, replace(last, events=())) if len(living) < len(order) else state.knockouts
    ended = replace(state, turn=None, scores=lives, last=last, knockouts=knockouts)
    if len(living) == 1:
        return Step(ended, ended.as_deal())
    return Step(_deal(state.options, state.number + 1, living[0], lives, last, knockouts, shuffler), ended.as_deal())
