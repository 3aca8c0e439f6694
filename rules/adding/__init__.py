"""The adding games: Twenty-One and Twenty-Nine."""

from rules.adding.computers import TwentyNineComputers, TwentyOneComputers
from rules.adding.lessons import TWENTY_NINE_OPTIONS, TWENTY_ONE_OPTIONS
from rules.adding.twenty_nine import TwentyNinePlay
from rules.adding.twenty_one import TwentyOnePlay
from rules.adding.wording import TwentyNineWording, TwentyOneWording
from rules.game import Game
from rules.text import tr

TWENTY_ONE = Game(
    key="twenty-one",
    title=tr("Twenty-One"),
    version=1,
    seats=range(4, 8),
    options=TWENTY_ONE_OPTIONS,
    play=TwentyOnePlay(),
    computers=TwentyOneComputers(),
    wording=TwentyOneWording(),
    short={"target": 0},
    one_deal={"target": 0},
)

TWENTY_NINE = Game(
    key="twenty-nine",
    title=tr("Twenty-Nine"),
    version=1,
    seats=range(4, 5),
    options=TWENTY_NINE_OPTIONS,
    play=TwentyNinePlay(),
    computers=TwentyNineComputers(),
    wording=TwentyNineWording(),
    sides=2,
    skill="much",
    short={"deals": 2},
    one_deal={"deals": 1},
)
