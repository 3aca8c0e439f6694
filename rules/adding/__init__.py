"""The adding games: Twenty-One and Twenty-Nine."""

from rules.adding.computers import TwentyNineComputers, TwentyOneComputers
from rules.adding.twenty_nine import TwentyNinePlay
from rules.adding.twenty_one import TwentyOnePlay
from rules.adding.wording import TwentyNineWording, TwentyOneWording
from rules.game import Game
from rules.options import Option

TWENTY_ONE = Game(
    key="twenty-one",
    title="Twenty-One",
    version=1,
    seats=range(4, 8),
    options=(Option("target", 50, "Points to reach; 0 makes one deal the whole game", span=range(201)),),
    play=TwentyOnePlay(),
    computers=TwentyOneComputers(),
    wording=TwentyOneWording(),
)

TWENTY_NINE = Game(
    key="twenty-nine",
    title="Twenty-Nine",
    version=1,
    seats=range(4, 5),
    options=(
        Option("deals", 4, "Deals in a game", span=range(1, 9)),
        Option("passing", False, "A player who cannot play is skipped; the deal ends when nobody can"),
    ),
    play=TwentyNinePlay(),
    computers=TwentyNineComputers(),
    wording=TwentyNineWording(),
    sides=2,
)
