"""Hints and reviews. Both judge a decision by the player's view alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from rules.game import AnyGame
from rules.record import Record
from rules.state import View
from rules.text import tr
from rules.verify import game_of, replay

TELLING_SHARE = 0.2  # of the gap between the best move and the worst


@dataclass(frozen=True)
class Advice:
    best: str
    reason: str
    cost: float = 0.0  # of the move that was made instead, in the unit of the game's `appraise`


def advise(game: AnyGame, view: View, random: Random, made: str | None = None) -> Advice:
    """The best move, set against the move `made`, or else against the runner-up."""
    moves = game.moves(view)
    if len(moves) == 1:
        return Advice(moves[0], tr("It is the only move you have."))
    worths = game.computers.appraise(view, random)
    best, *others = sorted(worths, key=lambda move: -worths[move])
    # Many moves are all but equal, so the telling comparison is with the best one that is clearly worse.
    clearly_worse = worths[best] - (worths[best] - worths[others[-1]]) * TELLING_SHARE
    rival = made if made in others else next(move for move in others if worths[move] <= clearly_worse)
    return Advice(best, game.computers.compare(view, worths, best, rival), worths[best] - worths[made or best])


def decisions(written: Record, seat: int) -> Iterator[tuple[View, str]]:
    """Each real choice that the seat's own player made, with the view they had."""
    game, by_stand_in = game_of(written), set(written.get("stand_in_moves", ()))
    for index, (state, move, step) in enumerate(replay(written)):
        if (
            step.played.seat == seat
            and index not in by_stand_in
            and len(game.moves(view := game.view(state, seat))) > 1
        ):
            yield view, move
