"""Hearts, a deal at a time, with passing. Against OpenSpiel's ISMCTS there is none, since that crashes on a pass.

The shooter tries for the moon in every deal, by the rules of thumb in `rules.hearts.moon`, against three of one level.
"""

from collections.abc import Sequence
from functools import partial
from random import Random

import pyspiel

from benchmarks.strength.duplicate import Bridge, against_ismcts, ismcts, points
from benchmarks.strength.rows import Row
from rules.cards import card_of
from rules.shuffle import FairShuffler
from tests.rules.hearts_oracle import ACTIONS, mirror, shoots_the_moon


def _actions(theirs: pyspiel.State, moves: Sequence[str]) -> dict[str, int]:
    return {move: ACTIONS[card_of(move)] for move in moves}


def _percent_shot(level: str, seed: int, index: int) -> float:
    return 100.0 if shoots_the_moon(level, FairShuffler(str(seed), str(index)), Random(index)) else 0.0


def _moons(level: str, deals: int) -> Row:
    sample = partial(_percent_shot, level)
    return Row(f"A simple shooter v `{level}`", "% of deals are moons", sample, deals, None, 5, lower_is_better=True)


ROWS = (
    points("hearts", "normal", "easy", 300, target=0),
    points("hearts", "hard", "normal", 130, goal=1, target=0),
    against_ismcts("hearts", Bridge(mirror, _actions, partial(ismcts, 10.0)), 300, goal=2, target=0, passing=False),
    _moons("normal", 8000),
    _moons("hard", 250),
)
