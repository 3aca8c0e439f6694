"""Crazy Eights, a deal at a time."""

from benchmarks.strength.rows import levels

ROWS = (
    levels("eights", "normal", "easy", 2000, size=2),
    levels("eights", "normal", "easy", 5000),
    levels("eights", "hard", "normal", 50, size=2),
    levels("eights", "hard", "normal", 300),
)
