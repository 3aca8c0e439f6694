"""Gin Rummy."""

from rules.game import Game
from rules.gin.computers import GinComputers
from rules.gin.lesson import TARGET
from rules.gin.play import GinPlay
from rules.gin.wording import GinWording
from rules.text import tr

GIN = Game(
    key="gin",
    title=tr("Gin Rummy"),
    version=1,
    seats=range(2, 3),
    options=(TARGET,),
    play=GinPlay(),
    computers=GinComputers(),
    wording=GinWording(),
    lone_seats=2,
    skill="much",
    short={"target": 50},
)
