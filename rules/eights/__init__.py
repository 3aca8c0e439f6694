"""Crazy Eights."""

from rules.eights.computers import EightsComputers
from rules.eights.lesson import OPTIONS
from rules.eights.play import EightsPlay
from rules.eights.wording import EightsWording
from rules.game import Game
from rules.text import tr

EIGHTS = Game(
    key="eights",
    title=tr("Crazy Eights"),
    version=1,
    seats=range(2, 8),
    options=OPTIONS,
    play=EightsPlay(),
    computers=EightsComputers(),
    wording=EightsWording(),
    lowest_wins=True,
    short={"target": 0},
)
