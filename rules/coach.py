"""Hints and reviews. Both judge a decision by the player's view alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

from rules.ask import Amount, keys_of
from rules.game import AnyGame
from rules.phrases import close_call
from rules.record import Record
from rules.state import View
from rules.text import joined, tr
from rules.verify import game_of, replay

TELLING_SHARE = 0.2  # of the gap between the best move and the worst


@dataclass(frozen=True)
class Advice:
    best: str
    reason: str
    cost: float = 0.0  # of the move that was made instead, in the unit of `appraise`; 0 if it was about as good


def advise(game: AnyGame, view: View, random: Random, made: str | None = None) -> Advice:
    moves = game.moves(view)
    if len(moves) == 1:
        return Advice(moves[0], tr("It is the only move you have."))
    return judge(game, view, game.computers.appraise(view, random), made)


def judge(game: AnyGame, view: View, worths: Mapping[str, float], made: str | None = None) -> Advice:
    """The best move, set against the move `made`, or else a telling one. Hints and reviews both come from here."""
    computers, ask = game.computers, game.wording.ask(view)
    if isinstance(ask, Amount):  # of its many moves, only those that have a button are worth setting against the best
        named = {max(worths, key=worths.__getitem__), made, *(key.move for key in keys_of(ask))}
        worths = {move: worth for move, worth in worths.items() if move in named}
    best, *others = sorted(worths, key=lambda move: -worths[move])
    costs = {move: worths[best] - worths[move] for move in others}
    worse = [move for move in others if costs[move] > computers.least_cost]
    # Many moves are all but equal, so the telling comparison is with the best one that is clearly worse.
    telling = (move for move in worse if costs[move] >= costs[others[-1]] * TELLING_SHARE)
    rival = made if made in others else next(telling, others[0])
    if rival in worse:
        reason = computers.compare(view, worths, best, rival)
        return Advice(best, reason, costs.get(made or best, 0.0))
    return Advice(best, joined(" ", (computers.idea(view, best, rival), close_call(game.wording.move_name(rival)))))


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
