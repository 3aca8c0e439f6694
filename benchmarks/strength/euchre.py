"""Euchre, a deal at a time. A side's lead is its points less the other's.

OpenSpiel's rules are ours. Its ISMCTS knows which three cards were not dealt, and is left that advantage.
"""

from functools import partial

from benchmarks.strength.duplicate import Bridge, against_ismcts, ismcts, points
from rules.euchre import EUCHRE
from tests.rules.bidding_oracle import actions_of, mirror

ROWS = (
    points("euchre", "normal", "easy", 500, target=0),
    points("euchre", "hard", "normal", 450, target=0),
    against_ismcts("euchre", Bridge(partial(mirror, EUCHRE), actions_of, partial(ismcts, 2.0)), 150, target=0),
)
