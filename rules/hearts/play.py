"""The play of Hearts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.cards import PACK, Card, Cards, Hands, card_of, without
from rules.game import Play
from rules.hearts.tricks import MOST_DEALS, OPENER, PENALTY, QUEEN, SEATS, TRICKS, gains, in_order, points, shooter
from rules.kit.dealing import deal_round, first_dealer
from rules.kit.tricks import Trick, TrickState, TrickView, open_play, play_card, tricks_of, won_by
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import Deal, Played, Step, playing_order, put

PASSED = 3  # cards, by each player
LEFT, ACROSS, RIGHT = 1, 2, 3
_DIRECTIONS = (LEFT, RIGHT, ACROSS, 0)


@dataclass(frozen=True)
class HeartsResult:
    number: int
    tricks: tuple[Trick, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class HeartsState(TrickState):
    passed: Hands  # by giver; in nobody's hand until the pass is over
    last: HeartsResult | None = None

    @property
    def acting(self) -> tuple[int, ...]:
        if self.trick:
            return super().acting
        return tuple(seat for seat in playing_order(self.dealer, SEATS) if len(self.passed[seat]) < PASSED)


@dataclass(frozen=True, kw_only=True, repr=False)
class HeartsView(TrickView):
    passed: Cards
    received: Cards
    last: HeartsResult | None

    @property
    def direction(self) -> int:
        return _direction(self.options, self.number)

    @property
    def jack(self) -> bool:
        return bool(self.options["jack"])

    @property
    def hearts_are_broken(self) -> bool:
        return any(card[-1] == "H" or (card == QUEEN and self.options["queen_breaks"]) for card in self.gone)

    @property
    def taken(self) -> tuple[int, ...]:
        """The points in each seat's tricks so far."""
        return tuple(points(won_by(self.tricks, seat), self.jack) for seat in range(SEATS))

    def move(self, card: Card) -> str:
        return f"play:{card}" if self.trick else f"pass:{card}"


class HeartsPlay(Play[HeartsState, HeartsView]):
    state_type = HeartsState

    def start(self, size: int, options: Options, shuffler: Shuffler) -> HeartsState:
        return _deal(options, 1, first_dealer(size, shuffler), (0,) * size, None, shuffler)

    def view(self, state: HeartsState, seat: int | None) -> HeartsView:
        return HeartsView(
            **state.seen_by(seat),
            passed=() if seat is None else in_order(state.passed[seat]),
            received=_received(state, seat) if seat is not None and state.trick else (),
            last=state.last,
        )

    def legal(self, view: HeartsView) -> tuple[str, ...]:
        return tuple(map(view.move, playable(view) if view.trick else view.hand))

    def automatic(self, view: HeartsView) -> str | None:
        return view.last_card()

    def is_plainly_forced(self, view: HeartsView) -> bool:
        return view.trick is not None and not view.begun

    def advance(self, state: HeartsState, seat: int, move: str, shuffler: Shuffler) -> Step[HeartsState]:
        if not state.trick:
            return _pass(state, seat, card_of(move))
        state = play_card(state, card_of(move))
        return _score(state, shuffler) if state.is_played_out else Step(state)

    def usual_moves(self, size: int, options: Options) -> int:
        deals = max(1.0, (int(options["target"]) - 8) / (5.8 if options["jack"] else 8.0))
        passes = 0.75 * deals + 0.25 if options["passing"] else 0
        return round(SEATS * (TRICKS * deals + PASSED * passes))

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        hauls = [won_by(tricks_of(deal.moves), seat) for deal in deals]
        moons = [shooter(tricks_of(deal.moves)) for deal in deals]
        ordinary = [haul for haul, moon in zip(hauls, moons, strict=True) if moon is None]
        return {
            "moons shot": moons.count(seat),
            "clean deals": sum(not points(haul) for haul in ordinary),
            "queens taken": sum(QUEEN in haul for haul in ordinary),
        }


def playable(view: HeartsView) -> list[Card]:
    assert view.trick
    if not view.trick.cards:
        if not view.tricks:
            return [OPENER]
        barred = "" if view.hearts_are_broken else "H"
        return [card for card in view.hand if card[-1] != barred] or list(view.hand)
    cards = list(view.trick.following(view.hand))
    return cards if view.tricks else [card for card in cards if not PENALTY[card]] or cards


def _direction(options: Options, number: int) -> int:
    """How many seats to the left the cards are passed; 0 in a deal without a pass."""
    return _DIRECTIONS[(number - 1) % len(_DIRECTIONS)] if options["passing"] else 0


def _received(state: HeartsState, seat: int) -> Cards:
    # Sorted, since the order in which they were chosen is the giver's secret.
    return in_order(state.passed[(seat - _direction(state.options, state.number)) % SEATS])


def _deal(
    options: Options, number: int, dealer: int, scores: tuple[int, ...], last: HeartsResult | None, shuffler: Shuffler
) -> HeartsState:
    dealt, _ = deal_round(shuffler.shuffled(PACK, f"deal/{number}"), dealer, SEATS, TRICKS)
    state = HeartsState(
        options=options,
        number=number,
        dealer=dealer,
        turn=(dealer + 1) % SEATS,
        scores=scores,
        dealt=dealt,
        hands=tuple(map(in_order, dealt)),
        pack=(),
        passed=((),) * SEATS,
        last=last,
    )
    return state if _direction(options, number) else _open_play(state)


def _pass(state: HeartsState, seat: int, card: Card) -> Step[HeartsState]:
    state = replace(
        state,
        hands=put(state.hands, seat, without(state.hands[seat], card)),
        passed=put(state.passed, seat, (*state.passed[seat], card)),
        played=(*state.played, Played(seat, f"pass:{card}")),
    )
    if choosing := state.acting:
        return Step(replace(state, turn=choosing[0]), same_turn=True)
    hands = tuple(hand + _received(state, taker) for taker, hand in enumerate(state.hands))
    return Step(_open_play(replace(state, hands=hands)))


def _open_play(state: HeartsState) -> HeartsState:
    leader = next(seat for seat, hand in enumerate(state.hands) if OPENER in hand)
    return open_play(state, Trick(leader))


def _score(state: HeartsState, shuffler: Shuffler) -> Step[HeartsState]:
    gained = gains(state.tricks, state.options)
    scores = tuple(score + gain for score, gain in zip(state.scores, gained, strict=True))
    last = HeartsResult(state.number, state.tricks)
    ended = replace(state, turn=None, scores=scores, last=last)
    is_last = state.options["moon"] == "subtract" and state.number == MOST_DEALS
    if is_last or max(scores) >= int(state.options["target"]):
        return Step(ended, ended.as_deal())
    dealer = (state.dealer + 1) % SEATS
    return Step(_deal(state.options, state.number + 1, dealer, scores, last, shuffler), ended.as_deal())
