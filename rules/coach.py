"""Hints and reviews. Both judge a decision by the player's view alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from rules.ask import Amount, SomeCards, keys_of
from rules.game import AnyGame
from rules.phrases import close_call
from rules.record import Record
from rules.shuffle import FairShuffler
from rules.state import State, View
from rules.text import joined, tr
from rules.verify import game_of, replay


class Decision(NamedTuple):
    state: State
    made: tuple[str, ...]  # several, if they were chosen together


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
    rival = made if made in others else (worse or others)[0]
    if rival in worse:
        reason = computers.compare(view, worths, best, rival)
        return Advice(best, reason, costs.get(made or best, 0.0))
    as_good = close_call(game.wording.choice_name(view, rival))
    return Advice(best, joined(" ", (computers.idea(view, best, rival), as_good)))


def moves_at_once(game: AnyGame, view: View) -> int:
    """How many moves the seat chooses together, as in a pass of three cards."""
    ask = game.wording.ask(view)
    return ask.count if isinstance(ask, SomeCards) else 1


def after_picking(game: AnyGame, state: State, seat: int, move: str) -> State:
    """For any but the last of such moves. None of those leads to a shuffle, so the seed is not needed."""
    picked: State = game.apply(state, move, FairShuffler("", ""), seat).state
    return picked


def decisions(written: Record, seat: int) -> Iterator[Decision]:
    """Each real choice that the seat's own player made."""
    game, by_stand_in = game_of(written), set(written.get("stand_in_moves", ()))
    steps = enumerate(replay(written))
    own = ((index, state, move) for index, (state, move, step) in steps if step.played.seat == seat)
    for index, state, move in own:
        view = game.view(state, seat)
        made = {index: move} | {index: move for index, _, move in islice(own, moves_at_once(game, view) - 1)}
        if by_stand_in.isdisjoint(made) and len(game.moves(view)) > len(made):
            yield Decision(state, tuple(made.values()))
