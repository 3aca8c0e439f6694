"""Cribbage, to 121."""

from benchmarks.strength.rows import levels

ROWS = (levels("cribbage", "normal", "easy", 300, size=2), levels("cribbage", "hard", "normal", 140, size=2))
