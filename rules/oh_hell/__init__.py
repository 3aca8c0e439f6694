"""Oh Hell."""

from rules.game import Game
from rules.oh_hell.computers import OhHellComputers
from rules.oh_hell.wording import OhHellWording
from rules.options import Option
from rules.text import tr, trc

_WORDING = OhHellWording()

OH_HELL = Game(
    key="oh-hell",
    title=trc("the card game", "Oh Hell"),
    version=1,
    seats=range(3, 8),
    options=(
        Option("cards", 5, tr("Cards each in the first deal"), span=range(1, 8)),
        Option("countdown", True, tr("Each later deal is of one card fewer, down to one")),
    ),
    play=_WORDING.play,
    computers=OhHellComputers(_WORDING),
    wording=_WORDING,
    skill="much",
    one_deal={"cards": 7, "countdown": False},
)
