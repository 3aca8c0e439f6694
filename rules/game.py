"""The contract that every game fulfils: its play, its computer players and its wording."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Generic, Literal, Self, TypeAlias

from rules.options import Option, Options
from rules.scene import Scene
from rules.shuffle import Shuffler
from rules.state import Deal, S, Step, V, leaders
from rules.wording import SceneWording

LEVELS = ("easy", "normal", "hard")
STAND_IN = "stand-in"  # plays for a person who is away, or out of time


class IllegalMoveError(ValueError):
    """The player may not make that move. The text never names a card."""


class Play(ABC, Generic[S, V]):
    state_type: type[S]
    has_secret_stakes = False  # `staked` tells something of a hand
    bests: frozenset[str] = frozenset()  # the tallies of which the highest is kept, rather than the sum

    @abstractmethod
    def start(self, size: int, options: Options, shuffler: Shuffler) -> S: ...

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V: ...

    @abstractmethod
    def legal(self, view: V) -> tuple[str, ...]:
        """The moves of a seat that may act, given its view."""

    @abstractmethod
    def advance(self, state: S, seat: int, move: str, shuffler: Shuffler) -> Step[S]:
        """Make a move that is known to be legal, and deal again if it ends a deal but not the game."""

    @abstractmethod
    def tallies(self, options: Options, deals: Sequence[Deal], seat: int) -> dict[str, int]:
        """What a finished game adds to a player's statistics, by keys that never change (see `Wording.tally_names`)."""

    def automatic(self, view: V) -> str | None:
        """A move that is made for the player on turn without asking."""
        return None

    def is_plainly_forced(self, view: V) -> bool:
        """Of a seat's only legal move: whether the others will know that it had no choice, however soon it is made.

        In a slow game it is then made unasked.
        """
        return False

    def early(self, view: V) -> tuple[str, ...]:
        """Moves that a waiting seat may choose in advance. The choice lapses if its cards change or the deal ends."""
        return ()

    def usual_moves(self, size: int, options: Options) -> int | None:
        """About how many moves a game takes between `normal` computers, if that has been measured."""
        return None

    def is_in(self, state: S, seat: int) -> bool:
        return True

    def staked(self, state: S, seat: int) -> int:
        """The chips that the seat has at stake in the deal under way. `scores` still hold them. It may be secret."""
        return 0

    def merits(self, deals: Sequence[Deal]) -> tuple[int, ...]:
        """A number for each seat by which a finished game is ranked: highest first, unless `lowest_wins`."""
        return deals[-1].scores

    def opening(self, state: S) -> dict[str, Any]:
        """Keys for the record that describe what happened before the first deal."""
        return {}


class Computers(ABC, Generic[V]):
    """Each method gets the view of a seat that may act, and a generator that knows nothing of the shuffle."""

    least_cost = 0.0  # in the unit of `appraise`; neither a hint nor a review calls a move worse that cost no more
    effort = 1.0  # the share of its usual work that `appraise` should do, which is less while tables queue for it

    @abstractmethod
    def easy(self, view: V) -> str: ...

    @abstractmethod
    def normal(self, view: V) -> str:
        """Rules of thumb, quick enough to run on the event loop."""

    @abstractmethod
    def appraise(self, view: V, random: Random) -> dict[str, float]:
        """The worth of every legal move, higher being better, in a unit that compares across a game's turns."""

    @abstractmethod
    def compare(self, view: V, worths: Mapping[str, float], best: str, other: str) -> str:
        """Why `best` beats `other` by more than `least_cost`, in one line that claims no more than `worths` show."""

    def idea(self, view: V, best: str, other: str) -> str:
        """What speaks for `best` and not for `other`, if anything does. A hint gives it when they are close."""
        return ""

    def stand_in(self, view: V) -> str:
        """The move for a person who is away or out of time. It must not gamble their chips."""
        return self.normal(view)

    def hard(self, view: V, random: Random) -> str:
        worths = self.appraise(view, random)
        return max(worths, key=worths.__getitem__)

    def with_effort(self, effort: float) -> Self:
        hurried = copy(self)
        # A game from another package may have made its computers a frozen dataclass.
        object.__setattr__(hurried, "effort", effort)
        return hurried


