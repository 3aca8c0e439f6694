"""Single deals of the games of tricks, two seats against two, each played from both sides."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeAlias

import pyspiel

from benchmarks.strength.rows import Row
from rules.options import Options, Value, complete
from rules.registry import GAMES
from rules.shuffle import FairShuffler
from rules.simulate import play_game
from rules.state import State

SEATS = 4
POINTS = "points a deal better"
SIMULATIONS = 1000


Rival: TypeAlias = Callable[[pyspiel.State, Any, Random], int]  # its action, given its state and our view of it


class Bridge(NamedTuple):
    """Our rules run the game, and OpenSpiel follows it for its player to read."""

    mirror: Callable[[Any], pyspiel.State]  # its state at the start of the same deal
    actions: Callable[[pyspiel.State, Sequence[str]], dict[str, int]]  # by our legal moves
    rival: Rival
    name: str = "OpenSpiel's ISMCTS"


def ismcts(exploration: float, theirs: pyspiel.State, view: object, random: Random) -> int:
    """`exploration` is on the scale of the deal's scores."""
    rollouts = pyspiel.RandomRolloutEvaluator(1, random.getrandbits(31))
    most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(random.getrandbits(31), rollouts, exploration, SIMULATIONS, -1, most_visited)
    action: int = bot.step(theirs)
    return action


def points(key: str, level: str, rivals: str, shuffles: int, goal: float | None = None, **options: Value) -> Row:
    return Row(f"`{level}` v `{rivals}`", POINTS, partial(_edge, key, level, rivals, options), shuffles, target=goal)


def against_ismcts(key: str, bridge: Bridge, shuffles: int, goal: float | None = None, **options: Value) -> Row:
    sample = partial(_edge_on_ismcts, key, bridge, options)
    return Row(f"`hard` v {bridge.name}", POINTS, sample, shuffles, target=goal)


def _lead(key: str, scores: Sequence[int], side: int) -> float:
    lead = fmean(scores[side::2]) - fmean(scores[1 - side :: 2])
    return -lead if GAMES[key].lowest_wins else lead


def _edge(key: str, level: str, rivals: str, options: Options, seed: int, index: int) -> float:
    game, leads = GAMES[key], []
    for side in range(2):
        seats = [level if seat % 2 == side else rivals for seat in range(SEATS)]
        (deal,) = play_game(game, seats, complete(game.options, options), seed, index)["deals"]
        leads.append(_lead(key, deal["scores"], side))
    return fmean(leads)


def _edge_on_ismcts(key: str, bridge: Bridge, options: Options, seed: int, index: int) -> float:
    game, shuffler, leads = GAMES[key], FairShuffler(str(seed), str(index)), []
    for side in range(2):
        state: State = game.play.start(SEATS, complete(game.options, options), shuffler)
        theirs, random = bridge.mirror(state), Random(f"{seed}/{index}/{side}")
        while not theirs.is_terminal():
            view = game.view(state, seat := theirs.current_player())
            actions = bridge.actions(theirs, game.moves(view))
            if seat % 2 == side or len(actions) == 1:
                move = game.choose(view, "hard", random)
            else:
                move = {action: move for move, action in actions.items()}[bridge.rival(theirs, view, random)]
            theirs.apply_action(actions[move])
            state = game.apply(state, move, shuffler, seat).state
        leads.append(_lead(key, state.scores, side))
    return fmean(leads)
