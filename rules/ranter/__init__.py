"""Ranter Go Round."""

from rules.game import Game
from rules.ranter.computers import RanterComputers
from rules.ranter.lesson import OPTIONS
from rules.ranter.play import RanterPlay
from rules.ranter.wording import RanterWording
from rules.text import tr

RANTER = Game(
    key="ranter",
    title=tr("Ranter Go Round"),
    version=1,
    seats=range(2, 21),
    options=OPTIONS,
    play=RanterPlay(),
    computers=RanterComputers(),
    wording=RanterWording(),
    skill="little",
    short={"lives": 2},
)
