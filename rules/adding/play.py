"""What the adding games share: dealing, counting, and adding a card to the centre."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rules.cards import PACK, RANK, Card, Cards, card_of, without
from rules.game import Play
from rules.kit.dealing import deal_round, first_dealer
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import Deal, Played, State, Step, View, put

COUNT = {card: rank if rank <= 10 else 1 for card, rank in RANK.items()}
_MOVES = {card: f"play:{card}" for card in PACK}
_HAND_ORDER = {card: place for place, card in enumerate(sorted(PACK, key=lambda card: (COUNT[card], RANK[card])))}


class AddingEvent(NamedTuple):
    """Something public that followed from a play. With `stop`, `skip` and `stuck`, `seat` could not play."""

    after: int  # how many cards had been played in the deal
    kind: Literal["stop", "last pile", "trick", "skip", "stuck"]
    seat: int
    total: int
    taker: int | None = None
    cards: int = 0


@dataclass(frozen=True)
class AddingResult:
    number: int
    taken: tuple[int, ...]
    closing: AddingEvent
    plays: tuple[Played, ...] = ()
    events: tuple[AddingEvent, ...] = ()


@dataclass(frozen=True, kw_only=True, repr=False)
class AddingState(State):
    """`pack` holds the cards left over from the deal, which lie face up."""

    taken: tuple[int, ...]  # cards in this deal, by seat; partners both carry their side's
    centre: Cards = ()
    events: tuple[AddingEvent, ...] = ()
    last: AddingResult | None = None

    @property
    def total(self) -> int:
        return sum(map(COUNT.__getitem__, self.centre))


@dataclass(frozen=True, kw_only=True, repr=False)
class AddingView(View):
    limit: int
    total: int
    centre: Cards
    aside: Cards
    held: tuple[int, ...]  # how many cards each seat has
    taken: tuple[int, ...]
    plays: tuple[Played, ...]
    events: tuple[AddingEvent, ...]
    last: AddingResult | None

    def fits(self, card: Card) -> bool:
        return self.total + COUNT[card] <= self.limit


class AddingPlay(Play[AddingState, AddingView]):
    state_type = AddingState
    limit: int

    @abstractmethod
    def after_play(self, state: AddingState, seat: int) -> AddingState:
        """Give out the centre if it is won, and pass the turn on, or to nobody if the deal is over."""

    @abstractmethod
    def is_over(self, state: AddingState) -> bool:
        """Asked at the end of each deal."""

    def start(self, size: int, options: Options, shuffler: Shuffler) -> AddingState:
        return _deal(options, 1, first_dealer(size, shuffler), (0,) * size, None, shuffler)

    def view(self, state: AddingState, seat: int | None) -> AddingView:
        return AddingView(
            **state.seen_by(seat),
            limit=self.limit,
            total=state.total,
            centre=state.centre,
            aside=state.pack,
            held=tuple(map(len, state.hands)),
            taken=state.taken,
            plays=state.played,
            events=state.events,
            last=state.last,
        )

    def legal(self, view: AddingView) -> tuple[str, ...]:
        room = self.limit - view.total
        return tuple([_MOVES[card] for card in view.hand if COUNT[card] <= room])

    def automatic(self, view: AddingView) -> str | None:
        return f"play:{view.hand[0]}" if len(view.hand) == 1 else None

    def advance(self, state: AddingState, seat: int, move: str, shuffler: Shuffler) -> Step[AddingState]:
        card = card_of(move)
        hands = put(state.hands, seat, without(state.hands[seat], card))
        state = replace(state, hands=hands, centre=(*state.centre, card), played=(*state.played, Played(seat, move)))
        state = self.after_play(state, seat)
        if state.turn is not None:
            return Step(state)
        last = AddingResult(state.number, state.taken, state.events[-1], state.played, state.events)
        if self.is_over(state):
            return Step(replace(state, last=last), state.as_deal())
        dealer = (state.dealer + 1) % len(hands)
        return Step(_deal(state.options, state.number + 1, dealer, state.scores, last, shuffler), state.as_deal())

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        return {"cards taken": deals[-1].scores[seat]}

    def can_play(self, state: AddingState, seat: int) -> bool:
        room = self.limit - state.total
        return any(COUNT[card] <= room for card in state.hands[seat])


def take_centre(state: AddingState, kind: Literal["stop", "last pile", "trick"], seat: int, *side: int) -> AddingState:
    """The first seat of `side` takes the centre, and every seat of it scores the cards."""
    cards = len(state.centre)

    def credited(counts: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(count + cards if index in side else count for index, count in enumerate(counts))

    events = (*state.events, AddingEvent(len(state.played), kind, seat, state.total, side[0], cards))
    return replace(state, centre=(), events=events, taken=credited(state.taken), scores=credited(state.scores))


def _deal(
    options: Options, number: int, dealer: int, scores: tuple[int, ...], last: AddingResult | None, shuffler: Shuffler
) -> AddingState:
    pack, size = shuffler.shuffled(PACK, f"deal/{number}"), len(scores)
    dealt, rest = deal_round(pack, dealer, size, len(pack) // size)
    return AddingState(
        options=options,
        number=number,
        dealer=dealer,
        turn=(dealer + 1) % size,
        scores=scores,
        dealt=dealt,
        hands=tuple(tuple(sorted(hand, key=_HAND_ORDER.__getitem__)) for hand in dealt),
        pack=rest,
        taken=(0,) * size,
        last=last,
    )
