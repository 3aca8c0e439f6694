"""Games of tricks with trumps, in which a deal begins with calls: bids, or the making of trumps."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.cards import PACK, Card, Cards, card_of
from rules.game import Play
from rules.kit.dealing import deal_round, first_dealer
from rules.kit.tricks import Trick, TrickState, TrickView, first_trick, open_play, play_card, tricks_taken
from rules.kit.trumps import NO_TRUMPS, Trumps
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import Deal, Played, Step, Turned


@dataclass(frozen=True)
class PastDeal:
    """What everyone saw of a finished deal."""

    number: int
    calls: tuple[Played, ...]
    tricks: tuple[Trick, ...]
    gains: tuple[int, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class BiddingState(TrickState):
    starter: Card | None  # the card that was turned up
    last: PastDeal | None

    @property
    def calls(self) -> tuple[Played, ...]:
        """The moves before the first lead, without the card of a discard."""
        calls = (played for played in self.played if not played.move.startswith("play:"))
        return tuple(Played(call.seat, "discard") if call.move.startswith("discard:") else call for call in calls)

    def as_deal(self) -> Deal:
        return replace(super().as_deal(), turned=(Turned("starter", self.starter),) if self.starter else ())


@dataclass(frozen=True, kw_only=True, repr=False)
class BiddingView(TrickView):
    starter: Card | None
    calls: tuple[Played, ...]
    discarded: Cards  # by this seat
    held: tuple[int, ...]  # how many cards each seat has
    last: PastDeal | None

    @property
    def bids(self) -> dict[int, int]:
        return bids_in(self.calls)

    @property
    def taken(self) -> tuple[int, ...]:
        return tricks_taken(self.tricks, self.size)


class BiddingPlay(Play[BiddingState, BiddingView]):
    """By default everyone bids once, from the dealer's left."""

    state_type = BiddingState
    pack: Cards = PACK
    turns_up = True

    @abstractmethod
    def cards_each(self, options: Options, number: int) -> int:
        """In the deal of this number."""

    @abstractmethod
    def legal_calls(self, view: BiddingView) -> Iterable[str]: ...

    @abstractmethod
    def gains(self, state: BiddingState) -> tuple[int, ...]:
        """What a deal that is over adds to each score."""

    @abstractmethod
    def is_over(self, state: BiddingState) -> bool:
        """Whether the game is, once a deal has been scored."""

    def trumps(self, starter: Card | None, calls: Sequence[Played]) -> Trumps:
        """As far as they are known."""
        return Trumps(starter[-1]) if starter else NO_TRUMPS

    def playable(self, view: BiddingView) -> Cards:
        assert view.trick
        return view.trick.following(view.hand)

    def after_call(self, state: BiddingState, call: Played) -> BiddingState:
        """The call is already in `played`. With nobody on turn, the deal is thrown in."""
        size = len(state.scores)
        if call.seat != state.dealer:
            return replace(state, turn=(call.seat + 1) % size)
        return open_play(state, first_trick(state.dealer, size, self.trumps(state.starter, state.calls)))

    def start(self, size: int, options: Options, shuffler: Shuffler) -> BiddingState:
        return self._deal(options, 1, first_dealer(size, shuffler), (0,) * size, None, shuffler)

    def view(self, state: BiddingState, seat: int | None) -> BiddingView:
        own = (played.move for played in state.played if played.seat == seat)
        return BiddingView(
            **state.seen_by(seat),
            starter=state.starter,
            calls=state.calls,
            discarded=tuple(card_of(move) for move in own if move.startswith("discard:")),
            held=tuple(map(len, state.hands)),
            last=state.last,
        )

    def legal(self, view: BiddingView) -> tuple[str, ...]:
        return tuple((f"play:{card}" for card in self.playable(view)) if view.trick else self.legal_calls(view))

    def automatic(self, view: BiddingView) -> str | None:
        return view.last_card()

    def advance(self, state: BiddingState, seat: int, move: str, shuffler: Shuffler) -> Step[BiddingState]:
        if state.trick:
            state = play_card(state, card_of(move))
            return self._score(state, shuffler) if state.is_played_out else Step(state)
        call = Played(seat, move)
        state = self.after_call(replace(state, played=(*state.played, call)), call)
        if state.turn is None:
            return self._score(state, shuffler)
        return Step(state, same_turn=state.turn == seat and not state.trick)

    def _deal(
        self,
        options: Options,
        number: int,
        dealer: int,
        scores: tuple[int, ...],
        last: PastDeal | None,
        shuffler: Shuffler,
    ) -> BiddingState:
        pack = shuffler.shuffled(self.pack, f"deal/{number}")
        dealt, rest = deal_round(pack, dealer, len(scores), self.cards_each(options, number))
        starter = rest[0] if self.turns_up else None
        return BiddingState(
            options=options,
            number=number,
            dealer=dealer,
            turn=(dealer + 1) % len(scores),
            scores=scores,
            dealt=dealt,
            hands=tuple(map(self.trumps(starter, ()).in_order, dealt)),
            pack=rest,
            starter=starter,
            last=last,
        )

    def _score(self, state: BiddingState, shuffler: Shuffler) -> Step[BiddingState]:
        last = PastDeal(state.number, state.calls, state.tricks, self.gains(state))
        scores = tuple(score + gain for score, gain in zip(state.scores, last.gains, strict=True))
        ended = replace(state, turn=None, scores=scores, last=last)
        if self.is_over(ended):
            return Step(ended, ended.as_deal())
        dealer = (state.dealer + 1) % len(scores)
        return Step(self._deal(state.options, state.number + 1, dealer, scores, last, shuffler), ended.as_deal())


def bid_of(move: str) -> int:
    return int(move.removeprefix("bid:"))


def bids_in(moves: Iterable[Played]) -> dict[int, int]:
    """By seat, in the order they were made."""
    return {played.seat: bid_of(played.move) for played in moves if played.move.startswith("bid:")}


def partner_of(seat: int) -> int:
    """At a table of four."""
    return (seat + 2) % 4


def of_side(counts: Sequence[int] | dict[int, int], seat: int) -> int:
    """The seat's count and its partner's together."""
    return counts[seat] + counts[partner_of(seat)]
