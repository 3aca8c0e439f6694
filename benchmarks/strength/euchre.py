"""Euchre, a deal at a time. OpenSpiel's rules are ours, and a side's lead is its points less the other's."""

from functools import partial

from benchmarks.strength.duplicate import Bridge, against_ismcts, points
from rules.euchre import EUCHRE
from tests.rules.bidding_oracle import actions_of, mirror

ROWS = (
    points("euchre", "normal", "easy", 500, target=0),
    points("euchre", "hard", "normal", 200, target=0),
    against_ismcts("euchre", Bridge(partial(mirror, EUCHRE), actions_of, 2.0), 150, target=0),
)
