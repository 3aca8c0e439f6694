"""A day's cards, and the lines of play through them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rules import options, record
from rules.game import AnyGame
from rules.shuffle import FairShuffler
from rules.state import Deal, State, View

SEAT = 0  # the shuffle picks the dealer, so this is no fixed place in the order of play
# It has no randomness, so the same moves get the same replies, and is so quick that a crowd never queues for them.
RIVALS = "normal"


class SeatChoice(NamedTuple):
    """A move of the seat's, where it had more than one."""

    state: State
    move: str


@dataclass(frozen=True, repr=False)
class PlayLine:
    """The deal as far as it has been played."""

    game: AnyGame
    shuffler: FairShuffler
    state: State
    ended: Deal | None = None
    choices: tuple[SeatChoice, ...] = ()

    @classmethod
    def dealt(cls, game: AnyGame, shuffler: FairShuffler) -> "PlayLine":
        chosen = options.complete(game.options, game.one_deal or {})
        return cls(game, shuffler, game.play.start(game.lone_seats, chosen, shuffler))

    @property
    def view(self) -> View:
        view: View = self.game.view(self.state, SEAT)
        return view

    @property
    def merit(self) -> int:
        """How well the seat has done by the end, higher being better."""
        assert self.ended
        return self.game.merits([self.ended])[SEAT]

    def after(self, move: str, seat: int = SEAT) -> "PlayLine":
        is_choice = seat == SEAT and len(self.game.moves(self.view)) > 1
        choices = (*self.choices, SeatChoice(self.state, move)) if is_choice else self.choices
        step = self.game.apply(self.state, move, self.shuffler, seat)
        return PlayLine(self.game, self.shuffler, step.state, step.ended, choices)

    def answered(self) -> "PlayLine":
        """On to the seat's next move, or the end."""
        line, game = self, self.game
        while (rival := next((seat for seat in line.state.acting if seat != SEAT), None)) is not None:
            line = line.after(game.choose(game.view(line.state, rival), RIVALS, Random(0)), rival)
        return line

    def played_out(self, choose: Callable[[View], str]) -> "PlayLine":
        line = self.answered()
        while not line.ended:
            line = line.after(choose(line.view)).answered()
        return line

    def replayed(self, moves: Iterable[tuple[int, str]]) -> "PlayLine":
        line = self
        for seat, move in moves:
            line = line.after(move, seat)
        return line

    def record(self, player: str) -> record.Record:
        """It holds the seed. `player` is who had the seat."""
        assert self.ended
        players = [player if seat == SEAT else RIVALS for seat in range(self.game.lone_seats)]
        return record.write(self.game, players, self.state, [self.ended], self.shuffler)
