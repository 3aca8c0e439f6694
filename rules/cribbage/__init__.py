"""Cribbage."""

from rules.cribbage.computers import CribbageComputers
from rules.cribbage.lesson import TARGET
from rules.cribbage.play import CribbagePlay
from rules.cribbage.wording import CribbageWording
from rules.game import Game
from rules.text import tr

CRIBBAGE = Game(
    key="cribbage",
    title=tr("Cribbage"),
    version=1,
    seats=range(2, 5),
    options=(TARGET,),
    play=CribbagePlay(),
    computers=CribbageComputers(),
    wording=CribbageWording(),
    sides=2,
    partners_at=(4,),
    lone_seats=2,
    skill="much",
    short={"target": 61},
)
