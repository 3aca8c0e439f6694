"""Spades."""

from rules.game import Game
from rules.kit.bid_wording import TARGET_MEANING
from rules.options import Option
from rules.spades.computers import SpadesComputers
from rules.spades.wording import SpadesWording
from rules.text import trc

_WORDING = SpadesWording()

SPADES = Game(
    key="spades",
    title=trc("the card game", "Spades"),
    version=1,
    seats=range(4, 5),
    options=(Option("target", 200, TARGET_MEANING, span=range(501)),),
    play=_WORDING.play,
    computers=SpadesComputers(_WORDING),
    wording=_WORDING,
    sides=2,
    skill="much",
    short={"target": 100},
    one_deal={"target": 0},
)
