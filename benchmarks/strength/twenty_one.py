"""Twenty-One, a deal at a time. Hands are shorter at larger tables, and so is the edge that skill gives."""

from benchmarks.strength.rows import levels

ROWS = (
    levels("twenty-one", "normal", "easy", 250, target=0),
    levels("twenty-one", "normal", "easy", 7000, size=7, target=0),
    levels("twenty-one", "hard", "normal", 70, target=0),
)
