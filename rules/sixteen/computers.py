"""Computer players for Sweet Sixteen. A move's worth is in chips: see `stakes`."""

from collections.abc import Mapping
from random import Random

from rules.cards import name
from rules.game import Computers
from rules.sixteen.payments import GOAL, POINTS
from rules.sixteen.play import SixteenPlay, SixteenView
from rules.sixteen.prospects import Prospects
from rules.sixteen.stakes import CHIPS_PER_WIN, plays_for_the_win, stakes

_SAFE_TO_KEEP = 5  # no card takes this or less over 16
_TEN_SHORT = GOAL - 10  # the best total to draw on, since over a third of the pack counts 10
_PATIENCE = 10  # exchanges


class SixteenComputers(Computers[SixteenView]):
    def easy(self, view: SixteenView) -> str:
        legal = SixteenPlay().legal(view)
        exchange = f"exchange:{max(view.hand, key=POINTS.__getitem__)}"
        if view.total > GOAL and exchange in legal:
            return exchange
        return "draw" if view.total <= 11 and "draw" in legal else "stand"

    def normal(self, view: SixteenView) -> str:
        """Keep a card that cannot bust and exchange the other, hoping for a 6 to draw on or a 14 to stand on."""
        legal, total, exchanged = SixteenPlay().legal(view), view.total, view.turns[-1].exchanged
        low, *_, high = sorted(view.hand, key=POINTS.__getitem__)
        may_draw = "draw" in legal
        if f"exchange:{high}" in legal:
            is_in_a_hurry = (int(view.options["exchanges"]) or _PATIENCE) - exchanged <= 2
            is_content = total >= (12 if is_in_a_hurry and not may_draw else 14) or (may_draw and total <= _TEN_SHORT)
            if total > GOAL:
                return f"exchange:{high}"
            if not is_content and exchanged < _PATIENCE:
                needs_more = not may_draw and POINTS[high] <= _SAFE_TO_KEEP
                return f"exchange:{low if needs_more else high}"
        return "draw" if may_draw and total <= 12 else "stand"

    def appraise(self, view: SixteenView, random: Random) -> dict[str, float]:
        prospects = Prospects(view, stakes(view, random))

        def worth(move: str) -> float:
            if move == "stand":
                return prospects.if_standing()
            return prospects.if_drawing() if move == "draw" else prospects.if_exchanging(_points(move))

        # Rounded, so that an error in the last digit never makes a pointless exchange beat standing.
        return {move: round(worth(move), 9) for move in SixteenPlay().legal(view)}

    def compare(self, view: SixteenView, worths: Mapping[str, float], best: str, other: str) -> str:
        first, second = _doing(best), _doing(other)
        if plays_for_the_win(view):
            chance, other_chance = (f"{max(0.0, worths[move] / CHIPS_PER_WIN):.0%}" for move in (best, other))
            if chance == other_chance:
                return f"{first} and {second} each win the game about {chance} of the time"
            return f"{first} wins the game about {chance} of the time, {second} about {other_chance}"
        chips, other_chips = (f"{worths[move]:+z.1f}".replace("-", "−") for move in (best, other))
        if chips == other_chips:
            return f"{first} and {second} each average about {chips} chips this round"
        return f"{first} averages about {chips} chips this round, {second} about {other_chips}"


def _points(exchange: str) -> int:
    return POINTS[exchange.removeprefix("exchange:")]


def _doing(move: str) -> str:
    verb, _, card = move.partition(":")
    return f"exchanging {name(card)}" if card else f"{verb}ing"
