"""Ranter Go Round is calculated over every possible deal."""

from functools import partial

from benchmarks.strength.rows import WINS, Row
from tests.rules.ranter_chances import SEATS, ranter_share


def _percent_won(level: str | None, rivals: str, seed: int, index: int) -> float:
    return 100 * ranter_share(level, rivals)


def _row(level: str | None, rivals: str) -> Row:
    player = f"`{level}`" if level else "The best possible"
    return Row(f"{player} v `{rivals}`, {SEATS} seats", WINS, partial(_percent_won, level, rivals), 1, 100 / SEATS)


ROWS = (_row("normal", "easy"), _row("hard", "normal"), _row(None, "normal"))
