"""The play of Cribbage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.cards import PACK, RANK, Card, Cards, Hands, card_of, without
from rules.cribbage.scoring import (
    COUNT,
    HAND_SIZE,
    JACK,
    LIMIT,
    Score,
    Scores,
    count_of,
    pegged,
    ranks_of,
    shown,
    total,
)
from rules.game import Play
from rules.kit.dealing import deal_round, first_dealer
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import Deal, Played, State, Step, Turned, View, playing_order, put

HEELS = 2  # the dealer's points for a jack as the starter
LONG_GAME = 121
_SKUNK_LINES = (90, 60)  # in the long game
_MOVES_A_POINT = {2: 0.89, 3: 1.28, 4: 0.99}  # by seats; fitted to games between `normal` computers


class Pegged(NamedTuple):
    """A card played, as everyone sees it."""

    seat: int
    card: Card
    makes: int  # the count
    scores: Scores
    stuck: tuple[int, ...] = ()  # who then said "go", which each does once in a pile


class Show(NamedTuple):
    seat: int
    cards: Cards
    scores: Scores
    is_crib: bool


@dataclass(frozen=True)
class CribbageResult:
    number: int
    dealer: int
    starter: Card
    plays: tuple[Pegged, ...]
    shows: tuple[Show, ...]  # as many as were counted before the game ended
    gains: tuple[int, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class CribbageState(State):
    """Partners both carry their side's score."""

    opening_scores: tuple[int, ...]
    back_pegs: tuple[int, ...]  # each seat's score before it last rose
    crib: Cards  # a card from the pack comes first
    starter: Card | None = None
    pile: Cards = ()  # played since the count was last zero
    plays: tuple[Pegged, ...] = ()
    last: CribbageResult | None = None

    @property
    def acting(self) -> tuple[int, ...]:
        return super().acting if self.starter else _discarding(self)

    def as_deal(self) -> Deal:
        assert self.starter
        kitty = (Turned("kitty", self.crib[0]),) if len(self.hands) == 3 else ()
        return replace(super().as_deal(), turned=(Turned("starter", self.starter), *kitty))


@dataclass(frozen=True, kw_only=True, repr=False)
class CribbageView(View):
    back_pegs: tuple[int, ...]
    discards: Cards  # the seat's own
    starter: Card | None
    pile: Cards
    plays: tuple[Pegged, ...]
    last: CribbageResult | None

    @property
    def target(self) -> int:
        return int(self.options["target"])

    @property
    def needs(self) -> tuple[int, ...]:
        """The points that each side lacks."""
        return tuple(self.target - self.scores[side] for side in sides(self.size))

    @property
    def count(self) -> int:
        return count_of(ranks_of(self.pile))

    @property
    def owns_crib(self) -> bool:
        """The crib will score for this seat's side."""
        return self.seat is not None and side_of(self.seat, self.size) == side_of(self.dealer, self.size)


def side_of(seat: int, size: int) -> int:
    """A side is known by its first seat."""
    return seat % 2 if size == 4 else seat


def sides(size: int) -> range:
    return range(2 if size == 4 else size)


def skunks(options: Options, score: int) -> int:
    """Of a final score: 1 if it is skunked, and 2 if double skunked."""
    return sum(score <= line for line in _SKUNK_LINES) if options["target"] == LONG_GAME else 0


def in_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=lambda card: (RANK[card], card)))


def playable(hand: Cards, pile: Cards) -> Cards:
    room = LIMIT - count_of(ranks_of(pile))
    return tuple(card for card in hand if COUNT[RANK[card]] <= room)


class CribbagePlay(Play[CribbageState, CribbageView]):
    state_type = CribbageState
    bests = frozenset({"best_hand", "best_crib"})

    def start(self, size: int, options: Options, shuffler: Shuffler) -> CribbageState:
        return _deal(options, 1, first_dealer(size, shuffler), (0,) * size, shuffler)

    def view(self, state: CribbageState, seat: int | None) -> CribbageView:
        return CribbageView(
            **state.seen_by(seat),
            back_pegs=state.back_pegs,
            discards=() if seat is None else tuple(card for card in state.crib if card in state.dealt[seat]),
            starter=state.starter,
            pile=state.pile,
            plays=state.plays,
            last=state.last,
        )

    def legal(self, view: CribbageView) -> tuple[str, ...]:
        if view.starter:
            return tuple(f"play:{card}" for card in playable(view.hand, view.pile))
        return tuple(f"discard:{card}" for card in view.hand)

    def automatic(self, view: CribbageView) -> str | None:
        return f"play:{view.hand[0]}" if len(view.hand) == 1 else None

    def advance(self, state: CribbageState, seat: int, move: str, shuffler: Shuffler) -> Step[CribbageState]:
        state = _move(state, seat, move)
        if state.turn is not None:
            return Step(state, same_turn=not state.starter)
        if _is_won(state):
            return Step(state, state.as_deal())
        dealer = (state.dealer + 1) % len(state.hands)
        following = _deal(state.options, state.number + 1, dealer, state.scores, shuffler)
        return Step(replace(following, back_pegs=state.back_pegs, last=state.last), state.as_deal())

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        ended = list(results(options, deals))
        shows = [show for result in ended for show in result.shows if show.seat == seat]
        final = deals[-1].scores
        given = [skunks(options, score) for score in final] if final[seat] == max(final) else []
        return {
            "best_hand": max((total(show.scores) for show in shows if not show.is_crib), default=0),
            "best_crib": max((total(show.scores) for show in shows if show.is_crib), default=0),
            "points_pegged": sum(total(laid.scores) for result in ended for laid in result.plays if laid.seat == seat),
            "skunks": int(any(given)),
            "double_skunks": int(2 in given),
            "times_skunked": min(skunks(options, final[seat]), 1),
        }

    def usual_moves(self, size: int, options: Options) -> int:
        return round(_MOVES_A_POINT[size] * int(options["target"]))


