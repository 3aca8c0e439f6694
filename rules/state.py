"""What every game's state and views have in common."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from rules.cards import Card, Cards, Hands
from rules.options import Options

T = TypeVar("T")

# The automatic move of a deal in which nobody has a choice. It gives that deal a step of its own, and is in no record.
FORMALITY = "proceed"


class Played(NamedTuple):
    seat: int
    move: str
    card: Card | None = None  # the card that came off the pack, if one did


class Turned(NamedTuple):
    """A card that came off the pack without a move, such as a starter. `key` names it in the record."""

    key: str
    card: Card


class Laid(NamedTuple):
    """Like `Turned`, for any number of cards, such as a board."""

    key: str
    cards: Cards


@dataclass(frozen=True)
class Deal:
    """A finished deal with every secret open, as it stands in a record."""

    dealer: int
    hands: Hands
    moves: tuple[Played, ...]
    scores: tuple[int, ...]
    turned: tuple[Turned, ...] = ()
    laid: tuple[Laid, ...] = ()
    par: int | None = None  # the merit that a winner must pass, where the bank is the only rival


@dataclass(frozen=True, kw_only=True, repr=False)
class State:
    """The whole truth about a game. Only a game's `Play` looks inside its cards."""

    options: Options
    number: int  # of the deal, from 1
    dealer: int
    turn: int | None  # None once the game is over
    scores: tuple[int, ...]
    dealt: Hands
    hands: Hands
    pack: Cards  # the top card first
    played: tuple[Played, ...] = ()

    @property
    def acting(self) -> tuple[int, ...]:
        """Who may move now. A game in which several choose at once overrides this, and keeps `turn` as the first."""
        return () if self.turn is None else (self.turn,)

    def as_deal(self) -> Deal:
        return Deal(self.dealer, self.dealt, self.played, self.scores)

    def seen_by(self, seat: int | None) -> dict[str, Any]:
        """The fields of `View`. A field that is not listed here or in a game's own view stays secret."""
        return {
            "seat": seat,
            "options": self.options,
            "number": self.number,
            "dealer": self.dealer,
            "turn": self.turn,
            "alongside": self.acting[1:],
            "scores": self.scores,
            "hand": () if seat is None else self.hands[seat],
        }


@dataclass(frozen=True, kw_only=True, repr=False)
class View:
    """What one seat may see and remember, or with no seat, what the channel may."""

    seat: int | None
    options: Options
    number: int
    dealer: int
    turn: int | None
    scores: tuple[int, ...]
    hand: Cards
    alongside: tuple[int, ...] = ()  # who may move at the same time as `turn`

    @property
    def acting(self) -> tuple[int, ...]:
        return () if self.turn is None else (self.turn, *self.alongside)

    @property
    def size(self) -> int:
        return len(self.scores)

    @property
    def on_turn(self) -> bool:
        return self.seat is not None and (self.seat == self.turn or self.seat in self.alongside)


S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


@dataclass(frozen=True)
class Step(Generic[S]):
    """What came of a move."""

    state: S
    ended: Deal | None = None
    same_turn: bool = False  # the clock runs on: the mover goes on, or others are still choosing

    @property
    def played(self) -> Played:
        """The move itself, with its seat and any card that it took off the pack."""
        return (self.ended.moves if self.ended else self.state.played)[-1]


@cache
def playing_order(dealer: int, size: int) -> tuple[int, ...]:
    """Every seat, from the dealer's left round to the dealer."""
    return tuple((dealer + step) % size for step in range(1, size + 1))


def put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def leaders(scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))
