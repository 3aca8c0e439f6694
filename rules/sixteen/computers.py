"""Computer players for Sweet Sixteen. A move's worth is in chips: see `stakes`."""

from collections.abc import Mapping
from random import Random

from rules.cards import name, without
from rules.game import Computers
from rules.kit.chips import expected_chips
from rules.phrases import chances_of_winning
from rules.sixteen.payments import GOAL, POINTS, PRIZE_CARD
from rules.sixteen.play import SixteenPlay, SixteenView
from rules.sixteen.prospects import Prospects
from rules.sixteen.stakes import CHIPS_PER_WIN, plays_for_the_win, stakes
from rules.sixteen.wording import name_of
from rules.text import joined, tr

_SAFE_TO_KEEP = 5  # no card takes this or less over 16
_TEN_SHORT = GOAL - 10  # the best total to draw on, since over a third of the pack counts 10
_PATIENCE = 10  # exchanges


class SixteenComputers(Computers[SixteenView]):
    least_cost = 0.4  # a little over 1% of a win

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
        idea, other_move = _gamble(view, best, other), name_of(other)
        if plays_for_the_win(view):
            return chances_of_winning(idea, worths[best] / CHIPS_PER_WIN, worths[other] / CHIPS_PER_WIN, other_move)
        return joined(" ", (idea, expected_chips(worths[best], worths[other], other_move)))


def _points(exchange: str) -> int:
    return POINTS[exchange.removeprefix("exchange:")]


def _gamble(view: SixteenView, best: str, other: str) -> str:
    if best == "stand":
        return tr("A new card would risk more than it could gain.")
    if best == "draw":
        if view.total <= _TEN_SHORT:
            return tr("No card can take you over 16, so it is safe to draw.")
        return tr("Getting nearer to 16 is worth the risk of going over.")
    (kept,) = without(view.hand, best.removeprefix("exchange:"))
    if kept == PRIZE_CARD and view.options["draws"]:
        return tr("Keeping {card} plays for the double prize.", card=name(kept))
    if other == f"exchange:{kept}" and (POINTS[kept] <= _SAFE_TO_KEEP) == (_points(best) <= _SAFE_TO_KEEP):
        return ""
    if POINTS[kept] <= _SAFE_TO_KEEP:
        return tr(
            "Keep {card}, and no exchange can take you over 16: you can look for a better total.", card=name(kept)
        )
    return tr("Keeping {card} gives the best hope of a good total.", card=name(kept))
