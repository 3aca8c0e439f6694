"""Crazy Eights."""

from rules.eights.computers import EightsComputers
from rules.eights.play import EightsPlay
from rules.eights.wording import EightsWording
from rules.game import Game
from rules.options import Option
from rules.text import tr

EIGHTS = Game(
    key="eights",
    title=tr("Crazy Eights"),
    version=1,
    seats=range(2, 8),
    options=(
        Option("target", 0, tr("Points that end the game, the lowest winning; 0 plays one deal"), span=range(501)),
        Option("specials", True, tr("A queen skips, an ace reverses, and a two makes the next player take two")),
    ),
    play=EightsPlay(),
    computers=EightsComputers(),
    wording=EightsWording(),
    lowest_wins=True,
    short={"target": 0},
)
