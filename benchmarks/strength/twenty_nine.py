"""Twenty-Nine, a deal at a time, with a pair against a pair."""

from benchmarks.strength.rows import levels

ROWS = (levels("twenty-nine", "normal", "easy", 250, deals=1), levels("twenty-nine", "hard", "normal", 40, deals=1))
