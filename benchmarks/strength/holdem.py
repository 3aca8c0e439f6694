"""Hold'em with the standard options: one seat against a table of another level, or of one fixed style.

`easy` is the style that always calls.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from statistics import fmean

from benchmarks.strength.rows import WINS, Row, levels
from rules.holdem import HOLDEM
from rules.holdem.computers import HoldemComputers
from rules.holdem.play import HoldemView
from rules.holdem.ratings import rating
from rules.options import complete
from rules.record import Record
from rules.simulate import play_game
from rules.verify import replay

OPTIONS = complete(HOLDEM.options, {})
PREMIUM = 0.94  # about the best 6% of starting hands
POOR = 0.5  # a rating that most holdings beat


def always_raise(view: HoldemView) -> str:
    if view.betting.raises(view.mover):
        return f"raise:{view.betting.raise_of(view.mover, 1)}"
    return HOLDEM.computers.easy(view)


def premium_only(view: HoldemView) -> str:
    return always_raise(view) if rating(view.hand, ()) >= PREMIUM else HOLDEM.computers.stand_in(view)


STYLES = {
    "`normal`": HOLDEM.computers.normal,
    "always call": HOLDEM.computers.easy,
    "always raise": always_raise,
    "premium only": premium_only,
}


class Styled(HoldemComputers):
    """Whose `normal` plays a style."""

    def __init__(self, style: Callable[[HoldemView], str]) -> None:
        self._style = style

    def normal(self, view: HoldemView) -> str:
        return self._style(view)


@cache
def _games(style: str, size: int, seed: int, index: int) -> list[Record]:
    """With `hard` in each seat in turn. Several rows read the same games."""
    game = replace(HOLDEM, computers=Styled(STYLES[style]))
    tables = (["hard" if seat == own else "normal" for seat in range(size)] for own in range(size))
    return [play_game(game, seats, OPTIONS, seed, index) for seats in tables]


def _percent_won(style: str, size: int, seed: int, index: int) -> float:
    results = enumerate(game["winners"] for game in _games(style, size, seed, index))
    return fmean(100 / len(winners) if seat in winners else 0 for seat, winners in results)


def _chips_won(style: str, size: int, seed: int, index: int) -> float:
    ends = (game["deals"][-1]["scores"] for game in _games(style, size, seed, index))
    return fmean(chips[seat] for seat, chips in enumerate(ends)) - int(OPTIONS["chips"])


def _percent_bluffs(seed: int, index: int) -> float:
    """Over ten shuffles, since one may have no bet."""
    looks = [
        rating(state.hands[seat], state.board)
        for shuffle in range(10 * index, 10 * index + 10)
        for seat, game in enumerate(_games("`normal`", 2, seed, shuffle))
        for state, move, _ in replay(game)
        if state.turn == seat and state.board and move.startswith("raise:")
    ]
    return 100 * fmean(each < POOR for each in looks)


def _rows(style: str, *shuffles: int) -> Iterator[Row]:
    for size, number in zip((2, 6), shuffles, strict=True):
        pairing = f"`hard` v {style}, {size} seats"
        yield Row(pairing, WINS, partial(_percent_won, style, size), number, even=100 / size)
        yield Row(pairing, "chips a game", partial(_chips_won, style, size), number, even=None)


ROWS = (
    levels("holdem", "normal", "easy", 60, size=2),
    levels("holdem", "normal", "easy", 40, size=6),
    *_rows("`normal`", 200, 50),
    *_rows("always call", 15, 10),
    *_rows("always raise", 500, 50),
    *_rows("premium only", 25, 30),
    Row("`hard`'s bets after the flop v `normal`, 2 seats", "% on a poor hand", _percent_bluffs, 4, even=None),
)
