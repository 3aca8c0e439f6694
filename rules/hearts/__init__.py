"""Hearts."""

from rules.game import Game
from rules.hearts.computers import HeartsComputers
from rules.hearts.play import HeartsPlay
from rules.hearts.wording import HeartsWording
from rules.options import Option
from rules.text import tr, trc

HEARTS = Game(
    key="hearts",
    title=trc("the card game", "Hearts"),
    version=1,
    seats=range(4, 5),
    options=(
        Option("target", 50, tr("The score that ends the game; 0 plays one deal"), span=range(201)),
        Option("passing", True, tr("Everyone passes three cards before play")),
        Option("jack", False, tr("J♦ counts −10 for whoever takes it")),
        Option(
            "moon",
            "add",
            tr("A moon adds 26 to the others, or subtracts 26 from its shooter"),
            words=("add", "subtract"),
            is_addition=True,
        ),
        Option("queen_breaks", True, tr("Hearts may be led once Q♠ has been played"), is_addition=True),
    ),
    play=HeartsPlay(),
    computers=HeartsComputers(),
    wording=HeartsWording(),
    lowest_wins=True,
    skill="much",
    short={"target": 25},
    one_deal={"target": 0},
)
