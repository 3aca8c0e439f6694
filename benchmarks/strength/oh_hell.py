"""Oh Hell for four, in single deals of five cards. OpenSpiel's rules and scores are ours."""

from functools import partial

from benchmarks.strength.duplicate import Bridge, against_ismcts, points
from rules.oh_hell import OH_HELL
from tests.rules.bidding_oracle import actions_of, mirror

ROWS = (
    points("oh-hell", "normal", "easy", 500, countdown=False),
    points("oh-hell", "hard", "normal", 150, countdown=False),
    against_ismcts("oh-hell", Bridge(partial(mirror, OH_HELL), actions_of, 10.0), 100, countdown=False),
)