def results(options: Options, deals: Sequence[Deal]) -> Iterator[CribbageResult]:
    """How each deal of a game was scored, found by playing it again."""
    scores = (0,) * len(deals[0].hands)
    for number, deal in enumerate(deals, 1):
        pack = tuple(card for _, card in reversed(deal.turned))
        state = _opening(options, number, deal.dealer, scores, deal.hands, pack)
        for seat, move, _ in deal.moves:
            state = _move(state, seat, move)
        assert state.last
        yield state.last
        scores = deal.scores


def _deal(options: Options, number: int, dealer: int, scores: tuple[int, ...], shuffler: Shuffler) -> CribbageState:
    pack, size = shuffler.shuffled(PACK, f"deal/{number}"), len(scores)
    dealt, rest = deal_round(pack, dealer, size, 6 if size == 2 else 5)
    return _opening(options, number, dealer, scores, dealt, rest)


def _opening(
    options: Options, number: int, dealer: int, scores: tuple[int, ...], dealt: Hands, pack: Cards
) -> CribbageState:
    kitty = pack[:1] if len(dealt) == 3 else ()
    return CribbageState(
        options=options,
        number=number,
        dealer=dealer,
        turn=(dealer + 1) % len(dealt),
        scores=scores,
        dealt=dealt,
        hands=tuple(map(in_order, dealt)),
        pack=pack[len(kitty) :],
        opening_scores=scores,
        back_pegs=scores,
        crib=kitty,
    )


def _move(state: CribbageState, seat: int, move: str) -> CribbageState:
    """Nobody is on turn afterwards if the deal is over."""
    card = card_of(move)
    hands = put(state.hands, seat, without(state.hands[seat], card))
    state = replace(state, hands=hands, played=(*state.played, Played(seat, move)))
    state = _lay(state, seat, card) if state.starter else _discard(state, card)
    return _show(state) if _is_won(state) or not any(hands) else state


def _discarding(state: CribbageState) -> tuple[int, ...]:
    return tuple(seat for seat in playing_order(state.dealer, len(state.hands)) if len(state.hands[seat]) > HAND_SIZE)


def _discard(state: CribbageState, card: Card) -> CribbageState:
    crib = (*state.crib, card)
    if waited_for := _discarding(state):
        return replace(state, crib=crib, turn=waited_for[0])
    starter, leader = state.pack[0], (state.dealer + 1) % len(state.hands)
    state = replace(state, crib=crib, turn=leader, starter=starter, pack=state.pack[1:])
    return _award(state, state.dealer, HEELS if RANK[starter] == JACK else 0)


def _lay(state: CribbageState, seat: int, card: Card) -> CribbageState:
    pile = (*state.pile, card)
    laid = Pegged(seat, card, count_of(ranks_of(pile)), pegged(ranks_of(pile)))
    holders = [other for other in playing_order(seat, len(state.hands)) if state.hands[other]]
    able = next((other for other in holders if playable(state.hands[other], pile)), None)
    wins = state.scores[seat] + total(laid.scores) >= int(state.options["target"])
    if laid.makes < LIMIT and not wins:
        passed_over = holders if able is None else holders[: holders.index(able)]
        said_go = {other for earlier in state.plays[len(state.plays) - len(state.pile) :] for other in earlier.stuck}
        laid = laid._replace(stuck=tuple(other for other in passed_over if other != seat and other not in said_go))
        if able is None:
            laid = laid._replace(scores=(*laid.scores, Score("go" if holders else "last card", 1)))
    turn = next(iter(holders), None) if able is None else able
    state = replace(state, turn=turn, pile=() if able is None else pile, plays=(*state.plays, laid))
    return _award(state, seat, total(laid.scores))


def _show(state: CribbageState) -> CribbageState:
    """Count the hands and then the crib, until a side reaches the target."""
    assert state.starter
    counted = [
        (seat, tuple(card for card in state.dealt[seat] if card not in state.crib), False)
        for seat in playing_order(state.dealer, len(state.hands))
    ]
    starter, shows = state.starter, []
    for seat, cards, is_crib in (*counted, (state.dealer, state.crib, True)):
        if not _is_won(state):
            shows.append(Show(seat, in_order(cards), shown(cards, starter, is_crib=is_crib), is_crib))
            state = _award(state, seat, total(shows[-1].scores))
    gains = tuple(now - before for now, before in zip(state.scores, state.opening_scores, strict=True))
    last = CribbageResult(state.number, state.dealer, starter, state.plays, tuple(shows), gains)
    return replace(state, turn=None, last=last)


def _award(state: CribbageState, seat: int, points: int) -> CribbageState:
    if not points:
        return state
    size, scores, back_pegs = len(state.scores), state.scores, state.back_pegs
    for partner in range(side_of(seat, size), size, len(sides(size))):
        back_pegs = put(back_pegs, partner, scores[partner])
        scores = put(scores, partner, min(scores[partner] + points, int(state.options["target"])))
    return replace(state, scores=scores, back_pegs=back_pegs)


def _is_won(state: CribbageState) -> bool:
    return state.options["target"] in state.scores
