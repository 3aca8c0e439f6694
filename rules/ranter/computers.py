"""Computer players for Ranter Go Round. A move's worth is minus the lives it is expected to cost in this deal."""

from collections.abc import Mapping
from math import comb
from random import Random

from rules.cards import RANK
from rules.game import Computers
from rules.ranter.habits import habit_at
from rules.ranter.odds import ANY_OF_TIE, LAST_OF_TIE, OUTRIGHT, Margins, Odds
from rules.ranter.play import RanterView
from rules.ranter.wording import MOVE_NAMES
from rules.text import joined, percent, tr


class RanterComputers(Computers[RanterView]):
    least_cost = 0.02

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
        if _ties_hit_both(view):
            outcomes = _losses_and_ties(view)
            (loses, ties), (other_loses, other_ties) = (map(percent, outcomes[move]) for move in (best, other))
            odds = tr(
                "Estimated chances of losing outright and of a tie: {loses} and {ties}, "
                "against {other_loses} and {other_ties} for “{move}”.",
                loses=loses,
                ties=ties,
                other_loses=other_loses,
                other_ties=other_ties,
                move=MOVE_NAMES[other],
            )
            # Ties need explaining only where they outweigh a greater risk of losing outright.
            if outcomes[best][0] <= outcomes[other][0]:
                return odds
            return joined(" ", (tr("A tie costs both players, so it suits whoever has more lives."), odds))
        risk, other_risk = (percent(abs(worths[move])) for move in (best, other))
        odds = tr(
            "Estimated chance of losing a life: {chance}, against {other} for “{move}”.",
            chance=risk,
            other=other_risk,
            move=MOVE_NAMES[other],
        )
        return joined(" ", (self.idea(view, best, other) or _gamble(view, best), odds))

    def idea(self, view: RanterView, best: str, other: str) -> str:
        if best == "stand" and _is_surely_safe(view):
            return tr("You know that someone holds a lower card, so standing can't lose.")
        return ""


def _change(view: RanterView) -> str:
    return "draw" if view.seat == view.dealer else "swap"


def _gamble(view: RanterView, best: str) -> str:
    if best == "stand":
        return tr("A new card is more likely to get you into trouble than this one.")
    if view.parted_with and not view.is_safe:
        return tr("The card taken from you is no lower than this one, so it can't save you.")
    return tr("This card is too likely to be the lowest, so take your chance on another.")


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
