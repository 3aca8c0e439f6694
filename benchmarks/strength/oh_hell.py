"""Oh Hell for four, in single deals of five cards. OpenSpiel's rules and scores are ours.

When OpenSpiel imagines a deal, it shuffles only the cards that were really dealt to the others. So its ISMCTS knows
which 15 of the 46 hidden cards are in play. The fair rival is its Python ISMCTS, dealing from all that it has not seen.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from benchmarks.strength.duplicate import SIMULATIONS, Bridge, against_ismcts, ismcts, points
from rules.cards import PACK
from rules.kit.bidding import BiddingView
from rules.kit.sampling import Clues
from rules.kit.search.imagining import imagine
from rules.kit.trumps import HEIGHT
from rules.oh_hell import OH_HELL
from tests.rules.bidding_oracle import actions_of, mirror

_CARDS, _EXPLORATION = 5, 10.0
_BITS = {card: 1 << 4 * HEIGHT[card] + "CDSH".index(card[-1]) for card in PACK}  # at OpenSpiel's number for each
_OPENING = 2  # its actions before the deal


def _fair_worlds(theirs: pyspiel.State, view: BiddingView, random: np.random.Generator) -> Iterator[pyspiel.State]:
    assert view.starter
    clues = Clues.from_tricks(view, PACK, _CARDS, (view.starter,))
    hands, weights = imagine(clues, view.begun, _BITS, 2 * SIMULATIONS, random)
    history = theirs.history()
    for index in random.choice(len(weights), SIMULATIONS, p=weights / weights.sum()):
        held = [[card for card in range(len(PACK)) if hand >> card & 1] for hand in hands[:, index].tolist()]
        dealt = [card for cards in zip(*held, strict=True) for card in cards]
        world = theirs.get_game().new_initial_state()
        for action in (*history[:_OPENING], *dealt, *history[_OPENING + len(dealt) :]):
            world.apply_action(action)
        yield world


def _fair_ismcts(theirs: pyspiel.State, view: BiddingView, random: Random) -> int:
    seed = random.getrandbits(31)
    worlds, rollouts = (
        _fair_worlds(theirs, view, np.random.default_rng(seed)),
        RandomRolloutEvaluator(1, np.random.RandomState(seed)),
    )
    bot = ISMCTSBot(theirs.get_game(), rollouts, _EXPLORATION, SIMULATIONS, random_state=np.random.RandomState(seed))
    bot.set_resampler(lambda state, player: next(worlds))
    return int(bot.step(theirs))


_FAIR = Bridge(partial(mirror, OH_HELL), actions_of, _fair_ismcts)
_PEEKING = _FAIR._replace(rival=partial(ismcts, _EXPLORATION), name="ISMCTS that knows which cards were dealt")

ROWS = (
    points("oh-hell", "normal", "easy", 1000, countdown=False),
    points("oh-hell", "hard", "normal", 200, countdown=False),
    against_ismcts("oh-hell", _FAIR, 170, countdown=False),
    against_ismcts("oh-hell", _PEEKING, 200, countdown=False),
)
