"""The play of Crazy Eights."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from rules.cards import PACK, RANK, SUITS, Card, Cards, Hands, without
from rules.game import Play
from rules.kit.dealing import deal_round, first_dealer
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import Deal, Played, State, Step, Turned, View, put

ACE, TWO, EIGHT, QUEEN = 1, 2, 8, 12
PENALTY = 2  # cards for each two
RESHUFFLES = 2  # in a deal
POINTS = {card: 50 if rank == EIGHT else min(rank, 10) for card, rank in RANK.items()}
_PLACE = {card: place for place, card in enumerate(PACK)}


class EightsTurn(NamedTuple):
    """One player's turn as everyone sees it, or as much of it as has been taken."""

    seat: int
    owed: int = 0  # the penalty that the player faced
    drawn: int = 0
    reshuffled: bool = False
    card: Card | None = None
    named: str | None = None  # the suit, after an eight
    skipped: int | None = None


@dataclass(frozen=True)
class EightsResult:
    number: int
    hands: Hands
    closing: EightsTurn
    turns: tuple[EightsTurn, ...] = ()  # those before `closing`
    starter: Card | None = None  # None in a game that was stored without its turns


@dataclass(frozen=True, kw_only=True, repr=False)
class EightsState(State):
    """A hand holds its cards in the order they came."""

    starter: Card
    discards: Cards  # the top card last
    suit: str  # to follow
    current: EightsTurn
    turns: tuple[EightsTurn, ...] = ()  # the finished ones
    direction: int = 1  # or -1, anticlockwise
    reshuffles: int = 0  # so far
    passes: int = 0  # in a row, with nothing to draw
    last: EightsResult | None = None

    @property
    def can_draw(self) -> bool:
        return bool(self.pack) or (self.reshuffles < RESHUFFLES and len(self.discards) > 1)

    def as_deal(self) -> Deal:
        return replace(super().as_deal(), turned=(Turned("starter", self.starter),))


@dataclass(frozen=True, kw_only=True, repr=False)
class EightsView(View):
    held: tuple[int, ...]  # how many cards each seat has
    in_pack: int
    can_draw: bool
    reshuffles: int
    starter: Card
    discards: Cards
    suit: str
    direction: int
    current: EightsTurn
    turns: tuple[EightsTurn, ...]
    last: EightsResult | None

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def is_naming(self) -> bool:
        return self.turn is not None and self.current.card is not None

    @property
    def is_taking(self) -> bool:
        """Part of a penalty has been drawn."""
        return bool(self.current.owed and self.current.drawn)

    @property
    def fitting(self) -> Cards:
        rank, suit, owed = RANK[self.top], self.suit, self.current.owed
        return in_order([card for card in self.hand if fits(card, rank, suit, owed)])

    def after(self, seat: int, places: int = 1) -> int:
        return (seat + places * self.direction) % self.size


def fits(card: Card, rank: int, suit: str, owed: int = 0) -> bool:
    return RANK[card] == TWO if owed else card[-1] == suit or RANK[card] in (rank, EIGHT)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def cards_each(size: int) -> int:
    return 7 if size == 2 else 5


def points(hand: Cards) -> int:
    return sum(POINTS[card] for card in hand)


def legal_moves(view: EightsView) -> tuple[str, ...]:
    if view.is_naming:
        return tuple(f"suit:{suit}" for suit in SUITS)
    if view.is_taking:
        return ("draw",)
    plays = tuple(f"play:{card}" for card in view.fitting)
    if view.current.drawn:
        return (*plays, "pass")
    return (*plays, "draw") if view.can_draw else plays or ("pass",)


class EightsPlay(Play[EightsState, EightsView]):
    state_type = EightsState
    bests = frozenset({"biggest hand"})

    def start(self, size: int, options: Options, shuffler: Shuffler) -> EightsState:
        return _deal(options, 1, first_dealer(size, shuffler), (0,) * size, None, shuffler)

    def view(self, state: EightsState, seat: int | None) -> EightsView:
        return EightsView(
            **state.seen_by(seat),
            held=tuple(map(len, state.hands)),
            in_pack=len(state.pack),
            can_draw=state.can_draw,
            reshuffles=state.reshuffles,
            starter=state.starter,
            discards=state.discards,
            suit=state.suit,
            direction=state.direction,
            current=state.current,
            turns=state.turns,
            last=state.last,
        )

    def legal(self, view: EightsView) -> tuple[str, ...]:
        return legal_moves(view)

    def automatic(self, view: EightsView) -> str | None:
        return "draw" if view.is_taking else None

    def is_plainly_forced(self, view: EightsView) -> bool:
        return not (view.fitting or view.can_draw or view.current.drawn)  # nobody else may pass without drawing

    def usual_moves(self, size: int, options: Options) -> int:
        moves = 39 if size == 2 else 15 + 6.4 * size  # in a deal
        points_gained = 12.5 + 2.9 * size  # in a deal, by whoever reaches the target
        if not options["specials"]:
            moves, points_gained = 0.84 * moves, 0.68 * points_gained
        return round(moves * max(1, 0.3 + int(options["target"]) / points_gained))

    def advance(self, state: EightsState, seat: int, move: str, shuffler: Shuffler) -> Step[EightsState]:
        verb, _, subject = move.partition(":")
        if verb == "draw":
            return _draw(state if state.pack else _reshuffle(state, shuffler), seat)
        state = replace(state, played=(*state.played, Played(seat, move)))
        if verb == "suit":
            return _end_turn(replace(state, suit=subject, current=state.current._replace(named=subject)))
        return _play(state, seat, subject, shuffler) if verb == "play" else _pass(state, shuffler)

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        own = [played for deal in deals for played in deal.moves if played.seat == seat]
        sizes = [_hand_sizes(deal, seat) for deal in deals]
        return {
            "times gone out": sum(not held[-1] for held in sizes),
            "eights played": sum(played.move.startswith("play:8") for played in own),
            "biggest hand": max(map(max, sizes)),
        }


