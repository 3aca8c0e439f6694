"""Sweet Sixteen."""

from benchmarks.strength.rows import levels

ROWS = (levels("sixteen", "normal", "easy", 250), levels("sixteen", "hard", "normal", 30))
