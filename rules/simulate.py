"""Computers playing one another."""

import hashlib
from collections.abc import Sequence
from random import Random

from rules import record
from rules.game import AnyGame
from rules.options import Options
from rules.shuffle import FairShuffler


def play_game(game: AnyGame, levels: Sequence[str], options: Options, seed: int, index: int) -> record.Record:
    """Game number `index` of the run that `seed` names."""

    def derived(purpose: str) -> str:
        # Hashed apart, so that a computer's generator gives no way back to the shuffle.
        return hashlib.sha256(f"{seed}:{index}:{purpose}".encode()).hexdigest()

    shuffler = FairShuffler(derived("shuffle"), str(index))
    generators = [Random(int(derived(f"seat/{seat}"), 16)) for seat in range(len(levels))]
    state, deals = game.play.start(len(levels), options, shuffler), []
    while (seat := state.turn) is not None:
        move = game.choose(game.view(state, seat), levels[seat], generators[seat])
        step = game.apply(state, move, shuffler, seat)
        state = step.state
        if step.ended:
            deals.append(step.ended)
    return record.write(game, levels, state, deals, shuffler)
