"""Euchre."""

from rules.euchre.computers import EuchreComputers
from rules.euchre.wording import EuchreWording
from rules.game import Game
from rules.kit.bid_wording import TARGET_MEANING
from rules.options import Option
from rules.text import tr, trc

_WORDING = EuchreWording()

EUCHRE = Game(
    key="euchre",
    title=trc("the card game", "Euchre"),
    version=1,
    seats=range(4, 5),
    options=(
        Option("target", 10, TARGET_MEANING, span=range(16)),
        Option("stick", True, tr("If everyone else passes twice, the dealer must name trumps")),
    ),
    play=_WORDING.play,
    computers=EuchreComputers(_WORDING),
    wording=_WORDING,
    sides=2,
    short={"target": 5},
)
