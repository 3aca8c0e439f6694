"""Gin Rummy, to 100.

Against OpenSpiel's simple bot, our rules run the game, and each deal is copied into OpenSpiel for the bot to read.
When it knocks, it gets the best knock, and cards are laid off for it, which it would not do itself. `easy` moves for it
if it would throw back the card just taken, or once OpenSpiel has ended a deal in which the discards go round and round.
"""

from functools import partial
from random import Random
from statistics import fmean

import pyspiel

from benchmarks.strength.rows import WINS, Row, levels
from rules.cards import PACK, Card, card_of
from rules.gin import GIN
from rules.gin.play import GinState, GinView
from rules.shuffle import FairShuffler
from rules.simulate import play_game
from rules.state import Played

_THEIRS, _CARDS = pyspiel.load_game("gin_rummy"), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
_NUMBER: dict[Card, int] = {card: _CARDS.card_int(card[:-1].replace("10", "T") + card[-1].lower()) for card in PACK}
_ACTIONS = {
    "take": pyspiel.gin_rummy.DRAW_UPCARD_ACTION,
    "draw": pyspiel.gin_rummy.DRAW_STOCK_ACTION,
    "pass": pyspiel.gin_rummy.PASS_ACTION,
}
_MOVES = {action: move for move, action in _ACTIONS.items()} | {_NUMBER[card]: f"discard:{card}" for card in PACK}


class SimpleBot:
    """For one deal. OpenSpiel's first player is the one who is not dealing."""

    def __init__(self, dealt: GinState, seat: int) -> None:
        self._state = _THEIRS.new_initial_state()
        self._bot = pyspiel.make_simple_gin_rummy_bot(_THEIRS.get_parameters(), 1 if seat == dealt.dealer else 0)
        for card in (*dealt.hands[1 - dealt.dealer], *dealt.hands[dealt.dealer], dealt.starter):
            self._state.apply_action(_NUMBER[card])

    def choose(self, view: GinView) -> str:
        if self._state.is_terminal():
            return GIN.computers.easy(view)
        # Its knock is not among `_MOVES`, and `easy` makes the best one.
        move = _MOVES.get(self._bot.step(self._state), "")
        return move if move in GIN.moves(view) else GIN.computers.easy(view)

    def follow(self, played: Played) -> None:
        if not self._state.is_terminal():
            self._state.apply_action(_ACTIONS.get(played.move) or _NUMBER[card_of(played.move)])
        if played.card and not self._state.is_terminal():
            self._state.apply_action(_NUMBER[played.card])


def _beats_the_bot(level: str, seat: int, shuffler: FairShuffler) -> bool:
    state = GIN.play.start(2, {"target": 100}, shuffler)
    while state.turn is not None:
        if not state.played:
            bot = SimpleBot(state, 1 - seat)
        view = GIN.view(state, state.turn)
        step = GIN.apply(state, GIN.choose(view, level, Random(0)) if view.seat == seat else bot.choose(view), shuffler)
        state = step.state
        if not step.ended:
            bot.follow(step.played)
    return state.scores[seat] > state.scores[1 - seat]


def _percent_won(level: str, seed: int, index: int) -> float:
    return 100 * fmean(_beats_the_bot(level, seat, FairShuffler(str(seed), str(index))) for seat in range(2))


def _easy_keeps_up(seed: int, index: int) -> float:
    """As in a daily deal: each plays the same cards from the same seat against `normal`."""
    easy, hard = (play_game(GIN, [level, "normal"], {"target": 0}, seed, index) for level in ("easy", "hard"))
    return 100 if easy["deals"][0]["scores"][0] >= hard["deals"][0]["scores"][0] else 0


ROWS = (
    levels("gin", "normal", "easy", 400, size=2),
    levels("gin", "hard", "normal", 300, size=2),
    Row("`hard` v OpenSpiel's simple bot", WINS, partial(_percent_won, "hard"), 200, even=50, target=65),
    Row("`easy` scores as much as `hard` with the same cards", "% of deals", _easy_keeps_up, 400, even=None),
)