def _hand_sizes(deal: Deal, seat: int) -> list[int]:
    verbs = (move.partition(":")[0] for mover, move, _ in deal.moves if mover == seat)
    changes = ({"draw": 1, "play": -1}.get(verb, 0) for verb in verbs)
    return list(accumulate(changes, initial=len(deal.hands[seat])))


def _deal(
    options: Options, number: int, dealer: int, scores: tuple[int, ...], last: EightsResult | None, shuffler: Shuffler
) -> EightsState:
    cards, size = shuffler.shuffled(PACK, f"deal/{number}"), len(scores)
    hands, rest = deal_round(cards, dealer, size, cards_each(size))
    barred = (ACE, TWO, EIGHT, QUEEN) if options["specials"] else (EIGHT,)
    # Seven players leave 17 cards, and at most 16 are barred.
    place = next(place for place, card in enumerate(rest) if RANK[card] not in barred)
    starter, first = rest[place], (dealer + 1) % size
    return EightsState(
        options=options,
        number=number,
        dealer=dealer,
        turn=first,
        scores=scores,
        dealt=hands,
        hands=hands,
        pack=rest[place + 1 :] + rest[:place],
        starter=starter,
        discards=(starter,),
        suit=starter[-1],
        current=EightsTurn(first),
        last=last,
    )


def _reshuffle(state: EightsState, shuffler: Shuffler) -> EightsState:
    count = state.reshuffles + 1
    return replace(
        state,
        pack=shuffler.shuffled(state.discards[:-1], f"deal/{state.number}/reshuffle/{count}"),
        discards=state.discards[-1:],
        reshuffles=count,
        current=state.current._replace(reshuffled=True),
    )


def _draw(state: EightsState, seat: int) -> Step[EightsState]:
    card, turn = state.pack[0], state.current._replace(drawn=state.current.drawn + 1)
    state = replace(
        state,
        hands=put(state.hands, seat, (*state.hands[seat], card)),
        pack=state.pack[1:],
        played=(*state.played, Played(seat, "draw", card)),
        current=turn,
    )
    is_paid = turn.owed and (turn.drawn == turn.owed or not state.can_draw)
    return _end_turn(state) if is_paid else Step(state, same_turn=True)


def _play(state: EightsState, seat: int, card: Card, shuffler: Shuffler) -> Step[EightsState]:
    state = replace(
        state,
        hands=put(state.hands, seat, without(state.hands[seat], card)),
        discards=(*state.discards, card),
        suit=card[-1],
        current=state.current._replace(card=card),
    )
    if not state.hands[seat]:
        return _end_deal(state, shuffler)
    if RANK[card] == EIGHT:
        return Step(state, same_turn=True)
    special = RANK[card] if state.options["specials"] else None
    if special == ACE and len(state.hands) > 2:
        state = replace(state, direction=-state.direction)
    if special == QUEEN:
        state = replace(state, current=state.current._replace(skipped=_after(state, seat)))
    return _end_turn(state, owed=state.current.owed + PENALTY if special == TWO else 0)


def _pass(state: EightsState, shuffler: Shuffler) -> Step[EightsState]:
    passes = 0 if state.current.drawn or state.current.owed else state.passes + 1
    return _end_deal(state, shuffler) if passes == len(state.hands) else _end_turn(state, passes=passes)


def _after(state: EightsState, seat: int) -> int:
    return (seat + state.direction) % len(state.hands)


def _end_turn(state: EightsState, owed: int = 0, passes: int = 0) -> Step[EightsState]:
    turn = state.current
    seat = _after(state, turn.seat if turn.skipped is None else turn.skipped)
    return Step(replace(state, turn=seat, current=EightsTurn(seat, owed), turns=(*state.turns, turn), passes=passes))


def _end_deal(state: EightsState, shuffler: Shuffler) -> Step[EightsState]:
    scores = tuple(score + points(hand) for score, hand in zip(state.scores, state.hands, strict=True))
    last = EightsResult(state.number, state.hands, state.current, state.turns, state.starter)
    ended = replace(state, turn=None, scores=scores, last=last)
    if max(scores) >= int(state.options["target"]):
        return Step(ended, ended.as_deal())
    dealer = (state.dealer + 1) % len(scores)
    return Step(_deal(state.options, state.number + 1, dealer, scores, last, shuffler), ended.as_deal())
