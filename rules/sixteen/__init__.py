"""Sweet Sixteen."""

from rules.game import Game
from rules.sixteen.computers import SixteenComputers
from rules.sixteen.lesson import OPTIONS
from rules.sixteen.play import SixteenPlay
from rules.sixteen.wording import SixteenWording
from rules.text import tr

SIXTEEN = Game(
    key="sixteen",
    title=tr("Sweet Sixteen"),
    version=1,
    seats=range(2, 11),
    options=OPTIONS,
    play=SixteenPlay(),
    computers=SixteenComputers(),
    wording=SixteenWording(),
    banked=True,
    purse_needs="company",
)
