"""The play of Gin Rummy."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.cards import PACK, Card, Cards, Hands, card_of, without
from rules.game import Play
from rules.gin.melds import BIT, MOST_TO_KNOCK, Layout, cards_in, deadwood, knocked, knockers_gain, mask
from rules.kit.dealing import deal_round, first_dealer
from rules.options import Options
from rules.shuffle import Shuffler
from rules.state import Deal, Played, State, Step, Turned, View, put

HAND_SIZE = 10
NEVER_DRAWN = 2  # cards of the pack
MOST_TURNS = 100  # in a deal, since both could take each other's discards for ever
_MOVES_A_DEAL, _POINTS_A_DEAL = 25, 13  # the points are those of the game's winner


class Knock(NamedTuple):
    seat: int
    hands: Hands

    @property
    def layouts(self) -> tuple[Layout, Layout]:
        """The knocker's, and the other's."""
        return knocked(mask(self.hands[self.seat]), mask(self.hands[1 - self.seat]))

    @property
    def gains(self) -> tuple[int, ...]:
        gain = knockers_gain(*self.layouts)
        return put((0, 0), self.seat if gain > 0 else 1 - self.seat, abs(gain))


@dataclass(frozen=True)
class GinResult:
    number: int
    starter: Card
    moves: tuple[Played, ...]  # without the cards drawn
    knock: Knock | None


@dataclass(frozen=True, kw_only=True, repr=False)
class GinState(State):
    """A hand holds its cards in the order they came."""

    starter: Card
    discards: Cards  # the top card last
    last: GinResult | None = None

    def as_deal(self) -> Deal:
        return replace(super().as_deal(), turned=(Turned("starter", self.starter),))


@dataclass(frozen=True, kw_only=True, repr=False)
class GinView(View):
    in_pack: int
    starter: Card
    discards: Cards
    moves: tuple[Played, ...]  # of the cards drawn, only the seat's own
    last: GinResult | None

    @property
    def is_discarding(self) -> bool:
        """Of whoever is on turn."""
        return bool(self.moves) and self.moves[-1].move in ("draw", "take")

    @property
    def is_offered(self) -> bool:
        """The first card is on offer, and nobody may draw yet."""
        return len(self.moves) < 2 and not self.is_discarding

    @property
    def must_draw(self) -> bool:
        return [played.move for played in self.moves[-2:]] == ["pass", "pass"]

    @property
    def spare(self) -> Cards:
        """The cards that may be discarded, from the lowest up."""
        return cards_in(mask(self.hand[:-1] if self.moves[-1].move == "take" else self.hand))


def with_tops(starter: Card, moves: Iterable[Played]) -> Iterator[tuple[Played, Card]]:
    """Each move, with the card that had last been laid on the pile."""
    top = starter
    for played in moves:
        yield played, top
        top = card_of(played.move) or top


def knocks(view: GinView) -> dict[Card, int]:
    """The discards that allow a knock, with the deadwood that each leaves. The best comes first."""
    hand = mask(view.hand)
    left = sorted(((card, deadwood(hand ^ BIT[card])) for card in reversed(view.spare)), key=lambda pair: pair[1])
    return {card: count for card, count in left if count <= MOST_TO_KNOCK}


def legal_moves(view: GinView) -> tuple[str, ...]:
    if view.is_discarding:
        return (*(f"discard:{card}" for card in view.spare), *(f"knock:{card}" for card in knocks(view)))
    if view.is_offered:
        return ("pass", "take")
    return ("draw",) if view.must_draw else ("draw", "take")


class GinPlay(Play[GinState, GinView]):
    state_type = GinState
    bests = frozenset({"best_deal"})

    def start(self, size: int, options: Options, shuffler: Shuffler) -> GinState:
        return _deal(options, 1, first_dealer(size, shuffler), (0, 0), None, shuffler)

    def view(self, state: GinState, seat: int | None) -> GinView:
        return GinView(
            **state.seen_by(seat),
            in_pack=len(state.pack),
            starter=state.starter,
            discards=state.discards,
            moves=_known_to(seat, state.played),
            last=state.last,
        )

    def legal(self, view: GinView) -> tuple[str, ...]:
        return legal_moves(view)

    def automatic(self, view: GinView) -> str | None:
        return "draw" if view.must_draw else None

    def usual_moves(self, size: int, options: Options) -> int:
        return round(_MOVES_A_DEAL * max(1, 0.5 + int(options["target"]) / _POINTS_A_DEAL))

    def advance(self, state: GinState, seat: int, move: str, shuffler: Shuffler) -> Step[GinState]:
        hand, drawn = state.hands[seat], state.pack[0] if move == "draw" else None
        played = (*state.played, Played(seat, move, drawn))
        if move == "pass":
            return Step(replace(state, played=played, turn=1 - seat))
        if drawn:
            hands = put(state.hands, seat, (*hand, drawn))
            return Step(replace(state, played=played, hands=hands, pack=state.pack[1:]), same_turn=True)
        if move == "take":
            hands = put(state.hands, seat, (*hand, state.discards[-1]))
            return Step(replace(state, played=played, hands=hands, discards=state.discards[:-1]), same_turn=True)
        hands = put(state.hands, seat, without(hand, card := card_of(move)))
        state = replace(state, played=played, hands=hands, discards=(*state.discards, card), turn=1 - seat)
        if move.startswith("knock:"):
            return _end_deal(state, Knock(seat, hands), shuffler)
        if len(state.pack) == NEVER_DRAWN or turns_taken(played) == MOST_TURNS:
            return _end_deal(state, None, shuffler)
        return Step(state)

    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        won = [knock for knock in map(_knock_in, deals) if knock and knock.gains[seat]]
        return {
            "gins": sum(not knock.layouts[0].loose for knock in won),
            "undercuts": sum(knock.seat != seat for knock in won),
            "best_deal": max((knock.gains[seat] for knock in won), default=0),
        }


def turns_taken(moves: Iterable[Played]) -> int:
    return sum(played.move.startswith("discard:") for played in moves)


def _known_to(seat: int | None, moves: Iterable[Played]) -> tuple[Played, ...]:
    return tuple(Played(each.seat, each.move) if each.card and each.seat != seat else each for each in moves)


def _knock_in(deal: Deal) -> Knock | None:
    hands = deal.hands
    for (seat, move, drawn), top in with_tops(deal.turned[0].card, deal.moves):
        gained = top if move == "take" else drawn
        hands = put(hands, seat, (*hands[seat], gained) if gained else without(hands[seat], card_of(move)))
    return Knock(deal.moves[-1].seat, hands) if deal.moves[-1].move.startswith("knock:") else None


def _deal(
    options: Options, number: int, dealer: int, scores: tuple[int, ...], last: GinResult | None, shuffler: Shuffler
) -> GinState:
    hands, rest = deal_round(shuffler.shuffled(PACK, f"deal/{number}"), dealer, 2, HAND_SIZE)
    return GinState(
        options=options,
        number=number,
        dealer=dealer,
        turn=1 - dealer,
        scores=scores,
        dealt=hands,
        hands=hands,
        pack=rest[1:],
        starter=rest[0],
        discards=rest[:1],
        last=last,
    )


def _end_deal(state: GinState, knock: Knock | None, shuffler: Shuffler) -> Step[GinState]:
    gains = knock.gains if knock else (0, 0)
    scores = tuple(score + gain for score, gain in zip(state.scores, gains, strict=True))
    # Sorted, since the order in which a hand's cards came is no part of what is shown.
    shown = knock and Knock(knock.seat, tuple(cards_in(mask(hand)) for hand in knock.hands))
    last = GinResult(state.number, state.starter, _known_to(None, state.played), shown)
    ended = replace(state, turn=None, scores=scores, last=last)
    if max(scores) >= int(state.options["target"]):
        return Step(ended, ended.as_deal())
    return Step(_deal(state.options, state.number + 1, 1 - state.dealer, scores, last, shuffler), ended.as_deal())
