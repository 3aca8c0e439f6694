"""Blackjack."""

from rules.blackjack.computers import BlackjackComputers
from rules.blackjack.lesson import OPTIONS
from rules.blackjack.play import BlackjackPlay
from rules.blackjack.wording import BlackjackWording
from rules.game import Game
from rules.text import trc

BLACKJACK = Game(
    key="blackjack",
    title=trc("the card game", "Blackjack"),
    version=1,
    seats=range(1, 8),
    options=OPTIONS,
    play=BlackjackPlay(),
    computers=BlackjackComputers(),
    wording=BlackjackWording(),
    banked=True,
    purse_needs="nothing",
    lone_seats=1,
    skill="little",
    short={"deals": 8},
)
