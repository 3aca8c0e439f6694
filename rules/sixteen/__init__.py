"""Sweet Sixteen."""

from rules.game import Game
from rules.options import Option
from rules.sixteen.computers import SixteenComputers
from rules.sixteen.play import SixteenPlay
from rules.sixteen.wording import SixteenWording

SIXTEEN = Game(
    key="sixteen",
    title="Sweet Sixteen",
    version=1,
    seats=range(2, 11),
    options=(
        Option("chips", 10, "Starting chips", span=range(1001)),
        Option("draws", True, "Extra cards may be drawn; off gives exchanges only"),
        Option("exchanges", 0, "Most exchanges in a turn; 0 is no limit", span=range(11)),
    ),
    play=SixteenPlay(),
    computers=SixteenComputers(),
    wording=SixteenWording(),
    banked=True,
)
