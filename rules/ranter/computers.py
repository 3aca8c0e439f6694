"""Computer players for Ranter Go Round. A move's worth is minus the lives it is expected to cost in this deal."""

from collections.abc import Mapping
from math import comb
from random import Random

from rules.cards import RANK
from rules.game import Computers
from rules.ranter.habits import habit_at
from rules.ranter.odds import ANY_OF_TIE, LAST_OF_TIE, OUTRIGHT, Margins, Odds
from rules.ranter.play import RanterView

_DOING = {"stand": "standing", "swap": "swapping", "draw": "drawing"}


class RanterComputers(Computers[RanterView]):
    def easy(self, view: RanterView) -> str:
        return _change(view) if RANK[view.hand[0]] <= 6 else "stand"

    def normal(self, view: RanterView) -> str:
        limit = habit_at(len(view.events), len(view.order), view.events).highest_changed(bool(view.parted_with))
        return _change(view) if RANK[view.hand[0]] <= limit and not view.is_safe else "stand"

    def appraise(self, view: RanterView, random: Random) -> dict[str, float]:
        if _ties_hit_both(view):
            cost = _cost_of_tie(view)
            return {move: -(loses + cost * ties) for move, (loses, ties) in _losses_and_ties(view).items()}
        risks = _risks(Odds(view), ANY_OF_TIE if view.options["ties"] == "all" else LAST_OF_TIE)
        return {move: -risk for move, risk in risks.items()}

    def compare(self, view: RanterView, worths: Mapping[str, float], best: str, other: str) -> str:
        first, second = _DOING[best], _DOING[other]
        if _ties_hit_both(view):
            outcomes = _losses_and_ties(view)
            (loses, ties), (other_loses, other_ties) = outcomes[best], outcomes[other]
            return (
                f"{first} loses this round outright about {loses:.0%} of the time and ties about {ties:.0%}, "
                f"{second} about {other_loses:.0%} and {other_ties:.0%}"
            )
        risk, other_risk = _roughly(-worths[best]), _roughly(-worths[other])
        if best == "stand" and _is_surely_safe(view):
            return f"standing cannot lose this round, and {second} loses it {other_risk} of the time"
        if risk == other_risk:
            return f"{first} and {second} each lose this round {risk} of the time"
        return f"{first} loses this round {risk} of the time, {second} {other_risk}"


def _change(view: RanterView) -> str:
    return "draw" if view.seat == view.dealer else "swap"


def _roughly(chance: float) -> str:
    return "under 1%" if chance < 0.005 else f"about {chance:.0%}"


def _is_surely_safe(view: RanterView) -> bool:
    return view.is_safe or any(event.cry and event.cry < RANK[view.hand[0]] for event in view.events)


def _risks(odds: Odds, margins: Margins) -> dict[str, float]:
    return {"stand": odds.if_standing(margins), _change(odds.view): odds.if_changing(margins)}


def _ties_hit_both(view: RanterView) -> bool:
    return view.options["ties"] == "all" and len(view.order) == 2


def _losses_and_ties(view: RanterView) -> dict[str, tuple[float, float]]:
    odds = Odds(view)
    outright, lowest = _risks(odds, OUTRIGHT), _risks(odds, ANY_OF_TIE)
    return {move: (outright[move], max(lowest[move] - outright[move], 0.0)) for move in outright}


def _cost_of_tie(view: RanterView) -> float:
    """Between the last two players, from 0, as good as winning the deal, to 1, as bad as losing it."""
    mine, theirs = view.scores[view.order[len(view.events)]], view.scores[view.order[1 - len(view.events)]]
    if mine == theirs:
        return 0.5
    won, tied, lost = _outlasts(mine, theirs - 1), _outlasts(mine - 1, theirs - 1), _outlasts(mine - 1, theirs)
    return (won - tied) / (won - lost)


def _outlasts(mine: int, theirs: int) -> float:
    """The chance of winning with these lives, if every deal is a toss-up."""
    deals = mine + theirs - 1
    return sum(comb(deals, lost) for lost in range(mine)) / (1 << deals)
