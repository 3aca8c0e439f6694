"""Ranter Go Round."""

from rules.game import Game
from rules.options import Option
from rules.ranter.computers import RanterComputers
from rules.ranter.play import RanterPlay
from rules.ranter.wording import RanterWording

RANTER = Game(
    key="ranter",
    title="Ranter Go Round",
    version=1,
    seats=range(2, 21),
    options=(
        Option("lives", 3, "Starting lives", span=range(1, 6)),
        Option("cry", False, "Whoever gives up an ace, 2 or 3 for a higher card calls out its rank"),
        Option("kings", False, "A king is shown and blocks a swap; a dealer who draws one keeps the old card"),
        Option("ties", "last", "Of equal lowest cards, the last turned up loses, or all do", words=("last", "all")),
    ),
    play=RanterPlay(),
    computers=RanterComputers(),
    wording=RanterWording(),
)