@dataclass(frozen=True)
class Game(Generic[S, V]):
    key: str
    title: str
    version: int  # of the rules: raise it with any change that could alter a record
    seats: range
    options: tuple[Option, ...]
    play: Play[S, V]
    computers: Computers[V]
    wording: SceneWording[V]
    sides: int = 0  # partnerships, seated alternately; 0 when each plays alone
    banked: bool = False  # scores are chips, and go in the ledger
    purse_needs: Literal["nothing", "company", "no computers"] | None = None  # for those to move purses; None: never
    partners_at: tuple[int, ...] = ()  # the table sizes at which there are `sides`, if not all
    lowest_wins: bool = False
    lone_seats: int = 4  # the table that a lone player gets
    skill: Literal["little", "some", "much"] = "some"
    short: Options = field(default_factory=dict, hash=False)  # for about ten minutes' play at a table of four
    one_deal: Options | None = field(default=None, hash=False)  # for a game of one deal, where that rewards skill

    def view(self, state: S, seat: int | None = None) -> V:
        return self.play.view(state, seat)

    def scene(self, view: V) -> Scene:
        """The wording's scene, with what every game has in common filled in."""
        scene = self.wording.scene(view)
        seats = scene.seats
        if self.sides_at(view.size):
            seats = tuple(replace(seat, side=self.side_of(index, view.size)) for index, seat in enumerate(seats))
        return replace(
            scene,
            seats=seats,
            reader=view.seat,
            heading=self.wording.heading(view),
            deal=view.number,
            dealer=view.dealer if view.size > 1 else None,
            dealer_word=self.wording.dealer_word,
            acting=view.acting,
        )

    def moves(self, view: V) -> tuple[str, ...]:
        return self.play.legal(view) if view.on_turn else ()

    def apply(self, state: S, move: str, shuffler: Shuffler, seat: int | None = None) -> Step[S]:
        """The move is `seat`'s, or else that of the first seat that may act."""
        seat = state.turn if seat is None else seat
        if seat is None or seat not in state.acting or move not in self.moves(self.view(state, seat)):
            raise IllegalMoveError("that move is not allowed now")
        return self.play.advance(state, seat, move, shuffler)

    def choose(self, view: V, level: str, random: Random) -> str:
        """The move of a computer of one of `LEVELS`, of `STAND_IN`, or of `random`, which makes any legal move."""
        moves = self.moves(view)
        if len(moves) == 1:
            return moves[0]
        if level == "random":
            return random.choice(moves)
        if level == STAND_IN:
            return self.computers.stand_in(view)
        if level == "hard":
            return self.computers.hard(view, random)
        return {"easy": self.computers.easy, "normal": self.computers.normal}[level](view)

    def merits(self, deals: Sequence[Deal]) -> tuple[int, ...]:
        """How well each seat did by the cards, higher being better."""
        return tuple(-merit if self.lowest_wins else merit for merit in self.play.merits(deals))

    def winners(self, deals: Sequence[Deal]) -> tuple[int, ...]:
        """Who won a finished game by the cards. Nobody did, if the bank won."""
        merits, par = self.merits(deals), deals[-1].par
        return leaders(merits) if par is None or max(merits) > par else ()

    def sides_at(self, size: int) -> int:
        """How many partnerships a table of this size has; 0 when each plays alone."""
        return self.sides if not self.partners_at or size in self.partners_at else 0

    def side_of(self, seat: int, size: int) -> int:
        sides = self.sides_at(size)
        return seat % sides if sides else seat


AnyGame: TypeAlias = Game[Any, Any]
