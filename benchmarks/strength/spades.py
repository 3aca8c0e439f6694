"""Spades, to 200. There is no outside player, since OpenSpiel 2.0.2 never lets spades be broken."""

from benchmarks.strength.rows import levels

ROWS = (levels("spades", "normal", "easy", 100), levels("spades", "hard", "normal", 60, goal=60))
