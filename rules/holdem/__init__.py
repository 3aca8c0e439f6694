"""Texas Hold'em."""

from rules.game import Game
from rules.holdem.computers import HoldemComputers
from rules.holdem.lesson import OPTIONS
from rules.holdem.play import HoldemPlay
from rules.holdem.wording import HoldemWording
from rules.text import tr

HOLDEM = Game(
    key="holdem",
    title=tr("Texas Hold'em"),
    version=1,
    seats=range(2, 10),
    options=OPTIONS,
    play=HoldemPlay(),
    computers=HoldemComputers(),
    wording=HoldemWording(),
    banked=True,
    purse_needs="no computers",
    skill="much",
    short={"deals": 8},
)
